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

struct Varying {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec3f,
    @location(1) normal: vec3f,
    // And the share of the sun that no hill hides.
    @location(2) uv: vec3f,
    @location(3) color_and_gloss: vec4f,
    @location(4) @interpolate(flat) texture_and_label: vec2u,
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

@vertex
fn vertex(in: Vertex, @builtin(instance_index) instance: u32) -> Varying {
    let placement = placement_of(in, instance);
    let offset = placed(in.position, placement);
    let normal = rotate(placement.rotation, in.normal);
    let flat = vec2u(in.part_and_texture & 0xffffu, placement.label);
    // Fire leaves char, with patches of rust and ash.
    let blotch = zigzag(0.5 * in.position.z + 0.3 * zigzag(0.7 * in.position.y + 0.43 * in.position.x));
    let burnt = mix(vec4f(0.13, 0.12, 0.14, 0.0), vec4f(0.42, 0.29, 0.33, 0.0), ramp(-0.2, 1.0, blotch));
    let soot = mix(vec4f(1.0), burnt, unpack4x8unorm(placement.label).z);
    return Varying(project(offset), offset, normal, vec3f(in.uv, hill_light(offset)), in.color_and_gloss * soot, flat);
}

fn texel(in: Varying) -> vec4f {
    return textureSampleBias(textures, repeating, in.uv.xy, in.texture_and_label.x, -0.4);
}

fn cut(alpha: f32) {
    if CUT_OUT && alpha < 0.5 { discard; }
}

// A two-sided face's winding says nothing, so its normal is turned to the side that is seen.
fn seen_normal(in: Varying) -> vec3f {
    let toward_eye = cross(dpdy(in.offset), dpdx(in.offset));
    return normalize(select(in.normal, -in.normal, TWO_SIDED && dot(in.normal, toward_eye) < 0.0));
}

// By night some rooms are lit, and it shows in their glass.
fn lit_window(offset: vec3f, gloss: f32) -> vec3f {
    let room = hashed(floor((vec3f(frame.eye_whole) + frame.eye_fraction + offset) / vec3f(6.0, 1000.0, 6.0)));
    return vec3f(1.0, 0.52, 0.17) * (ramp(0.5, 0.8, gloss) * ramp(0.45, 0.8, room) * 0.6 * NIGHT);
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    let painted = texel(in);
    let surface = painted * in.color_and_gloss;
    let normal = seen_normal(in);
    cut(painted.a);
    let distance = length(in.offset);
    let direction = in.offset / distance;
    let sun = in.uv.z * sunlit(in.offset, normal);
    var light = from_srgb(surface.rgb) * incident(in.offset, normal, sun);

    let gloss = surface.a;
    let mirrored = reflect(direction, normal);
    let grazing = 1.0 - saturate(-dot(direction, normal));
    let surroundings = mix(AMBIENT * 0.25, sky_color(mirrored), ramp(-0.15, 0.05, mirrored.y));
    let glint = 1.0 / (1.0 + (1.0 - dot(mirrored, TOWARD_LIGHT)) * (8.0 + 200.0 * gloss * gloss));
    light += gloss * (surroundings * (0.14 + 0.5 * grazing * grazing * grazing) + DIRECT * (0.6 * sun * glint * glint));
    if LAMPS && in.texture_and_label.y >> 24u == BUILDING {
        light += lit_window(in.offset, gloss);
    }
    return vec4f(seen(light, direction, distance), 1.0);
}

@fragment
fn label(in: Varying) -> @location(0) vec4f {
    cut(texel(in).a);
    return unpack4x8unorm(in.texture_and_label.y);
}

// Only what is cut out has this stage. A shadow's pass has no sampler.
@fragment
fn shadow(in: Caster) {
    let at = vec2u(fract(in.uv) * vec2f(textureDimensions(textures)));
    cut(textureLoad(textures, at, in.texture, 0).a);
}
