//! The particles' pass: a draw for each emitter, whose vertex shader works out its particles.

use super::binding::{Binding, Group};
use super::pipeline::{Finish, Program, Workshop};
use super::{Frame, Gpu, Output, Quality, patterns, shader};
use crate::effects::{self, Emitter, MOST_PARTICLES};
use wgpu::BufferUsages;

pub struct Particles {
    emitters: Vec<Emitter>,
    buffer: wgpu::Buffer,
    quads: wgpu::Buffer,
    sprites: Group,
    pipeline: wgpu::RenderPipeline,
}

impl Particles {
    /// None for the outputs that leave particles out.
    pub fn new(workshop: &Workshop, depth: &Group) -> Option<Self> {
        let Workshop { gpu, settings, .. } = *workshop;
        let (fragment, finish) = match settings.output {
            Output::Color => ("color", Finish::Blended),
            Output::Labels => ("label", Finish::Blended),
            Output::Depth | Output::Wireframe => return None,
        };
        let sampler = gpu.repeating_sampler(Quality::Low);
        let sprites = gpu.group(&[
            Binding::Layers(&gpu.layers(&patterns::sprites())),
            Binding::Sampler(&sampler),
        ]);
        let buffer = Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Emitter>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![
                0 => Float32x3, 1 => Float32, 2 => Float32, 3 => Float32, 4 => Float32, 5 => Float32,
                6 => Uint32, 7 => Uint32, 8 => Uint32,
            ],
        });
        let program = Program {
            module: gpu.module(shader::PARTICLES, settings),
            buffer,
            groups: &[depth, &sprites],
        };
        let quads: Vec<_> = (0..MOST_PARTICLES)
            .map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner))
            .collect();
        Some(Self {
            emitters: Vec::new(),
            buffer: gpu.buffer(0, BufferUsages::VERTEX),
            quads: gpu.buffer_of(&quads, BufferUsages::INDEX),
            pipeline: workshop.pipeline(&program, fragment, finish),
            sprites,
        })
    }

    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame, quality: Quality) {
        self.emitters =
            effects::emitters(frame.state, frame.time(), &frame.view, quality.particle_detail());
        gpu.make_room(&mut self.buffer, size_of_val(&self.emitters[..]));
        gpu.write(&self.buffer, &self.emitters);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(3, &self.sprites.group, &[]);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        pass.set_index_buffer(self.quads.slice(..), wgpu::IndexFormat::Uint32);
        for (index, emitter) in (0..).zip(&self.emitters) {
            pass.draw_indexed(0..6 * emitter.count, 0, index..index + 1);
        }
    }
}
