// Finding again what the opaque pass drew.

@group(2) @binding(0) var scene_depth: SceneDepth;

// The offset of what a pixel shows. The sky is very far away.
fn shown_at(pixel: vec2f) -> vec3f {
    let size = vec2f(textureDimensions(scene_depth));
    let whole = floor(clamp(pixel, vec2f(0.0), size - 1.0));
    // With four samples a pixel, the first lies here.
    let within = select(vec2f(0.5), vec2f(0.375, 0.125), SAMPLES > 1);
    let ray = ray_through(((whole + within) / size - 0.5) * vec2f(2.0, -2.0));
    return ray * (NEAR / max(textureLoad(scene_depth, vec2i(whole), 0), 1e-7));
}

// What is laid over the picture to leave this share of its light. The picture has a gamma of 2.
fn darkened(share: f32) -> vec4f {
    return vec4f(vec3f(0.0), 1.0 - sqrt(share));
}
