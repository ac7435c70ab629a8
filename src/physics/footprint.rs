//! The rectangle of ground that something stands on.

use crate::geo::rotation_to_heading;
use crate::scenario::Building;
use glam::{DVec2, DVec3, Vec3Swizzles};

/// In the world's x and z.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub at: DVec2,
    /// A unit vector along its length.
    pub ahead: DVec2,
    /// Half its width and half its length.
    pub half_m: DVec2,
}

impl Footprint {
    pub fn of(building: &Building) -> Self {
        let ahead = (rotation_to_heading(building.heading) * DVec3::NEG_Z).xz();
        Self { at: building.at.xz(), ahead, half_m: DVec2::from(building.size) / 2.0 }
    }

    /// How far it reaches from its middle along a unit direction.
    pub fn reach_m(&self, way: DVec2) -> f64 {
        self.half_m.dot(DVec2::new(self.ahead.perp_dot(way), self.ahead.dot(way)).abs())
    }

    /// How far one of them must move to clear the other. It is negative if a side parts them.
    pub fn overlap_m(&self, other: &Self) -> f64 {
        let depth_m =
            |way| self.reach_m(way) + other.reach_m(way) - (other.at - self.at).dot(way).abs();
        let ways = [self.ahead, self.ahead.perp(), other.ahead, other.ahead.perp()];
        ways.into_iter().map(depth_m).fold(f64::INFINITY, f64::min)
    }
}
