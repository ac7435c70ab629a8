//! All that can be done to the world, by a user or by a scenario's events.

use super::State;
use crate::blast::Blast;
use crate::random;
use crate::scenario::{Action, Place};
use crate::terrain::{Crater, Trench};
use crate::vehicle::Controls;
use glam::{DVec3, Vec3Swizzles};
use std::sync::Arc;

/// Vehicles are named by their place in [`State::vehicles`].
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Explode {
        position: DVec3,
        charge_kg: f64,
    },
    Dig(Trench),
    /// As keys held until the next `Drive`.
    Drive {
        vehicle: usize,
        controls: Controls,
    },
    SetUpright {
        vehicle: usize,
    },
}

impl State {
    pub(super) fn obey(&mut self, command: &Command) {
        match *command {
            Command::Dig(ref trench) => self.terrain.excavate(trench),
            Command::Explode { position, charge_kg } => self.explode(position, charge_kg),
            Command::Drive { vehicle, controls } => self.vehicles[vehicle].drive(controls),
            Command::SetUpright { vehicle } => self.vehicles[vehicle].set_upright(&self.terrain),
        }
    }

    /// What a scenario's action means just now.
    pub(super) fn command_for(&self, action: &Action) -> Option<Command> {
        match *action {
            Action::Trench { ref path, width, depth } => Some(Command::Dig(Trench {
                path: path.iter().map(Place::xz).collect(),
                width_m: width,
                depth_m: depth,
            })),
            Action::Explosion { at, height, charge } => {
                let surface_m = self.at_least_sea(self.terrain.height(at.xz()));
                let position = at.xz().extend(surface_m + height).xzy();
                Some(Command::Explode { position, charge_kg: charge })
            }
            Action::Drive { ref vehicle, throttle, steer, brake } => Some(Command::Drive {
                vehicle: self.vehicle_named(vehicle)?,
                controls: Controls { throttle, steer, brake, handbrake: false },
            }),
        }
    }

    /// The crater is dug at once. The front reaches everything else over the next ticks.
    fn explode(&mut self, position: DVec3, charge_kg: f64) {
        let seed = random::derive(self.scenario.seed, "blast", self.blasts.len() as u64);
        let ground_m = self.terrain.height(position.xz());
        let sea_m = self.sea_m().filter(|&level| level > ground_m);
        if let Some(crater) =
            Crater::of(position.xz(), position.y - ground_m, charge_kg, self.terrain.soil(), seed)
        {
            self.terrain.dig(&Crater {
                scorch: if sea_m.is_some() { 0.0 } else { crater.scorch },
                ..crater
            });
        }
        let blast = Blast { seed, time: self.time(), position, charge_kg, ground_m, sea_m };
        Arc::make_mut(&mut self.blasts).push(blast);
    }
}
