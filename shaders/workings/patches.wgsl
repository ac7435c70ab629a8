// A particle with no texture and no light: a disc with a rim, in the colour of its class.

@fragment
fn bare(in: Varying) -> @location(0) vec4f {
    let out = 2.0 * length(in.uv_and_height.xy - 0.5);
    let pixels_in = (1.0 - out) / fwidth(out);
    let kind = in.sprite >> 8u;
    let color = select(select(vec3f(0.72, 0.68, 0.62), vec3f(1.0, 0.5, 0.15), kind == FIRE), vec3f(0.35, 0.75, 1.0), kind == SPRAY);
    let rim = ramp(2.2, 1.2, pixels_in);
    let opacity = saturate(pixels_in) * mix(0.35, 0.95, rim) * step(0.01, clearance(in, 0));
    return vec4f(color * mix(1.0, 0.35, rim), 1.0) * opacity;
}
