//! The window, its surface, and the way of a frame to the screen.

use super::Options;
use super::painter::{Overlay, Painter};
use crate::render::{self, Frame, Gpu, RenderError, Renderer, TerrainCost};
use anyhow::{Context, Result};
use glam::UVec2;
use image::RgbImage;
use std::sync::Arc;
use std::time::{Duration, Instant};
use wgpu::CurrentSurfaceTexture::{Lost, Outdated, Suboptimal, Success};
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);
/// Behind the interface until there is a world.
const BLANK: wgpu::Color = wgpu::Color { r: 0.067, g: 0.082, b: 0.102, a: 1.0 };

pub struct Display {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    pub painter: Painter,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface must be configured before it is next drawn on.
    stale: bool,
}

/// A renderer, and what it is to draw.
pub type World<'a> = (&'a mut Renderer, Frame<'a>);

pub struct Shown {
    pub terrain: TerrainCost,
    /// For the driver and the screen.
    pub waited: Duration,
}

/// A screen of twice the density has twice the pixels, if they fit.
fn usual_size(event_loop: &ActiveEventLoop) -> UVec2 {
    let screen = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let times = screen.map_or(1, |screen| {
        let fits = UVec2::new(screen.size().width, screen.size().height) / USUAL_SIZE;
        fits.min_element().min(screen.scale_factor() as u32)
    });
    USUAL_SIZE * times.max(1)
}

impl Display {
    pub fn open(event_loop: &ActiveEventLoop, options: &Options) -> Result<Self> {
        let size = options.size.unwrap_or_else(|| usual_size(event_loop));
        let attributes = Window::default_attributes()
            .with_title("Sandtable")
            .with_inner_size(PhysicalSize::new(size.x, size.y))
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
        let painter = Painter::new(&gpu, format);
        Ok(Self { window, gpu, painter, instance, surface, config, stale: true })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// None while the window is minimised.
    pub fn size(&self) -> Option<UVec2> {
        let PhysicalSize { width, height } = self.window.inner_size();
        let most = self.gpu.device.limits().max_texture_dimension_2d;
        let is_seen = width > 0 && height > 0 && self.window.is_minimized() != Some(true);
        is_seen.then_some(UVec2::new(width, height).min(UVec2::splat(most)))
    }

    pub fn toggle_fullscreen(&self) {
        let is_windowed = self.window.fullscreen().is_none();
        self.window.set_fullscreen(is_windowed.then_some(Fullscreen::Borderless(None)));
    }

    /// None if the surface had no picture to give.
    pub fn show(
        &mut self,
        size: UVec2,
        world: Option<World>,
        overlay: &Overlay,
    ) -> Result<Option<Shown>> {
        let started = Instant::now();
        let Some(picture) = self.acquire(size)? else {
            return Ok(self.gpu.check().map(|()| None)?);
        };
        let mut waited = started.elapsed();
        let terrain = self.draw(&picture.texture, world, overlay)?;
        let started = Instant::now();
        self.window.pre_present_notify();
        self.gpu.queue.present(picture);
        waited += started.elapsed();
        Ok(Some(Shown { terrain, waited }))
    }

    /// The same picture, for a file.
    pub fn capture(
        &self,
        size: UVec2,
        world: Option<World>,
        overlay: &Overlay,
    ) -> Result<RgbImage> {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let picture = self.gpu.picture(size, self.format(), usage);
        self.draw(&picture, world, overlay)?;
        Ok(self.gpu.colors(&picture)?)
    }

    fn acquire(&mut self, size: UVec2) -> Result<Option<wgpu::SurfaceTexture>> {
        if self.stale || size != UVec2::new(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size.into();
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
                    self.surface = self.instance.create_surface(Arc::clone(&self.window))?;
                }
                self.stale = matches!(missed, Lost | Outdated);
                Ok(None)
            }
        }
    }

    fn draw(
        &self,
        picture: &wgpu::Texture,
        world: Option<World>,
        overlay: &Overlay,
    ) -> Result<TerrainCost> {
        let view = picture.create_view(&Default::default());
        let (cost, load) = match world {
            Some((renderer, frame)) => (renderer.draw(&frame, &view)?, wgpu::LoadOp::Load),
            None => (TerrainCost::default(), wgpu::LoadOp::Clear(BLANK)),
        };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = render::begin(&mut encoder, Some(render::attach(&view, load)), None);
        self.painter.draw(&mut pass, overlay, UVec2::new(picture.width(), picture.height()));
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        Ok(self.gpu.check().map(|()| cost)?)
    }
}
