//! A band of noise, steady or in grains. All but an engine's beat and a blast's front is made of these.

use super::filter::Filter;
use crate::random;
use std::f32::consts::PI;

/// A grain dies away to a third in this share of the usual time to the next.
const GRAIN_LENGTH: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Band {
    /// Its root mean square, or that of the start of its loudest grains.
    pub level: f32,
    pub hz: f32,
    /// Its frequency over its width.
    pub q: f32,
    /// With none it is steady.
    pub grains_per_s: f32,
}

#[derive(Default)]
pub struct Noise {
    seed: u64,
    samples: i64,
    filter: Filter,
    gain: f32,
    grain: f32,
    /// That a grain starts at any one sample.
    chance: f32,
}

impl Band {
    pub const SILENT: Self = Self::steady(0.0, 1000.0, 1.0);

    pub const fn steady(level: f32, hz: f32, q: f32) -> Self {
        Self { level, hz, q, grains_per_s: 0.0 }
    }
}

impl Noise {
    pub fn new(seed: u64) -> Self {
        Self { seed, grain: 1.0, ..Self::default() }
    }

    pub fn tune(&mut self, band: Band, rate: f32) {
        self.filter.tune(band.hz / rate, band.q);
        // White noise from -1 to 1 has a power of a third, of which the filter keeps this share.
        let share = PI * band.hz / band.q / rate;
        (self.gain, self.chance) = (band.level * (3.0 / share).sqrt(), band.grains_per_s / rate);
    }

    #[inline]
    pub fn sample(&mut self) -> f32 {
        self.samples += 1;
        let white = |row| random::white(self.seed, self.samples, row);
        if self.chance > 0.0 {
            // It stops short of the numbers that are too small to be quick.
            self.grain = (self.grain * (1.0 - self.chance / GRAIN_LENGTH)).max(1e-6);
            if white(1).abs() < self.chance {
                self.grain = self.grain.max(white(2).powi(2));
            }
        }
        self.filter.band(white(0) * self.grain) * self.gain
    }
}
