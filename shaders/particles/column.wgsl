// An underwater burst. docs/effects.md derives the first velocities.

const WATER_WHITE = vec3f(0.82, 0.86, 0.88);
const JETS_PER_SHELL = 16.0;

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
    let jet_number = floor(seat.turn * JETS_PER_SHELL);
    let jet = dice(emitter.seed + 1u, seat.shell * 64u + u32(jet_number));
    let own = dice(emitter.seed, seat.id);
    let stray = dice(emitter.seed + 2u, seat.id);
    let depth = working_depth(emitter);
    let reach = (f32(seat.shell) + jet.x) / 7.0;
    let out = depth * 1.45 * reach * min(1.0, 5.0 * emitter.scale / depth);
    let along = pow(own.x, 0.75);
    let direction = outward((jet_number + jet.y + (own.y - 0.5) * (1.0 - along)) / JETS_PER_SHELL);
    let aim = normalize(UP + direction * reach * (0.2 + 0.4 * jet.z * reach) + (stray.xyz - 0.5) * 0.09 * (1.1 - along));

    // Fine mist leaves as fast as the surface does, and the air soon stops it. Heavy water is slower.
    let mist = f32(own.z > 0.68);
    let speed = spall_speed(emitter.scale, depth, out) * mix(0.66, 1.05, mist) * (0.62 + 0.5 * jet.w) * along
        * ramp(-1.4, 0.0, emitter.depth / emitter.scale);
    let lag = emitter.scale * mix(0.42, 0.17, mist) * (0.85 + 0.3 * along);
    let age = emitter.age;
    let flight = fly(aim * speed, lag, mix(1.0, 0.7, mist), age);

    var particle: Particle;
    particle.place = direction * out + flight.place + (stray.xyz - 0.5) * vec3f(1.0, 0.3, 1.0) * emitter.scale * 0.4 * age;
    let growth = 0.12 + 0.27 * sqrt(age) + mist * 0.1 * age;
    particle.radius = emitter.scale * growth * (1.45 - 0.95 * along) * (0.7 + 0.6 * own.w);
    particle.streak = flight.velocity / (length(flight.velocity) + 9.0) * mix(1.5, 0.5, mist);
    let thinning_out = ramp(1.0, 0.25, age / emitter.life);
    particle.opacity = mix(0.85, 0.5, mist) * thinning_out * thinning_out / (1.0 + (0.02 + 0.04 * mist) * age * age);
    particle.albedo = WATER_WHITE;
    particle.facing = direction * (0.35 + 0.65 * reach) + UP * (along - 0.35) * 0.8;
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
    particle.place = direction * size * (1.0 + 1.6 * own.x) + UP * particle.radius * own.z * 0.9
        + fly(direction * size * (0.6 + 1.7 * own.y), 2.2, 0.0, age).place;
    particle.opacity = 0.24 * ramp(0.0, 0.6, age) * ramp(1.0, 0.4, emitter.age / emitter.life) * vigour(emitter);
    particle.albedo = WATER_WHITE;
    particle.facing = direction * 0.6 + UP * 0.6;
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
