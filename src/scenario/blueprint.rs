//! What a vehicle file holds once it is read. Points are in the model's frame, and every part that
//! is named is one that the model has. `docs/vehicle-files.md` describes each field.

use crate::model::Model;
use glam::DVec3;
use std::sync::Arc;

/// Those that are left open follow from the size, and that from the model.
#[derive(Clone, Debug)]
pub struct Blueprint {
    pub model: Arc<Model>,
    /// With this the model is stood up, faced forward and scaled, and not taken as it is.
    pub length: Option<f64>,
    pub backwards: bool,
    pub mass: f64,
    pub size: Option<DVec3>,
    pub centre_of_mass_height: Option<f64>,
    pub drag_area: Option<f64>,
    /// How near to its body 1 kg of TNT wrecks it.
    pub wrecked_within: f64,
    pub eye: Option<(Option<String>, DVec3)>,
    pub gear: Gear,
    pub springs: Springs,
    pub engine: Engine,
    /// Spheres, as centre and radius.
    pub hull: Vec<(DVec3, f64)>,
    pub joints: Vec<Joint>,
    pub linkages: Vec<Linkage>,
    pub hold: Option<Hold>,
}

#[derive(Clone, Debug)]
pub struct Gear {
    pub running: Running,
    /// The parts that roll. Without any, they are looked for.
    pub wheels: Vec<Parts>,
    pub axles: Vec<Parts>,
    /// Each is the links of one track, in the order in which they go round.
    pub links: Vec<Parts>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Running {
    Wheels { lock_rad: f64 },
    Tracks { turn_rad_s: f64, width: Option<f64> },
    Afloat { turn_rad_s: f64, draught: f64 },
}

/// A part's name, or the start of several parts' names and a `*`.
#[derive(Clone, Debug)]
pub struct Parts(pub String);

#[derive(Clone, Copy, Debug)]
pub struct Springs {
    pub frequency: f64,
    pub damping: f64,
    pub travel: f64,
}

#[derive(Clone, Debug)]
pub struct Engine {
    /// Revolutions a minute, rising, and the torque at them.
    pub torque: Vec<[f64; 2]>,
    /// The speed that each gear gives at the last of those revolutions.
    pub gears: Vec<f64>,
    pub reverse_speed: f64,
    /// They set its note, and nothing else.
    pub cylinders: u32,
    /// Where it breathes; for a boat, where its screw is.
    pub intake: Option<DVec3>,
}

#[derive(Clone, Debug)]
pub struct Joint {
    pub mount: Mount,
    /// Other parts that move with it.
    pub with: Vec<Parts>,
    pub pivot: Option<DVec3>,
    /// A unit vector.
    pub axis: DVec3,
    pub limits_rad: [f64; 2],
    pub speed_rad_s: f64,
    pub by: Mover,
}

/// A part, and the part of an earlier joint or linkage that carries it, unless the body does.
#[derive(Clone, Debug)]
pub struct Mount {
    pub part: String,
    pub on: Option<String>,
}

/// What turns a joint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mover {
    /// One of the pairs J L, I K, U O and N M, by its place among them.
    Keys(usize),
    Weight,
    Steering,
    Engine,
}

pub const KEY_PAIRS: usize = 4;

/// Two parts that point at each other, as a ram's barrel and rod do, or that meet at a knee.
#[derive(Clone, Debug)]
pub struct Linkage {
    pub ends: [Mount; 2],
    pub knee: Option<DVec3>,
}

/// What carries soil: a bucket that digs it, or a bed that catches it.
#[derive(Clone, Debug)]
pub struct Hold {
    pub digs: bool,
    pub on: Option<String>,
    pub capacity: f64,
    /// The middle of its floor, and the unit vector from there to its mouth.
    pub floor: DVec3,
    pub up: DVec3,
    /// Its inner width, depth and length.
    pub size: DVec3,
    /// The middle of the edge that cuts, or that soil pours over.
    pub lip: DVec3,
}

impl Gear {
    /// With none of its parts named.
    pub fn bare(running: Running) -> Self {
        Self { running, wheels: Vec::new(), axles: Vec::new(), links: Vec::new() }
    }
}

impl Parts {
    pub fn include(&self, name: &str) -> bool {
        self.0.strip_suffix('*').map_or(self.0 == name, |start| name.starts_with(start))
    }
}

impl Blueprint {
    pub fn has_bed(&self) -> bool {
        self.hold.as_ref().is_some_and(|hold| !hold.digs)
    }

    /// The joints that carry its hold, from the body outward.
    fn joints_under_hold(&self) -> Vec<&Joint> {
        let carrier = |on: &Option<String>| {
            self.joints.iter().find(|joint| Some(&joint.mount.part) == on.as_ref())
        };
        let last = self.hold.as_ref().and_then(|hold| carrier(&hold.on));
        let mut chain: Vec<_> =
            std::iter::successors(last, |joint| carrier(&joint.mount.on)).collect();
        chain.reverse();
        chain
    }

    /// Whether it has a bed that keys raise.
    pub fn can_haul(&self) -> bool {
        let chain = self.joints_under_hold();
        self.has_bed() && chain.last().is_some_and(|joint| matches!(joint.by, Mover::Keys(_)))
    }

    /// Whether it has a bucket on a slew, a boom, a stick and a wrist, with their keys in order.
    pub fn can_dig(&self) -> bool {
        let chain = self.joints_under_hold().into_iter().map(|joint| (joint.by, joint.axis));
        let arm = (0..).map(Mover::Keys).zip([DVec3::Y, DVec3::X, DVec3::X, DVec3::X]);
        !self.has_bed() && chain.eq(arm)
    }
}
