//! Vehicles. Each is one rigid body on four treads, be they wheels, the ends of tracks or the
//! quarters of a boat's hull. All share the state, the controls and the drivers, and differ only in
//! how a tick moves the body. `docs/vehicles.md` has the model and its figures.

mod afloat;
mod collide;
mod controls;
mod driver;
mod hazards;
mod hull;
mod joints;
mod kind;
mod parts;
mod puppet;
mod revs;
mod soil;
mod sprung;
mod start;
mod store;
mod surroundings;
mod three_wheel;
mod traffic;
mod wheel;

pub use collide::collide;
pub use controls::Controls;
pub use joints::wrap;
pub use puppet::Posture;
pub use revs::Revs;
pub use soil::{Moved, SOIL_TICKS, move_soil};
pub use start::{Misplaced, misplaced};
pub use surroundings::Surroundings;
pub use traffic::Traffic;

use crate::model::Model;
use crate::physics::{Body, Pose, TICK_S};
use crate::scenario::{self, Suspension};
use crate::terrain::Rut;
use driver::Driver;
use glam::{DVec2, DVec3, Vec3Swizzles};
use joints::Joints;
use kind::Kind;
use rustc_hash::FxHashMap;
use serde::Serialize;
use soil::Load;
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
    kind: Arc<Kind>,
    player: bool,
    suspension: Suspension,
    driver: Driver,
    body: Body,
    wheels: [Wheel; 4],
    /// The ground's at each tread, if the next tick need not feel for them again.
    normals: Option<[DVec3; 4]>,
    /// From -1 to 1: it trails [`Controls::steer`].
    steering: f64,
    joints: Joints,
    load: Load,
    /// For how long it has been in the world, less the time that it was a wreck.
    running_s: f64,
    stalled: bool,
    afloat: bool,
    wrecked_at: Option<f64>,
    /// Where it last was on dry land or, if it is a boat, in deep water.
    haven: Option<DVec2>,
    /// The seeds of the blasts, still spreading, whose fronts have passed it.
    felt: Vec<u64>,
    /// For how much longer a blast has it tumbling out of control.
    thrown_s: f64,
    still_s: f64,
    /// While it is at rest, the heights under its wheels when it stopped.
    bed_m: Option<[f64; 4]>,
}

/// The vehicles of a scenario, standing where it puts them. Those that are alike share one model.
pub fn muster(specs: &[scenario::Vehicle], around: &Surroundings) -> Vec<Vehicle> {
    let mut kinds = FxHashMap::default();
    let stand = |spec: &scenario::Vehicle| {
        let look = spec.look.as_ref().map(|look| (Arc::as_ptr(&look.model), look.backwards));
        let kind = kinds.entry((Arc::as_ptr(&spec.kind), look)).or_insert_with(|| {
            Arc::new(Kind::new(&spec.kind, spec.look.as_ref(), around.terrain.soil()))
        });
        Vehicle::new(spec, Arc::clone(kind), around)
    };
    specs.iter().map(stand).collect()
}

impl Vehicle {
    fn new(spec: &scenario::Vehicle, kind: Arc<Kind>, around: &Surroundings) -> Self {
        let mut vehicle = Self {
            name: spec.name.as_str().into(),
            player: matches!(spec.driver, scenario::Driver::Player),
            suspension: spec.suspension,
            driver: Driver::of(spec),
            body: Body::like_box(Pose::default(), kind.mass_kg, kind.size_m),
            kind,
            wheels: Default::default(),
            normals: None,
            steering: 0.0,
            joints: Joints::default(),
            load: Load::default(),
            running_s: 0.0,
            stalled: false,
            afloat: false,
            wrecked_at: None,
            haven: None,
            felt: Vec::new(),
            thrown_s: 0.0,
            still_s: 0.0,
            bed_m: None,
        };
        let ahead = DVec2::from_angle(spec.heading.to_radians()).rotate(DVec2::NEG_Y);
        vehicle.stand(spec.at.xz(), ahead, around);
        vehicle
    }

