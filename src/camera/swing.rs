//! What the mouse does to a camera that the scenario has placed: it swings round what it looks at.

use crate::physics::Pose;
use crate::world::State;
use glam::{DQuat, DVec2, DVec3, EulerRot, Vec3Swizzles};
use std::f64::consts::FRAC_PI_2;

pub(super) const ZOOM_PER_NOTCH: f64 = 0.9;
const MOST_NOTCHES: f64 = 30.0;
const CLEARANCE_M: f64 = 0.3;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Swing {
    /// To the left, and up.
    turn_rad: DVec2,
    notches: f64,
}

impl Swing {
    pub fn turn(&mut self, yaw_rad: f64, pitch_rad: f64) {
        self.turn_rad.x += yaw_rad;
        self.turn_rad.y = (self.turn_rad.y + pitch_rad).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// Goes nearer by so many notches of a mouse's wheel.
    pub fn zoom(&mut self, notches: f64) {
        self.notches = (self.notches + notches).clamp(-MOST_NOTCHES, MOST_NOTCHES);
    }

    /// `pose` looks at `target`. The result keeps above ground and sea.
    pub fn of(&self, pose: Pose, target: DVec3, state: &State) -> Pose {
        if *self == Self::default() {
            return pose;
        }
        let (yaw_rad, pitch_rad, roll_rad) = pose.rotation.to_euler(EulerRot::YXZ);
        let pitch_rad = (pitch_rad + self.turn_rad.y).clamp(-FRAC_PI_2, FRAC_PI_2);
        let rotation =
            DQuat::from_euler(EulerRot::YXZ, yaw_rad + self.turn_rad.x, pitch_rad, roll_rad);
        let distance_m = pose.position.distance(target) * ZOOM_PER_NOTCH.powf(self.notches);
        let position = target + rotation * DVec3::Z * distance_m;
        let floor_m = state.at_least_sea(state.terrain.height(position.xz())) + CLEARANCE_M;
        Pose { position: position.with_y(position.y.max(floor_m)), rotation }
    }
}
