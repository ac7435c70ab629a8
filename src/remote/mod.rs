//! The entities of other simulators. Each is a few hundred bytes of plain data, reckoned on from
//! its last fix, and becomes a whole [`Vehicle`] only when one is asked for. `docs/dis.md` has the
//! rules and the limits.

mod course;
mod entity;
mod footing;
mod forms;
mod identity;
mod news;
mod reckoning;
mod store;
mod tally;
mod trackers;

pub use entity::Remote;
pub use footing::Footing;
pub use forms::Form;
pub use identity::{Appearance, EntityId, Force, Guise, Identity, Marking};
pub use news::{Burst, Fix, News, Shot, Struck};
pub use reckoning::{Motion, OUR_BODY_FROM_DIS, Reckoning};
pub use tally::{Count, MOST_ENTITIES, MOST_TRACKERS, Tally};

use crate::scenario::EntityTable;
use crate::terrain::{Rut, Terrain};
use crate::vehicle::{Posture, Surroundings, Vehicle};
use course::{Course, is_overtaken};
use rayon::prelude::*;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};
use tally::{MOST_CHARGE_KG, Salvo};
use trackers::Trackers;

/// Fewer entities than this are not worth waking another thread for.
const ENTITIES_PER_TASK: usize = 1024;
/// For this long after an entity has left, a fix that was overtaken does not bring it back.
const MOURNED_S: f64 = 2.0;
const MOST_MOURNED: usize = 1000;

#[derive(Clone, Default, Serialize)]
pub struct Remotes {
    /// In the order of their ids.
    all: Arc<Vec<Remote>>,
    /// Those that have just left: the stamp of their last fix, and when it came.
    gone: Arc<BTreeMap<EntityId, (f64, f64)>>,
    trackers: Trackers,
    pub tally: Tally,
    /// The whole second in which the last detonation came, those of that second, and all of them.
    salvos: (u64, Salvo, Salvo),
    /// Those that are known to be coming, so that a camera can wait for one.
    #[serde(skip)]
    pub expected: Arc<Vec<(EntityId, Marking)>>,
    #[serde(skip)]
    forms: Arc<OnceLock<Vec<Form>>>,
}

fn find(remotes: &[Remote], id: EntityId) -> Result<usize, usize> {
    remotes.binary_search_by_key(&id, |remote| remote.id)
}

impl Remotes {
    /// In the order of their ids.
    pub fn all(&self) -> &[Remote] {
        &self.all
    }

    pub fn get(&self, id: EntityId) -> Option<&Remote> {
        find(&self.all, id).ok().map(|index| &self.all[index])
    }

    /// Whether any is of the same site and application as this.
    pub fn has_any_from(&self, EntityId([site, application, _]): EntityId) -> bool {
        let (Ok(first) | Err(first)) = find(&self.all, EntityId([site, application, 0]));
        self.all.get(first).is_some_and(|remote| remote.id.0[..2] == [site, application])
    }

    /// Of those that are here or expected.
    pub fn markings(&self) -> impl Iterator<Item = (EntityId, &str)> {
        let here = self.all.iter().filter(|_| self.expected.is_empty());
        let here = here.map(|remote| (remote.id, remote.guise.marking.as_str()));
        here.chain(self.expected.iter().map(|(id, marking)| (*id, marking.as_str())))
    }

    /// The first that has this marking, or else the id that this is.
    pub fn named(&self, name: &str) -> Option<EntityId> {
        let marked = self.markings().find(|&(_, marking)| marking == name).map(|(id, _)| id);
        let may_come = |id: &EntityId| {
            self.expected.is_empty() || self.expected.iter().any(|expected| expected.0 == *id)
        };
        marked.or_else(|| EntityId::parse(name).filter(may_come))
    }

    /// Those that are leaving tracks, dust or wakes.
    pub fn trackers(&self) -> impl Iterator<Item = &Vehicle> {
        self.trackers.vehicles()
    }

    /// They are made at the first call, as most scenarios never need them.
    pub fn forms(&self, table: &EntityTable, terrain: &Terrain) -> &[Form] {
        self.forms.get_or_init(|| forms::all(table, terrain))
    }

    /// Puts these in place of all that there are. They stand as they are until the next call.
    pub fn show(
        &mut self,
        shown: impl IntoIterator<Item = (EntityId, Guise, Posture)>,
        table: &EntityTable,
    ) {
        let remote = |(id, guise, posture)| Remote::shown(id, guise, posture, table);
        let mut all: Vec<Remote> = shown.into_iter().take(MOST_ENTITIES).map(remote).collect();
        all.sort_by_key(|remote| remote.id);
        self.all = Arc::new(all);
    }

