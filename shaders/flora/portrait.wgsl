// A far tree, bush or stone, and the shadow of any.

@vertex
fn vertex(plant: Specimen, @builtin(vertex_index) index: u32) -> Lit {
    let stance = stance_of(plant);
    let size = thinned(plant, length(stance.foot) / select(ranges.y, ranges.x, plant.kind.y == 0u), plant.leaf_and_crowding.w);
    let toward_eye = -normalize(stance.foot + stance.stem * (0.5 * plant.height));
    let shown = saturate(2.0 - 2.0 * stance.nearness);
    let quad = hung(plant, stance, index, toward_eye, size, shown);
    let offset = quad.offset + sway(plant, stance) * (shown * size.y / plant.height * (1.0 - quad.uv_and_layer.y));
    let color = plant.leaf_and_crowding.rgb;
    var out = lit(plant, stance, offset, quad.uv_and_layer.xy, color * color, 0.5 * plant.height);
    out.sunward_and_layer = vec4f(0.8 * TOWARD_LIGHT * mat3x3f(quad.right, quad.up, toward_eye), quad.uv_and_layer.z);
    return out;
}

@fragment
fn color(in: Lit) -> Covered {
    let texel = texel_of(in);
    let wood = ramp(LEAST_LEAF_LIGHTNESS, WOOD_LIGHTNESS, texel.z);
    let flatness = sqrt(saturate(1.0 - dot(texel.xy, texel.xy)));
    let leaves = foliage_color(in, dot(in.sunward_and_layer.xyz, vec3f(texel.xy, flatness)) + WRAP, texel.z);
    let bark = in.bark * (min(texel.z / WOOD_LIGHTNESS, 0.9) * (0.55 + 0.45 * in.uv_openness_and_sun.w));
    // A far trunk is thinner than a texel, and is kept so that its crown does not hover.
    return covered(in, mix(leaves, bark, wood) * in.uv_openness_and_sun.z, texel.a * (1.0 + 2.0 * wood));
}

struct Cast {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) layer_and_level: vec2i,
}

@vertex
fn caster(plant: Specimen, @builtin(vertex_index) index: u32) -> Cast {
    let size = plant.height * vec2f(width_of(plant), 1.0);
    let quad = hung(plant, stance_of(plant), index, TOWARD_LIGHT, size, 1.0);
    // The level whose texels are about as large as the shadow map's.
    let texels = plant.height * (frame.clip_from_offset * vec4f(LIGHT_RIGHT, 0.0)).x * (0.5 / SHADOW_TEXEL);
    let side = f32(textureDimensions(pictures).x);
    let level = clamp(floor(log2(side / texels)), 0.0, 5.0);
    return Cast(project(quad.offset), quad.uv_and_layer.xy * (side * exp2(-level) - 0.01), vec2i(vec2f(quad.uv_and_layer.z, level)));
}

@fragment
fn shadow(in: Cast) {
    if textureLoad(pictures, vec2i(in.texel), in.layer_and_level.x, in.layer_and_level.y).a < 0.55 { discard; }
}
