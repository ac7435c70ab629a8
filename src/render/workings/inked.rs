//! A pipeline for `shaders/workings/face.wgsl`. A face's colour and edges depend on all three of
//! its corners, so the vertex stage reads them from storage by itself.

use crate::render::Gpu;
use crate::render::binding::{Binding, Group};
use crate::render::pipeline::{Finish, Program, Workshop};
use wgpu::BufferUsages;

pub struct Inked {
    pub uniform: wgpu::Buffer,
    pub storage: wgpu::Buffer,
    pipeline: wgpu::RenderPipeline,
}

/// Faces beyond what a shader can reach are left out.
fn group(gpu: &Gpu, uniform: &wgpu::Buffer, storage: &wgpu::Buffer) -> Group {
    let bytes = storage.size().min(gpu.device.limits().max_storage_buffer_binding_size & !15);
    gpu.group(&[Binding::Uniform(uniform), Binding::StorageHead(storage, bytes)])
}

impl Inked {
    pub fn new(workshop: &Workshop, shader: &str, uniform_bytes: usize) -> Self {
        let gpu = workshop.gpu;
        let uniform = gpu.buffer(uniform_bytes, BufferUsages::UNIFORM);
        let storage = gpu.buffer(0, BufferUsages::STORAGE);
        let module = gpu.module(shader, workshop.settings);
        let program = Program { module, buffer: None, groups: &[&group(gpu, &uniform, &storage)] };
        Self { pipeline: workshop.pipeline(&program, "inked", Finish::Opaque), uniform, storage }
    }

    pub fn bind(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(2, &group(gpu, &self.uniform, &self.storage).group, &[]);
    }
}
