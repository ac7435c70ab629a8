//! The particles' passes. Compute shaders work them out and sort them; one draw puts them on a layer
//! of their own, and another lays that over the picture. The processor only lists the emitters.

#[cfg(test)]
mod tests;
mod work;

use super::binding::Group;
use super::pipeline::{Finish, Program, Workshop};
use super::targets::{self, Targets};
use super::{Frame, Gpu, Output, Quality, shader, sprites, texture};
use crate::effects::{self, Allowance};
use wgpu::BufferUsages;
#[cfg(test)]
pub use work::PATCH_BYTES;
use work::Work;

/// Patches are drawn as instances of so many quads, so that the index buffer stays small.
pub const QUADS_PER_BATCH: u32 = 4096;

pub struct Particles {
    allowance: Allowance,
    work: Work,
    /// How many the frame has.
    pub count: u32,
    /// Whether they are drawn as the workings show them.
    pub are_bare: bool,
    quads: wgpu::Buffer,
    sprites: wgpu::TextureView,
    sampler: wgpu::Sampler,
    layer: wgpu::TextureView,
    draw: wgpu::RenderPipeline,
    draw_bare: wgpu::RenderPipeline,
    lay: wgpu::RenderPipeline,
}

impl Particles {
    /// None for the outputs that leave particles out.
    pub fn new(workshop: &Workshop, depth: &Group) -> Option<Self> {
        let Workshop { gpu, settings, .. } = *workshop;
        let (fragment, finish) = match settings.output {
            Output::Color => ("color", Finish::Blended),
            Output::Labels => ("label", Finish::Backdrop),
            Output::Depth | Output::Wireframe => return None,
        };
        let format = if settings.quality > Quality::Low {
            texture::FINE_FORMAT
        } else {
            texture::COLOR_FORMAT
        };
        let (work, sampler) = (Work::new(workshop), gpu.clamping_sampler());
        let (sprites, layer) = (
            gpu.kept("sprites", || gpu.layers(&sprites::all())),
            gpu.canvas(glam::UVec2::ONE, format),
        );
        let group = work.drawing_group(gpu, &sprites, &sampler);
        let pipeline = |shader: &str, fragment, finish| {
            let module = gpu.module(shader, settings);
            let program = Program { module, buffer: None, groups: &[depth, &group] };
            workshop.pipeline(&program, fragment, finish)
        };
        let over = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;
        let quads: Vec<_> = (0..QUADS_PER_BATCH)
            .map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner))
            .collect();
        Some(Self {
            allowance: settings.quality.particles(),
            count: 0,
            are_bare: false,
            quads: gpu.buffer_of(&quads, BufferUsages::INDEX),
            draw: pipeline(shader::PARTICLE_PATCHES, fragment, Finish::Aside(format, over)),
            draw_bare: pipeline(shader::BARE_PATCHES, "bare", Finish::Blended),
            lay: pipeline(shader::PARTICLE_LAYER, fragment, finish),
            work,
            sprites,
            sampler,
            layer,
        })
    }

    /// Works out the frame's particles, and draws them on their layer, behind what the opaque pass
    /// has drawn. `shared` binds groups 0 and 1.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        targets: &Targets,
        shared: [&Group; 2],
    ) {
        let emitters = effects::emitters(frame.state, frame.time(), &frame.view, self.allowance);
        // A software driver compiles a shader when it is first used. Let that be in the first
        // frame, which finds the layer the wrong size, and not at the first explosion.
        let resized = gpu.fit_canvas(&mut self.layer, targets.size);
        self.count = emitters.last().map_or(resized.into(), |last| last.end());
        if self.count == 0 {
            return;
        }
        self.work.run(gpu, encoder, shared, &emitters, self.count);
        if self.are_bare {
            return;
        }

        let group = self.work.drawing_group(gpu, &self.sprites, &self.sampler);
        let groups = [shared[0], shared[1], &targets.depth_group, &group];
        let mut pass = targets::begin_blank(encoder, &self.layer, &groups);
        self.draw_patches(&mut pass, &self.draw);
    }

    fn draw_patches(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_index_buffer(self.quads.slice(..), wgpu::IndexFormat::Uint32);
        let batches = self.count / QUADS_PER_BATCH;
        pass.draw_indexed(0..6 * QUADS_PER_BATCH, 0, 0..batches);
        pass.draw_indexed(0..6 * (self.count % QUADS_PER_BATCH), 0, batches..batches + 1);
    }

    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass) {
        if self.count > 0 {
            let group = self.work.drawing_group(gpu, &self.layer, &self.sampler);
            pass.set_bind_group(3, &group.group, &[]);
            if self.are_bare {
                return self.draw_patches(pass, &self.draw_bare);
            }
            pass.set_pipeline(&self.lay);
            pass.set_index_buffer(self.quads.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..6, 0, 0..1);
        }
    }
}
