//! How far the edits stray from the triangles of a square of the lattice. A square of level k is
//! what a square diamond of that level fills.

use super::block::{Block, Plane};
use super::deviation::larger;
use super::diamond::{Area, Diamond};
use crate::terrain::TILE;
use glam::IVec2;
use wide::f32x4;

/// Squares up to this level fit in a tile, and are measured sample by sample.
pub const TILE_LEVEL: i32 = TILE.ilog2() as i32 - 1;

/// In the steps that edits are stored in. Each error covers all smaller triangles in the square.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Square {
    /// The error when it is cut along one diagonal, as by its own diamond.
    pub halved: u16,
    /// The error when it is cut along both, as by the rhombuses on its edges.
    pub quartered: u16,
    pub lowest: i16,
    pub highest: i16,
}

/// A square that is as bad as the worst of its four children, before its own errors are known.
#[inline(always)]
pub fn merged(at: IVec2, child: impl Fn(IVec2) -> Square) -> Square {
    let (a, b, c, d) =
        (child(at * 2), child(at * 2 + IVec2::X), child(at * 2 + IVec2::Y), child(at * 2 + 1));
    let error = a.halved.max(b.halved).max(c.halved).max(d.halved);
    Square {
        halved: error,
        quartered: error,
        lowest: a.lowest.min(b.lowest).min(c.lowest).min(d.lowest),
        highest: a.highest.max(b.highest).max(c.highest).max(d.highest),
    }
}

/// All of a block's squares.
pub struct Squares([Square; 85]);

impl Squares {
    pub const FLAT: Self = Self([Square { halved: 0, quartered: 0, lowest: 0, highest: 0 }; _]);

    pub fn measure(block: &Block, index: IVec2) -> Self {
        let (heights, mut squares) = (block.plane(|node| node.steps.into()), Self::FLAT);
        for (k, four) in squares.0[..64].as_chunks_mut().0.iter_mut().enumerate() {
            *four = smallest(&heights, k % 2 * 8, k / 2 * 2);
        }
        squares.measure_level::<1>(&heights, index);
        squares.measure_level::<2>(&heights, index);
        squares.measure_level::<TILE_LEVEL>(&heights, index);
        squares
    }

    fn measure_level<const LEVEL: i32>(&mut self, heights: &Plane, index: IVec2) {
        Area { first: IVec2::ZERO, last: IVec2::splat((TILE >> (LEVEL + 1)) - 1) }.each(|at| {
            let centre: IVec2 = (at * 2 + 1) << LEVEL;
            // Only the parity of a square's place decides which way its diagonal runs.
            let along = Diamond { centre: (index & 1) * TILE + centre, level: LEVEL }.along();
            let children = merged(at, |child| self.at(LEVEL - 1, child));
            let [halved, quartered] = errors(heights, centre, 1 << LEVEL, along.y > 0);
            let quartered = quartered.max(children.quartered);
            self.0[Self::place(LEVEL, at)] =
                Square { halved: halved.max(quartered), quartered, ..children };
        });
    }

    /// They are kept level by level and row by row.
    #[inline]
    fn place(level: i32, at: IVec2) -> usize {
        let side = TILE >> (level + 1);
        let within = at & (side - 1);
        ([0, 64, 80, 84][level as usize] + within.y * side + within.x) as usize
    }

    #[inline]
    pub fn at(&self, level: i32, at: IVec2) -> Square {
        self.0[Self::place(level, at)]
    }
}

