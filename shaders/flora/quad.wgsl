// A plant's portrait, on one quad through its middle.

struct Hung {
    offset: vec3f,
    right: vec3f,
    up: vec3f,
    uv_and_layer: vec3f,
}

// The portrait that was taken from most nearly this direction, stretched to make up the rest.
// `size` is its width and height.
fn hung(plant: Specimen, stance: Stance, index: u32, toward_eye: vec3f, size: vec2f, shown: f32) -> Hung {
    let side = cross(stance.stem, toward_eye) + 1e-6;
    let levelness = length(side);
    // Neighbours change portraits at slightly different angles, so no line sweeps across a wood.
    let own = levelness + (f32(plant.kind.w & 15u) - 7.5) * 0.005;
    let which = u32(own < 0.88) + u32(own < 0.67) + u32(own < 0.42);
    let portrait = 4u * plant.kind.x + which;
    let box = portrait_frames[portrait];
    let stretch = select(levelness / LEVELNESS[which], 1.0, which == 3u);

    let corner = vec2f(f32(index & 1u), f32((index >> 1u) & 1u));
    let right = side / levelness;
    let up = cross(toward_eye, right);
    let within = vec2f(box.x * (2.0 * corner.x - 1.0), mix(box.y, box.z, corner.y) * stretch) * size * shown;
    let offset = stance.foot + stance.stem * (box.w * size.y) + right * within.x + up * within.y;
    let mirrored = plant.kind.w >= 128u;
    let uv = vec2f(select(corner.x, 1.0 - corner.x, mirrored), 1.0 - corner.y);
    return Hung(offset, select(right, -right, mirrored), up, vec3f(uv, f32(portrait)));
}

// Its width and height. As the low ranks dwindle away with distance, the rest broaden to take
// their place. `out_by` is the distance, over that at which the lowest rank ends.
fn thinned(plant: Specimen, out_by: f32) -> vec2f {
    let spread = sqrt(max(1.2 * out_by, 1.0));
    let left = ramp(1.0, 0.72, out_by / f32(1u << plant.kind.z));
    return plant.height * left * vec2f(width_of(plant) * spread, 0.8 + 0.2 * spread);
}

@fragment
fn color(in: Lit) -> Covered {
    let texel = texel_of(in);
    let wood = ramp(LEAST_LEAF_LIGHTNESS, WOOD_LIGHTNESS, texel.z);
    let bark = in.bark * (0.22 + 0.9 * min(texel.z / WOOD_LIGHTNESS, 0.8));
    let color = in.haze_and_openness.rgb + mix(foliage_color(in, texel, texel.z), bark, wood);
    return covered(color, texel.a - in.uv_layer_and_cut.w);
}
