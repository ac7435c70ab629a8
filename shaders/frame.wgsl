// What every shader knows about the frame. An "offset" is a position measured from the eye.

struct Globals {
    clip_from_offset: mat4x4f,
    right: vec3f,
    // The picture's half-width and half-height, and a pixel's width, one metre from the eye.
    half_width: f32,
    up: vec3f,
    half_height: f32,
    forward: vec3f,
    pixel_angle: f32,
    eye_whole: vec3i,
    time: f32,
    eye_fraction: vec3f,
    // The calm sea's height above the eye.
    sea_offset: f32,
    // The eye's x and z, less a whole number of the periods that all patterns share.
    pattern_origin: vec2f,
    wind: vec2f,
    toward_light: vec3f,
    clouds: f32,
    direct: vec3f,
    haze_per_metre: f32,
    ambient: vec3f,
    waves: f32,
    zenith: vec3f,
    horizon: vec3f,
    // There is ground at least this far out in every direction.
    far: f32,
    // The colours of soil that has lain bare, and of soil just turned up.
    bare: vec3f,
    dug: vec3f,
    flash_offset: vec3f,
    flash_intensity: f32,
    light_right: vec3f,
    shadow_texel: f32,
    light_up: vec3f,
    // Each shadow map's centre along those two axes and toward the light, and its radius.
    cascades: array<vec4f, 3>,
}

@group(0) @binding(0) var<uniform> frame: Globals;

fn project(offset: vec3f) -> vec4f {
    return frame.clip_from_offset * vec4f(offset, 1.0);
}

// Unlike smoothstep, it may run downward.
fn ramp(zero: f32, one: f32, value: f32) -> f32 {
    return saturate((value - zero) * (1.0 / (one - zero)));
}

// A class goes in alpha. Red and green are for which building or vehicle it is.
fn as_label(kind: u32) -> vec4f {
    return vec4f(vec3f(0.0), f32(kind) / 255.0);
}

@fragment
fn paper() -> @location(0) vec4f {
    return vec4f(0.93, 0.92, 0.88, 1.0);
}

@fragment
fn wire() -> @location(0) vec4f {
    return vec4f(0.1, 0.14, 0.22, 1.0);
}
