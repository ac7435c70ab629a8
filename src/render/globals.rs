//! What every shader knows about the frame. `shaders/frame.wgsl` describes the fields.

use super::Frame;
use super::clipmap_texture::span;
use super::daylight::Daylight;
use super::lamps::{self, BEAMS, Lamp};
use super::palette::Palette;
use super::shadow::Cascades;
use crate::effects;
use crate::lod::{Country, HORIZON_M};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, IVec2, IVec3, Mat4, Vec2, Vec3, Vec3Swizzles, Vec4};

/// Every pattern on the ground and the sea repeats within this distance.
const PATTERN_PERIOD_M: f64 = 4096.0;
/// Where there is no sea, shaders are told of one this far below the eye.
const NO_SEA_M: f64 = 1e6;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Globals {
    clip_from_offset: Mat4,
    right: Vec3,
    half_width: f32,
    up: Vec3,
    half_height: f32,
    forward: Vec3,
    pixel_angle: f32,
    eye_whole: IVec3,
    time: f32,
    eye_fraction: Vec3,
    sea_offset: f32,
    pattern_origin: Vec2,
    wind: Vec2,
    toward_light: Vec3,
    clouds: f32,
    direct: Vec3,
    haze_per_metre: f32,
    ambient: Vec3,
    waves: f32,
    zenith: Vec3,
    night: f32,
    glow: Vec4,
    toward_sun: Vec4,
    horizon: Vec3,
    far: f32,
    bare: Vec4,
    dug: Vec4,
    flash_offset: Vec3,
    flash_intensity: f32,
    light_right: Vec3,
    shadow_texel: f32,
    light_up: Vec4,
    cascades: [Vec4; 3],
    beams: [Lamp; BEAMS],
    eye_point: IVec2,
    spacing: Vec2,
    cells_per_metre: Vec2,
    country_span: IVec2,
    eye_rest: Vec4,
}

/// A position as whole metres and the rest, which a shader can subtract without losing precision.
pub fn split(position: DVec3) -> (IVec3, Vec3) {
    let whole = position.as_ivec3();
    (whole, (position - whole.as_dvec3()).as_vec3())
}

/// A place's x and z, less a whole number of the periods that all patterns share.
pub fn pattern_origin(xz: DVec2) -> Vec2 {
    (xz % PATTERN_PERIOD_M).as_vec2()
}

impl Globals {
    pub fn new(frame: &Frame, daylight: &Daylight, cascades: &Cascades, country: &Country) -> Self {
        let (view, scenario) = (&frame.view, &frame.state.scenario);
        let (eye, rotation) = (view.pose.position, view.pose.rotation.as_quat());
        let (eye_whole, eye_fraction) = split(eye);
        let palette = Palette::of(frame.state.terrain.soil());
        let lattice = frame.state.terrain.lattice();
        let eye_point = lattice.locate(eye.xz()).as_ivec2();
        let flash = effects::flash(frame.state, frame.time());
        Self {
            clip_from_offset: view.clip_from_offset(),
            right: rotation * Vec3::X,
            half_width: view.corner().x as f32,
            up: rotation * Vec3::Y,
            half_height: view.corner().y as f32,
            forward: rotation * Vec3::NEG_Z,
            pixel_angle: view.focal_px().recip() as f32,
            eye_whole,
            time: frame.time() as f32,
            eye_fraction,
            sea_offset: frame.state.sea_m().map_or(-NO_SEA_M, |level| level - eye.y) as f32,
            pattern_origin: pattern_origin(eye.xz()),
            wind: (scenario.wind.toward() * scenario.wind.speed).as_vec2(),
            toward_light: daylight.toward_light,
            clouds: scenario.sky.clouds as f32,
            direct: daylight.direct,
            // At the limit of visibility a twentieth of the contrast is left.
            haze_per_metre: (20.0_f64.log2() / scenario.sky.visibility) as f32,
            ambient: daylight.ambient,
            waves: scenario.sea.map_or(0.0, |sea| sea.waves as f32),
            zenith: daylight.zenith,
            night: daylight.night,
            glow: daylight.glow.extend(0.0),
            toward_sun: daylight.toward_sun.extend(0.0),
            horizon: daylight.horizon,
            far: (HORIZON_M
                + (frame.state.terrain.grid().half_extent_m() - eye.xz().abs()).min_element())
                as f32,
            bare: palette.bare.extend(0.0),
            dug: palette.dug.extend(0.0),
            flash_offset: (flash.position - eye).as_vec3(),
            flash_intensity: flash.intensity,
            light_right: cascades.light_from_world.row(0).as_vec3(),
            shadow_texel: cascades.texel,
            light_up: cascades.light_from_world.row(1).as_vec3().extend(0.0),
            cascades: std::array::from_fn(|k| {
                let (centre, radius_m) = cascades.patches.get(k).copied().unwrap_or_default();
                (cascades.light_from_world * (centre - eye)).as_vec3().extend(radius_m)
            }),
            beams: if daylight.night > 0.0 { lamps::beams(frame) } else { Zeroable::zeroed() },
            eye_point,
            spacing: lattice.spacing_m.as_vec2(),
            cells_per_metre: lattice.spacing_m.recip().as_vec2(),
            country_span: span(&country.clipmap),
            eye_rest: (eye - lattice.xz(eye_point).extend(0.0).xzy()).as_vec3().extend(0.0),
        }
    }

    /// For drawing solids from another eye.
    pub fn seen_from(self, eye: DVec3, clip_from_offset: Mat4) -> Self {
        let (eye_whole, eye_fraction) = split(eye);
        Self { clip_from_offset, eye_whole, eye_fraction, ..self }
    }
}
