//! The pass that adds up ring waves, foam and wakes in one picture, so that the sea's shader costs
//! the same however many there are.

use crate::effects::{self, Mark, MarkKind};
use crate::render::binding::Group;
use crate::render::instances::Instances;
use crate::render::pipeline::{Finish, Program, Workshop};
use crate::render::{Frame, Gpu, Quality, shader, targets, texture};
use crate::water::Surface;
use bytemuck::Zeroable;
use glam::UVec2;

pub struct Marks {
    pub picture: wgpu::TextureView,
    is_blank: bool,
    buffer: wgpu::Buffer,
    quad: wgpu::Buffer,
    pipelines: [wgpu::RenderPipeline; MarkKind::ALL.len()],
}

impl Marks {
    pub fn new(workshop: &Workshop) -> Self {
        let Workshop { gpu, settings, .. } = *workshop;
        let attributes = &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x4];
        let buffer = Instances::layout::<Mark>(attributes);
        let program =
            Program { module: gpu.module(shader::SEA_MARKS, settings), buffer, groups: &[] };
        let add = wgpu::BlendComponent {
            dst_factor: wgpu::BlendFactor::One,
            ..wgpu::BlendComponent::REPLACE
        };
        let finish =
            Finish::Aside(texture::FINE_FORMAT, wgpu::BlendState { color: add, alpha: add });
        Self {
            picture: gpu.canvas(UVec2::ONE, texture::FINE_FORMAT),
            is_blank: true,
            buffer: gpu.buffer(0, wgpu::BufferUsages::VERTEX),
            quad: gpu.buffer_of(&[0_u32, 1, 2, 2, 1, 3], wgpu::BufferUsages::INDEX),
            pipelines: MarkKind::ALL.map(|kind| {
                workshop.pipeline(&program, &format!("{kind:?}").to_lowercase(), finish)
            }),
        }
    }

    /// Returns whether the picture is a new one.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        surface: &Surface,
        quality: Quality,
        shared: [&Group; 2],
    ) -> bool {
        let (coarseness, most) = quality.sea_marks();
        let mut lists =
            MarkKind::ALL.map(|kind| effects::marks(kind, frame.state, surface, &frame.view, most));
        let is_new =
            gpu.fit_canvas(&mut self.picture, (frame.view.size / coarseness).max(UVec2::ONE));
        if is_new {
            // One of no size, so that a software driver compiles each shader in the first frame.
            lists.iter_mut().for_each(|list| list.push(Mark::zeroed()));
        }
        let marks = lists.concat();
        if std::mem::replace(&mut self.is_blank, marks.is_empty()) && marks.is_empty() {
            return is_new;
        }
        gpu.make_room(&mut self.buffer, size_of_val(&marks[..]));
        gpu.write(&self.buffer, &marks);

        let mut pass = targets::begin_blank(encoder, &self.picture, &shared);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        pass.set_index_buffer(self.quad.slice(..), wgpu::IndexFormat::Uint32);
        let mut first = 0;
        for (pipeline, list) in self.pipelines.iter().zip(&lists) {
            pass.set_pipeline(pipeline);
            pass.draw_indexed(0..6, 0, first..first + list.len() as u32);
            first += list.len() as u32;
        }
        is_new
    }
}
