// What covers the ground: grass, woods, bare soil, rock, sand and snow by slope, height and noise;
// over them what is painted; and over all, what craters and tyres have turned up.

const BEACH = vec3f(0.34, 0.275, 0.175);
const SNOW = vec3f(0.56, 0.58, 0.62);
const WOODS = vec3f(0.022, 0.042, 0.016);
// `src/lod/relief.rs` has the same figure.
const SHORE_M = 4.0;

// Where a spot lies in the patterns, and how far the next pixel does to its right and below it.
struct Footprint {
    at: vec2f,
    right: vec2f,
    down: vec2f,
    // From which it is seen. Each pattern fades out before the eye could see it repeat.
    distance: f32,
}

struct Cover {
    albedo: vec3f,
    // How much of it is live grass.
    grass: f32,
    normal: vec3f,
    // The share of the sun that no hill hides.
    sun: f32,
    rocky: f32,
}

// Each pattern is turned its own way. Whole numbers keep its period a power of two.
fn turned(at: vec2f, by: vec2f) -> vec2f {
    return vec2f(at.x * by.x - at.y * by.y, at.x * by.y + at.y * by.x);
}

fn pattern(layers: texture_2d_array<f32>, layer: i32, on: Footprint, by: vec2f, bend: f32, fade: f32) -> vec4f {
    let uv = turned(on.at, by) + bend;
    let texel = textureSampleGrad(layers, repeating, uv, layer, turned(on.right, by), turned(on.down, by)) * 2.0 - 1.0;
    return vec4f(texel.xy, turned(texel.zw, normalize(by) * vec2f(1.0, -1.0))) / (1.0 + on.distance * on.distance / (fade * fade));
}

