//! Arrays of pictures on the GPU.

use super::{Gpu, Quality, Readback, RenderError};
use glam::UVec2;
use image::RgbaImage;
use image::imageops::{FilterType, resize};
use wgpu::util::DeviceExt;

/// Colours are stored with a gamma of 2, which costs a shader one multiplication to undo. An sRGB
/// format takes a software driver a third longer.
pub const COLOR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// For sums of many small parts, and for what may be negative.
pub const FINE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

pub fn descriptor(
    size: UVec2,
    layers: u32,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

pub fn all_layers(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::D2Array),
        ..Default::default()
    })
}

pub fn one_layer(texture: &wgpu::Texture, layer: u32) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::D2),
        base_array_layer: layer,
        array_layer_count: Some(1),
        ..Default::default()
    })
}

impl Gpu {
    /// The images as layers with mipmaps, all stretched to one size whose sides are powers of two.
    pub(super) fn layers(&self, images: &[RgbaImage]) -> wgpu::TextureView {
        let largest =
            images.iter().map(|image| image.dimensions().into()).fold(UVec2::ONE, UVec2::max);
        let most = self.device.limits().max_texture_dimension_2d;
        let size = largest.map(|side| side.next_power_of_two().min(most));
        let mip_level_count = size.max_element().ilog2() + 1;
        let mut bytes = Vec::new();
        for image in images {
            let mut level = resize(image, size.x, size.y, FilterType::Triangle);
            for next in 1..=mip_level_count {
                bytes.extend_from_slice(level.as_raw());
                let half = (size >> next).max(UVec2::ONE);
                level = image::imageops::thumbnail(&level, half.x, half.y);
            }
        }
        let plain = descriptor(
            size,
            images.len() as u32,
            COLOR_FORMAT,
            wgpu::TextureUsages::TEXTURE_BINDING,
        );
        let descriptor = wgpu::TextureDescriptor { mip_level_count, ..plain };
        all_layers(&self.device.create_texture_with_data(
            &self.queue,
            &descriptor,
            wgpu::util::TextureDataOrder::LayerMajor,
            &bytes,
        ))
    }

    /// Waits for the texels of a picture with four bytes to each, row by row.
    pub(super) fn read_texels(&self, texture: &wgpu::Texture) -> Result<Vec<[u8; 4]>, RenderError> {
        let readback = Readback::new(self, texture.size());
        let submission = self.queue.submit([readback.copy(self, texture)]);
        let mut texels = Vec::with_capacity(texture.width() as usize * texture.height() as usize);
        readback.each_row(self, submission, |row| texels.extend_from_slice(row))?;
        Ok(texels)
    }

    /// Anisotropic filtering slows a software driver twentyfold, so it has none at any quality.
    pub(super) fn repeating_sampler(&self, quality: Quality) -> wgpu::Sampler {
        let blends = quality > Quality::Low;
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: if blends {
                wgpu::MipmapFilterMode::Linear
            } else {
                wgpu::MipmapFilterMode::Nearest
            },
            anisotropy_clamp: if blends && !self.is_software() { 8 } else { 1 },
            ..Default::default()
        })
    }
}
