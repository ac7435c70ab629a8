// The sea's mesh: circles round the point under the eye, each a little wider than the last, moved
// up and down by the waves. It is drawn from far to near.

// Where a texture lies on the water: how its coordinates change along x and z, and those under the eye.
struct Tiling {
    uv_per_metre: vec4f,
    eye_uv: vec2f,
    steepness: f32,
    unused: f32,
}

struct Sea {
    // Each train's wavenumber along x and z, its amplitude, and its phase under the eye.
    trains: array<vec4f, 8>,
    // Each ring's centre, and then its `Ring`.
    rings: array<array<vec4f, 2>, 8>,
    // Of the waves, the chop, the ripples, the gusts and the foam.
    tilings: array<Tiling, 5>,
    // Where the eye is on the chart, and how far a metre takes one there.
    map: vec4f,
    ring_count: u32,
    // Within this distance the circles are about evenly spaced.
    nearby: f32,
}

@group(3) @binding(0) var<uniform> sea: Sea;
@group(3) @binding(1) var chart: texture_2d_array<f32>;
@group(3) @binding(2) var marks: texture_2d_array<f32>;
@group(3) @binding(3) var clamping: sampler;

struct Varying {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec3f,
    // The swell's slope along x and z, its height over the significant height, and the exposure.
    @location(1) swell: vec4f,
    // The clip x, y and w of this point of the calm sea, and from 0 to 1 how deep it is here.
    @location(2) calm: vec4f,
    // The first two tilings, which every quality has, so that a pixel need not read them.
    @location(3) uvs: vec4f,
    @location(4) @interpolate(flat) wave_steepness: vec4f,
    @location(5) @interpolate(flat) chop_steepness: vec4f,
}

fn tiling_uv(tiling: Tiling, at: vec2f) -> vec2f {
    return tiling.eye_uv + tiling.uv_per_metre.xy * at.x + tiling.uv_per_metre.zw * at.y;
}

fn tiling_steepness(tiling: Tiling) -> vec4f {
    return tiling.uv_per_metre * tiling.steepness;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varying {
    const STEP = 6.2831853 / f32(SEA_SPOKES);
    let circle = index / SEA_SPOKES;
    let angle = f32(index % SEA_SPOKES) * STEP;
    // Past the last circles that have waves, a few long strides reach the horizon.
    let beyond = max(f32(circle + 7u) - f32(SEA_CIRCLES), 0.0);
    let strides = f32(circle) * STEP + 0.25 * beyond * beyond;
    let out = min(sea.nearby * (exp(strides) - 1.0), 1.5 * frame.far);
    let at = vec2f(sin(angle), cos(angle)) * out;
    let step = (out + sea.nearby) * (STEP + 0.5 * beyond);

    var swell = vec3f(0.0);
    for (var k = 0; k < 8; k++) {
        let train = sea.trains[k];
        let phase = dot(train.xy, at) + train.w;
        swell += vec3f(train.xy * cos(phase), sin(phase)) * (train.z * resolved(length(train.xy), step));
    }
    var height = swell.z;
    for (var k = 0u; k < sea.ring_count; k++) {
        let ring = sea.rings[k];
        height += ring_at(Ring(ring[1].x, ring[1].y, ring[1].z), distance(at, ring[0].xy), step).x;
    }
    let bed = textureSampleLevel(chart, clamping, sea.map.xy + at * sea.map.zw, 0, 0.0);
    let exposure = bed.x;
    let calm = vec3f(at.x, frame.sea_offset, at.y);
    let offset = calm + vec3f(0.0, height * exposure, 0.0);
    return Varying(
        project(offset),
        offset,
        vec4f(swell.xy, swell.z / (WAVES + 0.01), 1.0) * exposure,
        vec4f(project(calm).xyw, bed.y),
        vec4f(tiling_uv(sea.tilings[0], at), tiling_uv(sea.tilings[1], at)),
        tiling_steepness(sea.tilings[0]),
        tiling_steepness(sea.tilings[1]),
    );
}

@fragment
fn label() -> @location(0) vec4f {
    return as_label(WATER);
}
