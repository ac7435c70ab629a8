//! Who works the controls. A driver has only the controls that a player has, so whatever a driver
//! can do to the ground or to other vehicles, a player can too.

mod arm;
mod detour;
mod dig;
mod haul;
mod lane;
mod others;
mod route;
mod store;

use super::traffic::Progress;
use super::{Controls, Surroundings, Vehicle};
use crate::scenario::{self, Place};
use dig::Dig;
use haul::Haul;
use route::Route;
use serde::Serialize;

const PARKED: Controls = Controls { brake: 1.0, ..Controls::IDLE };
/// A bed or a bucket that holds this share of its capacity is full.
const FULL: f64 = 0.95;
/// A bed within this angle of its rest is down.
const LOWERED_RAD: f64 = 0.004;

#[derive(Clone, Debug, Serialize)]
pub(super) enum Driver {
    Held(Controls),
    /// It sets off at this time.
    Route(f64, Route),
    Dig(Dig),
    Haul(Haul),
}

impl Driver {
    pub fn of(spec: &scenario::Vehicle) -> Self {
        match &spec.driver {
            scenario::Driver::Player => Self::Held(Controls::IDLE),
            scenario::Driver::Parked => Self::Held(PARKED),
            scenario::Driver::Route { points, first, speed, start, repeat } => {
                let points = points.iter().map(Place::xz);
                Self::Route(*start, Route::new(spec.at.xz(), points, *first, *speed, *repeat))
            }
            scenario::Driver::Dig { at, load } => Self::Dig(Dig::new(at.xz(), *load)),
            scenario::Driver::Haul { from, to } => Self::Haul(Haul::new(from.xz(), to.xz())),
        }
    }

    pub fn controls(&mut self, vehicle: &Vehicle, around: &Surroundings) -> Controls {
        match self {
            Self::Held(controls) => *controls,
            Self::Route(start_s, _) if around.now < *start_s => PARKED,
            Self::Route(_, route) => route.pursue(vehicle, around).unwrap_or(PARKED),
            Self::Dig(dig) => dig.controls(vehicle, around),
            Self::Haul(haul) => haul.controls(vehicle, around),
        }
        .limited()
    }

    pub fn is_parked(&self) -> bool {
        matches!(self, Self::Held(controls) if *controls == PARKED)
    }

    /// None unless it follows a route.
    pub fn progress(&self) -> Option<Progress> {
        if let Self::Route(_, route) = self { Some(route.progress()) } else { None }
    }

    /// Whether a digger may fill its vehicle now.
    pub fn waits_for_soil(&self, vehicle: &Vehicle) -> bool {
        let willing = if let Self::Haul(haul) = self { haul.is_loading() } else { true };
        willing && is_lowered(vehicle) && vehicle.is_at_rest() && vehicle.fill() < FULL
    }

    /// How many loads it has tipped, if it hauls.
    pub fn loads(&self) -> Option<u32> {
        if let Self::Haul(haul) = self { Some(haul.loads) } else { None }
    }
}

fn is_lowered(truck: &Vehicle) -> bool {
    truck.joints.angles_rad.iter().all(|angle_rad| angle_rad.abs() < LOWERED_RAD)
}
