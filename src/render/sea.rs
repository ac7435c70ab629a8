//! The sea's pass: a plane out to the horizon. In colour it is laid over the ground, and reads the
//! ground's depth to know how much of it shows through. In other outputs it is opaque.

use super::binding::Group;
use super::pipeline::{Finish, Program, Workshop};
use super::{Output, shader};

/// A fan of four triangles round the point under the eye.
const VERTICES: u32 = 12;

pub struct Sea {
    opaque: Vec<wgpu::RenderPipeline>,
    overlay: Option<wgpu::RenderPipeline>,
}

impl Sea {
    pub fn new(workshop: &Workshop, depth: &Group) -> Self {
        let module = workshop.gpu.module(shader::SEA, workshop.settings);
        if workshop.settings.output == Output::Color {
            let program = Program { module, buffer: None, groups: &[depth] };
            Self {
                opaque: Vec::new(),
                overlay: Some(workshop.pipeline(&program, "color", Finish::Blended)),
            }
        } else {
            Self {
                opaque: workshop.opaque(&Program { module, buffer: None, groups: &[] }),
                overlay: None,
            }
        }
    }

    pub fn draw_opaque(&self, pass: &mut wgpu::RenderPass) {
        self.opaque.iter().for_each(|pipeline| draw(pass, pipeline));
    }

    pub fn draw_overlay(&self, pass: &mut wgpu::RenderPass) {
        self.overlay.iter().for_each(|pipeline| draw(pass, pipeline));
    }
}

fn draw(pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
    pass.set_pipeline(pipeline);
    pass.draw(0..VERTICES, 0..1);
}
