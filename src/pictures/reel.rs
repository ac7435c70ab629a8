//! Playing a run past some cameras. A moment between two ticks is shown as the window would.

use crate::camera::{Rig, UnknownCamera, View};
use crate::physics::{Pose, TICKS_PER_SECOND};
use crate::render::Frame;
use crate::run::{Run, RunError};
use crate::scenario::Scenario;
use crate::vehicle::Vehicle;
use crate::world::State;
use glam::{DVec3, UVec2};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::sync::Arc;

/// A camera that rides a vehicle forgets how it started within this time, to a part in 10⁷.
const SETTLING_TICKS: u64 = 20 * TICKS_PER_SECOND as u64;
/// A moment within this share of a tick from one is that tick.
const AT_TICK: f64 = 0.005;

pub struct Reel {
    run: Run,
    /// The run's own, with any cameras that were added.
    scenario: Arc<Scenario>,
    names: Vec<String>,
    rigs: Vec<Rig>,
    /// The tick before the run's, if it was played.
    earlier: Option<(State, Vec<Rig>)>,
}

/// One moment, through one camera.
pub struct Take {
    pub camera: String,
    pub view: View,
    pub state: State,
    previous: State,
    fraction: f64,
}

pub(super) struct Shown<'a> {
    /// As in the report.
    pub id: String,
    pub vehicle: Cow<'a, Vehicle>,
    /// As it is drawn, from midway between its tyres' lowest points.
    pub pose: Pose,
}

impl Reel {
    /// With no `names` it has the usual camera.
    pub fn new(run: Run, scenario: Arc<Scenario>, names: &[String]) -> Result<Self, UnknownCamera> {
        let mut reel = Self { run, scenario, names: names.into(), rigs: Vec::new(), earlier: None };
        let state = reel.state();
        reel.rigs = names.iter().map(|name| Rig::named(&state, name)).collect::<Result<_, _>>()?;
        if names.is_empty() {
            let rig = Rig::default_for(&state);
            (reel.names, reel.rigs) = (vec![rig.name(&state).into()], vec![rig]);
        }
        Ok(reel)
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn cameras(&self) -> &[String] {
        &self.names
    }

    fn state(&self) -> State {
        self.run.state().with_scenario(&self.scenario)
    }

    /// What one camera sees at a time, which is not before the last that was asked for.
    pub fn take(&mut self, time: f64, camera: usize, size: UVec2) -> Result<Take, RunError> {
        self.wind_to(self.run.tick_at(time))?;
        let (state, rig) = (self.state(), &self.rigs[camera]);
        let early = (state.time() - time) * f64::from(TICKS_PER_SECOND);
        let frame = match &self.earlier {
            Some((previous, rigs)) if (AT_TICK..1.0).contains(&early) => {
                Frame::between((previous, &rigs[camera]), (&state, rig), 1.0 - early, size)
            }
            _ => Frame::at(&state, rig.view(&state, size)),
        };
        let (previous, fraction, view) = (frame.previous.clone(), frame.fraction, frame.view);
        Ok(Take { camera: self.names[camera].clone(), view, state, previous, fraction })
    }

    fn wind_to(&mut self, tick: u64) -> Result<(), RunError> {
        self.skip_toward(tick)?;
        while self.run.state().ticks < tick {
            if self.run.state().ticks + 1 == tick {
                self.earlier = Some((self.state(), self.rigs.clone()));
            }
            if !self.run.step(&[])? {
                break;
            }
            self.rigs.iter_mut().for_each(|rig| rig.follow(self.run.state()));
        }
        Ok(())
    }

    /// Jumps as near to a tick of a recording as leaves the cameras as if they had seen it all.
    fn skip_toward(&mut self, tick: u64) -> Result<(), RunError> {
        // These depend on when remote vehicles came and went, however long ago.
        if self.rigs.iter().any(|rig| matches!(rig, Rig::Remote { .. } | Rig::Overview)) {
            return Ok(());
        }
        let start = self.run.state().ticks;
        let ridden = self.rigs.iter().find_map(Rig::vehicle);
        let follows = ridden.is_some() || self.rigs.iter().any(|rig| rig.watched().is_some());
        let mut lead = if follows { SETTLING_TICKS } else { 1 };
        while tick > start + lead {
            self.run.skip_toward(tick - lead)?;
            let state = self.run.state();
            if state.ticks == start {
                return Ok(());
            }
            // Behind a vehicle that has overturned, a camera keeps the bearing that it had before.
            let is_upright = |vehicle: &Vehicle| (vehicle.pose().rotation * DVec3::Y).y > 0.5;
            if ridden.is_none_or(|vehicle| is_upright(&state.vehicles[vehicle])) {
                let fresh =
                    |rig: &Rig| rig.vehicle().map_or(rig.clone(), |it| rig.moved_to(state, it));
                self.rigs = self.rigs.iter().map(fresh).collect();
                return Ok(());
            }
            lead *= 2;
        }
        if self.run.state().ticks == start { Ok(()) } else { self.run.skip_toward(start) }
    }
}

impl Take {
    pub fn frame(&self) -> Frame<'_> {
        let Self { previous, state, fraction, view, .. } = self;
        Frame { previous, state, fraction: *fraction, view: *view }
    }

    /// Ours, and then the remote ones.
    pub(super) fn vehicles(&self) -> impl Iterator<Item = Shown<'_>> {
        let pose = |vehicle: &Vehicle| Pose { position: vehicle.position(), ..vehicle.pose() };
        let before =
            FxHashMap::from_iter(self.previous.every_vehicle().map(|(id, it)| (id, pose(&it))));
        self.state.every_vehicle().map(move |(id, vehicle)| {
            let now = pose(&vehicle);
            Shown {
                pose: before.get(&id).map_or(now, |it| it.lerp(&now, self.fraction)),
                id,
                vehicle,
            }
        })
    }
}