    /// Holds the controls like this until the next call, in place of the vehicle's driver.
    pub fn drive(&mut self, controls: Controls) {
        self.driver = Driver::Held(controls.limited());
    }

    /// Mends the vehicle and stands it upright, at rest. One that has drowned or run aground is put
    /// back where it last could go, facing away from where it could not.
    pub fn set_upright(&mut self, around: &Surroundings) {
        let here = self.pose().position.xz();
        let stranded = !self.kind.can_go(around.terrain.height(here), around);
        let (at, ahead) = match self.haven {
            Some(haven) if stranded => (haven, (haven - here).normalize_or(self.ahead())),
            _ => (here, self.ahead()),
        };
        self.stand(at, ahead, around);
        (self.body.velocity, self.body.spin, self.wrecked_at) = (DVec3::ZERO, DVec3::ZERO, None);
        self.wheels.iter_mut().for_each(Wheel::lift);
        self.wake();
    }

    /// Moves on by one tick, and returns the stretches of rut for the world to press.
    pub fn tick(&mut self, around: &Surroundings) -> Vec<Rut> {
        self.feel_blasts(around);
        let controls = self.controls(around);
        self.ease_steering(controls.steer);
        self.work_joints(controls.joints, around);

        let effort = self.effort(controls);
        let driven = effort.pull_n != 0.0 || effort.turn_rad_s != 0.0;
        if driven || self.bed_m.is_some_and(|bed_m| bed_m != self.bed_m(around)) {
            self.wake();
        }
        if self.is_at_rest() {
            return Vec::new();
        }
        self.wade(around);
        match (self.kind.draught_m(), self.suspension) {
            (Some(draught_m), _) => self.ride_water(draught_m, effort, around),
            (None, Suspension::Sprung) => self.ride_springs(effort, around),
            (None, Suspension::ThreeWheel) => self.ride_three_wheels(effort, around),
        }
        self.keep_on_map(around.terrain);
        self.settle(around);
        self.roll_wheels(effort, around)
    }

    /// No one works those of a wreck.
    fn controls(&mut self, around: &Surroundings) -> Controls {
        if self.wrecked_at.is_some() {
            return Controls::IDLE;
        }
        self.running_s += TICK_S;
        // The driver steps out to look at its vehicle.
        let mut driver = std::mem::replace(&mut self.driver, Driver::Held(Controls::IDLE));
        let controls = driver.controls(self, around);
        self.driver = driver;
        controls
    }

    fn wake(&mut self) {
        (self.still_s, self.bed_m) = (0.0, None);
    }

    fn settle(&mut self, around: &Surroundings) {
        let still =
            !self.afloat && self.body.velocity.length().max(self.body.spin.length()) < STILL;
        self.still_s = if still { self.still_s + TICK_S } else { 0.0 };
        if self.still_s > SETTLE_S {
            (self.body.velocity, self.body.spin) = (DVec3::ZERO, DVec3::ZERO);
            self.bed_m = Some(self.bed_m(around));
        }
    }

    fn bed_m(&self, around: &Surroundings) -> [f64; 4] {
        self.wheel_bottoms().map(|bottom| around.footing_m(bottom.xz()))
    }

    /// With its load.
    fn mass_kg(&self) -> f64 {
        self.body.inverse_mass.recip()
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

    /// Whether it is a boat on the water.
    pub fn is_afloat(&self) -> bool {
        self.afloat
    }

    /// When a blast wrecked it, unless it has been set upright since.
    pub fn wrecked_at(&self) -> Option<f64> {
        self.wrecked_at
    }

    /// How many loads it has tipped, if its driver hauls.
    pub fn loads(&self) -> Option<u32> {
        self.driver.loads()
    }

    pub fn model(&self) -> &Model {
        &self.kind.model
    }

    /// The width, height and length of its body.
    pub fn size_m(&self) -> DVec3 {
        self.kind.size_m
    }

    /// It faces -z, from midway between the treads at rest: on the ground, or a boat's waterline.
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
