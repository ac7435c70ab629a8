//! The plants that are picked one by one for a frame. For a GPU those are just the meshes, and
//! portraits are drawn by the tile. A software driver gains by having everything picked.

use super::super::{Frame, Gpu};
use super::field::Ranges;
use super::herbarium::Herbarium;
use super::sieve::Sieve;
use super::specimen::Specimen;
use super::tile::Tile;
use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};
use std::ops::Range;

/// A mesh is drawn as far out as if its plant were at least this tall, and no plant is taller than
/// the second.
pub const MESH_HEIGHTS_M: [f32; 2] = [4.5, 28.0];
/// Within this share of that distance, the mesh is drawn without the portrait.
pub const MESH_ALONE: f32 = 0.8;
/// A plant that is seen more steeply than this is no longer like its level portrait.
const STEEPEST: f32 = 0.45;

/// Specimens on the GPU.
pub struct Roll {
    pub buffer: wgpu::Buffer,
    pub count: u32,
}

/// Neither list is ever empty: a software driver compiles a shader when it first draws with it, and
/// that should be in the first frame.
pub struct Picked {
    pub meshes: Vec<Specimen>,
    /// Each specimen, once for each corner of its portrait.
    pub portraits: Vec<[Specimen; 4]>,
}

impl Roll {
    pub fn new(gpu: &Gpu) -> Self {
        Self { buffer: gpu.buffer(0, wgpu::BufferUsages::VERTEX), count: 0 }
    }

    pub fn fill<T: bytemuck::Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        gpu.make_room(&mut self.buffer, size_of_val(items));
        gpu.write(&self.buffer, items);
        self.count = items.len() as u32;
    }

    /// Draws some of its portraits.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, some: Range<u32>) {
        if !some.is_empty() {
            pass.set_vertex_buffer(0, self.buffer.slice(..));
            pass.draw_indexed(6 * some.start..6 * some.end, 0, 0..1);
        }
    }
}

pub fn mesh_reach_m(height_m: f32, ranges: &Ranges) -> f32 {
    ranges.mesh as f32 * height_m.max(MESH_HEIGHTS_M[0])
}

/// The specimens that are in view and within `reach_m`, from near to far, each with its distance.
pub fn in_view<'a>(
    frame: &Frame,
    tiles: impl Iterator<Item = &'a Tile>,
    reach_m: impl Fn(&Tile, &Specimen) -> f32,
) -> Vec<(f32, &'a Specimen)> {
    let (eye, frustum) = (frame.view.pose.position, frame.view.frustum());
    let mut seen = Vec::new();
    for tile in tiles {
        seen.extend(tile.specimens.iter().filter_map(|specimen| {
            let (foot, height_m) = (specimen.foot(), f64::from(specimen.height_m));
            let distance_m = (foot.distance_squared(eye) as f32).sqrt();
            (distance_m < reach_m(tile, specimen) && frustum.touches_sphere(foot, 1.5 * height_m))
                .then_some((distance_m, specimen))
        }));
    }
    seen.sort_unstable_by_key(|(distance_m, _)| distance_m.to_bits());
    seen
}

/// What shows of trees, bushes and stones that come from near to far.
pub fn sift(
    frame: &Frame,
    seen: &[(f32, &Specimen)],
    ranges: &Ranges,
    herbarium: &Herbarium,
) -> Picked {
    let pose = frame.view.pose;
    let ahead = (pose.rotation * DVec3::NEG_Z).xz().normalize_or(DVec2::X);
    let mut sieve = Sieve::new(frame.state.terrain.grid(), pose.position, ahead);
    let unseen = Specimen::unseen();
    let mut picked = Picked { meshes: vec![unseen], portraits: vec![[unseen; 4]] };
    for &(distance_m, &(mut specimen)) in seen {
        let foot = (specimen.foot() - pose.position).as_vec3();
        let middle = foot + Vec3::Y * specimen.height_m / 2.0;
        let nearness = distance_m / mesh_reach_m(specimen.height_m, ranges);
        if specimen.is_upright()
            && middle.y.abs().max(specimen.height_m / 2.0) < STEEPEST * foot.xz().length()
        {
            let [whole, core] = herbarium.panels[usize::from(specimen.form)];
            let size = specimen.size_m(distance_m, ranges);
            // A mesh is turned another way than its portrait, and its holes are large.
            let core = if nearness < 1.0 { core.scaled(Vec2::new(0.6, 1.0)) } else { core };
            let Some(shown_m) = sieve.sift(foot, whole.scaled(size), core.scaled(size)) else {
                continue;
            };
            specimen.shown_m = shown_m;
        }
        picked.meshes.extend((nearness < 1.0).then_some(specimen));
        picked.portraits.extend((nearness > MESH_ALONE).then_some([specimen; 4]));
    }
    picked
}
