// Sun, sky, shadow and haze, and the curve from linear light to the picture.

@group(1) @binding(0) var shadow_maps: texture_depth_2d_array;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;
@group(1) @binding(2) var noises: texture_2d_array<f32>;
@group(1) @binding(3) var repeating: sampler;

const LAND_NOISE = 0;
const WAVE_NOISE = 1;
const SHADOW_DEPTH_REACH = 2000.0;
const FLASH_COLOR = vec3f(1.0, 0.55, 0.22);

// A height, another noise, and the height's slope: each from -1 to 1.
fn noise(layer: i32, uv: vec2f) -> vec4f {
    return textureSample(noises, repeating, uv, layer) * 2.0 - 1.0;
}

// The share of the sun's light that reaches a point.
fn sunlit(offset: vec3f, normal: vec3f) -> f32 {
    let across = vec2f(dot(offset, frame.light_right), dot(offset, frame.light_up));
    var layer = CASCADES - 1;
    var cascade = frame.cascades[CASCADES - 1];
    if CASCADES > 2 && covers(frame.cascades[1], across) { layer = 1; cascade = frame.cascades[1]; }
    if covers(frame.cascades[0], across) { layer = 0; cascade = frame.cascades[0]; }

    // Lifting the point off its surface by about a texel keeps the surface from shading itself.
    let lift = normal * (2.6 * frame.shadow_texel * cascade.w);
    let lifted = across + vec2f(dot(lift, frame.light_right), dot(lift, frame.light_up));
    let within = (lifted - cascade.xy) / cascade.w;
    let uv = within * vec2f(0.5, -0.5) + 0.5;
    let depth = 0.5 + (dot(offset + lift, frame.toward_light) - cascade.z) * (0.5 / SHADOW_DEPTH_REACH);
    var lit = textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, layer, depth);
    if FINEST {
        let step = frame.shadow_texel * vec2f(0.9, 0.4);
        lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + step, layer, depth);
        lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv - step, layer, depth);
        lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + vec2f(-step.y, step.x), layer, depth);
        lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + vec2f(step.y, -step.x), layer, depth);
        lit *= 0.2;
    }
    return max(lit, ramp(0.85, 1.0, max(abs(within.x), abs(within.y))));
}

fn covers(cascade: vec4f, across: vec2f) -> bool {
    let apart = abs(across - cascade.xy);
    return max(apart.x, apart.y) < 0.85 * cascade.w;
}

// All the light that falls on a matt surface, of which `sun` is the unshadowed share of the sun's.
fn incident(offset: vec3f, normal: vec3f, sun: f32) -> vec3f {
    let bounce = vec3f(0.085, 0.085, 0.055) * (frame.direct + frame.ambient);
    let around = mix(bounce, frame.ambient, 0.5 + 0.5 * normal.y);
    let to_flash = frame.flash_offset - offset;
    let nearness = inverseSqrt(dot(to_flash, to_flash) + 4.0);
    let flash = saturate(0.1 + dot(normal, to_flash) * nearness) * nearness * nearness;
    return around + frame.direct * (sun * saturate(dot(normal, frame.toward_light)))
        + FLASH_COLOR * (flash * frame.flash_intensity);
}

fn haze_color(direction: vec3f) -> vec3f {
    let sunward = saturate(dot(direction, frame.toward_light));
    let glow = sunward * sunward;
    return frame.horizon + frame.direct * (0.16 * glow * glow);
}

// Without clouds or the sun's disc.
fn sky_color(direction: vec3f) -> vec3f {
    let low = 1.0 / (1.0 + 3.2 * saturate(direction.y));
    return mix(frame.zenith, haze_color(direction), low * low);
}

// Near enough to sRGB's own curve, and a little darker, as no real surface is pure white.
fn from_srgb(color: vec3f) -> vec3f {
    return color * color * (0.55 + 0.3 * color);
}

// A filmic curve, then a gamma of 2.
fn develop(light: vec3f) -> vec3f {
    return sqrt(saturate(light * (1.35 * light + 0.42) / (light * (1.28 * light + 0.78) + 0.62)));
}

// What the picture shows of light that leaves a point. The last term hides the ground's far edge.
fn seen(light: vec3f, direction: vec3f, distance: f32) -> vec3f {
    // Haze lies low, so a steep view has less. Thin haze is thinned again, as the eye discounts it.
    let thickness = distance * frame.haze_per_metre / (1.0 + abs(direction.y) * distance / 1500.0);
    let clear = exp2(-thickness * min(0.4 + 0.2 * thickness, 1.0)) * ramp(1.0, 0.62, distance * length(direction.xz) / frame.far);
    return develop(mix(haze_color(direction), light, clear));
}
