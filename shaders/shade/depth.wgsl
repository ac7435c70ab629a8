// Shade is laid over what the opaque pass drew, which it finds again from the depth.

@group(2) @binding(0) var scene_depth: SceneDepth;

// What is laid over the picture to leave this share of its light. The picture has a gamma of 2.
fn darkened(share: f32) -> vec4f {
    return vec4f(vec3f(0.0), 1.0 - sqrt(share));
}
