//! A clipmap's texture, kept in step with it.

use super::binding::Binding;
use super::scatter::Scatter;
use super::{Gpu, Settings, shader, targets, texture};
use crate::lod::{Clipmap, PageUpload};
use glam::{IVec2, UVec2};
use wgpu::TextureUsages;

pub struct ClipmapTexture {
    pub layers: wgpu::TextureView,
    pages: Scatter,
}

/// The layers of a clipmap, as blank as [`crate::lod::Clipmap`] takes them to be.
pub fn blank_layers(gpu: &Gpu, clipmap: &Clipmap, usage: TextureUsages) -> wgpu::TextureView {
    let usage = usage | TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT;
    let (size, layers) = (UVec2::splat(clipmap.texels()), clipmap.levels().len() as u32);
    let texture =
        gpu.device.create_texture(&texture::descriptor(size, layers, texture::COLOR_FORMAT, usage));
    let blank = wgpu::Color { r: 128.0 / 255.0, g: 128.0 / 255.0, b: 0.0, a: 0.0 };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    for layer in 0..layers {
        let layer = texture::one_layer(&texture, layer);
        targets::begin(
            &mut encoder,
            Some(targets::attach(&layer, wgpu::LoadOp::Clear(blank))),
            None,
        );
    }
    gpu.queue.submit([encoder.finish()]);
    texture::all_layers(&texture)
}

/// Its finest level and its coarsest, as `shaders/clipmap.wgsl` takes them.
pub fn span(clipmap: &Clipmap) -> IVec2 {
    IVec2::new(clipmap.levels().start as i32, clipmap.levels().end as i32 - 1)
}

impl ClipmapTexture {
    pub fn new(gpu: &Gpu, settings: &Settings, clipmap: &Clipmap) -> Self {
        let layers = blank_layers(gpu, clipmap, TextureUsages::STORAGE_BINDING);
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
