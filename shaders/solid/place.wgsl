// Buildings, rubble, vehicles and props: rigid parts, each with its own placement.

struct Placement {
    rotation: vec4f,
    whole: vec3i,
    // Two bytes for which of its class it belongs to, then one for its soot and one for the class.
    label: u32,
    fraction: vec3f,
    scale: f32,
}

@group(2) @binding(0) var<storage> placements: array<Placement>;
// For each instance, the placement of its first part.
@group(2) @binding(1) var<storage> firsts: array<u32>;
@group(3) @binding(0) var textures: texture_2d_array<f32>;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color_and_gloss: vec4f,
    @location(4) part_and_texture: u32,
}

// A vertex where its placement has put it.
struct Placed {
    offset: vec3f,
    normal: vec3f,
    color_and_gloss: vec4f,
    texture_and_label: vec2u,
}

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) texture: u32,
}

fn placement_of(in: Vertex, instance: u32) -> Placement {
    return placements[firsts[instance] + (in.part_and_texture >> 16u)];
}

fn placed(position: vec3f, placement: Placement) -> vec3f {
    let origin = vec3f(placement.whole - frame.eye_whole) + (placement.fraction - frame.eye_fraction);
    return origin + rotate(placement.rotation, position * placement.scale);
}

// From -1 to 1 and back, once a unit.
fn zigzag(at: f32) -> f32 {
    return 4.0 * abs(fract(at) - 0.5) - 1.0;
}

@vertex
fn caster(in: Vertex, @builtin(instance_index) instance: u32) -> Caster {
    return Caster(project(placed(in.position, placement_of(in, instance))), in.uv, in.part_and_texture & 0xffffu);
}

fn place(in: Vertex, instance: u32) -> Placed {
    let placement = placement_of(in, instance);
    let offset = placed(in.position, placement);
    let normal = rotate(placement.rotation, in.normal);
    let flat = vec2u(in.part_and_texture & 0xffffu, placement.label);
    // Fire leaves char, with patches of rust and ash.
    let blotch = zigzag(0.5 * in.position.z + 0.3 * zigzag(0.7 * in.position.y + 0.43 * in.position.x));
    let burnt = mix(vec4f(0.13, 0.12, 0.14, 0.0), vec4f(0.42, 0.29, 0.33, 0.0), ramp(-0.2, 1.0, blotch));
    let soot = mix(vec4f(1.0), burnt, unpack4x8unorm(placement.label).z);
    return Placed(offset, normal, in.color_and_gloss * soot, flat);
}

fn cut(alpha: f32) {
    if CUT_OUT && alpha < 0.5 { discard; }
}

@fragment
fn label(in: Varying) -> @location(0) vec4f {
    cut(textureSample(textures, repeating, in.uv, in.texture_and_label.x).a);
    return unpack4x8unorm(in.texture_and_label.y);
}

// Only what is cut out has this stage. A shadow's pass has no sampler.
@fragment
fn shadow(in: Caster) {
    let at = vec2u(fract(in.uv) * vec2f(textureDimensions(textures)));
    cut(textureLoad(textures, at, in.texture, 0).a);
}
