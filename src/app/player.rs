//! What the person at the window has: a vehicle, a camera, a tool, and the pace of time.

use super::keys::HeldKeys;
use super::simulation::{Request, Simulation, Tick};
use super::tool::{Ray, Tool};
use crate::camera::{Rig, View};
use crate::geo::heading_pitch_roll;
use crate::render::Frame;
use crate::vehicle::Controls;
use crate::world::{Command, State};
use anyhow::{Result, bail};
use glam::{DVec2, UVec2};
use std::sync::mpsc::TryRecvError;
use std::time::{Duration, Instant};
use winit::keyboard::KeyCode;

const SLOWEST_PACE: f64 = 1.0 / 16.0;
const FASTEST_PACE: f64 = 8.0;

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
}

impl Player {
    pub fn start(state: &State) -> Self {
        let rig = Rig::default_for(state);
        Self {
            simulation: Simulation::start(state.clone()),
            earlier: (state.clone(), rig.clone()),
            latest: (
                Tick { state: state.clone(), due: Instant::now(), period: Duration::ZERO },
                rig,
            ),
            vehicle: state.leading_vehicle(),
            keys: HeldKeys::default(),
            tool: Tool::new(),
            pace: 1.0,
            paused: false,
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
            match &mut rig {
                &mut Rig::Chase { vehicle, .. } if tick.state.ticks == 0 => {
                    rig = Rig::chasing(&tick.state, vehicle)
                }
                rig => rig.follow(&tick.state),
            }
            let (before, rig_before) = std::mem::replace(&mut self.latest, (tick, rig));
            let restarted = self.state().ticks == 0;
            self.earlier = if restarted {
                (self.state().clone(), self.latest.1.clone())
            } else {
                (before.state, rig_before)
            };
        }
    }

    /// The present moment, between the last two ticks.
    pub fn frame(&self, size: UVec2) -> Frame<'_> {
        let ((previous, rig_before), (tick, rig)) = (&self.earlier, &self.latest);
        let fraction = tick.due.elapsed().div_duration_f64(tick.period).min(1.0);
        let view = rig.view(&tick.state, size);
        let pose = rig_before.view(previous, size).pose.lerp(&view.pose, fraction);
        Frame { previous, state: &tick.state, fraction, view: View { pose, ..view } }
    }

    pub fn title(&self) -> String {
        let state = self.state();
        let mut parts = vec!["Sandtable".to_owned(), state.scenario.name.clone()];
        if let Some(vehicle) = self.vehicle.map(|index| &state.vehicles[index]) {
            let heading = heading_pitch_roll(vehicle.pose().rotation)[0].round() % 360.0;
            parts.push(format!("{:.0} km/h, {heading:03}°", vehicle.speed_m_s().abs() * 3.6));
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

    /// Only a change is sent, so a scenario's own `Drive` holds until a key is touched.
    pub fn hold(&mut self, change: impl FnOnce(&mut HeldKeys)) {
        let before = self.keys.controls();
        change(&mut self.keys);
        if self.keys.controls() != before {
            self.drive(self.keys.controls());
        }
    }

    pub fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::KeyR => self.command_vehicle(|vehicle| Command::SetUpright { vehicle }),
            KeyCode::Tab => self.next_vehicle(),
            KeyCode::KeyC => {
                let vehicle = self.vehicle;
                self.move_camera(|rig, state| *rig = rig.next(state, vehicle));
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
        if self.keys.controls() != Controls::default() {
            self.drive(Controls::default());
        }
        self.vehicle = Some(next);
        self.take_over_if_held();
        self.move_camera(|rig, state| *rig = Rig::chasing(state, next));
    }

    fn take_over_if_held(&self) {
        if self.keys.controls() != Controls::default() {
            self.drive(self.keys.controls());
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
