//! What a file's header says of its size and its place. From it the samples are turned north up
//! and measured in true ground metres.

use super::{ElevationFault, Reader};
use crate::geo::{GeoKeys, Georeference};
use crate::scenario::limits::CELL;
use crate::terrain::Progress;
use crate::terrain::sheet::{Part, Sheet};
use glam::{BVec2, DAffine2, DVec2, IVec2};
use rayon::prelude::*;

/// The longest side that a crop can be cut from: the globe at 10 m.
const MOST_SOURCE_SIDE: u64 = 1 << 22;

#[derive(Clone)]
pub(in crate::terrain) struct Frame {
    pub size: IVec2,
    pub keys: GeoKeys,
    /// From the column and row of a sample to the map's coordinates.
    pub map_from_sample: Option<DAffine2>,
}

impl Frame {
    pub(super) fn new(
        [width, height]: [u64; 2],
        keys: GeoKeys,
        map_from_sample: Option<DAffine2>,
    ) -> Result<Self, ElevationFault> {
        if width.min(height) == 0 || width.max(height) > MOST_SOURCE_SIDE {
            return Err(ElevationFault::Samples(width, height));
        }
        let is_usable = |to: &DAffine2| to.is_finite() && to.matrix2.determinant() != 0.0;
        let size = IVec2::new(width as i32, height as i32);
        let frame = Self { size, keys, map_from_sample: map_from_sample.filter(is_usable) };
        let is_degrees = frame.keys.is_empty() && frame.looks_like_degrees();
        Ok(if is_degrees { Self { keys: GeoKeys::degrees(), ..frame } } else { frame })
    }

    /// For a north-up grid, from its south-west sample and the step between samples.
    pub(super) fn rising_from(south_west: DVec2, step: DVec2, rows: u64) -> DAffine2 {
        let north_west = south_west + DVec2::new(0.0, step.y * (rows as f64 - 1.0));
        DAffine2::from_scale_angle_translation(step * DVec2::new(1.0, -1.0), 0.0, north_west)
    }

    /// Whether it fits on the globe, with a cell that makes sense only as an angle: too small for
    /// metres, or whole minutes of arc that are not whole millimetres.
    fn looks_like_degrees(&self) -> bool {
        let Some(map_from_sample) = self.map_from_sample else { return false };
        let cell = map_from_sample.matrix2.x_axis.length();
        let is_whole = |number: f64| (number - number.round()).abs() < 1e-4;
        let fits = |at: IVec2| {
            map_from_sample.transform_point2(at.as_dvec2()).abs().cmple([360.0, 90.0].into()).all()
        };
        let is_angle =
            cell < CELL.least || cell < 1.0 && is_whole(cell * 60.0) && !is_whole(cell * 1e3);
        is_angle && fits(IVec2::ZERO) && fits(self.size - 1)
    }

    /// The map as seen from a world whose units are the file's cells, from its centre.
    pub fn in_cells(&self) -> Option<Georeference> {
        let sample_from_centre = DAffine2::from_translation((self.size - 1).as_dvec2() / 2.0);
        Some(Georeference::new(self.keys.clone(), self.map_from_sample? * sample_from_centre))
    }

    /// The axes to reverse so that columns run east and rows south. A rotated grid keeps its own
    /// north, unmirrored.
    fn reversed(&self) -> BVec2 {
        self.map_from_sample.map_or(BVec2::FALSE, |DAffine2 { matrix2, .. }| {
            let columns = matrix2.x_axis.x < 0.0;
            BVec2::new(columns, columns != (matrix2.determinant() > 0.0))
        })
    }

    /// The grid north up, with its cell on the ground at the centre unless that is given.
    pub fn measure(&self, given_m: Option<f64>) -> Result<Sheet, ElevationFault> {
        let signs = DVec2::select(self.reversed(), DVec2::NEG_ONE, DVec2::ONE);
        let in_cells = self.in_cells().map(|in_cells| in_cells.stretched(signs));
        let is_on_globe = in_cells.as_ref().is_some_and(Georeference::is_on_globe);
        let cell_m = match (given_m, &in_cells) {
            (Some(given_m), _) => DVec2::splat(given_m),
            (None, None) => return Err(ElevationFault::NoCell),
            (None, Some(_)) if !is_on_globe && self.keys.names_a_system() => {
                return Err(ElevationFault::UnknownProjection);
            }
            (None, Some(in_cells)) => in_cells.ground_lengths_m(),
        };
        let georeference = in_cells.map(|in_cells| in_cells.stretched(cell_m));
        let is_measured = is_on_globe && given_m.is_none();
        Ok(Sheet { size: self.size, cell_m, georeference, is_measured })
    }

    /// The heights of a part of the north-up grid, with NaN for voids.
    pub fn read(
        &self,
        reader: Reader,
        part: Part,
        progress: &Progress,
    ) -> Result<Vec<f32>, ElevationFault> {
        let (reversed, width) = (self.reversed(), part.size.x as usize);
        let first = IVec2::select(reversed, self.size - part.size - part.first, part.first);
        let mut heights = vec![0.0; part.samples()];
        #[cfg(target_os = "linux")]
        ask_for_huge_pages(&mut heights);
        progress.expect(heights.len());
        reader(Part { first, ..part }, &mut heights, progress)?;
        if reversed.x {
            heights.par_chunks_mut(width).for_each(<[f32]>::reverse);
        }
        if reversed.y {
            let (north, south) = heights.split_at_mut(part.size.y as usize / 2 * width);
            let pairs = north.chunks_mut(width).zip(south.rchunks_mut(width));
            pairs.for_each(|(a, b)| a.swap_with_slice(b));
        }
        Ok(heights)
    }
}

/// Taking memory 4 kB at a time costs about as much as reading an uncompressed file.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages(heights: &mut [f32]) {
    const HUGE_PAGE_BYTES: usize = 2 << 20;
    let first = heights.as_ptr().align_offset(HUGE_PAGE_BYTES);
    if let Some(aligned) = heights.get_mut(first..) {
        // SAFETY: it is only advice, about memory that the slice holds, and changes no contents.
        unsafe {
            libc::madvise(aligned.as_mut_ptr().cast(), size_of_val(aligned), libc::MADV_HUGEPAGE)
        };
    }
}
