//! Bind groups, described once for both their layout and their contents.

use super::Gpu;
use std::num::NonZero;
use wgpu::BufferBindingType::{Storage, Uniform};
use wgpu::{
    BindingResource as Resource, BindingType as Type, ShaderStages, TextureSampleType,
    TextureViewDimension,
};

#[derive(Clone, Copy)]
pub enum Binding<'a> {
    Uniform(&'a wgpu::Buffer),
    Storage(&'a wgpu::Buffer),
    /// So many bytes from its start.
    StorageHead(&'a wgpu::Buffer, u64),
    /// For a compute shader: so many bytes, from an offset.
    WrittenStorage {
        buffer: &'a wgpu::Buffer,
        offset: u64,
        bytes: u64,
    },
    /// An array of colour layers.
    Layers(&'a wgpu::TextureView),
    /// For a compute shader.
    WrittenLayers(&'a wgpu::TextureView),
    DepthLayers(&'a wgpu::TextureView),
    Depth(&'a wgpu::TextureView),
    Sampler(&'a wgpu::Sampler),
    ComparingSampler(&'a wgpu::Sampler),
}

/// wgpu shares equal layouts, so a group fits any pipeline made from a group of the same shape.
#[derive(Clone)]
pub struct Group {
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
}

impl<'a> Binding<'a> {
    /// For a compute shader: the whole buffer.
    pub fn written(buffer: &'a wgpu::Buffer) -> Self {
        Self::WrittenStorage { buffer, offset: 0, bytes: buffer.size() }
    }

    fn describe(self) -> (Type, Resource<'a>) {
        let buffer = |ty, buffer: &'a wgpu::Buffer, offset: u64, bytes: Option<u64>| {
            let part = wgpu::BufferBinding { buffer, offset, size: bytes.and_then(NonZero::new) };
            (
                Type::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
                Resource::Buffer(part),
            )
        };
        let texture = |sample_type, view_dimension, view: &'a wgpu::TextureView| {
            let multisampled = view.texture().sample_count() > 1;
            (
                Type::Texture { sample_type, view_dimension, multisampled },
                Resource::TextureView(view),
            )
        };
        match self {
            Self::Uniform(uniform) => buffer(Uniform, uniform, 0, None),
            Self::Storage(storage) => buffer(Storage { read_only: true }, storage, 0, None),
            Self::StorageHead(storage, bytes) => {
                buffer(Storage { read_only: true }, storage, 0, Some(bytes))
            }
            Self::WrittenStorage { buffer: storage, offset, bytes } => {
                buffer(Storage { read_only: false }, storage, offset, Some(bytes))
            }
            Self::Layers(view) => texture(
                TextureSampleType::Float { filterable: true },
                TextureViewDimension::D2Array,
                view,
            ),
            Self::DepthLayers(view) => {
                texture(TextureSampleType::Depth, TextureViewDimension::D2Array, view)
            }
            Self::Depth(view) => texture(TextureSampleType::Depth, TextureViewDimension::D2, view),
            Self::WrittenLayers(view) => {
                let (access, format) =
                    (wgpu::StorageTextureAccess::WriteOnly, view.texture().format());
                let view_dimension = TextureViewDimension::D2Array;
                (
                    Type::StorageTexture { access, format, view_dimension },
                    Resource::TextureView(view),
                )
            }
            Self::Sampler(sampler) => {
                (Type::Sampler(wgpu::SamplerBindingType::Filtering), Resource::Sampler(sampler))
            }
            Self::ComparingSampler(sampler) => {
                (Type::Sampler(wgpu::SamplerBindingType::Comparison), Resource::Sampler(sampler))
            }
        }
    }

    fn stages(self) -> ShaderStages {
        match self {
            Self::WrittenStorage { .. } | Self::WrittenLayers(_) => ShaderStages::COMPUTE,
            _ => ShaderStages::VERTEX_FRAGMENT | ShaderStages::COMPUTE,
        }
    }
}

impl Gpu {
    /// The bindings are numbered in order, from 0.
    pub(super) fn group(&self, bindings: &[Binding]) -> Group {
        let (slots, entries): (Vec<_>, Vec<_>) = (0..)
            .zip(bindings)
            .map(|(binding, item)| {
                let (ty, resource) = item.describe();
                let slot = wgpu::BindGroupLayoutEntry {
                    binding,
                    visibility: item.stages(),
                    ty,
                    count: None,
                };
                (slot, wgpu::BindGroupEntry { binding, resource })
            })
            .unzip();
        let layout = self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &slots,
        });
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &entries,
        });
        Group { layout, group }
    }

    /// Without an `entry`, the module has only one.
    pub(super) fn compute(
        &self,
        module: &wgpu::ShaderModule,
        entry: Option<&str>,
        groups: &[&Group],
    ) -> wgpu::ComputePipeline {
        self.kept((module, entry), || {
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: entry,
                layout: Some(&self.layout(&Vec::from_iter(groups.iter().copied().map(Some)))),
                module,
                entry_point: entry,
                compilation_options: Default::default(),
                cache: None,
            })
        })
    }

    /// The groups are numbered in order, from 0.
    pub(super) fn layout(&self, groups: &[Option<&Group>]) -> wgpu::PipelineLayout {
        let layouts: Vec<_> = groups.iter().map(|group| group.map(|group| &group.layout)).collect();
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &layouts,
            ..Default::default()
        })
    }
}
