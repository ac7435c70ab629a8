//! What the person at the window has: a vehicle, a camera, a tool, and the pace of time.

use super::keys::HeldKeys;
use super::simulation::{Request, Simulation, Tick};
use super::tool::{Ray, Tool};
use crate::camera::{Rig, View};
use crate::geo::heading_pitch_roll;
use crate::render::Frame;
use crate::run::Run;
use crate::vehicle::Controls;
use crate::world::{Command, State};
use anyhow::{Result, bail};
use glam::{DVec2, UVec2};
use std::sync::mpsc::TryRecvError;
use std::time::{Duration, Instant};
use winit::keyboard::KeyCode;

const SLOWEST_PACE: f64 = 1.0 / 16.0;
const FASTEST_PACE: f64 = 8.0;
/// After a frame that took longer than this, the free camera does not leap.
const LONGEST_FLIGHT_S: f64 = 0.25;

pub struct Player {
    simulation: Simulation,
    /// The last two ticks, each with the camera as it then was.
    earlier: (State, Rig),
    latest: (Tick, Rig),
    vehicle: Option<usize>,
    keys: HeldKeys,
    tool: Tool,
    pace: f64,
    paused: bool,
    /// When the free camera last had its turn to fly.
    flown: Instant,
}

impl Player {
    pub fn start(run: Run) -> Self {
        let (state, timeline) = (&run.state().clone(), run.timeline());
        let rig = Rig::default_for(state);
        Self {
            simulation: Simulation::start(run),
            earlier: (state.clone(), rig.clone()),
            latest: (
                Tick {
                    state: state.clone(),
                    due: Instant::now(),
                    period: Duration::ZERO,
                    jumped: true,
                    timeline,
                },
                rig,
            ),
            vehicle: state.leading_vehicle(),
            keys: HeldKeys::default(),
            tool: Tool::new(),
            pace: 1.0,
            paused: false,
            flown: Instant::now(),
        }
    }

    pub fn state(&self) -> &State {
        &self.latest.0.state
    }

    /// Takes in the ticks that have been computed since the last call.
    pub fn catch_up(&mut self, after_tick: &mut dyn FnMut(&State) -> Result<()>) -> Result<()> {
        loop {
            let tick = match self.simulation.ticks.try_recv() {
                Ok(tick) => tick,
                Err(TryRecvError::Empty) => return Ok(()),
                Err(TryRecvError::Disconnected) => bail!("the simulation has stopped"),
            };
            after_tick(&tick.state)?;
            let mut rig = self.latest.1.clone();
            rig.follow(&tick.state);
            let (before, rig_before) = std::mem::replace(&mut self.latest, (tick, rig));
            let restarted = self.latest.0.jumped;
            self.earlier = if restarted {
                (self.state().clone(), self.latest.1.clone())
            } else {
                (before.state, rig_before)
            };
        }
    }

    /// Moves the free camera by the clock on the wall, so that it flies while the world is paused.
    pub fn fly(&mut self) {
        let since = std::mem::replace(&mut self.flown, Instant::now());
        let time_s = (self.flown - since).as_secs_f64().min(LONGEST_FLIGHT_S);
        let (tick, rig) = &mut self.latest;
        if let Rig::Free(free) = rig {
            free.fly(self.keys.flight(), time_s, &tick.state);
            self.earlier.1 = rig.clone();
        }
    }

