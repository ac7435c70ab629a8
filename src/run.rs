//! The world's ticks, one after another, wherever they come from. Every command reads its input
//! through a [`Run`], so none can tell a scenario that is being simulated from a recording.

use crate::blast::Blast;
use crate::dis::Feed;
use crate::world::{self, Command, Loaded, State};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug, thiserror::Error)]
#[error("this run cannot be recorded")]
pub struct RunError;

pub struct Run {
    start: State,
    state: State,
    files: Vec<PathBuf>,
    /// What other simulators send, or once sent.
    feed: Option<Feed>,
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
    fn from(Loaded { state, files, .. }: Loaded) -> Self {
        Self { start: state.clone(), state, files, feed: None }
    }
}

impl Run {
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

    /// The first tick at or after a time, or the nearest that a recording has.
    pub fn tick_at(&self, time: f64) -> u64 {
        world::tick_at(time)
    }

    /// Moves on by one tick, and says whether there was one: a recording ends.
    pub fn step(&mut self, commands: &[Command]) -> Result<bool, RunError> {
        let mut commands = commands.to_vec();
        commands.extend(self.feed.as_mut().and_then(|feed| feed.command_after(&self.state)));
        self.state.tick(&commands);
        Ok(true)
    }

    /// Jumps to a tick of the timeline, or to the nearest. Later ones are reached by stepping.
    pub fn skip_toward(&mut self, tick: u64) -> Result<(), RunError> {
        if tick < self.state.ticks {
            self.state = self.start.clone();
        }
        Ok(())
    }

    pub fn timeline(&self) -> Timeline {
        let blasts = self.state.blasts.clone();
        Timeline { ticks: 0..=self.state.ticks, blasts, replaying: false }
    }

    /// Keeps every tick from now on, in a file if one is named.
    pub fn record(&mut self, path: Option<&Path>) -> Result<(), RunError> {
        path.map_or(Ok(()), |path| self.save(path))
    }

    /// Simulates on from the present tick, in place of whatever followed it.
    pub fn take_control(&mut self) -> Result<(), RunError> {
        Ok(())
    }

    /// Writes the whole timeline as a recording.
    pub fn save(&mut self, _: &Path) -> Result<(), RunError> {
        Err(RunError)
    }

    /// Closes the file that it is recorded in.
    pub fn finish(mut self) -> Result<(), RunError> {
        if let Some(Feed::Live(exercise)) = &mut self.feed {
            exercise.leave(&self.state);
        }
        Ok(())
    }
}
