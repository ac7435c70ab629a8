//! The `bench` command. A frame is one tick and then one picture, waited for; nothing overlaps.

use super::args::{Bench, Common};
use super::process;
use super::values::QualityChoice;
use crate::app::ms;
use crate::camera::Rig;
use crate::render::{Frame, Gpu, Offscreen, Quality, Settings};
use crate::world::State;
use anyhow::Result;
use serde::Serialize;
use std::time::Instant;

#[derive(Serialize)]
struct Results {
    adapter: String,
    quality: Quality,
    tolerance: f64,
    size: [u32; 2],
    frames: usize,
    peak_memory_mb: Option<f64>,
    /// Up to the finished picture of time 0, which is not among the frames.
    load_ms: f64,
    frame_ms: Spread,
    tick_ms: Spread,
    terrain_ms: Spread,
    terrain_triangles: Spread,
    particles: Spread,
}

#[derive(Serialize)]
pub struct Spread {
    mean: f64,
    p99: f64,
    max: f64,
}

impl Spread {
    /// There is at least one value.
    pub fn of(mut values: Vec<f64>) -> Self {
        values.sort_by(f64::total_cmp);
        let percentile = |percent: usize| values[(values.len() * percent).div_ceil(100) - 1];
        Self {
            mean: values.iter().sum::<f64>() / values.len() as f64,
            p99: percentile(99),
            max: percentile(100),
        }
    }
}

pub fn run(options: &Bench, common: &Common) -> Result<()> {
    let picture = &options.picture;
    let started = Instant::now();
    let mut run = super::load(&options.input, common)?;
    let (scenario, camera) = picture.staging(run.state())?;
    let staged = run.state().with_scenario(&scenario);
    let mut rig =
        camera.map_or_else(|| Ok(Rig::default_for(&staged)), |it| Rig::named(&staged, &it))?;
    let view = |rig: &Rig, state: &State| rig.view(&state.with_scenario(&scenario), picture.size);
    let gpu = Gpu::headless()?;
    let settings = Settings {
        output: options.view.output(),
        ..picture.settings(QualityChoice::Auto, Some(&gpu))
    };
    let mut offscreen = Offscreen::new(&gpu, run.state(), settings.clone(), picture.size)?;
    offscreen.draw(&Frame::at(run.state(), view(&rig, run.state())))?;
    let load_ms = ms(started.elapsed());

    let mut frames = Vec::new();
    for _ in 0..run.tick_at(options.until).max(1) {
        let started = Instant::now();
        run.step(&[])?;
        let tick = started.elapsed();
        rig.follow(run.state());
        let terrain = offscreen.draw(&Frame::at(run.state(), view(&rig, run.state())))?;
        frames.push([
            ms(started.elapsed()),
            ms(tick),
            ms(terrain.time),
            terrain.triangles.into(),
            offscreen.particles().into(),
        ]);
    }
    let [frame_ms, tick_ms, terrain_ms, terrain_triangles, particles] =
        std::array::from_fn(|column| {
            Spread::of(frames.iter().map(|frame| frame[column]).collect())
        });
    super::print_json(&Results {
        adapter: gpu.name(),
        quality: settings.quality,
        tolerance: settings.tolerance_px,
        size: picture.size.into(),
        frames: frames.len(),
        peak_memory_mb: process::peak_memory_mb(),
        load_ms,
        frame_ms,
        tick_ms,
        terrain_ms,
        terrain_triangles,
        particles,
    })
}
