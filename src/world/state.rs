//! Everything that is needed to draw the world or to carry it on.

use super::Puff;
use crate::blast::Blast;
use crate::building::Town;
use crate::debris::Debris;
use crate::flora::Flora;
use crate::physics::TICKS_PER_SECOND;
use crate::remote::Remotes;
use crate::scenario::Scenario;
use crate::scenery::Scenery;
use crate::terrain::{Rut, Terrain};
use crate::vehicle::{self, Surroundings, Vehicle};
use crate::water::{Ring, Surface, Wake};
use serde::Serialize;
use std::io::BufWriter;
use std::sync::Arc;
use xxhash_rust::xxh3::Xxh3;

/// The world at one tick. A clone is a snapshot, and copies only what is moving. Nothing is kept
/// anywhere else, so a snapshot that is ticked carries on exactly as the original does.
#[derive(Clone, Serialize)]
pub struct State {
    #[serde(skip)]
    pub scenario: Arc<Scenario>,
    pub ticks: u64,
    /// How many of the scenario's events have happened.
    pub(super) events_done: usize,
    /// How many of those were explosions.
    pub(super) scripted_blasts: usize,
    pub terrain: Terrain,
    /// The ruts of the last tick, in the lots in which they were pressed.
    #[serde(skip)]
    pub pressed: Vec<Arc<[Rut]>>,
    pub town: Town,
    pub scenery: Scenery,
    pub flora: Flora,
    pub debris: Debris,
    pub vehicles: Vec<Vehicle>,
    /// The entities of other simulators.
    pub remotes: Remotes,
    /// Every explosion so far, oldest first.
    pub blasts: Arc<Vec<Blast>>,
    /// Those that are still in the air, oldest first.
    pub puffs: Arc<Vec<Puff>>,
    /// Oldest first.
    pub wakes: Arc<Vec<Wake>>,
}

impl State {
    /// The world at time 0, with the events of that moment done.
    pub fn new(scenario: Scenario, terrain: Terrain) -> Self {
        Self::unstarted(scenario, terrain).started()
    }

    pub(super) fn started(mut self) -> Self {
        self.obey_all(&[]);
        self
    }

    /// The world before those events.
    pub fn unstarted(scenario: Scenario, terrain: Terrain) -> Self {
        let mut state = Self {
            ticks: 0,
            events_done: 0,
            pressed: Vec::new(),
            scripted_blasts: 0,
            town: Town::new(&scenario.buildings, &terrain, scenario.seed),
            scenery: Scenery::new(&scenario.props, &terrain),
            flora: Flora::new(&scenario, &terrain),
            debris: Debris::default(),
            vehicles: Vec::new(),
            remotes: Remotes::default(),
            blasts: Arc::default(),
            puffs: Arc::default(),
            wakes: Arc::default(),
            terrain,
            scenario: Arc::new(scenario),
        };
        let sea = state.water(0.0);
        let around = Surroundings::bare(&state.terrain, sea.as_ref());
        state.vehicles = vehicle::muster(&state.scenario.vehicles, &around);
        state
    }

    /// A snapshot for viewing, with a scenario that differs only in what no tick reads.
    pub fn with_scenario(&self, scenario: &Arc<Scenario>) -> Self {
        Self { scenario: Arc::clone(scenario), ..self.clone() }
    }

    pub fn time(&self) -> f64 {
        Self::time_of(self.ticks)
    }

    pub fn time_of(tick: u64) -> f64 {
        tick as f64 / f64::from(TICKS_PER_SECOND)
    }

    /// The level of the calm sea, if there is one.
    pub fn sea_m(&self) -> Option<f64> {
        self.scenario.sea.map(|sea| sea.level)
    }

    /// The sea with its waves, at this tick's time or just before it.
    pub fn water(&self, time: f64) -> Option<Surface> {
        let (blasts, bed) = (self.recent_blasts(Ring::LONGEST_S), self.terrain.grid());
        Some(Surface::new(self.scenario.sea?, self.scenario.wind, time, blasts, bed))
    }

    /// A height, or the calm sea's level if that is higher.
    pub fn at_least_sea(&self, height_m: f64) -> f64 {
        self.sea_m().map_or(height_m, |level| level.max(height_m))
    }

    pub fn vehicle_named(&self, name: &str) -> Option<usize> {
        self.vehicles.iter().position(|vehicle| vehicle.name() == name)
    }

    /// The vehicle that has the name of one in another version of the scene, else its place.
    pub fn vehicle_like(&self, other: &Self, index: usize) -> Option<usize> {
        let name = other.vehicles[index].name();
        let in_place = self.vehicles.get(index).map(|vehicle| (vehicle.name() != name, index));
        let named = self.vehicle_named(name).map(|named| (false, named));
        in_place.into_iter().chain(named).min_by_key(|&(differs, _)| differs).map(|(_, it)| it)
    }

    /// The player's vehicle, else the first.
    pub fn leading_vehicle(&self) -> Option<usize> {
        let first = (!self.vehicles.is_empty()).then_some(0);
        self.vehicles.iter().position(Vehicle::is_player).or(first)
    }

    /// The blasts of the last `span_s` seconds.
    pub fn recent_blasts(&self, span_s: f64) -> &[Blast] {
        &self.blasts[self.blasts.partition_point(|blast| blast.time < self.time() - span_s)..]
    }

    /// A digest of every field that can change.
    pub fn hash(&self) -> u64 {
        let mut digest = Xxh3::new();
        postcard::to_io(self, BufWriter::new(&mut digest)).expect("a digest takes any bytes");
        digest.digest()
    }
}
