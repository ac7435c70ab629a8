//! Every form, on the GPU: as a mesh for near by, and as portraits for far off. A portrait is the
//! mesh drawn once from one of a few heights, with its tilt and lightness in place of its colour.

use super::super::binding::{Binding, Group};
use super::super::pipeline::{Finish, Program, Style, Workshop};
use super::super::{Gpu, Quality, Settings, shader, targets, texture};
use super::form::{Dice, Form, Vertex};
use super::trees::Detail;
use super::{foliage, ground_cover, trees};
use crate::flora::Species;
use crate::random;
use glam::{UVec2, Vec3, Vec4};
use image::RgbaImage;
use std::ops::Range;
use wgpu::{BufferUsages, TextureUsages};

/// Each has [`VARIANTS`] forms, in this order. The stump comes after them.
const SPECIES: [Species; 11] = {
    use Species::*;
    [Oak, Beech, Birch, Poplar, Spruce, Pine, Bush, Scrub, Stone, Grass, Flowers]
};
const VARIANTS: usize = 2;
pub const STUMP: usize = SPECIES.len() * VARIANTS;
/// The cosines of the angles above the level from which each form is portrayed.
pub const LEVELNESS: Vec4 = Vec4::new(0.99, 0.78, 0.56, 0.25);
pub const PORTRAITS: usize = 4 * (STUMP + 1);

#[derive(Clone)]
pub struct Herbarium {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    /// Each form's indices.
    pub meshes: Vec<Range<u32>>,
    /// For each portrait: its half-width, its bottom and its top from the form's middle, and the
    /// height of that middle.
    pub frames: wgpu::Buffer,
    pub sheets: wgpu::TextureView,
    pub portraits: wgpu::TextureView,
}

/// The number of one of a species' forms.
pub fn form_of(species: Species, variant: usize) -> usize {
    species as usize * VARIANTS + variant % VARIANTS
}

pub const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4],
};

fn form(number: usize, detail: Detail) -> Form {
    let [mut shape, mut fill] =
        ["shape", "fill"].map(|kind| Dice(random::keyed(0, kind, number as u64)));
    match SPECIES.get(number / VARIANTS) {
        None => ground_cover::stump(detail.sides, &mut shape),
        Some(Species::Stone) => ground_cover::stone(detail.sides, &mut shape),
        Some(Species::Grass) => ground_cover::tuft(0, &mut shape),
        Some(Species::Flowers) => ground_cover::tuft(5, &mut shape),
        Some(Species::Spruce) => trees::spruce(detail, &mut shape, &mut fill),
        Some(&species) => trees::lobed(species, detail, &mut shape, &mut fill),
    }
}

/// The box that a form fills, seen from the south at this cosine of the angle above the level.
fn frame(form: &Form, levelness: f32) -> Vec4 {
    const MARGIN: f32 = 0.015;
    let up = Vec3::new(0.0, levelness, -(1.0 - levelness * levelness).sqrt());
    form.vertices.iter().fold(Vec4::W * form.middle, |frame, vertex| {
        let at = vertex.centre + vertex.arm * (1.0 - vertex.is_card) - Vec3::Y * form.middle;
        let reach = 0.92 * vertex.corner.abs().max_element() + MARGIN;
        let (x, y) = (at.x.abs(), at.dot(up));
        Vec4::new(frame.x.max(x + reach), frame.y.min(y - reach), frame.z.max(y + reach), frame.w)
    })
}

