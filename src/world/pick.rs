//! Where a click lands.

use super::State;
use crate::building::Hit;
use glam::{DVec2, DVec3, Vec3Swizzles};

/// Further off than this, the haze hides what a click would hit.
const REACH_M: f64 = 60_000.0;
/// A charge goes just in front of a wall, and not inside it.
const STAND_OFF_M: f64 = 0.15;
/// The depth that raises the best column, over the cube root of the charge.
const COLUMN_DEPTH: f64 = 0.7;

impl State {
    /// How far a ray with a unit `direction` travels before it meets a building or a prop.
    pub fn raycast(&self, origin: DVec3, direction: DVec3, reach_m: f64) -> Option<f64> {
        let building = self.town.cast(origin, direction, reach_m);
        let prop = self.scenery.cast(origin, direction, reach_m);
        Hit::first([building, prop]).map(|hit| hit.distance_m)
    }

    /// The x and z at which a ray with a unit `direction` meets the map's ground.
    pub fn ground_under(&self, origin: DVec3, direction: DVec3) -> Option<DVec2> {
        let xz = (origin + direction * self.terrain.raycast(origin, direction, REACH_M)?).xz();
        self.terrain.grid().holds(xz).then_some(xz)
    }

    /// Where to put a charge for a ray with a unit `direction`: on the ground, against the
    /// building or prop, or under the water that it meets first. None for the sky, and for ground off the map.
    pub fn aim(&self, origin: DVec3, direction: DVec3, charge_kg: f64) -> Option<DVec3> {
        let to_sea = self
            .sea_m()
            .map(|level| (level - origin.y) / direction.y)
            .filter(|&d| d > 0.0 && d < REACH_M);
        let to_ground = self.terrain.raycast(origin, direction, to_sea.unwrap_or(REACH_M));
        let to_wall = self.raycast(origin, direction, to_ground.or(to_sea).unwrap_or(REACH_M));
        let point = match (to_wall, to_ground) {
            (Some(distance), _) => origin + direction * (distance - STAND_OFF_M),
            (None, Some(distance)) => origin + direction * distance,
            (None, None) => return Some(self.under(origin + direction * to_sea?, charge_kg)),
        };
        self.terrain.grid().holds(point.xz()).then_some(point)
    }

    /// Where a charge raises the best column under a point of the surface. On land, on the ground.
    pub(super) fn under(&self, surface: DVec3, charge_kg: f64) -> DVec3 {
        let depth_m = surface.y - COLUMN_DEPTH * charge_kg.cbrt();
        surface.with_y(depth_m.max(self.terrain.height(surface.xz())))
    }
}
