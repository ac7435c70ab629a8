//! What every shader knows about the frame. `shaders/frame.wgsl` describes the fields.

use super::Frame;
use super::lamps::{self, BEAMS, Lamp};
use super::shadow::Cascades;
use crate::effects;
use crate::lod::HORIZON_M;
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
    eye_point: IVec2,
    eye_rest: Vec3,
    far: f32,
    flash: Vec4,
    cascades: [Vec4; 3],
    beams: [Lamp; BEAMS],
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
    pub fn new(frame: &Frame, cascades: &Cascades) -> Self {
        let view = &frame.view;
        let (eye, rotation) = (view.pose.position, view.pose.rotation.as_quat());
        let (eye_whole, eye_fraction) = split(eye);
        let lattice = frame.state.terrain.lattice();
        let eye_point = lattice.locate(eye.xz()).as_ivec2();
        let from_edge_m =
            (frame.state.terrain.grid().half_extent_m() - eye.xz().abs()).min_element();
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
            eye_point,
            eye_rest: (eye - lattice.xz(eye_point).extend(0.0).xzy()).as_vec3(),
            far: (HORIZON_M + from_edge_m) as f32,
            flash: (flash.position - eye).as_vec3().extend(flash.intensity),
            cascades: std::array::from_fn(|k| {
                let (centre, _) = cascades.patches.get(k).copied().unwrap_or_default();
                (cascades.light_from_world * (centre - eye)).as_vec3().extend(0.0)
            }),
            beams: lamps::beams(frame),
        }
    }

    /// For drawing solids from another eye.
    pub fn seen_from(self, eye: DVec3, clip_from_offset: Mat4) -> Self {
        let (eye_whole, eye_fraction) = split(eye);
        Self { clip_from_offset, eye_whole, eye_fraction, ..self }
    }
}
