// An explosion on land or in the air: a fireball that cools into smoke, a fountain of soil with
// clods, and a ring of dust. Lengths grow with the emitter's scale, and times with its root.

// How much soil is thrown: none from high above the ground, or from far below it.
fn throws_soil(emitter: Emitter) -> f32 {
    let closeness = ramp(-0.7, 0.0, emitter.depth);
    return closeness * closeness * ramp(2.4, 1.2, emitter.depth);
}

// It is made of billows, each a ball of particles.
fn fireball(emitter: Emitter, number: u32) -> Particle {
    const BILLOWS = 31u;
    let own = dice(emitter, 0u, number);
    let billow = dice(emitter, 1u, number % BILLOWS);
    let scale = emitter.scale;
    let time = emitter.age / sqrt(scale);
    let buried = ramp(0.05, 0.4, emitter.depth);
    let rise = mix(-0.9 * ramp(0.0, -1.5, emitter.depth), 1.0, (f32(number % BILLOWS) + billow.x) / f32(BILLOWS));
    let direction = spiral(emitter, number % BILLOWS) * sqrt(1.0 - rise * rise) + UP * rise;
    let reach = 0.45 + 0.55 * billow.y;
    let swell = 1.0 - exp(-time / 0.035);
    // A billow rolls outward over its own top as it climbs.
    let roll = 0.9 * sqrt(time);
    let ball = normalize(own.xyz - 0.499);
    let axis = normalize(cross(UP, direction) + 1e-3);
    let bulge = ball * cos(roll) + cross(axis, ball) * sin(roll) + axis * dot(axis, ball) * (1.0 - cos(roll));
    let billow_radius = scale * (0.36 * swell + 0.3 * sqrt(time) + 0.06 * time) * (0.65 + 0.6 * billow.w);
    // The hottest gas climbs furthest, and leaves a stem of the cooler behind.
    let lift = 0.03 + 0.3 * (0.3 + 0.7 * billow.z) * (0.45 + 0.75 * abs(rise));
    let drift = fly(direction * sqrt(scale) * 1.7 * reach, 0.6 * sqrt(scale), -lift, emitter.age).place;

    var particle: Particle;
    particle.place = UP * max(-emitter.depth, 0.0) * scale + direction * vec3f(1.15, 1.5, 1.15) * scale * reach * swell + drift + bulge * billow_radius;
    particle.radius = billow_radius * (0.35 + 0.6 * own.w * own.w);
    particle.streak = direction * 1.2 * exp(-time / 0.1);
    // Its skin cools first, and the fire shows longest in the folds between billows.
    let skin = saturate(0.5 + 0.5 * dot(bulge, direction));
    particle.heat = (1.0 - buried) * exp(-time / (0.04 + (0.1 + 0.22 * billow.z) * (1.3 - skin) * (0.8 + 0.3 * own.w)));
    let spent = emitter.age / emitter.life / (0.45 + 0.55 * fract(billow.w * 31.0));
    particle.opacity = 1.15 * ramp(1.0, 0.2, spent) / (1.0 + 1.3 * time + 0.16 * time * time) * ramp(2.4, 1.2, emitter.depth);
    let soot = mix(vec3f(0.028, 0.026, 0.025), vec3f(0.15, 0.146, 0.142), ramp(0.2, 3.5, time));
    particle.albedo = mix(soot, BARE, max(buried, 0.7 * (1.0 - billow.z) * (1.0 - rise) * throws_soil(emitter)));
    particle.facing = direction * 0.45 + bulge * 0.75;
    particle.openness = mix(skin * (0.75 + 0.25 * bulge.y), 0.7, ramp(1.0, 8.0, time));
    particle.sprite = select(SMOKE_SPRITE, MIST_SPRITE, own.x > 0.85);
    particle.label = select(SMOKE, FIRE, particle.heat > 0.25);
    return particle;
}

// A buried charge throws soil more steeply, and a raised one less far.
fn soil_finger(emitter: Emitter, number: u32) -> Finger {
    let buried = ramp(0.0, 0.4, emitter.depth);
    var finger = finger_of(emitter, number, 23u, mix(1.2, 0.6, buried), 0.35);
    finger.launch *= sqrt(emitter.scale) * mix(33.0 * ramp(-0.75, 0.0, emitter.depth), 36.0 * ramp(2.6, 0.6, emitter.depth), buried);
    return finger;
}

