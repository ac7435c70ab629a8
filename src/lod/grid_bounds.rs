//! What the untouched ground adds to each diamond's sphere. Diamonds of a cell and larger are
//! measured once and kept in two bytes each; smaller ones follow from the twist of their cells.

use super::deviation::{Fold, Samples, larger};
use super::diamond::{Area, Diamond};
use super::roughness::Roughness;
use crate::terrain::Terrain;
use glam::IVec2;
use rayon::prelude::*;

/// On level ground, radii of 2 + √2 and 1 + √2 half-sides just nest. These leave room for rounding.
const SQUARE_RADIUS: f32 = 3.6;
const RHOMBUS_RADIUS: f32 = 2.55;
/// A window reaches this many squares beyond the diamond's own.
const MARGIN: i32 = 2;

/// Both figures hold for all the diamond's descendants as well.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bound {
    /// The largest vertical distance from a triangle to the ground.
    pub error_m: f32,
    /// The radius of a sphere round the ground itself. It is zero where all of that is off the map.
    pub radius_m: f32,
}

/// A [`Bound`] as two small floats, both rounded up: ten bits of error and six of radius.
#[derive(Clone, Copy, Default)]
struct Packed(u16);

impl Packed {
    /// The bits of the smallest error kept (15 µm) and of the smallest radius (2 half-sides).
    const ERROR_FLOOR: u32 = (127 - 16) << 5;
    const RADIUS_FLOOR: u32 = (127 + 1) << 3;

    fn new(bound: Bound, half_m: f32) -> Self {
        let round_up = |value: f32, shift: u32| value.to_bits().div_ceil(1 << shift);
        let error = round_up(bound.error_m, 18).saturating_sub(Self::ERROR_FLOOR).min(1023);
        let radius = round_up(bound.radius_m / half_m * 1.0001, 20)
            .saturating_sub(Self::RADIUS_FLOOR)
            .min(63);
        Self((error << 6 | radius) as u16)
    }

    #[inline]
    fn bound(self, half_m: f32) -> Bound {
        let radius_m = match u32::from(self.0 & 63) {
            0 => return Bound::default(),
            63 => f32::INFINITY,
            radius => f32::from_bits((radius + Self::RADIUS_FLOOR) << 20) * half_m,
        };
        Bound {
            error_m: f32::from_bits((u32::from(self.0 >> 6) + Self::ERROR_FLOOR) << 18),
            radius_m,
        }
    }
}

/// The diamonds of one size. Each square of twice their half-side keeps three: the rhombuses on
/// its north and west edges, and itself.
struct Level {
    size: IVec2,
    squares: Vec<[Packed; 3]>,
}

pub struct GridBounds {
    /// With no edits.
    terrain: Terrain,
    /// From diamonds whose half-side is a cell, upward.
    levels: Vec<Level>,
}

impl GridBounds {
    /// Measures every diamond up to `top_level`.
    pub fn measure(terrain: &Terrain, top_level: i32) -> Self {
        let mut bounds = Self { terrain: terrain.untouched(), levels: Vec::new() };
        let lattice = terrain.lattice();
        for level in lattice.halvings..=top_level {
            let size = (lattice.last >> (level + 1)) + 1 + 2 * MARGIN;
            let mut squares = vec![[Packed::default(); 3]; size.x as usize * size.y as usize];
            let diamond = |column: usize, row: usize, offset: IVec2| {
                let corner = IVec2::new(column as i32, row as i32) - MARGIN;
                Diamond { centre: (corner * 2 + offset) << level, level }
            };
            squares.par_chunks_mut(size.x as usize).enumerate().for_each(|(row, squares)| {
                for (column, square) in squares.iter_mut().enumerate() {
                    for (packed, offset) in square.iter_mut().zip([IVec2::X, IVec2::Y]) {
                        *packed = bounds.measure_rhombus(diamond(column, row, offset));
                    }
                }
            });
            bounds.levels.push(Level { size, squares });
            let centres: Vec<Packed> = (0..size.x as usize * size.y as usize)
                .into_par_iter()
                .map(|k| {
                    bounds.measure_parent(diamond(
                        k % size.x as usize,
                        k / size.x as usize,
                        IVec2::ONE,
                    ))
                })
                .collect();
            let squares = &mut bounds.levels[(level - lattice.halvings) as usize].squares;
            squares.iter_mut().zip(centres).for_each(|(square, centre)| square[2] = centre);
        }
        bounds
    }

    pub fn bytes(&self) -> usize {
        self.levels.iter().map(|level| size_of_val(&level.squares[..])).sum()
    }

    #[inline(always)]
    pub fn of(&self, diamond: Diamond) -> Bound {
        let Some(level) =
            self.levels.get((diamond.level - self.terrain.lattice().halvings) as usize)
        else {
            return self.within_cell(diamond);
        };
        let index = diamond.centre >> diamond.level;
        let square = (index >> 1_i32) + MARGIN;
        if square.as_uvec2().cmpge(level.size.as_uvec2()).any() {
            return Bound::default();
        }
        let kept = level.squares[square.y as usize * level.size.x as usize + square.x as usize];
        kept[((index.x & 1) + 2 * (index.y & 1) - 1) as usize].bound(self.half_m(diamond))
    }

