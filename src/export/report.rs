//! The state of the world as scripts read it. `docs/commands.md` describes the fields.

use crate::geo::{east_north_up, heading_pitch_roll, mgrs_of};
use crate::physics::Pose;
use crate::vehicle::Vehicle;
use crate::world::State;
use glam::{DVec3, Vec3Swizzles};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct Report<'a> {
    time: f64,
    state_hash: String,
    vehicles: Vec<VehicleReport>,
    explosions: Vec<Explosion>,
    buildings: Vec<Building<'a>>,
    fragments: Fragments,
    /// The counts of what other simulators have sent, once there is any.
    #[serde(skip_serializing_if = "Option::is_none")]
    dis: Option<BTreeMap<&'static str, u64>>,
}

#[derive(Serialize)]
pub(super) struct Located {
    pub position: [f64; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub latitude: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub longitude: Option<f64>,
    /// Worked out only when it is printed, as a track has no use for it.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_mgrs")]
    mgrs: Option<[f64; 2]>,
}

fn as_mgrs<S: serde::Serializer>(degrees: &Option<[f64; 2]>, to: S) -> Result<S::Ok, S::Error> {
    degrees.and_then(mgrs_of).serialize(to)
}

/// Where something is, and how it is turned.
#[derive(Serialize)]
pub struct Posed {
    #[serde(flatten)]
    pub(super) located: Located,
    pub(super) heading: f64,
    pub(super) pitch: f64,
    pub(super) roll: f64,
}

#[derive(Serialize)]
struct VehicleReport {
    id: String,
    name: String,
    #[serde(flatten)]
    posed: Posed,
    speed: f64,
    wheels: [[f64; 3]; 4],
    wrecked: bool,
    joints: Vec<f64>,
    load: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    loads_delivered: Option<u32>,
}

#[derive(Serialize)]
struct Explosion {
    time: f64,
    #[serde(flatten)]
    located: Located,
    charge: f64,
}

#[derive(Serialize)]
struct Building<'a> {
    name: &'a str,
    volume: f64,
    standing_volume: f64,
    pentahedra: usize,
}

#[derive(Serialize)]
struct Fragments {
    count: usize,
    moving: usize,
    volume: f64,
}

impl Located {
    fn new(position: DVec3, state: &State) -> Self {
        let georeference = state.terrain.grid().georeference.as_ref();
        let degrees =
            georeference.and_then(|georeference| georeference.latitude_longitude(position.xz()));
        let (latitude, longitude) = degrees.map(<(f64, f64)>::from).unzip();
        Self { position: east_north_up(position), latitude, longitude, mgrs: degrees }
    }
}

impl Posed {
    pub fn new(pose: Pose, state: &State) -> Self {
        let [heading, pitch, roll] = heading_pitch_roll(pose.rotation);
        Self { located: Located::new(pose.position, state), heading, pitch, roll }
    }

    pub(super) fn of(vehicle: &Vehicle, state: &State) -> Self {
        Self::new(Pose { position: vehicle.position(), ..vehicle.pose() }, state)
    }
}

impl<'a> Report<'a> {
    pub fn of(state: &'a State) -> Self {
        let vehicles = state.every_vehicle().map(|(id, vehicle)| VehicleReport {
            id,
            name: vehicle.name().into(),
            posed: Posed::of(&vehicle, state),
            speed: vehicle.speed_m_s(),
            wheels: vehicle.wheel_bottoms().map(east_north_up),
            wrecked: vehicle.wrecked_at().is_some(),
            joints: vehicle.joint_angles_rad().map(f64::to_degrees).collect(),
            load: vehicle.load_m3(),
            loads_delivered: vehicle.loads(),
        });
        let explosions = state.blasts.iter().map(|blast| Explosion {
            time: blast.time,
            located: Located::new(blast.position, state),
            charge: blast.charge_kg,
        });
        let buildings = state.town.buildings().iter().map(|building| Building {
            name: building.name(),
            volume: building.volume_m3(),
            standing_volume: building.standing_volume_m3(),
            pentahedra: building.pentahedra(),
        });
        let (debris, tally) = (state.debris.summary(), state.remotes.tally);
        Self {
            time: state.time(),
            state_hash: format!("{:016x}", state.hash()),
            vehicles: vehicles.collect(),
            explosions: explosions.collect(),
            buildings: buildings.collect(),
            fragments: Fragments {
                count: debris.count,
                moving: debris.moving,
                volume: debris.volume_m3,
            },
            dis: tally.counts().next().map(|_| tally.all().collect()),
        }
    }
}
