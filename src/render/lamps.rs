//! Vehicles' lamps by night: the beams that light the scene, and the glare of the lamps themselves.

use super::instances::Instances;
use super::pipeline::{Finish, Program, Workshop};
use super::{Frame, Gpu, shader};
use crate::physics::Pose;
use crate::vehicle::Vehicle;
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

/// The most vehicles that light the scene. Further ones show only their glare.
pub const BEAMS: usize = 4;
/// Headlights point down by this much in a metre.
const DIP: f64 = 0.07;

/// `shaders/frame.wgsl` describes the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Lamp {
    offset: Vec3,
    strength: f32,
    direction: Vec3,
    redness: f32,
}

impl Lamp {
    /// `place` is in shares of the body's width and length; at its back the lamp is red.
    fn on(vehicle: &Vehicle, pose: Pose, [across, back]: [f64; 2], eye: DVec3) -> Self {
        let size_m = vehicle.size_m();
        let place =
            DVec3::new(across * size_m.x, (0.6 * size_m.y).clamp(0.8, 1.3), back * size_m.z);
        Self {
            offset: (pose.point(place) - eye).as_vec3(),
            strength: 1.0,
            direction: (pose.rotation * DVec3::new(0.0, -DIP, back.signum()).normalize()).as_vec3(),
            redness: f32::from(back > 0.0),
        }
    }
}

fn lit<'a>(frame: &Frame<'a>) -> impl Iterator<Item = (&'a Vehicle, Pose)> {
    frame.vehicles().filter(|(vehicle, _)| vehicle.wrecked_at().is_none())
}

/// One for each of the vehicles nearest the eye, nearest first.
pub fn beams(frame: &Frame) -> [Lamp; BEAMS] {
    let eye = frame.view.pose.position;
    let mut beams: Vec<Lamp> =
        lit(frame).map(|(vehicle, pose)| Lamp::on(vehicle, pose, [0.0, -0.5], eye)).collect();
    beams.sort_by_cached_key(|beam| beam.offset.length_squared().to_bits());
    std::array::from_fn(|k| beams.get(k).copied().unwrap_or(Lamp::zeroed()))
}

pub struct Glares(Instances);

impl Glares {
    pub fn new(workshop: &Workshop) -> Self {
        let attributes = &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4];
        let program = Program {
            module: workshop.gpu.module(shader::GLARE, workshop.settings),
            buffer: Instances::layout::<Lamp>(attributes),
            groups: &[],
        };
        Self(Instances::new(workshop.gpu, workshop.pipeline(&program, "color", Finish::Blended), 6))
    }

    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame) {
        let lamps = lit(frame).flat_map(|(vehicle, pose)| {
            [[-0.27, -0.5], [0.27, -0.5], [-0.38, 0.5], [0.38, 0.5]]
                .map(|place| Lamp::on(vehicle, pose, place, frame.view.pose.position))
        });
        self.0.fill(gpu, &Vec::from_iter(lamps));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.0.draw(pass);
    }
}
