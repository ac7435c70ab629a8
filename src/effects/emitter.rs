//! How many particles each source in view gets. A source's first particles are a fair sample of
//! them all, and its count is not a whole number, so it thins out smoothly and keeps its shape.

use super::source::{Kind, Source};
use crate::camera::View;
use crate::random::ease;
use crate::world::State;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// The smoke of the largest charge allowed has cleared within this time.
const LONGEST_S: f64 = 200.0;
/// Beyond this many, the oldest blasts go undrawn. Their craters and damage are not affected.
const MOST_BLASTS: usize = 1500;
/// A source has all its particles when its scale spans this many pixels.
const FULL_PX: f64 = 13.0;
/// Only a crowd of other sources thins one to fewer particles than this.
const FEWEST: f32 = 32.0;

/// What a quality of picture can afford.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// Of each source's particles.
    pub share: f32,
    /// Of all sources together, but that each keeps one.
    pub most: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Emitter {
    /// From the eye.
    pub offset: Vec3,
    pub age_s: f32,
    /// Of what raised a puff.
    pub velocity: Vec3,
    /// The cube root of the charge, or a puff's size.
    pub scale: f32,
    /// How far the charge was below the water or the ground, over its scale.
    pub depth: f32,
    /// From 0 to 1: how much of the sea's bed is in it.
    pub mud: f32,
    pub life_s: f32,
    pub count: f32,
    /// How many particles each one stands for.
    pub thinning: f32,
    pub kind: u32,
    pub seed: u32,
    /// The number of its first particle among those of all emitters.
    pub first: u32,
}

impl Emitter {
    /// The number after that of its last particle.
    pub fn end(&self) -> u32 {
        self.first + self.count.ceil() as u32
    }
}

/// The emitters in view at `time`.
pub fn emitters(state: &State, time: f64, view: &View, allowance: Allowance) -> Vec<Emitter> {
    let blasts = state.recent_blasts(LONGEST_S).iter().rev().take(MOST_BLASTS).rev();
    let wrecks =
        state.vehicles.iter().filter_map(|vehicle| Source::of_wreck(vehicle, state.sea_m()));
    let remotes = state.remotes.all().iter();
    let wrecks =
        wrecks.chain(remotes.filter_map(|it| Source::of_remote(it, state.forms(), state.sea_m())));
    let puffs = state.puffs.iter().map(Source::of_puff);
    let sources = blasts.flat_map(Source::of_blast).chain(wrecks).chain(puffs);
    let (frustum, wind_m_s) = (view.frustum(), state.scenario.wind.speed);
    let wanted: Vec<(Source, f32)> = sources
        .filter(|source| {
            let age_s = time - source.time;
            (0.0..source.life_s).contains(&age_s)
                && frustum.touches_sphere(source.position, source.reach_m() + wind_m_s * age_s)
        })
        .map(|source| (source, wanted_count(&source, time, view, allowance.share)))
        .collect();
    let crowding = (wanted.iter().map(|wanted| wanted.1).sum::<f32>() / allowance.most).max(1.0);
    let mut first = 0;
    let emitter = |(source, wanted): (Source, f32)| {
        let count = wanted / crowding;
        // A clod is a thing, not a part of a cloud: it does not grow when others are left out.
        let stands_for = if source.kind == Kind::Clods { 1.0 } else { source.kind.full_count() };
        let emitter = Emitter {
            offset: (source.position - view.pose.position).as_vec3(),
            age_s: (time - source.time) as f32,
            velocity: source.velocity,
            scale: source.scale as f32,
            depth: source.depth as f32,
            mud: source.mud,
            life_s: source.life_s as f32,
            count,
            thinning: (stands_for / count.max(1.0)).max(1.0),
            kind: source.kind as u32,
            seed: source.seed as u32,
            first,
        };
        first = emitter.end();
        emitter
    };
    wanted.into_iter().map(emitter).collect()
}

/// A source asks for fewer while it is small: from afar, and as it starts. It asks for fewer as it
/// ends too, so that the others in a crowd do not change with a jump.
fn wanted_count(source: &Source, time: f64, view: &View, share: f32) -> f32 {
    let pixels = source.scale * view.focal_px() / source.position.distance(view.pose.position);
    let spent = ((time - source.time) / source.life_s) as f32;
    let stage = (0.2 + 0.8 * ease(0.0, 0.02, spent)) * (0.1 + 0.9 * ease(1.0, 0.5, spent));
    let full = source.kind.full_count();
    (full * share * stage * (pixels / FULL_PX).min(1.0).powf(1.4) as f32).max(full.min(FEWEST))
}
