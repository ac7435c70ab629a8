//! Trenches: steep walls, and on both sides a parapet made of the soil that was dug out.
//!
//! A trench is dug a few metres at a time. The spoil of each bite is the highest heap that rises
//! from the trench's lip, and falls away outward, at the angle of repose. Both of its faces are
//! found over the real ground, so they hold on a hillside, round a bend and at a crossing.

use super::lanes::all;
use super::patch::Patch;
use super::path::{Stretch, stretches};
use super::quad::Quad;
use super::repose::{LUMPS_M, bury, lumps_m, resting_slope, trim};
use super::{Node, Terrain, points};
use crate::random::{self, ease};
use glam::{DVec2, IVec2};

/// The slope of a parapet's sides. With its lumps it stays under the angle of repose.
const SPOIL_SLOPE: f32 = 0.53;
/// The share of the soil dug that ends up in the parapets.
const KEPT: f32 = 0.95;
/// The bare strip between the trench and its parapet.
const BERM_M: f32 = 0.12;
/// Crumbs of soil roll up to this far beyond a parapet's foot.
const CRUMBS_M: f32 = 1.1;
/// Volumes are estimated from about this many points.
const SURVEYED: usize = 6000;

#[derive(Clone, Debug, PartialEq)]
pub struct Trench {
    /// In the world's x and z.
    pub path: Vec<DVec2>,
    /// At the old ground level.
    pub width_m: f64,
    pub depth_m: f64,
}

impl Trench {
    fn edge_m(&self) -> f32 {
        self.width_m as f32 / 2.0
    }

    /// The width of a parapet whose sides have this slope, across a hill that has that.
    fn base_m(&self, slope: f32, hillside: f32) -> f32 {
        2.0 * (self.edge_m() * self.depth_m as f32 / (slope - hillside * hillside / slope)).sqrt()
    }

    /// The change of height at a distance from its middle. Nothing is dug twice.
    fn cut_m(&self, distance_m: f32, before_m: f32) -> f32 {
        let wall_m = (0.16 * self.depth_m as f32).min(self.edge_m() / 2.0);
        before_m.min(-self.depth_m as f32 * ((self.edge_m() - distance_m) / wall_m).clamp(0.0, 1.0))
    }
}

/// A bite, and the ground that its spoil may reach. Lists are in the patch's rows.
struct Bite<'a> {
    trench: &'a Trench,
    patch: Patch,
    /// From the middle of the bite, where that is near.
    distances_m: Vec<f32>,
    /// Whether a point is in this trench or an older one.
    is_open: Vec<bool>,
    /// As changes of height: the heap's inner face, and its outer one before that is lifted.
    inner_m: Vec<f32>,
    outer_m: Vec<f32>,
    slope: f32,
    /// The lift that would do on level ground.
    usual_lift_m: f32,
    /// How far under the ground its face may be where crumbs still lie.
    crumbs_m: f32,
}

