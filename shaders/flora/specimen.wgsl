// Where a plant stands, and how it leans and sways.

struct Specimen {
    // In 64ths of a metre.
    @location(4) foot: vec3i,
    @location(5) height: f32,
    // Colours have a gamma of 2.
    @location(6) leaf_and_crowding: vec4f,
    @location(7) bark_and_width: vec4f,
    // Its form, stratum and rank, and its turn about its stem in 256ths.
    @location(8) kind: vec4u,
    // The way that it falls, how far, and when it starts.
    @location(9) fall: vec3f,
    // The heights above its foot outside which it is hidden.
    @location(10) shown: vec2f,
}

struct Stance {
    foot: vec3f,
    // From the world's frame to its own is a tilt about this level axis.
    hinge: vec3f,
    stem: vec3f,
    // From 0 to 1, as the eye nears: its mesh grows in the first half, and its portrait goes in the second.
    nearness: f32,
}

const UP = vec3f(0.0, 1.0, 0.0);

// It goes over faster and faster, as a pole does, and bounces once on its boughs. A bush is quicker.
fn tilt_of(plant: Specimen) -> f32 {
    let done = max(frame.time - plant.fall.z, 0.0) / (0.5 * sqrt(plant.height));
    let bounce = ramp(1.0, 1.2, done);
    return plant.fall.y * (min(0.3 * done + 0.7 * done * done * done, 1.0) - 0.2 * bounce * (1.0 - bounce));
}

fn stance_of(plant: Specimen) -> Stance {
    let foot = vec3f(plant.foot - 64 * frame.eye_whole) / 64.0 - frame.eye_fraction;
    let tilt = tilt_of(plant);
    let toward = vec3f(cos(plant.fall.x), 0.0, sin(plant.fall.x));
    let reach = ranges.w * max(plant.height, LEAST_MESH_HEIGHT);
    let nearness = ramp(1.0, MESH_ALONE, length(foot) / reach);
    return Stance(foot, cross(UP, toward), UP * cos(tilt) + toward * sin(tilt), nearness);
}

fn width_of(plant: Specimen) -> f32 {
    return 2.0 * plant.bark_and_width.w;
}

// From -1 to 1, and smooth. It costs a software driver far less than a sine.
fn wave(turns: f32) -> f32 {
    let saw = abs(2.0 * fract(turns) - 1.0);
    return saw * saw * (6.0 - 4.0 * saw) - 1.0;
}

// How far the wind moves the top of a plant. Gusts roll across the country.
fn sway(plant: Specimen, stance: Stance) -> vec3f {
    let at = vec2f(plant.foot.xz & vec2i(0xffff)) / 64.0;
    let gust = wave(0.21 * frame.time - (at.x * 3.0 + at.y) / 64.0);
    let own = wave(frame.time * inverseSqrt(plant.height + 0.8) + f32(plant.kind.w) / 37.0);
    let wind = WIND * inverseSqrt(1.0 + dot(WIND, WIND) / 100.0);
    return vec3f(wind.x, 0.0, wind.y) * ((0.5 + 0.5 * gust + 0.35 * own) * 0.014 * sqrt(plant.height) * stance.stem.y);
}
