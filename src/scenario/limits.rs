//! The range of each number in a scenario. `docs/scenarios.md` lists them for users.

use std::fmt;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub least: f64,
    pub most: f64,
    unit: &'static str,
}

impl Limits {
    /// False for NaN.
    pub fn allow(&self, number: f64) -> bool {
        (self.least..=self.most).contains(&number)
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "from {} to {}{}", self.least, self.most, self.unit)
    }
}

const fn limits(least: f64, most: f64, unit: &'static str) -> Limits {
    Limits { least, most, unit }
}

/// A gibibyte of heights.
pub const MOST_SAMPLES_A_SIDE: u32 = 16_385;
/// The largest map whose edit lattice is still numbered in 32 bits.
pub const MAP_SIZE: Limits = limits(8.0, 8_000_000.0, " m");
pub const CELL: Limits = limits(0.01, 50_000.0, " m");
/// Single precision still resolves 2 mm here.
pub const HEIGHT: Limits = limits(-20_000.0, 20_000.0, " m");
pub const CHARGE: Limits = limits(0.001, 1_000_000.0, " kg");
pub const TIME: Limits = limits(0.0, 1_000_000.0, " s");

pub(super) const MOST_FILE_BYTES: u64 = 16 << 20;
pub(super) const MOST_BUILDINGS: usize = 2_000;
pub(super) const MOST_VEHICLES: usize = 1_000;
pub(super) const MOST_PROPS: usize = 100_000;
pub(super) const MOST_CAMERAS: usize = 10_000;
pub(super) const MOST_EVENTS: usize = 200_000;
pub(super) const MOST_ENTITY_ROWS: usize = 1_000;

pub(super) const COORDINATE: Limits = limits(-MAP_SIZE.most, MAP_SIZE.most, " m");
pub(super) const DISTANCE: Limits = limits(0.0, MAP_SIZE.most, " m");
pub(super) const RELIEF: Limits = limits(0.0, 10_000.0, " m");
pub(super) const HEIGHT_SCALE: Limits = limits(-20_000.0, 20_000.0, " m a unit");
pub(super) const HEIGHT_OFFSET: Limits = limits(-100_000.0, 100_000.0, " m");
pub(super) const LATITUDE: Limits = limits(-90.0, 90.0, " degrees");
pub(super) const LONGITUDE: Limits = limits(-180.0, 180.0, " degrees");
pub(super) const HEADING: Limits = limits(-360.0, 360.0, " degrees");
pub(super) const FRACTION: Limits = limits(0.0, 1.0, "");
pub(super) const CONTROL: Limits = limits(-1.0, 1.0, "");
pub(super) const WAVES: Limits = limits(0.0, 20.0, " m");
pub(super) const HOUR: Limits = limits(0.0, 24.0, "");
pub(super) const VISIBILITY: Limits = limits(1.0, 10_000_000.0, " m");
pub(super) const WIND_SPEED: Limits = limits(0.0, 100.0, " m/s");
pub(super) const ROUTE_SPEED: Limits = limits(0.01, 100.0, " m/s");
pub(super) const ROAD_WIDTH: Limits = limits(0.5, 100.0, " m");
pub(super) const LONGEST_ROADS_M: f64 = 500_000.0;
pub(super) const TRENCH_WIDTH: Limits = limits(0.2, 12.0, " m");
pub(super) const TRENCH_DEPTH: Limits = limits(0.1, 8.0, " m");
pub(super) const LONGEST_TRENCH_M: f64 = 5_000.0;
/// Of a building or a prop.
pub const SIDE: Limits = limits(0.1, 300.0, " m");
pub(super) const STOREYS: Limits = limits(1.0, 40.0, "");
pub(super) const FRAGMENT_SIZE: Limits = limits(0.1, 3.0, " m");
pub(super) const CAMERA_HEIGHT: Limits = limits(0.0, 1_000_000.0, " m");
pub(super) const FIELD_OF_VIEW: Limits = limits(0.1, 170.0, " degrees");
pub(super) const COPIES: Limits = limits(0.0, MOST_EVENTS as f64, "");

/// Those of a vehicle file, which `docs/vehicle-files.md` lists.
pub(super) mod vehicle {
    use super::{Limits, limits};

    /// A vehicle tells which of its spheres are near the ground by the bits of a `u64`.
    pub const MOST_SPHERES: usize = 64;
    pub const MOST_JOINTS: usize = 64;
    pub const MOST_LISTED_PARTS: usize = 200;

    pub const CYLINDERS: Limits = limits(1.0, 24.0, "");
    pub const MASS: Limits = limits(10.0, 10_000_000.0, " kg");
    pub const LENGTH: Limits = limits(0.3, 100.0, " m");
    pub const HEIGHT: Limits = limits(0.0, 20.0, " m");
    pub const OFFSET: Limits = limits(-100.0, 100.0, " m");
    pub const AREA: Limits = limits(0.0, 1000.0, " m²");
    pub const TRACK_WIDTH: Limits = limits(0.05, 3.0, " m");
    pub const DRAUGHT: Limits = limits(0.1, 10.0, " m");
    pub const LOCK: Limits = limits(5.0, 60.0, " degrees");
    pub const TURN: Limits = limits(1.0, 360.0, " degrees a second");
    pub const ANGLE: Limits = limits(-360.0, 360.0, " degrees");
    /// A stiffer spring would need shorter steps.
    pub const FREQUENCY: Limits = limits(0.8, 3.0, " Hz");
    pub const DAMPING: Limits = limits(0.1, 1.0, "");
    pub const TRAVEL: Limits = limits(0.02, 1.0, " m");
    pub const REVOLUTIONS: Limits = limits(0.0, 100_000.0, " rpm");
    pub const TORQUE: Limits = limits(0.0, 10_000_000.0, " N m");
    pub const SPEED: Limits = limits(0.1, 60.0, " m/s");
    pub const CAPACITY: Limits = limits(0.01, 300.0, " m³");
    pub const HOLD_SIDE: Limits = limits(0.05, 20.0, " m");
}
