//! A vehicle that is not simulated here, but put where another simulator says it is.

use super::three_wheel::attitude;
use super::{Controls, Surroundings, Vehicle};
use crate::physics::Pose;
use crate::scenario::KEY_PAIRS;
use crate::terrain::Rut;
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// All that moves in a vehicle, as others see it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Posture {
    /// As [`Vehicle::pose`] gives it.
    pub pose: Pose,
    pub velocity: DVec3,
    /// In the order of their keys.
    pub joints_rad: [f64; KEY_PAIRS],
    /// How far its treads have turned, positive forward.
    pub rolled_m: f64,
}

impl Posture {
    /// The posture a `fraction` of the way to `next`.
    pub fn lerp(&self, next: &Self, fraction: f64) -> Self {
        let between = |from: f64, to: f64| from + (to - from) * fraction;
        Self {
            pose: self.pose.lerp(&next.pose, fraction),
            velocity: next.velocity,
            joints_rad: std::array::from_fn(|k| between(self.joints_rad[k], next.joints_rad[k])),
            rolled_m: between(self.rolled_m, next.rolled_m),
        }
    }
}

impl Vehicle {
    /// A point of its model, in the frame of [`Self::pose`].
    pub fn in_own_frame(&self, modelled: Vec3) -> DVec3 {
        modelled.as_dvec3() - self.kind.origin
    }

    /// Another of its kind, whose engine has run since time 0.
    pub fn posed(&self, name: &str, posture: &Posture, wrecked_at: Option<f64>, now: f64) -> Self {
        let running_s = wrecked_at.unwrap_or(now);
        let mut vehicle = Self { name: name.into(), wrecked_at, running_s, ..self.clone() };
        vehicle.adopt(posture);
        vehicle
    }

    fn adopt(&mut self, &Posture { pose, velocity, joints_rad, rolled_m }: &Posture) {
        self.body.pose = Pose { position: pose.point(self.kind.centre()), ..pose };
        self.body.velocity = velocity;
        self.joints.angles_rad = joints_rad.map(super::wrap);
        for wheel in &mut self.wheels {
            (wheel.travel_m, wheel.rolled_m) = (0.0, rolled_m);
        }
    }

    /// Moves it to a posture, and returns the ruts that it makes on the way if it `presses`.
    pub fn lead(&mut self, posture: &Posture, presses: bool, around: &Surroundings) -> Vec<Rut> {
        self.adopt(posture);
        self.afloat = self.kind.draught_m().is_some();
        self.wheels.iter_mut().for_each(|wheel| wheel.grounded = presses);
        self.roll_wheels(self.effort(Controls::IDLE), around)
    }

    /// One fit of the three-wheel method: the pose with the place and the heading of another, on a
    /// surface whose height is given under any point.
    pub fn rested(&self, said: Pose, surface_m: impl Fn(DVec3) -> f64) -> Pose {
        let ahead = (said.rotation * DVec3::NEG_Z).xz().normalize_or(DVec2::NEG_Y);
        let [left_front, left_rear, right_rear] = [0, 2, 3].map(|k| {
            let offset = ahead.perp().rotate(self.kind.treads[k].xz());
            let at = said.position + DVec3::new(offset.x, 0.0, offset.y);
            at.with_y(surface_m(at))
        });
        let up = (right_rear - left_rear).cross(left_front - left_rear).normalize_or(DVec3::Y);
        let position = said.position.with_y(left_front.y.midpoint(right_rear.y));
        Pose { position, rotation: attitude(up, ahead) }
    }

    /// The angle of the joint that each pair of keys works, if it has one.
    pub fn keyed_angles_rad(&self) -> [Option<f64>; KEY_PAIRS] {
        std::array::from_fn(|pair| {
            self.kind.keyed_joint(pair).map(|_| self.joints.angles_rad[pair])
        })
    }

    /// In radians a second, about the world's axes.
    pub fn spin(&self) -> DVec3 {
        self.body.spin
    }
}
