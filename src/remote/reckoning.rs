//! Dead reckoning, by the nine algorithms of IEEE 1278.1. All are one motion, with some of its terms
//! left at zero: a velocity and an acceleration, which in the body's algorithms turn as it spins.

use super::{Appearance, Fix};
use crate::physics::Pose;
use glam::{DQuat, DVec3};
use serde::Serialize;

/// DIS has a body's x ahead, y to its right and z down.
pub const OUR_BODY_FROM_DIS: DQuat = DQuat::from_xyzw(0.5, 0.5, -0.5, 0.5);
/// Below this, the closed forms of a turning motion lose their digits.
const SLOWEST_SPIN_RAD_S: f64 = 1e-4;
/// An acceleration whose cosine with the velocity is below this is braking.
const BRAKING: f64 = -0.9;

/// As it was sent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reckoning {
    /// 1 is static; 2 to 5 are FPW, RPW, RVW and FVW; 6 to 9 are FPB, RPB, RVB and FVB.
    pub algorithm: u8,
    pub acceleration: DVec3,
    /// About the body's axes, in radians a second.
    pub spin: DVec3,
}

/// A fix's motion, along the world's axes.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Motion {
    start: Pose,
    velocity: DVec3,
    acceleration: DVec3,
    /// How fast those two turn, and how fast the body does.
    veer: DVec3,
    spin: DVec3,
    /// It moves for this long.
    until_s: f64,
}

impl Motion {
    pub fn of(fix: &Fix, reckoning: &Reckoning) -> Self {
        let algorithm =
            if fix.appearance.has(Appearance::FROZEN) { 1 } else { reckoning.algorithm };
        let only_in = |algorithms: &[u8], term: DVec3| {
            if algorithms.contains(&algorithm) { term } else { DVec3::ZERO }
        };
        let world_from_body = fix.pose.rotation * OUR_BODY_FROM_DIS;
        let axes = if algorithm >= 6 { world_from_body } else { fix.world_from_earth };
        let spin = world_from_body * reckoning.spin;
        let veer = only_in(&[6, 7, 8, 9], spin);
        let velocity = only_in(&[2, 3, 4, 5, 6, 7, 8, 9], axes * fix.velocity);
        Self {
            start: fix.pose,
            velocity,
            // What is sent includes the pull towards the middle of a turn, which the veer gives.
            acceleration: only_in(
                &[4, 5, 8, 9],
                axes * reckoning.acceleration - veer.cross(velocity),
            ),
            veer,
            spin: only_in(&[3, 4, 7, 8], spin),
            until_s: f64::MAX,
        }
    }

    /// If it is braking it stops, and does not go on to reverse when the news of its halt is lost.
    pub fn on_brakes(self) -> Self {
        let along = self.velocity.dot(self.acceleration);
        let brakes = along < BRAKING * self.velocity.length() * self.acceleration.length();
        let until_s = if brakes { -self.velocity.length_squared() / along } else { self.until_s };
        Self { until_s, ..self }
    }

    /// The pose and the velocity so long after the fix.
    pub fn after(&self, age_s: f64) -> (Pose, DVec3) {
        let t = age_s.min(self.until_s);
        let (v, a) = (self.velocity, self.acceleration);
        let (mut moved, mut velocity) = (v * t + a * (t * t / 2.0), v + a * t);
        if self.veer.length_squared() > SLOWEST_SPIN_RAD_S.powi(2) {
            let (axis, w) = self.veer.normalize_and_length();
            let (sin, cos) = (w * t).sin_cos();
            // Along the axis nothing changes. Across it, these are the integrals of the turning terms.
            let [v, a] = [v, a].map(|term| term.reject_from_normalized(axis));
            moved = moved.project_onto_normalized(axis)
                + (v * sin + axis.cross(v) * (1.0 - cos)) / w
                + (a * (cos + w * t * sin - 1.0) + axis.cross(a) * (sin - w * t * cos)) / (w * w);
            velocity = DQuat::from_scaled_axis(self.veer * t) * velocity;
        }
        let rotation = DQuat::from_scaled_axis(self.spin * t) * self.start.rotation;
        let velocity = if age_s < self.until_s { velocity } else { DVec3::ZERO };
        (Pose { position: self.start.position + moved, rotation }, velocity)
    }
}
