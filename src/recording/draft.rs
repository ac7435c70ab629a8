//! A span as it is gathered. What happened in a tick is found by comparing it with the one before.

use super::Setting;
use super::earthworks::Earthworks;
use super::flights::Flights;
use super::sightings::Sightings;
use crate::stored::{
    Change, Condition, Footing, Journey, MOTION_STEPS, Motion, Offset, Samples, Span,
};
use crate::terrain::RutSteps;
use crate::vehicle::Vehicle;
use crate::world::State;

#[derive(Default)]
pub struct Draft {
    first_tick: u64,
    pub last: Offset,
    changes: Vec<(Offset, Change)>,
    ground: Earthworks,
    flights: Flights,
    logs: Vec<Log>,
    sightings: Sightings,
}

/// One vehicle's.
#[derive(Default)]
struct Log {
    conditions: Vec<(Offset, Condition)>,
    motions: Vec<Motion>,
    footing: Option<Footing>,
}

impl Draft {
    pub fn starting_at(state: &State) -> Self {
        let mut draft = Self { first_tick: state.ticks, ..Self::default() };
        draft.follow(state);
        draft
    }

    /// All that it takes to make a state from the setting, at one tick.
    pub fn keyframe(Setting { unstarted, ruts, .. }: &Setting, state: &State) -> Span {
        let mut draft = Self::starting_at(state);
        draft.note_changes(unstarted, 0, state);
        draft.ground.note_points(0, &unstarted.terrain, &state.terrain, ruts);
        draft.flights.add_settled(&state.debris);
        draft.into_span()
    }

    /// Adds the next tick. The one `before` had so many `fragments`.
    pub fn note(&mut self, before: &State, fragments: usize, state: &State, ruts: &RutSteps) {
        self.last += 1;
        self.note_changes(before, fragments, state);
        self.ground.note(self.last, &before.terrain, state, ruts);
        self.follow(state);
    }

    fn note_changes(&mut self, before: &State, fragments: usize, state: &State) {
        let changes = state.changes_since(before, fragments);
        self.changes.extend(changes.into_iter().map(|change| (self.last, change)));
    }

    fn follow(&mut self, state: &State) {
        self.flights.follow(self.last, &state.debris);
        self.sightings.follow(self.last, state.remotes.all());
        self.logs.resize_with(state.vehicles.len(), Log::default);
        self.logs.iter_mut().zip(&state.vehicles).for_each(|(log, it)| log.follow(self.last, it));
    }

    pub fn into_span(self) -> Span {
        let Self { first_tick, last, changes, ground, flights, logs, sightings } = self;
        Span {
            first_tick,
            last,
            changes,
            ground: ground.stored,
            fragments: flights.into_stored(),
            vehicles: logs.into_iter().filter_map(Log::into_stored).collect(),
            remotes: sightings.into_stored(),
        }
    }
}

impl Log {
    fn follow(&mut self, offset: Offset, vehicle: &Vehicle) {
        let (condition, motion, footing) = vehicle.stored();
        if self.conditions.last().is_none_or(|(_, last)| *last != condition) {
            self.conditions.push((offset, condition));
        }
        self.motions.push(motion);
        self.footing = Some(footing);
    }

    fn into_stored(self) -> Option<Journey> {
        let Self { conditions, motions, footing } = self;
        let end = (*motions.last()?, footing?);
        Some(Journey { conditions, motion: Samples::of(&motions, &MOTION_STEPS), end })
    }
}
