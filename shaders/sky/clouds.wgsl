// A deck of heaped clouds, bent down toward the horizon as over a round Earth. A view passes through
// it in slices from the base up, and a cloud narrows toward its top.

const SLICES = select(select(4, 10, FINE), 16, FINEST);
// The deck's thickness, as a share of its height.
const DECK = 0.36;
// The sky is worked out only above this slope. Below it there is nothing but ground or haze.
const CEILING_FLOOR = -0.06;

// Where a view meets the clouds' base, from the point over the eye.
fn across_deck(direction: vec3f) -> vec2f {
    return direction.xz * (0.125 / (max(direction.y, 0.0) + 0.11));
}

// Their light, times their cover; and their cover.
fn clouds_toward(direction: vec3f) -> vec4f {
    let base = across_deck(direction);
    let sunward = saturate(dot(direction, TOWARD_LIGHT));
    let shade = AMBIENT * 0.56 + DIRECT * 0.04;
    let sunny = DIRECT * (0.66 + 0.5 * sunward * sunward * sunward);
    // From low down a view crosses far more cloud in each slice. A coarse picture needs soft edges.
    let slant = select(45.0, 80.0, FINE) / f32(SLICES) * (1.0 + select(0.5, 1.5, FINE) * ramp(0.6, 0.0, direction.y));
    var sum = vec4f(0.0);
    var before = 0.0;
    var puffs = noise(BILLOW_NOISE, 3.0 * (base - cloud_drift()));
    var wisps = 0.0;
    if FINE {
        wisps = dot(noise(LAND_NOISE, 7.0 * (base - cloud_drift())).xy, vec2f(0.06, 0.03));
    }
    for (var k = 0; k < SLICES; k++) {
        let up = f32(k) / (f32(SLICES) - 0.5);
        let uv = base * (1.0 + DECK * up * (0.4 + 0.6 * ramp(0.0, 0.5, direction.y))) - cloud_drift();
        let banks = noise(BILLOW_NOISE, uv);
        // The small puffs lean toward the eye, so that they stay round on a cloud's side.
        if FINE {
            puffs = noise(BILLOW_NOISE, 3.0 * mix(uv, base - cloud_drift(), 0.45));
        }
        let depth = cloud_depth(banks) + 0.11 * puffs.x + wisps - 0.5 * up * up;
        // The mean depth inside the cloud since the last slice, were it to change evenly.
        let ends = max(vec2f(select(before, depth, k == 0), depth), vec2f(0.0));
        let inside = 0.5 * (ends.x + ends.y) * saturate((ends.x + ends.y) / (abs(before - depth) + 1e-4));
        before = depth;
        let facing = -dot(banks.zw + (0.4 + 1.2 * up) * puffs.zw, TOWARD_LIGHT.xz);
        let lit = saturate((0.5 + 1.0 * up + 0.55 * facing + 0.12 * puffs.x) / (1.0 + 3.5 * ends.y));
        let light = shade * (1.0 + 0.35 * lit - 0.25 * saturate(depth)) + sunny * lit * lit;
        sum += (1.0 - sum.a) * (1.0 - exp2(-slant * inside)) * vec4f(light, 1.0);
    }
    let haze = ramp(0.3, 0.0, direction.y);
    let light = mix(sum.rgb / max(sum.a, 1e-4), sky_color(direction), 0.8 * haze * haze * haze + 0.12 * haze);
    return vec4f(develop(light), 1.0) * sum.a * ramp(0.0, 0.05, direction.y) * ramp(0.0, 0.05, CLOUDS);
}

// The sky with its clouds as the picture shows it, and the share that they leave clear.
fn clouded_sky(direction: vec3f) -> vec4f {
    let halo = 0.0012 / (1.0022 - dot(direction, TOWARD_LIGHT)) * ramp(0.0, 0.03, direction.y);
    let clouds = clouds_toward(direction);
    return vec4f(develop(sky_color(direction) + DIRECT * halo), 1.0) * (1.0 - clouds.a) + vec4f(clouds.rgb, 0.0);
}

// A blurred likeness of them over the sky's light, for what mirrors it.
fn clouded(sky: vec3f, direction: vec3f, blur: f32) -> vec3f {
    let banks = textureSampleLevel(noises, repeating, across_deck(direction) - cloud_drift(), BILLOW_NOISE, blur) * 2.0 - 1.0;
    let cover = ramp(-0.1, 0.3, cloud_depth(banks)) * ramp(0.0, 0.14, direction.y) * ramp(0.0, 0.05, CLOUDS);
    return mix(sky, AMBIENT * 0.55 + DIRECT * 0.16, cover);
}
