// The ground's own triangles, read straight from its pool, and coloured by their size.

struct Levels {
    // The eye is at this lattice point and height 0, plus `eye_rest` in metres.
    eye_point: vec2i,
    spacing: vec2f,
    eye_rest: vec3f,
    colors: array<vec4f, 32>,
}

@group(2) @binding(0) var<uniform> levels: Levels;
@group(2) @binding(1) var<storage> pool: array<i32>;

fn record(address: i32) -> vec3i {
    return vec3i(pool[3 * address], pool[3 * address + 1], pool[3 * address + 2]);
}

fn offset_of(vertex: vec3i) -> vec3f {
    let across = vec2f(vertex.xy - levels.eye_point) * levels.spacing;
    return vec3f(across.x, bitcast<f32>(vertex.z), across.y) - levels.eye_rest;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Face {
    let triangle = record(i32(index / 3u));
    let a = record(triangle.x);
    let b = record(triangle.y);
    let c = record(triangle.z);
    let extent = max(a.xy, max(b.xy, c.xy)) - min(a.xy, min(b.xy, c.xy));
    let level = firstLeadingBit(max(max(extent.x, extent.y), 1));
    return face(array(offset_of(a), offset_of(b), offset_of(c)), index % 3u, 7u, levels.colors[level].rgb);
}
