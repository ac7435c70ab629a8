//! Tyre tracks. A point remembers how near a tyre's middle has come to it, and its height follows
//! from that, so stretches that overlap join without a step.

use super::{METRES_PER_STEP, Node, SoilTraits, Terrain};
use crate::random::{self, ease};
use glam::DVec2;

/// [`Node::track`] on a rut's floor, between the lugs of the tread.
const FLOOR: f32 = 160.0;
/// The soil that a tyre pushes aside lies within this distance of its edge.
const SHOULDER_M: f64 = 0.14;
const TREAD_PITCH_M: f64 = 0.26;

/// A stretch of one tyre's path, in the world's x and z. Its ends are cut square.
#[derive(Clone, Copy, Debug)]
pub struct Rut {
    pub from: DVec2,
    pub to: DVec2,
    pub width_m: f64,
    /// How far the tyre had rolled at `from`: it carries the tread's pattern on.
    pub rolled_m: f64,
}

/// The change of height for a [`Node::track`], in rut depths: a shoulder, then the floor.
fn profile(track: u8) -> f32 {
    let nearness = f32::from(track) / FLOOR;
    0.45 * ease(0.0, 0.45, nearness) - 1.45 * ease(0.45, 1.0, nearness)
}

impl Terrain {
    /// Asphalt takes no mark, unless soil has been thrown over it.
    pub fn press(&mut self, rut: &Rut) {
        let Some(along) = (rut.to - rut.from).try_normalize() else { return };
        let under_soil = || self.edits.node(self.lattice.locate(rut.to).as_ivec2()).blast > 64;
        if self.roads.is_paved(rut.to) && !under_soil() {
            return;
        }
        let length_m = rut.from.distance(rut.to);
        let depth_steps = SoilTraits::of(self.soil).rut_depth_m / METRES_PER_STEP;
        let floor_m = (rut.width_m / 2.0 - 0.03).max(0.0);
        let outer_m = rut.width_m / 2.0 + SHOULDER_M;
        // A little overlap closes the wedge between stretches on the outside of a bend.
        let lap_m = 0.03;
        let margin = along.perp().abs() * outer_m + lap_m;
        let (min, max) = (rut.from.min(rut.to) - margin, rut.from.max(rut.to) + margin);
        self.edit(min, max, |xz, node| {
            let (ahead, aside) = (along.dot(xz - rut.from), along.perp_dot(xz - rut.from).abs());
            if ahead < -lap_m || ahead > length_m + lap_m || aside >= outer_m {
                return node;
            }
            let track = if aside > floor_m {
                let crumble = 1.0 + 0.25 * random::smooth(7, xz * 5.0);
                FLOOR * (((outer_m - aside) / (outer_m - floor_m)) as f32 * crumble).min(1.0)
            } else {
                let chevron = ((rut.rolled_m + ahead + aside) / TREAD_PITCH_M).fract() as f32;
                FLOOR + (255.0 - FLOOR) * (2.0 * chevron - 1.0).abs()
            } as u8;
            if track <= node.track.min(FLOOR as u8 - 1) {
                return node;
            }
            let steps = |track: u8| (profile(track) * depth_steps) as i16;
            Node {
                steps: node.steps.saturating_add(steps(track) - steps(node.track)),
                track,
                ..node
            }
        });
    }
}
