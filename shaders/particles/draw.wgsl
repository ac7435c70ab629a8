// Each particle is a round textured patch that faces the viewer, as opaque as its texture is intense.

@group(2) @binding(0) var scene_depth: SceneDepth;
@group(3) @binding(3) var<storage> patches: array<Patch>;
@group(3) @binding(4) var<storage> order: array<vec2u>;

struct Varying {
    @builtin(position) clip: vec4f,
    // Its texture coordinates, and its height above the sea in radii.
    @location(0) @interpolate(linear) uv_and_height: vec3f,
    @location(1) @interpolate(flat) shade_and_opacity: vec4f,
    @location(2) @interpolate(flat) lit_and_wear: vec4f,
    @location(3) @interpolate(flat) relief: vec3f,
    // Its distance, one over the distance in which it fades into a surface, and one over the zoom.
    @location(4) @interpolate(flat) depth: vec3f,
    @location(5) @interpolate(flat) sprite: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) batch: u32) -> Varying {
    let own = patches[order[batch * QUADS_PER_BATCH + index / 4u].y];
    let pixel = clamp(corner_of(own.low, own.high, index), vec2f(0.0), picture_size());
    let arm = pixel - 0.5 * (own.low + own.high);
    let shade = unpack4x8unorm(own.shade);
    let zoom = zoom();
    return Varying(
        clip_of(pixel * zoom),
        vec3f(0.5 + own.uv_per_pixel.xy * arm.x + own.uv_per_pixel.zw * arm.y, own.height + own.height_per_pixel * arm.y),
        vec4f(shade.rgb, 4.0 * shade.a * shade.a),
        unpack4x8unorm(own.lit),
        4.0 * unpack4x8snorm(own.relief).xyz,
        vec3f(own.distance, 1.3 / own.radius, 1.0 / zoom),
        own.sprite,
    );
}

fn sprite_at(in: Varying) -> vec4f {
    if FINE {
        return textureSampleBias(pictures, picture_sampler, in.uv_and_height.xy, in.sprite & 255u, -1.0);
    }
    // Filtering would be a third of what a pixel costs a software driver.
    return textureLoad(pictures, vec2i(saturate(in.uv_and_height.xy) * 63.99), in.sprite & 255u, 1);
}

// From 0 where it is behind a surface to 1 where it is well in front.
fn clearance(in: Varying, sample: i32) -> f32 {
    let behind = NEAR / max(textureLoad(scene_depth, vec2i(in.clip.xy * in.depth.z), sample), 1e-12);
    return saturate(min((behind - in.depth.x) * in.depth.y, 2.0 * in.uv_and_height.z));
}

// Colour, and how much of what is behind it is hidden.
fn patch_at(in: Varying) -> vec4f {
    let texel = sprite_at(in);
    var clear = clearance(in, 0);
    if SAMPLES > 1 {
        clear = 0.5 * (clear + clearance(in, SAMPLES - 1));
    }
    let brightness = saturate(0.5 + dot(texel.yzw - 0.5, in.relief));
    let opacity = saturate((texel.x - in.lit_and_wear.a) * in.shade_and_opacity.a) * clear;
    return vec4f(mix(in.shade_and_opacity.rgb, in.lit_and_wear.rgb, brightness), opacity);
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    let texel = patch_at(in);
    var grain = 0.0;
    if !FINE {
        // Many thin patches, each rounded to eight bits the same way, would leave blotches of colour.
        grain = (fract(dither(in.clip.xy) + 977.0 * in.depth.y) - 0.5) * min(texel.a, 1.0 / 255.0);
    }
    return vec4f(texel.rgb, 1.0) * texel.a + grain;
}

@fragment
fn label(in: Varying) -> @location(0) vec4f {
    return vec4f(vec3f(vec3u(in.sprite >> 8u) == vec3u(SPRAY, SMOKE, FIRE)), 1.0) * patch_at(in).a;
}
