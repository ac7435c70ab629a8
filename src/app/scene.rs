//! An input that is open in the window, with all that goes when another takes its place.

use super::display::{Display, World};
use super::job::Job;
use super::loader;
use super::player::Player;
use super::ui::{Minimap, dial};
use super::workings::Workings;
use crate::camera::View;
use crate::render::{Quality, RenderError, Renderer, Settings};
use crate::run::Run;
use glam::UVec2;
use std::path::PathBuf;
use std::sync::Arc;

pub struct Scene {
    pub input: PathBuf,
    pub player: Player,
    pub renderer: Renderer,
    /// The hour that the menu asks for.
    pub hour: f64,
    /// The quality and the hour of the newest renderer, which may still be on its way.
    look: (Quality, f64),
    next_renderer: Job<Result<Renderer, RenderError>>,
    pub minimap: Minimap,
    pub workings: Workings,
    /// What was last on screen: a click lands on what the user saw.
    pub shown: Option<View>,
}

impl Scene {
    pub fn start(input: PathBuf, run: Run, renderer: Renderer) -> Self {
        let hour = run.state().scenario.sky.hour;
        Self {
            input,
            player: Player::start(run),
            hour,
            look: (renderer.quality(), hour),
            renderer,
            next_renderer: Job::default(),
            minimap: Minimap::default(),
            workings: Workings::default(),
            shown: None,
        }
    }

    /// A renderer keeps the quality and the sky that it was made with, so a change takes a new one.
    pub fn keep_look(&mut self, display: &Display, settings: &Settings) -> Result<(), RenderError> {
        if let Some(renderer) = self.next_renderer.take().transpose()? {
            self.renderer = renderer;
            self.player.playback.set_hour(self.look.1);
        }
        if !self.is_changing_look() && self.look != (settings.quality, self.hour) {
            self.look = (settings.quality, self.hour);
            let mut state = self.player.state().clone();
            Arc::make_mut(&mut state.scenario).sky.hour = self.hour;
            self.next_renderer = loader::renderer(display, state, settings.clone());
        }
        Ok(())
    }

    pub fn is_changing_look(&self) -> bool {
        self.next_renderer.is_running()
    }

    /// The renderer, set as the interface has asked, and its frame.
    pub fn world(&mut self, tolerance_px: f64, fraction: f64, size: UVec2) -> World<'_> {
        let frame = self.player.eye.frame(&self.player.playback, fraction, size);
        self.renderer.set_tolerance(tolerance_px);
        self.renderer.lay_bare(self.workings.bare(&frame));
        (&mut self.renderer, frame)
    }

    /// The scenario's, else the file's.
    pub fn name(&self) -> String {
        let own = Some(self.player.state().scenario.name.clone()).filter(|name| !name.is_empty());
        own.unwrap_or_else(|| self.input.file_stem().unwrap_or_default().display().to_string())
    }

    /// It repeats the instruments, for screen readers and for scripts.
    pub fn title(&self) -> String {
        let (player, state) = (&self.player, self.player.state());
        let mut parts = vec!["Sandtable".to_owned(), self.name()];
        if let Some(vehicle) = player.subject(state) {
            let (speed, heading) = (dial::speed_km_h(&vehicle), dial::heading_deg(&vehicle));
            parts.push(format!("{speed:.0} km/h, {heading:03}°"));
            parts.extend(dial::remark(&vehicle));
        }
        parts.extend(player.eye.name(state));
        parts.push(player.tool.to_string());
        parts.extend(player.playback.remark());
        parts.extend(self.workings.name().map(String::from));
        parts.join(" | ")
    }
}
