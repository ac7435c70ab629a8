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
    // That of a fallen plant is brought forward, so that the ground cuts no straight line across it.
    let forward = min(toward_eye.y, 0.4) * (1.0 - stance.stem.y);
    let middle = stance.foot + (stance.stem * box.w + toward_eye * forward) * size.y;
    let ends = box.yz * (stretch * size.y * shown);
    let heights = clamp((plant.shown - box.w * size.y) * levelness, ends.xx, ends.yy);
    let height = mix(heights.x, heights.y, corner.y);
    let offset = middle + right * (box.x * (2.0 * corner.x - 1.0) * size.x * shown) + up * height;
    let mirrored = plant.kind.w >= 128u;
    let uv = vec2f(select(corner.x, 1.0 - corner.x, mirrored), (ends.y - height) / max(ends.y - ends.x, 1e-6));
    return Hung(offset, select(right, -right, mirrored), up, vec3f(uv, f32(portrait)));
}

// Its width and height. As the low ranks dwindle away with distance, the rest broaden to take
// their place, if they are in a crowd. `out_by` is the distance, over that at which rank 0 ends.
fn thinned(plant: Specimen, out_by: f32, crowding: f32) -> vec2f {
    let spread = mix(1.0, sqrt(max(1.2 * out_by, 1.0)), crowding);
    let left = ramp(1.0, 0.75, out_by / f32(1u << plant.kind.z));
    return plant.height * left * vec2f(width_of(plant) * spread, 0.8 + 0.2 * spread);
}
