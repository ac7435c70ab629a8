//! A clipmap's texture, kept in step with it.

use super::binding::Binding;
use super::scatter::Scatter;
use super::{Gpu, Settings, shader, targets, texture};
use crate::lod::{Clipmap, PageUpload};
use glam::{DVec2, UVec2, Vec2};
use wgpu::TextureUsages;

pub struct ClipmapTexture {
    pub layers: wgpu::TextureView,
    pages: Scatter,
}

/// How to find a point in a clipmap, as `shaders/ground.wgsl` describes.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct ClipmapUniform {
    eye_uv: Vec2,
    uv_per_metre: Vec2,
    reach_uv: f32,
    texel_uv: f32,
    top_level: f32,
    unused: f32,
}

impl ClipmapTexture {
    pub fn new(gpu: &Gpu, settings: &Settings, clipmap: &Clipmap) -> Self {
        let usage = TextureUsages::TEXTURE_BINDING
            | TextureUsages::STORAGE_BINDING
            | TextureUsages::RENDER_ATTACHMENT;
        let size = UVec2::splat(clipmap.texels());
        let texture = gpu.device.create_texture(&texture::descriptor(
            size,
            clipmap.levels(),
            texture::COLOR_FORMAT,
            usage,
        ));
        let blank = wgpu::Color { r: 128.0 / 255.0, g: 128.0 / 255.0, b: 0.0, a: 0.0 };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for level in 0..clipmap.levels() {
            let layer = texture::one_layer(&texture, level);
            targets::begin(
                &mut encoder,
                Some(targets::attach(&layer, wgpu::LoadOp::Clear(blank))),
                None,
            );
        }
        gpu.queue.submit([encoder.finish()]);
        let layers = texture::all_layers(&texture);
        Self {
            pages: Scatter::new(
                gpu,
                settings,
                shader::UPLOAD_PAGES,
                Binding::WrittenLayers(&layers),
                1,
            ),
            layers,
        }
    }

    pub fn upload(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, pages: &[PageUpload]) {
        self.pages.run(gpu, encoder, pages, Binding::WrittenLayers(&self.layers));
    }
}

impl ClipmapUniform {
    /// `eye_m` is measured from the map's north-west corner, and `texel_m` is that of level 0.
    pub fn new(clipmap: &Clipmap, eye_m: DVec2, texel_m: DVec2) -> Self {
        let texels = clipmap.texels() as f32;
        let uv_per_metre = (texel_m * f64::from(texels)).recip();
        let top_level = clipmap.levels() - 1;
        Self {
            // Every level wraps round within the top level's width.
            eye_uv: (eye_m * uv_per_metre % f64::from(1 << top_level)).as_vec2(),
            uv_per_metre: uv_per_metre.as_vec2(),
            reach_uv: clipmap.reach_texels() / texels,
            texel_uv: texels.recip(),
            top_level: top_level as f32,
            unused: 0.0,
        }
    }
}
