//! All that can be done to the world, by a user or by a scenario's events.

use super::{State, tick_at};
use crate::blast::Blast;
use crate::remote::News;
use crate::scenario::{Action, Place};
use crate::terrain::{Crater, Trench};
use crate::vehicle::{Controls, Surroundings};
use glam::{DVec2, DVec3, Vec3Swizzles};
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
    /// What other simulators have sent.
    Hear(News),
}

impl State {
    /// The scenario's events that are due, then the `commands`. Explosions of the same tick do not
    /// see each other's craters, which are dug together at the end.
    pub fn obey_all(&mut self, commands: &[Command]) {
        let first_blast = self.blasts.len();
        while let Some(event) = self.scenario.events.get(self.events_done)
            && tick_at(event.time) <= self.ticks
        {
            match self.command_for(&event.action) {
                Some(Command::Explode { position, charge_kg }) => {
                    let seed = Blast::seed(self.scenario.seed, self.scripted_blasts);
                    self.explode(position, charge_kg, seed);
                    self.scripted_blasts += 1;
                }
                command => command.iter().for_each(|command| self.obey(command)),
            }
            self.events_done += 1;
        }
        commands.iter().for_each(|command| self.obey(command));
        let craters: Vec<Crater> =
            self.blasts[first_blast..].iter().filter_map(|blast| self.crater_of(blast)).collect();
        self.terrain.dig_all(&craters);
        for crater in &craters {
            self.follow_ground([crater.centre; 2], crater.reach_m());
        }
        for blast in &self.blasts[first_blast..] {
            let crater_m = self.crater_of(blast).map_or(0.0, |crater| crater.radius_m);
            self.flora.blast(blast, crater_m, &self.terrain);
        }
    }

    fn obey(&mut self, command: &Command) {
        match *command {
            Command::Dig(ref trench) => self.dig(trench),
            Command::Explode { position, charge_kg } => {
                // The scenario's explosions have the first numbers, so no command changes their looks.
                let to_come = self.scenario.explosions(self.events_done).count();
                let seed = Blast::seed(self.scenario.seed, self.blasts.len() + to_come);
                self.explode(position, charge_kg, seed);
            }
            Command::Hear(ref news) => self.hear(news),
            Command::Drive { vehicle, controls } => self.vehicles[vehicle].drive(controls),
            Command::SetUpright { vehicle } => {
                let sea = self.water(self.time());
                self.vehicles[vehicle]
                    .set_upright(&Surroundings::bare(&self.terrain, sea.as_ref()));
            }
        }
    }

    /// What a scenario's action means just now.
    fn command_for(&self, action: &Action) -> Option<Command> {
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
            Action::Drive { ref vehicle, throttle, steer, brake, joints } => Some(Command::Drive {
                vehicle: self.vehicle_named(vehicle)?,
                controls: Controls { throttle, steer, brake, handbrake: false, joints },
            }),
        }
    }

    fn dig(&mut self, trench: &Trench) {
        self.terrain.excavate(trench);
        self.flora.clear(trench, self.time(), &self.terrain);
        let path = || trench.path.iter().copied();
        let corners = [path().fold(DVec2::MAX, DVec2::min), path().fold(DVec2::MIN, DVec2::max)];
        self.follow_ground(corners, trench.width_m);
    }

    /// Lets props and rubble follow ground that has changed within `reach_m` of a box of x and z.
    pub(super) fn follow_ground(&mut self, corners: [DVec2; 2], reach_m: f64) {
        self.scenery.follow_ground(corners, reach_m, &self.terrain);
        self.debris.follow_ground(corners, reach_m, &self.terrain);
    }

    pub(super) fn explode(&mut self, position: DVec3, charge_kg: f64, seed: u64) {
        let ground_m = self.terrain.height(position.xz());
        let sea_m = self.sea_m().filter(|&level| level > ground_m);
        let blast = Blast { seed, time: self.time(), position, charge_kg, ground_m, sea_m };
        Arc::make_mut(&mut self.blasts).push(blast);
    }

    /// The crater that a blast dug, if it was near enough to the ground.
    pub fn crater_of(&self, blast: &Blast) -> Option<Crater> {
        let height_m = blast.position.y - blast.ground_m;
        let crater = Crater::of(
            blast.position.xz(),
            height_m,
            blast.charge_kg,
            self.terrain.soil(),
            blast.seed,
        )?;
        Some(Crater { scorch: if blast.sea_m.is_some() { 0.0 } else { crater.scorch }, ..crater })
    }
}
