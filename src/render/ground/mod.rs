//! The ground's pass: it keeps the GPU's copies of the mesh and the clipmaps up to date.

mod bake;
mod maps;

#[cfg(test)]
pub use maps::Layouts;

use super::binding::Group;
use super::pipeline::{Program, Workshop};
use super::pool_buffer::PoolBuffer;
use super::{Frame, Gpu, Output, Quality, shader};
use crate::camera::View;
use crate::lod::{Record, TerrainMesh};
use crate::world::State;
use bake::Bake;
pub use maps::Maps;
use std::time::Duration;

/// What a frame's ground cost the processor: choosing and building its mesh and its clipmaps, and
/// handing them to the driver.
#[derive(Clone, Copy, Debug, Default)]
pub struct TerrainCost {
    pub time: Duration,
    pub triangles: u32,
}

pub struct Ground {
    pub mesh: TerrainMesh,
    pub maps: Maps,
    bake: Option<Bake>,
    pub pool: PoolBuffer,
    pipelines: Vec<wgpu::RenderPipeline>,
}

impl Ground {
    pub fn new(workshop: &Workshop, state: &State) -> Self {
        let Workshop { gpu, settings, .. } = *workshop;
        let maps = Maps::new(gpu, settings, state);
        let bake = (settings.output == Output::Color && settings.quality == Quality::Low)
            .then(|| Bake::new(workshop, &maps, &state.terrain));
        let buffer = Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Record>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Sint32x2, 1 => Float32],
        });
        let shader = if bake.is_some() { shader::GROUND_BAKED } else { shader::GROUND };
        let baked = bake.as_ref().map(|bake| &bake.group);
        let pipelines = workshop.opaque(&Program {
            module: gpu.module(&shader::on_ground(shader, &maps.constants), settings),
            buffer,
            groups: &Vec::from_iter([&maps.group].into_iter().chain(baked)),
        });
        let (mesh, pool) = (TerrainMesh::new(&state.terrain), PoolBuffer::new(gpu, settings));
        Self { mesh, maps, bake, pool, pipelines }
    }

    /// Returns how many triangles are in view of `eye`. `shared` are groups 0 and 1.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        (eye, tolerance_px): (View, f64),
        shared: [&Group; 2],
    ) -> u32 {
        self.mesh.update(&frame.state.terrain, &eye, tolerance_px);
        self.pool.upload(gpu, encoder, self.mesh.pool());
        self.maps.update(gpu, encoder, frame);
        if let Some(bake) = &mut self.bake {
            bake.update(gpu, encoder, frame, &self.maps, shared);
        }
        self.mesh.triangles()
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(2, &self.maps.group.group, &[]);
        self.bake.iter().for_each(|bake| pass.set_bind_group(3, &bake.group.group, &[]));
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
