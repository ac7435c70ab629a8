// An underwater burst. docs/water.md derives the first velocities. Depths and distances are in
// units of the emitter's scale, the cube root of the charge.

const WATER_WHITE = vec3f(0.8, 0.83, 0.85);

// A shallower charge vents to the air, and throws the water no faster.
fn working_depth(emitter: Emitter) -> f32 {
    return max(emitter.depth, 0.62);
}

// A charge in the air presses on the water less, the higher it is.
fn coupling(emitter: Emitter) -> f32 {
    return ramp(-1.4, 0.3, emitter.depth);
}

// The speed at which the shock throws up the surface, `out` from the point above the burst.
fn spall_speed(depth: f32, out: f32) -> f32 {
    let range = length(vec2f(depth, out));
    let peak_pressure = 52.4e6 * pow(range, -1.13);
    return 2.0 * peak_pressure / (1025.0 * 1500.0) * depth / range;
}

// The speed at which the gas drives the middle jet. From far down it only makes the surface boil.
fn jet_speed(emitter: Emitter) -> f32 {
    let depth = working_depth(emitter);
    return mix(5.0, 82.0 / sqrt(depth), ramp(7.0, 2.0, depth)) * coupling(emitter);
}

// Water takes the red out of light that has come through much of it, and the bed may be in it.
fn water_color(mud: f32, openness: f32) -> vec3f {
    let clean = WATER_WHITE * mix(vec3f(0.56, 0.7, 0.8), vec3f(1.0), saturate(1.4 * openness));
    return mix(clean, DUG * vec3f(0.72, 0.6, 0.42) + 0.02, sqrt(saturate(1.3 * mud)));
}

// A cluster of the surface that the shock tears off.
struct Spall {
    flight: Flight,
    launch: vec3f,
    // From 0 at the dome's middle to 1 at its edge, and from 0 at the water to 1 at its top.
    reach: f32,
    along: f32,
    // From -1 to 1, and alike for neighbours.
    lump: f32,
}

// The faster it leaves, the finer it is torn and the sooner the air stops it, which rounds the
// dome's top. Each spike is four clusters, one above another.
fn spall_of(emitter: Emitter, number: u32) -> Spall {
    let spike = dice(emitter, 1u, number / 4u);
    let depth = working_depth(emitter);
    let along = 1.0 - f32(number % 4u) * (0.1 + 0.15 * spike.z);
    let reach = sqrt(spike.x);
    let out = (1.1 + 1.15 * min(depth, 4.5)) * reach;
    let direction = spiral(emitter, number / 4u);
    let lump = textureSampleLevel(noises, repeating, direction.xz * reach * 0.25 + dice(emitter, 4u, 0u).xy, LAND_NOISE, 1.0).y * 2.0 - 1.0;
    let speed = spall_speed(depth, out) * coupling(emitter) * (0.94 + 0.18 * spike.y * spike.y) * ramp(1.05, 0.75, reach);
    let launch = normalize(UP + direction * 0.3 * reach) * speed;
    let flight = fly(launch, emitter.scale * (0.5 + 0.14 * lump) * along / (1.0 + speed / 9.0), 1.0, emitter.age);
    return Spall(Flight(direction * out * emitter.scale + flight.place, flight.velocity), launch, reach, along, lump);
}

fn dome(emitter: Emitter, number: u32) -> Particle {
    let spall = spall_of(emitter, number);
    let speed = length(spall.launch);
    let spent = emitter.age / emitter.life;
    var particle: Particle;
    particle.place = spall.flight.place + (dice(emitter, 0u, number).xyz - 0.5) * emitter.scale * (0.1 + spent);
    particle.radius = emitter.scale * (0.13 + 0.02 * min(working_depth(emitter), 4.5) + 0.45 * sqrt(spent)) * (1.5 - 0.7 * spall.along);
    particle.streak = spall.launch * 1.3 / max(speed, 15.0);
    particle.opacity = 0.8 * ramp(1.0, 0.15, spent) * ramp(0.0, 0.012, spent) * ramp(4.0, 8.0, speed);
    particle.wear = 0.5 * spent;
    particle.facing = spiral(emitter, number / 4u) * spall.reach * 1.1 + UP * (0.8 - spall.reach);
    particle.openness = saturate(0.9 - 0.45 * spall.reach * spall.reach + 0.5 * spall.lump) * (0.5 + 0.5 * spall.along);
    particle.albedo = water_color(0.0, particle.openness);
    particle.sprite = SPRAY_SPRITE;
    particle.label = SPRAY;
    return particle;
}

// Where a cluster of the plumes is. A cluster's lag is its `heaviness` times that of the largest.
fn plume_flight(emitter: Emitter, finger: Finger, heaviness: f32, weight: f32) -> Flight {
    let foot = finger.outward * finger.reach * (0.75 + 0.22 * min(working_depth(emitter), 8.0)) * emitter.scale;
    let lag = 0.46 * emitter.scale * heaviness;
    let flight = fly(finger.launch * jet_speed(emitter), lag, weight, emitter.age);
    // Low down the wind is weaker and the water shelters itself, so a column leans.
    let sheltered = 0.7 * (1.0 - finger.along) * fly(vec3f(0.0), lag, 0.0, emitter.age).place;
    let spent = emitter.age / emitter.life;
    let eddies = (finger.side * (0.25 + 1.6 * spent) + finger.bend * 1.3 * sqrt(spent)) * emitter.scale;
    return Flight(foot + flight.place - sheltered + eddies, flight.velocity);
}

