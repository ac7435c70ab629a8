// The sky, with the sun's disc or the moon and stars, behind the clouds.

@group(2) @binding(0) var sky_picture: texture_2d_array<f32>;
@group(2) @binding(1) var clamping: sampler;

struct Varying {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
    @location(1) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varying {
    let corner = covering_corner(index);
    return Varying(vec4f(corner, 0.0, 1.0), ray_through(corner), corner * vec2f(0.5, -0.5) + 0.5);
}

// Space is cut into cubes, and some of those that the sphere of the sky crosses have a star.
fn stars(direction: vec3f) -> vec3f {
    let cell = floor(direction * 70.0);
    let luck = hashed(cell);
    let apart = distance(direction, normalize(cell + 0.25 + 0.5 * fract(luck * vec3f(37.0, 91.0, 223.0))));
    let tint = mix(vec3f(1.0, 0.8, 0.65), vec3f(0.65, 0.8, 1.0), fract(luck * 511.0));
    let size = max(frame.pixel_angle, 0.0012);
    return tint * (pow(luck, 24.0) * 0.9 + 0.05 * ramp(0.7, 1.0, luck)) * ramp(1.1 * size, 0.0, apart) * ramp(0.02, 0.3, direction.y);
}

fn moon(direction: vec3f) -> vec3f {
    let across = vec2f(dot(direction, LIGHT_RIGHT), dot(direction, LIGHT_UP)) / 0.017;
    let seas = textureSampleLevel(noises, repeating, across * 0.13 + 0.3, LAND_NOISE, 1.0).x;
    let disc = ramp(1.0, 0.9, length(across)) * f32(dot(direction, TOWARD_SUN) < -0.9);
    return vec3f(0.9, 0.92, 0.95) * disc * (0.45 + 1.1 * ramp(0.35, 0.6, seas));
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    let direction = normalize(in.ray);
    // With the share that no cloud hides.
    let pictured = textureSampleLevel(sky_picture, clamping, in.uv, 0, 0.0);
    let sky = select(pictured, vec4f(develop(haze_color(direction)), 0.0), direction.y < 0.8 * CEILING_FLOOR);
    var bodies = develop(20.0 * DIRECT) * ramp(0.99988, 0.99995, dot(direction, TOWARD_SUN));
    if LAMPS {
        bodies += develop(stars(direction) * NIGHT * NIGHT + moon(direction) * ramp(0.03, 0.1, -TOWARD_SUN.y));
    }
    // A little noise breaks up the bands that eight bits would leave.
    return vec4f(sky.rgb + bodies * (1.0 - sky.rgb) * (sky.a * f32(direction.y > 0.0)) + (dither(in.clip.xy) - 0.5) / 255.0, 1.0);
}
