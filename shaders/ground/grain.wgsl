// What is too fine for the ground's cover: blades of grass, grit, and the wet edge of the sea.

struct Grained {
    albedo: vec3f,
    // Along x and z.
    slope: vec2f,
}

// Where a point is in the turf's picture, and its height over the sea. The picture is laid on at a
// slant, so that a steep wall does not get just one line of it.
fn in_grain(offset: vec3f) -> vec3f {
    let at = frame.pattern_origin + offset.xz + (offset.y + frame.eye_rest.y) * vec2f(0.35, 0.55);
    return vec3f(at * 0.25, offset.y - frame.sea_offset);
}

fn grained(albedo: vec3f, at: vec3f, distance: f32) -> Grained {
    let close = (textureSample(turf, repeating, at.xy, 0) * 2.0 - 1.0) * (1.3 * ramp(110.0, 20.0, distance));
    let green = saturate((albedo.g - 0.86 * albedo.r - 0.3 * albedo.b) * 70.0);
    let grain = mix(close.y * (0.5 - 0.75 * albedo.g), 0.6 * close.x, green);
    let dry = 0.55 + 0.45 * ramp(0.12, 0.4, at.z);
    return Grained(albedo * ((1.0 + grain) * dry), close.zw * (0.35 - 0.4 * albedo.g - 0.2 * green));
}