impl<'a> Bite<'a> {
    /// `whole` is the trench's line, and `line` this bite's part of it.
    fn new(
        terrain: &Terrain,
        trench: &'a Trench,
        whole: &[Stretch],
        line: &[Stretch],
    ) -> Option<Self> {
        let level_base_m = trench.base_m(SPOIL_SLOPE, 0.0);
        let hillside = terrain.hillside(line[line.len() / 2].middle(), f64::from(level_base_m));
        let slope = resting_slope(SPOIL_SLOPE, hillside);
        let (lip_m, base_m) = (trench.edge_m() + BERM_M, trench.base_m(slope, hillside));
        // On a hillside most of the spoil ends up below the trench.
        let reach_m = lip_m + (1.6 + hillside / slope) * base_m + 0.5;
        let bounds = line.iter().map(|stretch| stretch.bounds(reach_m.into()));
        let (min, max) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let patch = Patch::copy(terrain, min, max)?;

        let [distances_m, from_whole_m] =
            [line, whole].map(|line| distances_m(terrain, &patch, line, lip_m));
        let mut ground_m = patch.heights_m(terrain, IVec2::ZERO, patch.size, 1);
        let count = ground_m.len();
        let (mut inner_m, mut outer_m) = (vec![f32::MAX; count], vec![f32::MIN; count]);
        let mut is_open = vec![false; count];
        points(IVec2::ZERO, patch.size - 1).enumerate().for_each(|(k, at)| {
            let node = patch[at];
            ground_m[k] -= node.change_m();
            is_open[k] = is_dug(node) || from_whole_m[k] < lip_m;
            if is_open[k] {
                inner_m[k] =
                    ground_m[k] + if is_dug(node) { 0.0 } else { node.change_m().min(0.0) };
            }
            if distances_m[k] < lip_m {
                outer_m[k] = inner_m[k];
            }
        });
        let (width, spacing_m) = (patch.size.x as usize, terrain.lattice.spacing_m.as_vec2());
        trim(&mut inner_m, width, spacing_m, slope);
        bury(&mut outer_m, width, spacing_m, slope);
        for face in [&mut inner_m, &mut outer_m] {
            face.iter_mut().zip(&ground_m).for_each(|(face, ground)| *face -= ground);
        }
        let usual_lift_m = slope * base_m;
        let crumbs_m = CRUMBS_M * (slope - hillside).max(0.2);
        Some(Self {
            trench,
            patch,
            distances_m,
            is_open,
            inner_m,
            outer_m,
            slope,
            usual_lift_m,
            crumbs_m,
        })
    }

    /// The lower of its two faces, with the crest between them rounded off.
    #[inline]
    fn heap_m(&self, k: usize, lift_m: f32) -> f32 {
        let (inner_m, outer_m) = (self.inner_m[k] - LUMPS_M, self.outer_m[k] + lift_m);
        let blend_m = (0.25 * self.usual_lift_m).min(0.5);
        let nearly_equal = (1.0 - (inner_m - outer_m).abs() / blend_m).max(0.0);
        inner_m.min(outer_m) - nearly_equal * nearly_equal * blend_m / 4.0
    }

    /// Older loose soil slides back from the lip, and the heap tops it up.
    #[inline]
    fn after_m(&self, k: usize, before_m: f32, heap_m: f32) -> f32 {
        match self.is_open[k] {
            true => self.trench.cut_m(self.distances_m[k], before_m),
            false => before_m.min(self.inner_m[k].max(0.0)).max(heap_m),
        }
    }

    /// The lift at which the heap holds the soil that is dug, whatever it crosses.
    fn balanced_lift_m(&self) -> f32 {
        let (count, width) = (self.is_open.len(), self.patch.size.x as usize);
        // Steps of the golden ratio line up with no trench, whichever way it runs.
        let survey: Vec<(usize, f32)> = (0..SURVEYED.min(count))
            .map(|n| {
                let y = n * (count / width) / SURVEYED.min(count);
                let x = ((n as f64 * 0.618_033_988_75).fract() * width as f64) as usize;
                (y * width + x, self.patch[IVec2::new(x as i32, y as i32)].change_m())
            })
            .collect();
        let (mut low_m, mut high_m) = (-self.usual_lift_m, 3.0 * self.usual_lift_m);
        for _ in 0..10 {
            let lift_m = low_m.midpoint(high_m);
            let changes = (survey.iter())
                .map(|&(k, before_m)| self.after_m(k, before_m, self.heap_m(k, lift_m)) - before_m);
            let surplus: f32 = changes.map(|change_m| change_m.max(KEPT * change_m)).sum();
            if surplus < 0.0 { low_m = lift_m } else { high_m = lift_m }
        }
        low_m
    }

    /// A point in the trench or on its berm.
    fn cut(&self, k: usize, node: Node, xz: DVec2) -> Node {
        let ragged_m = 0.02 * random::smooth(4, xz * 3.0) * self.trench.edge_m().min(1.0);
        let after_m = self.trench.cut_m(self.distances_m[k] + ragged_m, node.change_m());
        spaded(node, after_m, 1.0, is_dug(node) || self.distances_m[k] < self.trench.edge_m())
    }

