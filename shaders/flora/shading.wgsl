// How plants are lit. Light is worked out at the vertices, as finished colours that a pixel has only
// to mix.

// What is flat costs a software driver little.
struct Lit {
    @builtin(position) clip: vec4f,
    // `sun` is the share of the sun that is not hidden.
    @location(0) uv_openness_and_sun: vec4f,
    // The direction of the sun across, up and out of the picture.
    @location(1) @interpolate(flat) sunward_and_layer: vec4f,
    // The haze alone. The other colours are what a surface adds to that.
    @location(2) @interpolate(flat) haze: vec3f,
    @location(3) @interpolate(flat) shaded: vec3f,
    @location(4) @interpolate(flat) sunny: vec3f,
    @location(5) @interpolate(flat) bark: vec3f,
}

// Foliage is lit this far round its shaded side.
const WRAP = 0.22;
// There is a hole where a texel is less opaque than this.
const CUT = 0.45;

// The shadow is looked up `clear` metres toward the sun, beyond the plant's own. The foot of a wood
// is darkened whether or not shadows reach so far.
fn lit(plant: Specimen, stance: Stance, offset: vec3f, uv: vec2f, albedo: vec3f, clear: f32) -> Lit {
    let distance = length(offset);
    let direction = offset / distance;
    let under = plant.leaf_and_crowding.w * ramp(0.7, 0.0, (offset.y - stance.foot.y) / max(plant.height, 8.0));
    let over_hills = hill_light(stance.foot);
    var sun = sunlit(offset + TOWARD_LIGHT * clear, vec3f(0.0)) * over_hills * (1.0 - 0.5 * under);
    if FINE {
        sun *= between_clouds(offset, distance);
    }
    let sky = incident(stance.foot + UP * min(plant.height, 3.0), 0.75 * (UP - direction), 0.0);
    // Leaves glow when the sun is behind them.
    let behind = saturate(dot(direction, TOWARD_LIGHT));
    let glow = DIRECT * vec3f(1.0, 1.0, 0.3) * (over_hills * (0.035 + 0.12 * behind * behind));
    let haze = seen(vec3f(0.0), direction, distance);
    let bark = plant.bark_and_width.rgb * plant.bark_and_width.rgb;
    return Lit(
        project(offset),
        vec4f(uv, 1.0 - 0.2 * under, sun),
        vec4f(0.0),
        haze,
        seen(albedo * (sky + glow), direction, distance) - haze,
        seen(albedo * (sky + DIRECT), direction, distance) - haze,
        seen(min(bark, vec3f(0.3)) * (sky + 0.25 * over_hills * DIRECT), direction, distance) - haze,
    );
}

// `facing` is how squarely it faces the sun. What is dark is deep in the crown, and gets none.
fn foliage_color(in: Lit, facing: f32, lightness: f32) -> vec3f {
    let sun = saturate(facing) * in.uv_openness_and_sun.w * ramp(0.25, 0.7, lightness);
    return mix(in.shaded, in.sunny, sun) * (0.25 + 0.87 * lightness);
}

struct Covered {
    @location(0) color: vec4f,
    @builtin(sample_mask) samples: u32,
}

// With several samples a pixel, an edge takes as many of them as it covers.
fn covered(in: Lit, color: vec3f, opacity: f32) -> Covered {
    let over_cut = opacity - CUT;
    var samples = 1u;
    if SAMPLES > 1 {
        samples = (1u << u32(clamp(2.5 + 4.0 * over_cut / max(fwidth(over_cut), 0.05), 0.0, 4.0))) - 1u;
    }
    if select(samples == 0u, over_cut < 0.0, SAMPLES == 1) { discard; }
    return Covered(vec4f(in.haze + color, 1.0), samples);
}

fn texel_of(in: Lit) -> vec4f {
    return picture_at(in.uv_openness_and_sun.xy, in.sunward_and_layer.w);
}

@fragment
fn label(in: Lit) -> @location(0) vec4f {
    if texel_of(in).a < CUT { discard; }
    return as_label(VEGETATION);
}
