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
    return over_skyline(signed(texel_at(country_levels, COUNTRY_SPAN, spot_at(offset, 0.0))).x);
}

fn cloud_drift() -> vec2f {
    return (WIND + vec2f(2.0, 1.0)) * (frame.time * 0.00008);
}

// How far inside a cloud a point of its base is, from the billows there.
fn cloud_depth(banks: vec4f) -> f32 {
    return banks.y + 0.22 * banks.x + (CLOUDS - 0.5) * 1.5 + 0.02;
}

// The share of the sun that passes the clouds. Near the eye it always does, so that a scene is lit
// as its hour says.
fn between_clouds(offset: vec3f, distance: f32) -> f32 {
    let uv = (vec2f(frame.eye_whole.xz) + frame.eye_fraction.xz + offset.xz) / 9000.0 - cloud_drift();
    let banks = textureSampleLevel(noises, repeating, uv, BILLOW_NOISE, 0.0) * 2.0 - 1.0;
    return 1.0 - 0.7 * smoothstep(-0.05, 0.2, cloud_depth(banks)) * ramp(500.0, 1500.0, distance) * ramp(0.0, 0.05, CLOUDS) * ramp(0.95, 0.7, CLOUDS);
}

// Where a point is in one of the shadow maps: from -1 to 1 across it, and its depth. Lifting it off
// its surface by about a texel keeps the surface from shading itself.
fn in_shadow_map(map: i32, offset: vec3f, normal: vec3f) -> vec3f {
    let lifted = offset + normal * (2.6 * SHADOW_TEXEL * SHADOW_RADII[map]);
    let at = lifted * mat3x3f(LIGHT_RIGHT, LIGHT_UP, TOWARD_LIGHT) - frame.cascades[map].xyz;
    return vec3f(at.xy / SHADOW_RADII[map], 0.5 + at.z * (0.5 / SHADOW_DEPTH_REACH));
}

// The share of the sun's light that passes whatever casts a shadow.
fn sunlit(offset: vec3f, normal: vec3f) -> f32 {
    return sunlit_at(in_shadow_map(0, offset, normal), in_shadow_map(1, offset, normal), in_shadow_map(CASCADES - 1, offset, normal));
}

// The same, from where the point is in the first map, the second and the last.
fn sunlit_at(first: vec3f, second: vec3f, last: vec3f) -> f32 {
    let in_first = max(abs(first.x), abs(first.y)) < 0.85;
    let in_second = CASCADES > 2 && max(abs(second.x), abs(second.y)) < 0.85;
    let layer = select(select(CASCADES - 1, 1, in_second), 0, in_first);
    let at = select(select(last, second, in_second), first, in_first);
    let uv = at.xy * vec2f(0.5, -0.5) + 0.5;
    var lit = textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, layer, at.z);
    if FINEST {
        let step = SHADOW_TEXEL * vec2f(0.9, 0.4);
        lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + step, layer, at.z);
        lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv - step, layer, at.z);
        lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + vec2f(-step.y, step.x), layer, at.z);
        lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + vec2f(step.y, -step.x), layer, at.z);
        lit *= 0.2;
    }
    return max(lit, ramp(0.85, 1.0, max(abs(at.x), abs(at.y))));
}

// The light of an explosion's flash, and of headlights.
fn lamplight(offset: vec3f, normal: vec3f) -> vec3f {
    let to_flash = frame.flash.xyz - offset;
    let nearness = inverseSqrt(dot(to_flash, to_flash) + 4.0);
    let flash = saturate(0.1 + dot(normal, to_flash) * nearness) * nearness * nearness * frame.flash.w;
    return FLASH_COLOR * flash + headlights(offset, normal);
}

fn headlights(offset: vec3f, normal: vec3f) -> vec3f {
    if !LAMPS {
        return vec3f(0.0);
    }
    var beams = headlight(frame.beams[0], offset, normal) + headlight(frame.beams[1], offset, normal);
    if FINE {
        beams += headlight(frame.beams[2], offset, normal) + headlight(frame.beams[3], offset, normal);
    }
    return HEADLIGHT_COLOR * (beams * NIGHT);
}

// A bright core in a wide spill. Rough ground sends back much of the light that grazes it.
fn headlight(lamp: Lamp, offset: vec3f, normal: vec3f) -> f32 {
    let away = offset - lamp.offset;
    let squared = dot(away, away);
    let direction = away * inverseSqrt(squared + 0.01);
    let along = dot(direction, lamp.direction);
    let spread = 0.2 * smoothstep(0.66, 0.95, along) + smoothstep(0.925, 0.995, along);
    let dipped = ramp(0.22, 0.04, direction.y - lamp.direction.y);
    return lamp.strength * spread * dipped * saturate(0.35 - 0.65 * dot(normal, direction)) * 2400.0 / (squared + 380.0);
}

// All the light that falls on a matt surface, of which `sun` is the unshadowed share of the sun's.
fn incident(offset: vec3f, normal: vec3f, sun: f32) -> vec3f {
    let bounce = vec3f(0.1, 0.095, 0.06) * (DIRECT + AMBIENT);
    let around = mix(bounce, AMBIENT, 0.5 + 0.5 * normal.y);
    return around + DIRECT * (sun * saturate(dot(normal, TOWARD_LIGHT))) + lamplight(offset, normal);
}

fn haze_color(direction: vec3f) -> vec3f {
    let sunward = 0.5 + 0.5 * dot(direction, TOWARD_SUN);
    let glow = sunward * sunward * sunward;
    return HORIZON + GLOW * (glow * glow);
}

// Without clouds or the sun's disc.
fn sky_color(direction: vec3f) -> vec3f {
    let low = 1.0 / (1.0 + 3.2 * saturate(direction.y));
    return mix(ZENITH, haze_color(direction), low * low);
}

// Near enough to sRGB's own curve, and a little darker, as no real surface is pure white.
fn from_srgb(color: vec3f) -> vec3f {
    return color * color * (0.55 + 0.3 * color);
}

// A filmic curve, then a gamma of 2.
fn develop(light: vec3f) -> vec3f {
    return sqrt(saturate(light * (1.35 * light + 0.42) / (light * (1.28 * light + 0.78) + 0.62)));
}

// How much haze a view toward a point meets in a metre. Haze lies low, so a steep view has less.
fn haze_rate(height: f32) -> f32 {
    return HAZE_PER_METRE / (1.0 + abs(height) * (1.0 / 1500.0));
}

// The share of a point's light that comes through haze of this thickness: about 2 to the minus that,
// but more where it is thin, as the eye discounts it. `outness` hides the ground's far edge.
fn clearness(thickness: f32, outness: f32) -> f32 {
    let root = 1.0 + thickness * (0.07 + 0.0434 * thickness);
    return ramp(1.0, 0.62, outness) / (root * root * root * root);
}

// What the picture shows of light that leaves a point.
fn seen(light: vec3f, direction: vec3f, distance: f32) -> vec3f {
    let clear = clearness(distance * haze_rate(direction.y * distance), distance * length(direction.xz) / frame.far);
    return develop(mix(haze_color(direction), light, clear));
}
