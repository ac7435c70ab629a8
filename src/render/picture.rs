//! Plain pictures on the GPU, for those who draw with a renderer.

use super::{Gpu, RenderError, texture};
use glam::UVec2;
use image::RgbImage;
use wgpu::{TextureFormat, TextureUsages};

impl Gpu {
    pub fn picture(
        &self,
        size: UVec2,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&texture::descriptor(size, 1, format, usage))
    }

    /// Waits for all that has been drawn on it.
    pub fn colors(&self, picture: &wgpu::Texture) -> Result<RgbImage, RenderError> {
        let is_reversed = picture.format() == TextureFormat::Bgra8Unorm;
        let color = |[r, g, b, _]: [u8; 4]| if is_reversed { [b, g, r] } else { [r, g, b] };
        let colors = Vec::from_iter(self.read_texels(picture)?.into_iter().map(color));
        let image = RgbImage::from_vec(picture.width(), picture.height(), colors.into_flattened());
        Ok(image.expect("there is a texel for each pixel"))
    }
}
