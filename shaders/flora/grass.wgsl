// A tuft of grass. It takes its colour and its light from the ground at its foot, so that it melts
// into that, and it is gone where the ground is churned.

// From `medium` up, the shade in corners darkens a tuft, and this makes up for it.
const TUFT_GAIN = select(1.0, 1.13, FINE);

@vertex
fn vertex(plant: Specimen, @builtin(vertex_index) index: u32) -> Lit {
    let stance = stance_of(plant);
    let distance = length(stance.foot);
    let direction = stance.foot / distance;
    let marks = marks_at(spot_at(stance.foot, distance), 0.0);
    // Seen from above, a tuft adds nothing to the ground's own grain.
    let left = ramp(0.14, 0.04, max(marks.z, marks.w)) * ramp(-0.8, -0.5, direction.y);
    let size = thinned(plant, distance / ranges.z, 0.3) * left;
    let quad = hung(plant, stance, index, -direction, size, 1.0);
    let offset = quad.offset + sway(plant, stance) * (2.5 * size.y / plant.height * (1.0 - quad.uv_and_layer.y));

    let turf = turf_at(stance.foot);
    let albedo = mix(mix(DRY, turf.rgb, 0.4), turf.rgb, turf.a) * 4.0 * plant.leaf_and_crowding.rgb * plant.leaf_and_crowding.rgb;
    let sun = sunlit(mix(stance.foot, quad.offset, 0.4) + 0.04 * UP, vec3f(0.0));
    let sky = incident(stance.foot, UP, 0.0);
    let daylight = sky + DIRECT * (TOWARD_LIGHT.y * hill_light(stance.foot));
    let petals = plant.bark_and_width.rgb * plant.bark_and_width.rgb * daylight;
    return Lit(
        project(offset),
        vec4f(quad.uv_and_layer.xy, 1.0, sun),
        vec4f(vec3f(0.0), quad.uv_and_layer.z),
        vec3f(0.0),
        seen(albedo * sky, direction, distance),
        seen(albedo * daylight, direction, distance),
        seen(petals, direction, distance),
    );
}

@fragment
fn color(in: Lit) -> Covered {
    let texel = texel_of(in);
    let sun = in.uv_openness_and_sun.w;
    let blade = mix(in.shaded, in.sunny, sun) * (TUFT_GAIN * (0.35 + 0.8 * texel.z));
    return covered(in, mix(blade, in.bark * (0.5 + 0.5 * sun), ramp(0.5, 0.3, texel.z)), texel.a);
}