    /// The present moment, between the last two ticks.
    pub fn frame(&self, size: UVec2) -> Frame<'_> {
        let ((previous, rig_before), (tick, rig)) = (&self.earlier, &self.latest);
        let fraction = tick.due.elapsed().div_duration_f64(tick.period).min(1.0);
        Frame::between((previous, rig_before), (&tick.state, rig), fraction, size)
    }

    pub fn title(&self) -> String {
        let state = self.state();
        let mut parts = vec!["Sandtable".to_owned(), state.scenario.name.clone()];
        if let Some(vehicle) = self.vehicle.map(|index| &state.vehicles[index]) {
            let heading = heading_pitch_roll(vehicle.pose().rotation)[0].round() % 360.0;
            parts.push(format!("{:.0} km/h, {heading:03}°", vehicle.speed_m_s().abs() * 3.6));
            parts.extend(vehicle.wrecked_at().map(|_| "wrecked: R brings it back".into()));
            let load_m3 = vehicle.load_m3();
            parts.extend((load_m3 > 0.0).then(|| format!("{load_m3:.1} m³ of soil")));
        }
        if let Rig::Free(_) = self.latest.1 {
            parts.push("free camera".into());
        }
        parts.push(self.tool.to_string());
        if self.paused || self.pace != 1.0 {
            parts.push(if self.paused {
                "paused".into()
            } else {
                format!("{}× speed", self.pace)
            });
        }
        parts.retain(|part| !part.is_empty());
        parts.join(" | ")
    }

    /// Works the tool at a pixel of a view, and sends on what comes of it.
    pub fn use_tool(
        &mut self,
        view: &View,
        pixel: DVec2,
        action: fn(&mut Tool, &State, Ray) -> Option<Command>,
    ) {
        if let Some(command) =
            action(&mut self.tool, &self.latest.0.state, (view.pose.position, view.ray(pixel)))
        {
            self.simulation.request(Request::Obey(command));
        }
    }

    /// Changes the camera at both ends of the span that frames are drawn in.
    pub fn move_camera(&mut self, change: impl Fn(&mut Rig, &State)) {
        change(&mut self.earlier.1, &self.earlier.0);
        change(&mut self.latest.1, &self.latest.0.state);
    }

    pub fn hold(&mut self, change: impl FnOnce(&mut HeldKeys)) {
        self.sending_controls(|player| change(&mut player.keys));
    }

    /// Only a change is sent, so a scenario's own `Drive` holds until a key is touched.
    fn sending_controls(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.controls();
        change(self);
        if self.controls() != before {
            self.drive(self.controls());
        }
    }

    /// The free camera takes the driving keys, and leaves those of the joints.
    fn controls(&self) -> Controls {
        let held = self.keys.controls();
        let flying = matches!(self.latest.1, Rig::Free(_));
        if flying { Controls { throttle: 0.0, steer: 0.0, ..held } } else { held }
    }

    pub fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::KeyR => self.command_vehicle(|vehicle| Command::SetUpright { vehicle }),
            KeyCode::Tab => self.next_vehicle(),
            KeyCode::KeyC => {
                let vehicle = self.vehicle;
                self.sending_controls(|player| {
                    player.move_camera(|rig, state| *rig = rig.next(state, vehicle))
                });
            }
            KeyCode::Digit1 | KeyCode::Digit2 => self.tool.digs = key == KeyCode::Digit2,
            KeyCode::BracketLeft => self.tool.resize(-1),
            KeyCode::BracketRight => self.tool.resize(1),
            KeyCode::KeyP => self.set_pace(self.pace, !self.paused),
            KeyCode::Period if self.paused => self.simulation.request(Request::Step),
            KeyCode::Period => self.set_pace(self.pace * 2.0, false),
            KeyCode::Comma => self.set_pace(self.pace / 2.0, self.paused),
            KeyCode::F5 => {
                self.simulation.request(Request::Restart);
                self.set_pace(1.0, false);
                self.take_over_if_held();
            }
            _ => {}
        }
    }

    fn set_pace(&mut self, pace: f64, paused: bool) {
        (self.pace, self.paused) = (pace.clamp(SLOWEST_PACE, FASTEST_PACE), paused);
        self.simulation.request(Request::Pace(if paused { 0.0 } else { self.pace }));
    }

    fn next_vehicle(&mut self) {
        let Some(next) = self.vehicle.map(|vehicle| (vehicle + 1) % self.state().vehicles.len())
        else {
            return;
        };
        if self.controls() != Controls::IDLE {
            self.drive(Controls::IDLE);
        }
        self.vehicle = Some(next);
        self.move_camera(|rig, state| *rig = rig.moved_to(state, next));
        self.take_over_if_held();
    }

    fn take_over_if_held(&self) {
        if self.controls() != Controls::IDLE {
            self.drive(self.controls());
        }
    }

    fn drive(&self, controls: Controls) {
        self.command_vehicle(|vehicle| Command::Drive { vehicle, controls });
    }

    fn command_vehicle(&self, command: impl FnOnce(usize) -> Command) {
        if let Some(vehicle) = self.vehicle {
            self.simulation.request(Request::Obey(command(vehicle)));
        }
    }
}
