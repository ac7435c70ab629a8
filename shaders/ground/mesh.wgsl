// The ground's vertices.

fn vertex_offset(point: vec2i, height: f32) -> vec3f {
    let across = vec2f(point - frame.eye_point) * SPACING;
    return vec3f(across.x, height, across.y) - frame.eye_rest;
}
