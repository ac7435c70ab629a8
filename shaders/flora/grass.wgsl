// A tuft of grass. It takes its colour and its light from the ground at its foot, so that it melts
// into that, and it is gone where the ground is churned.

// A tuft's usual lightness shows this share of its colours.
const TUFT_SHOWS = 0.98;

@vertex
fn vertex(plant: Specimen, @builtin(vertex_index) index: u32) -> Lit {
    let stance = stance_of(plant);
    let distance = length(stance.foot);
    let direction = stance.foot / distance;
    let marks = marks_at(spot_at(stance.foot, distance), 0.0);
    // Seen from above, a tuft adds nothing to the ground's own grain.
    let left = ramp(0.14, 0.04, max(marks.z, marks.w)) * ramp(-0.8, -0.5, direction.y);
    let size = thinned(plant, distance / ranges.z) * left;
    let quad = hung(plant, stance, index, -direction, size, 1.0);
    let offset = quad.offset + sway(plant, stance) * (2.5 * size.y / plant.height * (1.0 - quad.uv_and_layer.y));

    let turf = turf_at(stance.foot);
    let albedo = mix(mix(DRY, turf.rgb, 0.4), turf.rgb, turf.a) * 4.0 * plant.leaf_and_crowding.rgb * plant.leaf_and_crowding.rgb;
    let sun = sunlit(quad.offset + 0.1 * UP, vec3f(0.0)) * hill_light(stance.foot);
    let light = incident(stance.foot, UP, sun);
    let color = seen(albedo * light, direction, distance) / TUFT_SHOWS;
    let petals = seen(plant.bark_and_width.rgb * plant.bark_and_width.rgb * light, direction, distance);
    return Lit(project(offset), vec4f(quad.uv_and_layer, 0.42), vec4f(0.0), vec4f(0.0), color, color, petals);
}
