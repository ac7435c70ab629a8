//! The sky's pass: one triangle over whatever nothing else has covered. Clouds are soft and dear, so
//! they are worked out on a smaller picture first.

use super::binding::{Binding, Group};
use super::pipeline::{Finish, Program, Workshop};
use super::{Gpu, shader, targets, texture};
use glam::UVec2;

pub struct Sky {
    dome: wgpu::RenderPipeline,
    ceiling: wgpu::RenderPipeline,
    /// The pixels across each texel of the clouds' picture.
    coarseness: u32,
    clouds: wgpu::TextureView,
    group: Group,
}

impl Sky {
    pub fn new(workshop: &Workshop) -> Self {
        let Workshop { gpu, settings, .. } = *workshop;
        let pipeline = |shader: &str, groups: &[&Group], finish: Finish| {
            let program = Program { module: gpu.module(shader, settings), buffer: None, groups };
            workshop.pipeline(&program, "color", finish)
        };
        let clouds = gpu.canvas(UVec2::ONE, texture::COLOR_FORMAT);
        let group = group(gpu, &clouds);
        let aside = Finish::Aside(texture::COLOR_FORMAT, wgpu::BlendState::REPLACE);
        Self {
            dome: pipeline(shader::SKY, &[&group], Finish::Backdrop),
            ceiling: pipeline(shader::CLOUDS, &[], aside),
            coarseness: settings.quality.pick(4, 2, 2),
            clouds,
            group,
        }
    }

    /// `shared` are groups 0 and 1.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        size: UVec2,
        shared: [&Group; 2],
    ) {
        if gpu.fit_canvas(&mut self.clouds, (size / self.coarseness).max(UVec2::ONE)) {
            self.group = group(gpu, &self.clouds);
        }
        let mut pass = targets::begin_blank(encoder, &self.clouds, &shared);
        pass.set_pipeline(&self.ceiling);
        pass.draw(0..9, 0..1);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.dome);
        pass.set_bind_group(2, &self.group.group, &[]);
        pass.draw(0..3, 0..1);
    }
}

fn group(gpu: &Gpu, clouds: &wgpu::TextureView) -> Group {
    gpu.group(&[Binding::Layers(clouds), Binding::Sampler(&gpu.clamping_sampler())])
}
