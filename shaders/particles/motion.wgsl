// What all particles share: their randomness, and motion in closed form.

// `src/effects/emitter.rs` describes the fields.
struct Emitter {
    offset: vec3f,
    age: f32,
    velocity: vec3f,
    scale: f32,
    depth: f32,
    mud: f32,
    life: f32,
    count: f32,
    thinning: f32,
    kind: u32,
    seed: u32,
    first: u32,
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
    // Out of its cloud.
    facing: vec3f,
    // From 0 to 1: how much of the sky it sees, from within its cloud.
    openness: f32,
    // From 0 to 1: how much of its texture's intensity has worn away, leaving shreds and drops.
    wear: f32,
    sprite: u32,
    label: u32,
}

struct Flight {
    place: vec3f,
    velocity: vec3f,
}

const TAU = 6.2831853;
const GRAVITY = 9.81;
const UP = vec3f(0.0, 1.0, 0.0);
// Steps of this size never bunch up, so an emitter's first particles are a fair sample of them all.
const GOLDEN = 0.618034;

// Four unrelated values from 0 to 1, for one `purpose` of the thing with this number.
fn dice(emitter: Emitter, purpose: u32, number: u32) -> vec4f {
    var bits = vec4u(emitter.seed + purpose * 0x632be5abu + number * 0x9e3779b9u) + vec4u(0u, 0x68bc21ebu, 0x2545f491u, 0xb5297a4du);
    bits = (bits ^ (bits >> vec4u(16u))) * 0x7feb352du;
    bits = (bits ^ (bits >> vec4u(15u))) * 0x846ca68bu;
    return vec4f(bits >> vec4u(8u)) / 16777216.0;
}

fn outward(turn: f32) -> vec3f {
    return vec3f(cos(turn * TAU), 0.0, sin(turn * TAU));
}

// Directions that spread evenly round the emitter, however few are taken.
fn spiral(emitter: Emitter, number: u32) -> vec3f {
    return outward(fract(f32(number + emitter.seed % 89u) * GOLDEN));
}

// The solution of dv/dt = (wind - v) / lag - weight * g, where `lag` is the time in which drag
// takes away all but 1/e of the speed through the air. Hot gas has a negative weight.
fn fly(launch: vec3f, lag: f32, weight: f32, time: f32) -> Flight {
    let terminal = vec3f(WIND.x, -weight * GRAVITY * lag, WIND.y);
    let left = exp(-time / lag);
    return Flight(terminal * time + (launch - terminal) * (lag * (1.0 - left)), mix(terminal, launch, left));
}

// One of the fingers of one of an emitter's jets. The clusters of a finger leave along one line at
// different speeds, and those behind its tip stray further from it.
struct Finger {
    // From 0 for the middle jet to 1 for the outermost.
    reach: f32,
    outward: vec3f,
    // Its first velocity, over that of the fastest.
    launch: vec3f,
    // From 0 at the foot to 1 at the tip.
    along: f32,
    // Away from the jet's own axis, up to about 1.
    side: vec3f,
    luck: f32,
    // From -1 to 1, and alike for neighbours: how much its jet bulges here, and which way it bends.
    bulge: f32,
    bend: vec3f,
}

// The outermost jets lean by `spread`, and are slower than the middle one by `droop`.
fn finger_of(emitter: Emitter, number: u32, jets: u32, spread: f32, droop: f32) -> Finger {
    const FINGERS = 5u;
    let jet_number = number % jets;
    let rank = number / jets;
    let jet = dice(emitter, 1u, jet_number);
    let finger = dice(emitter, 2u, number % (jets * FINGERS));
    let stray = dice(emitter, 3u, number).xyz - 0.5;
    let reach = sqrt((f32(jet_number) + jet.x) / f32(jets));
    let along = pow(fract(f32(rank) * GOLDEN + jet.y), 0.75);
    let out = spiral(emitter, jet_number);
    let lean = spread * reach * (0.45 + 0.55 * jet.z) + 0.4 * pow(reach * jet.z, 4.0);
    let lesser = f32(rank % FINGERS);
    let eddy = textureSampleLevel(noises, repeating, vec2f(along * 0.6 + jet.w, jet.z + 0.02 * lesser), LAND_NOISE, 1.0) * 2.0 - 1.0;
    let bulge = clamp(0.7 * eddy.x + 1.1 * eddy.y, -1.0, 1.0);
    let side = (finger.xyz - 0.5) * min(lesser, 1.2) + stray * sqrt(1.0 - along) * (0.8 + 0.6 * bulge);
    let aim = normalize(UP + out * lean + side * (0.05 + 0.13 * lean));
    let speed = (1.0 - droop * reach * reach) * (0.66 + 0.34 * jet.w) * (1.0 - 0.07 * lesser * (0.4 + finger.w));
    return Finger(reach, out, aim * speed * mix(0.12, 1.0, along), along, side, jet.y, bulge, eddy.zxw);
}