    /// Any other point. Where a cliff carries the heap to the patch's edge, `room_m` away, it
    /// thins out before that.
    #[inline]
    fn heaped(&self, k: usize, node: Node, xz: DVec2, lift_m: f32, room_m: f32) -> Node {
        let (before_m, heap_m) = (node.change_m(), self.heap_m(k, lift_m));
        if heap_m < before_m - self.crumbs_m && before_m <= self.inner_m[k].max(0.0) {
            return node;
        }
        let heap_m = heap_m + lumps_m(xz, self.slope);
        let change_m = (self.after_m(k, before_m, heap_m) - before_m).clamp(-room_m, room_m);
        let beyond = ((before_m - heap_m) / self.crumbs_m).max(1.0 - room_m);
        let thrown =
            || 0.5 + 0.25 * random::smooth(8, xz * 0.9) + 0.12 * random::smooth(9, xz * 4.0);
        let cover = if change_m.abs() > 0.01 { 1.0 } else { ease(thrown(), 0.0, beyond) };
        spaded(node, before_m + change_m, cover, false)
    }

    fn dig(mut self, terrain: &mut Terrain) {
        let (lift_m, last, lattice) =
            (self.balanced_lift_m(), self.patch.size - 1, terrain.lattice);
        points(IVec2::ZERO, last).enumerate().for_each(|(k, at)| {
            let (node, xz) = (self.patch[at], lattice.xz(self.patch.origin + at));
            if self.distances_m[k] < self.trench.edge_m() + BERM_M {
                self.patch[at] = self.cut(k, node, xz);
            } else if !self.is_open[k] {
                let room_m = (at.min(last - at).as_dvec2() * lattice.spacing_m).min_element();
                self.patch[at] = self.heaped(k, node, xz, lift_m, room_m as f32);
            }
        });
        self.patch.store(terrain);
    }
}

fn is_dug(node: Node) -> bool {
    node.is_trench() && node.steps < 0
}

/// With a new change of height, and fresh soil over a share of it.
fn spaded(node: Node, change_m: f32, cover: f32, is_cut: bool) -> Node {
    // The deeper it is, the less of the sky it sees.
    let blast = cover * 0.5 + if is_cut { 0.42 * ease(0.1, -1.3, change_m) } else { 0.0 };
    let is_trench = is_cut || change_m >= 0.0;
    let quad = Quad::of([node; 4]).with_changes_m(all(change_m));
    quad.with_soil(all(blast), all(cover), is_trench).nodes()[0]
}

/// From a line to the patch's points. Beyond `reach_m` they may be too large.
fn distances_m(terrain: &Terrain, patch: &Patch, line: &[Stretch], reach_m: f32) -> Vec<f32> {
    let mut distances_m = vec![f32::MAX; patch.size.element_product() as usize];
    for stretch in line {
        let (min, max) = stretch.bounds(reach_m.into());
        let Some((first, last)) = terrain.lattice.points_within(min, max) else { continue };
        let (first, last) = (first - patch.origin, last - patch.origin);
        points(first.max(IVec2::ZERO), last.min(patch.size - 1)).for_each(|at| {
            let least_m = &mut distances_m[(at.y * patch.size.x + at.x) as usize];
            *least_m =
                least_m.min(stretch.distance_m(terrain.lattice.xz(patch.origin + at)) as f32);
        });
    }
    distances_m
}

impl Terrain {
    pub fn excavate(&mut self, trench: &Trench) {
        let bite_m = f64::from(3.0 * trench.base_m(SPOIL_SLOPE, 0.0)).max(4.0);
        let whole = stretches(&trench.path, bite_m / 4.0);
        let length_m = whole.last().map_or(0.0, |last| last.start_m + last.length_m);
        let bite_m = length_m / (length_m / bite_m).ceil();
        let number =
            |stretch: &Stretch| ((stretch.start_m + stretch.length_m / 2.0) / bite_m) as u32;
        for line in whole.chunk_by(|a, b| number(a) == number(b)) {
            if let Some(bite) = Bite::new(self, trench, &whole, line) {
                bite.dig(self);
            }
        }
    }
}