fn fountain(emitter: Emitter, number: u32) -> Particle {
    let own = dice(emitter, 0u, number);
    let finger = soil_finger(emitter, number);
    let scale = emitter.scale;
    let time = emitter.age / sqrt(scale);
    // Grit flies on and rains down. The dust that it sheds hangs.
    let grit = own.x > 0.55;
    let flight = fly(finger.launch, sqrt(scale) * select(0.2, 0.25, grit), select(0.2 + own.y * 0.5, 1.5, grit), emitter.age);

    var particle: Particle;
    particle.place = (finger.outward * 0.5 * finger.reach + (finger.side + finger.bend) * 0.5 * sqrt(time)) * scale + flight.place;
    particle.radius = scale * (0.07 + select(0.42, 0.3, grit) * sqrt(time)) * (0.3 + 1.2 * sqrt(1.0 - finger.along) + 0.4 * time) * (0.7 + 0.6 * own.w);
    particle.streak = mix(normalize(finger.launch) * (0.6 + 1.2 * finger.along) / (1.0 + time), UP * f32(grit), ramp(2.0, -4.0, flight.velocity.y));
    particle.opacity = (0.85 + 0.3 * finger.bulge) * throws_soil(emitter) * ramp(1.0, 0.1, emitter.age / emitter.life) / (1.0 + select(9.0, 3.0, grit) * time * time);
    particle.wear = select(0.0, ramp(0.0, 4.0, time), grit);
    // It glows until it is out of the fireball.
    particle.heat = ramp(2.0, 0.7, length(particle.place) / scale) * ramp(0.4, 0.05, emitter.depth) * exp(-time / 0.1);
    particle.albedo = mix(DUG * 0.6, BARE, select(ramp(0.1, 1.0, time), 0.1, grit));
    particle.facing = finger.outward * 0.5 + finger.side + UP * (finger.along - 0.3);
    particle.openness = saturate(0.25 + 0.65 * finger.along + 0.2 * time);
    particle.sprite = select(select(MIST_SPRITE, SPRAY_SPRITE, grit || own.z > 0.5), DROPS_SPRITE, own.x > 0.85);
    particle.label = SMOKE;
    return particle;
}

fn clod(emitter: Emitter, number: u32) -> Particle {
    let own = dice(emitter, 0u, number);
    let finger = soil_finger(emitter, number);
    // The largest come first, as the last are left out from afar.
    let size = 0.012 + 0.2 / sqrt(4.0 + f32(number));
    var particle: Particle;
    particle.place = finger.outward * emitter.scale * 0.4 + fly(finger.launch * (0.3 + 0.35 * own.x), 3.0, 1.0, emitter.age).place;
    particle.radius = sqrt(emitter.scale) * size * (0.6 + 0.8 * own.w);
    particle.streak = (own.xyz - 0.5) * 0.8;
    particle.opacity = 4.0 * throws_soil(emitter);
    particle.albedo = DUG * (0.5 + 0.5 * own.y);
    particle.facing = UP * 0.5;
    particle.openness = 1.0;
    particle.sprite = CLOD_SPRITE;
    particle.label = SMOKE;
    return particle;
}

// The front lifts it as it races over the ground.
fn dust_ring(emitter: Emitter, number: u32) -> Particle {
    let own = dice(emitter, 0u, number);
    let scale = emitter.scale;
    let time = emitter.age / sqrt(scale);
    let direction = spiral(emitter, number);
    var particle: Particle;
    particle.radius = scale * (0.12 + 0.42 * sqrt(time)) * (0.6 + 0.7 * own.w) * (1.2 - 0.6 * own.x);
    particle.place = direction * scale * (0.8 + 0.5 * sqrt(time)) + UP * particle.radius * (0.2 + 0.9 * own.y * own.y)
        + fly(direction * sqrt(scale) * (8.0 + 42.0 * own.x), 0.09 * sqrt(scale), 0.0, emitter.age).place;
    particle.streak = direction * 1.5 / (1.0 + 4.0 * time);
    let left = ramp(0.3 + 0.7 * own.z, 0.05, emitter.age / emitter.life);
    particle.opacity = 0.36 * left / (1.0 + 1.5 * time) * ramp(0.0, 0.04, time) * ramp(3.0, 1.0, abs(emitter.depth));
    particle.albedo = BARE + 0.02;
    particle.facing = direction * 0.5 + UP * 0.6;
    particle.openness = 0.6 + 0.4 * own.y;
    particle.sprite = select(SMOKE_SPRITE, MIST_SPRITE, own.z > 0.5);
    particle.label = SMOKE;
    return particle;
}
