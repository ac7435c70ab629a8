// Each particle as a plain disc in the colour of its class. It is drawn at a share of its size, or
// the nearest few would hide all the rest.

const SHARE = 0.3;

@group(3) @binding(3) var<storage> patches: array<Patch>;
@group(3) @binding(4) var<storage> order: array<vec2u>;

struct Varying {
    @builtin(position) clip: vec4f,
    // In pixels from its middle.
    @location(0) @interpolate(linear) arm: vec2f,
    @location(1) @interpolate(flat) color_and_radius: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) batch: u32) -> Varying {
    let own = patches[order[batch * QUADS_PER_BATCH + index / 4u].y];
    let half = 0.5 * (own.high - own.low);
    let radius = select(0.0, max(SHARE * sqrt(half.x * half.y), 1.5), all(half > vec2f(0.0)));
    let arm = corner_of(vec2f(-radius), vec2f(radius), index);
    let kind = own.sprite >> 8u;
    let color = select(select(vec3f(0.85, 0.8, 0.72), vec3f(1.0, 0.5, 0.15), kind == FIRE), vec3f(0.49, 0.8, 0.94), kind == SPRAY);
    let clip = vec4f(clip_of(own.low + half + arm).xy, NEAR / max(own.distance, NEAR), 1.0);
    return Varying(clip, arm, vec4f(color, radius));
}

@fragment
fn bare(in: Varying) -> @location(0) vec4f {
    let radius = in.color_and_radius.w;
    let inside = radius - length(in.arm);
    let rim = ramp(2.0, 1.0, inside) * ramp(1.5, 4.0, radius);
    return vec4f(in.color_and_radius.rgb * (1.0 - 0.7 * rim), 1.0) * saturate(inside) * mix(0.75, 1.0, rim);
}
