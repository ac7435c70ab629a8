//! The window. The world ticks on a thread of its own and scenes load on others, so a slow frame
//! never slows the world, and nothing stops the frames.

mod costs;
mod desk;
mod display;
mod eye;
mod files;
mod input;
mod job;
mod keys;
mod loader;
mod painter;
mod playback;
mod player;
mod scene;
mod shared_memory;
pub mod simulation;
mod swapchain;
mod tool;
mod ui;
mod watch;
mod window;
mod workings;

pub use costs::{FrameTimes, ms};

use crate::render::Quality;
use crate::run::Run;
use crate::terrain::Progress;
use crate::world::State;
use anyhow::{Result, anyhow};
use glam::UVec2;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use winit::event_loop::EventLoop;

const NO_DISPLAY: &str = "cannot open a window: there is no display, or its libraries are missing
  on Debian and Ubuntu, X11 needs: apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1
  with no display, `sandtable render` draws pictures to files";

pub struct Options {
    pub input: PathBuf,
    /// None leaves it to the screen.
    pub size: Option<UVec2>,
    pub fullscreen: bool,
    pub mute: bool,
    /// None leaves it to the adapter.
    pub quality: Option<Quality>,
    /// None leaves it to the quality.
    pub tolerance_px: Option<f64>,
    /// The world's time at which the window closes by itself.
    pub until: Option<f64>,
    /// Once this is set, it closes.
    pub interrupted: Arc<AtomicBool>,
}

/// An input that the window wants opened.
#[derive(Clone)]
pub struct Order {
    pub input: PathBuf,
    /// Whether it is the scene that the window opens with.
    pub is_first: bool,
    pub progress: Arc<Progress>,
}

/// It is called on another thread.
pub type Reader = Arc<dyn Fn(&Order) -> Result<Run> + Send + Sync>;

pub enum Happening<'a> {
    /// Any scene before it has stopped, and closed its recording.
    Opened(&'a Order, &'a mut Run),
    Ticked(&'a State),
    /// Another input is taking this one's place. A reload is not another input.
    Left(&'a State),
}

pub type Observer<'a> = &'a mut dyn FnMut(Happening) -> Result<()>;

pub struct Closed {
    pub state: State,
    pub times: FrameTimes,
}

impl Order {
    fn of(input: &Path) -> Self {
        Self { input: input.into(), is_first: false, progress: Arc::default() }
    }
}

/// Shows a world until the window is closed. None if that was before it had loaded.
pub fn run(options: Options, read: Reader, observer: Observer) -> Result<Option<Closed>> {
    let costs = costs::Costs::start();
    let loader = loader::Loader::start(read, Order { is_first: true, ..Order::of(&options.input) });
    let Ok(event_loop) = EventLoop::new() else {
        return Err(loader.fault().unwrap_or(anyhow!(NO_DISPLAY)));
    };
    let mut app = window::App::new(options, loader, costs, observer);
    event_loop.run_app(&mut app)?;
    app.finish()
}
