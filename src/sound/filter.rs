//! A two-pole filter whose state is its two integrators', so it may be retuned while it sounds.

use std::f32::consts::PI;

#[derive(Clone, Copy, Default)]
pub struct Filter {
    /// What each integrator adds for a unit input, and one over Q.
    step: f32,
    damping: f32,
    /// It solves for the feedback that is taken within a sample.
    solution: f32,
    band: f32,
    low: f32,
}

impl Filter {
    /// `frequency` is in cycles a sample.
    pub fn tune(&mut self, frequency: f32, q: f32) {
        (self.step, self.damping) = ((PI * frequency.min(0.45)).tan(), q.recip());
        self.solution = (1.0 + self.step * (self.step + self.damping)).recip();
    }

    #[inline]
    pub fn low(&mut self, input: f32) -> f32 {
        self.pass(input).1
    }

    /// Its gain is 1 at the frequency that it is tuned to.
    #[inline]
    pub fn band(&mut self, input: f32) -> f32 {
        self.pass(input).0 * self.damping
    }

    #[inline]
    fn pass(&mut self, input: f32) -> (f32, f32) {
        let band = (self.band + self.step * (input - self.low)) * self.solution;
        let low = self.low + self.step * band;
        (self.band, self.low) = (2.0 * band - self.band, 2.0 * low - self.low);
        (band, low)
    }
}
