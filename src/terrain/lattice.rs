//! The integer lattice on which edits are stored and meshes are built: the grid's cell, halved
//! until it is fine enough for a tyre track. Every sample of the grid is a point of it.

use super::{Grid, METRES_PER_STEP};
use glam::{DVec2, IVec2};

/// The widest spacing that still shows a rut's floor and both its edges. Where cells are not
/// square it is the mean of the two spacings, since cost follows the points in an area.
const WIDEST_SPACING_M: f64 = 0.075;
/// However narrow the cells are, a rut must not slip between the points.
const WIDEST_SIDE_M: f64 = 0.11;

/// The points from `first` to `last`, row by row.
#[inline]
pub fn points(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| IVec2::new(x, y)))
}

/// The point (0, 0) is the grid's north-west sample; x runs east and y south.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    /// How many times the cell is halved.
    pub halvings: i32,
    pub spacing_m: DVec2,
    /// The point at the grid's south-east sample.
    pub last: IVec2,
    origin_m: DVec2,
    points_per_metre: DVec2,
    cells_per_point: f64,
}

impl Lattice {
    pub(super) fn of(grid: &Grid) -> Self {
        let points_a_cell = (grid.cell_m.element_product().sqrt() / WIDEST_SPACING_M)
            .max(grid.cell_m.max_element() / WIDEST_SIDE_M);
        Self::halved(grid, points_a_cell.log2().ceil().max(0.0) as i32)
    }

    pub(super) fn halved(grid: &Grid, halvings: i32) -> Self {
        let cells_per_point = 0.5_f64.powi(halvings);
        let spacing_m = grid.cell_m * cells_per_point;
        Self {
            halvings,
            spacing_m,
            last: (grid.size - 1) << halvings,
            origin_m: -grid.half_extent_m(),
            points_per_metre: spacing_m.recip(),
            cells_per_point,
        }
    }

    /// The world's x and z at a point.
    #[inline]
    pub fn xz(&self, point: IVec2) -> DVec2 {
        self.origin_m + point.as_dvec2() * self.spacing_m
    }

    /// The world's x and z in lattice units.
    #[inline]
    pub fn locate(&self, xz: DVec2) -> DVec2 {
        (xz - self.origin_m) * self.points_per_metre
    }

    /// The soil that raises one point by one step.
    pub(super) fn step_m3(&self) -> f64 {
        self.spacing_m.element_product() * f64::from(METRES_PER_STEP)
    }

    /// Whether a point is on the map.
    #[inline]
    pub fn holds(&self, point: IVec2) -> bool {
        point.as_uvec2().cmple(self.last.as_uvec2()).all()
    }

    /// Whether a position in lattice units is on the map, or off it only by rounding.
    #[inline]
    pub(super) fn spans(&self, at: DVec2) -> bool {
        const ROUNDING: f64 = 1e-6;
        at.min_element() >= -ROUNDING && (at - self.last.as_dvec2()).max_element() <= ROUNDING
    }

    /// Where `corner + offset` lies in the grid cell that holds `corner`, from 0 to 1.
    #[inline]
    pub(super) fn in_cell(&self, corner: IVec2, offset: IVec2) -> DVec2 {
        ((corner & ((1 << self.halvings) - 1)) + offset).as_dvec2() * self.cells_per_point
    }

    /// The first and the last point of the map inside a box of the world's x and z, if any is.
    #[inline]
    pub(super) fn points_within(&self, min: DVec2, max: DVec2) -> Option<(IVec2, IVec2)> {
        let first = self.locate(min).ceil().as_ivec2().max(IVec2::ZERO);
        let last = self.locate(max).floor().as_ivec2().min(self.last);
        first.cmple(last).all().then_some((first, last))
    }
}
