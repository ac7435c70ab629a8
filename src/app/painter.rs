//! Draws egui's triangles. `egui-wgpu` would, but its shader has branches that a software driver
//! pays for at every pixel: this one is a single sample.

use crate::render::Gpu;
use egui::epaint::{ClippedPrimitive, ImageData, ImageDelta, Mesh, Primitive, Vertex};
use egui::{TextureId, TexturesDelta};
use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, TextureUsages};

/// One frame of the interface.
pub struct Overlay {
    pub primitives: Vec<ClippedPrimitive>,
    pub pixels_per_point: f32,
}

pub struct Painter {
    gpu: Gpu,
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
    textures: FxHashMap<TextureId, Texture>,
}

struct Texture {
    picture: wgpu::Texture,
    group: wgpu::BindGroup,
    /// All that has been written to it, to be written again on another device.
    history: Vec<ImageDelta>,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let module =
            gpu.device.create_shader_module(wgpu::include_wgsl!("../../shaders/interface.wgsl"));
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("interface"),
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: size_of::<Vertex>() as u64,
                    step_mode: wgpu::VertexStepMode::Vertex,
                    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
                })],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self {
            gpu: gpu.clone(),
            pipeline,
            sampler: gpu.clamping_sampler(),
            textures: Default::default(),
        }
    }

    /// The same, for another device.
    pub fn moved_to(&self, gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let mut moved = Self::new(gpu, format);
        for (&id, texture) in &self.textures {
            texture.history.iter().for_each(|delta| moved.upload(id, delta));
        }
        moved
    }

    pub fn update(&mut self, mut changes: TexturesDelta) {
        for (id, deltas) in changes.set.drain() {
            deltas.iter().for_each(|delta| self.upload(id, delta));
        }
        changes.free.drain().for_each(|id| drop(self.textures.remove(&id)));
    }

    fn upload(&mut self, id: TextureId, delta: &ImageDelta) {
        let ImageDelta { image: ImageData::Color(image), pos, .. } = delta;
        let [width, height] = image.resolution().map(|side| side as u32);
        if pos.is_none() {
            let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
            let picture =
                self.gpu.picture(UVec2::new(width, height), wgpu::TextureFormat::Rgba8Unorm, usage);
            let view = picture.create_view(&Default::default());
            let group = self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.pipeline.get_bind_group_layout(0),
                entries: &[
                    wgpu::BindGroupEntry {
                        binding: 0,
                        resource: wgpu::BindingResource::TextureView(&view),
                    },
                    wgpu::BindGroupEntry {
                        binding: 1,
                        resource: wgpu::BindingResource::Sampler(&self.sampler),
                    },
                ],
            });
            self.textures.insert(id, Texture { picture, group, history: Vec::new() });
        }
        let Some(texture) = self.textures.get_mut(&id) else { return };
        texture.history.push(delta.clone());
        let [x, y] = pos.unwrap_or_default().map(|start| start as u32);
        let origin = wgpu::Origin3d { x, y, z: 0 };
        self.gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..texture.picture.as_image_copy() },
            image.as_raw(),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    /// Nothing of ours needs clipping, so all of it goes in one buffer.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, overlay: &Overlay, size: UVec2) {
        let (mut all, mut runs) = (Mesh::default(), Vec::new());
        for clipped in &overlay.primitives {
            let Primitive::Mesh(mesh) = &clipped.primitive else { continue };
            let (first, base) = (all.indices.len() as u32, all.vertices.len() as i32);
            all.indices.extend(&mesh.indices);
            all.vertices.extend(&mesh.vertices);
            let group = self.textures.get(&mesh.texture_id).map(|texture| &texture.group);
            runs.extend(group.map(|group| (group, first..all.indices.len() as u32, base)));
        }
        if all.indices.is_empty() {
            return;
        }
        let scale = Vec2::new(2.0, -2.0) * overlay.pixels_per_point / size.as_vec2();
        for Vertex { pos, .. } in &mut all.vertices {
            *pos = egui::pos2(pos.x * scale.x - 1.0, pos.y * scale.y + 1.0);
        }
        let buffer = |contents, usage| {
            self.gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };
        let vertices = buffer(bytemuck::cast_slice(&all.vertices), BufferUsages::VERTEX);
        let indices = buffer(bytemuck::cast_slice(&all.indices), BufferUsages::INDEX);
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        for (group, indices, base) in runs {
            pass.set_bind_group(0, group, &[]);
            pass.draw_indexed(indices, base, 0..1);
        }
    }
}
