//! The world before anything has happened in it.

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Setting {
    pub script: Script,
    /// These four take the place of the script's.
    pub name: String,
    pub seed: u64,
    pub soil: u8,
    /// Its level, and the height of its waves.
    pub sea: Option<[f64; 2]>,
    pub map: Map,
}

/// Where the buildings, vehicles, props, cameras and events come from. A path names an attached file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Script {
    /// There are none.
    #[default]
    Blank,
    Scenario {
        path: String,
        folder: String,
    },
    /// A jeep stands in the middle.
    Elevation,
    /// It is shown between two cameras.
    Model {
        path: String,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Map {
    /// Columns and rows.
    pub size: IVec2,
    pub cell_m: DVec2,
    pub georeference: Option<Georeference>,
    /// How many times a cell is halved to give the points of tiles.
    pub halvings: i32,
    /// For each value of a point's `tyre`, the steps that its rut adds to those that are stored.
    pub rut_steps: Vec<i16>,
    /// The pixel of the imagery at each knot of a net over the map, in rows.
    pub imagery_knots: Option<Vec<DVec2>>,
}

/// The three tags of a GeoTIFF's keys, and the affine map from the world's x and z, in columns.
#[derive(Serialize, Deserialize)]
pub struct Georeference {
    pub directory: Vec<u16>,
    pub doubles: Vec<f64>,
    pub ascii: String,
    pub map_from_world: [f64; 6],
}
