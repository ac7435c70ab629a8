//! The world's ticks, one after another, wherever they come from. Every command reads its input
//! through a [`Run`], so none can tell a scenario that is being simulated from a recording.

use crate::blast::Blast;
use crate::dis::Feed;
use crate::export::OutputFile;
use crate::recording::{self, Playback, Recorder, RecordingError, Setting};
use crate::world::{self, Command, Loaded, Origin, State};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub type RunError = RecordingError;

pub struct Run {
    start: State,
    state: State,
    files: Vec<PathBuf>,
    /// What other simulators send, or once sent.
    feed: Option<Feed>,
    /// Until its ticks are kept.
    origin: Option<Origin>,
    /// The ticks that can be gone back to.
    playback: Option<Playback>,
    /// It adds to those.
    recorder: Option<Recorder>,
    /// While it replays, where that ends.
    end: Option<End>,
    /// Whether simulated ticks are kept, and the file for them if that is not a temporary one.
    kept_in: Option<Option<PathBuf>>,
}

enum End {
    /// A recording's last tick, with its blasts once it has been played to there.
    Recorded(u64, Arc<Vec<Blast>>),
    /// A live run as it was when it was rewound. It carries on from there.
    Live(Box<State>),
}

/// The moments that a run can go to.
#[derive(Clone)]
pub struct Timeline {
    pub ticks: RangeInclusive<u64>,
    /// Those of all its ticks, oldest first.
    pub blasts: Arc<Vec<Blast>>,
    /// Whether the next tick is shown as it was, and takes no commands.
    pub replaying: bool,
}

impl From<Loaded> for Run {
    fn from(Loaded { state, files, origin, .. }: Loaded) -> Self {
        Self { origin: Some(origin), ..Self::new(state, files) }
    }
}

impl Run {
    fn new(state: State, files: Vec<PathBuf>) -> Self {
        Self {
            start: state.clone(),
            state,
            files,
            feed: None,
            origin: None,
            playback: None,
            recorder: None,
            end: None,
            kept_in: None,
        }
    }

