// The shade round the foot of a building or under a vehicle. It is drawn on the far faces of a box
// that holds it, so the eye may be inside.

struct Foot {
    @location(0) rotation: vec4f,
    // The middle of its rectangle, and the share of the light that it takes at most.
    @location(1) offset_and_darkness: vec4f,
    // Half its width and length, and how far its shade reaches out and up.
    @location(2) extent: vec4f,
}

struct Varying {
    @builtin(position) clip: vec4f,
    // From the eye to this point of the box, along the rectangle's own axes.
    @location(0) ray: vec3f,
    @location(1) @interpolate(flat) eye_and_darkness: vec4f,
    @location(2) @interpolate(flat) extent: vec4f,
}

@vertex
fn vertex(foot: Foot, @builtin(vertex_index) index: u32) -> Varying {
    let face = index / 6u;
    let side = f32(face & 1u) * 2.0 - 1.0;
    let on_face = vec3f(square_corner(index % 6u) * vec2f(-side, 1.0), side);
    let corner = select(select(on_face, on_face.zxy, face > 1u), on_face.yzx, face > 3u);
    let half_size = vec3f(foot.extent.xy + foot.extent.z, foot.extent.w).xzy;
    let offset = foot.offset_and_darkness.xyz + rotate(foot.rotation, corner * half_size);
    let eye = rotate(foot.rotation * vec4f(1.0, 1.0, 1.0, -1.0), -foot.offset_and_darkness.xyz);
    return Varying(project(offset), corner * half_size - eye, vec4f(eye, foot.offset_and_darkness.w), foot.extent);
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    let at = in.eye_and_darkness.xyz + in.ray * (in.clip.z / max(textureLoad(scene_depth, vec2i(in.clip.xy), 0), 1e-7));
    let near = saturate(1.0 - length(max(abs(at.xz) - in.extent.xy, vec2f(0.0))) / in.extent.z);
    let up = at.y / in.extent.w;
    let low = saturate(min(1.0 - up, 3.0 + 3.0 * up));
    return darkened(1.0 - 1.4 * in.eye_and_darkness.w * near * near * low * low);
}
