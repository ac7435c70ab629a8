// Works out each particle once, and lights it, so that a pixel costs only two look-ups and a blend.

const MASONRY_DUST_COLOR = vec3f(0.25, 0.21, 0.17);

fn emitter_of(particle: u32) -> Emitter {
    var low = 0u;
    var high = job.emitters;
    while high - low > 1u {
        let middle = (low + high) / 2u;
        if emitters[middle].first <= particle { low = middle; } else { high = middle; }
    }
    return emitters[low];
}

fn particle_of(emitter: Emitter, number: u32) -> Particle {
    switch emitter.kind {
        case DOME_KIND: { return dome(emitter, number); }
        case PLUMES_KIND: { return plume(emitter, number); }
        case MIST_KIND: { return mist(emitter, number); }
        case SURGE_KIND: { return surge(emitter, number); }
        case FIREBALL_KIND: { return fireball(emitter, number); }
        case FOUNTAIN_KIND: { return fountain(emitter, number); }
        case CLODS_KIND: { return clod(emitter, number); }
        case DUSTRING_KIND: { return dust_ring(emitter, number); }
        case SMOULDER_KIND, BLAZE_KIND: { return wisp(emitter, number, f32(emitter.kind == BLAZE_KIND)); }
        case SPLASH_KIND: { return splash(emitter, number); }
        default: {
            let masonry = emitter.kind == MASONRYDUST_KIND;
            return dust(emitter, number, select(BARE * 1.25 + 0.06, MASONRY_DUST_COLOR, masonry), select(0.3 + 0.9 * BARE.r, 0.35, masonry));
        }
    }
}

fn is_shown(label: u32) -> bool {
    return (label == SPRAY && SHOW_SPRAY) || (label == SMOKE && SHOW_SMOKE) || (label == FIRE && SHOW_FIRE);
}

// Black, through red and orange, to nearly white.
fn glow(heat: f32) -> vec3f {
    let squared = heat * heat;
    return vec3f(14.0 * squared, squared * (1.3 + 6.5 * heat), 4.0 * squared * squared * heat);
}

// What the picture shows of the side of a particle that is turned from the sun, and of the other.
fn colors(particle: Particle, offset: vec3f) -> array<vec3f, 2> {
    let distance = length(offset);
    let direction = offset / distance;
    let sunward = saturate(0.5 + 0.6 * dot(particle.facing, TOWARD_LIGHT));
    // Thin cloud shines when the sun is behind it.
    let through = pow(saturate(dot(direction, TOWARD_LIGHT)), 4.0) * particle.openness / (1.0 + 2.0 * particle.opacity);
    let sun = sunward * sunward * (0.12 + 0.88 * particle.openness) + through;
    let around = incident(offset, UP, 0.0) * (0.4 + 0.5 * particle.openness);
    return array(
        seen(particle.albedo * (around + DIRECT * (0.015 + 0.4 * sun)) + glow(particle.heat * (0.2 + 0.4 * particle.heat)), direction, distance),
        seen(particle.albedo * (around + DIRECT * (0.06 + 1.15 * sun)) + glow(particle.heat), direction, distance),
    );
}

// A vector's part along the picture's x and y.
fn across(vector: vec3f) -> vec2f {
    return vec2f(dot(vector, frame.right), -dot(vector, frame.up));
}

@compute @workgroup_size(64)
fn place(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.particles { return; }
    let emitter = emitter_of(id.x);
    let number = id.x - emitter.first;
    let particle = particle_of(emitter, number);
    let offset = emitter.offset + particle.place;
    let distance = max(dot(offset, frame.forward), 1e-3);
    // Where there are fewer particles, each is larger, longer and denser. The last ones fade in.
    let radius = max(particle.radius * pow(emitter.thinning, 0.17), 1e-4);
    let arriving = saturate((emitter.count - f32(number)) / (0.15 * emitter.count + 1.0));
    // One that is smaller than a pixel would twinkle, so it is drawn larger and fainter.
    let true_pixels = radius / (distance * frame.pixel_angle);
    let pixels = max(true_pixels, 1.2);
    let faint = true_pixels / pixels;
    let opacity = particle.opacity * pow(emitter.thinning, 0.36) * arriving * faint * faint * ramp(0.5, 2.0, distance / radius);

    // Each turns a little, ever more slowly, and is then drawn out along its streak.
    let turn = dice(emitter, 9u, number);
    let u_axis = outward(fract(turn.x + (turn.y - 0.5) * 0.16 * sqrt(emitter.age))).xz;
    let v_axis = vec2f(-u_axis.y, u_axis.x);
    let streak = across(particle.streak) * pow(emitter.thinning, 0.24);
    let along = streak / (length(streak) + 1e-4);
    let u_arm = (u_axis + streak * dot(u_axis, along)) * pixels;
    let v_arm = (v_axis + streak * dot(v_axis, along)) * pixels;
    let middle = across(offset) / (distance * frame.pixel_angle) + 0.5 * picture_size();
    let half = SPRITE_RIM * sqrt(u_arm * u_arm + v_arm * v_arm);
    let height = (offset.y - frame.sea_offset) / radius;
    let drawn = job.emitters > 0u && opacity > 0.008 && height > -2.0 && is_shown(particle.label);

    let shades = colors(particle, offset);
    let burning = ramp(0.05, 0.3, particle.heat);
    let sunward = across(TOWARD_LIGHT) * 1.8 * (1.0 - burning);
    patches[id.x] = Patch(
        select(vec2f(0.0), middle - half, drawn),
        select(vec2f(0.0), middle + half, drawn),
        vec4f(v_arm.y, -u_arm.y, -v_arm.x, u_arm.x) * (0.5 / (u_arm.x * v_arm.y - u_arm.y * v_arm.x)),
        distance,
        radius,
        height,
        -frame.up.y / pixels,
        pack4x8unorm(vec4f(shades[0], sqrt(0.25 * opacity))),
        pack4x8unorm(vec4f(shades[1], particle.wear)),
        pack4x8snorm(0.25 * vec4f(dot(u_axis, sunward), dot(v_axis, sunward), 0.7 + 1.6 * burning, 0.0)),
        (particle.sprite * SPRITE_VARIANTS + u32(turn.z * f32(SPRITE_VARIANTS))) | (particle.label << 8u),
    );
    // Sixteen octaves of distance, the furthest first.
    unsorted[id.x] = vec2u(u32(clamp(4096.0 * (15.0 - log2(length(offset))), 0.0, 65535.0)), id.x);
}
