// The few particles that a landing fragment or a rolling tyre raises.

fn dust(emitter: Emitter, number: u32, albedo: vec3f, opacity: f32) -> Particle {
    let own = dice(emitter.seed, number);
    let direction = outward(own.x);
    let left = 1.0 - emitter.age / emitter.life;
    var particle: Particle;
    particle.radius = emitter.scale * (0.5 + 1.3 * sqrt(emitter.age)) * (0.7 + 0.6 * own.w);
    particle.place = fly((direction + UP * own.z) * emitter.scale * (0.8 + 1.6 * own.y), 0.8, -0.02, emitter.age).place
        + UP * particle.radius * 0.3;
    particle.opacity = opacity * left * left * ramp(0.0, 0.12, emitter.age);
    particle.albedo = albedo;
    particle.facing = direction * 0.4 + UP * 0.7;
    particle.spin = tumble(own, emitter.age);
    particle.sprite = SMOKE_SPRITE;
    particle.kind = SMOKE;
    return particle;
}

fn splash(emitter: Emitter, number: u32) -> Particle {
    let own = dice(emitter.seed, number);
    let direction = outward(own.x);
    let flight = fly((UP + direction * 0.35 * own.z) * sqrt(emitter.scale) * (2.5 + 5.0 * own.y), 1.5, 1.0, emitter.age);
    var particle: Particle;
    particle.place = flight.place;
    particle.radius = emitter.scale * (0.4 + 0.9 * emitter.age) * (0.7 + 0.6 * own.w);
    particle.streak = flight.velocity / (length(flight.velocity) + 3.0);
    particle.opacity = 0.8 * (1.0 - emitter.age / emitter.life);
    particle.albedo = WATER_WHITE;
    particle.facing = direction * 0.4 + UP * 0.7;
    particle.spin = tumble(own, emitter.age);
    particle.sprite = SPRAY_SPRITE;
    particle.kind = SPRAY;
    return particle;
}
