//! The untouched ground: elevation samples, never resampled, and bilinear between.

use crate::geo::Georeference;
use crate::random;
use glam::{DVec2, IVec2};
use rayon::prelude::*;

/// Samples in rows from north to south, centred on the world's origin.
#[derive(Clone, Debug)]
pub struct Grid {
    /// Columns and rows: at least two of each.
    pub size: IVec2,
    /// The ground distance between samples along x and z.
    pub cell_m: DVec2,
    /// All finite.
    pub heights: Vec<f32>,
    pub georeference: Option<Georeference>,
}

/// The heights at a cell's north-west, north-east, south-west and south-east corners.
#[derive(Clone, Copy)]
pub struct Cell(pub [f32; 4]);

impl Cell {
    #[inline]
    pub fn height(&self, within: DVec2) -> f64 {
        let corner = |k: usize| f64::from(self.0[k]);
        let (nw, ne, sw, se) = (corner(0), corner(1), corner(2), corner(3));
        let north = nw + (ne - nw) * within.x;
        north + (sw + (se - sw) * within.x - north) * within.y
    }

    /// How far the cell is from being a plane: the coefficient of xz in its height.
    #[inline]
    pub fn twist(&self) -> f32 {
        let [nw, ne, sw, se] = self.0;
        (nw - ne) + (se - sw)
    }
}

impl Grid {
    /// Samples `height`, a function of the column and row, in parallel.
    pub fn from_fn(size: IVec2, cell_m: DVec2, height: impl Fn(IVec2) -> f32 + Sync) -> Self {
        let mut heights = vec![0.0; size.x as usize * size.y as usize];
        heights.par_chunks_mut(size.x as usize).enumerate().for_each(|(row, samples)| {
            for (column, sample) in samples.iter_mut().enumerate() {
                *sample = height(IVec2::new(column as i32, row as i32));
            }
        });
        Self { size, cell_m, heights, georeference: None }
    }

    /// The x and z of the south-east sample; the north-west one is at its negative.
    #[inline]
    pub fn half_extent_m(&self) -> DVec2 {
        (self.size - 1).as_dvec2() * self.cell_m / 2.0
    }

    /// Whether the world's x and z are on the map.
    pub fn holds(&self, xz: DVec2) -> bool {
        xz.abs().cmple(self.half_extent_m()).all()
    }

    /// The height above which snow lies in spring: 5,000 m in the tropics, and sea level by 78°.
    /// A map that is not on the globe lies at 45°.
    pub fn snow_line_m(&self) -> f64 {
        let on_globe = self.georeference.as_ref().and_then(|it| it.latitude_longitude(DVec2::ZERO));
        let latitude = on_globe.map_or(45.0, |[latitude, _]| latitude.abs());
        5000.0 * ((78.0 - latitude) / 56.0).clamp(0.0, 1.0)
    }

    /// The lowest and the highest sample.
    pub fn range_m(&self) -> (f32, f32) {
        let join = |a: (f32, f32), b: (f32, f32)| (a.0.min(b.0), a.1.max(b.1));
        let none = (f32::INFINITY, f32::NEG_INFINITY);
        self.heights
            .par_chunks(1 << 16)
            .map(|run| run.iter().map(|&height| (height, height)).fold(none, join))
            .reduce(|| none, join)
    }

    #[inline]
    pub fn sample(&self, at: IVec2) -> f32 {
        self.heights[at.y as usize * self.size.x as usize + at.x as usize]
    }

    /// The cell whose north-west corner is the sample `at`.
    #[inline]
    pub fn cell(&self, at: IVec2) -> Cell {
        let width = self.size.x as usize;
        let first = at.y as usize * width + at.x as usize;
        let run = &self.heights[first..first + width + 2];
        Cell([run[0], run[1], run[width], run[width + 1]])
    }

    /// The height at the world's x and z. Off the map the edge's heights carry on outward along
    /// wandering lines, so that the country beyond looks like country and a coast stays a coast.
    #[inline]
    pub fn height(&self, xz: DVec2) -> f64 {
        let half = self.half_extent_m();
        let outside_m = (xz.abs() - half).max_element();
        let xz = if outside_m > 0.0 { xz + wander(xz, outside_m, half.max_element()) } else { xz };
        let at = (xz.clamp(-half, half) + half) / self.cell_m;
        let corner = at.as_ivec2().min(self.size - 2);
        self.cell(corner).height(at - corner.as_dvec2())
    }
}

fn wander(xz: DVec2, outside_m: f64, half_m: f64) -> DVec2 {
    let drift = [1, 2].map(|axis| f64::from(random::smooth(axis, xz / half_m.max(500.0) * 2.0)));
    DVec2::from(drift) * outside_m.min(half_m) * 0.4
}
