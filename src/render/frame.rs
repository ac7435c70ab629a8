//! One moment to draw.

use crate::camera::View;
use crate::physics::TICK_S;
use crate::world::State;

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

    pub fn time(&self) -> f64 {
        self.state.time() - (1.0 - self.fraction) * TICK_S
    }
}
