//! The sea's pass: a mesh of waves out to the horizon. In colour it is laid over the ground, and
//! reads the ground's depth to know how much of it shows through. In other outputs it is opaque.

mod marks;
mod uniform;

pub use uniform::SeaUniform;

use super::binding::{Binding, Group};
use super::pipeline::{Finish, Program, Workshop};
use super::{Frame, Gpu, Output, Quality, shader};
use crate::water::Surface;
use glam::{DVec2, UVec2};
use image::RgbaImage;
use marks::Marks;
use wgpu::BufferUsages;

/// The side of the chart that tells the shader about the bed.
const CHART_TEXELS: u32 = 512;
const DARK_M: f64 = 16.0;

pub struct Sea {
    quality: Quality,
    uniform: wgpu::Buffer,
    indices: wgpu::Buffer,
    chart: wgpu::TextureView,
    /// Only a colour picture shows them.
    marks: Option<Marks>,
    group: Group,
    /// The opaque pass is writing the depth, so there the sea is given one that it does not read.
    no_depth: Group,
    opaque: Vec<wgpu::RenderPipeline>,
    overlay: Option<wgpu::RenderPipeline>,
}

impl Sea {
    pub fn new(workshop: &Workshop, depth: &Group, surface: &Surface) -> Self {
        let Workshop { gpu, settings, .. } = *workshop;
        let uniform = gpu.buffer(size_of::<SeaUniform>(), BufferUsages::UNIFORM);
        let (chart, no_depth) = (gpu.layers(&[chart(surface)]), gpu.group(&[]));
        let in_color = settings.output == Output::Color;
        let marks = in_color.then(|| Marks::new(workshop));
        let group = group(gpu, &uniform, &chart, marks.as_ref().map_or(&chart, |it| &it.picture));
        let groups = &[if in_color { depth } else { &no_depth }, &group];
        let program = Program { module: gpu.module(shader::SEA, settings), buffer: None, groups };
        Self {
            quality: settings.quality,
            indices: gpu.buffer_of(&triangles(settings.sea_mesh()), BufferUsages::INDEX),
            opaque: if in_color { Vec::new() } else { workshop.opaque(&program) },
            overlay: in_color.then(|| workshop.pipeline(&program, "color", Finish::Blended)),
            uniform,
            chart,
            marks,
            group,
            no_depth,
        }
    }

    /// `shared` are groups 0 and 1.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        shared: [&Group; 2],
    ) {
        let Some(surface) = frame.state.water(frame.time()) else { return };
        gpu.write(&self.uniform, &[SeaUniform::new(frame, &surface)]);
        let Some(marks) = &mut self.marks else { return };
        if marks.draw(gpu, encoder, frame, &surface, self.quality, shared) {
            self.group = group(gpu, &self.uniform, &self.chart, &marks.picture);
        }
    }

    pub fn draw_opaque(&self, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(2, &self.no_depth.group, &[]);
        self.opaque.iter().for_each(|pipeline| self.draw(pass, pipeline));
    }

    pub fn draw_overlay(&self, pass: &mut wgpu::RenderPass) {
        self.overlay.iter().for_each(|pipeline| self.draw(pass, pipeline));
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(3, &self.group.group, &[]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..(self.indices.size() / size_of::<u32>() as u64) as u32, 0, 0..1);
    }
}

fn group(
    gpu: &Gpu,
    uniform: &wgpu::Buffer,
    chart: &wgpu::TextureView,
    marks: &wgpu::TextureView,
) -> Group {
    gpu.group(&[
        Binding::Uniform(uniform),
        Binding::Layers(chart),
        Binding::Layers(marks),
        Binding::Sampler(&gpu.clamping_sampler()),
    ])
}

/// Between so many spokes and circles, from the outside in.
fn triangles(mesh: UVec2) -> Vec<[u32; 6]> {
    let quad = |circle: u32, spoke: u32| {
        let corner = |out: u32, round: u32| (circle + out) * mesh.x + (spoke + round) % mesh.x;
        [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(|(out, round)| corner(out, round))
    };
    (0..mesh.y).rev().flat_map(|circle| (0..mesh.x).map(move |spoke| quad(circle, spoke))).collect()
}

/// The exposure to waves, and the root of the depth over that of water which is as dark as any.
fn chart(surface: &Surface) -> RgbaImage {
    RgbaImage::from_fn(CHART_TEXELS, CHART_TEXELS, |x, y| {
        let within = (DVec2::new(x.into(), y.into()) + 0.5) / f64::from(CHART_TEXELS);
        let xz = (2.0 * within - 1.0) * surface.bed.half_extent_m();
        let depth = ((surface.level_m - surface.bed.height(xz)) / DARK_M).max(0.0).sqrt();
        [surface.exposure(xz), depth, 0.0, 0.0].map(|value| (value * 255.0).round() as u8).into()
    })
}
