//! The sky's pass: one triangle over whatever nothing else has covered.

use super::pipeline::{Finish, Program, Workshop};
use super::shader;

pub struct Sky(wgpu::RenderPipeline);

impl Sky {
    pub fn new(workshop: &Workshop) -> Self {
        let program = Program {
            module: workshop.gpu.module(shader::SKY, workshop.settings),
            buffer: None,
            groups: &[],
        };
        Self(workshop.pipeline(&program, "color", Finish::Backdrop))
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.0);
        pass.draw(0..3, 0..1);
    }
}
