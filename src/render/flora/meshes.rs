//! Every form's mesh, at one detail, in one pair of buffers.

use super::super::Gpu;
use super::form::{Dice, Form, Vertex};
use super::trees::Detail;
use super::{ground_cover, trees};
use crate::flora::Species;
use crate::random;
use std::ops::Range;
use wgpu::BufferUsages;

/// Each has [`VARIANTS`] forms, in this order. The stump and the bare tree come after them.
const SPECIES: [Species; 11] = {
    use Species::*;
    [Oak, Beech, Birch, Poplar, Spruce, Pine, Bush, Scrub, Stone, Grass, Flowers]
};
const VARIANTS: usize = 2;
pub const STUMP: usize = SPECIES.len() * VARIANTS;
pub const BARE_TREE: usize = STUMP + 1;
pub const FORMS: usize = BARE_TREE + 1;

pub const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4],
};

#[derive(Clone)]
pub struct Meshes {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// Each form's indices.
    ranges: Vec<Range<u32>>,
}

/// The number of one of a species' forms.
pub fn form_of(species: Species, variant: usize) -> usize {
    species as usize * VARIANTS + variant % VARIANTS
}

/// All of them, by number.
pub fn forms(detail: Detail) -> Vec<Form> {
    (0..FORMS).map(|number| form(number, detail)).collect()
}

fn form(number: usize, detail: Detail) -> Form {
    let [mut shape, mut fill] =
        ["shape", "fill"].map(|kind| Dice(random::keyed(0, kind, number as u64)));
    match SPECIES.get(number / VARIANTS) {
        None if number == STUMP => ground_cover::stump(detail.sides, &mut shape),
        None => {
            let leafless = Detail { cards: 0, thinnest: 0.0, ..detail };
            trees::lobed(Species::Beech, leafless, &mut shape, &mut fill)
        }
        Some(Species::Stone) => ground_cover::stone(detail.sides, &mut shape),
        Some(Species::Grass) => ground_cover::tuft(0, &mut shape),
        Some(Species::Flowers) => ground_cover::tuft(5, &mut shape),
        Some(Species::Spruce) => trees::spruce(detail, &mut shape, &mut fill),
        Some(&species) => trees::lobed(species, detail, &mut shape, &mut fill),
    }
}

impl Meshes {
    pub fn new(gpu: &Gpu, forms: &[Form]) -> Self {
        let (mut all, mut ranges) = (Form::default(), Vec::new());
        for form in forms {
            let (first_vertex, first_index) = (all.vertices.len() as u32, all.indices.len() as u32);
            all.indices.extend(form.indices.iter().map(|index| first_vertex + index));
            all.vertices.extend(&form.vertices);
            ranges.push(first_index..all.indices.len() as u32);
        }
        let vertices = gpu.buffer_of(&all.vertices, BufferUsages::VERTEX);
        Self { vertices, indices: gpu.buffer_of(&all.indices, BufferUsages::INDEX), ranges }
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, form: usize, instances: Range<u32>) {
        pass.draw_indexed(self.ranges[form].clone(), 0, instances);
    }
}
