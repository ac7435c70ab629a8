//! From a scenario's `terrain` to its grid.

use super::{ElevationError, Grid, generate, read_elevation};
use crate::geo::Georeference;
use crate::scenario::{Ground, Source};

/// Reads or generates the grid, and puts it at its `origin` unless it is on the globe already.
pub fn load(ground: &Ground, seed: u64) -> Result<Grid, ElevationError> {
    let mut grid = match ground.source {
        Source::File { ref path, cell, height_scale, height_offset } => {
            read_elevation(path, cell, height_scale, height_offset)?
        }
        ref made => generate(made, seed).expect("only a file is not generated"),
    };
    if let Some(origin) = ground.origin
        && !grid.georeference.as_ref().is_some_and(Georeference::is_on_globe)
    {
        grid.georeference = Some(Georeference::centred_on(origin));
    }
    Ok(grid)
}
