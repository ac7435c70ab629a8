//! What other simulators tell us, in the world's own axes.

use super::{Appearance, EntityId, Identity, Reckoning, Tally};
use crate::physics::Pose;
use crate::scenario::KEY_PAIRS;
use glam::{DQuat, DVec3};

/// All that was heard during one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct News {
    pub fixes: Vec<Fix>,
    pub shots: Vec<Shot>,
    pub bursts: Vec<Burst>,
    /// What has been counted on the way here.
    pub tally: Tally,
}

/// Where an entity was, and how it was moving.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fix {
    pub id: EntityId,
    /// Seconds past the hour, by the sender's clock.
    pub stamp_s: f64,
    /// None in an update, which leaves both as they were.
    pub identity: Option<(Identity, Reckoning)>,
    pub appearance: Appearance,
    pub pose: Pose,
    /// As it was sent: along the Earth's axes or the body's, as the reckoning says.
    pub velocity: DVec3,
    pub world_from_earth: DQuat,
    /// The angle and the rate of each joint, in radians.
    pub joints: [[f32; 2]; KEY_PAIRS],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub firer: EntityId,
    pub position: DVec3,
    pub velocity: DVec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Burst {
    pub position: DVec3,
    pub struck: Struck,
    pub charge_kg: f64,
    pub seed: u64,
    /// The entity that is spent in it.
    pub munition: EntityId,
}

/// The sender's ground is not ours, so what a burst struck says more than its height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Struck {
    Ground,
    Water,
    Entity(EntityId),
    /// Nothing that is named, but it is not under the ground.
    Air,
    /// It is meant to be under the ground or the sea.
    Depths,
}
