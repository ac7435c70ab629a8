// Each particle is a round textured patch that faces the viewer, as opaque as its texture is
// intense. It is lit at its corners, so that a pixel costs two look-ups and a blend.

@group(2) @binding(0) var scene_depth: SceneDepth;
@group(3) @binding(0) var sprites: texture_2d_array<f32>;
@group(3) @binding(1) var sprite_sampler: sampler;

const MASONRY_DUST = vec3f(0.25, 0.21, 0.17);

struct Varying {
    @builtin(position) clip: vec4f,
    // Its texture coordinates, and its height above the sea in radii.
    @location(0) uv_and_height: vec3f,
    // Its colour away from the light, and its opacity.
    @location(1) @interpolate(flat) shade: vec4f,
    // Its colour toward the light, and one over the distance in which it fades into a surface.
    @location(2) @interpolate(flat) lit: vec4f,
    // How much each of the texture's other three channels brightens it, and its texture and class.
    @location(3) @interpolate(flat) relief: vec3f,
    @location(4) @interpolate(flat) sprite_and_class: vec2u,
}

fn particle_of(emitter: Emitter, number: u32) -> Particle {
    switch emitter.kind {
        case 0u: { return column(emitter, seat_of(emitter, number)); }
        case 1u: { return foam(emitter, seat_of(emitter, number)); }
        case 2u: { return burst(emitter, seat_of(emitter, number)); }
        case 3u: { return dust(emitter, number, MASONRY_DUST, 0.35); }
        case 4u: { return splash(emitter, number); }
        default: { return dust(emitter, number, frame.bare * 1.1 + 0.05, 0.2); }
    }
}

fn is_shown(kind: u32) -> bool {
    return (kind == SPRAY && SHOW_SPRAY) || (kind == SMOKE && SHOW_SMOKE) || (kind == FIRE && SHOW_FIRE) || (kind == WATER && SHOW_WATER);
}

// Black, through red and orange, to nearly white.
fn glow(heat: f32) -> vec3f {
    let squared = heat * heat;
    return vec3f(14.0 * squared, 9.0 * squared * heat, 4.5 * squared * squared * heat);
}

@vertex
fn vertex(emitter: Emitter, @builtin(vertex_index) index: u32) -> Varying {
    let particle = particle_of(emitter, index / 4u);
    let centre = emitter.offset + particle.place;
    let distance = length(centre);
    let direction = centre / distance;
    // Where there are fewer particles, each is a little larger and denser.
    let radius = particle.radius * pow(emitter.thinning, 0.14);
    let opacity = particle.opacity * pow(emitter.thinning, 0.45) * ramp(0.6, 2.2, distance / radius);

    let lies_flat = particle.sprite == FOAM_SPRITE;
    let right = select(normalize(cross(direction, frame.up)), vec3f(1.0, 0.0, 0.0), lies_flat);
    let up = select(cross(right, direction), vec3f(0.0, 0.0, -1.0), lies_flat);
    let spin = outward(fract(particle.spin));
    let u_axis = right * spin.x + up * spin.z;
    let v_axis = up * spin.x - right * spin.z;
    let corner = vec2f(f32(index & 1u), f32((index >> 1u) & 1u));
    var arm = u_axis * (2.0 * corner.x - 1.0) + v_axis * (2.0 * corner.y - 1.0);
    let streak = particle.streak - direction * dot(particle.streak, direction);
    arm += streak * dot(arm, streak) / (length(streak) + 1e-4);
    let drawn = opacity > 0.02 && is_shown(particle.kind);
    let offset = centre + arm * select(0.0, radius, drawn);

    let openness = saturate(0.5 + 0.62 * dot(particle.facing, frame.toward_light));
    let around = incident(centre, UP, 0.0) * (0.62 + 0.3 * saturate(length(particle.facing)));
    let shade = particle.albedo * (around + frame.direct * (0.02 + 0.2 * openness * openness)) + glow(particle.heat * 0.55);
    let lit = particle.albedo * (around + frame.direct * (0.12 + 0.8 * openness * openness)) + glow(particle.heat);
    let burning = ramp(0.05, 0.3, particle.heat);
    let sunward = vec2f(dot(u_axis, frame.toward_light), dot(v_axis, frame.toward_light));
    return Varying(
        project(offset),
        vec3f(corner, select((offset.y - frame.sea_offset) / radius, 1.0, lies_flat)),
        vec4f(seen(shade, direction, distance), opacity),
        vec4f(seen(lit, direction, distance), select(1.3 / radius, 1.0, lies_flat)),
        vec3f(sunward * 1.8 * (1.0 - burning), 0.7 + 1.6 * burning),
        vec2u(particle.sprite, particle.kind),
    );
}

// Colour, and how much of what is behind it is hidden. It fades where it meets a surface.
fn patch_at(in: Varying) -> vec4f {
    let texel = textureSample(sprites, sprite_sampler, in.uv_and_height.xy, in.sprite_and_class.x);
    let in_front = NEAR / max(textureLoad(scene_depth, vec2i(in.clip.xy), 0), 1e-12) - NEAR / in.clip.z;
    let clear = saturate(min(in_front * in.lit.w, 2.5 * in.uv_and_height.z));
    let brightness = saturate(0.5 + dot(texel.yzw - 0.5, in.relief));
    return vec4f(mix(in.shade.rgb, in.lit.rgb, brightness), saturate(texel.x * in.shade.a) * clear);
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    let texel = patch_at(in);
    // Many thin layers, each rounded to eight bits the same way, would leave blotches of colour.
    let dither = fract(dot(in.clip.xy, vec2f(0.7548777, 0.5698403)) + 977.0 * in.lit.w) - 0.5;
    return vec4f(texel.rgb * texel.a + dither * min(texel.a, 1.0 / 255.0), texel.a);
}

@fragment
fn label(in: Varying) -> @location(0) vec4f {
    let kind = vec3u(in.sprite_and_class.y) == vec3u(SPRAY, SMOKE, FIRE);
    return vec4f(vec3f(kind), f32(any(kind))) * patch_at(in).a;
}
