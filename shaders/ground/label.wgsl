// The ground's labels.

// Seen at a slant, one row of pixels is many texels beyond the last, and a trail that crosses the
// view could fall between them. This looks for it there.
fn trail_between_rows(offset: vec3f, spot: Spot) -> f32 {
    if !FINEST {
        return 0.0;
    }
    let distance = length(offset);
    let pixel = frame.pixel_angle * distance;
    let row = normalize(offset.xz) * min(length(fwidth(offset.xz)), 33.0 * pixel);
    var trail = 0.0;
    for (var k = 0; k < 4; k++) {
        let cells = spot.cells + row * CELLS_PER_METRE * (0.25 * f32(k) - 0.375);
        trail += texel_at(mark_levels, MARKS_SPAN, Spot(spot.origin, cells, spot.level + 1.0)).w;
    }
    return 0.17 * trail * sqrt(length(row) / pixel) * ramp(60.0, 200.0, distance);
}

// For labels, a mark's first channel says whether it is a trench's.
@fragment
fn label(in: Varying) -> @location(0) vec4f {
    let spot = spot_at(in.offset, length(in.offset));
    let marks = marks_at(spot, trail_between_rows(in.offset, spot));
    var kind = select(GROUND, ROAD, paint_at(spot).a > 0.5);
    kind = select(kind, CRATER, marks.z > 0.4);
    kind = select(kind, select(GROUND, TRENCH, SHOW_TRENCH), marks.x > 1.0);
    return as_label(select(kind, TRACK, marks.w > 0.3));
}
