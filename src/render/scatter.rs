//! Many small writes as one upload: a compute shader puts each item where it belongs. A copy
//! command for each would cost more than working the items out did.

use super::binding::{Binding, Group};
use super::{Gpu, Settings};

/// Workgroups are laid out in rows of this many, since one row has a limit.
const GROUPS_PER_ROW: u32 = 1024;
/// A larger buffer than this was for a first frame or a jump, and is not kept.
const KEPT_BYTES: u64 = 1 << 20;

pub struct Scatter {
    pipeline: wgpu::ComputePipeline,
    items: wgpu::Buffer,
    items_per_group: usize,
}

impl Scatter {
    /// The shader reads its items at binding 0, and writes to something like `target` at binding 1.
    pub fn new(
        gpu: &Gpu,
        settings: &Settings,
        shader: &str,
        target: Binding,
        items_per_group: usize,
    ) -> Self {
        let items = gpu.buffer(0, wgpu::BufferUsages::STORAGE);
        let group = gpu.group(&[Binding::Storage(&items), target]);
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&gpu.layout(&[Some(&group)])),
            module: &gpu.module(shader, settings),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        Self { pipeline, items, items_per_group }
    }

    /// At most once a frame.
    pub fn run<T: bytemuck::Pod>(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        items: &[T],
        target: Binding,
    ) {
        if self.items.size() > KEPT_BYTES {
            self.items = gpu.buffer(0, self.items.usage());
        }
        if items.is_empty() {
            return;
        }
        gpu.make_room(&mut self.items, size_of_val(items));
        gpu.write(&self.items, items);
        let Group { group, .. } =
            gpu.group(&[Binding::StoragePrefix(&self.items, size_of_val(items) as u64), target]);
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &group, &[]);
        let groups = items.len().div_ceil(self.items_per_group) as u32;
        pass.dispatch_workgroups(groups.min(GROUPS_PER_ROW), groups.div_ceil(GROUPS_PER_ROW), 1);
    }
}
