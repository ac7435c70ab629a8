//! One crater's form. Distances are in its radii.

use super::Crater;
use crate::random::{self, ease};
use glam::{DVec2, Vec2, Vec3A};

/// Thrown soil reaches this far from the middle.
pub const REACH: f32 = 2.8;
/// With a floor rounded over `ROUNDING`, this depth gives walls of 29°, which leaves room for lumps.
pub const DEPTH: f32 = 0.41;
const ROUNDING: f32 = 0.3;
/// The rim's crest stands about this far out.
const CREST: f32 = 1.2;
/// Its traits are kept for this many directions, and its lumps at this many points a side.
const DIRECTIONS: usize = 128;
const LUMPS: usize = 32;

pub struct Shape {
    /// In each direction: how much nearer the wall is, how high the rim, and how strong the ray.
    round: [Vec3A; DIRECTIONS + 2],
    lumps: [[f32; LUMPS]; LUMPS],
    level_m: f32,
    depth_m: f32,
    /// The blanket of thrown soil is this thick at the crest.
    rim_m: f32,
    scorch: f32,
}

/// From 0 to 4 once round: it rises with the angle, and costs a fraction of an arctangent.
#[inline]
fn bearing(offset: Vec2) -> f32 {
    let upward = 1.0 - offset.x / (offset.x.abs() + offset.y.abs() + 1e-12);
    2.0 + (upward - 2.0) * offset.y.signum()
}

impl Shape {
    /// Its bowl is cut down from the change of height `level_m`.
    pub fn new(crater: &Crater, level_m: f32) -> Self {
        let noise = |id: u64, k: usize, features: u32| {
            let turn = k as f64 / DIRECTIONS as f64;
            random::periodic(
                crater.seed.wrapping_add(id),
                DVec2::new(turn * f64::from(features), 0.0),
                [features, 1],
            )
        };
        let round = std::array::from_fn(|k| {
            let ray = 0.65 * noise(0, k, 32) + 0.45 * noise(1, k, 64);
            Vec3A::new(
                1.0 + 0.09 * noise(2, k, 8) + 0.015 * noise(3, k, 16),
                1.0 + 0.35 * noise(4, k, 16),
                ray,
            )
        });
        let lumps = std::array::from_fn(|y| {
            std::array::from_fn(|x| random::white(crater.seed, x as i64, y as i64))
        });
        let depth_m = crater.depth_m as f32;
        Self { round, lumps, level_m, depth_m, rim_m: 0.27 * depth_m, scorch: crater.scorch }
    }

    /// Sets the rim so that it holds the share `kept` of what the bowl takes from the ground
    /// surveyed, given as offsets and earlier changes of height.
    pub fn balance(&mut self, kept: f32, survey: impl Iterator<Item = (Vec2, f32)>) {
        let (mut raised, mut dug) = (1e-9, 0.0);
        for (offset, before_m) in survey.filter(|(offset, _)| offset.length() < REACH) {
            let change_m = self.at(offset, before_m).0 - before_m;
            (raised, dug) = (raised + change_m.max(0.0), dug - change_m.min(0.0));
        }
        self.rim_m *= (kept * dug / raised).min(3.0);
    }

    #[inline]
    fn lump(&self, offset: Vec2) -> f32 {
        let at = (offset + REACH) * ((LUMPS - 1) as f32 / (2.0 * REACH));
        let (x, y) = ((at.x as usize).min(LUMPS - 2), (at.y as usize).min(LUMPS - 2));
        let row = |row: &[f32; LUMPS]| row[x] + (row[x + 1] - row[x]) * (at.x - x as f32);
        row(&self.lumps[y]) + (row(&self.lumps[y + 1]) - row(&self.lumps[y])) * (at.y - y as f32)
    }

    /// The change of height that it leaves at a point, how blasted the point is, and how covered.
    #[inline]
    pub fn at(&self, offset: Vec2, before_m: f32) -> (f32, f32, f32) {
        let turn = bearing(offset) * (DIRECTIONS as f32 / 4.0);
        let k = (turn as usize).min(DIRECTIONS);
        let [nearer, rim, ray] = self.round[k].lerp(self.round[k + 1], turn - k as f32).to_array();
        let (distance, lump) = (offset.length(), self.lump(offset));
        let (r, spread) = (distance * nearer, ease(REACH, CREST, distance));

        // The bowl's cone goes on outward, so it also cuts through any older rim in its way.
        let edge = (1.0 + ROUNDING * ROUNDING).sqrt();
        let beyond = (distance - 1.8).max(0.0);
        let cone = ((r * r + ROUNDING * ROUNDING).sqrt() - edge) / (edge - ROUNDING)
            + 8.0 * beyond * beyond;
        let bowl_m = self.level_m + self.depth_m * (cone + 0.012 * lump);
        let thinning = CREST / r.max(CREST);
        let blanket_m =
            self.rim_m * thinning * thinning * spread * (rim + 0.14 * lump + 0.05 * ray);
        // The lower of the two, with the crest between them rounded off.
        let (thrown_m, blend_m) = (before_m + blanket_m, 0.1 * self.depth_m * spread + 1e-9);
        let nearly_equal = (1.0 - (bowl_m - thrown_m).abs() / blend_m).max(0.0);
        let after_m = bowl_m.min(thrown_m) - nearly_equal * nearly_equal * blend_m / 4.0;

        let cover = (spread.sqrt() * (0.35 + 0.7 * ray + 0.3 * lump) + spread * spread * spread)
            .clamp(0.0, 1.0);
        let burn = self.scorch * ease(2.2, 0.3, r) * (0.78 + 0.14 * ray * r.min(1.0) + 0.13 * lump);
        (after_m, cover * (0.5 + 0.5 * burn), cover)
    }
}
