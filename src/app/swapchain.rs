//! The driver's own way to the screen.

use crate::render::Gpu;
use anyhow::{Context, Result};
use std::sync::Arc;
use wgpu::CurrentSurfaceTexture::{Lost, Outdated, Suboptimal, Success};
use wgpu::{TextureFormat, TextureUsages};
use winit::window::Window;

pub struct Swapchain {
    gpu: Gpu,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface must be configured before it is next drawn on.
    stale: bool,
}

impl Swapchain {
    /// With the format of the pictures that it takes.
    pub fn new(
        instance: wgpu::Instance,
        surface: wgpu::Surface<'static>,
        gpu: &Gpu,
    ) -> Result<(Self, TextureFormat)> {
        // The shaders write finished colours, so the surface must not encode them again.
        let (offered, usage) = (surface.get_capabilities(&gpu.adapter), TextureUsages::COPY_DST);
        let plain = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        let format = plain.into_iter().find(|format| offered.formats.contains(format));
        let (format, config) = format
            .filter(|_| offered.usages.contains(usage))
            .zip(surface.get_default_config(&gpu.adapter, 1, 1))
            .context("the graphics driver cannot draw in this window")?;
        let (usage, present_mode) = (usage | config.usage, wgpu::PresentMode::AutoVsync);
        let config = wgpu::SurfaceConfiguration { format, usage, present_mode, ..config };
        Ok((Self { gpu: gpu.clone(), instance, surface, config, stale: true }, format))
    }

    /// Takes its pictures from another device of the same adapter.
    pub fn move_to(&mut self, window: &Arc<Window>, gpu: &Gpu) -> Result<()> {
        self.surface = self.instance.create_surface(Arc::clone(window))?;
        (self.gpu, self.stale) = (gpu.clone(), true);
        Ok(())
    }

    /// Submits the `work` that draws the `canvas`, and says whether the screen took that.
    pub fn show(
        &mut self,
        window: &Arc<Window>,
        work: wgpu::CommandBuffer,
        canvas: &wgpu::Texture,
    ) -> Result<bool> {
        let Some(picture) = self.acquire(window, canvas.size())? else {
            // The renderer counts on its uploads having been made.
            self.gpu.queue.submit([work]);
            return Ok(false);
        };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_texture(
            canvas.as_image_copy(),
            picture.texture.as_image_copy(),
            canvas.size(),
        );
        self.gpu.queue.submit([work, encoder.finish()]);
        window.pre_present_notify();
        self.gpu.queue.present(picture);
        Ok(true)
    }

    fn acquire(
        &mut self,
        window: &Arc<Window>,
        size: wgpu::Extent3d,
    ) -> Result<Option<wgpu::SurfaceTexture>> {
        if self.stale || (size.width, size.height) != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = (size.width, size.height);
            // It fails if a scene that is loading submits work just then, and is tried again.
            let scope = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
            self.surface.configure(&self.gpu.device, &self.config);
            self.stale = pollster::block_on(scope.pop()).is_some();
            if self.stale {
                return Ok(None);
            }
        }
        match self.surface.get_current_texture() {
            Success(picture) | Suboptimal(picture) => Ok(Some(picture)),
            missed => {
                if matches!(missed, Lost) {
                    self.surface = self.instance.create_surface(Arc::clone(window))?;
                }
                self.stale = matches!(missed, Lost | Outdated);
                Ok(None)
            }
        }
    }
}
