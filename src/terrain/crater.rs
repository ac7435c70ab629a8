//! Craters: a bowl, a raised and ragged rim, and rays of thrown soil. Every length follows the
//! cube root of the charge, since the volume of soil moved follows its energy.

use super::crater_shape::{DEPTH, REACH, Shape};
use super::patch::Patch;
use super::{METRES_PER_STEP, Node, SoilTraits, TILE, Terrain, points};
use crate::random::ease;
use crate::scenario::Soil;
use glam::{DVec2, IVec2, Vec2};
use rayon::prelude::*;

/// The steepest that loose soil is left along a row or a column. Between them it is 8% more: 34°.
const REPOSE_SLOPE: f32 = 0.62;
/// On ground steeper than loose soil can lie, a crater's wall is steeper again by this much.
const WALL_ON_CLIFF: f32 = 0.22;
/// On fresh ground that is no steeper than this, nothing can need to slump.
const NEARLY_LEVEL: f32 = 0.03;
/// The share of the soil dug that lands round the crater.
const KEPT: f32 = 0.9;
/// At most this many craters are shaped side by side.
const WAVE: usize = 128;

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
            ease(1.3, 0.0, height)
        } else {
            (1.0 + 0.7 * ease(0.0, -0.5, height)) * ease(-2.4, -1.0, height)
        };
        let radius_m = SoilTraits::of(soil).crater_radius_m * scale * f64::from(coupling.sqrt());
        // A rim must stay within what the edits can hold.
        let depth_m = (radius_m * f64::from(DEPTH * coupling.min(1.0))).min(30.0);
        let scorch = ease(-0.8, 0.0, height);
        (radius_m > 0.05).then_some(Self { centre, radius_m, depth_m, scorch, seed })
    }

    /// Nothing further than this from the centre is changed.
    pub fn reach_m(&self) -> f64 {
        self.radius_m * f64::from(REACH)
    }

    /// The ground that it leaves. None if it is off the map.
    fn patch(&self, terrain: &Terrain) -> Option<Patch> {
        let mut patch =
            Patch::copy(terrain, self.centre - self.reach_m(), self.centre + self.reach_m())?;
        let radii_per_point = (terrain.lattice.spacing_m / self.radius_m).as_vec2();
        let first = ((terrain.lattice.xz(patch.origin) - self.centre) / self.radius_m).as_vec2();
        let offset = |at: IVec2| first + at.as_vec2() * radii_per_point;

        let mut shape = Shape::new(self, self.old_level_m(terrain));
        shape.balance(KEPT, survey(&patch).map(|(at, node)| (offset(at), change_m(node))));
        let (width, rows) = (patch.size.x as usize, patch.size.y as usize);
        // Only a large crater is worth sharing among threads.
        patch.nodes.par_chunks_mut(patch.stride).take(rows).enumerate().with_min_len(128).for_each(
            |(y, row)| {
                for (x, node) in row[..width].iter_mut().enumerate() {
                    let offset = offset(IVec2::new(x as i32, y as i32));
                    if offset.length_squared() < REACH * REACH {
                        let (after_m, blast, cover) = shape.at(offset, change_m(*node));
                        *node = Node {
                            steps: (after_m / METRES_PER_STEP) as i16,
                            ..node.with_soil(blast, cover, false)
                        };
                    }
                }
            },
        );
        let hillside = self.hillside(terrain);
        if !patch.is_fresh || hillside > NEARLY_LEVEL {
            let slope = REPOSE_SLOPE.max(hillside + WALL_ON_CLIFF);
            patch.slump(terrain, slope, |at| ease(REACH, 0.8 * REACH, offset(at).length()));
        }
        Some(patch)
    }

    /// The change of height that the bowl is cut from. A blast in an old crater deepens it by less
    /// each time, as loose soil falls back.
    fn old_level_m(&self, terrain: &Terrain) -> f32 {
        let at = |xz: DVec2| change_m(terrain.edits.node(terrain.lattice.locate(xz).as_ivec2()));
        let ring = (0..8).map(|k| {
            at(self.centre
                + DVec2::from_angle(f64::from(k) * std::f64::consts::FRAC_PI_4) * self.radius_m)
        });
        (at(self.centre) + ring.sum::<f32>() / 8.0) / 2.0
    }

    /// The steepest slope of the untouched ground round it.
    fn hillside(&self, terrain: &Terrain) -> f32 {
        let slope = |way: IVec2| {
            let xz = self.centre + way.as_dvec2() * 2.0 * self.radius_m;
            let rise = |step: DVec2| {
                (terrain.grid.height(xz + step) - terrain.grid.height(xz - step)) as f32
            };
            Vec2::new(rise(DVec2::X * 0.1), rise(DVec2::Y * 0.1)).length() / 0.2
        };
        points(IVec2::NEG_ONE, IVec2::ONE).map(slope).fold(0.0, f32::max)
    }
}

fn change_m(node: Node) -> f32 {
    f32::from(node.steps) * METRES_PER_STEP
}

/// An even sample of the patch's points, some 25 a side.
fn survey(patch: &Patch) -> impl Iterator<Item = (IVec2, Node)> {
    let step = (patch.size / 25).max(IVec2::ONE);
    points(IVec2::ZERO, (patch.size - 1) / step)
        .map(move |at| at * step)
        .map(|at| (at, patch.nodes[at.y as usize * patch.stride + at.x as usize]))
}

impl Terrain {
    pub fn dig(&mut self, crater: &Crater) {
        self.dig_all(std::slice::from_ref(crater));
    }

    /// The same as digging them one after another, but those that share no tile are shaped together.
    pub fn dig_all(&mut self, mut craters: &[Crater]) {
        let tile_m = self.lattice.spacing_m.max_element() * f64::from(TILE);
        let apart = |a: &Crater, b: &Crater| {
            (a.centre - b.centre).abs().max_element() > a.reach_m() + b.reach_m() + tile_m
        };
        while !craters.is_empty() {
            let clear = |&k: &usize| craters[..k].iter().all(|earlier| apart(earlier, &craters[k]));
            let (wave, later) =
                craters.split_at((0..craters.len().min(WAVE)).take_while(clear).count());
            let patches: Vec<_> = wave.par_iter().map(|crater| crater.patch(self)).collect();
            patches.iter().flatten().for_each(|patch| patch.store(self));
            craters = later;
        }
    }
}