    /// Whether a tick would change nothing.
    pub fn is_idle(&self) -> bool {
        self.all.is_empty() && self.gone.is_empty() && self.trackers().next().is_none()
    }

    /// Moves on by one tick, to the time of the surroundings, and returns the ruts to press.
    pub fn tick(&mut self, table: &EntityTable, around: &Surroundings) -> Vec<Rut> {
        let now = around.now;
        if self.gone.values().any(|&(_, time)| now - time > MOURNED_S) {
            Arc::make_mut(&mut self.gone).retain(|_, &mut (_, time)| now - time <= MOURNED_S);
        }
        let forms = self.forms.get_or_init(|| forms::all(table, around.terrain));
        let all = Arc::make_mut(&mut self.all);
        all.retain(|remote| !remote.course.as_ref().is_some_and(|it| it.has_timed_out(now)));
        all.par_iter_mut().with_min_len(ENTITIES_PER_TASK).for_each(|it| it.tick(forms, around));
        let (ruts, without) = self.trackers.tick(all, forms, around);
        self.tally[Count::WithoutTracks] = without as u64;
        self.tally[Count::Entities] = all.len() as u64;
        ruts
    }

    /// Takes in the fixes, in the order in which they came.
    pub fn hear(&mut self, fixes: &[Fix], table: &EntityTable, around: &Surroundings) {
        if fixes.is_empty() {
            return;
        }
        let forms = self.forms.get_or_init(|| forms::all(table, around.terrain));
        let all = Arc::make_mut(&mut self.all);
        let (mut new, mut leaving) = (BTreeMap::new(), BTreeSet::new());
        for fix in fixes {
            let has_room = all.len() + new.len() < MOST_ENTITIES;
            let known = find(all, fix.id).ok().map(|k| &mut all[k]).or(new.get_mut(&fix.id));
            let held_s = known.as_ref().and_then(|it| it.course.as_ref()).map(Course::stamp_s);
            let mut stamps_s = self.gone.get(&fix.id).map(|gone| gone.0).into_iter().chain(held_s);
            if stamps_s.any(|latest_s| is_overtaken(fix.stamp_s, latest_s)) {
                self.tally[Count::OutOfOrder] += 1;
            } else if fix.appearance.has(Appearance::DEACTIVATED) {
                leaving.insert(fix.id);
                if self.gone.len() < MOST_MOURNED {
                    Arc::make_mut(&mut self.gone).insert(fix.id, (fix.stamp_s, around.now));
                }
            } else if let Some(remote) = known {
                remote.take(fix, table, forms, around);
                leaving.remove(&fix.id);
            } else if fix.identity.is_none() {
                self.tally[Count::Unused] += 1;
            } else if has_room {
                let mut remote = Remote::shown(fix.id, Guise::default(), Posture::default(), table);
                remote.take(fix, table, forms, around);
                new.insert(fix.id, remote);
                leaving.remove(&fix.id);
            } else {
                self.tally[Count::EntitiesOverLimit] += 1;
            }
        }
        if !new.is_empty() || !leaving.is_empty() {
            all.extend(new.into_values());
            all.retain(|remote| !leaving.contains(&remote.id));
            all.sort_by_key(|remote| remote.id);
        }
        self.tally[Count::Entities] = all.len() as u64;
    }

    /// The charge that a detonation is allowed, if any. Its munition is spent with it.
    pub fn admit(&mut self, burst: &Burst, now: f64) -> Option<f64> {
        let charge_kg = burst.charge_kg.min(MOST_CHARGE_KG);
        let (second, lately, in_all) = self.salvos;
        let lately = if second == now as u64 { lately } else { Salvo::default() };
        let salvos = (lately.with(charge_kg, Salvo::MOST_A_SECOND))
            .zip(in_all.with(charge_kg, Salvo::MOST_IN_ALL));
        let Some((lately, in_all)) = salvos else {
            self.tally[Count::DetonationsOverLimit] += 1;
            return None;
        };
        self.salvos = (now as u64, lately, in_all);
        self.tally[Count::Detonations] += 1;
        self.tally[Count::ChargesCut] += u64::from(charge_kg < burst.charge_kg);
        if let Some(index) =
            find(&self.all, burst.munition).ok().filter(|&k| self.all[k].is_munition())
        {
            Arc::make_mut(&mut self.all).remove(index);
            self.tally[Count::Entities] = self.all.len() as u64;
        }
        Some(charge_kg)
    }
}
