//! An explosion, and the spherical shock front that spreads from it. Blasts of any size look alike
//! once distances are divided by the cube root of the charge.

use crate::physics::Pose;
use crate::{random, stored};
use glam::{DVec3, Vec3Swizzles};
use serde::Serialize;

/// The front is a little faster than sound, and we keep it at one speed.
pub const FRONT_SPEED_M_S: f64 = 380.0;
/// The impulse on each square metre that faces 1 kg of TNT from 1 m away. It is chosen for the
/// look, and stands for the thrown soil too.
const IMPULSE_PA_S: f64 = 900.0;
/// The front reflects off the ground, and lifts by this much of its push.
const LIFT: f64 = 1.4;

/// A blast is a fact about the past: it never changes once it has gone off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Blast {
    /// The seed of all that is random about it.
    pub seed: u64,
    pub time: f64,
    pub position: DVec3,
    pub charge_kg: f64,
    /// The height of the ground below or above it, before its crater.
    pub ground_m: f64,
    /// The level of the sea, if there was water over that ground.
    pub sea_m: Option<f64>,
}

/// The part of space that a blast's front sweeps during one tick.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Shell {
    pub blast: Blast,
    pub inner_m: f64,
    pub outer_m: f64,
}

impl Blast {
    /// That of the blast with this number, in a scenario with this seed.
    pub fn seed(scenario_seed: u64, number: usize) -> u64 {
        random::derive(scenario_seed, "blast", number as u64)
    }

    /// The cube root of the charge, by which all its lengths grow.
    pub fn scale(&self) -> f64 {
        self.charge_kg.cbrt()
    }

    /// Beyond this the front moves nothing.
    pub fn reach_m(&self) -> f64 {
        8.0 * self.scale()
    }

    /// How far it is below the sea's surface, or on land the ground's; negative above it.
    pub fn cover_m(&self) -> f64 {
        self.sea_m.unwrap_or(self.ground_m) - self.position.y
    }

    /// The charge in open air that would give the same front: soil or water above muffles it.
    pub fn air_charge_kg(&self) -> f64 {
        self.charge_kg * (-3.0 * self.cover_m().max(0.0) / self.scale()).exp()
    }

    /// The push on a box round a `pose`, which feels the blast as `felt_kg` in open air. It falls
    /// with the mean squared distance of all the box, so a long body is spared by its far ends.
    pub fn impulse_n_s(&self, felt_kg: f64, pose: Pose, size_m: DVec3) -> DVec3 {
        let offset = pose.position - self.position;
        let outward = offset.normalize_or(DVec3::Y);
        let faces_m2 = size_m.yzx() * size_m.zxy();
        let facing_m2 = faces_m2.dot((pose.rotation.conjugate() * outward).abs());
        let distance_m2 = offset.length_squared() + size_m.length_squared() / 12.0;
        let way = outward.with_y(outward.y.max(0.0) + LIFT).normalize();
        way * IMPULSE_PA_S * felt_kg * facing_m2 / distance_m2
    }

    /// What the front sweeps in the `step_s` that follow `now`, until it is spent.
    pub fn shell(&self, now: f64, step_s: f64) -> Option<Shell> {
        // Counting whole steps makes each shell begin exactly where the last one ended.
        let steps = ((now - self.time) / step_s).round();
        let [inner_m, outer_m] = [steps, steps + 1.0].map(|steps| steps * step_s * FRONT_SPEED_M_S);
        (steps >= 0.0 && inner_m < self.reach_m()).then_some(Shell {
            blast: *self,
            inner_m,
            outer_m,
        })
    }
}

impl From<Blast> for stored::Blast {
    fn from(Blast { seed, time, position, charge_kg, ground_m, sea_m }: Blast) -> Self {
        Self { seed, time, position, charge_kg, ground_m, sea_m }
    }
}

impl From<stored::Blast> for Blast {
    fn from(
        stored::Blast { seed, time, position, charge_kg, ground_m, sea_m }: stored::Blast,
    ) -> Self {
        Self { seed, time, position, charge_kg, ground_m, sea_m }
    }
}

impl Shell {
    /// Whether the front passes this point during the tick.
    pub fn sweeps(&self, point: DVec3) -> bool {
        (self.inner_m..self.outer_m).contains(&point.distance(self.blast.position))
    }
}
