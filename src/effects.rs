//! What explosions and impacts look like. A particle is a function of its emitter, its number and
//! the time, written in `shaders/particles`; so all that is done here is to list the emitters. No
//! particle has state to update or record, and any moment can be drawn.

use crate::blast::Blast;
use crate::camera::View;
use crate::random::{self, ease};
use crate::world::{Cause, Puff, State};
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

/// The most particles that one emitter has.
pub const MOST_PARTICLES: u32 = 4096;
/// Foam outlasts everything else.
const FOAM_LIFE_S: f64 = 40.0;
/// Beyond this many, the oldest blasts go undrawn. Their craters and damage are not affected.
const MOST_BLASTS: usize = 200;
/// A charge this far above a surface, over the cube root of its mass, throws none of it up.
const CLEAR_OF_SURFACE: f32 = 1.3;
/// A cloud is large on screen when its scale is this share of half the picture's height.
const LARGE: f64 = 0.17;

/// As `shaders/particles/draw.wgsl` numbers them.
#[derive(Clone, Copy)]
enum Kind {
    Column,
    Foam,
    Burst,
    Dust,
    Splash,
    TyreDust,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Emitter {
    /// From the eye.
    offset: Vec3,
    age_s: f32,
    /// The cube root of the charge, or a puff's size.
    scale: f32,
    /// How far the charge was below the water or the ground; negative above it.
    depth_m: f32,
    life_s: f32,
    /// How many particles it would have at full detail, over how many it has.
    thinning: f32,
    kind: u32,
    seed: u32,
    pub count: u32,
}

/// The light of the brightest fireball.
#[derive(Clone, Copy, Default)]
pub struct Flash {
    pub position: DVec3,
    /// Its light at one metre, where the sun's is about 3.
    pub intensity: f32,
}

struct Source {
    kind: Kind,
    position: DVec3,
    time: f64,
    life_s: f64,
    scale: f64,
    depth_m: f64,
    seed: u64,
    /// All its particles stay within this distance, but for the wind.
    reach_m: f64,
    count: u32,
}

/// The emitters in view at `time`, in the order to draw them: foam, then from far to near.
/// `detail` is the share of the particles to draw, up to 1.
pub fn emitters(state: &State, time: f64, view: &View, detail: f32) -> Vec<Emitter> {
    let blasts = state.recent_blasts(FOAM_LIFE_S).iter().rev().take(MOST_BLASTS).rev();
    let sources = blasts.flat_map(sources_of).chain(state.puffs.iter().map(source_of));
    let (frustum, wind_m_s) = (view.frustum(), state.scenario.wind.speed);
    let mut emitters: Vec<Emitter> = sources
        .filter(|source| (0.0..source.life_s).contains(&(time - source.time)))
        .filter(|source| {
            frustum
                .touches_sphere(source.position, source.reach_m + wind_m_s * (time - source.time))
        })
        .map(|source| source.emitter(time, view, detail))
        .collect();
    let depth = |emitter: &Emitter| {
        if emitter.kind == Kind::Foam as u32 { f32::MAX } else { emitter.offset.length() }
    };
    emitters.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
    emitters
}

pub fn flash(state: &State, time: f64) -> Flash {
    let flashes = state.recent_blasts(8.0).iter().filter(|blast| blast.time <= time).map(|blast| {
        let scale = blast.air_charge_kg().cbrt();
        let fading = (-(time - blast.time) / (0.05 + 0.025 * scale)).exp();
        let open = f64::from(ease(0.3, 0.0, (depth_m(blast) / blast.scale()) as f32));
        let intensity = (45.0 * scale * scale * fading * open) as f32;
        Flash { position: blast.position + DVec3::Y * 0.8 * scale, intensity }
    });
    flashes.max_by(|a, b| a.intensity.total_cmp(&b.intensity)).unwrap_or_default()
}

fn depth_m(blast: &Blast) -> f64 {
    blast.sea_m.unwrap_or(blast.ground_m) - blast.position.y
}

fn sources_of(blast: &Blast) -> impl Iterator<Item = Source> {
    let (scale, depth_m) = (blast.scale(), depth_m(blast));
    let source = |kind: Kind, life_s: f64, reach: f64, count: u32| Source {
        kind,
        position: blast.position + DVec3::Y * depth_m,
        time: blast.time,
        life_s,
        scale,
        depth_m,
        seed: blast.seed,
        reach_m: reach * scale,
        count,
    };
    let wet = blast.sea_m.is_some() && depth_m / scale > -f64::from(CLEAR_OF_SURFACE);
    let fiery = blast.sea_m.is_none() || depth_m <= 0.0;
    [
        wet.then(|| source(Kind::Foam, FOAM_LIFE_S, 40.0, 192)),
        wet.then(|| source(Kind::Column, 9.0 + 2.0 * scale.sqrt(), 26.0, MOST_PARTICLES)),
        fiery.then(|| {
            source(Kind::Burst, 5.0 + 3.0 * scale.sqrt(), 16.0 + depth_m.abs() / scale, 768)
        }),
    ]
    .into_iter()
    .flatten()
}

fn source_of(puff: &Puff) -> Source {
    let (kind, count) = match puff.cause {
        Cause::Masonry => (Kind::Dust, 3),
        Cause::Splash => (Kind::Splash, 8),
        Cause::Tyre => (Kind::TyreDust, 2),
    };
    let scale = f64::from(puff.size_m);
    Source {
        kind,
        position: puff.position,
        time: puff.time,
        life_s: puff.cause.life_s(),
        scale,
        depth_m: 0.0,
        seed: random::derive(puff.position.x.to_bits(), "puff", puff.position.z.to_bits()),
        reach_m: 3.0 + 6.0 * scale,
        count,
    }
}

impl Source {
    /// A blast's particles are seated in the two halves of eight shells.
    fn fewest(&self) -> u32 {
        if self.count >= 16 { 48 } else { 1 }
    }

    fn emitter(&self, time: f64, view: &View, detail: f32) -> Emitter {
        // A near cloud fills the picture many times over, so below full detail it is thinned again.
        // Halving keeps the rest of its particles just as they were.
        let size = self.scale / self.position.distance(view.pose.position) / view.corner().y;
        let halvings =
            if detail < 1.0 { (2.0 * (size / LARGE).log2()).ceil().clamp(0.0, 2.0) } else { 0.0 };
        let count = ((self.count as f32 * detail) as u32 >> halvings as u32).max(self.fewest());
        Emitter {
            offset: (self.position - view.pose.position).as_vec3(),
            age_s: (time - self.time) as f32,
            scale: self.scale as f32,
            depth_m: self.depth_m as f32,
            life_s: self.life_s as f32,
            thinning: self.count as f32 / count as f32,
            kind: self.kind as u32,
            seed: self.seed as u32,
            count,
        }
    }
}
