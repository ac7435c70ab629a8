//! What the way from a source to the ears does to a sound: it is late, fainter, duller, and to one side.

use super::Stereo;
use super::filter::Filter;
use crate::physics::Pose;
use glam::{DVec3, Vec2};
use std::f32::consts::FRAC_PI_4;

pub const SOUND_M_S: f64 = 343.0;
/// Air absorbs as the square of the frequency, so the highest that carries falls as the root of the
/// distance: from this at 1 m, to 2.5 kHz at 100 m and 800 Hz at 1 km.
const CARRYING_HZ: f32 = 25_000.0;
/// From straight to one side, the far ear still hears this share of the way round to the middle.
const WIDTH: f32 = 0.75;

#[derive(Clone, Copy)]
pub struct Origin {
    pub position: DVec3,
    /// At this distance it is half as loud as close by. Further off it falls as one over the distance.
    pub reach_m: f64,
}

/// One source's way to the ears. It glides when either moves.
pub struct Air {
    filter: Filter,
    gains: Vec2,
    wanted: Vec2,
}

impl Origin {
    pub fn distance_m(&self, ears: &Pose) -> f64 {
        self.position.distance(ears.position)
    }

    pub fn gain(&self, ears: &Pose) -> f32 {
        (self.reach_m / (self.reach_m + self.distance_m(ears))) as f32
    }
}

impl Air {
    pub fn new(origin: &Origin, ears: &Pose, rate: f32) -> Self {
        let mut air = Self { filter: Filter::default(), gains: Vec2::ZERO, wanted: Vec2::ZERO };
        air.aim(origin, ears, rate);
        Self { gains: air.wanted, ..air }
    }

    pub fn aim(&mut self, origin: &Origin, ears: &Pose, rate: f32) {
        let distance_m = origin.distance_m(ears) as f32 + 1.0;
        let rightward = (ears.rotation * DVec3::X).dot(origin.position - ears.position) as f32;
        // The sum of the two ears' powers is the same from every side.
        let sides = Vec2::from_angle(FRAC_PI_4 * (1.0 + WIDTH * rightward / distance_m));
        self.wanted = sides * origin.gain(ears);
        self.filter.tune(CARRYING_HZ / distance_m.sqrt() / rate, 0.6);
    }

    /// Adds a block of the source's sound to what is heard.
    pub fn carry(&mut self, sound: impl Iterator<Item = f32>, heard: &mut [Stereo]) {
        const GLIDE: f32 = 0.001;
        for (sample, [left, right]) in sound.zip(heard) {
            self.gains += (self.wanted - self.gains) * GLIDE;
            let at_ears = self.gains * self.filter.low(sample);
            (*left, *right) = (*left + at_ears.x, *right + at_ears.y);
        }
    }
}
