// A far tree, bush or stone, and the shadow of any.

@vertex
fn vertex(plant: Specimen, @builtin(vertex_index) index: u32) -> Lit {
    let stance = stance_of(plant);
    let size = thinned(plant, length(stance.foot) / select(ranges.y, ranges.x, plant.kind.y == 0u));
    let toward_eye = -normalize(stance.foot + stance.stem * (0.5 * plant.height));
    let shown = saturate(2.0 - 2.0 * stance.nearness);
    let quad = hung(plant, stance, index, toward_eye, size, shown);
    let offset = quad.offset + sway(plant, stance) * (shown * size.y / plant.height * (1.0 - quad.uv_and_layer.y));
    let color = plant.leaf_and_crowding.rgb;
    var out = lit(plant, stance, offset, color * color, 0.6 * toward_eye, 0.36 * plant.height);
    out.uv_layer_and_cut = vec4f(quad.uv_and_layer, 0.42);
    out.sunward = 0.8 * vec4f(TOWARD_LIGHT * mat3x3f(quad.right, quad.up, toward_eye), 0.28);
    return out;
}

struct Cast {
    @builtin(position) clip: vec4f,
    @location(0) uv_and_layer: vec3f,
}

@vertex
fn caster(plant: Specimen, @builtin(vertex_index) index: u32) -> Cast {
    let size = plant.height * vec2f(width_of(plant), 1.0);
    let quad = hung(plant, stance_of(plant), index, TOWARD_LIGHT, size, 1.0);
    return Cast(project(quad.offset), quad.uv_and_layer);
}

@fragment
fn shadow(in: Cast) {
    if picture_at(in.uv_and_layer.xy, in.uv_and_layer.z).a < 0.55 { discard; }
}