impl Herbarium {
    pub fn new(workshop: &Workshop, ground: &Group) -> Self {
        let (gpu, quality) = (workshop.gpu, workshop.settings.quality);
        let (cards, sides, thinnest, leaf) =
            quality.pick((2, 5, 0.36, 0.085), (5, 7, 0.15, 0.105), (11, 10, 0.0, 0.13));
        let (mut all, mut meshes, mut frames) = (Form::default(), Vec::new(), Vec::new());
        for form in (0..=STUMP).map(|number| form(number, Detail { cards, sides, thinnest })) {
            let (first_vertex, first_index) = (all.vertices.len() as u32, all.indices.len() as u32);
            all.indices.extend(form.indices.iter().map(|index| first_vertex + index));
            all.vertices.extend(&form.vertices);
            meshes.push(first_index..all.indices.len() as u32);
            frames.extend(LEVELNESS.to_array().map(|levelness| frame(&form, levelness)));
        }
        let sheets = gpu.layers(&foliage::sheets(leaf));
        let unportrayed = Self {
            vertices: gpu.buffer_of(&all.vertices, BufferUsages::VERTEX),
            indices: gpu.buffer_of(&all.indices, BufferUsages::INDEX),
            meshes,
            frames: gpu.buffer_of(&frames, BufferUsages::UNIFORM),
            portraits: sheets.clone(),
            sheets,
        };
        let portraits = unportrayed.portray(workshop, ground, quality.pick(128, 128, 256));
        Self { portraits: gpu.layers(&portraits), ..unportrayed }
    }

    /// What `shaders/flora/herbarium.wgsl` reads, with the sheets or the portraits.
    pub fn group(
        &self,
        gpu: &Gpu,
        pictures: &wgpu::TextureView,
        ranges: &wgpu::Buffer,
        quality: Quality,
    ) -> Group {
        gpu.group(&[
            Binding::Uniform(&self.frames),
            Binding::Layers(pictures),
            Binding::Sampler(&gpu.repeating_sampler(quality)),
            Binding::Uniform(ranges),
        ])
    }

    pub fn bind_meshes(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    /// Draws them four to a row of one picture, and cuts that up.
    fn portray(&self, workshop: &Workshop, ground: &Group, side: u32) -> Vec<RgbaImage> {
        let (gpu, settings, format) =
            (workshop.gpu, &Settings::of(Quality::Low), texture::COLOR_FORMAT);
        let group = self.group(gpu, &self.sheets, &self.frames, Quality::Low);
        let program = Program {
            module: gpu.module(&shader::portrayal(), settings),
            buffer: Some(VERTEX_LAYOUT),
            groups: &[ground, &group],
        };
        let style = Style { two_sided: true, cut_out: true };
        let pipeline = Workshop { settings, format, style, ..*workshop }.pipeline(
            &program,
            "portray",
            Finish::Opaque,
        );
        let size = UVec2::new(4, self.meshes.len() as u32) * side;
        let [color, depth] = [format, targets::DEPTH_FORMAT].map(|format| {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
            texture::one_layer(
                &gpu.device.create_texture(&texture::descriptor(size, 1, format, usage)),
                0,
            )
        });
        let corners = (0..PORTRAITS as u32).map(|k| UVec2::new(k % 4, k / 4) * side);

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let blank = targets::attach(&color, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
        let mut pass =
            targets::begin(&mut encoder, Some(blank), Some((&depth, Some(Default::default()))));
        pass.set_pipeline(&pipeline);
        for (index, group) in (0..).zip([workshop.globals, workshop.light, ground, &group]) {
            pass.set_bind_group(index, &group.group, &[]);
        }
        self.bind_meshes(&mut pass);
        for (k, corner) in (0..).zip(corners.clone()) {
            pass.set_viewport(corner.x as f32, corner.y as f32, side as f32, side as f32, 0.0, 1.0);
            pass.draw_indexed(self.meshes[k as usize / 4].clone(), 0, k..k + 1);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);

        // The device keeps a failure, and reports it when the renderer is checked.
        let texels = gpu.read_texels(color.texture()).unwrap_or_default();
        let cut = |corner: UVec2| {
            let rows = texels.chunks(size.x as usize).skip(corner.y as usize).take(side as usize);
            let rows = Vec::from_iter(
                rows.map(|row| row[corner.x as usize..][..side as usize].as_flattened()),
            );
            RgbaImage::from_raw(side, side, rows.concat()).unwrap_or_else(|| RgbaImage::new(1, 1))
        };
        corners.map(cut).collect()
    }
}
