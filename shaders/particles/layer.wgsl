// Particles are drawn on a layer of their own. When together they would cover the picture too many
// times over, they are drawn smaller, in its top left corner, and enlarged afterwards. So a cloud
// that fills the view costs no more than a distant one, and stays as dense.

struct Cover {
    // How far they reach to the left, up, right and down, from the picture's opposite edge.
    reach: vec4u,
    area: u32,
}

@group(3) @binding(0) var pictures: texture_2d_array<f32>;
@group(3) @binding(1) var picture_sampler: sampler;
@group(3) @binding(2) var<storage> cover: Cover;

fn zoom() -> f32 {
    let most_overdraw = select(select(0.4, 12.0, FINE), 96.0, FINEST);
    return clamp(sqrt(most_overdraw * AREA_PARTS / f32(cover.area + 1u)), 0.125, 1.0);
}

fn corner_of(low: vec2f, high: vec2f, index: u32) -> vec2f {
    return select(low, high, (vec2u(index) & vec2u(1u, 2u)) > vec2u(0u));
}

fn clip_of(pixel: vec2f) -> vec4f {
    return vec4f((pixel / picture_size() - 0.5) * vec2f(2.0, -2.0), 1.0, 1.0);
}
