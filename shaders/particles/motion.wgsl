// What all particles share: their numbering, their randomness, and motion in closed form.

struct Emitter {
    @location(0) offset: vec3f,
    @location(1) age: f32,
    @location(2) scale: f32,
    @location(3) depth: f32,
    @location(4) life: f32,
    @location(5) thinning: f32,
    @location(6) kind: u32,
    @location(7) seed: u32,
    @location(8) count: u32,
}

struct Particle {
    // From the emitter.
    place: vec3f,
    radius: f32,
    // It is drawn out along this, by this many radii.
    streak: vec3f,
    opacity: f32,
    albedo: vec3f,
    // From 0 to 1: how brightly it burns.
    heat: f32,
    // Out of its cloud. Shorter means deeper inside, and so darker.
    facing: vec3f,
    // In turns.
    spin: f32,
    sprite: u32,
    kind: u32,
}

// A particle's place in its emitter: one of eight nested shells, and a fraction of a turn round it.
struct Seat {
    shell: u32,
    turn: f32,
    id: u32,
}

struct Flight {
    place: vec3f,
    velocity: vec3f,
}

const SHELLS = 8u;
const TAU = 6.2831853;
const GRAVITY = 9.81;
const UP = vec3f(0.0, 1.0, 0.0);
const SMOKE_SPRITE = 0u;
const SPRAY_SPRITE = 1u;
const SOIL_SPRITE = 2u;
const FOAM_SPRITE = 3u;

// Particles are drawn in the order of their numbers. These run through the far halves of the shells
// from the outside in, then through the near halves from the inside out: back to front, with no sort.
fn seat_of(emitter: Emitter, number: u32) -> Seat {
    let seats = emitter.count / SHELLS;
    let half_shell = number / (seats / 2u);
    let near = half_shell >= SHELLS;
    let shell = select(SHELLS - 1u - half_shell, half_shell - SHELLS, near);
    let rank = number % (seats / 2u) + select(0u, seats / 2u, near);
    let furthest = u32((atan2(emitter.offset.z, emitter.offset.x + 1e-6) / TAU + 1.0) * f32(seats));
    let seat = (furthest + select(seats - rank / 2u, (rank + 1u) / 2u, rank % 2u == 1u)) % seats;
    return Seat(shell, f32(seat) / f32(seats), shell * 4096u + u32(f32(seat) * emitter.thinning));
}

// Four unrelated values from 0 to 1.
fn dice(seed: u32, id: u32) -> vec4f {
    var bits = vec4u(seed + id * 0x9e3779b9u) + vec4u(0u, 0x68bc21ebu, 0x2545f491u, 0xb5297a4du);
    bits = (bits ^ (bits >> vec4u(16u))) * 0x7feb352du;
    bits = (bits ^ (bits >> vec4u(15u))) * 0x846ca68bu;
    return vec4f(bits >> vec4u(8u)) / 16777216.0;
}

fn outward(turn: f32) -> vec3f {
    return vec3f(cos(turn * TAU), 0.0, sin(turn * TAU));
}

// The solution of dv/dt = (wind - v) / lag - weight * g, where `lag` is the time in which drag
// takes away all but 1/e of the speed through the air. Hot gas has a negative weight.
fn fly(launch: vec3f, lag: f32, weight: f32, time: f32) -> Flight {
    let terminal = vec3f(frame.wind.x, -weight * GRAVITY * lag, frame.wind.y);
    let left = exp(-time / lag);
    return Flight(terminal * time + (launch - terminal) * (lag * (1.0 - left)), mix(terminal, launch, left));
}

// A random spin that slows with age.
fn tumble(own: vec4f, age: f32) -> f32 {
    return own.x * 37.0 + (fract(own.y * 53.0) - 0.5) * 0.16 * sqrt(age);
}
