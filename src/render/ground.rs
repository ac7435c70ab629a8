//! The ground's pass: it keeps the GPU's copies of the mesh and the clipmaps up to date.

use super::binding::{Binding, Group};
use super::clipmap_texture::{ClipmapTexture, ClipmapUniform};
use super::palette::Palette;
use super::pipeline::{Program, Workshop};
use super::pool_buffer::PoolBuffer;
use super::{Class, Frame, Gpu, Output, Quality, patterns, shader};
use crate::lod::{Coats, Marks, Paint, Record, Relief, Shape, TerrainMesh};
use crate::terrain::Terrain;
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, IVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use std::time::{Duration, Instant};
use wgpu::BufferUsages;

/// What a frame's ground cost the processor: choosing and building its mesh and its clipmaps, and
/// handing them to the driver.
#[derive(Clone, Copy, Debug, Default)]
pub struct TerrainCost {
    pub time: Duration,
    pub triangles: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct GroundUniform {
    relief: ClipmapUniform,
    marks: ClipmapUniform,
    paint: ClipmapUniform,
    eye_point: IVec2,
    spacing: Vec2,
    eye_rest: Vec4,
    lush: Vec3,
    bareness: f32,
    dry: Vec3,
    grassiness: f32,
    rock: Vec4,
}

pub struct Ground {
    mesh: TerrainMesh,
    relief: (Relief, ClipmapTexture),
    marks: (Marks, ClipmapTexture),
    paint: Option<(Paint, ClipmapTexture)>,
    pool: PoolBuffer,
    uniform: wgpu::Buffer,
    group: Group,
    pipelines: Vec<wgpu::RenderPipeline>,
}

impl Ground {
    pub fn new(workshop: &Workshop, terrain: &Terrain) -> Self {
        let Workshop { gpu, settings, .. } = *workshop;
        let relief = Relief::new(terrain, settings.quality.clipmap_texels());
        let shape = if settings.output == Output::Labels { Shape::Trench } else { Shape::Slope };
        let marks = Marks::new(terrain, settings.quality.clipmap_texels(), shape);
        let coats =
            Coats { imagery: settings.output == Output::Color, roads: settings.shows(Class::Road) };
        let paint = Paint::new(terrain, settings.quality.clipmap_texels(), coats).map(|paint| {
            let texture = ClipmapTexture::new(gpu, settings, &paint.clipmap);
            (paint, texture)
        });
        let [relief_texture, marks_texture] = [&relief.clipmap, &marks.clipmap]
            .map(|clipmap| ClipmapTexture::new(gpu, settings, clipmap));
        let uniform = gpu.buffer(size_of::<GroundUniform>(), BufferUsages::UNIFORM);
        let group = gpu.group(&[
            Binding::Uniform(&uniform),
            Binding::Layers(&relief_texture.layers),
            Binding::Layers(&marks_texture.layers),
            Binding::Sampler(&gpu.repeating_sampler(Quality::Low)),
            Binding::Layers(&gpu.layers(&[patterns::turf()])),
            // With no paint, the shader never looks at what stands in for it.
            Binding::Layers(&paint.as_ref().map_or(&marks_texture, |paint| &paint.1).layers),
        ]);
        let buffer = Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Record>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Sint32x2, 1 => Float32],
        });
        let pipelines = workshop.opaque(&Program {
            module: gpu.module(&shader::ground(paint.is_some()), settings),
            buffer,
            groups: &[&group],
        });
        Self {
            mesh: TerrainMesh::new(terrain),
            relief: (relief, relief_texture),
            marks: (marks, marks_texture),
            paint,
            pool: PoolBuffer::new(gpu, settings),
            uniform,
            group,
            pipelines,
        }
    }

    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        tolerance_px: f64,
    ) -> TerrainCost {
        let started = Instant::now();
        let (terrain, eye) = (&frame.state.terrain, frame.view.pose.position.xz());
        self.mesh.update(terrain, &frame.view, tolerance_px);
        self.pool.upload(gpu, encoder, self.mesh.pool());
        self.relief.1.upload(gpu, encoder, &self.relief.0.update(terrain, eye));
        self.marks.1.upload(gpu, encoder, &self.marks.0.update(terrain, eye));
        if let Some((paint, texture)) = &mut self.paint {
            texture.upload(gpu, encoder, &paint.update(terrain, eye));
        }
        gpu.write(&self.uniform, &[self.uniform_for(frame)]);
        TerrainCost { time: started.elapsed(), triangles: self.mesh.triangles() }
    }

    fn uniform_for(&self, frame: &Frame) -> GroundUniform {
        let (terrain, eye) = (&frame.state.terrain, frame.view.pose.position);
        let (lattice, palette) = (terrain.lattice(), Palette::of(terrain.soil()));
        let eye_point = lattice.locate(eye.xz()).as_ivec2();
        let from_corner_m = eye.xz() - lattice.xz(IVec2::ZERO);
        GroundUniform {
            relief: ClipmapUniform::new(
                &self.relief.0.clipmap,
                from_corner_m,
                terrain.grid().cell_m,
            ),
            marks: ClipmapUniform::new(&self.marks.0.clipmap, from_corner_m, lattice.spacing_m),
            paint: self.paint.as_ref().map_or_else(ClipmapUniform::zeroed, |(paint, _)| {
                ClipmapUniform::new(&paint.clipmap, from_corner_m, DVec2::splat(paint.texel_m))
            }),
            eye_point,
            spacing: lattice.spacing_m.as_vec2(),
            eye_rest: (eye - lattice.xz(eye_point).extend(0.0).xzy()).as_vec3().extend(0.0),
            lush: palette.lush,
            bareness: palette.bareness,
            dry: palette.dry,
            grassiness: palette.grassiness,
            rock: palette.rock.extend(0.0),
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(2, &self.group.group, &[]);
        pass.set_vertex_buffer(0, self.pool.buffer.slice(..));
        pass.set_index_buffer(self.pool.buffer.slice(..), wgpu::IndexFormat::Uint32);
        for pipeline in &self.pipelines {
            pass.set_pipeline(pipeline);
            for triangles in self.mesh.draws() {
                pass.draw_indexed(3 * triangles.start..3 * triangles.end, 0, 0..1);
            }
        }
    }
}
