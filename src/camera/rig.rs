//! Which camera is looking, and where it is at each tick.

use super::shake::shake;
use super::swing::ZOOM_PER_NOTCH;
use super::{Chase, Free, Seat, View};
use crate::physics::Pose;
use crate::remote::EntityId;
use crate::scenario::{self, Place};
use crate::world::State;
use glam::{DQuat, DVec2, DVec3, EulerRot, UVec2, Vec3Swizzles};

/// A camera that a wave would cover rides this far above it.
const ABOVE_WAVES_M: f64 = 0.3;
const DEFAULT_FOV_DEG: f64 = 50.0;
const DRIVER_FOV_DEG: f64 = 65.0;
const FLIGHT_S_PER_NOTCH: f64 = 0.2;
/// A message names so many of the remote entities.
const MOST_LISTED: usize = 12;

#[derive(Debug, thiserror::Error)]
#[error("there is no camera named `{name}`; choose from: {}", known.join(", "))]
pub struct UnknownCamera {
    name: String,
    known: Vec<String>,
}

/// A camera follows the world, and never feeds back into it.
#[derive(Clone)]
pub enum Rig {
    Chase {
        vehicle: usize,
        chase: Chase,
    },
    Driver {
        vehicle: usize,
        seat: Seat,
    },
    /// Behind an entity of another simulator. It waits for one that has yet to come, and stays
    /// where one was last.
    Remote {
        id: EntityId,
        chase: Option<Chase>,
    },
    Free(Free),
    /// By its place in the scenario's list.
    Scenario(usize),
    /// For a scenario with neither a vehicle nor a camera: it looks at the middle from the south.
    Overview,
}

impl Rig {
    /// The chase camera where there is a vehicle, else the scenario's first.
    pub fn default_for(state: &State) -> Self {
        match state.leading_vehicle() {
            Some(vehicle) => Self::chasing(state, vehicle),
            None if state.scenario.cameras.is_empty() => Self::overlooking(state),
            None => Self::Scenario(0),
        }
    }

    /// Behind the first remote entity that is no munition, if there is one.
    fn overlooking(state: &State) -> Self {
        let first = state.remotes.all().iter().find(|remote| !remote.is_munition());
        first.map_or(Self::Overview, |remote| Self::watching(state, remote.id))
    }

    pub fn watching(state: &State, id: EntityId) -> Self {
        let chase = state.remotes.get(id).map(|remote| Chase::behind(&state.vehicle_of(remote)));
        Self::Remote { id, chase }
    }

    pub fn watched(&self) -> Option<EntityId> {
        if let Self::Remote { id, .. } = *self { Some(id) } else { None }
    }

    pub fn chasing(state: &State, vehicle: usize) -> Self {
        Self::Chase { vehicle, chase: Chase::behind(&state.vehicles[vehicle]) }
    }

    fn seated(state: &State, vehicle: usize) -> Self {
        Self::Driver { vehicle, seat: Seat::of(&state.vehicles[vehicle]) }
    }

    /// A scenario's camera hides a vehicle's that has the same name. A remote entity's goes by its
    /// marking or its id.
    pub fn named(state: &State, name: &str) -> Result<Self, UnknownCamera> {
        let cameras = state.scenario.cameras.iter().enumerate();
        let own = cameras.map(|(index, camera)| (camera.name.as_str(), Self::Scenario(index)));
        let riding = state.leading_vehicle().into_iter().flat_map(|vehicle| {
            [("chase", Self::chasing(state, vehicle)), ("driver", Self::seated(state, vehicle))]
        });
        let all: Vec<_> = riding.chain(own).collect();
        let found = all.iter().rfind(|(known, _)| *known == name).map(|(_, rig)| rig.clone());
        let watching = || Some(Self::watching(state, state.remotes.named(name)?));
        let unowned = || (name == "chase").then(|| Self::overlooking(state));
        let found =
            found.or_else(watching).or_else(|| unowned().filter(|it| it.watched().is_some()));
        let markings = state.remotes.markings().map(|(_, marking)| marking).take(MOST_LISTED);
        let known = all.iter().map(|(known, _)| *known).chain(markings).map(Into::into).collect();
        found.ok_or(UnknownCamera { name: name.to_owned(), known })
    }

