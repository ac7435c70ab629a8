// The sky, the sun's disc, and one layer of clouds.

struct Varying {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varying {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    let across = frame.right * (corner.x * frame.half_width) + frame.up * (corner.y * frame.half_height);
    return Varying(vec4f(corner, 0.0, 1.0), frame.forward + across);
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    let direction = normalize(in.ray);
    let sunward = saturate(dot(direction, frame.toward_light));
    let disc = 20.0 * ramp(0.99988, 0.99995, sunward) + 0.0012 / (1.0022 - sunward);
    var light = sky_color(direction) + frame.direct * (disc * ramp(0.0, 0.03, direction.y));

    // The layer is bent down toward the horizon, as over a round Earth.
    let drift = (frame.wind + vec2f(2.0, 1.0)) * (frame.time * 0.0002);
    let uv = direction.xz * (0.21 / (max(direction.y, 0.0) + 0.16)) - drift;
    let banks = noise(LAND_NOISE, uv);
    let wisps = noise(LAND_NOISE, uv.yx * 4.3 + drift);
    let density = banks.x + 0.2 * wisps.x + 0.05 * wisps.y + (frame.clouds - 0.5) * 1.3 + 0.06;
    let cover = smoothstep(0.0, 0.3, density) * ramp(0.0, 0.14, direction.y) * ramp(0.0, 0.05, frame.clouds);

    // Thin parts and the sides that face the sun are bright; thick parts are grey from below.
    let facing = dot(banks.zw + 0.5 * wisps.wz, frame.toward_light.xz);
    let bright = saturate(0.85 - 1.15 * density - 0.45 * facing);
    let cloud = frame.ambient * 0.62 + frame.direct * (0.07 + (0.4 + 0.25 * sunward * sunward) * bright * bright);
    light = mix(light, cloud, cover);

    // A little noise breaks up the bands that eight bits would leave.
    let dither = fract(dot(in.clip.xy, vec2f(0.7548777, 0.5698403))) - 0.5;
    return vec4f(develop(light) + dither / 255.0, 1.0);
}
