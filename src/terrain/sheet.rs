//! A grid without its heights. A crop is worked out on it, so that only the crop need be read.

use super::Grid;
use crate::geo::Georeference;
use crate::scenario::{Crop, CropCentre};
use glam::{DVec2, IVec2};
use std::ops::Range;

/// A crop's edge this near a sample, in cells, is on it.
const ROUNDING: f64 = 1e-6;

#[derive(Debug, thiserror::Error)]
pub enum CropError {
    #[error(
        "the crop's centre is a place on the globe, but the source is not on it; \
         add `origin: (latitude, longitude)` to `terrain`, or write (east, north) in metres"
    )]
    NotOnGlobe,
    #[error(
        "the crop's centre is off the source, which reaches ±{:.0} m east and ±{:.0} m north{}",
        half_extent_m.x, half_extent_m.y,
        centre.map_or(String::new(), |[north, east]| format!(" of \"{north:.5}, {east:.5}\""))
    )]
    OffSource { half_extent_m: DVec2, centre: Option<[f64; 2]> },
    #[error("the crop runs off the source; with this centre its `size` may be up to {0} m")]
    TooLarge(f64),
}

#[derive(Clone)]
pub(super) struct Sheet {
    pub size: IVec2,
    pub cell_m: DVec2,
    pub georeference: Option<Georeference>,
    /// Whether the cell was measured on the globe, and so differs from one part to another.
    pub is_measured: bool,
}

/// A rectangle of samples.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub first: IVec2,
    pub size: IVec2,
}

impl Part {
    pub fn all_of(size: IVec2) -> Self {
        Self { first: IVec2::ZERO, size }
    }

    pub fn columns(self) -> Range<usize> {
        self.first.x as usize..(self.first.x + self.size.x) as usize
    }

    pub fn rows(self) -> Range<usize> {
        self.first.y as usize..(self.first.y + self.size.y) as usize
    }

    pub fn samples(self) -> usize {
        self.columns().len() * self.rows().len()
    }
}

impl Sheet {
    pub fn of(grid: &Grid) -> Self {
        let georeference = grid.georeference.clone();
        Self { size: grid.size, cell_m: grid.cell_m, georeference, is_measured: false }
    }

    pub fn with_heights(self, heights: Vec<f32>) -> Grid {
        Grid { size: self.size, cell_m: self.cell_m, heights, georeference: self.georeference }
    }

    pub fn half_extent_m(&self) -> DVec2 {
        (self.size - 1).as_dvec2() * self.cell_m / 2.0
    }

    pub fn on_globe(&self) -> Option<&Georeference> {
        self.georeference.as_ref().filter(|georeference| georeference.is_on_globe())
    }

    /// With its centre at a latitude and longitude, unless it is on the globe already.
    pub fn put_at(&self, origin: Option<[f64; 2]>) -> Self {
        let put = origin.filter(|_| self.on_globe().is_none()).map(Georeference::centred_on);
        Self { georeference: put.or(self.georeference.clone()), ..self.clone() }
    }

    /// The fewest samples that cover a crop.
    pub fn find(&self, crop: Option<Crop>) -> Result<Part, CropError> {
        let Some(crop) = crop else { return Ok(Part::all_of(self.size)) };
        let half_extent_m = self.half_extent_m();
        let xz = match crop.centre {
            CropCentre::Metres(place) => Some(place.xz()),
            CropCentre::Degrees(at) => self.on_globe().ok_or(CropError::NotOnGlobe)?.xz_at(at),
        };
        let xz = xz.filter(|xz| xz.abs().cmplt(half_extent_m).all()).ok_or_else(|| {
            let centre = self.on_globe().and_then(|on| on.latitude_longitude(DVec2::ZERO));
            CropError::OffSource { half_extent_m, centre }
        })?;
        let (centre, last) = ((xz + half_extent_m) / self.cell_m, (self.size - 1).as_dvec2());
        let cell_m = self.cell_m * self.stretch_at(xz);
        // As a picture, the source reaches half a cell beyond its outermost samples.
        let most_m = 2.0 * ((centre.min(last - centre) + 0.5 + ROUNDING) * cell_m).min_element();
        if crop.size > most_m {
            return Err(CropError::TooLarge(most_m.floor()));
        }
        let reach = crop.size / 2.0 / cell_m - ROUNDING;
        let first = (centre - reach).floor().max(DVec2::ZERO).as_ivec2();
        Ok(Part { first, size: (centre + reach).ceil().min(last).as_ivec2() - first + 1 })
    }

    /// A part as a sheet of its own, true to scale at its own centre.
    pub fn cut(&self, part: Part) -> Self {
        if part.size == self.size {
            return self.clone();
        }
        let centre = (2 * part.first + part.size - self.size).as_dvec2() / 2.0 * self.cell_m;
        let stretch = self.stretch_at(centre);
        let georeference =
            self.georeference.clone().map(|on| on.moved_to(centre).stretched(stretch));
        Self { size: part.size, cell_m: self.cell_m * stretch, georeference, ..*self }
    }

    /// How much ground a metre of the sheet covers at a point.
    fn stretch_at(&self, xz: DVec2) -> DVec2 {
        let measured = self.georeference.clone().filter(|_| self.is_measured);
        measured.map_or(DVec2::ONE, |on| on.moved_to(xz).ground_lengths_m())
    }
}
