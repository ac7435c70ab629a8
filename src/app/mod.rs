//! The window. The world ticks on a thread of its own, so the next tick is computed while the last
//! is drawn, and a slow frame never slows the world.

mod display;
mod keys;
mod player;
pub mod simulation;
mod tool;
mod window;

use crate::render::Quality;
use crate::run::Run;
use crate::world::State;
use anyhow::{Context, Result};
use glam::UVec2;
use winit::event_loop::EventLoop;

const CONTROLS: &str = "\
Arrows or WASD: drive    Space: handbrake    R: set upright    Tab: next vehicle
J L, I K, U O, N M: slew or turret, boom or bed, stick, bucket
Left button: use the tool    1, 2: explosion, trench    [ ]: smaller, larger
Right drag, wheel: orbit, zoom    C: next camera (the free one flies with WASD, E and Q)
P: pause    , .: slower, faster    F5: restart    Ctrl+Q: quit";

const NO_DISPLAY: &str = "cannot open a window: there is no display, or its libraries are missing
  on Debian and Ubuntu, X11 needs: apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1
  with no display, `sandtable render` draws pictures to files";

pub struct Options {
    pub size: UVec2,
    pub fullscreen: bool,
    /// None leaves it to the adapter.
    pub quality: Option<Quality>,
    /// None leaves it to the quality.
    pub tolerance_px: Option<f64>,
}

/// Shows the world until the window is closed, and returns it as it then is. Every tick on the way
/// is handed to `after_tick`.
pub fn run(
    run: Run,
    options: Options,
    after_tick: &mut dyn FnMut(&State) -> Result<()>,
) -> Result<State> {
    let event_loop = EventLoop::new().ok().context(NO_DISPLAY)?;
    let mut app = window::App::new(run, options, after_tick);
    event_loop.run_app(&mut app)?;
    app.finish()
}
