//! A rut's cross-section. A point remembers how near a tyre's middle has come to it and how hard
//! the ground has been pressed, and its height follows from those two. So stretches that overlap
//! join without a step, and a lone rut's shoulders hold what its floor has lost.

use super::node::{FIVE_BITS, FLOOR, Node};
use super::{METRES_PER_STEP, SoilTraits};
use crate::random::ease;
use crate::scenario::Soil;

/// The lattice cannot show a narrower rut than a jeep's.
pub const NARROWEST_M: f64 = 0.22;
/// The nearness at the top of the wall. Below it lies the shoulder.
pub const BRINK: f32 = 21.0;
/// The depth at each firmness, in rut depths. Each pass adds one to it.
const DEPTHS: [f32; 8] = [0.0, 0.5, 0.8, 1.0, 1.15, 1.3, 1.45, 1.75];
/// The slope of the deepest rut's shoulders. Crumbling adds to it, up to the angle of repose.
const SHOULDER_SLOPE: f32 = 0.47;
/// The share of a shoulder's width that is its flat top.
const CREST: f32 = 0.14;

pub struct RutShape {
    /// A shoulder's width, in widths of the rut.
    pub spread: f32,
    steps: [i16; 256],
    /// The same with the tread's pattern smoothed away, as each pass prints that anew.
    soil_steps: [i16; 256],
}

impl RutShape {
    pub fn of(soil: Soil) -> Self {
        let depth_m = SoilTraits::of(soil).rut_depth_m;
        // A shoulder is a trapezium, in units of the rut's width and depth. It holds half the rut.
        let (area, deepest) = (0.5, depth_m * DEPTHS[7] / NARROWEST_M as f32);
        let spread =
            (4.0 * area * deepest / SHOULDER_SLOPE / (1.0 - CREST * CREST)).sqrt().max(1.0);
        let height = 2.0 * area / (spread * (1.0 + CREST));
        let steps: [i16; 256] = std::array::from_fn(|tyre| {
            let node = Node { tyre: tyre as u8, ..Node::default() };
            let (nearness, floor) = (f32::from(node.nearness()), f32::from(FLOOR));
            let shoulder = (1.0 - (2.0 * nearness / BRINK - 1.0).abs()) / (1.0 - CREST);
            let sunk = ease(BRINK, floor, nearness) * (0.96 + 0.03 * (nearness - floor).max(0.0));
            let depths = height * shoulder.clamp(0.0, 1.0) - sunk;
            (depths * DEPTHS[usize::from(node.firmness())] * depth_m / METRES_PER_STEP).round()
                as i16
        });
        let soil_steps = std::array::from_fn(|tyre| {
            let nearness = tyre as u8 & FIVE_BITS;
            let smoothed = if nearness < FLOOR { nearness } else { FLOOR + 2 };
            steps[tyre - usize::from(nearness) + usize::from(smoothed)]
        });
        Self { spread, steps, soil_steps }
    }

    /// The distance in which a shoulder of this width comes down to the ground at its steepest.
    pub fn hip_m(&self, firmness: u8, shoulder_m: f32) -> f32 {
        let crest_m = f32::from(self.steps(firmness << 5 | (BRINK / 2.0) as u8)) * METRES_PER_STEP;
        (crest_m / SHOULDER_SLOPE).clamp(0.001, shoulder_m / 2.0)
    }

    /// The change of height that goes with a node's `tyre`.
    #[inline(always)]
    pub fn steps(&self, tyre: u8) -> i16 {
        self.steps[usize::from(tyre)]
    }

    /// The soil that a point gains as its `tyre` changes, in steps.
    #[inline(always)]
    pub fn gain(&self, before: u8, after: u8) -> i32 {
        let soil = |tyre: u8| i32::from(self.soil_steps[usize::from(tyre)]);
        soil(after) - soil(before)
    }
}