    /// As [`Self::named`] takes it.
    pub fn name<'a>(&self, state: &'a State) -> &'a str {
        match self {
            Self::Chase { .. } | Self::Remote { .. } => "chase",
            Self::Driver { .. } => "driver",
            Self::Scenario(index) => &state.scenario.cameras[*index].name,
            _ => "overview",
        }
    }

    /// The vehicle that it rides with.
    pub fn vehicle(&self) -> Option<usize> {
        match *self {
            Self::Chase { vehicle, .. } | Self::Driver { vehicle, .. } => Some(vehicle),
            _ => None,
        }
    }

    /// In turn: behind `vehicle`, in it, free, and each of the scenario's cameras.
    pub fn next(&self, state: &State, vehicle: Option<usize>) -> Self {
        let free = || Self::Free(Free::at(self.pose(state)));
        let next = match *self {
            Self::Chase { vehicle, .. } => return Self::seated(state, vehicle),
            // It starts outside, and not among the seats.
            Self::Driver { vehicle, .. } => {
                return Self::Free(Free::at(Self::chasing(state, vehicle).pose(state)));
            }
            Self::Overview | Self::Remote { .. } => return free(),
            Self::Free(_) => 0,
            Self::Scenario(index) => index + 1,
        };
        match vehicle {
            _ if next < state.scenario.cameras.len() => Self::Scenario(next),
            Some(vehicle) => Self::chasing(state, vehicle),
            None if next == 0 => Self::overlooking(state),
            None => free(),
        }
    }

    /// The driver's view of this vehicle if it is a driver's view, and else the one behind it.
    pub fn moved_to(&self, state: &State, vehicle: usize) -> Self {
        let start = if let Self::Driver { .. } = self { Self::seated } else { Self::chasing };
        start(state, vehicle)
    }

    /// Call it once after each tick.
    pub fn follow(&mut self, state: &State) {
        match self {
            Self::Chase { vehicle, chase } => chase.follow(&state.vehicles[*vehicle]),
            Self::Driver { vehicle, seat } => seat.follow(&state.vehicles[*vehicle]),
            Self::Remote { id, chase } => {
                if let Some(vehicle) = state.remotes.get(*id).map(|it| state.vehicle_of(it)) {
                    chase.get_or_insert_with(|| Chase::behind(&vehicle)).follow(&vehicle);
                }
            }
            Self::Overview => *self = Self::overlooking(state),
            _ => {}
        }
    }

    /// Turns the view to the left and up, unless it is the scenario's.
    pub fn turn(&mut self, yaw_rad: f64, pitch_rad: f64) {
        match self {
            Self::Chase { chase, .. } | Self::Remote { chase: Some(chase), .. } => {
                chase.orbit(yaw_rad, pitch_rad)
            }
            Self::Driver { seat, .. } => seat.turn(yaw_rad, pitch_rad),
            Self::Free(free) => free.turn(yaw_rad, pitch_rad),
            _ => {}
        }
    }

    /// Goes nearer by so many notches of a mouse's wheel.
    pub fn zoom(&mut self, notches: f64, state: &State) {
        match self {
            Self::Chase { chase, .. } | Self::Remote { chase: Some(chase), .. } => {
                chase.zoom(ZOOM_PER_NOTCH.powf(notches))
            }
            Self::Free(free) => free.dolly(FLIGHT_S_PER_NOTCH * notches, state),
            _ => {}
        }
    }

    pub fn view(&self, state: &State, size: UVec2) -> View {
        let fov_deg = match self {
            Self::Scenario(index) => state.scenario.cameras[*index].fov,
            Self::Driver { .. } => DRIVER_FOV_DEG,
            _ => DEFAULT_FOV_DEG,
        };
        let mut pose = self.pose(state);
        if let Some(water) = state.water(state.time()) {
            let afloat_m = water.height(pose.position.xz()) + ABOVE_WAVES_M;
            pose.position.y = pose.position.y.max(afloat_m);
        }
        if !matches!(self, Self::Scenario(index) if state.scenario.cameras[*index].steady) {
            pose.rotation *= shake(state, pose.position);
        }
        View { pose, fov_deg, size }
    }

    /// What it looks at, if it stands where it was put.
    pub fn target(&self, state: &State) -> Option<DVec3> {
        match self {
            Self::Scenario(index) => Some(scenario_target(&state.scenario.cameras[*index], state)),
            Self::Overview => Some(above(state, DVec2::ZERO, 0.0)),
            _ => None,
        }
    }

    fn pose(&self, state: &State) -> Pose {
        match self {
            Self::Chase { chase, .. } | Self::Remote { chase: Some(chase), .. } => {
                chase.pose(&state.terrain, state.sea_m(), &|origin, direction, reach_m| {
                    state.raycast(origin, direction, reach_m)
                })
            }
            Self::Driver { vehicle, seat } => seat.pose(&state.vehicles[*vehicle]),
            Self::Free(free) => free.pose(state),
            Self::Scenario(index) => scenario_pose(&state.scenario.cameras[*index], state),
            Self::Overview | Self::Remote { chase: None, .. } => {
                let south_m = state.terrain.grid().half_extent_m().y.min(70.0);
                looking(
                    above(state, DVec2::new(0.0, south_m), 25.0),
                    above(state, DVec2::ZERO, 0.0),
                )
            }
        }
    }
}

