// What every shader knows about the frame. An "offset" is a position measured from the eye.
//
// `src/render/constants.rs` adds what holds for the whole scenario:
// - TOWARD_LIGHT, TOWARD_SUN, DIRECT, AMBIENT, ZENITH, HORIZON, GLOW and NIGHT, as `Daylight` has
//   them, and LAMPS, which is whether any are lit; CLOUDS, HAZE_PER_METRE, WIND and WAVES;
// - BARE and DUG, the colours of soil that has lain bare and of soil just turned up;
// - LIGHT_RIGHT and LIGHT_UP, the shadow maps' axes, with their SHADOW_RADII and SHADOW_TEXEL;
// - SPACING, that of the ground's lattice, and COUNTRY_SPAN, the levels of the country's clipmap.

// A vehicle's lamp, or its pair of headlights.
struct Lamp {
    offset: vec3f,
    strength: f32,
    direction: vec3f,
    redness: f32,
}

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
    // The eye is at this point of the ground's lattice and height 0, plus `eye_rest` in metres.
    eye_point: vec2i,
    eye_rest: vec3f,
    // There is ground at least this far out in every direction.
    far: f32,
    // An explosion's offset and intensity.
    flash: vec4f,
    // Each shadow map's centre along the light's axes.
    cascades: array<vec4f, 3>,
    beams: array<Lamp, 4>,
}

@group(0) @binding(0) var<uniform> frame: Globals;

fn project(offset: vec3f) -> vec4f {
    return frame.clip_from_offset * vec4f(offset, 1.0);
}

fn rotate(rotation: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

// From -1 to 1: a corner of the two triangles of a square.
fn square_corner(index: u32) -> vec2f {
    return vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index)) & vec2u(1u)) * 2.0 - 1.0;
}

// A corner of the one triangle that covers the picture, in clip space.
fn covering_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
}

// The offset, one metre ahead, of a point of the picture in clip space.
fn ray_through(at: vec2f) -> vec3f {
    return frame.forward + frame.right * (at.x * frame.half_width) + frame.up * (at.y * frame.half_height);
}

// From 0 to 1, and as unlike that of the pixels round it as can be.
fn dither(pixel: vec2f) -> f32 {
    return fract(dot(pixel, vec2f(0.7548777, 0.5698403)));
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
