// At `low`, a pixel looks up the ground's cover where `bake.wgsl` left it. It gets what it needs to
// know of the frame from the vertices, which costs a software driver far less than a uniform does.

@group(3) @binding(0) var baked_levels: texture_2d_array<f32>;

struct Varying {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec3f,
    @location(1) cells_and_pixel_angle: vec3f,
    @location(2) in_grain: vec3f,
    @location(3) in_first_map: vec3f,
    @location(4) in_last_map: vec3f,
    @location(5) @interpolate(flat) eye_point: vec2i,
    @location(6) @interpolate(flat) flash: vec4f,
}

@vertex
fn vertex(@location(0) point: vec2i, @location(1) height: f32) -> Varying {
    let offset = vertex_offset(point, height);
    return Varying(
        project(offset),
        offset,
        vec3f(vec2f(point - frame.eye_point), frame.pixel_angle),
        in_grain(offset),
        in_shadow_map(0, offset, vec3f(0.0)),
        in_shadow_map(1, offset, vec3f(0.0)),
        frame.eye_point,
        frame.flash,
    );
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    let distance = length(in.offset);
    var spot = spot_from(in.eye_point, in.cells_and_pixel_angle.xy, distance * in.cells_and_pixel_angle.z);
    // Toward a level's edge more and more pixels take the next.
    spot.level += 0.3 * dither(in.clip.xy);
    let baked = texel_at(baked_levels, BAKED_SPAN, spot);
    let grain = grained(baked.rgb * baked.rgb, in.in_grain, distance);
    let sun = baked.a * (1.0 - dot(grain.slope, TOWARD_LIGHT.xz)) * sunlit_at(in.in_first_map, in.in_last_map, in.in_last_map);
    let light = AMBIENT + DIRECT * sun + lamplight(in.offset, vec3f(0.0, 1.0, 0.0), in.flash);
    return vec4f(seen(grain.albedo * light, in.offset / distance, distance), 1.0);
}
