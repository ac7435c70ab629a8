//! The way to the screen for a software driver. Its pictures are in ordinary memory already, and
//! its own `present` may send each down a socket while nothing else is drawn. Here one picture is
//! put in memory that the screen shares while the driver draws the next.

use crate::render::{Gpu, Readback};
use anyhow::{Result, anyhow};
use std::num::NonZero;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::window::Window;

/// Its bytes are in the order of the screen's own.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;
/// Nothing here waits for the screen's refresh, so this keeps an easy scene from taking every core.
const SHORTEST_FRAME: Duration = Duration::from_millis(12);

pub struct SharedMemory {
    gpu: Gpu,
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    /// The picture that is being drawn, and the room that the one before it has left.
    pending: Option<(Readback, wgpu::SubmissionIndex)>,
    spare: Option<Readback>,
    shown: Instant,
}

impl SharedMemory {
    /// None where the screen has no such thing.
    pub fn new(window: &Arc<Window>, gpu: &Gpu) -> Option<Self> {
        let context = softbuffer::Context::new(Arc::clone(window)).ok()?;
        let surface = softbuffer::Surface::new(&context, Arc::clone(window)).ok()?;
        Some(Self { gpu: gpu.clone(), surface, pending: None, spare: None, shown: Instant::now() })
    }

    /// Takes its pictures from another device.
    pub fn move_to(&mut self, gpu: &Gpu) {
        (self.gpu, self.pending, self.spare) = (gpu.clone(), None, None);
    }

    /// Submits the `work` that draws the `canvas`. If another follows at once, it is shown then.
    pub fn show(
        &mut self,
        work: wgpu::CommandBuffer,
        canvas: &wgpu::Texture,
        another_follows: bool,
    ) -> Result<()> {
        let spare = self.spare.take().filter(|spare| spare.size == canvas.size());
        let readback = spare.unwrap_or_else(|| Readback::new(&self.gpu, canvas.size()));
        let submission = self.gpu.queue.submit([work, readback.copy(&self.gpu, canvas)]);
        self.present()?;
        self.pending = Some((readback, submission));
        if another_follows { Ok(()) } else { self.present() }
    }

    fn present(&mut self) -> Result<()> {
        let Some((readback, submission)) = self.pending.take() else { return Ok(()) };
        let [width, height] = [readback.size.width, readback.size.height]
            .map(|side| NonZero::new(side).unwrap_or(NonZero::<u32>::MIN));
        let refused = |error| anyhow!("the screen would not take a picture: {error}");
        self.surface.resize(width, height).map_err(refused)?;
        let mut pixels = self.surface.buffer_mut().map_err(refused)?;
        let mut lines = pixels.chunks_mut(width.get() as usize);
        readback.each_row(&self.gpu, submission, |row| {
            lines
                .next()
                .into_iter()
                .for_each(|line| bytemuck::cast_slice_mut(line).copy_from_slice(row));
        })?;
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(self.shown.elapsed()));
        (self.shown, self.spare) = (Instant::now(), Some(readback));
        pixels.present().map_err(refused)
    }
}
