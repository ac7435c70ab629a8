//! Darkens what is hidden from the sky, by reading the finished depth: round the feet of buildings
//! and under vehicles at every quality, and in every corner from `medium` up.

use super::binding::Group;
use super::instances::Instances;
use super::pipeline::{Finish, Program, Workshop};
use super::{Class, Frame, Gpu, Quality, Settings, shader};
use crate::physics::Pose;
use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

/// A foot's shade is not drawn where it reaches out fewer pixels than this.
const LEAST_PX: f64 = 3.0;

/// A rectangle on the ground with something on it, as `shaders/shade/foot.wgsl` describes.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Foot {
    rotation: Quat,
    offset: Vec3,
    darkness: f32,
    half_m: Vec2,
    reach_m: f32,
    rise_m: f32,
}

pub struct Shade {
    feet: Instances,
    corners: Option<wgpu::RenderPipeline>,
}

impl Shade {
    pub fn new(workshop: &Workshop, depth: &Group) -> Self {
        let Workshop { gpu, settings, .. } = *workshop;
        let pipeline = |shader: &str, buffer| {
            let module = gpu.module(shader, settings);
            workshop.pipeline(&Program { module, buffer, groups: &[depth] }, "color", Finish::Stain)
        };
        let attributes = &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4];
        let feet = pipeline(shader::FOOT_SHADE, Instances::layout::<Foot>(attributes));
        Self {
            feet: Instances::new(gpu, feet, 36),
            corners: (settings.quality > Quality::Low)
                .then(|| pipeline(shader::CORNER_SHADE, None)),
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame, settings: &Settings) {
        let (view, frustum) = (&frame.view, frame.view.frustum());
        let foot = |pose: Pose, half_m: Vec2, darkness: f32, reach_m: f32, rise_m: f32| {
            let offset = pose.position - view.pose.position;
            let seen = f64::from(reach_m) * view.focal_px() > LEAST_PX * offset.length()
                && frustum.touches_sphere(pose.position, (half_m.length() + 2.0 * reach_m).into());
            let (rotation, offset) = (pose.rotation.as_quat(), offset.as_vec3());
            seen.then_some(Foot { rotation, offset, darkness, half_m, reach_m, rise_m })
        };
        let buildings = frame.state.town.buildings().iter().filter_map(|building| {
            let standing = (building.standing_volume_m3() / building.volume_m3()) as f32;
            foot(building.pose(), building.half_m()?, 0.4 * standing, 2.0, 1.3)
        });
        let vehicles = frame.vehicles().filter(|(vehicle, _)| !vehicle.is_afloat());
        let vehicles = vehicles.filter_map(|(vehicle, pose)| {
            foot(
                pose,
                (vehicle.size_m().xz().as_vec2() / 2.0 - 0.3).max(Vec2::ZERO),
                0.55,
                1.0,
                0.4,
            )
        });
        let feet = (buildings.filter(|_| settings.shows(Class::Building)))
            .chain(vehicles.filter(|_| settings.shows(Class::Vehicle)));
        self.feet.fill(gpu, &Vec::from_iter(feet));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.feet.draw(pass);
        if let Some(corners) = &self.corners {
            pass.set_pipeline(corners);
            pass.draw(0..3, 0..1);
        }
    }
}