fn scenario_pose(camera: &scenario::Camera, state: &State) -> Pose {
    let (xz, height_m) = along_path(camera, state.time());
    looking(above(state, xz, height_m), scenario_target(camera, state))
}

fn scenario_target(camera: &scenario::Camera, state: &State) -> DVec3 {
    let ours = |name| Some(state.vehicles[state.vehicle_named(name)?].position());
    let remote = |name| Some(state.remotes.get(state.remotes.named(name)?)?.posture.pose.position);
    match camera.follow.as_deref().and_then(|name| ours(name).or_else(|| remote(name))) {
        Some(position) => position + DVec3::Y * camera.look_height,
        None => above(state, camera.look_at.xz(), camera.look_height),
    }
}

/// The camera goes straight from each waypoint to the next, having started from its own place.
fn along_path(camera: &scenario::Camera, time: f64) -> (DVec2, f64) {
    let point = |at: Place, height_m: f64| at.xz().extend(height_m);
    let (mut since, mut last) = (0.0, point(camera.at, camera.height));
    for waypoint in &camera.path {
        let next = point(waypoint.at, waypoint.height);
        if time < waypoint.time {
            last = last.lerp(next, (time - since) / (waypoint.time - since));
            break;
        }
        (since, last) = (waypoint.time, next);
    }
    (last.xy(), last.z)
}

/// Over the untouched ground or the calm sea, so that a crater does not move a camera.
fn above(state: &State, xz: DVec2, height_m: f64) -> DVec3 {
    DVec3::new(xz.x, state.at_least_sea(state.terrain.grid().height(xz)) + height_m, xz.y)
}

/// Level, and with north up when it looks straight down.
fn looking(position: DVec3, target: DVec3) -> Pose {
    let ahead = target - position;
    let level_m = ahead.xz().length();
    let yaw = if level_m > 1e-9 { f64::atan2(-ahead.x, -ahead.z) } else { 0.0 };
    Pose { position, rotation: DQuat::from_euler(EulerRot::YXZ, yaw, ahead.y.atan2(level_m), 0.0) }
}
