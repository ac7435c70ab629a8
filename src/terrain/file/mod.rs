//! Elevation files. A format's reader gives a raster as the file stores it; here it is turned
//! north up, measured in true ground metres and made whole. Its samples are never resampled.

mod chunks;
mod geotiff;
mod voids;

use super::Grid;
use crate::geo::{GeoKeys, Georeference};
use crate::scenario::limits::{CELL, HEIGHT, MAP_SIZE, MOST_SAMPLES_A_SIDE};
use glam::{DAffine2, DVec2, IVec2};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

const GEOTIFF_EXTENSIONS: [&str; 4] = ["tif", "tiff", "gtif", "geotiff"];
/// Known for what they are, so that the message can say how to convert them.
const UNREAD_EXTENSIONS: [&str; 7] = ["hgt", "asc", "dt0", "dt1", "dt2", "dem", "png"];
/// A cell written at its very limit may measure this much beyond it on the ground.
const CELL_SLACK: f64 = 1.01;

#[derive(Debug, thiserror::Error)]
#[error("cannot use {} as terrain: {fault}", path.display())]
pub struct ElevationError {
    pub path: PathBuf,
    pub fault: ElevationFault,
}

#[derive(Debug, thiserror::Error)]
pub enum ElevationFault {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("only GeoTIFF is read so far; convert it with `gdal_translate IN OUT.tif`")]
    OtherFormat,
    #[error("it is empty")]
    Empty,
    #[error("it is not a TIFF file")]
    NotTiff,
    #[error("it is cut off; copy or download it again")]
    CutOff,
    #[error("it is damaged ({0})")]
    Damaged(String),
    #[error("{0}; rewrite it with `gdal_translate -ot Float32 -co COMPRESS=DEFLATE IN OUT.tif`")]
    Unsupported(String),
    #[error("it is a colour picture, not a grid of heights")]
    Picture,
    #[error(
        "it has {0} by {1} samples, and a side may have from 2 to {MOST_SAMPLES_A_SIDE}; \
         cut or resample it with `gdal_translate`"
    )]
    Samples(u32, u32),
    #[error("it does not say how far apart its samples are; in a scenario, give `cell` in metres")]
    NoCell,
    #[error(
        "its cell measures {} by {} m, and must be {CELL}; in a scenario, give `cell` in metres",
        .0.x as f32, .0.y as f32
    )]
    Cell(DVec2),
    #[error("it is {0:.0} m across, and the limit is {most} m; cut out a part", most = MAP_SIZE.most)]
    TooWide(f64),
    #[error("all its samples are marked as having no data")]
    AllVoid,
    #[error(
        "it holds a height of {0} m, and heights must be {HEIGHT}; in a scenario, give \
         `height_scale`, or mark voids with `gdal_translate -a_nodata`"
    )]
    Height(f32),
}

/// What a scenario says of a file's units, which overrides what the file says.
#[derive(Clone, Copy)]
struct Units {
    cell_m: Option<f64>,
    height_scale: Option<f64>,
    height_offset_m: Option<f64>,
}

/// Heights in metres in the file's own order, with NaN for voids.
struct Raster {
    size: IVec2,
    heights: Vec<f32>,
    keys: GeoKeys,
    /// From the column and row of a sample to the map's coordinates.
    map_from_sample: Option<DAffine2>,
}

/// Whether a path is named like an elevation file, be it of a format that is read or not.
pub fn is_elevation_file(path: &Path) -> bool {
    has_extension(path, &GEOTIFF_EXTENSIONS) || has_extension(path, &UNREAD_EXTENSIONS)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|e| found.eq_ignore_ascii_case(e)))
}

/// `cell` is in metres; a height is the stored value times `height_scale`, plus `height_offset`.
/// Each, where it is given, takes the place of what the file says.
pub fn read_elevation(
    path: &Path,
    cell: Option<f64>,
    height_scale: Option<f64>,
    height_offset: Option<f64>,
) -> Result<Grid, ElevationError> {
    let units = Units { cell_m: cell, height_scale, height_offset_m: height_offset };
    read(path, units).map_err(|fault| ElevationError { path: path.into(), fault })
}

fn read(path: &Path, units: Units) -> Result<Grid, ElevationFault> {
    if path.metadata()?.len() == 0 {
        return Err(ElevationFault::Empty);
    }
    if has_extension(path, &UNREAD_EXTENSIONS) {
        return Err(ElevationFault::OtherFormat);
    }
    let mut raster = geotiff::read(path, units)?;
    raster.turn_north_up();
    let (cell_m, georeference) = raster.measure(units.cell_m)?;
    let Raster { size, mut heights, .. } = raster;
    let is_outlier = |height: &&f32| f64::from(height.abs()) > HEIGHT.most;
    let outlier = heights.par_chunks(1 << 16).find_map_first(|run| run.iter().find(is_outlier));
    if let Some(&height) = outlier {
        return Err(ElevationFault::Height(height));
    }
    if heights.iter().all(|height| height.is_nan()) {
        return Err(ElevationFault::AllVoid);
    }
    voids::fill(&mut heights, size.x as usize);
    Ok(Grid { size, cell_m, heights, georeference })
}

impl Raster {
    /// Makes columns run east and rows south. A rotated grid keeps its own north, unmirrored.
    fn turn_north_up(&mut self) {
        let Some(map_from_sample) = &mut self.map_from_sample else { return };
        let (width, last) = (self.size.x as usize, (self.size - 1).as_dvec2());
        let mirror = |axis: DVec2| {
            DAffine2::from_scale_angle_translation(1.0 - 2.0 * axis, 0.0, last * axis)
        };
        if map_from_sample.matrix2.x_axis.x < 0.0 {
            self.heights.par_chunks_mut(width).for_each(<[f32]>::reverse);
            *map_from_sample *= mirror(DVec2::X);
        }
        if map_from_sample.matrix2.determinant() > 0.0 {
            let (north, south) = self.heights.split_at_mut(self.size.y as usize / 2 * width);
            let pairs = north.chunks_mut(width).zip(south.rchunks_mut(width));
            pairs.for_each(|(a, b)| a.swap_with_slice(b));
            *map_from_sample *= mirror(DVec2::Y);
        }
    }

    /// The cell on the ground at the centre, and where the world made of such cells lies.
    fn measure(
        &self,
        given_m: Option<f64>,
    ) -> Result<(DVec2, Option<Georeference>), ElevationFault> {
        let cells = (self.size - 1).as_dvec2();
        let in_cells = self.map_from_sample.map(|map_from_sample| {
            let sample_from_centre = DAffine2::from_translation(cells / 2.0);
            Georeference::new(self.keys.clone(), map_from_sample * sample_from_centre)
        });
        let measured_m = in_cells.as_ref().map(Georeference::ground_lengths_m);
        let cell_m = given_m.map(DVec2::splat).or(measured_m).ok_or(ElevationFault::NoCell)?;
        let allowed = CELL.least / CELL_SLACK..=CELL.most * CELL_SLACK;
        if !cell_m.to_array().iter().all(|side_m| allowed.contains(side_m)) {
            return Err(ElevationFault::Cell(cell_m));
        }
        // The lattice halves both sides of a cell as often as the longer one needs.
        let across_m = cells.max_element() * cell_m.max_element();
        if across_m > MAP_SIZE.most {
            return Err(ElevationFault::TooWide(across_m));
        }
        Ok((cell_m, in_cells.map(|georeference| georeference.stretched(cell_m))))
    }
}
