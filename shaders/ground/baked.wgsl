// At `low`, a pixel looks up the ground's cover where `bake.wgsl` left it. It gets what it needs to
// know of the frame from the vertices, which costs a software driver far less than a uniform does.

@group(3) @binding(0) var baked_levels: texture_2d_array<f32>;

struct Varying {
    @builtin(position) clip: vec4f,
    // The lattice's cells from the eye's point, the height over the eye, and the haze in a metre.
    @location(0) cells_height_haze: vec4f,
    @location(1) in_grain: vec3f,
    @location(2) in_first_map: vec3f,
    @location(3) in_last_map: vec3f,
    @location(4) @interpolate(flat) eye_point: vec2i,
    // Along x and z from an explosion's flash.
    @location(5) from_flash: vec2f,
    // Its intensity on level ground, and one over the distance to the ground's far edge.
    @location(6) @interpolate(flat) flash_and_rim: vec2f,
    // Only headlights need it.
    @location(7) offset: vec3f,
}

@vertex
fn vertex(@location(0) point: vec2i, @location(1) height: f32) -> Varying {
    let offset = vertex_offset(point, height);
    return Varying(
        project(offset),
        vec4f(vec2f(point - frame.eye_point), offset.y, haze_rate(offset.y)),
        in_grain(offset),
        in_shadow_map(0, offset, vec3f(0.0)),
        in_shadow_map(1, offset, vec3f(0.0)),
        frame.eye_point,
        offset.xz - frame.flash.xz,
        vec2f(0.3 * frame.flash.w, 1.0 / frame.far),
        offset,
    );
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    let cells = in.cells_height_haze.xy;
    // It is measured from the eye's point of the lattice, a few centimetres from the eye.
    let near_offset = vec3f(cells * SPACING, in.cells_height_haze.z).xzy;
    let distance = length(near_offset);
    var spot = spot_from(in.eye_point, cells, 0.0);
    // Toward a level's edge more and more pixels take the next.
    spot.level += 0.3 * dither(in.clip.xy);
    let baked = texel_at(baked_levels, BAKED_SPAN, spot);
    let albedo = grained(baked.rgb * baked.rgb, in.in_grain, distance).albedo;
    let sun = baked.a * sunlit_at(in.in_first_map, in.in_last_map, in.in_last_map);
    let flash = in.flash_and_rim.x / (dot(in.from_flash, in.from_flash) + 6.0);
    let light = AMBIENT + DIRECT * sun + FLASH_COLOR * flash + headlights(in.offset, vec3f(0.0, 1.0, 0.0));
    let clear = clearness(distance * in.cells_height_haze.w, distance * in.flash_and_rim.y);
    return vec4f(develop(mix(haze_color(near_offset * (1.0 / distance)), albedo * light, clear)), 1.0);
}
