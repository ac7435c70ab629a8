//! A list of small things, made afresh each frame, whose corners the shader works out.

use super::Gpu;

pub struct Instances {
    pipeline: wgpu::RenderPipeline,
    vertices_each: u32,
    buffer: wgpu::Buffer,
    count: u32,
}

impl Instances {
    pub fn layout<T>(attributes: &[wgpu::VertexAttribute]) -> Option<wgpu::VertexBufferLayout<'_>> {
        let (array_stride, step_mode) = (size_of::<T>() as u64, wgpu::VertexStepMode::Instance);
        Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })
    }

    pub fn new(gpu: &Gpu, pipeline: wgpu::RenderPipeline, vertices_each: u32) -> Self {
        Self {
            pipeline,
            vertices_each,
            buffer: gpu.buffer(0, wgpu::BufferUsages::VERTEX),
            count: 0,
        }
    }

    pub fn fill<T: bytemuck::Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        gpu.make_room(&mut self.buffer, size_of_val(items));
        gpu.write(&self.buffer, items);
        self.count = items.len() as u32;
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.draw_some(pass, 0..self.count);
    }

    pub fn draw_some(&self, pass: &mut wgpu::RenderPass, some: std::ops::Range<u32>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        pass.draw(0..self.vertices_each, some);
    }
}
