// The clouded sky, on a pyramid that reaches just below the horizon.

struct Varying {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varying {
    let angle = f32(index / 3u + index % 3u) * 2.0943951;
    let ray = select(vec3f(cos(angle), CEILING_FLOOR, sin(angle)), vec3f(0.0, 1.0, 0.0), index % 3u == 2u);
    return Varying(project(ray * 1e4), ray);
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    return clouded_sky(normalize(in.ray));
}
