//! At `low` the ground's colour and sunlight are worked out once, into a clipmap of their own, and
//! not for every pixel of every frame.

use super::maps::Maps;
use crate::lod::Clipmap;
use crate::render::binding::{Binding, Group};
use crate::render::clipmap_texture::blank_layers;
use crate::render::globals::pattern_origin;
use crate::render::instances::Instances;
use crate::render::pipeline::{Finish, Program, Workshop};
use crate::render::{Frame, Gpu, shader, targets, texture};
use crate::terrain::{TILE, Terrain};
use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2, Vec3Swizzles};

/// A page to work out, as `shaders/ground/bake.wgsl` describes.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Job {
    index: IVec2,
    pattern_origin: Vec2,
    level: i32,
}

pub struct Bake {
    clipmap: Clipmap,
    layers: Vec<wgpu::TextureView>,
    pub group: Group,
    jobs: Instances,
}

impl Bake {
    pub fn new(workshop: &Workshop, maps: &Maps, terrain: &Terrain) -> Self {
        let Workshop { gpu, settings, .. } = *workshop;
        let clipmap = Clipmap::to_horizon(settings.clipmap_texels(), 0, terrain.lattice());
        let all = blank_layers(gpu, &clipmap, wgpu::TextureUsages::empty());
        let attributes = &wgpu::vertex_attr_array![0 => Sint32x2, 1 => Float32x2, 2 => Sint32];
        let program = Program {
            module: gpu.module(&shader::on_ground(shader::GROUND_BAKE, &maps.constants), settings),
            buffer: Instances::layout::<Job>(attributes),
            groups: &[&maps.group],
        };
        let finish = Finish::Aside(texture::COLOR_FORMAT, wgpu::BlendState::REPLACE);
        let layer = |level: usize| texture::one_layer(all.texture(), level as u32);
        Self {
            layers: clipmap.levels().map(layer).collect(),
            clipmap,
            group: gpu.group(&[Binding::Layers(&all)]),
            jobs: Instances::new(gpu, workshop.pipeline(&program, "bake", finish), 6),
        }
    }

    pub fn update(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        maps: &Maps,
        [globals, light]: [&Group; 2],
    ) {
        let jobs = self.stale_pages(frame, &maps.layouts.marks.changed);
        self.jobs.fill(gpu, &jobs);
        let mut first = 0;
        for of_level in jobs.chunk_by(|a, b| a.level == b.level) {
            let layer = &self.layers[of_level[0].level as usize];
            let mut pass =
                targets::begin(encoder, Some(targets::attach(layer, wgpu::LoadOp::Load)), None);
            for (index, group) in (0..).zip([globals, light, &maps.group]) {
                pass.set_bind_group(index, &group.group, &[]);
            }
            self.jobs.draw_some(&mut pass, first..first + of_level.len() as u32);
            first += of_level.len() as u32;
        }
    }

    /// `changed` has, for each of the finer levels, the pages whose marks have changed.
    fn stale_pages(&mut self, frame: &Frame, changed: &[Vec<IVec2>]) -> Vec<Job> {
        let lattice = frame.state.terrain.lattice();
        let eye = lattice.locate(frame.view.pose.position.xz());
        let job = |level: usize, index: IVec2| Job {
            index,
            pattern_origin: pattern_origin(lattice.xz(index * (TILE << level))),
            level: level as i32,
        };
        let of_level = |level: usize| {
            let changed = changed.get(level).map_or(&[][..], Vec::as_slice);
            self.clipmap.shift(level, eye, changed).into_iter().map(move |index| job(level, index))
        };
        (0..self.layers.len()).flat_map(of_level).collect()
    }
}
