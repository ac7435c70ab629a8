//! The world to and from a recording: all but the ground and the motion of vehicles, entities and
//! fragments, which are followed through whole spans.

use super::{Cause, Puff, State, tick_at};
use crate::debris::Debris;
use crate::flora::Fall;
use crate::remote::Tally;
use crate::scenario::Action;
use crate::stored::{self, Change, Numbered, numbered};
use crate::water::Wake;
use std::sync::Arc;

numbered!(Cause: Masonry = 0, Splash = 1, Tyre = 2, Muzzle = 3);

/// Those of a list, oldest first, that an earlier state's list did not have.
fn since<'a, T>(before: &State, had: &[T], has: &'a [T], time: fn(&T) -> f64) -> &'a [T] {
    &has[has.partition_point(|it| !had.is_empty() && time(it) <= before.time())..]
}

impl State {
    /// A snapshot to compare the next tick with. It has no fragments or remote entities, so that a tick need not copy them.
    pub fn baseline(&self) -> Self {
        Self { debris: Debris::default(), remotes: self.remotes.baseline(), ..self.clone() }
    }

    /// What has happened since an earlier state, which had so many `fragments`.
    pub fn changes_since(&self, before: &Self, fragments: usize) -> Vec<Change> {
        let Self {
            scenario: _,
            ticks: _,
            events_done: _,
            scripted_blasts: _,
            terrain: _,
            pressed: _,
            vehicles: _,
            town,
            scenery,
            flora,
            debris,
            remotes,
            blasts,
            puffs,
            wakes,
        } = self;
        let fallen: Vec<_> = debris.fragments_from(fragments).map(|it| &**it.shape()).collect();
        let mut changes = town.changes_since(&before.town, &fallen);
        changes.extend(blasts[before.blasts.len()..].iter().map(|&it| Change::Blast(it.into())));
        let props = scenery.changes_since(&before.scenery);
        changes.extend((!props.is_empty()).then_some(Change::Props(props)));
        changes.extend(flora.falls_not_in(&before.flora).map(|fall| Change::Fall(fall.stored())));
        changes.extend(remotes.changes_since(&before.remotes));
        let age = |time| (self.ticks - tick_at(time)) as u32;
        for &Puff { time, position, velocity, size_m, cause } in
            since(before, &before.puffs, puffs, |it| it.time)
        {
            let (age, cause) = (age(time), cause.number());
            changes.push(Change::Puff(stored::Puff { age, position, velocity, size_m, cause }));
        }
        for &Wake { time, xz, velocity, half_beam_m } in
            since(before, &before.wakes, wakes, |it| it.time)
        {
            changes.push(Change::Wake(stored::Wake { age: age(time), xz, velocity, half_beam_m }));
        }
        changes
    }

    /// Makes a change that happened at a tick. None if it cannot be of this world.
    pub fn restore(&mut self, tick: u64, change: &Change) -> Option<()> {
        let born = |age: u32| tick.checked_sub(age.into()).map(Self::time_of);
        match *change {
            Change::Blast(blast) => Arc::make_mut(&mut self.blasts).push(blast.into()),
            Change::Puff(stored::Puff { age, position, velocity, size_m, cause }) => {
                let (time, cause) = (born(age)?, Cause::numbered(cause)?);
                Arc::make_mut(&mut self.puffs).push(Puff {
                    time,
                    position,
                    velocity,
                    size_m,
                    cause,
                });
            }
            Change::Wake(stored::Wake { age, xz, velocity, half_beam_m }) => {
                let time = born(age)?;
                Arc::make_mut(&mut self.wakes).push(Wake { time, xz, velocity, half_beam_m });
            }
            Change::Cut(building, ref plan) => self.town.restore_cut(building, plan)?,
            Change::Harm(building, ref harm) => self.town.restore_harm(building, harm)?,
            Change::Fronts(ref fronts) => self.town.restore_fronts(fronts)?,
            Change::Broke(building, ref shapes) => {
                let shapes = self.town.restored_shapes(building, shapes)?;
                shapes.into_iter().for_each(|shape| self.debris.restore(shape));
            }
            Change::Props(ref props) => self.scenery.restore(props)?,
            Change::Fall(ref fall) => self.flora.fell(Fall::restored(fall)?),
            Change::Counts(ref counts) => self.remotes.tally = Tally::of_counts(counts),
            Change::Expected(ref expected) => self.remotes.restore_expected(expected),
        }
        Some(())
    }

    /// Readies a state that was restored for being ticked.
    pub fn come_alive(&mut self) {
        self.debris.heap_up();
        if self.remotes.are_shown() {
            self.remotes = self.remotes.baseline();
        }
    }

    /// Call it once all that happened up to a tick is restored.
    pub fn set_clock(&mut self, tick: u64) {
        self.ticks = tick;
        while let Some(event) = self.scenario.events.get(self.events_done)
            && tick_at(event.time) <= tick
        {
            self.scripted_blasts += usize::from(matches!(event.action, Action::Explosion { .. }));
            self.events_done += 1;
        }
        self.raise(Vec::new());
        self.renew_wakes(Vec::new(), Self::time_of(tick - tick % Wake::TICKS));
    }
}
