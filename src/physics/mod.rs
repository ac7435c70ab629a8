//! Rigid bodies and their contacts. A body is plain data with no hidden solver state, so a
//! snapshot carries on bit for bit.

mod body;

pub use body::{Body, Pose};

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
