//! What the news from other simulators does to the world, and their entities as vehicles.

use super::{Cause, Puff, State};
use crate::remote::{Burst, Count, EntityId, Form, Guise, News, Remote, Shot, Struck};
use crate::vehicle::{Posture, Surroundings, Vehicle};
use crate::water::Surface;
use glam::{DVec3, Vec3Swizzles};
use std::borrow::Cow;

/// A muzzle's flash is the fireball of about 60 g of TNT.
const FLASH_M: f32 = 0.4;
/// So many shots in a tick are shown.
const MOST_SHOTS: usize = 16;
const MOST_RINGS: usize = 8;
/// A shot or a hit that is further than this above or below its entity is not placed by it.
const REACH_M: f64 = 30.0;

impl State {
    /// What remote entities are shown as.
    pub fn forms(&self) -> &[Form] {
        self.remotes.forms(&self.scenario.dis, &self.terrain)
    }

    pub fn vehicle_of(&self, remote: &Remote) -> Vehicle {
        remote.vehicle(self.forms(), self.time())
    }

    /// Ours and then the remote ones, each with the id that scripts know it by.
    pub fn every_vehicle(&self) -> impl Iterator<Item = (String, Cow<'_, Vehicle>)> {
        let ours = self.vehicles.iter().enumerate();
        let theirs = self.remotes.all().iter();
        ours.map(|(index, vehicle)| (index.to_string(), Cow::Borrowed(vehicle)))
            .chain(theirs.map(|it| (it.id.to_string(), Cow::Owned(self.vehicle_of(it)))))
    }

    /// Puts remote entities as they once were in place of the present ones.
    pub fn show_remotes(&mut self, shown: impl IntoIterator<Item = (EntityId, Guise, Posture)>) {
        self.remotes.show(shown, &self.scenario.dis);
    }

    /// Each ring wave costs every ship, so they ride only the latest.
    fn sea_for_remotes(&self) -> Option<Surface> {
        let mut sea = self.water(self.time())?;
        sea.rings.drain(..sea.rings.len().saturating_sub(MOST_RINGS));
        Some(sea)
    }

    pub(super) fn move_remotes(&mut self) {
        if self.remotes.is_idle() {
            return;
        }
        let (now, sea) = (self.time(), self.sea_for_remotes());
        let around = Surroundings { now, ..Surroundings::bare(&self.terrain, sea.as_ref()) };
        let ruts = self.remotes.tick(&self.scenario.dis, &around);
        self.press(&ruts);
    }

    pub(super) fn hear(&mut self, news: &News) {
        let (now, sea) = (self.time(), self.sea_for_remotes());
        let around = Surroundings { now, ..Surroundings::bare(&self.terrain, sea.as_ref()) };
        self.remotes.tally.add(&news.tally);
        self.remotes.hear(&news.fixes, &self.scenario.dis, &around);
        let flashes = news.shots.iter().take(MOST_SHOTS).map(|shot| self.flash_of(shot)).collect();
        self.raise(flashes);
        for burst in &news.bursts {
            if !self.terrain.grid().holds(burst.position.xz()) {
                self.remotes.tally[Count::Misplaced] += 1;
            } else if let Some(charge_kg) = self.remotes.admit(burst, now) {
                let position = burst.position.with_y(self.height_of(burst, charge_kg));
                self.explode(position, charge_kg, burst.seed);
            }
        }
    }

    /// A point near an entity is moved up or down as far as the entity has been.
    fn beside(&self, id: EntityId, point: DVec3) -> DVec3 {
        let moved = self.remotes.get(id).and_then(|remote| {
            let height_m = point.y + remote.lift_m(self.time());
            ((height_m - remote.posture.pose.position.y).abs() < REACH_M).then_some(height_m)
        });
        point.with_y(moved.unwrap_or(point.y).max(self.terrain.height(point.xz())))
    }

    fn height_of(&self, &Burst { position, struck, .. }: &Burst, charge_kg: f64) -> f64 {
        let ground_m = self.terrain.height(position.xz());
        let surface_m = self.at_least_sea(ground_m);
        match struck {
            Struck::Ground | Struck::Water => self.under(position.with_y(surface_m), charge_kg).y,
            Struck::Entity(target) => self.beside(target, position).y,
            Struck::Air => position.y.max(ground_m),
            Struck::Depths => position.y,
        }
    }

    fn flash_of(&self, shot: &Shot) -> Puff {
        let ahead = shot.velocity.normalize_or_zero();
        Puff {
            time: self.time(),
            position: self.beside(shot.firer, shot.position),
            velocity: ahead.as_vec3(),
            size_m: FLASH_M,
            cause: Cause::Muzzle,
        }
    }
}
