//! Sketches: loose coloured triangles that show what a building or a model is made of.

use super::inked::Inked;
use crate::physics::Pose;
use crate::render::pipeline::Workshop;
use crate::render::{Frame, Gpu, shader};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};
use std::sync::Arc;

/// So many fit in the 128 MB that a shader is sure of being able to read.
pub const MOST_FACETS: usize = 3_000_000;

/// It is seen from the side on which it winds anticlockwise.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Facet {
    pub corners: [Vec3; 3],
    /// sRGB.
    pub color: [u8; 3],
    /// A bit for the edge opposite each corner: whether it is inked.
    pub edges: u8,
}

#[derive(Clone)]
pub struct Sketch {
    pub facets: Arc<[Facet]>,
    pub pose: Pose,
    /// Metres for each of its units.
    pub scale: f32,
}

pub struct Facets {
    inked: Inked,
    uploaded: Arc<[Facet]>,
}

impl Facets {
    pub fn new(workshop: &Workshop) -> Self {
        let inked = Inked::new(workshop, shader::FACETS, size_of::<Mat4>());
        Self { inked, uploaded: Arc::default() }
    }

    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame, sketch: &Sketch) {
        if !Arc::ptr_eq(&self.uploaded, &sketch.facets) {
            self.uploaded = Arc::clone(&sketch.facets);
            self.inked.storage = gpu.buffer_of(self.shown(), wgpu::BufferUsages::STORAGE);
        }
        let offset_from_local = Mat4::from_scale_rotation_translation(
            Vec3::splat(sketch.scale),
            sketch.pose.rotation.as_quat(),
            (sketch.pose.position - frame.view.pose.position).as_vec3(),
        );
        gpu.write(&self.inked.uniform, &[offset_from_local]);
    }

    fn shown(&self) -> &[Facet] {
        &self.uploaded[..self.uploaded.len().min(MOST_FACETS)]
    }

    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass) {
        if !self.uploaded.is_empty() {
            self.inked.bind(gpu, pass);
            pass.draw(0..3 * self.shown().len() as u32, 0..1);
        }
    }
}
