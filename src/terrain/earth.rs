//! Moving earth by the bucketful. Tipped soil makes a cone at its angle of repose, and a scoop
//! leaves the same cone upside down, as the pit's walls slide into the bucket. Either spreads from
//! its tip like a rising flood until it holds the volume, so it needs no bounds, follows any
//! ground, and never jumps a ridge.

use super::patch::Patch;
use super::path::Stretch;
use super::repose::{level_holding, lumps_m, resting_slope};
use super::{METRES_PER_STEP, Node, Terrain, points};
use crate::random;
use glam::{DVec2, IVec2};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// With its lumps, a cone of this slope stays under the angle of repose.
const CONE_SLOPE: f32 = 0.57;
/// A cone's tip is rounded over this distance.
const ROUNDING_M: f64 = 0.25;
/// Beyond this distance a cone steepens, so that it ends even on a cliff.
const LONGEST_SLIDE_M: f64 = 25.0;
/// The flood rises in steps of a hundredth of the edits' own.
const LEVELS_PER_STEP: i64 = 100;
const METRES_PER_LEVEL: f64 = METRES_PER_STEP as f64 / LEVELS_PER_STEP as f64;

/// A sweep of a bucket's cutting edge.
#[derive(Clone, Copy, Debug)]
pub struct Scoop {
    /// The path of the edge's middle, in the world's x and z. They may be one place.
    pub from: DVec2,
    pub to: DVec2,
    pub width_m: f64,
    /// The height of the edge: nothing lower is taken.
    pub floor_m: f64,
    /// The room that is left in the bucket.
    pub most_m3: f64,
}

#[derive(Clone, Copy)]
struct Cone {
    /// Its tip is flat within `half_width_m` of this.
    tip: Stretch,
    half_width_m: f64,
    /// 1 for a heap and -1 for a pit.
    up: i16,
    /// The furthest that its tip may go, as a height times `up`.
    limit_m: f64,
}

impl Cone {
    /// How far its surface is from its tip's height.
    fn fall_m(&self, xz: DVec2, slope: f64) -> f64 {
        let out_m = (self.tip.distance_m(xz) - self.half_width_m).max(0.0);
        slope * (out_m.hypot(ROUNDING_M) - ROUNDING_M)
            + (out_m - LONGEST_SLIDE_M).max(0.0).powi(2)
            + f64::from(lumps_m(xz, slope as f32)) * out_m.min(1.0)
    }
}

impl Terrain {
    /// Digs, and returns the volume that came out: none if the edge is above the ground.
    pub fn scoop(&mut self, scoop: &Scoop) -> f64 {
        let tip = Stretch::between(scoop.from, scoop.to);
        let cone = Cone { tip, half_width_m: scoop.width_m / 2.0, up: -1, limit_m: -scoop.floor_m };
        self.shift_soil(cone, scoop.most_m3)
    }

    /// Pours soil on the world's x and z, all at once or a little each tick. It returns the volume
    /// that landed: all of it to within a spoonful, or none off the map.
    pub fn tip(&mut self, at: DVec2, volume_m3: f64) -> f64 {
        let tip = Stretch::between(at, at);
        self.shift_soil(Cone { tip, half_width_m: 0.0, up: 1, limit_m: f64::INFINITY }, volume_m3)
    }

    fn shift_soil(&mut self, cone: Cone, volume_m3: f64) -> f64 {
        let step_m3 = self.lattice.step_m3();
        let steps = (volume_m3 / step_m3) as i64;
        let (level, flooded) = self.flood(cone, steps * LEVELS_PER_STEP);
        let corners = flooded.iter().map(|&(_, point)| (point, point));
        let Some((first, last)) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
            return 0.0;
        };
        let mut patch = Patch::between(self, first, last);
        // What rounding denies one point goes to the next, so a thin layer is not lost.
        let (mut owed, mut moved) = (0, 0);
        for (reached, point) in flooded {
            let depth = (level - reached).max(0);
            owed += depth;
            let at = point - patch.origin;
            let node = &mut patch[at];
            let change = (owed / LEVELS_PER_STEP - moved).min(steps - moved).min(i16::MAX.into());
            let after = node.steps.saturating_add(cone.up * change as i16);
            moved += i64::from(after.abs_diff(node.steps));
            if depth > 0 {
                *node = turned_over(Node { steps: after, ..*node });
            }
        }
        patch.store(self);
        moved as f64 * step_m3
    }

    /// The level of the tip at which a cone holds `volume`, in levels times points. With it come
    /// the points round the tip, each with the level at which the cone reaches it.
    fn flood(&self, cone: Cone, volume: i64) -> (i64, Vec<(i64, IVec2)>) {
        let slope = resting_slope(CONE_SLOPE, self.hillside(cone.tip.from, 1.0)).into();
        let entry = |point: IVec2| {
            let ground_m = f64::from(cone.up) * f64::from(self.height_at(point));
            let reached_m = ground_m + cone.fall_m(self.lattice.xz(point), slope);
            Reverse(((reached_m / METRES_PER_LEVEL) as i64, point.to_array()))
        };
        let (mut seen, mut shore) = (FxHashSet::default(), BinaryHeap::new());
        let mut offer = |point: IVec2, shore: &mut BinaryHeap<_>| {
            if self.lattice.holds(point) && seen.insert(point) {
                shore.push(entry(point));
            }
        };
        let (min, max) = cone.tip.bounds(cone.half_width_m + self.lattice.spacing_m.max_element());
        let tip = self.lattice.points_within(min, max).map(|(first, last)| points(first, last));
        tip.into_iter().flatten().for_each(|point| offer(point, &mut shore));

        let limit = (cone.limit_m / METRES_PER_LEVEL) as i64;
        let (mut flooded, mut sum) = (Vec::new(), 0);
        while let Some(Reverse((reached, point))) = shore.pop()
            && reached < limit
            && reached * flooded.len() as i64 - sum < volume
        {
            let point = IVec2::from(point);
            flooded.push((reached, point));
            sum += reached;
            for way in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
                offer(point + way, &mut shore);
            }
        }
        // A flood that spills into a hollow falls again, and may leave its highest points dry.
        let floors = flooded.iter().map(|&(reached, _)| reached as f64).collect();
        ((level_holding(volume as f64, floors).ceil() as i64).min(limit), flooded)
    }
}

/// Bare soil, which is damper and darker the deeper it lies.
fn turned_over(node: Node) -> Node {
    let depth_m = -node.change_m();
    node.with_fresh_soil((128.0 + 40.0 * random::ease(0.0, 2.5, depth_m)) as u8)
}
