//! What a scenario holds once it is read: every default filled in, every place in metres and
//! every scatter expanded. `docs/scenarios.md` describes each field.

use super::limits::{LATITUDE, LONGITUDE};
use super::{EntityTable, KEY_PAIRS, Vehicle};
use crate::geo::Georeference;
use crate::model::Model;
use glam::DVec2;
use serde::Serialize;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Scenario {
    pub name: String,
    pub seed: u64,
    pub terrain: Ground,
    pub sea: Option<Sea>,
    pub sky: Sky,
    pub wind: Wind,
    pub roads: Vec<Road>,
    pub buildings: Vec<Building>,
    pub vehicles: Vec<Vehicle>,
    pub props: Vec<Prop>,
    pub cameras: Vec<Camera>,
    pub events: Vec<Event>,
    pub dis: EntityTable,
}

impl Scenario {
    /// The places of its explosions, from its event with this index on.
    pub fn explosions(&self, first_event: usize) -> impl Iterator<Item = Place> {
        self.events[first_event..].iter().filter_map(|event| match event.action {
            Action::Explosion { at, .. } => Some(at),
            _ => None,
        })
    }
}

/// A point of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place(DVec2);

impl Place {
    pub fn new(east: f64, north: f64) -> Self {
        Self(DVec2::new(east, -north))
    }

    pub(super) fn from_xz(xz: DVec2) -> Self {
        Self(xz)
    }

    /// The world's x (east) and z (south).
    pub fn xz(&self) -> DVec2 {
        self.0
    }

    /// A warning, if its two numbers would also be on the map as a latitude and a longitude.
    /// `half_extent_m` is the x and z of the map's south-east corner.
    pub fn mistaken_for_degrees(&self, on: &Georeference, half_extent_m: DVec2) -> Option<String> {
        let (east, north) = (self.0.x, -self.0.y);
        let is_on_map = |&[latitude, longitude]: &[f64; 2]| {
            LATITUDE.allow(latitude)
                && LONGITUDE.allow(longitude)
                && on
                    .xz_at([latitude, longitude])
                    .is_some_and(|xz| xz.abs().cmple(half_extent_m).all())
        };
        let is_whole = east.fract() == 0.0 && north.fract() == 0.0;
        let [latitude, longitude] =
            [[east, north], [north, east]].into_iter().filter(|_| !is_whole).find(is_on_map)?;
        Some(format!(
            "({east}, {north}) is read as metres east and north of the centre; \
             for a latitude and longitude, write \"{latitude}, {longitude}\" in quotes"
        ))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Ground {
    pub source: Source,
    pub soil: Soil,
    pub imagery: Option<PathBuf>,
    /// From 0 to 1.
    pub vegetation: f64,
    pub crop: Option<Crop>,
    /// The latitude and longitude of the centre, for a source that does not say where it lies.
    pub origin: Option<[f64; 2]>,
}

/// A square of the source, which becomes the map.
#[derive(Clone, Copy, Debug)]
pub struct Crop {
    pub centre: CropCentre,
    pub size: f64,
}

#[derive(Clone, Copy, Debug)]
pub enum CropCentre {
    /// From the centre of the source.
    Metres(Place),
    /// Latitude and longitude.
    Degrees([f64; 2]),
}

/// Each option, where it is given, takes the place of what the file says.
#[derive(Clone, Debug, Default)]
pub struct ElevationFile {
    pub path: PathBuf,
    pub cell: Option<f64>,
    pub height_scale: Option<f64>,
    pub height_offset: Option<f64>,
    pub encoding: Encoding,
}

impl ElevationFile {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }
}

/// How a picture holds heights.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Encoding {
    #[default]
    Grey,
    Terrarium,
    TerrainRgb,
}

#[derive(Clone, Debug)]
pub enum Source {
    Flat { size: f64, height: f64 },
    Bumpy { size: f64, cell: f64, amplitude: f64 },
    Hills { size: f64, relief: f64, cell: Option<f64> },
    Coast { size: f64, relief: f64, depth: f64 },
    File(ElevationFile),
}

impl Default for Source {
    fn default() -> Self {
        Self::Flat { size: 2048.0, height: 0.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum Soil {
    Sand,
    #[default]
    Loam,
    Clay,
    Snow,
    Rock,
}

#[derive(Clone, Copy, Debug)]
pub struct Sea {
    pub level: f64,
    pub waves: f64,
}

impl Default for Sea {
    fn default() -> Self {
        Self { level: 0.0, waves: 0.4 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Sky {
    pub hour: f64,
    pub clouds: f64,
    pub visibility: f64,
}

impl Default for Sky {
    fn default() -> Self {
        Self { hour: 14.0, clouds: 0.3, visibility: 25_000.0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Wind {
    pub speed: f64,
    pub from: f64,
}

impl Wind {
    /// The unit direction that it blows toward, in the world's x and z.
    pub fn toward(&self) -> DVec2 {
        let (from_east, from_north) = self.from.to_radians().sin_cos();
        DVec2::new(-from_east, from_north)
    }
}

impl Default for Wind {
    fn default() -> Self {
        Self { speed: 2.0, from: 270.0 }
    }
}

#[derive(Clone, Debug)]
pub struct Building {
    pub name: String,
    pub at: Place,
    pub heading: f64,
    pub size: (f64, f64),
    pub storeys: u32,
    pub kind: BuildingKind,
    /// It stands in for the kind and the storeys, scaled to the width.
    pub model: Option<Arc<Model>>,
    pub material: Material,
    pub fragment_size: f64,
}

impl Default for Building {
    fn default() -> Self {
        Self {
            name: String::new(),
            at: Place::default(),
            heading: 0.0,
            size: (10.0, 8.0),
            storeys: 1,
            kind: BuildingKind::default(),
            model: None,
            material: Material::default(),
            fragment_size: 0.5,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum BuildingKind {
    #[default]
    House,
    Block,
    Tower,
    Wall,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum Material {
    #[default]
    Brick,
    Stone,
    Concrete,
}

#[derive(Clone, Debug)]
pub struct Prop {
    pub name: String,
    pub model: Arc<Model>,
    /// Where the middle of its box is.
    pub at: Place,
    pub heading: f64,
    /// Metres for each of the model's units.
    pub scale: f64,
}

#[derive(Clone, Debug)]
pub struct Camera {
    pub name: String,
    pub at: Place,
    pub height: f64,
    pub look_at: Place,
    pub look_height: f64,
    pub fov: f64,
    pub follow: Option<String>,
    pub path: Vec<Waypoint>,
    /// No blast shakes it.
    pub steady: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            name: String::new(),
            at: Place::new(0.0, -30.0),
            height: 10.0,
            look_at: Place::default(),
            look_height: 0.0,
            fov: 50.0,
            follow: None,
            path: Vec::new(),
            steady: false,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Waypoint {
    pub time: f64,
    pub at: Place,
    pub height: f64,
}

#[derive(Clone, Debug)]
pub struct Event {
    pub time: f64,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub enum Action {
    Trench { path: Vec<Place>, width: f64, depth: f64 },
    Explosion { at: Place, height: f64, charge: f64 },
    Drive { vehicle: String, throttle: f64, steer: f64, brake: f64, joints: [f64; KEY_PAIRS] },
}

#[derive(Clone, Debug)]
pub struct Road {
    pub name: String,
    pub path: Vec<Place>,
    pub width: f64,
    pub surface: Surface,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Surface {
    #[default]
    Dirt,
    Asphalt,
}
