//! From a file to the state at any of its ticks. Spans only play forwards, so a jump starts from the
//! nearest state before it: a keyframe of the file, or a snapshot that was kept on the way. Snapshots
//! share nearly all their memory.

use super::reel::Reel;
use super::writer::{Past, Writer};
use super::{Recorder, RecordingError, Setting, Tape, earthworks, flights, sightings};
use crate::export::OutputFile;
use crate::stored::{MOTION_STEPS, Offset, Span};
use crate::world::State;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The work of playing a span is counted as its size in the file, and this much more for each tick.
const WORK_PER_TICK: u64 = 700;
/// So much work lies between two snapshots, and is done at one go: half a minute of driving.
const STRIDE: u64 = 1_500_000;
const MOST_SNAPSHOTS: usize = 128;

pub struct Playback {
    setting: Arc<Setting>,
    reel: Reel,
    /// By their ticks. The first is of tick 0.
    snapshots: BTreeMap<u64, State>,
    /// The spans that were last played, and their indices.
    held: (Vec<Span>, Range<usize>),
}

impl Playback {
    /// With it come the state at tick 0, and its last tick.
    pub fn open(path: &Path) -> Result<(Self, State, u64), RecordingError> {
        let (mut reel, attachments) = Reel::open(path)?;
        let last_tick = reel.last_tick()?;
        let setting = Arc::new(Setting::restored(path, &attachments)?);
        let start = keyframe(&reel, 0, &setting)?;
        Ok((Self::new(setting, reel, &start), start, last_tick))
    }

    /// Starts to record from time 0, in a file or else a temporary one.
    pub fn record(
        setting: Setting,
        start: &State,
        path: Option<&Path>,
        inputs: &[PathBuf],
    ) -> Result<(Self, Recorder), RecordingError> {
        let setting = Arc::new(setting);
        let (tape, reel) = Tape::new(path, inputs, &setting, Past::Start(start.clone().into()))?;
        let recorder = Recorder::new(tape, &setting, start);
        Ok((Self::new(setting, reel, start), recorder))
    }

    fn new(setting: Arc<Setting>, reel: Reel, start: &State) -> Self {
        let snapshots = BTreeMap::from([(0, start.clone())]);
        Self { setting, reel, snapshots, held: Default::default() }
    }

    /// Records on from one of its states, in a new file that starts with a copy of all before that.
    pub fn branch(
        &mut self,
        state: &State,
        path: Option<&Path>,
        inputs: &[PathBuf],
    ) -> Result<Recorder, RecordingError> {
        let past = Past::Copy(self.reel.clone(), state.ticks);
        let (tape, reel) = Tape::new(path, inputs, &self.setting, past)?;
        (self.reel, self.held) = (reel, Default::default());
        self.snapshots.split_off(&(state.ticks + 1));
        Ok(Recorder::new(tape, &self.setting, state))
    }

    /// Writes all of it, as a file that appears whole or not at all.
    pub fn save(&self, path: &Path, inputs: &[PathBuf]) -> Result<(), RecordingError> {
        let inputs = [inputs, std::slice::from_ref(&self.reel.path)].concat();
        let draft = OutputFile::create(path, &inputs)?;
        let (mut writer, _) = Writer::open(draft.draft_path(), path, &self.setting)?;
        writer.attach_setting()?;
        writer.begin(Past::Copy(self.reel.clone(), u64::MAX))?;
        writer.finish()?;
        Ok(draft.commit()?)
    }

    pub fn version(&self) -> u32 {
        self.reel.version
    }

    /// Whether its file was closed properly.
    pub fn is_whole(&self) -> bool {
        self.reel.is_whole
    }

