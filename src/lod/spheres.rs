//! The error spheres. From outside a diamond's sphere, neither its triangles nor any of their
//! descendants can stray from the ground by more than the tolerance on screen.

use super::block::{Block, differences};
use super::diamond::{Area, Diamond, Triangle};
use super::edit_bounds::{EditBound, EditBounds};
use super::grade_bounds::GradeBounds;
use super::grid_bounds::GridBounds;
use crate::terrain::Terrain;
use glam::{DVec3, IVec2};

/// The ground is drawn this far beyond the map's edges.
pub const HORIZON_M: f64 = 40_000.0;
/// The largest level whose windows still fit in 32 bits.
const HIGHEST_LEVEL: i32 = 28;

/// Its centre is over the point of the map that is nearest to its diamond's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere {
    height_m: f32,
    pub radius_m: f32,
}

impl Default for Sphere {
    /// No eye is ever inside it.
    fn default() -> Self {
        Self { height_m: 0.0, radius_m: f32::NEG_INFINITY }
    }
}

impl Sphere {
    #[inline]
    pub fn can_split(&self) -> bool {
        self.radius_m > 0.0
    }

    /// How far the eye is outside it: negative while its diamond is split.
    #[inline]
    pub fn clearance_m(&self, centre: DVec3, eye: DVec3) -> f64 {
        eye.distance(centre) - f64::from(self.radius_m)
    }
}

pub struct Spheres {
    pub terrain: Terrain,
    /// From this far away, a metre of error just reaches the tolerance.
    pub distance_per_error: f32,
    top_level: i32,
    grid: GridBounds,
    grade: Option<GradeBounds>,
    edits: EditBounds,
}

impl Spheres {
    /// Measures the untouched ground; [`Self::catch_up`] adds the edits.
    pub fn measure(terrain: &Terrain) -> Self {
        let lattice = terrain.lattice();
        let reach = (lattice.last.as_dvec2() + HORIZON_M / lattice.spacing_m).max_element();
        let top_level = (reach.log2().ceil() as i32 - 1).min(HIGHEST_LEVEL);
        Self {
            terrain: terrain.untouched(),
            distance_per_error: 0.0,
            top_level,
            grid: GridBounds::measure(&terrain.bare(), top_level),
            grade: terrain.grade().map(|grade| GradeBounds::measure(grade, top_level)),
            edits: EditBounds::new(top_level),
        }
    }

    /// The memory that grows with the size of the map.
    pub fn bytes(&self) -> usize {
        self.grid.bytes()
    }

    /// Four squares round the map's north-west corner, each large enough to hold the map.
    pub fn roots(&self) -> impl Iterator<Item = Triangle> {
        let centres = [IVec2::ONE, IVec2::new(-1, 1), IVec2::new(1, -1), IVec2::NEG_ONE];
        centres
            .map(|centre| Diamond::at(centre << self.top_level).triangles())
            .into_iter()
            .flatten()
    }

    /// Moves to another snapshot of the same map, and returns the areas where it differs.
    pub fn catch_up(&mut self, terrain: &Terrain) -> Vec<Area> {
        let changed = differences(self.terrain.edits(), terrain.edits());
        self.terrain = terrain.clone();
        self.edits.update(terrain.edits(), Block::touching(&changed));
        changed
    }

    /// The furthest that the diamond's triangles are from the map's ground, up or down.
    pub fn error_m(&self, diamond: Diamond) -> f32 {
        self.grid.of(diamond).error_m + self.added(diamond).error_m
    }

    /// The bound of all that is added to the grid.
    #[inline]
    fn added(&self, diamond: Diamond) -> EditBound {
        let edits = self.edits.of(diamond, self.terrain.edits());
        let Some(grade) = &self.grade else { return edits };
        let EditBound { error_m, shift_m } = grade.of(diamond);
        EditBound { error_m: edits.error_m + error_m, shift_m: edits.shift_m + shift_m }
    }

    #[inline]
    pub fn of(&self, diamond: Option<Diamond>) -> Sphere {
        let Some(diamond) = diamond else { return Sphere::default() };
        let grid = self.grid.of(diamond);
        if grid.radius_m == 0.0 {
            return Sphere::default();
        }
        let edits = self.added(diamond);
        let height_m = self.grid.centre_height_m(diamond);
        let error_m = f64::from(grid.error_m) + f64::from(edits.error_m);
        let radius_m = f64::from(grid.radius_m + edits.shift_m)
            + error_m * f64::from(self.distance_per_error + 1.0);
        // A millionth more for each generation keeps the spheres nested once they are rounded.
        let generation = 2 * diamond.level + i32::from(diamond.is_square());
        Sphere { height_m, radius_m: (radius_m * (1.0 + 1e-6 * f64::from(generation))) as f32 }
    }

    /// The centre of the sphere of the diamond at `point`.
    #[inline]
    pub fn centre(&self, point: IVec2, sphere: Sphere) -> DVec3 {
        let lattice = self.terrain.lattice();
        let xz = lattice.xz(point.clamp(IVec2::ZERO, lattice.last));
        DVec3::new(xz.x, sphere.height_m.into(), xz.y)
    }
}
