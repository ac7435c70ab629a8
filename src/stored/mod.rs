//! What a recording holds: the schema of `docs/recording.md`. Files already written depend on every
//! field here and on its place, so a field is never changed, moved or added. What is new is a new
//! variant at the end of an enum, with a new [`VERSION`].
//!
//! No system's own types are stored. Each converts to and from these in its `store.rs`, where it
//! takes its state apart field by field, so that a new field does not compile until it has a place.

mod ground;
mod masonry;
mod motion;
mod setting;

pub use ground::*;
pub use masonry::*;
pub use motion::*;
pub use setting::*;

use glam::{DQuat, DVec2, DVec3, IVec2, Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// The newest version that can be read, and the one that is written.
pub const VERSION: u32 = 1;

/// A tick, counted from the start of its span.
pub type Offset = u8;

/// What happened in about a second. It starts from the tick at which the one before it is left.
/// A keyframe is a span of one tick, which starts from the setting.
#[derive(Serialize, Deserialize)]
pub struct Span {
    pub first_tick: u64,
    pub last: Offset,
    /// In the order in which they happened.
    pub changes: Vec<(Offset, Change)>,
    pub ground: Vec<(Offset, Earthwork)>,
    pub fragments: Vec<Flight>,
    /// One for each of the scenario's.
    pub vehicles: Vec<Journey>,
    pub remotes: Vec<Sighting>,
}

#[derive(Serialize, Deserialize)]
pub enum Change {
    Blast(Blast),
    Puff(Puff),
    Wake(Wake),
    /// A building, by its place in the scenario, is cut into pentahedra.
    Cut(u32, Box<Plan>),
    Harm(u32, Harm),
    /// Fragments leave a building. All are numbered in the order in which they broke off.
    Broke(u32, Vec<Shape>),
    /// The fronts that have reached buildings and are yet to strike them, in place of the last list.
    Fronts(Vec<Front>),
    Props(Vec<Prop>),
    Fall(Fall),
    /// What has been counted of other simulators' traffic, by name, in place of the last counts.
    Counts(Vec<(String, u64)>),
    /// The ids and the markings of the entities that are known to be coming.
    Expected(Vec<([u16; 3], String)>),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Blast {
    pub seed: u64,
    pub time: f64,
    pub position: DVec3,
    pub charge_kg: f64,
    pub ground_m: f64,
    pub sea_m: Option<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Puff {
    /// In ticks. It is 0 but in a keyframe.
    pub age: u32,
    pub position: DVec3,
    pub velocity: Vec3,
    pub size_m: f32,
    pub cause: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Wake {
    pub age: u32,
    pub xz: DVec2,
    pub velocity: Vec2,
    pub half_beam_m: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Prop {
    pub number: u32,
    pub pose: Pose,
    pub velocity: DVec3,
    pub spin: DVec3,
    pub stage: PropStage,
}

#[derive(Serialize, Deserialize)]
pub enum PropStage {
    Resting { ground_m: f64 },
    Loose { calm_ticks: u32 },
    Perched,
    Subsiding { to: Pose },
}

pub type Pose = (DVec3, DQuat);

/// What became of a plant.
#[derive(Serialize, Deserialize)]
pub struct Fall {
    pub stratum: u8,
    pub slot: IVec2,
    pub remains: u8,
    pub time: f64,
    pub ground_m: f32,
    pub toward_rad: f32,
    pub tilt_rad: f32,
    pub scorch: f32,
}

/// A choice that is stored as a number.
pub trait Numbered: Sized {
    fn number(self) -> u8;
    fn numbered(number: u8) -> Option<Self>;
}

/// Gives each variant of an enum its number in recordings.
macro_rules! numbered {
    ($choice:ty: $($variant:ident = $number:literal),+) => {
        impl $crate::stored::Numbered for $choice {
            fn number(self) -> u8 {
                match self { $(Self::$variant => $number),+ }
            }

            fn numbered(number: u8) -> Option<Self> {
                match number { $($number => Some(Self::$variant),)+ _ => None }
            }
        }
    };
}
pub(crate) use numbered;
