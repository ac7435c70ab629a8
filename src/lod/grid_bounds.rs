//! What the untouched ground adds to each diamond's sphere. Diamonds of a cell and larger are
//! measured once and kept; smaller ones follow from the twist of their cells.

use super::bound::{Bound, Level, RHOMBUS_RADIUS, SQUARE_RADIUS};
use super::deviation::larger;
use super::diamond::Diamond;
use super::roughness::Roughness;
use super::survey::measure_level;
use crate::terrain::Terrain;
use glam::IVec2;

pub struct GridBounds {
    /// With only its grid.
    terrain: Terrain,
    /// From diamonds whose half-side is a cell, upward.
    levels: Vec<Level>,
}

impl GridBounds {
    /// Measures every diamond of a bare map up to `top_level`.
    pub fn measure(terrain: &Terrain, top_level: i32) -> Self {
        let mut levels = Vec::new();
        for level in 0..=top_level - terrain.lattice().halvings {
            levels.push(measure_level(terrain, level, levels.last()));
        }
        Self { terrain: terrain.clone(), levels }
    }

    pub fn bytes(&self) -> usize {
        self.levels.iter().map(|level| size_of_val(&level.squares[..])).sum()
    }

    #[inline(always)]
    pub fn of(&self, diamond: Diamond) -> Bound {
        match self.levels.get((diamond.level - self.terrain.lattice().halvings) as usize) {
            Some(level) => level.bound(diamond),
            None => self.within_cell(diamond),
        }
    }

    /// The untouched height at the point of the map nearest to the diamond's centre.
    #[inline(always)]
    pub fn centre_height_m(&self, diamond: Diamond) -> f32 {
        let lattice = self.terrain.lattice();
        let point = diamond.centre.clamp(IVec2::ZERO, lattice.last);
        if diamond.level >= lattice.halvings {
            self.terrain.grid().sample(point >> lattice.halvings)
        } else {
            self.terrain.untouched_at(point)
        }
    }

    /// A bilinear cell of twist w strays from a square's triangles by w q², where q is their
    /// half-side in cells, and from a rhombus's by a quarter of that.
    fn within_cell(&self, diamond: Diamond) -> Bound {
        let lattice = self.terrain.lattice();
        let Some(Roughness { twist, inner_twist, stretch }) =
            Roughness::of(self.terrain.grid(), diamond, lattice.halvings)
        else {
            return Bound::default();
        };
        let (twist, radius) = if diamond.is_square() {
            (larger(inner_twist, twist / 4.0), SQUARE_RADIUS)
        } else {
            (twist / 4.0, RHOMBUS_RADIUS)
        };
        let q = diamond.half() as f32 / (1 << lattice.halvings) as f32;
        let half_m = lattice.spacing_m.max_element() as f32 * diamond.half() as f32;
        Bound { error_m: twist * q * q, radius_m: radius * stretch * half_m }
    }
}
