//! Which frames to draw: for each seed, at each time, through each camera.

use super::Options;
use super::options::Target;
use crate::cli::args::{Common, usage_error};
use crate::pictures::{Folder, Reel, Take};
use crate::render::Settings;
use crate::world::{State, tick_at};
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use xxhash_rust::xxh3::Xxh3;

pub(super) struct Plan<'a> {
    pub options: &'a Options,
    common: &'a Common,
    /// No output may replace them.
    pub inputs: Vec<PathBuf>,
    name: String,
    first_seed: u64,
    seeds: usize,
    first_time: f64,
    times: usize,
    cameras: Vec<String>,
}

impl<'a> Plan<'a> {
    /// It comes with the reel of its first seed.
    pub fn new(options: &'a Options, common: &'a Common, target: Target) -> Result<(Self, Reel)> {
        let reel = reel(
            options,
            common,
            options.seeds.as_ref().map(|seeds| *seeds.start()).or(common.seed),
        )?;
        let (run, scenario) = (reel.run(), &reel.run().state().scenario);
        let of_tick = |time| State::time_of(run.tick_at(time));
        let within_run =
            |time| if run.tick_at(time) == tick_at(time) { time } else { of_tick(time) };
        let (first_time, times) = options.until.map_or((of_tick(options.at), 1.0), |until| {
            let from = within_run(options.from);
            (from, ((within_run(until) - from) * options.fps).round().max(1.0))
        });
        let seeds = options.seeds.as_ref().map_or(1.0, |it| (it.end() - it.start()) as f64 + 1.0);
        let frames = seeds * times * reel.cameras().len() as f64;
        if target == Target::Folder && frames > Folder::MOST_FRAMES as f64 {
            let most = Folder::MOST_FRAMES;
            let advice = "ask for fewer seeds, cameras or times";
            Err(usage_error(format!(
                "this makes {frames} frames, and a folder holds {most}: {advice}"
            )))?;
        }
        let plan = Self {
            options,
            common,
            inputs: run.files().iter().chain(&options.picture.cameras).cloned().collect(),
            name: scenario.name.clone(),
            first_seed: scenario.seed,
            seeds: seeds as usize,
            first_time,
            times: times as usize,
            cameras: reel.cameras().into(),
        };
        Ok((plan, reel))
    }

    pub fn len(&self) -> usize {
        self.seeds * self.times * self.cameras.len()
    }

    /// A frame's seed, time and camera.
    fn frame(&self, number: usize) -> (u64, f64, usize) {
        let (moment, camera) = (number / self.cameras.len(), number % self.cameras.len());
        let time = self.first_time + (moment % self.times) as f64 / self.options.fps;
        (self.first_seed + (moment / self.times) as u64, time, camera)
    }

    /// The frames with these numbers, which rise.
    pub fn takes(
        &self,
        mut playing: Reel,
        numbers: &[usize],
    ) -> impl Iterator<Item = Result<Take>> {
        numbers.iter().map(move |&number| {
            let (seed, time, camera) = self.frame(number);
            if playing.run().state().scenario.seed != seed {
                playing = reel(self.options, self.common, Some(seed))?;
            }
            Ok(playing.take(time, camera, self.options.picture.size)?)
        })
    }

    /// For each frame, a digest of all that decides its files.
    pub fn stamps(&self, settings: &Settings) -> Result<Vec<u64>> {
        let Options { view, overlay, picture, .. } = self.options;
        let (views, overlays) = (BTreeSet::from_iter(view), BTreeSet::from_iter(overlay));
        let choices = format!(
            "{settings:?} {views:?} {overlays:?} {} {:?}",
            picture.size, self.common.dis_exercise
        );
        let mut shared = Xxh3::new();
        (env!("CARGO_PKG_VERSION"), &self.name, choices).hash(&mut shared);
        for path in &self.inputs {
            let copied =
                File::open(path).and_then(|mut file| std::io::copy(&mut file, &mut shared));
            copied.with_context(|| format!("cannot read {}", path.display()))?;
        }
        let stamp = |number| {
            let ((seed, time, camera), mut digest) = (self.frame(number), shared.clone());
            (seed, time.to_bits(), &self.cameras[camera]).hash(&mut digest);
            digest.finish()
        };
        Ok((0..self.len()).map(stamp).collect())
    }
}

fn reel(options: &Options, common: &Common, seed: Option<u64>) -> Result<Reel> {
    let run = crate::cli::load(&options.input, &Common { seed, ..common.clone() })?;
    let (scenario, chosen) = options.picture.staging(run.state())?;
    let names = if options.wants_all_cameras() {
        scenario.cameras.iter().map(|camera| camera.name.clone()).collect()
    } else {
        Vec::from_iter(chosen)
    };
    Ok(Reel::new(run, scenario, &names)?)
}
