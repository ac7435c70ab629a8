// What the ground's look is made from.
// `src/render/ground/maps.rs` adds the finest and the coarsest level of each clipmap, whether the map
// is PAINTED, and the colours and shares of its `Palette`.

@group(2) @binding(0) var relief_levels: texture_2d_array<f32>;
@group(2) @binding(1) var mark_levels: texture_2d_array<f32>;
@group(2) @binding(2) var paint_levels: texture_2d_array<f32>;
@group(2) @binding(3) var turf: texture_2d_array<f32>;

// The slope that edits have added along x and z, how blasted the ground is, and how tracked.
// `trail` is what is known of tracks close by.
fn marks_at(spot: Spot, trail: f32) -> vec4f {
    let texel = look_up(mark_levels, MARKS_SPAN, spot);
    // A trail is far narrower than a distant texel, and is made to stand out as it does to the eye.
    let bold = max(texel.w, trail) * (0.6 + 0.2 * spot.level * spot.level);
    let track = max(texel.w, min(bold, 0.55 + 0.17 * ramp(2.0, 4.0, spot.level)));
    let shown = vec2f(f32(SHOW_CRATER), f32(SHOW_TRACK));
    return vec4f(2.0 * signed(texel).xy, vec2f(texel.z, track) * shown) * ramp(1.0, 0.5, spot.level - f32(MARKS_SPAN.y));
}

// An sRGB colour, and how much of the ground's own it hides.
fn paint_at(spot: Spot) -> vec4f {
    if !PAINTED {
        return vec4f(0.0);
    }
    // The top level wraps round like the others, and must not be seen again off the map.
    let across = (vec2f(spot.origin) + spot.cells) / f32(TEXELS << u32(PAINT_SPAN.y));
    return look_up(paint_levels, PAINT_SPAN, spot) * f32(all(abs(across - 0.25) < vec2f(0.27)));
}
