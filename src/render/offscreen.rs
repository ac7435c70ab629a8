//! Drawing with no window, and reading the pixels back.

use super::{Frame, Gpu, RenderError, Renderer, Settings, TerrainCost, texture};
use crate::camera::NEAR_M;
use crate::world::State;
use glam::UVec2;
use image::{GrayImage, RgbImage};
use wgpu::TextureUsages;

/// The readers give what the last [`Self::draw`] left.
pub struct Offscreen {
    gpu: Gpu,
    renderer: Renderer,
    picture: wgpu::TextureView,
    size: UVec2,
}

impl Offscreen {
    pub fn new(
        gpu: &Gpu,
        state: &State,
        settings: Settings,
        size: UVec2,
    ) -> Result<Self, RenderError> {
        let most = gpu.device.limits().max_texture_dimension_2d;
        if size.max_element() > most {
            return Err(RenderError::TooLarge(most));
        }
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let picture = gpu.picture(size, texture::COLOR_FORMAT, usage);
        let settings = Settings { most_rows: size.y, ..settings };
        let renderer = Renderer::new(gpu, state, settings, texture::COLOR_FORMAT)?;
        Ok(Self {
            gpu: gpu.clone(),
            renderer,
            picture: picture.create_view(&Default::default()),
            size,
        })
    }

    /// Hands the frame to the driver. The readers wait for it.
    pub fn start(&mut self, frame: &Frame) -> Result<TerrainCost, RenderError> {
        self.renderer.draw(frame, &self.picture)
    }

    /// Returns once the frame is finished.
    pub fn draw(&mut self, frame: &Frame) -> Result<TerrainCost, RenderError> {
        let cost = self.start(frame)?;
        self.gpu.finish().map(|()| cost)
    }

    pub fn particles(&self) -> u32 {
        self.renderer.particles()
    }

    pub fn color(&self) -> Result<RgbImage, RenderError> {
        self.gpu.colors(self.picture.texture())
    }

    /// For [`super::Output::Labels`].
    pub fn labels(&self) -> Result<GrayImage, RenderError> {
        Ok(self.labels_and_indices()?.0)
    }

    /// Also, row by row, which of the world's buildings or vehicles a pixel of that class shows.
    pub fn labels_and_indices(&self) -> Result<(GrayImage, Vec<u16>), RenderError> {
        let texels = self.gpu.read_texels(self.picture.texture())?.into_iter();
        let (classes, indices) =
            texels.map(|[low, high, _, class]| (class, u16::from_le_bytes([low, high]))).unzip();
        let labels = GrayImage::from_vec(self.size.x, self.size.y, classes);
        Ok((labels.expect("there is a texel for each pixel"), indices))
    }

    /// For depth or labels: metres along the view axis, row by row, infinite for the sky.
    pub fn depth_m(&self) -> Result<Vec<f32>, RenderError> {
        let texels = self.gpu.read_texels(self.renderer.targets.depth.texture())?;
        Ok(texels.into_iter().map(|texel| NEAR_M / f32::from_ne_bytes(texel)).collect())
    }
}
