//! The ground: an elevation grid that never changes, plus sparse edits on a far finer lattice.
//! One height function serves wheels, debris, picking, export and drawing.

mod crater;
mod crater_shape;
mod earth;
mod edits;
mod file;
mod generate;
mod grading;
mod grid;
mod imagery;
mod lanes;
mod lattice;
mod load;
mod node;
mod packed;
mod patch;
mod patches;
mod path;
mod progress;
mod quad;
mod repose;
mod roads;
mod rut;
mod rut_shape;
mod sheet;
mod soil;
mod store;
mod tree;
mod trench;

pub use crater::Crater;
pub use earth::Scoop;
pub use edits::Edits;
pub use file::{ElevationError, ElevationFault, Heights, Survey, is_elevation_file, survey};
pub use generate::generate;
pub use grading::Grade;
pub use grid::Grid;
pub use imagery::{Imagery, ImageryError};
pub use lattice::{Lattice, points};
pub use load::{Land, LoadError, load};
pub use node::{Node, TILE, Tile};
pub use patches::RutSteps;
pub use path::{Stretch, stretches};
pub use progress::Progress;
pub use roads::{RoadStretch, Roads, VERGE_M};
pub use rut::{Rut, Tread};
pub use sheet::CropError;
pub use soil::SoilTraits;
pub use trench::Trench;

use crate::scenario::{Road, Soil};
use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use serde::Serialize;
use std::sync::Arc;

/// Edits are stored in whole millimetres.
pub const METRES_PER_STEP: f32 = 0.001;

/// The height `within` a cell, from those of its corners row by row. The surface is flat on the finest
/// triangles that bisection makes, so a mesh can meet it exactly. Their diagonals alternate like a
/// chessboard.
#[inline]
fn on_finest_triangles([nw, ne, sw, se]: [f64; 4], corner: IVec2, within: DVec2) -> f64 {
    let plain = nw + (ne - nw) * within.x + (sw - nw) * within.y;
    let fold = if (corner.x + corner.y) & 1 == 0 {
        within.min_element()
    } else {
        (within.element_sum() - 1.0).max(0.0)
    };
    plain + (nw - ne - sw + se) * fold
}

/// A clone is a snapshot: it shares the grid and every tile until one of the two is edited.
#[derive(Clone, Serialize)]
pub struct Terrain {
    #[serde(skip)]
    grid: Arc<Grid>,
    #[serde(skip)]
    lattice: Lattice,
    #[serde(skip)]
    imagery: Option<Arc<Imagery>>,
    #[serde(skip)]
    roads: Arc<Roads>,
    #[serde(skip)]
    grade: Option<Arc<Grade>>,
    soil: Soil,
    edits: Edits,
}

impl Terrain {
    pub fn new(grid: Grid, soil: Soil) -> Self {
        let lattice = Lattice::of(&grid);
        Self {
            grid: Arc::new(grid),
            lattice,
            imagery: None,
            roads: Arc::default(),
            grade: None,
            soil,
            edits: Edits::covering(lattice.last, rut_shape::RutShape::of(soil)),
        }
    }

    pub fn with_imagery(self, imagery: Option<Imagery>) -> Self {
        Self { imagery: imagery.map(Arc::new), ..self }
    }

    /// A map that is graded for these roads. That counts as its untouched ground.
    pub fn with_roads(mut grid: Grid, soil: Soil, roads: &[Road]) -> Self {
        grading::grade_grid(&mut grid, roads);
        Self::new(grid, soil).along(roads)
    }

    /// With roads for which its grid is already graded.
    fn along(self, roads: &[Road]) -> Self {
        let grade = Grade::of(&self.grid, &self.lattice, roads).map(Arc::new);
        Self { roads: Arc::new(Roads::new(roads)), grade, ..self }
    }

    /// Call it once a tick: it packs the edits that have lain still for longest.
    pub fn cool(&mut self) {
        self.edits.cool();
    }

    pub fn roads(&self) -> &Roads {
        &self.roads
    }

    /// The same map with nothing done to it but its roads.
    pub fn untouched(&self) -> Self {
        Self { edits: self.edits.cleared(), ..self.clone() }
    }

    /// The same map with only its grid.
    pub fn bare(&self) -> Self {
        Self { grade: None, ..self.untouched() }
    }

    pub fn grade(&self) -> Option<&Grade> {
        self.grade.as_deref()
    }

    /// What the [`Grade`] adds at a position in the lattice's units.
    #[inline]
    fn graded_m(&self, at: DVec2) -> f64 {
        self.grade().map_or(0.0, |grade| grade.change_m(at))
    }

    /// The untouched ground, but for its [`Grade`].
    pub fn grid(&self) -> &Arc<Grid> {
        &self.grid
    }

    pub fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    /// The picture that is draped over the map.
    pub fn imagery(&self) -> Option<&Imagery> {
        self.imagery.as_deref()
    }

