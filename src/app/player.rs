//! What the person at the window has: a vehicle, a camera, a tool, and the pace of time.

use super::eye::Eye;
use super::keys::HeldKeys;
use super::playback::Playback;
use super::simulation::Request;
use super::tool::{Ray, Tool};
use crate::camera::Rig;
use crate::run::Run;
use crate::vehicle::{Controls, Vehicle};
use crate::world::{Command, State};
use anyhow::Result;
use std::borrow::Cow;
use winit::keyboard::KeyCode;

pub struct Player {
    pub playback: Playback,
    pub eye: Eye,
    pub tool: Tool,
    vehicle: Option<usize>,
    keys: HeldKeys,
    /// Whether the keys have had the vehicle since it was chosen.
    has_driven: bool,
}

impl Player {
    pub fn start(run: Run) -> Self {
        Self {
            eye: Eye::new(Rig::default_for(run.state())),
            tool: Tool::new(),
            vehicle: run.state().leading_vehicle(),
            keys: HeldKeys::default(),
            has_driven: false,
            playback: Playback::start(run),
        }
    }

    /// Takes up the camera, the tool and the vehicle of an earlier version of the scene.
    pub fn carry_on_from(&mut self, earlier: &Self) {
        self.eye = earlier.eye.carried(earlier.state(), self.state());
        self.tool = earlier.tool.clone();
        let same = |index| self.state().vehicle_like(earlier.state(), index);
        self.vehicle = earlier.vehicle.and_then(same).or(self.vehicle);
    }

    pub fn state(&self) -> &State {
        self.playback.state()
    }

    /// The one that the keys drive, by its place in the state's list.
    pub fn vehicle(&self) -> Option<usize> {
        self.vehicle
    }

    /// The vehicle that the instruments show: the player's, or the remote one that is being watched.
    pub fn subject<'a>(&self, state: &'a State) -> Option<Cow<'a, Vehicle>> {
        match self.eye.rig().watched() {
            Some(id) => Some(Cow::Owned(state.vehicle_of(state.remotes.get(id)?))),
            None => Some(Cow::Borrowed(&state.vehicles[self.vehicle?])),
        }
    }

    /// Takes in the ticks that have been computed since the last call.
    pub fn catch_up(&mut self, after_tick: &mut dyn FnMut(&State) -> Result<()>) -> Result<()> {
        let was_replaying = self.playback.timeline().replaying;
        while self.playback.advance()? {
            let state = self.playback.state();
            after_tick(state)?;
            if self.playback.latest.jumped {
                self.eye = self.eye.carried(state, state);
            } else {
                self.eye.follow(state);
            }
        }
        // The replay took no keys, and the vehicle would otherwise hold those of long ago.
        if was_replaying && !self.playback.timeline().replaying && self.has_driven {
            self.drive(self.controls());
        }
        self.eye.fly(self.keys.flight(), self.playback.state());
        Ok(())
    }

    /// Works the tool along a ray, and sends on what comes of it.
    pub fn use_tool(&mut self, ray: Ray, action: fn(&mut Tool, &State, Ray) -> Option<Command>) {
        if let Some(command) = action(&mut self.tool, self.playback.state(), ray) {
            self.playback.simulation.request(Request::Obey(command));
        }
    }

    pub fn hold(&mut self, change: impl FnOnce(&mut HeldKeys)) {
        self.sending_controls(|player| change(&mut player.keys));
    }

    pub fn look_through(&mut self, eye: Eye) {
        self.sending_controls(|player| player.eye = eye);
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
        match self.eye.rig() {
            Rig::Free(_) => Controls { throttle: 0.0, steer: 0.0, ..held },
            Rig::Remote { .. } => Controls::IDLE,
            _ => held,
        }
    }

    pub fn press(&mut self, key: KeyCode) {
        let (pace, paused) = (self.playback.pace(), self.playback.is_paused());
        match key {
            KeyCode::KeyR => self.command_vehicle(|vehicle| Command::SetUpright { vehicle }),
            KeyCode::Tab => self.next_vehicle(),
            KeyCode::KeyC => {
                self.look_through(Eye::new(self.eye.rig().next(self.state(), self.vehicle)))
            }
            KeyCode::Digit1 | KeyCode::Digit2 => self.tool.digs = key == KeyCode::Digit2,
            KeyCode::BracketLeft => self.tool.resize(-1),
            KeyCode::BracketRight => self.tool.resize(1),
            KeyCode::KeyP => self.playback.play_or_pause(),
            KeyCode::Period if paused => self.playback.simulation.request(Request::Step),
            KeyCode::Period => self.playback.set_pace(pace * 2.0, false),
            KeyCode::Comma => self.playback.set_pace(pace / 2.0, paused),
            KeyCode::Enter | KeyCode::NumpadEnter => self.take_control(),
            KeyCode::F5 => self.restart(),
            _ => {}
        }
    }

    pub fn restart(&mut self) {
        self.playback.simulation.request(Request::Restart);
        self.playback.set_pace(1.0, false);
        self.take_over_if_held();
    }

    /// Ends a replay here, and carries on live.
    pub fn take_control(&mut self) {
        if self.playback.timeline().replaying {
            self.playback.simulation.request(Request::TakeControl);
            self.playback.set_pace(1.0, false);
            self.has_driven |= self.vehicle.is_some_and(|it| self.state().vehicles[it].is_player());
        }
    }

    /// Ours in turn, then the remote ones.
    fn next_vehicle(&mut self) {
        let (state, watched) = (self.state(), self.eye.rig().watched());
        let own = self.vehicle.map_or(0, |vehicle| vehicle + 1);
        let own = (watched.is_none() && own < state.vehicles.len()).then_some(own);
        let remotes = state.remotes.all().iter().filter(|remote| !remote.is_munition());
        let mut remotes = remotes.map(|remote| remote.id);
        let later = remotes.clone().find(|&id| Some(id) > watched).filter(|_| own.is_none());
        let own = own.or((later.is_none() && !state.vehicles.is_empty()).then_some(0));
        let rig = match (own, later.or_else(|| remotes.next())) {
            (Some(vehicle), _) => self.eye.rig().moved_to(state, vehicle),
            (None, Some(id)) => Rig::watching(state, id),
            (None, None) => return,
        };
        if self.controls() != Controls::IDLE {
            self.drive(Controls::IDLE);
        }
        (self.vehicle, self.eye) = (own.or(self.vehicle), Eye::new(rig));
        self.take_over_if_held();
    }

    fn take_over_if_held(&mut self) {
        self.has_driven = false;
        if self.controls() != Controls::IDLE {
            self.drive(self.controls());
        }
    }

    fn drive(&mut self, controls: Controls) {
        self.has_driven = true;
        self.command_vehicle(|vehicle| Command::Drive { vehicle, controls });
    }

    fn command_vehicle(&self, command: impl FnOnce(usize) -> Command) {
        if let Some(vehicle) = self.vehicle {
            self.playback.simulation.request(Request::Obey(command(vehicle)));
        }
    }
}
