// A near plant: its limbs and its cards of foliage.

@vertex
fn vertex(in: FormVertex, plant: Specimen) -> Lit {
    let stance = stance_of(plant);
    let turn = f32(plant.kind.w) * (6.2832 / 256.0);
    let front = cross(stance.hinge, stance.stem);
    let level = vec3f(cos(plant.fall.x + turn), 0.0, sin(plant.fall.x + turn));
    let right = stance.hinge * level.x + front * level.z;
    let world_from_own = mat3x3f(right, stance.stem, cross(right, stance.stem));

    let own = in.centre_and_sheet.xyz;
    let size = plant.height * vec3f(width_of(plant), 1.0, width_of(plant));
    let is_card = in.arm_and_is_card.w;
    let flutter = 1.0 + 0.6 * is_card * wave(0.7 * frame.time + dot(own, vec3f(7.0, 11.0, 5.0)));
    var placed = world_from_own * (own * size) + sway(plant, stance) * (own.y * own.y * flutter);
    // A crown is crushed where it lies.
    placed.y *= 0.65 + 0.35 * saturate(stance.stem.y * 2.0);
    let centre = stance.foot + placed;
    let open = opened(in, normalize(-centre) * world_from_own);
    // Foliage makes way for a camera that is in among it.
    let aside = ramp(0.6, 1.3, length(centre) / (0.6 + plant.height * length(in.corner_and_uv.xy)));
    let grown = saturate(2.0 * stance.nearness) * mix(1.0, aside, is_card);
    let offset = centre + world_from_own * (open.arm * size) * grown;

    let color = select(plant.leaf_and_crowding.rgb, plant.bark_and_width.rgb, is_wood(in));
    var out = lit(plant, stance, offset, in.corner_and_uv.zw, color * color, plant.height * mix(0.12, 0.36, is_card));
    let sunward = 0.8 * (TOWARD_LIGHT * world_from_own) * mat3x3f(open.across, open.up, open.normal);
    // Wood has none of the glow that foliage has in the shade.
    let openness = open.openness * mix(0.65, 1.0, max(is_card, out.uv_openness_and_sun.w));
    out.uv_openness_and_sun *= vec4f(1.0, 1.0, openness, saturate(sunward.z + WRAP + 0.1));
    out.sunward_and_layer = vec4f(sunward.xy * is_card, 0.0, in.centre_and_sheet.w);
    return out;
}

@fragment
fn color(in: Lit) -> Covered {
    let texel = texel_of(in);
    let facing = 0.9 + 1.6 * dot(in.sunward_and_layer.xy, texel.xy);
    return covered(in, foliage_color(in, facing, texel.z * in.uv_openness_and_sun.z), texel.a);
}