/// Four squares of 2 by 2 cells, from a corner eastward. Every sample but their corners is the
/// middle of an edge.
#[inline(always)]
fn smallest(heights: &Plane, x: usize, y: usize) -> [Square; 4] {
    let row =
        |y: usize| [heights.four(x, y, 2), heights.four(x + 1, y, 2), heights.four(x + 2, y, 2)];
    let ([nw, n, ne], [w, middle, e], [sw, s, se]) = (row(y), row(y + 1), row(y + 2));
    let sag = |a: f32x4, between: f32x4, b: f32x4| (between - (a + b) * 0.5).abs();
    let sides =
        sag(nw, n, ne).fast_max(sag(sw, s, se)).fast_max(sag(nw, w, sw).fast_max(sag(ne, e, se)));
    let (falling, rising) = (sag(nw, middle, se).to_array(), sag(sw, middle, ne).to_array());
    let (even, odd) = if y.is_multiple_of(4) { (falling, rising) } else { (rising, falling) };
    let halved = sides.fast_max([even[0], odd[1], even[2], odd[3]].into());
    let (mut lowest, mut highest) = (middle, middle);
    for height in [nw, n, ne, w, e, sw, s, se] {
        (lowest, highest) = (lowest.fast_min(height), highest.fast_max(height));
    }
    let whole = |values: f32x4| values.fast_trunc_int().to_array();
    let (halved, sides, lowest, highest) =
        (whole(halved + 0.5), whole(sides + 0.5), whole(lowest), whole(highest));
    let square = |k: usize| Square {
        halved: halved[k] as u16,
        quartered: sides[k] as u16,
        lowest: lowest[k] as i16,
        highest: highest[k] as i16,
    };
    [square(0), square(1), square(2), square(3)]
}

/// How far a square's samples are from its two triangles, and from its four. Either surface is a
/// sum of two bent lines, one along each diagonal. `falls` is whether its own runs to the south-east.
#[inline(always)]
fn errors(heights: &Plane, centre: IVec2, half: usize, falls: bool) -> [u16; 2] {
    let (first, side) = (centre.as_usizevec2() - half, 2 * half);
    let at = |x: usize, y: usize| heights.0[first.y + y][first.x + x];
    let (nw, ne, sw, se, middle) =
        (at(0, 0), at(side, 0), at(0, side), at(side, side), at(half, half));
    let (falling, rising) = ((nw + se) / 2.0, (sw + ne) / 2.0);
    let (mut halved, mut quartered) = (f32x4::ZERO, f32x4::ZERO);
    let mut take = |heights: f32x4, x: f32x4, y: f32x4| {
        let (down, up) = ((x + y) * (side as f32).recip() - 1.0, (x - y) * (side as f32).recip());
        let level = heights - down * (se - falling) - up * (ne - rising);
        let gap = |peak: f32| {
            (level - peak - down.abs() * (falling - peak) - up.abs() * (rising - peak)).abs()
        };
        halved = halved.fast_max(gap(if falls { falling } else { rising }));
        quartered = quartered.fast_max(gap(middle));
    };
    for k in 0..side / 4 {
        let (start, four) = (4 * k, f32x4::from([0.0, 1.0, 2.0, 3.0]) + (4 * k) as f32);
        for y in 0..side + 1 {
            take(heights.four(first.x + start, first.y + y, 1), four, f32x4::splat(y as f32));
        }
        let east = [at(side, start), at(side, start + 1), at(side, start + 2), at(side, start + 3)];
        take(east.into(), f32x4::splat(side as f32), four);
    }
    let steps = |gaps: f32x4| (glam::Vec4::from(gaps.to_array()).max_element() + 0.999) as u16;
    [steps(halved), steps(quartered)]
}

/// A square larger than a tile, from its children. Each finer mesh can add to the error no more than
/// its new vertices move, and no plane can leave the range of the heights that it joins.
pub fn from_children(diamond: Diamond, children: Square, steps: impl Fn(IVec2) -> i16) -> Square {
    let (sides, diagonal) = sags(diamond.centre, diamond.along(), |point| steps(point).into());
    let range = f32::from(children.highest.abs_diff(children.lowest));
    let quartered = (f32::from(children.halved) + sides + 0.5).min(range);
    Square {
        halved: (quartered + diagonal + 0.5).min(range) as u16,
        quartered: quartered as u16,
        ..children
    }
}

/// How far the middles of a square's sides, at worst, and of its diagonal are from straight lines.
#[inline]
fn sags(centre: IVec2, along: IVec2, height: impl Fn(IVec2) -> f32) -> (f32, f32) {
    let ring = [centre - along.perp(), centre - along, centre + along.perp(), centre + along];
    let corners = [height(ring[0]), height(ring[1]), height(ring[2]), height(ring[3])];
    let sag = |a: usize, b: usize| {
        (height((ring[a] + ring[b]) >> 1) - (corners[a] + corners[b]) / 2.0).abs()
    };
    (larger(larger(sag(0, 1), sag(1, 2)), larger(sag(2, 3), sag(3, 0))), sag(1, 3))
}
