//! From a file's spans to the state at any of its ticks. Spans only play forwards, so snapshots are
//! kept along the way: they share nearly all their memory, and a jump starts from the last before it.

use super::reel::Reel;
use super::{RecordingError, Setting, Tape, flights, sightings};
use crate::stored::{MOTION_STEPS, Offset, Span};
use crate::world::State;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The work of playing a span is counted as its size in the file, and this much more for each tick.
const WORK_PER_TICK: u64 = 2_000;
/// So much work lies between two snapshots, and is done at one go.
const STRIDE: u64 = 2_500_000;
const MOST_SNAPSHOTS: usize = 100;

pub struct Playback {
    pub(super) setting: Arc<Setting>,
    pub(super) reel: Reel,
    /// By their ticks. The first is of the first tick.
    snapshots: BTreeMap<u64, State>,
    /// The spans that were last played, by their indices.
    held: Vec<(usize, Span)>,
}

impl Playback {
    /// With it come the state at its first tick, and its last tick.
    pub fn open(path: &Path) -> Result<(Self, State, u64), RecordingError> {
        let (mut reel, attachments) = Reel::open(path)?;
        let last = loop {
            let index =
                reel.spans.len().checked_sub(1).ok_or(RecordingError::CutOff(path.into()))?;
            match reel.span(index) {
                Err(_) if !reel.is_whole => reel.spans.truncate(index),
                span => break span?,
            }
        };
        let setting = Setting::restored(path, &attachments)?;
        let mut state = setting.unstarted.clone();
        play(&mut state, &[(&reel.span(0)?, 0..=0)], &setting).ok_or(reel.damaged(0))?;
        Ok((
            Self::new(Arc::new(setting), reel, &state),
            state,
            last.first_tick + u64::from(last.last),
        ))
    }

    /// That of a new tape, which is to start with this state. With no `path` the tape is temporary.
    pub fn of_new_tape(
        setting: &Arc<Setting>,
        start: &State,
        path: Option<&Path>,
        inputs: &[PathBuf],
    ) -> Result<(Self, Tape), RecordingError> {
        let (tape, reel) = Tape::new(path, inputs, setting, None)?;
        Ok((Self::new(setting.clone(), reel, start), tape))
    }

    fn new(setting: Arc<Setting>, reel: Reel, start: &State) -> Self {
        Self {
            setting,
            reel,
            snapshots: BTreeMap::from([(start.ticks, start.clone())]),
            held: Vec::new(),
        }
    }

    /// Moves to a new tape, which starts with a copy of all that happened up to a tick.
    pub fn branch(
        &mut self,
        tick: u64,
        path: Option<&Path>,
        inputs: &[PathBuf],
    ) -> Result<Tape, RecordingError> {
        let (tape, reel) = Tape::new(path, inputs, &self.setting, Some((self.reel.clone(), tick)))?;
        (self.reel, self.held) = (reel, Vec::new());
        self.snapshots.split_off(&(tick + 1));
        Ok(tape)
    }

    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    pub fn version(&self) -> u32 {
        self.reel.version
    }

    /// Whether its file was closed properly.
    pub fn is_whole(&self) -> bool {
        self.reel.is_whole
    }

    /// Takes in what has been added to its tape.
    pub fn catch_up(&mut self) -> Result<(), RecordingError> {
        self.reel.scan().map(drop)
    }

    /// Turns one of its states into that at another tick.
    pub fn seek(&mut self, state: &mut State, tick: u64) -> Result<(), RecordingError> {
        if let Some((&kept, snapshot)) = self.snapshots.range(..=tick).next_back()
            && !(kept..=tick).contains(&state.ticks)
        {
            *state = snapshot.clone();
        }
        while state.ticks < tick {
            self.stride(state, tick)?;
            self.consider(state);
        }
        Ok(())
    }

