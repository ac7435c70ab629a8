//! Opens a scene while the window runs on: first its files are read, then a renderer is made for it
//! and draws once unseen, as a first frame is much the slowest.

use super::display::Display;
use super::job::Job;
use super::{Order, Reader};
use crate::camera::Rig;
use crate::render::{Frame, Gpu, RenderError, Renderer, Settings};
use crate::run::Run;
use crate::world::State;
use anyhow::Result;
use glam::UVec2;

pub struct Loader {
    read: Reader,
    /// What is being opened, or was last.
    pub order: Order,
    reading: Job<Result<Run>>,
    readying: Option<(Run, Job<Result<Renderer, RenderError>>)>,
}

/// Starts to make a renderer for the window.
pub fn renderer(
    display: &Display,
    state: State,
    settings: Settings,
) -> Job<Result<Renderer, RenderError>> {
    let (gpu, format) = (display.gpu.clone(), display.format());
    let size = display.size().unwrap_or(UVec2::ONE);
    Job::start_unbroken(move || {
        // A software driver compiles shaders in its queue, where the window's frames would wait.
        let gpu = if gpu.is_software() { Gpu::on(gpu.adapter)? } else { gpu };
        let mut renderer = Renderer::new(&gpu, &state, settings, format)?;
        let picture = gpu.picture(size, format, wgpu::TextureUsages::RENDER_ATTACHMENT);
        let frame = Frame::at(&state, Rig::default_for(&state).view(&state, size));
        renderer.draw(&frame, &picture.create_view(&Default::default()))?;
        gpu.finish().map(|()| renderer)
    })
}

impl Loader {
    pub fn start(read: Reader, order: Order) -> Self {
        let mut loader =
            Self { read, order: order.clone(), reading: Job::default(), readying: None };
        loader.open(order);
        loader
    }

    /// In place of whatever is being opened.
    pub fn open(&mut self, order: Order) {
        let (read, own) = (self.read.clone(), order.clone());
        (self.order, self.reading, self.readying) = (order, Job::start(move || read(&own)), None);
    }

    /// What it is doing, and how far that has got, if it can be told.
    pub fn progress(&self) -> Option<(&'static str, Option<f64>)> {
        let fraction = self.order.progress.fraction().filter(|&fraction| fraction < 1.0);
        match (self.reading.is_running(), fraction) {
            (true, Some(_)) => Some(("Reading the ground", fraction)),
            (true, None) => Some(("Loading", None)),
            (false, _) => self.readying.as_ref().map(|_| ("Preparing the picture", None)),
        }
    }

    /// The scene, once it is ready to be shown.
    pub fn take(
        &mut self,
        display: &Display,
        settings: &Settings,
    ) -> Result<Option<(Run, Renderer)>> {
        if let Some(run) = self.reading.take().transpose()? {
            let job = renderer(display, run.state().clone(), settings.clone());
            self.readying = Some((run, job));
        }
        let Some(renderer) = self.readying.as_mut().and_then(|(_, job)| job.take()) else {
            return Ok(None);
        };
        let run = self.readying.take().map(|(run, _)| run);
        Ok(run.zip(Some(renderer?)))
    }

    /// Waits for the files to be read, to learn of any fault in them.
    pub fn fault(mut self) -> Option<anyhow::Error> {
        self.reading.wait()?.err()
    }
}
