//! The window, and the way of a frame to it.

use super::Options;
use super::painter::{Overlay, Painter};
use super::shared_memory::{self, SharedMemory};
use super::swapchain::Swapchain;
use crate::render::{self, Frame, Gpu, RenderError, Renderer, TerrainCost};
use anyhow::Result;
use glam::UVec2;
use image::RgbImage;
use std::sync::Arc;
use std::time::{Duration, Instant};
use wgpu::TextureUsages;
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);
/// Behind the interface until there is a world.
const BLANK: wgpu::Color = wgpu::Color { r: 0.067, g: 0.082, b: 0.102, a: 1.0 };
const CANVAS: TextureUsages = TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::COPY_SRC);

pub struct Display {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    pub painter: Painter,
    /// A frame is drawn here, so that it can be prepared before the screen has room for it.
    canvas: wgpu::Texture,
    screen: Screen,
}

enum Screen {
    Swapchain(Swapchain),
    SharedMemory(SharedMemory),
}

/// A renderer, and what it is to draw.
pub type World<'a> = (&'a mut Renderer, Frame<'a>);

pub struct Shown {
    /// Whether the screen took it.
    pub is_seen: bool,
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

        let (screen, format) = match gpu.is_software().then(|| SharedMemory::new(&window, &gpu)) {
            Some(Some(shared)) => (Screen::SharedMemory(shared), shared_memory::FORMAT),
            _ => {
                let (swapchain, format) = Swapchain::new(instance, surface, &gpu)?;
                (Screen::Swapchain(swapchain), format)
            }
        };
        let (painter, canvas) =
            (Painter::new(&gpu, format), gpu.picture(UVec2::ONE, format, CANVAS));
        Ok(Self { window, gpu, painter, canvas, screen })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.canvas.format()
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

    pub fn show(&mut self, size: UVec2, world: Option<World>, overlay: &Overlay) -> Result<Shown> {
        let drawer = world.as_ref().map(|(renderer, _)| renderer.gpu());
        // The first picture from a device is not put off.
        let is_routine = drawer.is_some_and(|gpu| gpu.device == self.gpu.device);
        if let Some(gpu) = drawer.filter(|_| !is_routine) {
            self.move_to(gpu)?;
        }
        if size != UVec2::new(self.canvas.width(), self.canvas.height()) {
            self.canvas = self.gpu.picture(size, self.format(), CANVAS);
        }
        let view = self.canvas.create_view(&Default::default());
        let ((mut encoder, terrain), load) = match world {
            Some((renderer, frame)) => (renderer.encode(&frame, &view), wgpu::LoadOp::Load),
            None => {
                let encoder = self.gpu.device.create_command_encoder(&Default::default());
                ((encoder, TerrainCost::default()), wgpu::LoadOp::Clear(BLANK))
            }
        };
        let mut pass = render::begin(&mut encoder, Some(render::attach(&view, load)), None);
        self.painter.draw(&mut pass, overlay, size);
        drop(pass);
        let (work, started) = (encoder.finish(), Instant::now());
        let is_seen = match &mut self.screen {
            Screen::Swapchain(screen) => screen.show(&self.window, work, &self.canvas)?,
            Screen::SharedMemory(screen) => {
                screen.show(work, &self.canvas, is_routine).map(|()| true)?
            }
        };
        self.gpu.check()?;
        Ok(Shown { is_seen, terrain, waited: started.elapsed() })
    }

    /// Draws with another device of the same adapter from now on.
    fn move_to(&mut self, gpu: &Gpu) -> Result<()> {
        match &mut self.screen {
            Screen::Swapchain(screen) => screen.move_to(&self.window, gpu)?,
            Screen::SharedMemory(screen) => screen.move_to(gpu),
        }
        self.painter = self.painter.moved_to(gpu, self.format());
        (self.gpu, self.canvas) = (gpu.clone(), gpu.picture(UVec2::ONE, self.format(), CANVAS));
        Ok(())
    }

    /// The last frame.
    pub fn capture(&self) -> Result<RgbImage, RenderError> {
        self.gpu.colors(&self.canvas)
    }
}
