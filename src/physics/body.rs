//! One rigid body, moved by impulses.

use crate::stored;
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: DVec3,
    pub rotation: DQuat,
}

impl Pose {
    /// A point of the posed thing's own frame, in the world.
    #[inline]
    pub fn point(&self, local: DVec3) -> DVec3 {
        self.position + self.rotation * local
    }

    /// The pose a `fraction` of the way to `next`.
    pub fn lerp(&self, next: &Self, fraction: f64) -> Self {
        Self {
            position: self.position.lerp(next.position, fraction),
            rotation: self.rotation.lerp(next.rotation, fraction),
        }
    }
}

impl From<Pose> for stored::Pose {
    fn from(Pose { position, rotation }: Pose) -> Self {
        (position, rotation)
    }
}

impl From<stored::Pose> for Pose {
    fn from((position, rotation): stored::Pose) -> Self {
        Self { position, rotation }
    }
}

/// Its pose is that of its centre of mass. Vectors are in the world's frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Body {
    pub pose: Pose,
    pub velocity: DVec3,
    /// Radians a second.
    pub spin: DVec3,
    pub inverse_mass: f64,
    /// About the body's own axes.
    pub inverse_inertia: DVec3,
}

impl Body {
    /// A body at rest, with the inertia of a solid box.
    pub fn like_box(pose: Pose, mass_kg: f64, size_m: DVec3) -> Self {
        let squares = size_m * size_m;
        Self {
            pose,
            velocity: DVec3::ZERO,
            spin: DVec3::ZERO,
            inverse_mass: 1.0 / mass_kg,
            inverse_inertia: 12.0 / (mass_kg * (squares.element_sum() - squares)),
        }
    }

    /// The velocity of the point at `arm` from the centre.
    #[inline]
    pub fn velocity_at(&self, arm: DVec3) -> DVec3 {
        self.velocity + self.spin.cross(arm)
    }

    #[inline]
    fn spin_from(&self, angular_impulse: DVec3) -> DVec3 {
        self.pose.rotation
            * (self.inverse_inertia * (self.pose.rotation.conjugate() * angular_impulse))
    }

    #[inline]
    pub fn push(&mut self, arm: DVec3, impulse: DVec3) {
        self.velocity += impulse * self.inverse_mass;
        self.spin += self.spin_from(arm.cross(impulse));
    }

    /// The speed along a unit `direction` that a unit impulse that way gives the point at `arm`.
    #[inline]
    pub fn compliance(&self, arm: DVec3, direction: DVec3) -> f64 {
        let lever = arm.cross(direction);
        self.inverse_mass + lever.dot(self.spin_from(lever))
    }

    /// Stops the point at `arm` from moving into a fixed surface, sends it out at no less than
    /// `leave_m_s`, and rubs it with Coulomb friction. Returns the impulse along the normal.
    #[inline]
    pub fn meet(&mut self, arm: DVec3, normal: DVec3, leave_m_s: f64, friction: f64) -> f64 {
        let lacking_m_s = leave_m_s - self.velocity_at(arm).dot(normal);
        if lacking_m_s <= 0.0 {
            return 0.0;
        }
        let impulse = lacking_m_s / self.compliance(arm, normal);
        self.push(arm, normal * impulse);
        let (sliding, speed) =
            self.velocity_at(arm).reject_from_normalized(normal).normalize_and_length();
        if speed > 1e-9 {
            self.push(
                arm,
                -sliding * (speed / self.compliance(arm, sliding)).min(friction * impulse),
            );
        }
        impulse
    }

    /// Moves the body at its velocities. Forces, gravity among them, are the caller's.
    #[inline]
    pub fn advance(&mut self, step_s: f64) {
        self.pose.position += self.velocity * step_s;
        let half_turn = self.spin * (step_s / 2.0);
        let turn = DQuat::from_xyzw(half_turn.x, half_turn.y, half_turn.z, 1.0);
        self.pose.rotation = (turn * self.pose.rotation).normalize();
    }
}
