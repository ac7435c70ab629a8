//! Cuts a run's ticks into spans, and hands each to a tape.

use super::channels::Bulletin;
use super::draft::Draft;
use super::{RecordingError, Setting, Tape};
use crate::physics::TICKS_PER_SECOND;
use crate::stored::Offset;
use crate::terrain::RutSteps;
use crate::world::State;

/// A span is written whole, so a crash loses no more ticks than these.
const SPAN_TICKS: Offset = TICKS_PER_SECOND as Offset;

pub struct Recorder {
    tape: Tape,
    ruts: RutSteps,
    /// The last tick, and the number of its fragments.
    before: State,
    fragments: usize,
    draft: Draft,
    bulletins: Vec<Bulletin>,
    /// Whether the tape has yet to be told that it ends at that tick.
    is_ahead: bool,
}

impl Recorder {
    /// The tape has all that happened up to this state.
    pub(super) fn new(tape: Tape, setting: &Setting, state: &State) -> Self {
        Self {
            tape,
            ruts: setting.ruts,
            before: state.baseline(),
            fragments: state.debris.count(),
            draft: Draft::starting_at(state),
            bulletins: Vec::new(),
            is_ahead: true,
        }
    }

    /// Call it after every tick. It says whether a span has ended there.
    pub fn record(&mut self, state: &State) -> Result<bool, RecordingError> {
        self.draft.note(&self.before, self.fragments, state, &self.ruts);
        self.bulletins.extend(Bulletin::of(state, self.before.blasts.len()));
        (self.before, self.fragments, self.is_ahead) =
            (state.baseline(), state.debris.count(), true);
        let is_full = self.draft.last == SPAN_TICKS;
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

    fn close_span(&mut self, state: &State) -> Result<(), RecordingError> {
        if !std::mem::take(&mut self.is_ahead) {
            return Ok(());
        }
        let draft = std::mem::replace(&mut self.draft, Draft::starting_at(state));
        self.tape.add(draft, std::mem::take(&mut self.bulletins), state)
    }
}
