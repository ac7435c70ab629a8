//! Joints: how keys turn them, and where that puts all that rides on them.

use super::kind::{Frame, Joint, Linkage, Pin};
use super::{Surroundings, Vehicle};
use crate::physics::{Pose, TICK_S};
use crate::scenario::{KEY_PAIRS, Mover};
use glam::{DQuat, DVec3, Vec3Swizzles};
use serde::Serialize;
use std::f64::consts::{PI, TAU};

/// Hydraulics take this long to reach their full speed.
pub(super) const SPOOL_S: f64 = 0.25;
/// A bucket cannot be forced deeper than this into ground that it has not dug.
const DEEPEST_BITE_M: f64 = 0.9;

/// The joints that keys work.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Joints {
    pub angles_rad: [f64; KEY_PAIRS],
    /// From -1 to 1: they trail [`super::Controls::joints`].
    pub rates: [f64; KEY_PAIRS],
}

impl Joints {
    /// From 0 to 1.
    pub fn fastest_rate(&self) -> f64 {
        self.rates.iter().map(|rate| rate.abs()).fold(0.0, f64::max)
    }
}

impl Vehicle {
    pub(super) fn work_joints(&mut self, wanted: [f64; KEY_PAIRS], around: &Surroundings) {
        if wanted == self.joints.rates && wanted == [0.0; KEY_PAIRS] {
            return;
        }
        let (before, depth_m) = (self.joints.angles_rad, self.bite_m(around));
        for joint in &self.kind.joints {
            let Mover::Keys(pair) = joint.by else { continue };
            let (angle_rad, rate) =
                (&mut self.joints.angles_rad[pair], &mut self.joints.rates[pair]);
            *rate += (wanted[pair] - *rate).clamp(-TICK_S / SPOOL_S, TICK_S / SPOOL_S);
            *angle_rad = joint.limited(*angle_rad + *rate * joint.speed_rad_s * TICK_S);
        }
        if self.bite_m(around) > depth_m.max(DEEPEST_BITE_M) {
            self.joints.angles_rad = before;
        }
    }

    /// How far the lip of its hold is under the ground.
    fn bite_m(&self, around: &Surroundings) -> f64 {
        self.lip().map_or(0.0, |lip| around.terrain.height(lip.xz()) - lip.y)
    }

    /// The angles of the joints that keys work, in the order of their keys.
    pub fn joint_angles_rad(&self) -> impl Iterator<Item = f64> {
        self.keyed_angles_rad().into_iter().flatten()
    }

    /// Where the model's frame is, or for a joint, that frame as the joint has turned it.
    pub(super) fn frame(&self, frame: Frame) -> Pose {
        let Some(index) = frame.joint() else {
            let pose = self.pose();
            return Pose { position: pose.point(-self.kind.origin), ..pose };
        };
        let joint = &self.kind.joints[index];
        let carrier = self.frame(joint.pivot.frame);
        let turn = DQuat::from_axis_angle(joint.axis, self.angle_rad(joint, carrier));
        turned(carrier, joint.pivot.at, turn)
    }

    /// The same for every frame, the linkages' too.
    pub(super) fn frames(&self) -> Vec<Pose> {
        let mut frames: Vec<Pose> =
            (0..=self.kind.joints.len()).map(|k| self.frame(Frame(k))).collect();
        for Linkage { ends, knee } in &self.kind.linkages {
            let carriers = ends.map(|end| frames[end.frame.0]);
            let pins = [0, 1].map(|k| carriers[k].point(ends[k].at));
            let bent = knee.map(|knee| {
                let bulge = (knee - ends[0].at).cross(ends[1].at - ends[0].at);
                let lengths_m = ends.map(|end| end.at.distance(knee));
                (knee, knee_between(pins, lengths_m, carriers[0].rotation * bulge))
            });
            frames.extend([0, 1].map(|k| {
                let (was, is) = bent.unwrap_or((ends[1 - k].at, pins[1 - k]));
                let is = carriers[k].rotation.conjugate() * (is - pins[k]);
                let [was, is] = [was - ends[k].at, is].map(|way| way.normalize_or(DVec3::Y));
                turned(carriers[k], ends[k].at, DQuat::from_rotation_arc(was, is))
            }));
        }
        frames
    }

    fn angle_rad(&self, joint: &Joint, carrier: Pose) -> f64 {
        joint.limited(match joint.by {
            Mover::Keys(pair) => self.joints.angles_rad[pair],
            Mover::Steering => self.steering * joint.limits_rad[1].min(PI / 4.0),
            Mover::Engine => self.running_s * joint.speed_rad_s,
            Mover::Weight => {
                let down = carrier.rotation.conjugate() * self.body.pose.rotation * DVec3::NEG_Y;
                DVec3::NEG_Y.cross(down).dot(joint.axis).atan2(-down.y)
            }
        })
    }

    /// The driver's eye, looking along its -z.
    pub fn eye(&self) -> Pose {
        let Pin { frame, at } = self.kind.eye;
        let pose = self.frame(frame);
        Pose { position: pose.point(at), ..pose }
    }
}

impl Joint {
    pub fn limited(&self, angle_rad: f64) -> f64 {
        let [least, most] = self.limits_rad;
        if most.is_finite() { angle_rad.clamp(least, most) } else { wrap(angle_rad) }
    }
}

/// The same angle, from -π to π.
pub fn wrap(angle_rad: f64) -> f64 {
    (angle_rad + PI).rem_euclid(TAU) - PI
}

/// A frame that has turned about a point of another.
fn turned(carrier: Pose, pivot: DVec3, turn: DQuat) -> Pose {
    Pose { position: carrier.point(pivot - turn * pivot), rotation: carrier.rotation * turn }
}

/// Where two bars of these lengths meet, whose other ends are at the `pins`. The knee is on the
/// side from which the line between the pins turns about `bulge`. Bars that are too short point
/// straight at each other.
pub(super) fn knee_between(pins: [DVec3; 2], lengths_m: [f64; 2], bulge: DVec3) -> DVec3 {
    let (along, apart_m) = (pins[1] - pins[0]).normalize_and_length();
    let [first_m, second_m] = lengths_m;
    let along_m = ((first_m.powi(2) - second_m.powi(2)) / apart_m.max(1e-9) + apart_m) / 2.0;
    let along_m = along_m.clamp(-first_m, first_m);
    let out = along.cross(bulge).normalize_or_zero();
    pins[0] + along * along_m + out * (first_m.powi(2) - along_m.powi(2)).sqrt()
}
