//! The ground, with its craters and ruts, as a GeoTIFF in the coordinate system of its source.

use super::raster::{self, Placement};
use super::{ExportError, OutputFile};
use crate::scenario::Place;
use crate::scenario::limits::{CELL, MOST_SAMPLES_A_SIDE};
use crate::terrain::{TILE, Terrain};
use glam::{DAffine2, DVec2, UVec2};
use std::str::FromStr;

/// Fine enough to show a rut.
const REGION_CELL_M: f64 = 0.1;
/// Untouched ground round the edits, to measure them against.
const EDITS_MARGIN_M: f64 = 1.0;

/// A part of the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Region {
    Square {
        centre: Place,
        size_m: f64,
    },
    /// The rectangle round all that has changed.
    Edits,
}

impl FromStr for Region {
    type Err = ExportError;

    fn from_str(text: &str) -> Result<Self, ExportError> {
        if text.eq_ignore_ascii_case("edits") {
            return Ok(Self::Edits);
        }
        let number = |part: &str| part.trim().parse().ok().filter(|n: &f64| n.is_finite());
        match text.split(',').map(number).collect::<Vec<_>>()[..] {
            [Some(east), Some(north), Some(size_m)] if size_m > 0.0 => {
                Ok(Self::Square { centre: Place::new(east, north), size_m })
            }
            _ => Err(ExportError::RegionSyntax),
        }
    }
}

/// Pixels laid over the world.
struct Window {
    size: UVec2,
    /// The x and z of the outer corner of the north-west pixel.
    corner_m: DVec2,
    cell_m: DVec2,
}

/// Refuses before a run what [`write_terrain`] would refuse after it, as far as that can be known.
pub fn check_terrain(
    terrain: &Terrain,
    region: Option<Region>,
    cell_m: Option<f64>,
) -> Result<(), ExportError> {
    match Window::over(terrain, region, cell_m) {
        Ok(_) | Err(ExportError::NoEdits) => Ok(()),
        Err(error) => Err(error),
    }
}

/// With neither a region nor a cell, the pixels are the source's own samples.
pub fn write_terrain(
    terrain: &Terrain,
    region: Option<Region>,
    cell_m: Option<f64>,
    out: &mut OutputFile,
) -> Result<(), ExportError> {
    let Window { size, corner_m, cell_m } = Window::over(terrain, region, cell_m)?;
    let world_from_pixel = DAffine2::from_scale_angle_translation(cell_m, 0.0, corner_m);
    let georeference = terrain.grid().georeference.clone().unwrap_or_default();
    let map_from_pixel = georeference.map_from_world() * world_from_pixel;
    let placement = Some(Placement { keys: georeference.keys(), map_from_pixel });
    if region.is_none() && cell_m == terrain.grid().cell_m {
        // Read off the lattice, an untouched sample comes back to the last bit.
        let halvings = terrain.lattice().halvings;
        return raster::write(
            size,
            placement,
            |at| terrain.height_at(at.as_ivec2() << halvings),
            out,
        );
    }
    let height = |at: UVec2| terrain.height(corner_m + (at.as_dvec2() + 0.5) * cell_m) as f32;
    raster::write(size, placement, height, out)
}

impl Window {
    fn over(
        terrain: &Terrain,
        region: Option<Region>,
        cell_m: Option<f64>,
    ) -> Result<Self, ExportError> {
        if let Some(cell_m) = cell_m.filter(|&cell_m| !CELL.allow(cell_m)) {
            return Err(ExportError::Cell(cell_m));
        }
        let grid = terrain.grid();
        // As a picture, the map reaches half a cell beyond its outermost samples.
        let edge_m = grid.half_extent_m() + grid.cell_m / 2.0;
        let fine_m = cell_m.unwrap_or(REGION_CELL_M);
        let (min, max) = match region {
            None => {
                return Self::between(-edge_m, edge_m, cell_m.map_or(grid.cell_m, DVec2::splat));
            }
            Some(Region::Square { centre, size_m }) => {
                if (centre.xz().abs() + size_m / 2.0).cmpgt(edge_m).any() {
                    return Err(ExportError::RegionOffMap(grid.half_extent_m()));
                }
                (centre.xz() - size_m / 2.0, centre.xz() + size_m / 2.0)
            }
            Some(Region::Edits) => {
                let (min, max) = edited_box(terrain).ok_or(ExportError::NoEdits)?;
                // Whole cells from the centre, so that exports of one map line up.
                let min = ((min - EDITS_MARGIN_M).max(-edge_m) / fine_m).floor() * fine_m;
                (min, ((max + EDITS_MARGIN_M).min(edge_m) / fine_m).ceil() * fine_m)
            }
        };
        Self::between(min, max, DVec2::splat(fine_m))
    }

    fn between(min: DVec2, max: DVec2, cell_m: DVec2) -> Result<Self, ExportError> {
        let size = ((max - min) / cell_m).round();
        if size.min_element() < 1.0 || size.max_element() > f64::from(MOST_SAMPLES_A_SIDE) {
            return Err(ExportError::Pixels(size));
        }
        Ok(Self { size: size.as_uvec2(), corner_m: min, cell_m })
    }
}

/// The least and the greatest x and z of the tiles that have been touched.
fn edited_box(terrain: &Terrain) -> Option<(DVec2, DVec2)> {
    let tiles = terrain.edits().touched_tiles().into_iter().map(|tile| (tile, tile + 1));
    let (first, end) = tiles.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    Some((terrain.lattice().xz(first * TILE), terrain.lattice().xz(end * TILE)))
}
