// Sun, sky, shadow and haze, and the curve from linear light to the picture.

@group(1) @binding(0) var shadow_maps: texture_depth_2d_array;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;
@group(1) @binding(2) var noises: texture_2d_array<f32>;
@group(1) @binding(3) var repeating: sampler;
@group(1) @binding(4) var country_levels: texture_2d_array<f32>;

const LAND_NOISE = 0;
const WAVE_NOISE = 1;
const CRAG_NOISE = 2;
const BILLOW_NOISE = 3;
const SHADOW_DEPTH_REACH = 2000.0;
const FLASH_COLOR = vec3f(1.0, 0.55, 0.22);
const HEADLIGHT_COLOR = vec3f(1.0, 0.88, 0.66);

// A height, another noise, and the height's slope: each from -1 to 1.
fn noise(layer: i32, uv: vec2f) -> vec4f {
    return textureSample(noises, repeating, uv, layer) * 2.0 - 1.0;
}

// From 0 to 1, and unrelated to that of any other whole-numbered cell.
fn hashed(cell: vec3f) -> f32 {
    let sum = dot(bitcast<vec3u>(vec3i(cell)), vec3u(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u));
    let bits = (sum ^ (sum >> 15u)) * 0x2c1b3c6du;
    return f32(((bits ^ (bits >> 13u)) * 0x297a2d39u) >> 8u) / 16777216.0;
}

// The share of the sun that shows, from how far `src/lod/country.rs` finds it over the skyline.
fn over_skyline(margin: f32) -> f32 {
    return smoothstep(-0.2, 0.12, margin);
}

// The share of the sun that no hill hides from the ground under a point.
fn hill_light(offset: vec3f) -> f32 {
    return over_skyline(signed(texel_at(country_levels, frame.country_span, spot_at(offset, 0.0))).x);
}

fn cloud_drift() -> vec2f {
    return (frame.wind + vec2f(2.0, 1.0)) * (frame.time * 0.00008);
}

// How far inside a cloud a point of its base is, from the billows there.
fn cloud_depth(banks: vec4f) -> f32 {
    return banks.y + 0.22 * banks.x + (frame.clouds - 0.5) * 1.5 + 0.02;
}

// The share of the sun that passes the clouds. Near the eye it always does, so that a scene is lit
// as its hour says.
fn between_clouds(offset: vec3f, distance: f32) -> f32 {
    let banks = noise(BILLOW_NOISE, (vec2f(frame.eye_whole.xz) + frame.eye_fraction.xz + offset.xz) / 9000.0 - cloud_drift());
    return 1.0 - 0.7 * smoothstep(-0.05, 0.2, cloud_depth(banks)) * ramp(500.0, 1500.0, distance) * ramp(0.0, 0.05, frame.clouds) * ramp(0.95, 0.7, frame.clouds);
}

// The share of the sun's light that passes whatever casts a shadow.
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

// The light of an explosion's flash, and of headlights.
fn lamplight(offset: vec3f, normal: vec3f) -> vec3f {
    let to_flash = frame.flash_offset - offset;
    let nearness = inverseSqrt(dot(to_flash, to_flash) + 4.0);
    var light = FLASH_COLOR * (saturate(0.1 + dot(normal, to_flash) * nearness) * nearness * nearness * frame.flash_intensity);
    if LAMPS {
        var beams = headlight(frame.beams[0], offset, normal) + headlight(frame.beams[1], offset, normal);
        if FINE {
            beams += headlight(frame.beams[2], offset, normal) + headlight(frame.beams[3], offset, normal);
        }
        light += HEADLIGHT_COLOR * (beams * frame.night);
    }
    return light;
}

// A bright core in a wide spill. Rough ground sends back much of the light that grazes it.
fn headlight(lamp: Lamp, offset: vec3f, normal: vec3f) -> f32 {
    let away = offset - lamp.offset;
    let squared = dot(away, away);
    let direction = away * inverseSqrt(squared + 0.01);
    let along = dot(direction, lamp.direction);
    let spread = 0.16 * smoothstep(0.72, 0.95, along) + smoothstep(0.925, 0.995, along);
    let dipped = ramp(0.22, 0.04, direction.y - lamp.direction.y);
    return lamp.strength * spread * dipped * saturate(0.35 - 0.65 * dot(normal, direction)) * 2600.0 / (squared + 130.0);
}

// All the light that falls on a matt surface, of which `sun` is the unshadowed share of the sun's.
fn incident(offset: vec3f, normal: vec3f, sun: f32) -> vec3f {
    let bounce = vec3f(0.1, 0.095, 0.06) * (frame.direct + frame.ambient);
    let around = mix(bounce, frame.ambient, 0.5 + 0.5 * normal.y);
    return around + frame.direct * (sun * saturate(dot(normal, frame.toward_light))) + lamplight(offset, normal);
}

fn haze_color(direction: vec3f) -> vec3f {
    let sunward = 0.5 + 0.5 * dot(direction, frame.toward_sun);
    let glow = sunward * sunward * sunward;
    return frame.horizon + frame.glow * (glow * glow);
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
