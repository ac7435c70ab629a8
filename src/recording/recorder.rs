//! Finds what happened in each tick, by comparing it with the one before, and gathers that in spans.

use super::channels::Message;
use super::flights::Flights;
use super::sightings::Sightings;
use super::{RecordingError, Setting, Tape};
use crate::physics::TICKS_PER_SECOND;
use crate::stored::{
    Change, Condition, Footing, Journey, MOTION_STEPS, Motion, Offset, Samples, Span,
};
use crate::terrain::{Patches, RutSteps};
use crate::vehicle::Vehicle;
use crate::world::State;

/// A span is written whole, so a crash loses no more ticks than these.
const SPAN_TICKS: Offset = TICKS_PER_SECOND as Offset;
/// Other programs get the pose of a moving vehicle once in so many ticks.
const POSE_TICKS: u64 = 6;

pub struct Recorder {
    tape: Tape,
    ruts: RutSteps,
    /// The last tick, and the number of its fragments.
    before: State,
    fragments: usize,
    draft: Draft,
    /// Whether the tape lacks anything that it has seen.
    is_ahead: bool,
}

/// A span that is being gathered.
#[derive(Default)]
struct Draft {
    first_tick: u64,
    changes: Vec<(Offset, Change)>,
    ground: Patches,
    flights: Flights,
    logs: Vec<Log>,
    sightings: Sightings,
    messages: Vec<Message>,
}

/// One vehicle's.
#[derive(Default)]
struct Log {
    conditions: Vec<(Offset, Condition)>,
    motions: Vec<Motion>,
    footing: Option<Footing>,
}

impl Recorder {
    /// Starts an empty tape with the world at time 0.
    pub fn start(tape: Tape, setting: &Setting, state: &State) -> Result<Self, RecordingError> {
        let mut recorder = Self::carry_on(tape, setting, &setting.unstarted);
        recorder.draft = Draft::default();
        recorder.note(state);
        recorder.close_span(state)?;
        Ok(recorder)
    }

    /// Carries on a tape that has all that happened up to a state.
    pub fn carry_on(tape: Tape, setting: &Setting, state: &State) -> Self {
        let (before, fragments) = (state.baseline(), state.debris.count());
        Self {
            tape,
            ruts: setting.ruts,
            before,
            fragments,
            draft: Draft::from(state),
            is_ahead: true,
        }
    }

    /// Call it after every tick. It says whether a span has ended there.
    pub fn record(&mut self, state: &State) -> Result<bool, RecordingError> {
        let is_full = self.note(state) == SPAN_TICKS;
        if is_full {
            self.close_span(state)?;
        }
        Ok(is_full)
    }

    /// Waits until the file has every tick up to `state`, which is the last that was recorded.
    pub fn flush(&mut self, state: &State) -> Result<(), RecordingError> {
        self.close_span(state)?;
        self.tape.wait()
    }

    pub fn finish(mut self, state: &State) -> Result<(), RecordingError> {
        self.close_span(state)?;
        self.tape.finish()
    }

    fn note(&mut self, state: &State) -> Offset {
        let Self { draft, before, .. } = self;
        let offset = (state.ticks - draft.first_tick) as Offset;
        let changes = state.changes_since(before, self.fragments);
        draft.changes.extend(changes.into_iter().map(|change| (offset, change)));
        draft.ground.note(offset, before.terrain.edits(), state.terrain.edits(), &self.ruts);
        draft.follow(offset, state);

        let blasts = &state.blasts[before.blasts.len()..];
        draft.messages.extend(blasts.iter().map(|blast| Message::of_explosion(state, blast)));
        if state.ticks.is_multiple_of(POSE_TICKS) {
            let is_whole_second = state.ticks.is_multiple_of(TICKS_PER_SECOND.into());
            draft.messages.extend(Message::of_vehicles(state, is_whole_second));
        }
        (self.before, self.fragments, self.is_ahead) =
            (state.baseline(), state.debris.count(), true);
        offset
    }

    fn close_span(&mut self, state: &State) -> Result<(), RecordingError> {
        if !std::mem::take(&mut self.is_ahead) {
            return Ok(());
        }
        let Draft { first_tick, changes, ground, flights, logs, sightings, messages } =
            std::mem::replace(&mut self.draft, Draft::from(state));
        let last = (state.ticks - first_tick) as Offset;
        let span = move || Span {
            first_tick,
            last,
            changes,
            ground: ground.into_stored(),
            fragments: flights.into_stored(),
            vehicles: logs.into_iter().filter_map(Log::into_stored).collect(),
            remotes: sightings.into_stored(),
        };
        self.tape.add(span, messages)
    }
}

impl Draft {
    fn from(state: &State) -> Self {
        let mut draft = Self { first_tick: state.ticks, ..Self::default() };
        draft.follow(0, state);
        draft
    }

    fn follow(&mut self, offset: Offset, state: &State) {
        self.flights.follow(offset, &state.debris);
        self.sightings.follow(offset, state.remotes.all());
        self.logs.resize_with(state.vehicles.len(), Log::default);
        self.logs.iter_mut().zip(&state.vehicles).for_each(|(log, it)| log.follow(offset, it));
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
