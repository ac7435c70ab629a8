// What every shader of plants reads.

// For each portrait: its half-width, its bottom and its top from the form's middle, and the height
// of that middle.
@group(3) @binding(0) var<uniform> portrait_frames: array<vec4f, PORTRAITS>;
// The sheets of foliage and bark, or the portraits.
@group(3) @binding(1) var pictures: texture_2d_array<f32>;
@group(3) @binding(2) var picture_sampler: sampler;
// Where each stratum starts to thin, and how far a mesh is drawn for each metre of its height.
@group(3) @binding(3) var<uniform> ranges: vec4f;

// In a portrait, wood is darker than this and foliage is lighter.
const WOOD_LIGHTNESS = 0.2;
const LEAST_LEAF_LIGHTNESS = 0.3;

// The tilt across and up, from -1 to 1; the lightness; and the opacity.
fn picture_at(uv: vec2f, layer: f32) -> vec4f {
    let texel = textureSample(pictures, picture_sampler, uv, i32(layer + 0.5));
    let plain = texel.xyz / max(texel.a, 0.01);
    return vec4f(2.0 * plain.xy - 1.0, plain.z, texel.a);
}
