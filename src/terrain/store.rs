//! The untouched map to and from a recording.

use super::rut_shape::RutShape;
use super::{Edits, Grid, Lattice, RutSteps, Terrain};
use crate::geo::{GeoKeys, Georeference, KeyTags};
use crate::scenario::{Scenario, Soil};
use crate::stored::{self, numbered};
use glam::DAffine2;

numbered!(Soil: Sand = 0, Loam = 1, Clay = 2, Snow = 3, Rock = 4);

impl Terrain {
    /// All but its heights, its imagery's pixels, and what has been done to it since its roads.
    pub fn stored_map(&self, ruts: &RutSteps) -> stored::Map {
        let Self { grid, lattice, imagery, roads: _, grade: _, soil: _, edits: _ } = self;
        let georeference = grid.georeference.as_ref().map(|georeference| {
            let KeyTags { directory, doubles, ascii } =
                georeference.keys().to_tags().unwrap_or_default();
            let map_from_world = georeference.map_from_world().to_cols_array();
            stored::Georeference { directory, doubles, ascii, map_from_world }
        });
        stored::Map {
            size: grid.size,
            cell_m: grid.cell_m,
            georeference,
            halvings: lattice.halvings,
            rut_steps: ruts.to_vec(),
            imagery_knots: imagery.as_ref().map(|imagery| imagery.knots().to_vec()),
        }
    }

    /// The `grid` is already graded for the roads.
    pub fn restored(map: &stored::Map, grid: Grid, scenario: &Scenario) -> Self {
        let (soil, roads) = (scenario.terrain.soil, &scenario.roads);
        let lattice = Lattice::halved(&grid, map.halvings);
        let edits = Edits::covering(lattice.last, RutShape::of(soil));
        Self { lattice, edits, ..Self::new(grid, soil) }.along(roads)
    }
}

impl Grid {
    pub fn restored(map: &stored::Map, heights: Vec<f32>) -> Option<Self> {
        let georeference = map.georeference.as_ref().map(|stored| {
            let stored::Georeference { directory, doubles, ascii, map_from_world } = stored;
            let tags = KeyTags {
                directory: directory.clone(),
                doubles: doubles.clone(),
                ascii: ascii.clone(),
            };
            Georeference::new(GeoKeys::from_tags(&tags), DAffine2::from_cols_array(map_from_world))
        });
        let fits = map.size.min_element() >= 2
            && heights.len() as i64 == map.size.as_i64vec2().element_product()
            && (0..map.size.max_element().leading_zeros() as i32).contains(&map.halvings);
        fits.then_some(Self { size: map.size, cell_m: map.cell_m, heights, georeference })
    }
}
