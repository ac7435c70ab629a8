//! The window's surface, and the renderer that draws on it.

use super::Options;
use crate::progress;
use crate::render::{Frame, Gpu, RenderError, Renderer, Settings};
use crate::world::State;
use anyhow::{Context, Result};
use glam::UVec2;
use std::sync::Arc;
use wgpu::CurrentSurfaceTexture::{Lost, Outdated, Suboptimal, Success};
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

pub struct Display {
    pub window: Arc<Window>,
    instance: wgpu::Instance,
    gpu: Gpu,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface must be configured before it is next drawn on.
    stale: bool,
    renderer: Renderer,
}

impl Display {
    pub fn open(event_loop: &ActiveEventLoop, options: &Options, state: &State) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("Sandtable")
            .with_inner_size(PhysicalSize::new(options.size.x, options.size.y))
            .with_fullscreen(options.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window = Arc::new(event_loop.create_window(attributes)?);
        let instance = Gpu::instance();
        let surface =
            instance.create_surface(Arc::clone(&window)).map_err(|_| RenderError::NoDriver)?;
        let gpu = Gpu::open(&instance, Some(&surface))?;

        // The shaders write finished colours, so the surface must not encode them again.
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let format = plain.into_iter().find(|format| formats.contains(format));
        let (format, config) = format
            .zip(surface.get_default_config(&gpu.adapter, 1, 1))
            .context("the graphics driver cannot draw in this window")?;
        let config = wgpu::SurfaceConfiguration {
            format,
            present_mode: wgpu::PresentMode::AutoVsync,
            ..config
        };

        let mut settings = Settings::of(options.quality.unwrap_or_else(|| gpu.fitting_quality()));
        settings.tolerance_px = options.tolerance_px.unwrap_or(settings.tolerance_px);
        let renderer = progress::busy(|| Renderer::new(&gpu, state, settings, format))?;
        Ok(Self { window, instance, gpu, surface, config, stale: true, renderer })
    }

    /// None while the window is minimised.
    pub fn size(&self) -> Option<UVec2> {
        let PhysicalSize { width, height } = self.window.inner_size();
        (width > 0 && height > 0).then_some(UVec2::new(width, height))
    }

    /// Says whether the frame reached the screen.
    pub fn show(&mut self, frame: &Frame) -> Result<bool> {
        let size = frame.view.size;
        if std::mem::take(&mut self.stale)
            || size != UVec2::new(self.config.width, self.config.height)
        {
            (self.config.width, self.config.height) = size.into();
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let picture = match self.surface.get_current_texture() {
            Success(picture) | Suboptimal(picture) => picture,
            missed => {
                if matches!(missed, Lost) {
                    self.surface = self.instance.create_surface(Arc::clone(&self.window))?;
                }
                self.stale = matches!(missed, Lost | Outdated);
                return Ok(self.gpu.check().map(|()| false)?);
            }
        };
        self.renderer.draw(frame, &picture.texture.create_view(&Default::default()))?;
        self.window.pre_present_notify();
        self.gpu.queue.present(picture);
        Ok(true)
    }
}