    /// Takes in what has been added to its file.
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
        // A keyframe has no speeds of fragments, so at least one tick is played after it.
        let index = self.reel.keyframes.partition_point(|it| it.tick < tick).saturating_sub(1);
        if let Some(entry) = self.reel.keyframes.get(index)
            && self.work(entry.tick) > self.work(state.ticks) + STRIDE + entry.bytes()
        {
            *state = keyframe(&self.reel, index, &self.setting)?;
        }
        self.play_to(state, tick)
    }

    /// Plays every span from one of its states up to a tick.
    pub fn play_to(&mut self, state: &mut State, tick: u64) -> Result<(), RecordingError> {
        while state.ticks < tick {
            self.stride(state, tick)?;
            self.consider(state);
        }
        Ok(())
    }

    /// Plays some of the way to a tick.
    fn stride(&mut self, state: &mut State, tick: u64) -> Result<(), RecordingError> {
        let (reel, from, first) = (&self.reel, state.ticks, self.reel.span_from(state.ticks));
        let furthest = self.work(from) + STRIDE;
        let near = reel.spans[first..]
            .iter()
            .take_while(|it| it.tick < tick && self.work(it.tick) < furthest);
        let indices = first..first + near.count();
        if self.held.1 != indices {
            let spans = reel.spans[indices.clone()].par_iter().map(|entry| reel.span(entry));
            self.held = (spans.collect::<Result<_, _>>()?, indices.clone());
        }
        for (index, span) in indices.zip(&self.held.0) {
            let left_at = reel.spans.get(index + 1).map_or(tick, |next| next.tick.min(tick));
            let offset = |tick: u64| {
                Some(tick.checked_sub(span.first_tick)?.min(span.last.into()) as Offset)
            };
            let offsets = offset(state.ticks)
                .zip(offset(left_at))
                .map(|(done, last)| done.saturating_add(1)..=last);
            let played = offsets.and_then(|offsets| play(state, span, offsets, &self.setting));
            played.ok_or_else(|| reel.damaged(state.ticks))?;
        }
        match state.ticks.saturating_sub(from) {
            0 => return Err(reel.damaged(from)),
            1 => state.terrain.cool(),
            _ => state.terrain.chill(),
        }
        Ok(())
    }

    /// Keeps a snapshot if there is none near before it.
    pub fn consider(&mut self, state: &State) {
        let before = self.snapshots.range(..=state.ticks).next_back().map_or(0, |(&tick, _)| tick);
        if self.work(state.ticks) < self.work(before) + STRIDE {
            return;
        }
        // A live run packs its newest tiles later, and would leave them to this snapshot unpacked.
        self.snapshots.entry(state.ticks).or_insert_with(|| state.clone()).terrain.chill();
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
        let span = self.reel.spans.get(self.reel.span_from(tick));
        span.map_or(0, |span| span.chunk.start) + WORK_PER_TICK * tick
    }
}

fn keyframe(reel: &Reel, index: usize, setting: &Setting) -> Result<State, RecordingError> {
    let (entry, mut state) = (&reel.keyframes[index], setting.unstarted.clone());
    play(&mut state, &reel.span(entry)?, 0..=0, setting).ok_or_else(|| reel.damaged(entry.tick))?;
    state.terrain.chill();
    Ok(state)
}

/// Plays those ticks of a span. None if they cannot be of this world.
fn play(
    state: &mut State,
    span: &Span,
    offsets: RangeInclusive<Offset>,
    setting: &Setting,
) -> Option<()> {
    let Span { first_tick, last, changes, ground, fragments, vehicles, remotes } = span;
    if offsets.is_empty() {
        return Some(());
    }
    earthworks::play(ground, &offsets, &mut state.terrain, &setting.ruts)?;
    for (offset, change) in changes.iter().filter(|(offset, _)| offsets.contains(offset)) {
        state.restore(first_tick + u64::from(*offset), change)?;
    }
    fragments.iter().try_for_each(|flight| flights::play(flight, &offsets, &mut state.debris))?;
    let now = *offsets.end();
    for (vehicle, journey) in state.vehicles.iter_mut().zip(vehicles) {
        let (_, condition) = journey.conditions.iter().rfind(|(offset, _)| *offset <= now)?;
        if now == *last {
            vehicle.restore(condition, &journey.end.0, Some(&journey.end.1));
        } else {
            vehicle.restore(condition, &journey.motion.at(now, &MOTION_STEPS), None);
        }
    }
    sightings::play(remotes, now, state);
    state.set_clock(first_tick + u64::from(now));
    Some(())
}
