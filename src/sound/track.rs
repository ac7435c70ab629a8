//! Sound for a series of frames, with no device and no clock: so many samples for each frame.

use super::{Listener, Passage, RATE, Stereo, Synth};
use crate::world::State;

pub struct Track {
    synth: Synth,
    before: Option<Listener>,
}

impl Default for Track {
    fn default() -> Self {
        Self { synth: Synth::new(RATE), before: None }
    }
}

impl Track {
    /// What was heard since the last call, at [`RATE`]. The first call gives nothing.
    pub fn up_to(&mut self, state: &State, now: Listener) -> Vec<Stereo> {
        self.synth.hear(Passage::between(self.before.as_ref(), &now, state));
        let before = self.before.replace(now).unwrap_or(now);
        self.synth.play(sample_at(now.time).saturating_sub(sample_at(before.time)))
    }

    /// What is sounding carries on for this long.
    pub fn ending(mut self, length_s: f64) -> Vec<Stereo> {
        self.synth.play(sample_at(length_s))
    }
}

fn sample_at(time: f64) -> usize {
    (time * f64::from(RATE)).round() as usize
}