    /// The point of the map nearest to the diamond's centre, and the untouched height there.
    #[inline(always)]
    pub fn centre(&self, diamond: Diamond) -> (IVec2, f32) {
        let lattice = self.terrain.lattice();
        let point = diamond.centre.clamp(IVec2::ZERO, lattice.last);
        (
            point,
            if diamond.level >= lattice.halvings {
                self.sample(point >> lattice.halvings)
            } else {
                self.terrain.untouched_at(point)
            },
        )
    }

    #[inline]
    fn half_m(&self, diamond: Diamond) -> f32 {
        self.terrain.lattice().spacing_m.max_element() as f32 * diamond.half() as f32
    }

    #[inline]
    fn samples(&self) -> Samples<'_> {
        Samples { heights: &self.terrain.grid().heights, last: self.terrain.grid().size - 1 }
    }

    /// The height at a column and row, which may be off the map.
    #[inline(always)]
    fn sample(&self, at: IVec2) -> f32 {
        let samples = self.samples();
        if at.as_uvec2().cmple(samples.last.as_uvec2()).all() {
            samples.at(at)
        } else {
            self.terrain.untouched_at(at << self.terrain.lattice().halvings)
        }
    }

    /// That of the cells under its window, and under the diamond itself.
    #[inline]
    fn roughness(&self, diamond: Diamond) -> Option<Roughness> {
        let halvings = self.terrain.lattice().halvings;
        let own =
            Area { first: diamond.centre - diamond.half(), last: diamond.centre + diamond.half() };
        Roughness::of(
            self.terrain.grid(),
            diamond.window().squares(halvings),
            own.squares(halvings),
        )
    }

    /// A bilinear cell of twist w strays from a square's triangles by w q², where q is their
    /// half-side in cells, and from a rhombus's by a quarter of that.
    fn within_cell(&self, diamond: Diamond) -> Bound {
        let Some(Roughness { twist, inner_twist, stretch }) = self.roughness(diamond) else {
            return Bound::default();
        };
        let (twist, radius) = if diamond.is_square() {
            (larger(inner_twist, twist / 4.0), SQUARE_RADIUS)
        } else {
            (twist / 4.0, RHOMBUS_RADIUS)
        };
        let q = diamond.half() as f32 / (1 << self.terrain.lattice().halvings) as f32;
        Bound { error_m: twist * q * q, radius_m: radius * stretch * self.half_m(diamond) }
    }

    #[inline]
    fn measure_rhombus(&self, diamond: Diamond) -> Packed {
        if diamond.level > self.terrain.lattice().halvings {
            return self.measure_parent(diamond);
        }
        // Half of all diamonds are these. Their children are the four cells round their centre.
        let Some(Roughness { twist, inner_twist, stretch }) = self.roughness(diamond) else {
            return Packed::default();
        };
        let error_m =
            larger(self.sag(self.in_cells(diamond)), larger(inner_twist / 4.0, twist / 16.0));
        let half_m = self.half_m(diamond);
        Packed::new(Bound { error_m, radius_m: RHOMBUS_RADIUS * stretch * half_m }, half_m)
    }

    fn measure_parent(&self, diamond: Diamond) -> Packed {
        let spacing_m = self.terrain.lattice().spacing_m.as_vec2();
        let (centre, height) = self.centre(diamond);
        let mut bound = Bound::default();
        for child in diamond.children() {
            let Bound { error_m, radius_m } = self.of(child);
            if radius_m > 0.0 {
                let (child_centre, child_height) = self.centre(child);
                let apart =
                    ((child_centre - centre).as_vec2() * spacing_m).extend(child_height - height);
                bound.radius_m = larger(bound.radius_m, radius_m + apart.length());
                bound.error_m = larger(bound.error_m, error_m);
            }
        }
        if bound.radius_m == 0.0 {
            return Packed::default();
        }
        let half_m = self.half_m(diamond);
        bound.radius_m = larger(bound.radius_m, RHOMBUS_RADIUS * half_m);
        bound.error_m = larger(bound.error_m, self.own_error(diamond));
        Packed::new(bound, half_m)
    }

    #[inline]
    fn in_cells(&self, diamond: Diamond) -> Diamond {
        let halvings = self.terrain.lattice().halvings;
        Diamond { centre: diamond.centre >> halvings, level: diamond.level - halvings }
    }

    /// The error at the centre, of a diamond given in cells.
    #[inline]
    fn sag(&self, diamond: Diamond) -> f32 {
        let (centre, along) = (diamond.centre, diamond.along());
        let sag =
            self.sample(centre) - (self.sample(centre - along) + self.sample(centre + along)) / 2.0;
        if centre.as_uvec2().cmple(self.samples().last.as_uvec2()).all() { sag.abs() } else { 0.0 }
    }

    #[inline(always)]
    fn own_error(&self, diamond: Diamond) -> f32 {
        let (diamond, samples) = (self.in_cells(diamond), self.samples());
        let fold = Fold::new(diamond.centre, diamond.along(), |corner| self.sample(corner));
        let at_samples =
            samples.furthest(diamond, &fold, Area { first: IVec2::ZERO, last: samples.last });
        if diamond.is_square() {
            larger(at_samples, samples.furthest_along(&fold))
        } else {
            at_samples
        }
    }
}