    pub fn soil(&self) -> Soil {
        self.soil
    }

    pub fn edits(&self) -> &Edits {
        &self.edits
    }

    /// The present height of the ground at the world's x and z, on or off the map.
    #[inline]
    pub fn height(&self, xz: DVec2) -> f64 {
        let at = self.lattice.locate(xz);
        if !self.lattice.spans(at) {
            return self.grid.height(xz);
        }
        let corner = at.as_ivec2().min(self.lattice.last - 1);
        let within = at - corner.as_dvec2();
        let cell = self.grid.cell(corner >> self.lattice.halvings);
        let steps = self.edits.cell_steps(corner);
        let height = |k: i32| {
            let fraction = self.lattice.in_cell(corner, IVec2::new(k & 1, k >> 1));
            cell.height(fraction) + f64::from(f32::from(steps[k as usize]) * METRES_PER_STEP)
        };
        let corners = [height(0), height(1), height(2), height(3)];
        on_finest_triangles(corners, corner, within) + self.graded_m(at)
    }

    /// The height of the untouched ground at a point of the lattice, on or off the map.
    #[inline]
    pub fn untouched_at(&self, point: IVec2) -> f32 {
        if !self.lattice.holds(point) {
            return self.grid.height(self.lattice.xz(point)) as f32;
        }
        let corner = point.min(self.lattice.last - 1);
        let cell = self.grid.cell(corner >> self.lattice.halvings);
        let grid_m = cell.height(self.lattice.in_cell(corner, point - corner));
        (grid_m + self.graded_m(point.as_dvec2())) as f32
    }

    /// [`Self::untouched_at`] for the points of the map from `first` eastward.
    fn untouched_row(&self, first: IVec2, heights: &mut [f32]) {
        let last = first + IVec2::X * heights.len() as i32;
        let is_graded = self.grade().is_some_and(|grade| grade.may_touch(first, last));
        // Within a cell of the grid alone, a row is a straight line.
        let (mut at, mut heights, cell) =
            (first, heights, if is_graded { 1 } else { 1 << self.lattice.halvings });
        while !heights.is_empty() {
            let count = (cell - at.x % cell).min(heights.len() as i32);
            let (run, rest) = heights.split_at_mut(count as usize);
            let start_m = self.untouched_at(at);
            let rise_m = (self.untouched_at(at + IVec2::X * (count - 1)) - start_m)
                / (count - 1).max(1) as f32;
            (0..count).zip(run).for_each(|(k, height)| *height = start_m + rise_m * k as f32);
            (at.x, heights) = (at.x + count, rest);
        }
    }

    /// The steepest slope of the untouched ground at a place, and `reach_m` from it on each side.
    fn hillside(&self, centre: DVec2, reach_m: f64) -> f32 {
        let height = |xz: DVec2| {
            self.grid.height(xz) + self.graded_m(self.lattice.locate(xz).max(DVec2::ZERO))
        };
        let slope = |way: IVec2| {
            let xz = centre + way.as_dvec2() * reach_m;
            let rise = |step: DVec2| height(xz + step) - height(xz - step);
            DVec2::new(rise(DVec2::X * 0.1), rise(DVec2::Y * 0.1)).length() as f32 / 0.2
        };
        points(IVec2::NEG_ONE, IVec2::ONE).map(slope).fold(0.0, f32::max)
    }

    /// The present height at a point of the lattice, on or off the map.
    #[inline]
    pub fn height_at(&self, point: IVec2) -> f32 {
        self.untouched_at(point) + f32::from(self.edits.steps(point)) * METRES_PER_STEP
    }

    /// The upward normal of the ground, averaged over `span_m`.
    pub fn normal(&self, xz: DVec2, span_m: f64) -> DVec3 {
        let rise = |axis: DVec2| {
            self.height(xz + axis * span_m / 2.0) - self.height(xz - axis * span_m / 2.0)
        };
        DVec3::new(-rise(DVec2::X), span_m, -rise(DVec2::Y)).normalize()
    }

    /// How far a ray with a unit `direction` travels before it meets the ground.
    pub fn raycast(&self, origin: DVec3, direction: DVec3, reach_m: f64) -> Option<f64> {
        let clearance = |distance: f64| {
            let point = origin + direction * distance;
            point.y - self.height(point.xz())
        };
        // Steps of about a pixel's width: the ray passes through nothing that can be seen.
        let (mut near, mut far) = (0.0, 0.0);
        while clearance(far) > 0.0 {
            if far >= reach_m {
                return None;
            }
            (near, far) = (far, (far + 0.03 + far * 0.001).min(reach_m));
        }
        while far - near > 1e-4 {
            let middle = (near + far) / 2.0;
            if clearance(middle) > 0.0 { near = middle } else { far = middle }
        }
        Some(far)
    }
}
