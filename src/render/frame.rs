//! One moment to draw.

use crate::camera::{Rig, View};
use crate::physics::{Pose, TICK_S};
use crate::sound::Listener;
use crate::vehicle::Vehicle;
use crate::world::State;
use glam::UVec2;

/// A moment between two ticks. What moves is drawn a `fraction` of the way from where it was in
/// `previous`; all else is as in `state`.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub previous: &'a State,
    pub state: &'a State,
    pub fraction: f64,
    pub view: View,
}

impl<'a> Frame<'a> {
    /// Exactly at a tick.
    pub fn at(state: &'a State, view: View) -> Self {
        Self { previous: state, state, fraction: 1.0, view }
    }

    /// Each tick comes with the camera as it was then.
    pub fn between(
        (previous, rig_before): (&'a State, &Rig),
        (state, rig): (&'a State, &Rig),
        fraction: f64,
        size: UVec2,
    ) -> Self {
        let view = rig.view(state, size);
        let pose = rig_before.view(previous, size).pose.lerp(&view.pose, fraction);
        Self { previous, state, fraction, view: View { pose, ..view } }
    }

    /// The scenario's vehicles, and where each is at this moment.
    pub fn vehicles(&self) -> impl Iterator<Item = (&'a Vehicle, Pose)> + use<'a> {
        let (pairs, fraction) =
            (self.previous.vehicles.iter().zip(&self.state.vehicles), self.fraction);
        pairs.map(move |(before, after)| (after, before.pose().lerp(&after.pose(), fraction)))
    }

    /// The camera's.
    pub fn listener(&self) -> Listener {
        Listener { time: self.time(), pose: self.view.pose }
    }

    pub fn time(&self) -> f64 {
        self.state.time() - (1.0 - self.fraction) * TICK_S
    }
}
