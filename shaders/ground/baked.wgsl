// At `low`, a pixel looks up the ground's cover where `bake.wgsl` left it.

@group(3) @binding(0) var baked_levels: texture_2d_array<f32>;

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    let distance = length(in.offset);
    var spot = spot_at(in.offset, distance);
    // Toward a level's edge more and more pixels take the next.
    spot.level += 0.3 * dither(in.clip.xy);
    let baked = texel_at(baked_levels, vec2i(0, ground.baked_span.y), spot);
    let grain = grained(baked.rgb * baked.rgb, in.offset, distance);
    let sun = baked.a * (1.0 - dot(grain.slope, frame.toward_light.xz)) * sunlit(in.offset, vec3f(0.0));
    let light = frame.ambient + frame.direct * sun + lamplight(in.offset, vec3f(0.0, 1.0, 0.0));
    return vec4f(seen(grain.albedo * light, in.offset / distance, distance), 1.0);
}
