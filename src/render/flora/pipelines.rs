//! The four ways in which plants are drawn.

use super::super::binding::Group;
use super::super::ground::Maps;
use super::super::pipeline::{Finish, Program, Style, Workshop};
use super::super::{Output, shader};
use super::herbarium::Herbarium;
use super::meshes::VERTEX_LAYOUT;
use super::specimen;
use wgpu::VertexStepMode;

pub struct Pipelines {
    pub meshes: Way,
    pub portraits: Way,
    pub grass: Way,
    pub shadows: Way,
}

/// Pipelines that are used one after the other, and their groups 2 and 3.
pub struct Way {
    groups: [Group; 2],
    pipelines: Vec<wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(
        workshop: &Workshop,
        ground: &Maps,
        herbarium: &Herbarium,
        ranges: &wgpu::Buffer,
    ) -> Self {
        let Workshop { gpu, settings, .. } = *workshop;
        let way = |shader: &str, pictures, buffer, build: &dyn Fn(&Program) -> Vec<_>| {
            let groups =
                [ground.group.clone(), herbarium.group(gpu, pictures, ranges, settings.quality)];
            let module = gpu.module(&shader::plants(shader, &ground.constants), settings);
            let pipelines =
                build(&Program { module, buffer: Some(buffer), groups: &groups.each_ref() });
            Way { groups, pipelines }
        };
        let workshop = Workshop { style: Style { two_sided: false, cut_out: true }, ..*workshop };
        let [each_vertex, each_instance] =
            [VertexStepMode::Vertex, VertexStepMode::Instance].map(specimen::layout);
        let instanced = Workshop { instances: Some(&each_instance), ..workshop };
        let quads = |shader, build| way(shader, &herbarium.portraits, each_vertex.clone(), build);
        let opaque = |program: &Program| workshop.opaque(program);
        let shadow = |program: &Program| {
            let in_color = settings.output == Output::Color;
            Vec::from_iter(in_color.then(|| workshop.pipeline(program, "shadow", Finish::Shadow)))
        };
        Self {
            meshes: way(shader::PLANT_MESH, &herbarium.sheets, VERTEX_LAYOUT, &|it| {
                instanced.opaque(it)
            }),
            portraits: quads(shader::PLANT_PORTRAIT, &opaque),
            grass: quads(shader::GRASS, &opaque),
            shadows: quads(shader::PLANT_PORTRAIT, &shadow),
        }
    }

    pub fn casts_shadows(&self) -> bool {
        !self.shadows.pipelines.is_empty()
    }
}

impl Way {
    pub fn draw(&self, pass: &mut wgpu::RenderPass, draw: impl Fn(&mut wgpu::RenderPass)) {
        for pipeline in &self.pipelines {
            pass.set_pipeline(pipeline);
            (2..)
                .zip(&self.groups)
                .for_each(|(k, group)| pass.set_bind_group(k, &group.group, &[]));
            draw(pass);
        }
    }
}
