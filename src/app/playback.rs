//! The window's side of the simulation: the last two ticks, and the pace of time.

use super::simulation::{Request, Simulation, Tick};
use crate::run::{Run, Timeline};
use crate::scenario::Scenario;
use crate::world::State;
use anyhow::{Result, bail};
use std::sync::Arc;
use std::sync::mpsc::TryRecvError;
use std::time::{Duration, Instant};

const SLOWEST_PACE: f64 = 1.0 / 16.0;
const FASTEST_PACE: f64 = 8.0;

pub struct Playback {
    pub simulation: Simulation,
    pub earlier: State,
    pub latest: Tick,
    pace: f64,
    paused: bool,
    keeps_real_time: bool,
    /// The scenario with another hour. The light feeds back into nothing, so only the window sees it.
    relit: Option<Arc<Scenario>>,
}

impl Playback {
    pub fn start(run: Run) -> Self {
        let (state, timeline) = (run.state().clone(), run.timeline());
        let (due, period, cost) = (Instant::now(), Duration::ZERO, Duration::ZERO);
        Self {
            keeps_real_time: run.is_in_exercise(),
            simulation: Simulation::start(run),
            earlier: state.clone(),
            latest: Tick { state, due, period, cost, jumped: true, timeline },
            pace: 1.0,
            paused: false,
            relit: None,
        }
    }

    pub fn state(&self) -> &State {
        &self.latest.state
    }

    pub fn timeline(&self) -> &Timeline {
        &self.latest.timeline
    }

    /// Takes in a tick, and says whether one had been computed.
    pub fn advance(&mut self) -> Result<bool> {
        let mut tick = match self.simulation.ticks.try_recv() {
            Ok(tick) => tick,
            Err(TryRecvError::Empty) => return Ok(false),
            Err(TryRecvError::Disconnected) => bail!("the simulation has stopped"),
        };
        tick.state.scenario = self.relit.clone().unwrap_or(tick.state.scenario);
        let before = std::mem::replace(&mut self.latest, tick).state;
        self.earlier = if self.latest.jumped { self.state().clone() } else { before };
        Ok(true)
    }

    /// Stops the world and takes in its last ticks, so that it ends where its recording does.
    pub fn finish(&mut self, after_tick: &mut dyn FnMut(&State) -> Result<()>) -> Result<()> {
        for tick in self.simulation.finish()? {
            after_tick(&tick.state)?;
            self.latest = tick;
        }
        Ok(())
    }

    /// How far the present moment is from the earlier tick to the latest.
    pub fn fraction(&self) -> f64 {
        self.latest.due.elapsed().div_duration_f64(self.latest.period).min(1.0)
    }

    pub fn set_hour(&mut self, hour: f64) {
        Arc::make_mut(&mut self.latest.state.scenario).sky.hour = hour;
        self.relit = Some(Arc::clone(&self.latest.state.scenario));
    }

    pub fn pace(&self) -> f64 {
        self.pace
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether a replay has nothing more to show.
    pub fn has_ended(&self) -> bool {
        self.timeline().replaying && self.state().ticks >= *self.timeline().ticks.end()
    }

    /// Whether time is other than a live run's at its own pace, in words.
    pub fn remark(&self) -> Option<String> {
        if self.paused {
            Some("paused".into())
        } else if self.pace != 1.0 {
            Some(format!("{}× speed", self.pace))
        } else {
            self.timeline().replaying.then(|| "replay".into())
        }
    }

    pub fn set_pace(&mut self, pace: f64, paused: bool) {
        let pace = pace.clamp(SLOWEST_PACE, FASTEST_PACE);
        self.simulation.request(Request::Pace(if paused { 0.0 } else { pace }));
        if !self.keeps_real_time {
            (self.pace, self.paused) = (pace, paused);
        }
    }

    /// A replay that has ended plays again.
    pub fn play_or_pause(&mut self) {
        let again = self.has_ended();
        if again {
            self.seek(*self.timeline().ticks.start());
        }
        self.set_pace(self.pace, !self.paused && !again);
    }

    pub fn seek(&self, tick: u64) {
        self.simulation.request(Request::Seek(tick));
    }
}
