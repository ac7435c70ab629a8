// How plants are lit. Light is worked out at the vertices, as finished colours that a pixel has only
// to mix.

struct Lit {
    @builtin(position) clip: vec4f,
    // And the opacity below which there is a hole.
    @location(0) uv_layer_and_cut: vec4f,
    // How squarely a texel faces the sun: by its tilt across and up, by its flatness, and at the least.
    @location(1) sunward: vec4f,
    // The haze alone. The other colours are what a surface adds to that.
    @location(2) haze_and_openness: vec4f,
    @location(3) shaded: vec3f,
    @location(4) sunny: vec3f,
    @location(5) bark: vec3f,
}

// Fills in a vertex's colours. The shadow is looked up some way toward the sun, beyond the plant's
// own, and the foot of a wood is darkened whether or not shadows reach so far.
fn lit(plant: Specimen, stance: Stance, offset: vec3f, albedo: vec3f, normal: vec3f, clear: f32) -> Lit {
    let distance = length(offset);
    let direction = offset / distance;
    let under = plant.leaf_and_crowding.w * ramp(0.8, 0.0, (offset.y - stance.foot.y) / max(plant.height, 8.0));
    var sun = sunlit(offset + TOWARD_LIGHT * clear, vec3f(0.0)) * hill_light(stance.foot) * (1.0 - 0.5 * under);
    if FINE {
        sun *= between_clouds(offset, distance);
    }
    let sky = incident(offset, normalize(normal + UP), 0.0) * (1.0 - 0.35 * under);
    let sunlight = DIRECT * sun;
    // Leaves glow when the sun is behind them.
    let behind = saturate(dot(direction, TOWARD_LIGHT));
    let glow = sunlight * vec3f(1.0, 1.0, 0.3) * (0.05 + 0.2 * behind * behind);
    let haze = seen(vec3f(0.0), direction, distance);
    let bark = plant.bark_and_width.rgb * plant.bark_and_width.rgb;
    var out: Lit;
    out.clip = project(offset);
    out.haze_and_openness = vec4f(haze, 1.0);
    out.shaded = seen(albedo * (sky + glow), direction, distance) - haze;
    out.sunny = seen(albedo * (sky + sunlight), direction, distance) - haze;
    out.bark = seen(bark * (sky + 0.5 * sunlight), direction, distance) - haze;
    return out;
}

fn foliage_color(in: Lit, texel: vec4f, lightness: f32) -> vec3f {
    let flatness = sqrt(saturate(1.0 - dot(texel.xy, texel.xy)));
    let sun = saturate(dot(in.sunward, vec4f(texel.xy, flatness, 1.0)));
    return mix(in.shaded, in.sunny, sun * ramp(0.25, 0.7, lightness)) * (0.22 + 0.9 * lightness);
}

struct Covered {
    @location(0) color: vec4f,
    @builtin(sample_mask) samples: u32,
}

// With several samples a pixel, an edge takes as many of them as it covers.
fn covered(color: vec3f, over_cut: f32) -> Covered {
    var samples = 1u;
    if SAMPLES > 1 {
        samples = (1u << u32(clamp(2.5 + 4.0 * over_cut / max(fwidth(over_cut), 0.05), 0.0, 4.0))) - 1u;
    }
    if select(samples == 0u, over_cut < 0.0, SAMPLES == 1) { discard; }
    return Covered(vec4f(color, 1.0), samples);
}

fn texel_of(in: Lit) -> vec4f {
    return picture_at(in.uv_layer_and_cut.xy, in.uv_layer_and_cut.z);
}

@fragment
fn label(in: Lit) -> @location(0) vec4f {
    if texel_of(in).a < in.uv_layer_and_cut.w { discard; }
    return as_label(VEGETATION);
}
