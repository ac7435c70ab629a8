//! Clamping. Another simulator's ground is not ours, and its heights are over another datum, so
//! what belongs on the ground or the sea takes only its place and its heading from the sender.

use crate::physics::Pose;
use crate::scenario::EntityType;
use crate::vehicle::{Surroundings, Vehicle};
use glam::{DVec3, Vec3Swizzles};

const MUNITION: u16 = 2;
pub(super) const LIFE_FORM: u16 = 3;
const ENVIRONMENTAL: u16 = 4;
const LAND: u16 = 1;
const SURFACE: u16 = 3;
const SUBSURFACE: u16 = 4;
/// A vehicle whose up is lower than this has been overturned, and keeps the attitude that is sent.
const UPRIGHT: f64 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Footing {
    /// It leans with the ground.
    Wheels,
    Feet,
    Afloat,
    /// Anywhere above the ground or the sea's bed.
    Submerged,
    /// Anywhere above the ground and the sea.
    Airborne,
}

pub(super) fn is_munition(entity_type: EntityType) -> bool {
    entity_type[0] == MUNITION
}

impl Footing {
    /// A munition's domain is that of its target.
    pub fn of([kind, domain, ..]: EntityType) -> Self {
        match (kind, domain) {
            (MUNITION | ENVIRONMENTAL, _) | (_, SUBSURFACE) => Self::Submerged,
            (LIFE_FORM, LAND) => Self::Feet,
            (_, LAND) => Self::Wheels,
            (_, SURFACE) => Self::Afloat,
            _ => Self::Airborne,
        }
    }

    /// Where a `vehicle` goes that is said to have a pose.
    pub fn clamp(self, said: Pose, vehicle: &Vehicle, around: &Surroundings) -> Pose {
        let sea_m = around.sea.map_or(f64::MIN, |sea| sea.level_m);
        let ground_m = |at: DVec3| around.terrain.height(at.xz());
        // Over water, what belongs on land may be wading, swimming or on a bridge.
        let land_m = |at: DVec3| ground_m(at).max(said.position.y.min(sea_m));
        let water_m =
            |at: DVec3| ground_m(at).max(around.sea.map_or(f64::MIN, |sea| sea.height(at.xz())));
        let at = said.position;
        let height_m = match self {
            Self::Wheels | Self::Afloat if (said.rotation * DVec3::Y).y < UPRIGHT => {
                let floor_m = if self == Self::Wheels { land_m(at) } else { water_m(at) };
                at.y.clamp(floor_m, floor_m + vehicle.size_m().y)
            }
            Self::Wheels => return vehicle.rested(said, land_m),
            Self::Afloat => return vehicle.rested(said, water_m),
            Self::Feet => land_m(at),
            Self::Submerged => at.y.max(ground_m(at)),
            Self::Airborne => at.y.max(ground_m(at)).max(sea_m),
        };
        Pose { position: at.with_y(height_m), ..said }
    }
}
