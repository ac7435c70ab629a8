// A form's vertex, and how a card of foliage opens toward the eye.

struct FormVertex {
    @location(0) centre_and_sheet: vec4f,
    @location(1) normal_and_openness: vec4f,
    @location(2) arm_and_is_card: vec4f,
    @location(3) corner_and_uv: vec4f,
}

struct Opened {
    // From the vertex's centre.
    arm: vec3f,
    normal: vec3f,
    // The ways in which a texel's tilt turns that normal.
    across: vec3f,
    up: vec3f,
    openness: f32,
}

fn is_wood(in: FormVertex) -> bool {
    return in.centre_and_sheet.w < 1.5;
}

// A card keeps some of its own slant, so that two cards cut through each other and never swap
// places all at once.
fn opened(in: FormVertex, toward_eye: vec3f) -> Opened {
    let normal = in.normal_and_openness.xyz;
    let is_card = in.arm_and_is_card.w;
    let facing = normalize(toward_eye + 0.45 * normal);
    let side = cross(in.arm_and_is_card.xyz, facing) + 1e-6;
    let across = normalize(side);
    let up = cross(facing, across);
    let corner = in.corner_and_uv.xy;
    // Cards at the back of a crown are hidden by the rest, and close so as to cost no pixels.
    let front = dot(normal, toward_eye);
    let card = (across * corner.x + up * (corner.y * mix(length(side), 1.0, 0.6))) * smoothstep(-0.7, -0.4, front);
    let bulge = across * sign(corner.x) + up * sign(corner.y);
    let openness = in.normal_and_openness.w * (1.0 + is_card * (0.25 * min(front, 0.0) + 0.07 * bulge.y));
    return Opened(mix(in.arm_and_is_card.xyz, card, is_card), normal + 0.3 * bulge, 0.6 * across, 0.6 * up, openness);
}
