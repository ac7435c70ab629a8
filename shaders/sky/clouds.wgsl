// A deck of heaped clouds, bent down toward the horizon as over a round Earth. A view passes through
// it in slices from the base up, and a cloud narrows toward its top.

const SLICES = select(select(6, 12, FINE), 20, FINEST);
// The deck's thickness, as a share of its height.
const DECK = 0.55;

// Where a view meets the clouds' base, from the point over the eye.
fn across_deck(direction: vec3f) -> vec2f {
    return direction.xz * (0.085 / (max(direction.y, 0.0) + 0.085));
}

// Their light, times their cover; and their cover. `jitter` is from 0 to 1.
fn clouds_toward(direction: vec3f, jitter: f32) -> vec4f {
    let base = across_deck(direction);
    let sunward = saturate(dot(direction, TOWARD_LIGHT));
    let shade = AMBIENT * 0.5 + DIRECT * 0.045;
    let sunny = DIRECT * (0.46 + 0.5 * sunward * sunward * sunward);
    // From low down a view crosses far more cloud in each slice.
    let slant = (24.0 / f32(SLICES)) * (1.0 + 2.5 * ramp(0.6, 0.0, direction.y));
    var sum = vec4f(0.0);
    for (var k = 0; k < SLICES; k++) {
        let up = (f32(k) + jitter) / f32(SLICES);
        let uv = base * (1.0 + DECK * up * (0.25 + 0.75 * ramp(0.0, 0.5, direction.y))) - cloud_drift();
        let banks = noise(BILLOW_NOISE, uv);
        let puffs = noise(BILLOW_NOISE, uv * 3.0 + up * vec2f(0.05, 0.035));
        let depth = cloud_depth(banks) + 0.1 * puffs.x - 0.42 * up * up - 0.06 * ramp(0.15, 0.0, up);
        let facing = -dot(banks.zw + 0.8 * puffs.zw, TOWARD_LIGHT.xz);
        let lit = saturate((0.28 + 1.1 * up + 0.7 * facing) / (1.0 + 4.0 * max(depth, 0.0)));
        sum += (1.0 - sum.a) * saturate(slant * depth * 2.2) * vec4f(shade * (1.0 + 0.35 * lit - 0.25 * saturate(depth)) + sunny * lit * lit, 1.0);
    }
    let haze = ramp(0.3, 0.0, direction.y);
    let light = mix(sum.rgb / max(sum.a, 1e-4), sky_color(direction), 0.8 * haze * haze * haze + 0.12 * haze);
    return vec4f(develop(light), 1.0) * sum.a * ramp(0.0, 0.05, direction.y) * ramp(0.0, 0.05, CLOUDS);
}

// A blurred likeness of them over the sky's light, for what mirrors it.
fn clouded(sky: vec3f, direction: vec3f, blur: f32) -> vec3f {
    let banks = textureSampleLevel(noises, repeating, across_deck(direction) - cloud_drift(), BILLOW_NOISE, blur) * 2.0 - 1.0;
    let cover = ramp(-0.1, 0.3, cloud_depth(banks)) * ramp(0.0, 0.14, direction.y) * ramp(0.0, 0.05, CLOUDS);
    return mix(sky, AMBIENT * 0.55 + DIRECT * 0.16, cover);
}
