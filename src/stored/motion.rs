//! How fragments, vehicles and the entities of other simulators moved.

use super::Offset;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// Eight numbers that change evenly between keys. Each key has its tick and its numbers, in whole
/// units, as their excess over those of the key before.
pub type Curve = Vec<(Offset, [i32; 8])>;

/// A fragment's position is in these units, and its quaternion in those.
pub const FLIGHT_STEP_M: f64 = 0.002;
pub const FLIGHT_TURN_STEP: f64 = 1.0 / 1024.0;

/// A stretch of a fragment's motion.
#[derive(Serialize, Deserialize)]
pub struct Flight {
    pub fragment: u32,
    /// Its position, its quaternion, and 0.
    pub pose: Curve,
    /// If it comes to rest at the last key.
    pub rest: Option<Rest>,
}

/// What a fragment lies on. Lengths are in the units of its position.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Rest {
    /// The height of the layer, unless it is the ground's.
    pub bed_m: Option<f32>,
    /// From the fragment to a point that carries it, and up to the ground's height.
    pub support: [i32; 3],
    pub ground: i32,
}

/// An entity of another simulator, for as long in one span as it is there and looks the same.
#[derive(Serialize, Deserialize)]
pub struct Sighting {
    pub id: [u16; 3],
    pub guise: Guise,
    /// Its position, its quaternion and 0; its velocity, its joints' angles and how far it has rolled.
    pub curves: [Curve; 2],
}

pub const SIGHTING_STEPS: [[f64; 8]; 2] = [
    [1e-3, 1e-3, 1e-3, 5e-5, 5e-5, 5e-5, 5e-5, 1.0],
    [0.01, 0.01, 0.01, 2e-4, 2e-4, 2e-4, 2e-4, 2e-3],
];

#[derive(Serialize, Deserialize)]
pub struct Guise {
    pub marking: String,
    pub force: u8,
    pub entity_type: [u16; 7],
    pub damage: u8,
    pub smoking_since: Option<f64>,
    pub burning_since: Option<f64>,
}

/// Where a vehicle is: the position of its centre of mass, its quaternion, velocity and spin; its
/// springs' travel; how far its treads have rolled; its joints' angles; its steering, its load, how
/// long it has run, and a bit for each tread on the ground.
pub type Motion = [f64; 29];

/// The units to which each number of a [`Motion`] is rounded.
#[rustfmt::skip]
pub const MOTION_STEPS: Motion = [
    2e-4, 2e-4, 2e-4,  2e-5, 2e-5, 2e-5, 2e-5,  0.01, 0.01, 0.01,  0.02, 0.02, 0.02,
    1e-3, 1e-3, 1e-3, 1e-3,  2e-3, 2e-3, 2e-3, 2e-3,  1e-4, 1e-4, 1e-4, 1e-4,
    2e-3, 1e-3, 1.0 / 60.0, 1.0,
];

/// One vehicle through one span.
#[derive(Serialize, Deserialize)]
pub struct Journey {
    /// At the first tick, and whenever it changes.
    pub conditions: Vec<(Offset, Condition)>,
    pub motion: Samples,
    /// At the last tick, unrounded.
    pub end: (Motion, Footing),
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Condition {
    pub driver: Driver,
    pub stalled: bool,
    pub afloat: bool,
    pub wrecked_at: Option<f64>,
    /// When soil began to pour, and last did, by how long it has run; and how far that fell.
    pub pour: Option<[f64; 3]>,
    /// The seeds of the blasts, still spreading, that have passed it.
    pub felt: Vec<u64>,
    /// While it is at rest, the heights under its treads.
    pub bed_m: Option<[f64; 4]>,
}

/// How far the scenario's driver has got, unless keys have taken its place.
#[derive(PartialEq, Serialize, Deserialize)]
pub enum Driver {
    Held { throttle: f64, steer: f64, brake: f64, handbrake: bool, joints: [f64; 4] },
    Route { from: DVec2, next: u32 },
    Dig,
    Haul { loads: u32, task: Task },
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Task {
    Driving,
    Loading,
    Tipping,
    Lowering,
}

/// What does not show, but lets a vehicle carry on exactly.
#[derive(Serialize, Deserialize)]
pub struct Footing {
    pub normals: Option<[DVec3; 4]>,
    /// Where each rut ends, and how long it is.
    pub ruts: [(Option<DVec2>, f64); 4],
    pub joint_rates: [f64; 4],
    pub lip: Option<DVec3>,
    pub haven: Option<DVec2>,
    pub thrown_s: f64,
    pub still_s: f64,
}

/// Numbers that change smoothly, at every tick. Each has a list: its first value in whole units,
/// its first change, and then how each change differs from the last. Zeros at the end are left out.
#[derive(Serialize, Deserialize)]
pub struct Samples(Vec<Vec<i64>>);

impl Samples {
    pub fn of<const N: usize>(ticks: &[[f64; N]], steps: &[f64; N]) -> Self {
        let list = |number: usize| {
            let mut list: Vec<i64> =
                ticks.iter().map(|tick| (tick[number] / steps[number]).round() as i64).collect();
            for first in [1, 2] {
                (first..list.len()).rev().for_each(|k| list[k] = list[k].wrapping_sub(list[k - 1]));
            }
            list.truncate(list.iter().rposition(|&value| value != 0).map_or(0, |last| last + 1));
            list
        };
        Self((0..N).map(list).collect())
    }

    /// The numbers so many ticks after the first.
    pub fn at<const N: usize>(&self, tick: Offset, steps: &[f64; N]) -> [f64; N] {
        std::array::from_fn(|number| {
            let mut list = self.0.get(number).into_iter().flatten().copied();
            let (mut value, mut change) = (list.next().unwrap_or(0), 0_i64);
            for _ in 0..tick {
                change = change.wrapping_add(list.next().unwrap_or(0));
                value = value.wrapping_add(change);
            }
            value as f64 * steps[number]
        })
    }
}
