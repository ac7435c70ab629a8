// Finding a place in the clipmaps round the eye. `src/lod/clipmap.rs` says what they are.

@group(1) @binding(5) var wrapping: sampler;

const CELLS_PER_METRE = 1.0 / SPACING;

// A place on the map, and how closely it is looked at.
struct Spot {
    // A point of the lattice, and the cells from there.
    origin: vec2i,
    cells: vec2f,
    level: f32,
}

fn cells_at(offset: vec3f) -> vec2f {
    return (offset.xz + frame.eye_rest.xz) * CELLS_PER_METRE;
}

fn spot_at(offset: vec3f, distance: f32) -> Spot {
    return spot_from(frame.eye_point, cells_at(offset), distance * frame.pixel_angle);
}

// At the finest level that reaches so far from the eye, and whose texels are no smaller than a pixel.
fn spot_from(eye_point: vec2i, cells: vec2f, pixel: f32) -> Spot {
    let needed = max(max(abs(cells.x), abs(cells.y)) * (1.0 / (REACH_TEXELS - 1.0)), pixel * (0.7 * CELLS_PER_METRE.x));
    // A float's bits are a fair logarithm, and an exact one at the powers of two.
    return Spot(eye_point, cells, max(f32(bitcast<i32>(needed)) * (1.0 / f32(1 << 23)) - 126.0, 0.0));
}

// `span` is the clipmap's finest level and its coarsest.
fn texel_at(levels: texture_2d_array<f32>, span: vec2i, spot: Spot) -> vec4f {
    let level = clamp(i32(spot.level), span.x, span.y);
    let wrapped = vec2f(spot.origin & vec2i((TEXELS << u32(level)) - 1));
    let scale = bitcast<f32>((127 - countTrailingZeros(TEXELS) - level) << 23u);
    return textureSampleLevel(levels, wrapping, (wrapped + spot.cells) * scale, level - span.x, 0.0);
}

// Each level melts into the next.
fn look_up(levels: texture_2d_array<f32>, span: vec2i, spot: Spot) -> vec4f {
    let near = texel_at(levels, span, spot);
    if !FINE {
        return near;
    }
    let far = texel_at(levels, span, Spot(spot.origin, spot.cells, spot.level + 1.0));
    return mix(near, far, ramp(0.5, 1.0, fract(spot.level)));
}

// From -1 to 1.
fn signed(texel: vec4f) -> vec4f {
    return texel * 2.0 - 256.0 / 255.0;
}
