//! From passages to samples. It remembers only what is still sounding, and the same passages and
//! lengths always give the same samples.

use super::air::Air;
use super::drone::Drone;
use super::noise::Noise;
use super::passage::Cue;
use super::{Passage, Stereo};
use std::collections::BTreeMap;

/// With more at once the faintest cannot be told apart, and would only cost time.
const MOST_VOICES: usize = 24;
/// Levels and filters change once in so many samples.
const BLOCK: usize = 64;
/// The loudest sample, which leaves room for a codec's overshoot.
const CEILING: f32 = 0.85;
/// After something louder, all is turned down, and comes back up over this time.
const RECOVERY_S: f32 = 0.25;

pub struct Synth {
    rate: f32,
    voices: Vec<Voice>,
    drones: BTreeMap<u64, (Drone, Air)>,
    /// Of the mix, lately.
    peak: f32,
}

struct Voice {
    cue: Cue,
    noises: [Noise; 3],
    air: Air,
}

impl Synth {
    /// For so many samples a second.
    pub fn new(rate: u32) -> Self {
        Self { rate: rate as f32, voices: Vec::new(), drones: BTreeMap::new(), peak: 0.0 }
    }

    /// The passage starts with the next sample.
    pub fn hear(&mut self, Passage { ears, is_first, cues, engines }: Passage) {
        let rate = self.rate;
        self.voices.retain(|_| !is_first);
        self.voices.iter_mut().for_each(|voice| voice.air.aim(&voice.cue.origin, &ears, rate));
        self.voices.extend(cues.into_iter().map(|cue| {
            let noises = [1, 2, 3].map(|band| Noise::new(cue.seed.rotate_left(band)));
            Voice { noises, air: Air::new(&cue.origin, &ears, rate), cue }
        }));
        let weight =
            |Voice { cue, .. }: &Voice| cue.recipe.weight(cue.age_s) * cue.origin.gain(&ears);
        self.voices.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        self.voices.truncate(MOST_VOICES);

        self.stop_engines();
        for (id, origin, revs) in engines {
            let new = || (Drone::new(revs, id), Air::new(&origin, &ears, rate));
            let (drone, air) = self.drones.entry(id).or_insert_with(new);
            drone.follow(revs);
            air.aim(&origin, &ears, rate);
        }
    }

    /// They fade, until a passage has them again.
    pub(super) fn stop_engines(&mut self) {
        self.drones.values_mut().for_each(|(drone, _)| drone.is_wanted = false);
    }

    pub fn play(&mut self, count: usize) -> Vec<Stereo> {
        let mut heard = vec![[0.0; 2]; count];
        for block in heard.chunks_mut(BLOCK) {
            self.voices.retain_mut(|voice| voice.play(block, self.rate));
            self.drones.retain(|_, (drone, air)| {
                air.carry(drone.block(block.len(), self.rate), block);
                !drone.is_over()
            });
        }
        let recovery = 1.0 - (RECOVERY_S * self.rate).recip();
        for sample in &mut heard {
            self.peak =
                (self.peak * recovery).max(CEILING).max(sample[0].abs()).max(sample[1].abs());
            *sample = sample.map(|side| side * CEILING / self.peak);
        }
        heard
    }
}

impl Voice {
    /// Says whether it has more.
    fn play(&mut self, block: &mut [Stereo], rate: f32) -> bool {
        let Self { cue: Cue { recipe, seed, age_s, .. }, noises, air } = self;
        let first_s = *age_s;
        *age_s += block.len() as f32 / rate;
        if *age_s > 0.0 {
            let bands = recipe.bands(first_s.max(0.0), *seed);
            noises.iter_mut().zip(bands).for_each(|(noise, band)| noise.tune(band, rate));
            let sample = |index: usize| match first_s + index as f32 / rate {
                ..0.0 => 0.0,
                age_s => recipe.front(age_s) + noises.iter_mut().map(Noise::sample).sum::<f32>(),
            };
            air.carry((0..block.len()).map(sample), block);
        }
        *age_s < recipe.life_s()
    }
}