fn cover_at(spot: Spot, on: Footprint, trail: f32) -> Cover {
    let relief = signed(look_up(relief_levels, RELIEF_SPAN, spot));
    let country = signed(look_up(country_levels, COUNTRY_SPAN, spot));
    let marks = marks_at(spot, trail);
    let paint = paint_at(spot);
    let upright = sqrt(max(1.0 - dot(relief.xy, relief.xy), 0.02));
    let above_sea = SHORE_M * relief.z / (1.001 - abs(relief.z));

    // They repeat in 760, 51, 4, 320 and 160 m.
    let wide = pattern(noises, LAND_NOISE, on, vec2f(5.0, -2.0) / 4096.0, 0.1 * country.y, 14000.0);
    let middle = pattern(noises, LAND_NOISE, on, vec2f(4.0, 3.0) / 256.0, 0.12 * wide.x, 500.0);
    let close = pattern(turf, 0, on, vec2f(0.25, 0.0), 0.0, 50.0);
    let crags = pattern(noises, CRAG_NOISE, on, vec2f(12.0, 5.0) / 4096.0, 0.1 * wide.x, 12000.0);
    let clumps = pattern(noises, BILLOW_NOISE, on, vec2f(-7.0, 25.0) / 4096.0, 0.05 * wide.x, 5000.0);

    let dryness = 0.7 * country.y + 0.4 * relief.w + 0.22 * middle.x + 0.3 * wide.x + 0.7 * (1.0 - upright);
    let ragged = 0.25 * middle.y - 0.4 * close.x;
    let straw = saturate(0.4 + dryness + 0.26 * middle.y + 0.25 * wide.y + 0.2 * close.x + 0.2 * crags.x);
    var grass = mix(LUSH, DRY, straw) * (1.0 + GRASSINESS * (0.16 * middle.y + 0.14 * wide.y));
    let scrub = GRASSINESS * ramp(0.42, 0.62, 0.45 * clumps.x + 0.5 * wide.y + 0.4 * ragged + 0.3 * crags.y - 0.5 * relief.w + 0.6 * (1.0 - upright));
    grass *= mix(vec3f(1.0), vec3f(0.58, 0.68, 0.62), scrub);
    let wooded = saturate(country.z * (1.4 + 1.2 * clumps.x));
    let crowns = wooded * ramp(150.0, 600.0, on.distance);
    grass = mix(grass, mix(0.5 * grass + 0.1 * BARE, WOODS * (1.0 + 0.6 * clumps.x + 0.5 * wide.y), ramp(100.0, 500.0, on.distance)), wooded);

    let bare = (1.0 - crowns) * ramp(-0.14 - 0.3 * BARENESS, 0.18, 0.6 * dryness + 0.12 * middle.x + 0.7 * ragged + 0.2 * wide.y + BARENESS * 1.4 - 0.8 + 0.7 * ramp(-0.95, -0.2, country.w));
    let rocky = ramp(0.83, 0.79, upright - 0.11 * crags.x + 0.04 * middle.y + 0.05 * wide.y - 0.06 * relief.w);
    let beach = ramp(1.7, 1.3, above_sea + 0.4 * middle.x - ragged) * (1.0 - rocky);
    let snowy = ramp(-0.05, 0.05, country.w + 0.3 * wide.x - 0.3 * crags.x + 0.1 * middle.x - 0.5 * relief.y - 0.3 * relief.w) * (1.0 - rocky);
    var albedo = mix(grass, BARE * (1.0 + 0.12 * middle.y + 0.12 * crags.y), bare);
    albedo = mix(albedo, mix(ROCK, BARE, saturate(0.2 + 0.6 * wide.x)) * (1.0 + 0.3 * middle.y + 0.5 * crags.y + 0.4 * crags.x), rocky);
    albedo = mix(mix(albedo, BEACH * (1.0 + 0.07 * middle.y + 0.1 * middle.x), beach), SNOW, snowy);
    let painted = saturate(paint.a * (1.0 - (1.0 - paint.a) * (3.5 * close.x + 1.5 * middle.y)));
    albedo = mix(albedo, from_srgb(paint.rgb) * (1.0 + 0.1 * middle.y), painted);

    let thrown = ramp(0.06, 0.44, marks.z + (0.3 * close.y - 0.25 * close.x) * ramp(0.0, 0.1, marks.z));
    let tracked = ramp(0.1, 0.55, marks.w * (1.0 - 0.6 * close.x));
    let dug = mix(DUG, BEACH * 0.55, beach);
    albedo = mix(albedo, dug * (1.0 + 0.3 * close.y + 0.12 * middle.y), thrown);
    albedo = mix(albedo, mix(dug, albedo * 0.7, 0.3), 0.9 * tracked);
    albedo = mix(albedo, vec3f(0.022, 0.02, 0.019), 0.95 * ramp(0.52, 0.95, marks.z));
    albedo *= (1.0 - 0.5 * ramp(0.63, 1.0, marks.w)) * (1.0 + clamp(1.5 * relief.w, -0.28, 0.12));

    let wild = 1.0 - painted;
    let steep = ramp(1.0, 0.85, upright);
    let lumps = middle.zw * (0.14 + 0.6 * rocky) + wide.zw * (0.1 + 0.4 * steep) + crags.zw * (0.05 + 0.25 * steep + 0.7 * rocky) + clumps.zw * (0.15 * scrub + 0.9 * crowns);
    // Gentle slopes are shaded as steeper than they are, which brings out their shape.
    let tilt = (1.15 + 1.6 / (1.0 + 90.0 * dot(relief.xy, relief.xy))) * relief.xy - (marks.xy + 0.5 * thrown * close.zw + lumps * wild) * upright;
    let live = GRASSINESS * (1.0 - max(max(max(bare, rocky), max(beach, snowy)), max(painted, max(thrown, tracked))));
    return Cover(albedo, live, normalize(vec3f(tilt.x, upright, tilt.y)), over_skyline(country.x + 0.06 * crags.x), rocky * wild);
}

// For what grows on the ground: its colour, and how much of it is live grass.
fn turf_at(offset: vec3f) -> vec4f {
    let distance = length(offset);
    let on = Footprint(frame.pattern_origin + offset.xz, vec2f(0.2, 0.0), vec2f(0.0, 0.2), distance);
    let cover = cover_at(spot_at(offset, distance), on, 0.0);
    return vec4f(cover.albedo, cover.grass);
}
