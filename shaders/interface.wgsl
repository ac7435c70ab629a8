// The interface's triangles. Their colours are sRGB, already multiplied by their opacity.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

struct Varying {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(linear) uv: vec2f,
    @location(1) @interpolate(linear) color: vec4f,
}

@vertex
fn vertex(@location(0) at: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Varying {
    return Varying(vec4f(at, 0.0, 1.0), uv, color);
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    return in.color * textureSampleLevel(picture, picture_sampler, in.uv, 0.0);
}
