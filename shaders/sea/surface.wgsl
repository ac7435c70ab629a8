// The sea's colour: it mirrors the sky and the sun, lets the bed show through where it is shallow,
// and foams on the shore, on crests, and where it has been stirred.

@group(2) @binding(0) var scene_depth: SceneDepth;

const DEEP = vec3f(0.003, 0.016, 0.033);
const SHALLOW = vec3f(0.018, 0.085, 0.08);
// Water that is full of bubbles.
const MILKY = vec3f(0.11, 0.185, 0.2);

// A height, a froth, and the slope along x and z.
fn tiled_by(uv: vec2f, steepness: vec4f) -> vec4f {
    // Seen from low down, real waves stand up and stay distinct where a flat picture would blur.
    let texel = textureSampleBias(noises, repeating, uv, WAVE_NOISE, -1.0) * 2.0 - 1.0;
    return vec4f(texel.xy, dot(steepness.xy, texel.zw), dot(steepness.zw, texel.zw));
}

fn tiled(tiling: Tiling, at: vec2f) -> vec4f {
    return tiled_by(tiling_uv(tiling, at), tiling_steepness(tiling));
}

// The sky and the sun, as water of this roughness mirrors them.
fn mirrored(direction: vec3f, fresnel: f32, roughness: f32) -> vec3f {
    // A wave cannot mirror what is under the sea.
    let upward = vec3f(direction.x, abs(direction.y), direction.z);
    var sky = sky_color(upward);
    if FINE {
        sky = mix(sky, clouded(sky, upward, 20.0 * roughness) * vec3f(0.85, 0.95, 1.1), 0.6);
    }
    let sharpness = 1.0 / (0.0003 + 0.06 * roughness * roughness);
    let glint = 1.0 / (1.0 + sharpness * (1.0 - dot(upward, TOWARD_LIGHT)));
    return sky * fresnel + DIRECT * (glint * glint * sharpness * (0.002 + 0.02 * fresnel));
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    let distance = length(in.offset);
    let direction = in.offset / distance;
    let mark = textureSampleLevel(marks, clamping, in.calm.xy / in.calm.z * vec2f(0.5, -0.5) + 0.5, 0, 0.0);
    let waves = tiled_by(in.uvs.xy, in.wave_steepness);
    let chop = tiled_by(in.uvs.zw, in.chop_steepness);
    var small = chop.zw;
    var froth = 0.7 * (chop.y + waves.y);
    var gust = 1.0;
    if FINE {
        let ripples = tiled(sea.tilings[2], in.offset.xz);
        let gusts = tiled(sea.tilings[3], in.offset.xz);
        gust = 1.0 + 0.7 * gusts.x;
        small = (small + ripples.zw) * gust + gusts.zw;
        froth = tiled(sea.tilings[4], in.offset.xz).y + 0.35 * ripples.y + 0.25 * chop.y;
    }
    let slope = in.swell.xy + (mark.xy + waves.zw) * (0.3 + 0.7 * in.swell.w) + small / (1.0 + 1.5 * abs(mark.w));
    // From afar, the faces of the waves that lean toward the eye hide the others.
    let roughness = min(0.02 + 0.1 * sqrt(WAVES) + 0.006 * length(WIND), 0.13) * gust;
    let normal = normalize(vec3f(-slope.x, 1.0, -slope.y) - direction * roughness);

    // How far the view travels through the water, and how deep the water is where it ends.
    let through = distance * (in.clip.z / max(textureLoad(scene_depth, vec2i(in.clip.xy), 0), 1e-12) - 1.0);
    let depth = max(through * max(-direction.y, 0.01), 0.0);
    let murk = 1.0 - exp2(-0.9 * depth * (1.0 + 4.0 * abs(mark.w)));
    let lighting = select(AMBIENT + DIRECT * saturate(dot(normal, TOWARD_LIGHT)), incident(in.offset, normal, 1.0), FINE || LAMPS);
    // Light shines through a crest.
    let clear = mix(SHALLOW, DEEP, min(in.calm.w, ramp(0.0, 3.0, depth)) * (1.0 - 0.2 * saturate(in.swell.z)));
    let stirred = select(DUG * 0.6, MILKY, mark.w > 0.0);
    let body = mix(clear, stirred, saturate(abs(mark.w))) * lighting * murk;

    let grazing = 1.0 - saturate(-dot(direction, normal));
    let fresnel = 0.02 + grazing * (0.05 + 0.8 * grazing * grazing * grazing * grazing);
    let shine = mirrored(reflect(direction, normal), fresnel, roughness * (0.35 + distance / (distance + 150.0)));
    let opacity = mix(murk, 1.0, fresnel);

    // Lines of foam follow the contours of the bed up the beach.
    let surf = fract(depth * 2.2 / (1.0 + WAVES) + frame.time * 0.17 + 0.5 * waves.x);
    let wash = ramp(0.15 + 1.2 * WAVES, 0.0, depth) * (0.45 + 0.8 * ramp(0.45, 0.0, surf) * ramp(0.0, 0.06, surf)) + 0.3 * ramp(0.05, 0.0, depth);
    let whitecaps = ramp(4.0, 20.0, length(WIND)) * (0.14 + ramp(0.15, 0.85, 0.8 * in.swell.z + 0.6 * waves.x + 0.55 * chop.x) * gust);
    let amount = min(max(wash, whitecaps) + mark.z, 1.2);
    let foam = ramp(0.1, 1.15, amount + 0.6 * froth) * ramp(0.0, 0.7, amount);
    let light = mix((body + shine) / opacity, 0.62 * lighting, foam);
    let alpha = mix(opacity, 1.0, foam) * ramp(0.0, 0.015, depth);
    return vec4f(seen(light, direction, distance), 1.0) * alpha;
}
