//! The event loop's side of the window: when it opens, draws and closes.

use super::costs::Costs;
use super::desk::Desk;
use super::display::Display;
use super::loader::Loader;
use super::{Closed, Happening, Observer, Options, job};
use crate::world::{State, tick_at};
use anyhow::Result;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

/// When no frame has been asked for in this long, as while the window is hidden or its first scene
/// loads, a timer does the asking.
const IDLE_PERIOD: Duration = Duration::from_millis(50);

pub struct App<'a> {
    options: Options,
    observer: Observer<'a>,
    /// What is under way before there is a window.
    waiting: Option<(Loader, Costs)>,
    desk: Option<Desk>,
    next_turn: Instant,
    failure: Option<anyhow::Error>,
}

impl<'a> App<'a> {
    pub fn new(options: Options, loader: Loader, costs: Costs, observer: Observer<'a>) -> Self {
        let waiting = Some((loader, costs));
        Self { options, observer, waiting, desk: None, next_turn: Instant::now(), failure: None }
    }

    /// None if the window was closed before it had a scene.
    pub fn finish(mut self) -> Result<Option<Closed>> {
        let after_tick = &mut |state: &State| (self.observer)(Happening::Ticked(state));
        let scene = self.desk.as_mut().and_then(|desk| desk.scene.as_mut());
        let finished = scene.map_or(Ok(()), |scene| scene.player.playback.finish(after_tick));
        self.desk.iter().for_each(|desk| desk.display.window.set_visible(false));
        job::finish_all();
        let Some(Desk { scene: Some(scene), costs, .. }) = self.desk else {
            return self.failure.map_or(Ok(None), Err);
        };
        self.failure.map_or(Ok(()), Err)?;
        finished?;
        Ok(Some(Closed { state: scene.player.state().clone(), times: costs.times }))
    }

    /// Does some work at the desk, and closes the window if that fails or it is time to.
    fn turn(
        &mut self,
        event_loop: &ActiveEventLoop,
        work: impl FnOnce(&mut Desk, Observer) -> Result<()>,
    ) {
        let Some(desk) = self.desk.as_mut().filter(|_| !event_loop.exiting()) else { return };
        self.failure = work(desk, self.observer).err();
        let ticks = desk.scene.as_ref().map(|scene| &scene.player.playback).zip(self.options.until);
        let is_over = ticks.is_some_and(|(playback, until)| {
            playback.state().ticks >= tick_at(until) || playback.has_ended()
        });
        let is_asked = desk.wants_to_close || self.options.interrupted.load(Ordering::Relaxed);
        if self.failure.is_some() || is_asked || is_over {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((loader, costs)) = self.waiting.take() else { return };
        match Display::open(event_loop, &self.options) {
            Ok(display) => self.desk = Some(Desk::new(display, &self.options, loader, costs)),
            Err(error) => {
                self.failure = Some(loader.fault().unwrap_or(error));
                event_loop.exit();
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                self.turn(event_loop, |desk, observer| {
                    desk.catch_up(observer).and_then(|()| desk.draw())
                });
                self.next_turn = Instant::now() + IDLE_PERIOD;
            }
            event => self.turn(event_loop, |desk, _| {
                desk.take(event);
                Ok(())
            }),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.next_turn <= Instant::now() {
            self.turn(event_loop, |desk, observer| {
                desk.display.window.request_redraw();
                desk.catch_up(observer)
            });
            self.next_turn = Instant::now() + IDLE_PERIOD;
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_turn));
    }
}