    pub fn of_recording(path: &Path) -> Result<Self, RunError> {
        let (playback, state, last_tick) = Playback::open(path)?;
        let end = Some(End::Recorded(last_tick, Arc::default()));
        Ok(Self { playback: Some(playback), end, ..Self::new(state, vec![path.into()]) })
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Has each simulated tick hear a capture or an exercise.
    pub fn feed(&mut self, feed: Feed) {
        self.feed = Some(feed);
    }

    /// Whether it is a scenario that is being simulated, and hears nothing else.
    pub fn can_join(&self) -> bool {
        self.feed.is_none() && !self.timeline().replaying
    }

    /// Whether it takes part in an exercise, and so must keep to the clock on the wall.
    pub fn is_in_exercise(&self) -> bool {
        matches!(self.feed, Some(Feed::Live(_)))
    }

    /// The files that it came from, which no output may replace.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Whether it replays a recording that was not closed properly.
    pub fn is_cut_off(&self) -> bool {
        self.recording().is_some_and(|recording| !recording.is_whole())
    }

    /// The one that it replays, if it was opened from one.
    pub fn recording(&self) -> Option<&Playback> {
        self.playback.as_ref().filter(|_| matches!(self.end, Some(End::Recorded(..))))
    }

    /// The first tick at or after a time, or a recording's last.
    pub fn tick_at(&self, time: f64) -> u64 {
        match self.end {
            Some(End::Recorded(last_tick, _)) => world::tick_at(time).min(last_tick),
            _ => world::tick_at(time),
        }
    }

    /// The last tick of the capture that it plays, if it plays one.
    pub fn capture_end(&self) -> Option<u64> {
        let Some(Feed::Capture(capture, _)) = &self.feed else { return None };
        Some(world::tick_at(capture.duration_s()))
    }

    /// The ticks that it can jump to, and their blasts.
    fn kept(&self) -> (RangeInclusive<u64>, &Arc<Vec<Blast>>) {
        let (last_tick, blasts) = match &self.end {
            Some(End::Recorded(last_tick, blasts)) => (*last_tick, blasts),
            Some(End::Live(state)) => (state.ticks, &state.blasts),
            None => (self.state.ticks, &self.state.blasts),
        };
        (if self.playback.is_some() { 0 } else { last_tick }..=last_tick, blasts)
    }

    /// A capture's reaches to its end, though that may have yet to be simulated.
    pub fn timeline(&self) -> Timeline {
        let (kept, blasts) = self.kept();
        Timeline {
            ticks: *kept.start()..=self.capture_end().unwrap_or_default().max(*kept.end()),
            blasts: blasts.clone(),
            replaying: self.end.is_some(),
        }
    }

    /// Moves on by one tick, and says whether there was one: a recording ends. If the tick cannot be
    /// recorded, it has still happened, and later ones are not recorded.
    pub fn step(&mut self, commands: &[Command]) -> Result<bool, RunError> {
        if self.end.is_some() {
            let before = self.state.ticks;
            self.skip_toward(before + 1)?;
            return Ok(self.state.ticks > before);
        }
        let mut commands = commands.to_vec();
        commands.extend(self.feed.as_mut().and_then(|feed| feed.command_after(&self.state)));
        self.state.tick(&commands);
        self.on_tape(|recorder, playback, state| {
            if recorder.record(state)? {
                playback.catch_up()?;
                playback.consider(state);
            }
            Ok(())
        })?;
        Ok(true)
    }

    /// Jumps to a tick of the timeline, or to the nearest. Later ones are reached by stepping.
    pub fn skip_toward(&mut self, tick: u64) -> Result<(), RunError> {
        let (ticks, _) = self.kept();
        let tick = tick.clamp(*ticks.start(), *ticks.end());
        if self.end.is_none() && tick < self.state.ticks {
            self.flush()?;
            self.end = Some(End::Live(Box::new(self.state.clone())));
        }
        let is_reached = |end: &mut End| matches!(end, End::Live(state) if state.ticks == tick);
        if let Some(End::Live(state)) = self.end.take_if(is_reached) {
            self.state = *state;
        }
        self.playback.as_mut().map_or(Ok(()), |playback| playback.seek(&mut self.state, tick))
    }

    /// Keeps every tick, in a file if one is named. Call it before the first is simulated.
    pub fn record(&mut self, path: Option<&Path>) -> Result<(), RunError> {
        self.kept_in = Some(path.map(Into::into));
        if let Some(origin) = self.origin.take() {
            let (playback, recorder) =
                Playback::record(Setting::of(origin)?, &self.state, path, &self.files)?;
            (self.playback, self.recorder) = (Some(playback), Some(recorder));
        } else if let Some(path) = path {
            OutputFile::create(path, &self.files)?;
        }
        Ok(())
    }

    /// Plays a recording through, unseen. That finds its blasts and any damage, and makes every later
    /// jump a short one. Returns its last state.
    pub fn survey(&mut self) -> Result<State, RunError> {
        let mut state = self.state.clone();
        if let (Some(End::Recorded(last_tick, blasts)), Some(playback)) =
            (&mut self.end, &mut self.playback)
        {
            let outcome = playback.play_to(&mut state, *last_tick);
            *blasts = state.blasts.clone();
            outcome?;
        }
        Ok(state)
    }

    /// Goes to a time, by a jump or else by ticks, with every later jump made short.
    pub fn reach(&mut self, time: f64) -> Result<(), RunError> {
        self.survey()?;
        self.skip_toward(self.tick_at(time))?;
        while self.state.ticks < self.tick_at(time) {
            self.step(&[])?;
        }
        Ok(())
    }

    /// Simulates on from the present tick, in place of whatever followed it. A named file that held
    /// what followed is set aside under another name.
    pub fn take_control(&mut self) -> Result<(), RunError> {
        let Some(end) = self.end.take() else { return Ok(()) };
        self.state.come_alive();
        let (Some(mut playback), Some(path)) = (self.playback.take(), &self.kept_in) else {
            return Ok(());
        };
        if let (Some(recorder), End::Live(state)) = (self.recorder.take(), end) {
            recorder.finish(&state)?;
            path.as_deref().map_or(Ok(()), recording::set_aside)?;
        }
        self.recorder = Some(playback.branch(&self.state, path.as_deref(), &self.files)?);
        self.playback = Some(playback);
        Ok(())
    }

    /// A recording or a capture goes back to its start; anything else starts afresh.
    pub fn restart(&mut self) -> Result<(), RunError> {
        if self.playback.is_none() {
            self.state = self.start.clone();
        }
        self.skip_toward(0)?;
        let is_played = self.recording().is_some() || self.capture_end().is_some();
        if is_played { Ok(()) } else { self.take_control() }
    }

    /// Writes the whole timeline as a recording.
    pub fn save(&mut self, path: &Path) -> Result<(), RunError> {
        if self.end.is_none() {
            self.flush()?;
        }
        self.playback.as_ref().ok_or(RunError::NoHistory)?.save(path, &self.files)
    }

    /// Closes the file that it is recorded in.
    pub fn finish(mut self) -> Result<(), RunError> {
        if let Some(Feed::Live(exercise)) = &mut self.feed {
            exercise.leave(&self.state);
        }
        match (self.recorder.take(), self.kept_in.take().flatten(), &self.end) {
            // A run that was rewound was flushed then, so the state does not matter.
            (Some(recorder), ..) => recorder.finish(&self.state),
            (None, Some(path), Some(End::Recorded(..))) => self.save(&path),
            _ => Ok(()),
        }
    }

    fn flush(&mut self) -> Result<(), RunError> {
        self.on_tape(|recorder, playback, state| {
            recorder.flush(state).and_then(|()| playback.catch_up())
        })
    }

    /// After a failure the run carries on with no past.
    fn on_tape(
        &mut self,
        work: impl FnOnce(&mut Recorder, &mut Playback, &State) -> Result<(), RunError>,
    ) -> Result<(), RunError> {
        let (Some(recorder), Some(playback)) = (&mut self.recorder, &mut self.playback) else {
            return Ok(());
        };
        work(recorder, playback, &self.state)
            .inspect_err(|_| (self.recorder, self.playback) = (None, None))
    }
}
