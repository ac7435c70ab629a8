// An underwater burst. docs/effects.md derives the first velocities.

const WATER_WHITE = vec3f(0.74, 0.78, 0.8);

// A shallower charge vents to the air, and throws the water no faster.
fn working_depth(emitter: Emitter) -> f32 {
    return max(emitter.depth, 0.62 * emitter.scale);
}

// The speed at which the shock throws up the surface, `out` metres from the point above the burst.
fn spall_speed(scale: f32, depth: f32, out: f32) -> f32 {
    let range = length(vec2f(depth, out));
    let peak_pressure = 52.4e6 * pow(scale / range, 1.13);
    return 2.0 * peak_pressure / (1025.0 * 1500.0) * depth / range;
}

// From 0 for a burst that only stirs the surface to 1 for one that raises a full column.
fn vigour(emitter: Emitter) -> f32 {
    return saturate(spall_speed(emitter.scale, working_depth(emitter), 0.0) / 80.0)
        * ramp(-1.4, 0.0, emitter.depth / emitter.scale);
}

fn column(emitter: Emitter, seat: Seat) -> Particle {
    if seat.shell >= 7u {
        return surge(emitter, seat);
    }
    // The clusters of one jet leave along one line at different speeds: that makes the fingers.
    let jets = f32(3u + 2u * seat.shell);
    let jet_number = floor(seat.turn * jets);
    let jet = dice(emitter.seed + 1u, seat.shell * 64u + u32(jet_number));
    let own = dice(emitter.seed, seat.id);
    let stray = dice(emitter.seed + 2u, seat.id).xyz - 0.5;
    let depth = working_depth(emitter);
    let reach = (f32(seat.shell) + jet.x) / 7.0;
    let out = depth * 1.3 * reach * min(1.0, 5.0 * emitter.scale / depth);
    let along = pow(fract(seat.turn * jets) + 0.01 * own.x, 0.7);
    let direction = outward((jet_number + jet.y + (own.y - 0.5) * (1.0 - along)) / jets);
    let aim = normalize(UP + direction * (0.03 + reach * (0.22 + 0.4 * jet.z * reach)) + stray * 0.1 * (1.05 - along));

    // Fine mist leaves as fast as the surface does, and the air soon stops it. Heavy water is slower.
    let mist = f32(own.z > 0.8);
    let speed = spall_speed(emitter.scale, depth, out) * mix(0.62, 1.05, mist) * (0.68 + 0.42 * jet.w) * along
        * ramp(-1.4, 0.0, emitter.depth / emitter.scale);
    let age = emitter.age;
    let flight = fly(aim * speed, emitter.scale * mix(0.44, 0.2, mist), mix(1.0, 0.65, mist), age);

    var particle: Particle;
    particle.place = direction * out + flight.place + stray * emitter.scale * age * (0.06 * age + 0.5 * (1.05 - along));
    let growth = 0.14 + 0.26 * sqrt(age) + mix(0.03, 0.2, mist) * age;
    particle.radius = emitter.scale * growth * (1.45 - 0.95 * along) * (0.7 + 0.6 * own.w);
    particle.streak = mix(aim, UP, ramp(1.0, 3.0, age)) * mix(0.5 + 1.3 * along, 0.3, mist);
    let left = ramp(1.0, 0.3, age / emitter.life / (0.55 + 0.45 * own.y));
    particle.opacity = mix(0.9, 0.4, mist) * left / (1.0 + (0.01 + 0.07 * along * along) * age * age);
    particle.albedo = WATER_WHITE * mix(vec3f(0.62, 0.72, 0.78), vec3f(1.0), saturate(0.9 * along + 0.4 * jet.z));
    particle.facing = direction * (0.55 + 0.6 * reach) + UP * (along - 0.6);
    particle.spin = tumble(own, emitter.age);
    particle.sprite = select(SPRAY_SPRITE, SMOKE_SPRITE, mist > 0.5);
    particle.kind = SPRAY;
    return particle;
}

// The low ring of mist that rolls outward as the column comes down.
fn surge(emitter: Emitter, seat: Seat) -> Particle {
    let own = dice(emitter.seed, seat.id);
    let age = max(emitter.age - 0.2 - 5.0 * own.x * own.x, 0.0);
    let direction = outward(seat.turn);
    let size = emitter.scale * sqrt(vigour(emitter));
    var particle: Particle;
    particle.radius = size * (0.3 + 0.32 * sqrt(age)) * (0.7 + 0.6 * own.w);
    particle.place = direction * size * (1.0 + 1.6 * own.x) + UP * particle.radius * own.z * own.z * 1.7
        + fly(direction * size * (0.6 + 1.7 * own.y), 2.2, 0.0, age).place;
    // Each lasts a few seconds, so that the ring has lumps and gaps.
    particle.opacity = 0.3 * ramp(0.0, 0.6, age) * ramp(1.5 + 6.0 * own.y * own.y, 1.0, age) * ramp(1.0, 0.5, emitter.age / emitter.life) * vigour(emitter);
    particle.albedo = WATER_WHITE;
    particle.facing = direction * 0.6 + UP * (own.z - 0.2);
    particle.spin = tumble(own, emitter.age);
    particle.sprite = SMOKE_SPRITE;
    particle.kind = SPRAY;
    return particle;
}

// Patches that lie on the sea: the ring where the shock meets the surface, then lasting foam.
fn foam(emitter: Emitter, seat: Seat) -> Particle {
    let own = dice(emitter.seed + 3u, seat.id);
    let age = emitter.age;
    let size = emitter.scale + 0.1 * emitter.depth;
    var particle: Particle;
    if seat.shell >= 5u {
        let out = size * (1.0 + 11.0 * (1.0 - exp(-4.0 * age)));
        particle.place = outward(seat.turn + own.x * 0.1) * out * (0.9 + 0.1 * own.y);
        particle.radius = out * 0.24;
        particle.opacity = 0.7 * ramp(0.9, 0.1, age);
    } else {
        let out = size * sqrt((f32(seat.shell) + own.y) / 5.0) * (1.5 + 4.0 * age / (age + 4.0));
        particle.place = outward(seat.turn + own.x * 0.2) * out + vec3f(frame.wind.x, 0.0, frame.wind.y) * 0.04 * age;
        particle.radius = size * (0.9 + 1.2 * age / (age + 4.0)) * (0.7 + 0.6 * own.w);
        let left = 1.0 - age / emitter.life;
        particle.opacity = (0.45 + 0.5 * vigour(emitter)) * left * left * ramp(0.0, 0.3, age);
    }
    particle.albedo = WATER_WHITE * vec3f(0.8, 0.9, 0.9);
    particle.facing = UP;
    particle.spin = tumble(own, emitter.age);
    particle.sprite = FOAM_SPRITE;
    particle.kind = WATER;
    return particle;
}
