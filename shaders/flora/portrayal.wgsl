// Draws a form's portrait. The instance is the portrait's number.

struct Portrayed {
    @builtin(position) clip: vec4f,
    @location(0) uv_and_sheet: vec3f,
    @location(1) tilt: vec2f,
    @location(2) across_and_up: vec4f,
    @location(3) openness_and_wood: vec2f,
}

@vertex
fn vertex(in: FormVertex, @builtin(instance_index) portrait: u32) -> Portrayed {
    let levelness = LEVELNESS[portrait % 4u];
    let toward_eye = vec3f(0.0, sqrt(1.0 - levelness * levelness), levelness);
    let view = mat3x3f(vec3f(1.0, 0.0, 0.0), vec3f(0.0, levelness, -toward_eye.y), toward_eye);
    let box = portrait_frames[portrait];
    let open = opened(in, toward_eye);
    let at = (in.centre_and_sheet.xyz + open.arm - vec3f(0.0, box.w, 0.0)) * view;
    return Portrayed(
        vec4f(at.x / box.x, 2.0 * (at.y - box.y) / (box.z - box.y) - 1.0, 0.5 + 0.2 * at.z, 1.0),
        vec3f(in.corner_and_uv.zw, in.centre_and_sheet.w),
        (open.normal * view).xy,
        vec4f((open.across * view).xy, (open.up * view).xy),
        vec2f(open.openness, f32(is_wood(in))),
    );
}

@fragment
fn portray(in: Portrayed) -> @location(0) vec4f {
    let texel = picture_at(in.uv_and_sheet.xy, in.uv_and_sheet.z);
    if texel.a < 0.45 { discard; }
    let tilt = in.tilt + texel.x * in.across_and_up.xy + texel.y * in.across_and_up.zw;
    let lightness = texel.z * in.openness_and_wood.x;
    let coded = mix(max(lightness, LEAST_LEAF_LIGHTNESS), lightness * WOOD_LIGHTNESS, in.openness_and_wood.y);
    return vec4f(0.5 + 0.5 * tilt / max(length(tilt), 1.0), coded, 1.0);
}
