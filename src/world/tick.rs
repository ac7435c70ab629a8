//! The order of a tick.

use super::{Command, State, tick_at};
use crate::blast::Shell;
use crate::physics::{Capsule, Contact, TICK_S};
use crate::terrain::Rut;
use crate::vehicle::{self, SOIL_TICKS, Surroundings, Traffic, Vehicle};
use glam::{DVec3, Vec3Swizzles};
use rayon::prelude::*;
use std::sync::Arc;

/// The front of the largest charge allowed is spent within this time.
const LONGEST_FRONT_S: f64 = 3.0;
/// Fewer vehicles than this are not worth waking another thread for.
const VEHICLES_PER_TASK: usize = 16;
/// Soil that is dug or tipped may slide this far.
const SLIDING_M: f64 = 6.0;

impl State {
    /// Moves everything on by one tick, then obeys the scenario's events and the `commands`.
    pub fn tick(&mut self, commands: &[Command]) {
        let now = self.time();
        let fronts = self.recent_blasts(LONGEST_FRONT_S).iter();
        let shells: Vec<Shell> = fronts.filter_map(|blast| blast.shell(now, TICK_S)).collect();

        let pieces = self.town.tick(now, &shells, &self.terrain, &|at| self.debris.load_kg_m2(at));
        let (terrain, sea_m) = (&self.terrain, self.sea_m());
        self.scenery.tick(&shells, terrain, &self.town, sea_m);
        let landings =
            self.debris.tick(pieces, &shells, terrain, &mut self.town, &self.scenery, sea_m);
        self.pelt_vehicles();
        self.shove_props_and_trees();
        let ruts = self.move_vehicles(&shells);
        self.pressed.clear();
        self.press(&ruts);
        let tipped = self.move_soil();
        self.terrain.cool();
        self.ticks += 1;
        self.move_remotes();
        self.leave_traces(&landings, &tipped);

        self.obey_all(commands);
    }

    /// Ticks, with no commands, to the first tick at or after `time`.
    pub fn run_until(&mut self, time: f64) {
        while self.ticks < tick_at(time) {
            self.tick(&[]);
        }
    }

    /// They are rounded as a recording rounds them, so that it presses just the same.
    pub(super) fn press(&mut self, ruts: &[Rut]) {
        if !ruts.is_empty() {
            let ruts: Arc<[Rut]> = ruts.iter().map(|rut| Rut::of_numbers(&rut.numbers())).collect();
            self.terrain.press_aside(&ruts);
            self.pressed.push(ruts);
        }
    }

    fn pelt_vehicles(&mut self) {
        if self.debris.is_at_rest() {
            return;
        }
        let mut capsules: Vec<_> = self.vehicles.iter().map(Vehicle::capsule).collect();
        self.debris.strike(&mut capsules);
        for (vehicle, capsule) in self.vehicles.iter_mut().zip(&capsules) {
            vehicle.follow(capsule);
        }
    }

    fn shove_props_and_trees(&mut self) {
        let now = self.time();
        for vehicle in self.vehicles.iter_mut().filter(|it| it.velocity() != DVec3::ZERO) {
            let mut capsule = vehicle.capsule();
            self.scenery.shove(&mut capsule);
            self.flora.push(&mut capsule, now, &self.terrain);
            vehicle.follow(&capsule);
        }
    }

    fn move_vehicles(&mut self, shells: &[Shell]) -> Vec<Rut> {
        let (sea, traffic) = (self.water(self.time()), Traffic::of(&self.vehicles));
        let (now, sea) = (self.time(), sea.as_ref());
        let tick = |vehicle: &mut Vehicle| {
            let Capsule { body, half_m, radius_m } = vehicle.capsule();
            // One look for rubble spares a vehicle that is clear of it a look at each touch of a tyre.
            let reach_m = half_m + 2.0 * radius_m + body.velocity.length() * TICK_S;
            let among_rubble = self.debris.is_near(body.pose.position.xz(), reach_m);
            vehicle.tick(&Surroundings {
                now,
                terrain: &self.terrain,
                sea,
                traffic: &traffic,
                shells,
                obstacle: &|centre, radius_m| {
                    let prop = self.scenery.touch_heavy(&body, centre, radius_m);
                    let tree = self.flora.touch(centre, radius_m);
                    Contact::deepest([self.town.touch(centre, radius_m), prop, tree])
                },
                rubble_top: &|xz| among_rubble.then(|| self.debris.top(xz)).flatten(),
            })
        };
        let vehicles = self.vehicles.par_iter_mut().with_min_len(VEHICLES_PER_TASK);
        let ruts: Vec<Vec<Rut>> = vehicles.map(tick).collect();
        vehicle::collide(&mut self.vehicles, &traffic);
        ruts.concat()
    }

    /// Returns where soil has landed.
    fn move_soil(&mut self) -> Vec<DVec3> {
        if !self.ticks.is_multiple_of(SOIL_TICKS) {
            return Vec::new();
        }
        let moved = vehicle::move_soil(&mut self.vehicles, &mut self.terrain);
        for place in moved.cuts.iter().chain(&moved.landings) {
            self.follow_ground([place.xz(); 2], SLIDING_M);
        }
        moved.landings
    }
}
