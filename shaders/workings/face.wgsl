// A flat face with its edges inked in.

struct Face {
    @builtin(position) clip: vec4f,
    // Each is 0 along one edge, or stays 1 if that edge is not drawn.
    @location(0) from_edges: vec3f,
    @location(1) @interpolate(flat) color: vec3f,
}

// `edges` has a bit for the edge opposite each corner.
fn face(corners: array<vec3f, 3>, corner: u32, edges: u32, color: vec3f) -> Face {
    let normal = normalize(cross(corners[1] - corners[0], corners[2] - corners[0]));
    // A lamp of its own, so that the workings read as well at night.
    let light = 0.74 + 0.28 * dot(normal, normalize(vec3f(-0.5, 0.7, 0.4)));
    let plain = (vec3u(edges) & vec3u(1u, 2u, 4u)) == vec3u(0u);
    let own = select(select(corners[2], corners[1], corner == 1u), corners[0], corner == 0u);
    return Face(project(own), vec3f((vec3u(corner) == vec3u(0u, 1u, 2u)) | plain), color * light);
}

@fragment
fn inked(in: Face) -> @location(0) vec4f {
    let per_pixel = max(fwidth(in.from_edges), vec3f(1e-6));
    let pixels = in.from_edges / per_pixel;
    let ink = ramp(0.9, 0.2, min(pixels.x, min(pixels.y, pixels.z)));
    // A face of a few pixels would be all ink.
    let room = ramp(0.6, 0.1, max(per_pixel.x, max(per_pixel.y, per_pixel.z)));
    return vec4f(in.color * (1.0 - ink * (0.15 + 0.55 * room)), 1.0);
}
