//! The three-wheel method. Four heights need not lie in a plane, but three always do: the body
//! takes the attitude of the plane through the ground under its left front, left rear and right
//! rear wheels, and the fourth wheel reaches for its own ground.

use super::controls::Effort;
use super::{Surroundings, Vehicle};
use crate::physics::{GRAVITY_M_S2, Pose, TICK_S};
use crate::terrain::SoilTraits;
use glam::{DMat3, DQuat, DVec2, DVec3, Vec3Swizzles};

/// Tilting the body moves its wheels over the ground, so the fit is repeated until the wheels are
/// this near it, or, on a cliff's edge, this many times.
const FIT_M: f64 = 1e-5;
const MOST_FITS: usize = 12;

impl Vehicle {
    /// Puts the vehicle on the ground at `xz`, facing along the unit vector `ahead`.
    pub(super) fn stand(&mut self, xz: DVec2, ahead: DVec2, around: &Surroundings) {
        let (kind, treads) = (&*self.kind, self.kind.treads);
        let footing = |point: DVec3| point.with_y(kind.rest_m(point.xz(), around));
        let mut pose =
            Pose { position: DVec3::new(xz.x, 0.0, xz.y), rotation: attitude(DVec3::Y, ahead) };
        for _ in 0..MOST_FITS {
            let wheels = [0, 2, 3].map(|k| pose.point(treads[k]));
            let ground @ [left_front, left_rear, right_rear] = wheels.map(footing);
            if (0..3).all(|k| (ground[k].y - wheels[k].y).abs() < FIT_M) {
                break;
            }
            let up = (right_rear - left_rear).cross(left_front - left_rear).normalize_or(DVec3::Y);
            pose.rotation = attitude(up, ahead);
            pose.position.y = left_front.y.midpoint(right_rear.y);
        }
        self.body.pose = Pose { position: pose.point(self.kind.centre()), ..pose };
        if kind.draught_m().is_some() {
            return;
        }

        let springs = &kind.springs;
        let reach_m = 2.0 * (springs.travel + springs.sag_m());
        for (wheel, tread) in self.wheels.iter_mut().zip(treads) {
            (wheel.travel_m, wheel.grounded) = (0.0, true);
            for _ in 0..MOST_FITS {
                let bottom = pose.point(tread.with_y(wheel.travel_m));
                let sunk_m = footing(bottom).y - bottom.y;
                if sunk_m.abs() < FIT_M {
                    break;
                }
                let up = pose.rotation * DVec3::Y;
                wheel.travel_m = (wheel.travel_m + sunk_m * up.y).clamp(-reach_m, reach_m);
            }
        }
    }

    /// One tick of a vehicle that never leaves the ground.
    pub(super) fn ride_three_wheels(&mut self, effort: Effort, around: &Surroundings) {
        let soil = SoilTraits::of(around.terrain.soil());
        let rotation = self.body.pose.rotation;
        let (forward, right) = (rotation * DVec3::NEG_Z, rotation * DVec3::X);
        let weight_m_s = GRAVITY_M_S2 * (rotation * DVec3::Y).y * TICK_S;
        let grip_m_s = soil.grip * weight_m_s;
        let rub = |speed_m_s: f64, by_m_s: f64| speed_m_s - speed_m_s.clamp(-by_m_s, by_m_s);

        let pull_m_s = (effort.pull_n * self.body.inverse_mass * TICK_S).clamp(-grip_m_s, grip_m_s);
        let speed_m_s = self.speed_m_s() + pull_m_s - GRAVITY_M_S2 * forward.y * TICK_S;
        let braking = effort.braking.max(if effort.handbrake { soil.grip / 2.0 } else { 0.0 });
        let speed_m_s = rub(speed_m_s, (braking + soil.drag).min(soil.grip) * weight_m_s);
        let skid_m_s = rub(self.body.velocity.dot(right), grip_m_s);

        let moved = (forward * speed_m_s + right * skid_m_s) * TICK_S;
        let yaw_rad_s = self.steered_yaw_rad_s(effort, soil.grip);
        let turn = DVec2::from_angle(-yaw_rad_s * TICK_S);
        let ahead = turn.rotate(self.ahead());
        self.stand((self.pose().position + moved).xz(), ahead, around);
        self.body.velocity = self.body.pose.rotation * DVec3::new(skid_m_s, 0.0, -speed_m_s);
        self.body.spin = DVec3::Y * yaw_rad_s;

        if let Some(wall) = self.deepest_wall(around) {
            let out = wall.normal.with_y(0.0);
            self.body.velocity -= out * self.body.velocity.dot(out).min(0.0);
            self.stand((self.pose().position + out * wall.depth_m).xz(), ahead, around);
        }
    }
}

/// The rotation that has this `up`, and faces along `ahead` when seen from above.
pub(super) fn attitude(up: DVec3, ahead: DVec2) -> DQuat {
    let level_right = DVec3::new(-ahead.y, 0.0, ahead.x);
    let back = level_right.cross(up).normalize_or(DVec3::Y);
    DQuat::from_mat3(&DMat3::from_cols(up.cross(back), up, back)).normalize()
}
