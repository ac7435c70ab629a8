// A flat sea whose waves are in its shading: it mirrors the sky and the sun, lets the bed show
// through where it is shallow, and foams where it meets the shore.

@group(2) @binding(0) var scene_depth: SceneDepth;

const DEEP = vec3f(0.004, 0.021, 0.034);
const SHALLOW = vec3f(0.018, 0.085, 0.08);

struct Varying {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varying {
    let corner = index % 3u;
    let angle = f32((index / 3u + corner) % 4u) * radians(90.0);
    let out = vec2f(sin(angle), cos(angle)) * select(1.5 * frame.far, 0.0, corner == 0u);
    let offset = vec3f(out.x, frame.sea_offset, out.y);
    return Varying(project(offset), offset);
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    let distance = length(in.offset);
    let direction = in.offset / distance;
    let at = frame.pattern_origin + in.offset.xz;
    let swell = noise(WAVE_NOISE, vec2f(at.x * 4.0 + at.y, at.y * 4.0 - at.x - frame.time * 9.0) / 256.0);
    let chop = noise(WAVE_NOISE, vec2f(at.x * 2.0 - at.y + frame.time * 0.5, at.y * 2.0 + at.x - frame.time * 1.7) / 32.0);
    var slope = swell.zw + chop.zw * 0.8;
    if FINE {
        slope += 0.7 * noise(WAVE_NOISE, vec2f(at.x * 3.0 - at.y, at.y * 3.0 + at.x - frame.time * 14.0) / 1024.0).zw;
    }
    slope *= 0.1 + 0.3 * sqrt(frame.waves);
    // From afar, the faces of the waves that lean toward the eye hide the others.
    let normal = normalize(vec3f(-slope.x, 1.0, -slope.y) - direction * (0.04 + 0.1 * sqrt(frame.waves)));

    // How far the view travels through the water, and how deep the water is where it ends.
    let through = distance * (in.clip.z / max(textureLoad(scene_depth, vec2i(in.clip.xy), 0), 1e-12) - 1.0);
    let depth = max(through * -direction.y, 0.0);
    let murk = 1.0 - exp2(-0.9 * depth);
    let lighting = frame.ambient + frame.direct * saturate(dot(normal, frame.toward_light));
    let body = mix(SHALLOW, DEEP, depth / (depth + 5.0)) * lighting * murk;

    let mirrored = abs_y(reflect(direction, normal));
    let grazing = 1.0 - saturate(-dot(direction, normal));
    let fresnel = 0.025 + 0.8 * grazing * grazing * grazing * grazing * grazing;
    let glint = 1.0 / (1.0 + 260.0 * (1.0 - dot(mirrored, frame.toward_light)));
    let shine = sky_color(mirrored) * fresnel + frame.direct * (glint * glint * (0.5 + 8.0 * fresnel));
    let opacity = mix(murk, 1.0, fresnel);

    // Lines of foam follow the contours of the bed up the beach.
    let surf = fract(depth * 2.2 + frame.time * 0.17 + 0.5 * swell.x);
    let wash = ramp(0.2 + 1.4 * frame.waves, 0.0, depth) * (0.45 + 0.75 * ramp(0.45, 0.0, surf) * ramp(0.0, 0.06, surf));
    let foam = ramp(0.4, 0.95, wash * (1.0 + 0.9 * chop.y) + 0.3 * ramp(0.06, 0.0, depth));
    let light = mix((body + shine) / opacity, 0.6 * lighting, foam);
    let alpha = mix(opacity, 1.0, foam) * ramp(0.0, 0.015, depth);
    return vec4f(seen(light, direction, distance), 1.0) * alpha;
}

// A wave cannot mirror what is under the sea.
fn abs_y(direction: vec3f) -> vec3f {
    return vec3f(direction.x, abs(direction.y), direction.z);
}

@fragment
fn label() -> @location(0) vec4f {
    return as_label(WATER);
}
