//! Craters: a bowl, a raised and ragged rim, and rays of thrown soil. Every length follows the
//! cube root of the charge, since the volume of soil moved follows its energy.

use super::{METRES_PER_STEP, Node, SoilTraits, Terrain};
use crate::random::{self, ease};
use crate::scenario::Soil;
use glam::DVec2;

/// Thrown soil reaches this many radii from the middle.
const REACH: f64 = 3.2;
/// The crest stands this many radii from the middle: just outside the old ground level.
const CREST: f32 = 1.16;
/// The crest's height, in depths. With it the rim holds about as much soil as the bowl lost.
const RIM: f32 = 0.205;

#[derive(Clone, Copy, Debug)]
pub struct Crater {
    pub centre: DVec2,
    /// At the old ground level.
    pub radius_m: f64,
    pub depth_m: f64,
    /// How far the soil is blackened, from 0 to 1.
    pub scorch: f32,
    pub seed: u64,
}

impl Crater {
    /// What a charge does from `height_m` above the ground, or below it if that is negative.
    pub fn of(centre: DVec2, height_m: f64, charge_kg: f64, soil: Soil, seed: u64) -> Option<Self> {
        let scale = charge_kg.cbrt();
        let height = (height_m / scale) as f32;
        // Soil over a charge holds its gas in, until there is too much to lift.
        let coupling = if height > 0.0 {
            ease(1.3, -0.0, height)
        } else {
            (1.0 + 0.7 * ease(0.0, -0.5, height)) * ease(-2.4, -1.0, height)
        };
        let radius_m = SoilTraits::of(soil).crater_radius_m * scale * f64::from(coupling.sqrt());
        let depth_m = radius_m * 0.44 * f64::from(coupling.min(1.1));
        let scorch = ease(-0.8, 0.0, height);
        (radius_m > 0.05).then_some(Self { centre, radius_m, depth_m, scorch, seed })
    }

    /// Nothing further than this from the centre is changed.
    pub fn reach_m(&self) -> f64 {
        self.radius_m * REACH
    }

    /// `offset` is in radii. `floor_m` is the earlier change of height that the bowl starts from.
    fn shape(&self, offset: DVec2, floor_m: f32, node: Node) -> Node {
        let distance = offset.length();
        let outward = offset / distance.max(1e-9);
        let noise = |id: u64, at: DVec2| random::smooth(self.seed.wrapping_add(id), at);
        let rays = noise(0, outward * 6.0 + offset * 0.3);
        let lumps = noise(1, offset * 3.5) + 0.5 * noise(2, offset * 9.0);
        let r = distance as f32 * (1.0 + 0.1 * noise(3, outward * 1.7) + 0.012 * rays);
        let spread = ease(REACH as f32, CREST, distance as f32);

        let crest = RIM * (1.0 + 0.35 * noise(4, outward * 2.6));
        let bowl = (r * r - 1.0).min(0.0) + crest * ease(0.9, CREST, r);
        let apron = (CREST / r.max(CREST)).powi(2) * spread;
        let height_m = self.depth_m as f32 * (bowl + 0.05 * lumps) * apron;

        let inside = ease(CREST, 0.5, r);
        let before_m = f32::from(node.steps) * METRES_PER_STEP;
        let after_m = before_m + (floor_m - before_m) * inside + height_m;

        let cover = (spread.sqrt() * (0.3 + 0.55 * rays + 0.15 * lumps) + spread * spread * spread)
            .clamp(0.0, 1.0);
        let burn = self.scorch
            * (ease(2.3, 0.3, r) * (0.8 + 0.25 * rays * r.min(1.0) + 0.1 * lumps)).min(1.0);
        Node {
            steps: (after_m / METRES_PER_STEP) as i16,
            ..node.with_blast(cover * (0.5 + 0.5 * burn), cover)
        }
    }
}

impl Terrain {
    pub fn dig(&mut self, crater: &Crater) {
        // A blast in an old crater deepens it by less each time, as loose soil falls back.
        let before_m = (self.height(crater.centre) - self.grid.height(crater.centre)) as f32;
        let floor_m = before_m + (-0.55 * before_m).clamp(0.0, 0.9 * crater.depth_m as f32);
        let reach_m = crater.reach_m();
        self.edit(crater.centre - reach_m, crater.centre + reach_m, |xz, node| {
            let offset = (xz - crater.centre) / crater.radius_m;
            if offset.length_squared() < REACH * REACH {
                crater.shape(offset, floor_m, node)
            } else {
                node
            }
        });
    }
}