fn plume_finger(emitter: Emitter, number: u32) -> Finger {
    let deep = ramp(0.8, 2.2, emitter.depth);
    return finger_of(emitter, number, 29u, mix(0.24, 1.15, deep), mix(0.58, 0.3, deep));
}

// The jets that the gas drives through the dome.
fn plume(emitter: Emitter, number: u32) -> Particle {
    let own = dice(emitter, 0u, number);
    let finger = plume_finger(emitter, number);
    let behind = 1.0 - finger.along;
    let flight = plume_flight(emitter, finger, 1.0 - 0.7 * own.x * own.x * sqrt(behind), 1.0);
    let spent = emitter.age / emitter.life;
    let drops = own.y > 0.88;

    var particle: Particle;
    particle.place = flight.place + finger.side * emitter.scale * select(0.0, 2.0 * sqrt(spent), drops);
    particle.radius = emitter.scale * (0.1 + 0.6 * sqrt(spent)) * (0.3 + 1.25 * sqrt(behind) + 0.8 * spent) * (0.55 + 0.6 * own.w * own.w) * (1.0 + 0.35 * finger.bulge);
    // It is drawn out along its jet as it climbs, and into a curtain as it falls.
    let falling = ramp(6.0, -6.0, flight.velocity.y);
    particle.streak = mix(normalize(finger.launch) * (0.5 + 1.3 * finger.along), UP * 1.6, falling) * select(1.0, 0.25, drops);
    particle.opacity = select(0.85 + 0.3 * finger.bulge, 0.9, drops) * ramp(0.0, 0.008, spent) * ramp(1.0, 0.45, spent) / (1.0 + 2.5 * spent);
    particle.wear = 0.3 * spent;
    particle.facing = finger.outward * (0.3 + 0.6 * finger.reach) + finger.side * 0.9 + UP * (finger.along - 0.6);
    let outside = saturate(0.25 * finger.reach + 0.85 * finger.along * finger.along + 0.5 * dot(finger.side, finger.outward));
    particle.openness = saturate(mix(outside, 0.7, ramp(0.1, 0.8, spent)) * (0.5 + 0.5 * finger.luck) + 0.22 * finger.bulge + 0.1);
    particle.albedo = water_color(emitter.mud * (0.95 + 0.35 * finger.luck - 0.3 * finger.bulge - 0.55 * finger.reach * finger.reach - 0.4 * spent), particle.openness);
    particle.sprite = select(select(SPRAY_SPRITE, MIST_SPRITE, own.y < 0.25), DROPS_SPRITE, drops);
    particle.label = SPRAY;
    return particle;
}

// What the air strips from the jets. It hangs, and goes with the wind.
fn mist(emitter: Emitter, number: u32) -> Particle {
    let own = dice(emitter, 0u, number);
    var finger = plume_finger(emitter, number);
    finger.launch *= 1.9;
    let spent = emitter.age / emitter.life;

    var particle: Particle;
    particle.place = plume_flight(emitter, finger, 0.3, 0.5 + 0.5 * own.x).place;
    particle.radius = emitter.scale * (0.25 + 1.5 * spent) * (0.6 + 0.7 * own.w);
    particle.streak = UP * 0.7;
    particle.opacity = 0.3 * ramp(0.03, 0.25, spent) * ramp(1.0, 0.2, spent / (0.6 + 0.4 * own.z)) * ramp(8.0, 40.0, jet_speed(emitter));
    particle.albedo = water_color(0.25 * emitter.mud, 0.6);
    particle.facing = finger.outward * finger.reach + finger.side * 0.5 + UP * 0.2;
    particle.openness = 0.6 + 0.4 * finger.along;
    particle.sprite = MIST_SPRITE;
    particle.label = SPRAY;
    return particle;
}

// The low ring of billows that rolls outward as the column comes down.
fn surge(emitter: Emitter, number: u32) -> Particle {
    const BILLOWS = 67u;
    let own = dice(emitter, 0u, number);
    let billow = dice(emitter, 1u, number % BILLOWS);
    let born = 0.1 + 0.4 * billow.x;
    let spent = max(emitter.age / emitter.life - born, 0.0) / (1.0 - born);
    let direction = spiral(emitter, number % BILLOWS);
    let vigour = ramp(8.0, 70.0, jet_speed(emitter));
    let size = emitter.scale * (0.5 + 0.5 * vigour);
    let bulge = normalize(own.xyz - 0.499);
    let billow_radius = size * (0.55 + 1.3 * sqrt(spent)) * (0.55 + 0.65 * billow.z);
    let roll = fly(direction * size * (2.0 + 3.5 * billow.y + 1.5 * own.w) / (0.25 * emitter.life), 0.25 * emitter.life, 0.0, spent * emitter.life);

    var particle: Particle;
    particle.place = direction * size * (1.3 + 0.7 * working_depth(emitter) * vigour) + roll.place + (bulge * vec3f(1.3, 0.6, 1.3) + UP * 0.3) * billow_radius;
    particle.radius = billow_radius * (0.7 + 0.6 * own.w);
    particle.streak = direction * 0.7;
    particle.place += vec3f(WIND.x, 0.0, WIND.y) * (0.4 * born * emitter.life * billow.w);
    particle.opacity = 0.36 * vigour * ramp(0.0, 0.08, spent) * pow(ramp(1.0, 0.0, spent), 2.5);
    particle.albedo = water_color(0.15 * emitter.mud, 0.6);
    particle.facing = direction * 0.35 + bulge * 0.8 + UP * 0.2;
    particle.openness = 0.7 + 0.3 * bulge.y;
    particle.sprite = select(SPRAY_SPRITE, MIST_SPRITE, own.w > 0.25);
    particle.label = SPRAY;
    return particle;
}
