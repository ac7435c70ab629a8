// The glare of a vehicle's lamp, for an eye in front of it.

struct Varying {
    @builtin(position) clip: vec4f,
    @location(0) at: vec2f,
    @location(1) @interpolate(flat) color: vec3f,
}

@vertex
fn vertex(@location(0) offset: vec4f, @location(1) direction: vec4f, @builtin(vertex_index) index: u32) -> Varying {
    let distance = length(offset.xyz);
    let facing = ramp(-0.1, 0.9, -dot(offset.xyz, direction.xyz) / distance);
    let at = square_corner(index);
    let size = mix(0.7, 0.22, direction.w) * (0.3 + 0.7 * facing) * (1.0 + 0.012 * distance);
    // It is drawn a little nearer than the lamp, which would hide it.
    let corner = (offset.xyz + (frame.right * at.x + frame.up * at.y) * size) * max(1.0 - 0.6 / distance, 0.3);
    let color = mix(vec3f(1.0, 0.93, 0.78), vec3f(0.9, 0.06, 0.03), direction.w);
    return Varying(project(corner), at, color * (facing * NIGHT * exp2(-distance * HAZE_PER_METRE)));
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    let out = dot(in.at, in.at);
    return vec4f(in.color * (2.0 * saturate(1.0 - out) / (1.0 + 45.0 * out)), 0.0);
}
