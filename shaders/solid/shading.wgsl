// How a solid's surface answers the light, in parts that its texture and the shadow then weigh.

struct Shading {
    // What a white, matt surface would send the eye in shadow, and what the sun would add.
    matt: vec3f,
    matt_sun: f32,
    // The same for what its gloss mirrors.
    shine: vec3f,
    shine_sun: f32,
    // What the air between adds.
    haze: vec3f,
}

// `hill` is the share of the sun that no hill hides.
fn shading(offset: vec3f, normal: vec3f, gloss: f32, hill: f32) -> Shading {
    let distance = length(offset);
    let direction = offset / distance;
    let clear = clearness(distance * haze_rate(offset.y), distance / frame.far);
    let mirrored = reflect(direction, normal);
    let grazing = 1.0 - saturate(-dot(direction, normal));
    let surroundings = mix(AMBIENT * 0.25, sky_color(mirrored), ramp(-0.15, 0.05, mirrored.y));
    let glint = 1.0 / (1.0 + (1.0 - dot(mirrored, TOWARD_LIGHT)) * (8.0 + 200.0 * gloss * gloss));
    return Shading(
        incident(offset, normal, 0.0) * clear,
        hill * saturate(dot(normal, TOWARD_LIGHT)) * clear,
        surroundings * ((0.14 + 0.5 * grazing * grazing * grazing) * clear),
        0.6 * hill * glint * glint * clear,
        haze_color(direction) * (1.0 - clear),
    );
}

// `surface` is an sRGB colour and a gloss; `sun` is the share of the sun that casters let by.
fn finished(lit: Shading, surface: vec4f, sun: f32, in: Varying) -> vec4f {
    var light = from_srgb(surface.rgb) * (lit.matt + DIRECT * (sun * lit.matt_sun)) + lit.haze;
    light += surface.a * (lit.shine + DIRECT * (sun * lit.shine_sun));
    if LAMPS && in.texture_and_label.y >> 24u == BUILDING {
        light += lit_window(in.offset, surface.a);
    }
    return vec4f(develop(light), 1.0);
}

// By night some rooms are lit, and it shows in their glass.
fn lit_window(offset: vec3f, gloss: f32) -> vec3f {
    let room = hashed(floor((vec3f(frame.eye_whole) + frame.eye_fraction + offset) / vec3f(6.0, 1000.0, 6.0)));
    let clear = clearness(length(offset) * HAZE_PER_METRE, 0.0);
    return vec3f(1.0, 0.52, 0.17) * (ramp(0.5, 0.8, gloss) * ramp(0.45, 0.8, room) * 0.6 * NIGHT * clear);
}
