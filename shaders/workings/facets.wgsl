// Loose coloured triangles, all posed as one.

struct Facet {
    corners: array<f32, 9>,
    // Three bytes of colour, and one of edges.
    paint: u32,
}

@group(2) @binding(0) var<uniform> offset_from_local: mat4x4f;
@group(2) @binding(1) var<storage> facets: array<Facet>;

fn corner_of(facet: u32, first: u32) -> vec3f {
    let corners = &facets[facet].corners;
    let offset = (offset_from_local * vec4f(corners[first], corners[first + 1u], corners[first + 2u], 1.0)).xyz;
    // Nearer along the line of sight, so that it covers the surface that it stands for.
    return offset * (0.998 - 0.03 / max(length(offset), 0.1));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Face {
    let facet = index / 3u;
    let paint = facets[facet].paint;
    let corners = array(corner_of(facet, 0u), corner_of(facet, 3u), corner_of(facet, 6u));
    return face(corners, index % 3u, paint >> 24u, unpack4x8unorm(paint).rgb);
}
