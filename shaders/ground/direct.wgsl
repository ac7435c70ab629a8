// From `medium` up, each pixel works out the ground's cover for itself.

struct Varying {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec3f,
}

@vertex
fn vertex(@location(0) point: vec2i, @location(1) height: f32) -> Varying {
    let offset = vertex_offset(point, height);
    return Varying(project(offset), offset);
}

// Beds of rock, which lie level, and the cracks that run down through them.
fn strata(offset: vec3f, normal: vec3f, distance: f32) -> vec4f {
    let at = frame.pattern_origin + offset.xz;
    let height = offset.y + frame.eye_rest.y;
    let beds = noise(LAND_NOISE, vec2f((at.x + at.y) / 4096.0, height / 170.0));
    let faces = mix(noise(CRAG_NOISE, vec2f(at.x / 32.0, height / 22.0)), noise(CRAG_NOISE, vec2f(at.y / 32.0, height / 22.0)), ramp(-0.2, 0.2, abs(normal.x) - abs(normal.z)));
    return vec4f(0.5 * beds.y + 0.2 * beds.x, 0.0, 0.0, 0.5 * beds.w) + faces.yxzw * vec4f(0.6, 0.0, 0.6, 0.6) * ramp(900.0, 150.0, distance);
}

// A pixel's step over the ground. Without anisotropic filtering, a long one would blur across itself.
fn sharpened(step: vec2f, distance: f32) -> vec2f {
    return step * select(0.8 * sqrt(min(distance * frame.pixel_angle / (length(step) + 1e-6), 1.0)), 0.8, ANISOTROPIC);
}

@fragment
fn color(in: Varying) -> @location(0) vec4f {
    let distance = length(in.offset);
    let spot = spot_at(in.offset, distance);
    let on = Footprint(frame.pattern_origin + in.offset.xz, sharpened(dpdx(in.offset.xz), distance), sharpened(dpdy(in.offset.xz), distance), distance);
    let cover = cover_at(spot, on, trail_between_rows(in.offset, spot));
    let rock = strata(in.offset, cover.normal, distance) * cover.rocky;
    let grain = grained(cover.albedo * (1.0 + rock.x * vec3f(1.1, 0.95, 0.8)), in_grain(in.offset), distance);
    let normal = normalize(cover.normal - vec3f(grain.slope.x + rock.z, rock.w, grain.slope.y + rock.z) * max(cover.normal.y, cover.rocky));
    let sun = cover.sun * sunlit(in.offset, vec3f(0.0)) * between_clouds(in.offset, distance);
    return vec4f(seen(grain.albedo * incident(in.offset, normal, sun), in.offset / distance, distance), 1.0);
}
