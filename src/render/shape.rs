//! Rigid meshes on the GPU. One shape may hold many parts, each with a placement of its own, so a
//! vehicle or a few hundred fragments take one draw. A model's shape holds all its levels of detail.

use super::Gpu;
use super::binding::{Binding, Group};
use super::pipeline::Style;
use crate::mesh::{Mesh, Vertex};
use crate::model::{Material, Model, Part};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use wgpu::BufferUsages;

/// A model's levels count as straying this many times their measured error. Then at any quality's
/// own tolerance none strays by over a pixel, which would show in a windscreen or a horn.
const MODEL_MARGIN: f32 = 1.5;
/// A vertex's part is kept in the bits of [`Vertex::texture`] from this one up.
const PART_SHIFT: u32 = 16;

pub const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4, 4 => Uint32],
};

#[derive(Clone)]
pub struct Shape {
    /// Finest first.
    levels: Vec<Level>,
    looks: Vec<Look>,
    /// The mesh that strays so far, where levels are made only when they are first drawn.
    make: Option<Arc<dyn Fn(f32) -> Mesh + Send + Sync>>,
    pub parts: usize,
}

#[derive(Clone)]
struct Level {
    /// How far it strays from the finest, in the shape's units.
    error: f32,
    geometry: OnceLock<Geometry>,
}

#[derive(Clone)]
struct Geometry {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// The indices that wear each look.
    spans: Vec<Range<u32>>,
}

/// What one draw can show.
#[derive(Clone)]
struct Look {
    style: Style,
    textures: Group,
}

/// Adds a part to a mesh that will become a shape.
pub fn add_part(mesh: &mut Mesh, part: usize, append: impl FnOnce(&mut Mesh)) {
    let first = mesh.vertices.len();
    append(mesh);
    mesh.vertices[first..]
        .iter_mut()
        .for_each(|vertex| vertex.texture |= (part as u32) << PART_SHIFT);
}

impl Style {
    pub fn of(material: &Material) -> Self {
        Self { two_sided: material.two_sided, cut_out: material.cut_out }
    }
}

impl Shape {
    /// The mesh's texture numbers count in the layers of `textures`.
    pub fn on_demand(
        errors: &[f32],
        parts: usize,
        textures: &Group,
        make: impl Fn(f32) -> Mesh + Send + Sync + 'static,
    ) -> Self {
        Self {
            levels: errors
                .iter()
                .map(|&error| Level { error, geometry: OnceLock::new() })
                .collect(),
            looks: vec![Look { style: Style::default(), textures: textures.clone() }],
            make: Some(Arc::new(make)),
            parts,
        }
    }

    pub fn of_model(gpu: &Gpu, model: &Model) -> Self {
        let parts = Vec::from_iter(model.parts.iter().map(|Part { pivot, mesh, .. }| {
            [
                bytemuck::bytes_of(pivot),
                bytemuck::cast_slice(&mesh.vertices),
                bytemuck::cast_slice(&mesh.triangles),
            ]
        }));
        let wear = Vec::from_iter(
            model
                .materials
                .iter()
                .map(|it| (it.two_sided, it.cut_out, it.texture.width(), it.texture.as_raw())),
        );
        gpu.kept((parts, wear), || Self::with_levels(gpu, model))
    }

    /// Each of a model's textures keeps its own size, and so takes a draw of its own.
    fn with_levels(gpu: &Gpu, model: &Model) -> Self {
        let (looks, look_of_material) = looks(gpu, model);
        let level = |model: &Model, error: f32| {
            let mut mesh = Mesh::default();
            let mut by_look = vec![Vec::new(); looks.len()];
            for (index, part) in model.parts.iter().enumerate() {
                let first = mesh.vertices.len() as u32;
                for triangle in &part.mesh.triangles {
                    let material = part.mesh.vertices[triangle[0] as usize].texture;
                    by_look[look_of_material[material as usize]]
                        .push(triangle.map(|vertex| first + vertex));
                }
                let texture = (index as u32) << PART_SHIFT;
                mesh.vertices
                    .extend(part.mesh.vertices.iter().map(|vertex| Vertex { texture, ..*vertex }));
            }
            let span = |triangles: Vec<_>| {
                let start = 3 * mesh.triangles.len() as u32;
                mesh.triangles.extend(triangles);
                start..3 * mesh.triangles.len() as u32
            };
            let spans = by_look.into_iter().map(span).collect();
            Level { error, geometry: Geometry::new(gpu, &mesh, spans).into() }
        };
        let scale = MODEL_MARGIN * model.size().length();
        let coarser = model.levels().into_iter().map(|it| level(&it.model, it.error * scale));
        let levels = [level(model, 0.0)].into_iter().chain(coarser).collect();
        Self { levels, looks, make: None, parts: model.parts.len() }
    }

    pub fn styles(&self) -> impl Iterator<Item = Style> {
        self.looks.iter().map(|look| look.style)
    }

    /// The coarsest level that strays less than this, in the shape's units.
    pub fn level_within(&self, error: f32) -> usize {
        self.levels[1..].partition_point(|level| level.error < error)
    }

    pub fn is_made(&self, level: usize) -> bool {
        self.levels[level].geometry.get().is_some()
    }

    pub fn make(&self, gpu: &Gpu, level: usize) {
        let (Level { error, geometry }, Some(make)) = (&self.levels[level], &self.make) else {
            return;
        };
        let mesh = make(*error);
        let all = 0..3 * mesh.triangles.len() as u32;
        _ = geometry.set(Geometry::new(gpu, &mesh, vec![all]));
    }

    /// Draws whatever of one level, which has been made, has this style.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        level: usize,
        style: Style,
        instances: Range<u32>,
    ) {
        let Some(Geometry { vertices, indices, spans }) = self.levels[level].geometry.get() else {
            return;
        };
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        for (look, indices) in self.looks.iter().zip(spans).filter(|(look, _)| look.style == style)
        {
            pass.set_bind_group(3, &look.textures.group, &[]);
            pass.draw_indexed(indices.clone(), 0, instances.clone());
        }
    }
}

impl Geometry {
    fn new(gpu: &Gpu, mesh: &Mesh, spans: Vec<Range<u32>>) -> Self {
        let vertices = gpu.buffer_of(&mesh.vertices, BufferUsages::VERTEX);
        Self { vertices, indices: gpu.buffer_of(&mesh.triangles, BufferUsages::INDEX), spans }
    }
}

/// A model's different looks, and which of them each material has.
fn looks(gpu: &Gpu, model: &Model) -> (Vec<Look>, Vec<usize>) {
    let (mut looks, mut numbers, mut groups) =
        (Vec::new(), FxHashMap::default(), FxHashMap::default());
    let look_of_material = model.materials.iter().map(|material| {
        let picture = Arc::as_ptr(&material.texture);
        let style = Style::of(material);
        *numbers.entry((picture, style)).or_insert_with(|| {
            let upload = || {
                gpu.group(&[Binding::Layers(&gpu.layers(std::slice::from_ref(&material.texture)))])
            };
            looks.push(Look {
                style,
                textures: groups.entry(picture).or_insert_with(upload).clone(),
            });
            looks.len() - 1
        })
    });
    let look_of_material = look_of_material.collect();
    (looks, look_of_material)
}
