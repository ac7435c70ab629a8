//! The window's events, passed on to the player.

use super::display::Display;
use super::keys::HeldKeys;
use super::player::Player;
use super::tool::{Ray, Tool};
use super::{CONTROLS, Options};
use crate::camera::{Rig, View};
use crate::render::Frame;
use crate::run::Run;
use crate::world::{Command, State};
use anyhow::Result;
use glam::DVec2;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{Key, KeyCode, ModifiersState, PhysicalKey};
use winit::window::WindowId;

const ORBIT_RAD_PER_PX: f64 = 0.005;
const PIXELS_PER_NOTCH: f64 = 40.0;
/// Window managers are slow to redraw a title.
const TITLE_PERIOD: Duration = Duration::from_millis(200);
/// How often ticks are taken in while the window cannot be seen.
const HIDDEN_PERIOD: Duration = Duration::from_millis(50);

pub struct App<'a> {
    start: State,
    run: Option<Run>,
    options: Options,
    after_tick: &'a mut dyn FnMut(&State) -> Result<()>,
    open: Option<Open>,
    failure: Option<anyhow::Error>,
}

struct Open {
    display: Display,
    player: Player,
    /// What was last on screen: a click lands on what the user saw.
    shown: Option<View>,
    cursor: DVec2,
    orbiting: bool,
    modifiers: ModifiersState,
    titled: Instant,
}

impl<'a> App<'a> {
    pub fn new(
        run: Run,
        options: Options,
        after_tick: &'a mut dyn FnMut(&State) -> Result<()>,
    ) -> Self {
        Self {
            start: run.state().clone(),
            run: Some(run),
            options,
            after_tick,
            open: None,
            failure: None,
        }
    }

    pub fn finish(self) -> Result<State> {
        let state = self.open.map_or(self.start, |open| open.player.state().clone());
        self.failure.map_or(Ok(state), Err)
    }

    fn open(&mut self, run: Run, event_loop: &ActiveEventLoop) -> Result<()> {
        let mut display = Display::open(event_loop, &self.options, &self.start)?;
        // The first frame is much the slowest, so the clock starts after it.
        let shown =
            display.size().map(|size| Rig::default_for(&self.start).view(&self.start, size));
        if let Some(view) = shown {
            display.show(&Frame::at(&self.start, view))?;
        }
        eprintln!("{CONTROLS}");
        display.window.request_redraw();
        self.open = Some(Open {
            display,
            player: Player::start(run),
            shown,
            cursor: DVec2::ZERO,
            orbiting: false,
            modifiers: ModifiersState::empty(),
            titled: Instant::now(),
        });
        Ok(())
    }

    fn stop_on_failure(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if let Err(error) = result {
            self.failure.get_or_insert(error);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(run) = self.run.take() {
            let result = self.open(run, event_loop);
            self.stop_on_failure(event_loop, result);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = self.open.as_mut().filter(|_| !event_loop.exiting()) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::KeyboardInput { event, .. } if open.asks_to_quit(&event) => {
                event_loop.exit()
            }
            WindowEvent::RedrawRequested => {
                let result = open.player.catch_up(self.after_tick).and_then(|()| open.draw());
                self.stop_on_failure(event_loop, result);
            }
            event => open.take(event),
        }
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if let (Some(open), StartCause::ResumeTimeReached { .. }) = (&mut self.open, cause) {
            open.display.window.request_redraw();
            let result = open.player.catch_up(self.after_tick);
            self.stop_on_failure(event_loop, result);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        event_loop.set_control_flow(ControlFlow::wait_duration(HIDDEN_PERIOD));
    }
}

impl Open {
    fn draw(&mut self) -> Result<()> {
        let Some(size) = self.display.size() else { return Ok(()) };
        self.player.fly();
        let frame = self.player.frame(size);
        if self.display.show(&frame)? {
            self.shown = Some(frame.view);
            self.display.window.request_redraw();
        }
        if self.titled.elapsed() > TITLE_PERIOD {
            self.titled = Instant::now();
            self.display.window.set_title(&self.player.title());
        }
        Ok(())
    }

    fn use_tool(&mut self, action: fn(&mut Tool, &State, Ray) -> Option<Command>) {
        if let Some(view) = &self.shown {
            self.player.use_tool(view, self.cursor + 0.5, action);
        }
    }

    fn asks_to_quit(&self, event: &KeyEvent) -> bool {
        (self.modifiers.control_key() || self.modifiers.super_key())
            && event.logical_key == Key::Character("q".into())
    }

    fn take(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let PhysicalKey::Code(key) = event.physical_key else { return };
                let down = event.state.is_pressed();
                self.player.hold(|keys| keys.set(key, down));
                match key {
                    _ if !down || event.repeat || is_synthetic || self.modifiers.alt_key() => {}
                    KeyCode::Escape => self.display.window.set_fullscreen(None),
                    _ => self.player.press(key),
                }
            }
            // The release of a key goes to whichever window has the focus by then.
            WindowEvent::Focused(false) => {
                self.orbiting = false;
                self.player.hold(|keys| *keys = HeldKeys::default());
            }
            WindowEvent::CursorMoved { position, .. } => {
                let before =
                    std::mem::replace(&mut self.cursor, DVec2::new(position.x, position.y));
                self.use_tool(Tool::drag);
                if self.orbiting {
                    let turn = (self.cursor - before) * ORBIT_RAD_PER_PX;
                    self.player.move_camera(|rig, _| rig.turn(-turn.x, -turn.y));
                }
            }
            WindowEvent::MouseInput { button: MouseButton::Right, state, .. } => {
                self.orbiting = state.is_pressed()
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                self.use_tool(if state.is_pressed() { Tool::press } else { Tool::release });
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => f64::from(lines),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
                };
                self.player.move_camera(|rig, state| rig.zoom(notches, state));
            }
            _ => {}
        }
    }
}
