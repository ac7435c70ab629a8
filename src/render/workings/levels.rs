//! The ground's mesh, coloured by level. It reads the very buffer that the ground is drawn from.

use super::inked::Inked;
use crate::lod::TerrainMesh;
use crate::render::pipeline::Workshop;
use crate::render::{Frame, Gpu, shader};
use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use std::f32::consts::TAU;

/// Hues run from warm to cool as triangles grow, and every second level is lighter.
const LEVELS_PER_TURN: f32 = 14.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniform {
    eye_point: IVec2,
    spacing: Vec2,
    eye_rest: Vec4,
    colors: [Vec4; 32],
}

/// The sRGB colour, from 0 to 1, of triangles that are 2 to this power lattice cells across.
pub fn level_color(level: usize) -> Vec3 {
    let turns = Vec3::new(0.0, 1.0, 2.0) / 3.0 - level as f32 / LEVELS_PER_TURN;
    0.56 + 0.1 * (level % 2) as f32 + 0.2 * (turns * TAU).map(f32::cos)
}

pub struct Levels(Inked);

impl Levels {
    pub fn new(workshop: &Workshop) -> Self {
        Self(Inked::new(workshop, shader::LEVELS, size_of::<Uniform>()))
    }

    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame, pool: &wgpu::Buffer) {
        let (lattice, eye) = (frame.state.terrain.lattice(), frame.view.pose.position);
        let eye_point = lattice.locate(eye.xz()).as_ivec2();
        let uniform = Uniform {
            eye_point,
            spacing: lattice.spacing_m.as_vec2(),
            eye_rest: (eye - lattice.xz(eye_point).extend(0.0).xzy()).as_vec3().extend(0.0),
            colors: std::array::from_fn(|level| level_color(level).extend(1.0)),
        };
        gpu.write(&self.0.uniform, &[uniform]);
        self.0.storage = pool.clone();
    }

    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, mesh: &TerrainMesh) {
        self.0.bind(gpu, pass);
        for triangles in mesh.draws() {
            pass.draw(3 * triangles.start..3 * triangles.end, 0..1);
        }
    }
}
