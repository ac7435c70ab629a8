// Works out pages of the ground's cover for `low`: the root of its colour, and how squarely the sun
// falls on it. Nothing here depends on the eye, so a page is the same whenever it is made.

struct Varying {
    @builtin(position) clip: vec4f,
    // The page's first point of the lattice, and its level.
    @location(0) @interpolate(flat) origin_and_level: vec3i,
    @location(1) @interpolate(flat) pattern_origin: vec2f,
}

@vertex
fn vertex(@location(0) index: vec2i, @location(1) pattern_origin: vec2f, @location(2) level: i32, @builtin(vertex_index) corner: u32) -> Varying {
    let slot = vec2f(index & vec2i(TEXELS / 16 - 1)) + 0.5 + 0.5 * square_corner(corner);
    let clip = (slot * 16.0 / TEXELS - 0.5) * vec2f(2.0, -2.0);
    return Varying(vec4f(clip, 0.0, 1.0), vec3i(index * (16 << u32(level)), level), pattern_origin);
}

@fragment
fn bake(in: Varying) -> @location(0) vec4f {
    let level = in.origin_and_level.z;
    let texel = f32(1 << u32(level));
    let cells = fract(in.clip.xy / 16.0) * 16.0 * texel;
    let texel_m = texel * SPACING;
    let on = Footprint(in.pattern_origin + cells * SPACING, vec2f(0.9 * texel_m.x, 0.0), vec2f(0.0, 0.9 * texel_m.y), 0.7 * REACH_TEXELS * texel_m.x);
    let cover = cover_at(Spot(in.origin_and_level.xy, cells, f32(level) + 0.5), on, 0.0);
    return vec4f(sqrt(cover.albedo), cover.sun * dot(cover.normal, TOWARD_LIGHT));
}
