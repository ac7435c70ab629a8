//! A running vehicle. Its cylinders fire in turn, each a little unlike the others, down an exhaust
//! that rings and that grows brighter with effort. Tyres or water rush, and tracks clatter.

use super::filter::Filter;
use super::noise::{Band, Noise};
use crate::random;
use crate::vehicle::Revs;

/// The time in which the revs, the effort and the loudness go two thirds of the way to new ones.
const GLIDE_S: f32 = 0.08;
/// An exhaust rings at this frequency in a vehicle of a tonne, and lower in a heavier one.
const EXHAUST_HZ: f32 = 150.0;
/// How much the cylinders' strengths differ. That gives the beat under the note.
const UNEVEN: f32 = 0.22;
const LINKS_PER_M: f32 = 6.0;

pub struct Drone {
    revs: Revs,
    wanted: Revs,
    /// From 0 to 1, as it comes into hearing and goes out of it.
    presence: f32,
    pub is_wanted: bool,
    /// Counts firings, round one cycle of the engine.
    phase: f32,
    exhaust: Filter,
    muffler: Filter,
    /// Of the valves, and of the running gear.
    noises: [Noise; 2],
}

impl Drone {
    pub fn new(revs: Revs, seed: u64) -> Self {
        let [exhaust, muffler] = [Filter::default(); 2];
        let noises = [seed, !seed].map(Noise::new);
        Self {
            revs,
            wanted: revs,
            presence: 0.0,
            is_wanted: true,
            phase: 0.0,
            exhaust,
            muffler,
            noises,
        }
    }

    pub fn follow(&mut self, revs: Revs) {
        (self.wanted, self.is_wanted) = (revs, true);
    }

    pub fn is_over(&self) -> bool {
        !self.is_wanted && self.presence < 0.001
    }

    /// The next so many samples, which are few enough for the revs to be steady.
    pub fn block(&mut self, count: usize, rate: f32) -> impl Iterator<Item = f32> {
        let glide =
            |now: &mut f32, wanted: f32| *now += (wanted - *now) * count as f32 / rate / GLIDE_S;
        glide(&mut self.revs.rpm, self.wanted.rpm);
        glide(&mut self.revs.effort, self.wanted.effort);
        glide(&mut self.revs.speed_m_s, self.wanted.speed_m_s);
        glide(&mut self.presence, self.is_wanted.into());

        let Revs { rpm, effort, cylinders, mass_kg, speed_m_s, has_tracks } = self.revs;
        // Each cylinder fires once in two turns.
        let (cylinders, depth) = (cylinders as f32, (mass_kg / 1000.0).powf(-0.2));
        let firing_hz = cylinders * rpm / 120.0;
        self.exhaust.tune(EXHAUST_HZ * depth / rate, 1.4);
        self.muffler.tune((500.0 + firing_hz * (1.5 + 4.0 * effort)) / rate, 0.8);
        self.noises[0].tune(Band::steady(0.02 + 0.035 * effort, 1500.0 * depth, 0.8), rate);
        let pace = (speed_m_s / 20.0).min(1.5);
        let gear = if has_tracks {
            Band {
                level: 0.2 * pace.sqrt(),
                hz: 1300.0,
                q: 3.0,
                grains_per_s: 1.0 + LINKS_PER_M * speed_m_s,
            }
        } else {
            Band::steady(0.04 * pace, 350.0 + 400.0 * pace, 0.5)
        };
        self.noises[1].tune(gear, rate);

        let strength = 0.22 + 0.2 * effort;
        (0..count).map(move |_| {
            self.phase += firing_hz / rate;
            self.phase -= if self.phase >= cylinders { cylinders } else { 0.0 };
            let (cylinder, part) = (self.phase as i64, self.phase - self.phase as i64 as f32);
            // A quick rise and a slow fall, with a mean of 1.
            let rest = (1.0 - part) * (1.0 - part);
            let pulse = 30.0 * part * rest * rest;
            let beat = strength * (pulse * (1.0 + UNEVEN * random::white(1, cylinder, 0)) - 1.0);
            let note = 0.45 * self.muffler.low(beat) + 0.6 * self.exhaust.band(beat);
            self.presence * (note + pulse * self.noises[0].sample() * 0.5 + self.noises[1].sample())
        })
    }
}
