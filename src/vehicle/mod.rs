//! Vehicles. Each is one rigid body on four wheels that read their heights from the terrain. The
//! two suspensions share the state, the controls and the drivers, and differ only in how a tick
//! moves the body. `docs/vehicles.md` has the model and its figures.

mod collide;
mod controls;
mod driver;
mod hazards;
mod hull;
mod kind;
mod sprung;
mod surroundings;
mod three_wheel;
mod wheel;

pub use collide::collide;
pub use controls::Controls;
pub use surroundings::Surroundings;

use crate::model::Model;
use crate::physics::{Body, Pose, TICK_S};
use crate::scenario::{self, Suspension};
use crate::terrain::{Rut, Terrain};
use driver::Driver;
use glam::{DVec2, DVec3, Vec3Swizzles};
use kind::Kind;
use serde::Serialize;
use std::sync::Arc;
use wheel::Wheel;

/// A vehicle that moves less than this, in metres and in radians a second, for `SETTLE_S` is at
/// rest, and is not simulated until something disturbs it.
const STILL: f64 = 0.03;
const SETTLE_S: f64 = 0.4;

#[derive(Clone, Debug, Serialize)]
pub struct Vehicle {
    name: Arc<str>,
    #[serde(skip)]
    kind: &'static Kind,
    player: bool,
    suspension: Suspension,
    driver: Driver,
    body: Body,
    wheels: [Wheel; 4],
    /// From -1 to 1: it trails [`Controls::steer`].
    steering: f64,
    stalled: bool,
    /// Where it last stood on dry land.
    ashore: Option<DVec2>,
    /// The seeds of the blasts, still spreading, whose fronts have passed it.
    felt: Vec<u64>,
    /// For how much longer a blast has it tumbling out of control.
    thrown_s: f64,
    still_s: f64,
    /// While it is at rest, the heights under its wheels when it stopped.
    bed_m: Option<[f64; 4]>,
}

impl Vehicle {
    /// A vehicle standing where the scenario puts it.
    pub fn new(spec: &scenario::Vehicle, terrain: &Terrain) -> Self {
        let kind = &*kind::JEEP;
        let mut vehicle = Self {
            name: spec.name.as_str().into(),
            kind,
            player: matches!(spec.driver, scenario::Driver::Player),
            suspension: spec.suspension,
            driver: Driver::of(spec),
            body: Body::like_box(Pose::default(), kind.figures.mass, kind.figures.size),
            wheels: Default::default(),
            steering: 0.0,
            stalled: false,
            ashore: None,
            felt: Vec::new(),
            thrown_s: 0.0,
            still_s: 0.0,
            bed_m: None,
        };
        let ahead = DVec2::from_angle(spec.heading.to_radians()).rotate(DVec2::NEG_Y);
        vehicle.stand(spec.at.xz(), ahead, &Surroundings::bare(terrain));
        vehicle
    }

    /// Holds the controls like this until the next call, in place of the vehicle's driver.
    pub fn drive(&mut self, controls: Controls) {
        self.driver = Driver::Held(controls.limited());
    }

    /// Stands the vehicle on its wheels, at rest. One that has drowned is put back where it left
    /// the land, facing away from the water.
    pub fn set_upright(&mut self, terrain: &Terrain) {
        let here = self.pose().position.xz();
        let (at, ahead) = match self.ashore {
            Some(shore) if self.stalled => (shore, (shore - here).normalize_or(self.ahead())),
            _ => (here, self.ahead()),
        };
        self.stand(at, ahead, &Surroundings::bare(terrain));
        (self.body.velocity, self.body.spin) = (DVec3::ZERO, DVec3::ZERO);
        self.wheels.iter_mut().for_each(Wheel::lift);
        self.wake();
    }

    /// Moves on by one tick, and returns the stretches of rut for the world to press.
    pub fn tick(&mut self, around: &Surroundings) -> Vec<Rut> {
        let mut driver = self.driver.clone();
        let controls = driver.controls(self, around.now);
        self.driver = driver;
        self.ease_steering(controls.steer);
        self.feel_blasts(around.shells);

        let effort = self.effort(controls);
        if effort.pull_n != 0.0 || self.bed_m.is_some_and(|bed_m| bed_m != self.bed_m(around)) {
            self.wake();
        }
        if self.is_at_rest() {
            return Vec::new();
        }
        self.wade(around);
        match self.suspension {
            Suspension::Sprung => self.ride_springs(effort, around),
            Suspension::ThreeWheel => self.ride_three_wheels(effort, around),
        }
        self.keep_on_map(around.terrain);
        self.settle(around);
        self.roll_wheels(effort, around)
    }

    fn wake(&mut self) {
        (self.still_s, self.bed_m) = (0.0, None);
    }

    fn settle(&mut self, around: &Surroundings) {
        let still = self.body.velocity.length().max(self.body.spin.length()) < STILL;
        self.still_s = if still { self.still_s + TICK_S } else { 0.0 };
        if self.still_s > SETTLE_S {
            (self.body.velocity, self.body.spin) = (DVec3::ZERO, DVec3::ZERO);
            self.bed_m = Some(self.bed_m(around));
        }
    }

    fn bed_m(&self, around: &Surroundings) -> [f64; 4] {
        self.wheel_bottoms().map(|bottom| around.footing_m(bottom.xz()))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_player(&self) -> bool {
        self.player
    }

    /// Whether it has stopped, and costs next to nothing until it is disturbed.
    pub fn is_at_rest(&self) -> bool {
        self.bed_m.is_some()
    }

    pub fn model(&self) -> &'static Model {
        &self.kind.model
    }

    /// The model's frame: it faces -z, from the ground midway between the wheels at rest.
    pub fn pose(&self) -> Pose {
        Pose { position: self.body.pose.point(-self.kind.centre()), ..self.body.pose }
    }

    /// The point midway between the tyres' lowest points.
    pub fn position(&self) -> DVec3 {
        self.wheel_bottoms().iter().sum::<DVec3>() / 4.0
    }

    pub fn velocity(&self) -> DVec3 {
        self.body.velocity
    }

    /// Positive forward.
    pub fn speed_m_s(&self) -> f64 {
        self.body.velocity.dot(self.body.pose.rotation * DVec3::NEG_Z)
    }

    /// The way it faces on the map, as a unit x and z.
    pub fn ahead(&self) -> DVec2 {
        (self.body.pose.rotation * DVec3::NEG_Z).xz().normalize_or(DVec2::NEG_Y)
    }
}
