// The shade in corners: each pixel looks round itself in the depth for what rises over its own plane.
// The four pixels of a quad look different ways, and share what they find.

const LOOKS = select(6, 10, FINEST);

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(covering_corner(index), 1.0, 1.0);
}

// The offset of what a pixel shows. The sky is very far away.
fn shown_at(pixel: vec2f) -> vec3f {
    let size = vec2f(textureDimensions(scene_depth));
    let whole = floor(clamp(pixel, vec2f(0.0), size - 1.0));
    // With four samples a pixel, the first lies here.
    let within = select(vec2f(0.5), vec2f(0.375, 0.125), SAMPLES > 1);
    let ray = ray_through(((whole + within) / size - 0.5) * vec2f(2.0, -2.0));
    return ray * (NEAR / max(textureLoad(scene_depth, vec2i(whole), 0), 1e-7));
}

// The step to the next pixel on the same surface.
fn along_surface(here: vec3f, pixel: vec2f, step: vec2f) -> vec3f {
    let onward = shown_at(pixel + step) - here;
    let back = here - shown_at(pixel - step);
    let lengths = vec2f(dot(onward, onward), dot(back, back));
    return select(back, onward, lengths.y == 0.0 || (lengths.x < lengths.y && lengths.x > 0.0));
}

@fragment
fn color(@builtin(position) clip: vec4f) -> @location(0) vec4f {
    let here = shown_at(clip.xy);
    let distance = length(here);
    let normal = normalize(cross(along_surface(here, clip.xy, vec2f(0.0, 1.0)), along_surface(here, clip.xy, vec2f(1.0, 0.0))));
    let radius = min(0.06 * distance, 0.7 + 0.012 * distance);
    let odd = floor(clip.xy) % 2.0;
    let turn = (2.0 * odd.x + abs(odd.x - odd.y) + 0.5) / 4.0;
    var hidden = 0.0;
    for (var k = 0; k < LOOKS; k++) {
        let angle = 2.4 * f32(k) + 6.2831853 * turn;
        let out = (f32(k) + turn) / f32(LOOKS) * radius / (distance * frame.pixel_angle) + 1.0;
        let apart = shown_at(clip.xy + out * vec2f(cos(angle), sin(angle))) - here;
        let far = length(apart) + 1e-4;
        hidden += saturate(dot(apart, normal) / far - 0.2) * ramp(2.5 * radius, radius, far);
    }
    hidden -= dpdxFine(hidden) * (odd.x - 0.5);
    hidden -= dpdyFine(hidden) * (odd.y - 0.5);
    return darkened(1.0 - min(2.0 / f32(LOOKS) * hidden, 0.7) * ramp(500.0, 150.0, distance));
}
