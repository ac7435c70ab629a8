// The ground's colour: cover, bare soil, rock and beach by slope, height and noise, and over them
// what craters and tyres have turned up.

@group(2) @binding(4) var turf: texture_2d_array<f32>;

const BEACH = vec3f(0.44, 0.365, 0.245);

// Each pattern is turned its own way. Whole numbers keep its period a power of two.
fn turned(at: vec2f, by: vec2f) -> vec2f {
    return vec2f(at.x * by.x - at.y * by.y, at.x * by.y + at.y * by.x);
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    let distance = length(in.offset);
    let relief = look_up(relief_levels, ground.relief, in.offset, level_of(ground.relief, in.offset, distance)).xyz * 2.0 - 256.0 / 255.0;
    let marks = marks_at(in.offset, distance);
    let at = frame.pattern_origin + in.offset.xz;
    let close = textureSampleBias(turf, repeating, at / 4.0, 0, -0.6) * 2.0 - 1.0;
    let middle = noise(LAND_NOISE, turned(at, vec2f(4.0, 3.0) / 256.0));
    var wide = vec4f(0.0);
    if FINE {
        wide = noise(LAND_NOISE, turned(at, vec2f(5.0, -2.0) / 4096.0));
    }

    let upright = sqrt(max(1.0 - dot(relief.xy, relief.xy), 0.02));
    let above_sea = in.offset.y - frame.sea_offset;
    let dryness = 0.5 * relief.z + 0.3 * middle.x + 0.35 * wide.x + 1.2 * (1.0 - upright);
    let cover = mix(ground.lush, ground.dry, saturate(0.38 + dryness + 0.3 * middle.y + 0.22 * close.x))
        * (1.0 + 0.55 * ground.grassiness * close.x + 0.16 * ground.grassiness * middle.y);
    let grit = 1.0 + 0.42 * close.y + 0.1 * middle.y;
    let ragged = 0.25 * middle.y - 0.3 * close.x;
    let bare = ramp(-0.12, 0.16, 0.7 * dryness + 0.2 * middle.x + 0.6 * ragged + 0.25 * wide.y + ground.bareness * 1.4 - 0.72);
    let rocky = ramp(0.84, 0.76, upright + 0.07 * middle.x + 0.05 * middle.y + 0.06 * wide.y);
    let beach = ramp(1.75, 1.35, above_sea + 0.5 * middle.x - ragged);
    var albedo = mix(cover, frame.bare * grit, bare);
    albedo = mix(albedo, ground.rock * (grit + 0.45 * middle.y + 0.3 * wide.y), rocky);
    albedo = mix(albedo, BEACH * (0.5 + 0.5 * grit), beach);

    let thrown = ramp(0.12, 0.42, marks.z + (0.22 * close.y - 0.2 * close.x) * ramp(0.0, 0.1, marks.z));
    let tracked = ramp(0.1, 0.55, marks.w * (1.0 - 0.6 * close.x));
    albedo = mix(albedo, mix(frame.dug, albedo * 0.6, 0.25 + 0.5 * beach) * grit, 0.9 * tracked);
    albedo = mix(albedo, frame.dug * (grit + 0.3 * close.y), thrown);
    albedo *= (1.0 - 0.75 * ramp(0.5, 1.0, marks.z)) * (1.0 - 0.4 * ramp(0.63, 1.0, marks.w));
    albedo *= 0.55 + 0.45 * ramp(0.12, 0.4, above_sea + 0.1 * middle.x);

    let rough = close.zw * (0.14 + 0.2 * bare + 0.6 * thrown) * (1.0 - 0.5 * beach);
    let lumps = turned(middle.zw, vec2f(0.8, -0.6)) * (0.1 + 0.7 * rocky) + turned(wide.zw, vec2f(0.93, 0.37)) * (0.05 + 0.6 * rocky);
    let tilt = relief.xy - (marks.xy + rough + lumps) * upright;
    let normal = normalize(vec3f(tilt.x, upright, tilt.y));
    let light = albedo * incident(in.offset, normal, sunlit(in.offset, vec3f(0.0)));
    return vec4f(seen(light, in.offset / distance, distance), 1.0);
}
