// From `medium` up, a solid is shaded at each pixel.

struct Varying {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec3f,
    @location(1) normal_and_hill: vec4f,
    @location(2) uv: vec2f,
    @location(3) color_and_gloss: vec4f,
    @location(4) @interpolate(flat) texture_and_label: vec2u,
}

@vertex
fn vertex(in: Vertex, @builtin(instance_index) instance: u32) -> Varying {
    let at = place(in, instance);
    return Varying(project(at.offset), at.offset, vec4f(at.normal, hill_light(at.offset)), in.uv, at.color_and_gloss, at.texture_and_label);
}

// A two-sided face's winding says nothing, so its normal is turned to the side that is seen.
fn seen_normal(normal: vec3f, offset: vec3f) -> vec3f {
    let toward_eye = cross(dpdy(offset), dpdx(offset));
    return normalize(select(normal, -normal, TWO_SIDED && dot(normal, toward_eye) < 0.0));
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    let painted = textureSampleBias(textures, repeating, in.uv, in.texture_and_label.x, -0.4);
    let surface = painted * in.color_and_gloss;
    let normal = seen_normal(in.normal_and_hill.xyz, in.offset);
    cut(painted.a);
    return finished(shading(in.offset, normal, surface.a, in.normal_and_hill.w), surface, sunlit(in.offset, normal), in);
}