    /// Plays some of the way to a tick.
    fn stride(&mut self, state: &mut State, tick: u64) -> Result<(), RecordingError> {
        let (reel, from) = (&self.reel, state.ticks);
        let is_near = |&index: &usize| {
            let first_tick = reel.spans[index].first_tick;
            first_tick < tick && self.work(first_tick) < self.work(from) + STRIDE
        };
        let indices: Vec<usize> =
            (reel.span_from(from)..reel.spans.len()).take_while(is_near).collect();
        if !self.held.iter().map(|(index, _)| index).eq(&indices) {
            let read = |&index: &usize| Ok((index, reel.span(index)?));
            self.held = indices.par_iter().map(read).collect::<Result<_, RecordingError>>()?;
        }
        let parts: Vec<_> = (self.held.iter())
            .map(|(index, span)| {
                let left_at =
                    reel.spans.get(index + 1).map_or(tick, |next| next.first_tick.min(tick));
                let offset = |tick: u64| {
                    tick.saturating_sub(span.first_tick).min(span.last.into()) as Offset
                };
                (span, offset(from).saturating_add(1)..=offset(left_at))
            })
            .collect();
        play(state, &parts, &self.setting)
            .filter(|()| state.ticks > from)
            .ok_or(reel.damaged(from))?;
        if state.ticks == from + 1 {
            state.terrain.cool()
        } else {
            state.terrain.chill()
        }
        Ok(())
    }

    /// Keeps a snapshot if there is none near before it. One of a live run must end a span.
    pub fn consider(&mut self, state: &State) {
        let before = self.snapshots.range(..=state.ticks).next_back().map_or(0, |(&tick, _)| tick);
        if self.work(state.ticks) < self.work(before) + STRIDE {
            return;
        }
        self.snapshots.insert(state.ticks, state.clone());
        if self.snapshots.len() > MOST_SNAPSHOTS {
            let ticks: Vec<u64> = self.snapshots.keys().copied().collect();
            let gap = |[before, _, after]: &&[u64; 3]| self.work(*after) - self.work(*before);
            if let Some([_, spare, _]) = ticks.array_windows().min_by_key(gap) {
                self.snapshots.remove(spare);
            }
        }
    }

    /// A measure of how long it takes to play from the start to a tick.
    fn work(&self, tick: u64) -> u64 {
        let start = |index| {
            self.reel.spans.get(index).map_or(0, |span: &super::reel::Entry| span.chunk.start)
        };
        start(self.reel.span_from(tick)) + WORK_PER_TICK * tick
    }
}

/// Plays those ticks of each span. None if they cannot be of this world.
fn play(
    state: &mut State,
    parts: &[(&Span, RangeInclusive<Offset>)],
    setting: &Setting,
) -> Option<()> {
    let parts: Vec<_> = parts.iter().filter(|(_, offsets)| !offsets.is_empty()).collect();
    let ground = parts.iter().map(|(span, offsets)| (&span.ground[..], offsets.clone()));
    state.terrain.restore(ground, &setting.ruts);
    for (span, offsets) in &parts {
        for (offset, change) in span.changes.iter().filter(|(offset, _)| offsets.contains(offset)) {
            state.restore(span.first_tick + u64::from(*offset), change)?;
        }
        span.fragments.iter().try_for_each(|it| flights::play(it, offsets, &mut state.debris))?;
        let now = *offsets.end();
        for (vehicle, journey) in state.vehicles.iter_mut().zip(&span.vehicles) {
            let (_, condition) = journey.conditions.iter().rfind(|(offset, _)| *offset <= now)?;
            if now == span.last {
                vehicle.restore(condition, &journey.end.0, Some(&journey.end.1));
            } else {
                vehicle.restore(condition, &journey.motion.at(now, &MOTION_STEPS), None);
            }
        }
        state.set_clock(span.first_tick + u64::from(now));
    }
    parts.last().map(|(span, offsets)| sightings::play(&span.remotes, *offsets.end(), state))
}
