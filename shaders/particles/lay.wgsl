// Lays the particles' layer over the picture.

struct Varying {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(linear) uv: vec2f,
    // The middle of the last texel that was drawn.
    @location(1) @interpolate(flat) last_uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varying {
    let size = picture_size();
    let reach = vec4f(cover.reach) + 1.0 / zoom();
    let low = max(size - reach.xy, vec2f(0.0));
    let pixel = corner_of(low, max(min(reach.zw, size), low), index);
    return Varying(clip_of(pixel), pixel * zoom() / size, (floor(size * zoom()) - 0.5) / size);
}

fn layer_at(in: Varying) -> vec4f {
    return textureSampleLevel(pictures, picture_sampler, min(in.uv, in.last_uv), 0, 0.0);
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    return layer_at(in);
}

// For labels the layer holds the cover of spray, smoke and fire. They take a pixel when together
// they hide at least half of what is behind them.
@fragment
fn label(in: Varying) -> @location(0) vec4f {
    let cover = layer_at(in).rgb;
    if cover.r + cover.g + cover.b < 0.5 { discard; }
    return as_label(select(select(SPRAY, SMOKE, cover.g >= cover.r), FIRE, cover.b >= max(cover.r, cover.g)));
}
