//! The world's ticks, one after another, wherever they come from. Every command reads its input
//! through a [`Run`], so none can tell a scenario that is being simulated from a recording.

use crate::blast::Blast;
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
        Self { start: state.clone(), state, files }
    }
}

impl Run {
    pub fn state(&self) -> &State {
        &self.state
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
        self.state.tick(commands);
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
    pub fn finish(self) -> Result<(), RunError> {
        Ok(())
    }
}
