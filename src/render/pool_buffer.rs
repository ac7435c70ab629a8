//! The ground's pool of vertices and triangles, kept in step with what the mesh writes to it.

use super::binding::Binding;
use super::scatter::Scatter;
use super::{Gpu, Settings, shader};
use crate::lod::{Pool, Record, Write};
use wgpu::BufferUsages;

/// As `shaders/upload_records.wgsl` has it.
const RECORDS_PER_GROUP: usize = 64;
/// A shader is sure of being able to write only to 128 MB of a buffer at a time.
const WINDOW_RECORDS: u32 = 10 << 20;

pub struct PoolBuffer {
    pub buffer: wgpu::Buffer,
    scatter: Scatter,
}

fn window(buffer: &wgpu::Buffer, first: u32) -> Binding<'_> {
    let [offset, most] =
        [first, WINDOW_RECORDS].map(|records| u64::from(records) * size_of::<Record>() as u64);
    Binding::WrittenStorage { buffer, offset, bytes: most.min(buffer.size() - offset) }
}

impl PoolBuffer {
    pub fn new(gpu: &Gpu, settings: &Settings) -> Self {
        let buffer = gpu.buffer(
            0,
            BufferUsages::VERTEX
                | BufferUsages::INDEX
                | BufferUsages::STORAGE
                | BufferUsages::COPY_SRC,
        );
        let scatter = Scatter::new(
            gpu,
            settings,
            shader::UPLOAD_RECORDS,
            window(&buffer, 0),
            RECORDS_PER_GROUP,
        );
        Self { buffer, scatter }
    }

    pub fn upload(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, pool: &Pool) {
        let smaller = self.buffer.clone();
        if gpu.make_room(&mut self.buffer, pool.records() * size_of::<Record>()) {
            encoder.copy_buffer_to_buffer(&smaller, 0, &self.buffer, 0, None);
        }
        for first in (0..pool.records() as u32).step_by(WINDOW_RECORDS as usize) {
            let rebased = pool
                .writes()
                .iter()
                .map(|&write| Write { address: write.address.wrapping_sub(first), ..write });
            let writes: Vec<Write> =
                rebased.filter(|write| write.address < WINDOW_RECORDS).collect();
            self.scatter.run(gpu, encoder, &writes, window(&self.buffer, first));
        }
    }
}
