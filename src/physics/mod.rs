//! Rigid bodies and their contacts. A body is plain data with no hidden solver state, so a
//! snapshot carries on bit for bit.

mod body;
mod boxes;
mod footprint;

pub use body::{Body, Pose};
pub use boxes::{Bounds, BoxTree, Ray};
pub use footprint::Footprint;

use glam::DVec3;

pub const TICKS_PER_SECOND: u32 = 60;
pub const TICK_S: f64 = 1.0 / TICKS_PER_SECOND as f64;
pub const GRAVITY_M_S2: f64 = 9.81;

/// Where a sphere overlaps something solid.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// The way out for the sphere: a unit vector.
    pub normal: DVec3,
    pub depth_m: f64,
}

impl Contact {
    pub fn deepest(contacts: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        contacts.into_iter().flatten().max_by(|a, b| a.depth_m.total_cmp(&b.depth_m))
    }
}

/// A body that is taken to be everything within `radius_m` of a stretch of its own z axis.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    pub body: Body,
    /// Half the length of that stretch.
    pub half_m: f64,
    pub radius_m: f64,
}

impl Capsule {
    pub fn nearest_on_axis(&self, point: DVec3) -> DVec3 {
        let Pose { position, rotation } = self.body.pose;
        let axis = rotation * DVec3::Z;
        position + axis * (point - position).dot(axis).clamp(-self.half_m, self.half_m)
    }
}
