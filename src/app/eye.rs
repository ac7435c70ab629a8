//! The window's camera, at both ends of the span that frames are drawn in.

use super::playback::Playback;
use crate::camera::{Rig, Swing, View};
use crate::render::Frame;
use crate::world::State;
use glam::{DVec3, UVec2};
use std::time::Instant;

/// After a frame that took longer than this, the free camera does not leap.
const LONGEST_FLIGHT_S: f64 = 0.25;

#[derive(Clone)]
pub struct Eye {
    earlier: Rig,
    latest: Rig,
    /// What the mouse has done to a camera that stands still.
    swing: Swing,
    /// When the free camera last had its turn to fly.
    flown: Instant,
}

impl Eye {
    pub fn new(rig: Rig) -> Self {
        Self { earlier: rig.clone(), latest: rig, swing: Swing::default(), flown: Instant::now() }
    }

    pub fn rig(&self) -> &Rig {
        &self.latest
    }

    pub fn is_free(&self) -> bool {
        matches!(self.latest, Rig::Free(_))
    }

    /// Call it once after each tick.
    pub fn follow(&mut self, state: &State) {
        self.earlier = self.latest.clone();
        self.latest.follow(state);
    }

    /// The same camera, at another moment or in another version of the scene.
    pub fn carried(&self, from: &State, to: &State) -> Self {
        Self { swing: self.swing, ..Self::new(self.latest.carried(from, to)) }
    }

    /// Moves the free camera by the clock on the wall, so that it flies while the world is paused.
    pub fn fly(&mut self, way: DVec3, state: &State) {
        let since = std::mem::replace(&mut self.flown, Instant::now());
        if let Rig::Free(free) = &mut self.latest {
            free.fly(way, (self.flown - since).as_secs_f64().min(LONGEST_FLIGHT_S), state);
            self.earlier = self.latest.clone();
        }
    }

    /// To the left and up.
    pub fn turn(&mut self, yaw_rad: f64, pitch_rad: f64) {
        self.earlier.turn(yaw_rad, pitch_rad);
        self.latest.turn(yaw_rad, pitch_rad);
        self.swing.turn(yaw_rad, pitch_rad);
    }

    pub fn zoom(&mut self, notches: f64, state: &State) {
        self.earlier.zoom(notches, state);
        self.latest.zoom(notches, state);
        self.swing.zoom(notches);
    }

    pub fn frame<'a>(&self, playback: &'a Playback, fraction: f64, size: UVec2) -> Frame<'a> {
        let (previous, state) = (&playback.earlier, playback.state());
        let frame =
            Frame::between((previous, &self.earlier), (state, &self.latest), fraction, size);
        let targets = self.earlier.target(previous).zip(self.latest.target(state));
        let Some((from, to)) = targets else { return frame };
        let pose = self.swing.of(frame.view.pose, from.lerp(to, fraction), state);
        Frame { view: View { pose, ..frame.view }, ..frame }
    }

    /// What to call it, unless it is the usual one.
    pub fn name(&self, state: &State) -> Option<String> {
        match self.latest {
            Rig::Driver { .. } => Some("driver's view".into()),
            Rig::Free(_) => Some("free camera".into()),
            Rig::Scenario(index) => Some(format!("camera {}", state.scenario.cameras[index].name)),
            _ => None,
        }
    }
}
