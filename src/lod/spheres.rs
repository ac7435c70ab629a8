//! The error spheres. From outside a diamond's sphere, neither its triangles nor any of their
//! descendants can stray from the ground by more than the tolerance on screen.

use super::block::Block;
use super::diamond::{Area, Diamond, Triangle};
use super::edit_bounds::EditBounds;
use super::grid_bounds::GridBounds;
use crate::terrain::Terrain;
use glam::{DVec3, IVec2};

/// The ground is drawn this far beyond the map's edges.
pub const HORIZON_M: f64 = 40_000.0;
/// The largest level whose windows still fit in 32 bits.
const HIGHEST_LEVEL: i32 = 28;

#[derive(Clone, Copy, Debug, Default)]
pub struct Sphere {
    point: IVec2,
    height_m: f32,
    /// Zero for a diamond that never splits.
    pub radius_m: f32,
}

pub struct Spheres {
    pub terrain: Terrain,
    /// From this far away, a metre of error just reaches the tolerance.
    pub distance_per_error: f32,
    top_level: i32,
    grid: GridBounds,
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
            grid: GridBounds::measure(terrain, top_level),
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
        let blocks = Block::changed(self.terrain.edits(), terrain.edits());
        self.terrain = terrain.clone();
        self.edits.update(terrain.edits(), &blocks);
        blocks.into_iter().map(Block::area).collect()
    }

    /// The furthest that the diamond's triangles are from the map's ground, up or down.
    pub fn error_m(&self, diamond: Diamond) -> f32 {
        self.grid.of(diamond).error_m + self.edits.of(diamond).error_m
    }

    #[inline]
    pub fn of(&self, triangle: &Triangle) -> Sphere {
        let Some(diamond) = triangle.diamond() else { return Sphere::default() };
        let grid = self.grid.of(diamond);
        if grid.radius_m == 0.0 {
            return Sphere::default();
        }
        let edits = self.edits.of(diamond);
        let (point, height_m) = self.grid.centre(diamond);
        let error_m = f64::from(grid.error_m) + f64::from(edits.error_m);
        let radius_m = f64::from(grid.radius_m + edits.shift_m)
            + error_m * f64::from(self.distance_per_error + 1.0);
        // A millionth more for each generation keeps the spheres nested once they are rounded.
        let generation = 2 * diamond.level + i32::from(diamond.is_square());
        Sphere {
            point,
            height_m,
            radius_m: (radius_m * (1.0 + 1e-6 * f64::from(generation))) as f32,
        }
    }

    /// How far the eye is outside a sphere: negative while the diamond is split.
    #[inline]
    pub fn clearance_m(&self, sphere: &Sphere, eye: DVec3) -> f64 {
        if sphere.radius_m == 0.0 {
            return f64::INFINITY;
        }
        let xz = self.terrain.lattice().xz(sphere.point);
        eye.distance(DVec3::new(xz.x, sphere.height_m.into(), xz.y)) - f64::from(sphere.radius_m)
    }
}
