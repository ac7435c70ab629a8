// An explosion on land or in the air: a fireball that cools into smoke, a fountain of soil with
// clods, and a ring of dust.

fn burst(emitter: Emitter, seat: Seat) -> Particle {
    let own = dice(emitter.seed, seat.id);
    if seat.shell < 3u {
        return fireball(emitter, seat, own);
    } else if seat.shell < 7u {
        return fountain(emitter, seat, own);
    }
    return dust_ring(emitter, seat, own);
}

// How much soil is thrown: none from high above the ground, or from far below it.
fn throws_soil(emitter: Emitter) -> f32 {
    let depth = emitter.depth / emitter.scale;
    return ramp(-1.0, -0.1, depth) * ramp(2.4, 1.2, depth);
}

fn fireball(emitter: Emitter, seat: Seat, own: vec4f) -> Particle {
    let scale = emitter.scale;
    let age = emitter.age;
    let buried = ramp(0.05, 0.4, emitter.depth / scale);
    // It is made of billows, each a bunch of particles.
    let billow_number = floor(seat.turn * 8.0);
    let billow = dice(emitter.seed + 4u, seat.shell * 64u + u32(billow_number));
    let reach = (f32(seat.shell) + billow.x) / 3.0;
    let rise = mix(-0.9 * ramp(0.0, -1.5, emitter.depth / scale), 1.0, billow.y);
    let bulge = normalize(own.xyz - 0.499);
    let direction = outward((billow_number + billow.w) / 8.0) * sqrt(1.0 - rise * rise) + UP * rise + 0.35 * bulge;
    let ball = direction * vec3f(1.0, 1.35, 1.0) * scale * 1.3 * sqrt(reach) * (1.0 - exp(-age / (0.018 * scale)));
    // The hottest gas climbs furthest, and leaves a stem of the cooler behind.
    let lift = (0.02 + 0.27 * billow.z * (0.35 + 0.65 * billow.y)) * sqrt(scale);
    let drift = fly(direction * scale * 0.8 * reach, 0.9, -lift, age).place + bulge * scale * 0.08 * age;

    var particle: Particle;
    particle.place = UP * max(-emitter.depth, 0.0) + ball + drift;
    particle.radius = scale * (0.2 + 0.35 * ramp(0.0, 0.03 * scale, age) + 0.2 * sqrt(age) + 0.04 * age) * (0.6 + 0.6 * own.w);
    particle.heat = (1.0 - buried) * exp(-age / (sqrt(scale) * (0.05 + 0.2 * own.w * own.w + 0.08 * (1.0 - reach))));
    // They go one by one, and the last are still dense enough to have shapes.
    let left = ramp(1.0, 0.3, age / emitter.life / (0.2 + 0.8 * pow(fract(own.w * 31.0), 2.5)));
    particle.opacity = left / (1.0 + 0.25 * age) * ramp(2.4, 1.2, emitter.depth / scale);
    let soot = mix(vec3f(0.035, 0.032, 0.03), vec3f(0.17, 0.165, 0.16), ramp(0.3, 5.0, age));
    particle.albedo = mix(soot, frame.bare, max(buried, 0.7 * (1.0 - billow.z) * throws_soil(emitter)));
    particle.facing = direction * 0.5 + bulge * 0.6;
    particle.spin = tumble(own, emitter.age);
    particle.sprite = SMOKE_SPRITE;
    particle.kind = select(SMOKE, FIRE, particle.heat > 0.25);
    return particle;
}

fn fountain(emitter: Emitter, seat: Seat, own: vec4f) -> Particle {
    let scale = emitter.scale;
    let age = emitter.age;
    let clod = seat.shell == 6u;
    let jet_number = select(floor(seat.turn * 8.0), seat.turn * 8.0, clod);
    let jet = dice(emitter.seed + 1u, select(seat.shell * 64u + u32(jet_number), seat.id, clod));
    let lean = select((f32(seat.shell - 3u) + jet.x) * 0.3 + 0.05, 0.1 + 0.9 * jet.x, clod);
    let direction = outward((jet_number + jet.y) / 8.0);
    let along = select(fract(seat.turn * 8.0) + 0.05 * own.x, own.x, clod);
    let aim = normalize(UP + direction * lean + (own.yzw - 0.5) * 0.16 * (1.1 - along));
    let speed = sqrt(scale) * select(30.0 - 12.0 * lean, 15.0, clod) * (0.55 + 0.55 * jet.z) * (0.2 + 0.8 * along);
    let flight = fly(aim * speed, select(0.24 * sqrt(scale), 3.0, clod), 1.0, age);

    var particle: Particle;
    particle.place = direction * scale * 0.4 * lean + flight.place;
    if clod {
        particle.radius = sqrt(scale) * (0.04 + 0.11 * own.w * own.w);
        particle.opacity = 3.0 * throws_soil(emitter);
        particle.albedo = frame.dug * 0.6;
    } else {
        particle.radius = scale * (0.1 + 0.36 * sqrt(age)) * (1.4 - 0.85 * along);
        particle.streak = aim * 1.5 / (1.0 + 0.6 * age);
        particle.opacity = throws_soil(emitter) * ramp(0.4, 0.08, age / emitter.life) / (1.0 + 2.0 * along * age * age);
        // It glows until it is out of the fireball.
        particle.heat = ramp(1.9, 0.7, length(particle.place) / scale) * ramp(0.4, 0.05, emitter.depth / scale) * exp(-age / (0.1 * sqrt(scale)));
        particle.albedo = mix(frame.dug * 0.55, frame.bare, ramp(0.2, 2.2, age));
    }
    particle.facing = direction * 0.7 + UP * (along - 0.3);
    particle.spin = tumble(own, emitter.age);
    particle.sprite = SOIL_SPRITE;
    particle.kind = SMOKE;
    return particle;
}

fn dust_ring(emitter: Emitter, seat: Seat, own: vec4f) -> Particle {
    let scale = emitter.scale;
    let age = emitter.age;
    let direction = outward(seat.turn);
    var particle: Particle;
    particle.radius = scale * (0.2 + 0.42 * sqrt(age)) * (0.6 + 0.7 * own.w);
    particle.place = direction * scale * (0.8 + 0.25 * sqrt(age)) + UP * particle.radius * (0.15 + 0.5 * own.y)
        + fly(direction * scale * (3.0 + 9.0 * own.x), 0.25, 0.0, age).place;
    let left = ramp(0.15 + 0.55 * own.z * own.z, 0.05, age / emitter.life);
    particle.opacity = 0.4 * left / (1.0 + 0.3 * age) * ramp(0.0, 0.08, age) * ramp(3.0, 1.0, abs(emitter.depth) / scale);
    particle.albedo = frame.bare * 1.1 + 0.04;
    particle.facing = direction * 0.5 + UP * 0.7;
    particle.spin = tumble(own, emitter.age);
    particle.sprite = SMOKE_SPRITE;
    particle.kind = SMOKE;
    return particle;
}
