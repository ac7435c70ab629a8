//! The dust, splashes and wakes that moving things leave. They are only ever drawn.

use super::State;
use crate::debris::Landing;
use crate::vehicle::Vehicle;
use crate::water::Wake;
use glam::{DVec3, Vec3, Vec3Swizzles};
use serde::Serialize;
use std::sync::Arc;

/// More than these add nothing to the picture but their cost.
const MOST_PUFFS: usize = 2000;
const MOST_WAKES: usize = 4000;
/// So many landings raise dust in a tick, and stand for the rest. That leaves room for later ones.
const DUSTY_LANDINGS: usize = 2;
/// A vehicle raises dust or spray once in so many ticks.
const PUFF_TICKS: u64 = 4;
/// It must be this fast to raise dust, to raise spray, and to leave a wake.
const DUSTY_M_S: f64 = 5.0;
const SPLASHY_M_S: f64 = 2.5;
const WAKE_M_S: f32 = 0.4;
const LARGEST_M: f32 = 1.6;
const TIPPED_DUST_M: f32 = 0.35;

/// Dust, a splash or a flash, raised by something that landed, went by or fired.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Puff {
    pub time: f64,
    pub position: DVec3,
    /// Which way it is thrown.
    pub velocity: Vec3,
    pub size_m: f32,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Cause {
    Masonry,
    Splash,
    Tyre,
    Muzzle,
}

impl Cause {
    pub fn life_s(self) -> f64 {
        match self {
            Self::Masonry => 6.0,
            Self::Splash => 1.4,
            Self::Tyre => 2.2,
            Self::Muzzle => 2.5,
        }
    }
}

impl State {
    /// The `landings` come hardest first. `tipped` is where soil has landed.
    pub(super) fn leave_traces(&mut self, landings: &[Landing], tipped: &[DVec3]) {
        let time = self.time();
        let (wet, dry): (Vec<&Landing>, Vec<_>) =
            landings.iter().partition(|landing| landing.in_water);
        let crowd = (dry.len() as f32 / DUSTY_LANDINGS as f32).max(1.0).cbrt();
        let dry = dry.into_iter().take(DUSTY_LANDINGS).map(|landing| (landing, crowd));
        let shown = dry.chain(wet.into_iter().map(|landing| (landing, 1.0)));
        let landed = shown.map(|(landing, crowd)| Puff {
            time,
            position: landing.position,
            velocity: Vec3::ZERO,
            size_m: (crowd * landing.size_m * (0.6 + 0.06 * landing.speed_m_s.min(15.0)))
                .min(LARGEST_M),
            cause: if landing.in_water { Cause::Splash } else { Cause::Masonry },
        });
        let (velocity, size_m) = (Vec3::ZERO, TIPPED_DUST_M);
        let dust = |&position| Puff { time, position, velocity, size_m, cause: Cause::Tyre };
        let mut puffs: Vec<Puff> = landed.chain(tipped.iter().map(dust)).collect();
        if self.ticks.is_multiple_of(PUFF_TICKS) {
            puffs.extend(self.movers().flat_map(|vehicle| self.puffs_of(vehicle)).flatten());
        }
        self.raise(puffs);
        if self.ticks.is_multiple_of(Wake::TICKS) {
            let wakes = self.movers().filter_map(|vehicle| self.wake_of(vehicle)).collect();
            self.renew_wakes(wakes, time);
        }
    }

    pub(super) fn renew_wakes(&mut self, wakes: Vec<Wake>, time: f64) {
        renew(&mut self.wakes, wakes, MOST_WAKES, |wake| time - wake.time < Wake::LIFE_S);
    }

    pub(super) fn raise(&mut self, puffs: Vec<Puff>) {
        let time = self.time();
        renew(&mut self.puffs, puffs, MOST_PUFFS, |puff| time - puff.time < puff.cause.life_s());
    }

    fn movers(&self) -> impl Iterator<Item = &Vehicle> {
        self.vehicles.iter().chain(self.remotes.trackers())
    }

    /// Where a vehicle's leading end cuts the sea's surface, and half its beam.
    fn bow_of(&self, vehicle: &Vehicle) -> Option<(DVec3, f64)> {
        let level_m = self.sea_m()?;
        let (keel, size_m) = (vehicle.pose().position, vehicle.size_m());
        let ahead = vehicle.velocity().with_y(0.0).try_normalize()?;
        let bow = (keel + ahead * 0.42 * size_m.z).with_y(level_m);
        let wading = (0.0..size_m.y).contains(&(level_m - keel.y));
        let cuts = (vehicle.is_afloat() || wading) && self.terrain.height(bow.xz()) < level_m;
        cuts.then_some((bow, 0.45 * size_m.x))
    }

    fn wake_of(&self, vehicle: &Vehicle) -> Option<Wake> {
        let (bow, half_beam_m) = self.bow_of(vehicle)?;
        let velocity = vehicle.velocity().xz().as_vec2();
        let wake =
            Wake { time: self.time(), xz: bow.xz(), velocity, half_beam_m: half_beam_m as f32 };
        (velocity.length() > WAKE_M_S).then_some(wake)
    }

    /// Spray from both sides of a bow, or dust from the rear wheels by turns.
    fn puffs_of(&self, vehicle: &Vehicle) -> [Option<Puff>; 2] {
        let (velocity, time) = (vehicle.velocity(), self.time());
        let speed_m_s = velocity.length();
        let size_m = 0.2 + 0.02 * speed_m_s as f32;
        if let Some((bow, half_beam_m)) = self.bow_of(vehicle) {
            let ahead = velocity.with_y(0.0).normalize();
            return [-1.0, 1.0].map(|side| {
                let aside = ahead.cross(DVec3::Y) * side;
                (speed_m_s > SPLASHY_M_S).then(|| Puff {
                    time,
                    position: bow + (0.7 * aside - ahead) * half_beam_m,
                    velocity: ((0.5 * ahead + 0.35 * aside) * speed_m_s).as_vec3(),
                    size_m,
                    cause: Cause::Splash,
                })
            });
        }
        let wheel = 2 + (self.ticks / PUFF_TICKS % 2) as usize;
        let tyre = (speed_m_s > DUSTY_M_S).then(|| vehicle.wheel_bottoms()[wheel]);
        let dusty = |tyre: &DVec3| {
            tyre.y < self.terrain.height(tyre.xz()) + 0.1 && self.at_least_sea(tyre.y) == tyre.y
        };
        let velocity = 0.4 * velocity.as_vec3();
        let dust = |position| Puff { time, position, velocity, size_m, cause: Cause::Tyre };
        [tyre.filter(dusty).map(dust), None]
    }
}

/// Drops what is spent, and adds what there is room for. An unchanged list stays shared.
fn renew<T: Copy>(list: &mut Arc<Vec<T>>, fresh: Vec<T>, most: usize, lasts: impl Fn(&T) -> bool) {
    if !fresh.is_empty() || !list.iter().all(&lasts) {
        *list = Arc::new(list.iter().copied().filter(lasts).chain(fresh).take(most).collect());
    }
}
