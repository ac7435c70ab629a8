// At `low`, a solid is shaded at its vertices. A software driver works on 16 pixels for even the
// smallest triangle, so a pixel does no more than weigh that by its texture and its shadow.

struct Varying {
    @builtin(position) clip: vec4f,
    @location(0) matt: vec4f,
    @location(1) shine_and_gloss: vec4f,
    @location(2) haze: vec3f,
    @location(3) color: vec3f,
    // And what the sun adds to its shine.
    @location(4) in_map: vec4f,
    @location(5) uv: vec2f,
    @location(6) @interpolate(flat) texture_and_label: vec2u,
    @location(7) in_last_map: vec3f,
    // Only lit windows need it.
    @location(8) offset: vec3f,
}

@vertex
fn vertex(in: Vertex, @builtin(instance_index) instance: u32) -> Varying {
    let at = place(in, instance);
    let normal = normalize(select(at.normal, -at.normal, TWO_SIDED && dot(at.normal, at.offset) > 0.0));
    let lit = shading(at.offset, normal, min(at.color_and_gloss.a, 0.4), hill_light(at.offset));
    return Varying(
        project(at.offset),
        vec4f(lit.matt, lit.matt_sun),
        vec4f(lit.shine, at.color_and_gloss.a),
        lit.haze,
        at.color_and_gloss.rgb,
        vec4f(in_shadow_map(0, at.offset, 1.8 * normal), lit.shine_sun),
        in.uv,
        at.texture_and_label,
        in_shadow_map(1, at.offset, 1.8 * normal),
        at.offset,
    );
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    let painted = textureSample(textures, repeating, in.uv, in.texture_and_label.x);
    cut(painted.a);
    let lit = Shading(in.matt.rgb, in.matt.a, in.shine_and_gloss.rgb, in.in_map.w, in.haze);
    let sun = sunlit_at(in.in_map.xyz, in.in_last_map, in.in_last_map);
    return finished(lit, painted * vec4f(in.color, in.shine_and_gloss.a), sun, in);
}
