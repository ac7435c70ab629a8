//! What craters and ruts add to each diamond's sphere. A sparse pyramid of squares keeps how far
//! the edits stray from each square's triangles, and a diamond takes the worst in its window.
//! Windows nest, so these bounds do too, and an edit updates only the squares that hold it.

use super::block::{Block, SIDE, distinct};
use super::deviation::{Plane, Samples, larger};
use super::diamond::{Area, Diamond, Triangle};
use crate::terrain::{Edits, METRES_PER_STEP, TILE};
use glam::IVec2;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// Squares are kept in sheets of 8 by 8: at level 0, a sheet to a tile.
const SHEET_BITS: i32 = 3;
/// Squares up to this level fit in a tile, and are measured sample by sample.
const TILE_LEVEL: i32 = TILE.ilog2() as i32 - 1;
/// Fewer blocks than this are not worth waking another thread for.
const BLOCKS_PER_TASK: usize = 32;

type Sheet = [Square; 1 << (2 * SHEET_BITS)];

/// In the steps that edits are stored in. Each error covers all smaller triangles in the square.
#[derive(Clone, Copy, Default, PartialEq)]
struct Square {
    /// The error when it is cut along one diagonal, as by its own diamond.
    halved: u16,
    /// The error when it is cut along both, as by the rhombuses on its edges.
    quartered: u16,
    lowest: i16,
    highest: i16,
}

#[derive(Clone, Copy, Default)]
pub struct EditBound {
    pub error_m: f32,
    /// The furthest that the ground has been moved.
    pub shift_m: f32,
}

/// At each level, the squares that the square diamonds of that level fill.
pub struct EditBounds(Vec<FxHashMap<IVec2, Box<Sheet>>>);

#[inline]
fn slot(square: IVec2) -> usize {
    let within = square & ((1 << SHEET_BITS) - 1);
    (within.y << SHEET_BITS | within.x) as usize
}

impl EditBounds {
    pub fn new(top_level: i32) -> Self {
        Self((0..=top_level).map(|_| FxHashMap::default()).collect())
    }

    #[inline]
    pub fn of(&self, diamond: Diamond) -> EditBound {
        let sheets = &self.0[diamond.level as usize];
        if sheets.is_empty() {
            return EditBound::default();
        }
        let window = diamond.window().squares(diamond.level + 1);
        let own = diamond.is_square().then_some(diamond.centre >> (diamond.level + 1));
        let (mut error, mut shift) = (0, 0);
        for index in
            (Area { first: window.first >> SHEET_BITS, last: window.last >> SHEET_BITS }).points()
        {
            let Some(sheet) = sheets.get(&index) else { continue };
            let first = window.first.max(index << SHEET_BITS);
            let last = window.last.min(((index + 1) << SHEET_BITS) - 1);
            Area { first, last }.points().for_each(|at| {
                let square = sheet[slot(at)];
                error = error.max(if Some(at) == own { square.halved } else { square.quartered });
                shift = shift.max(square.lowest.unsigned_abs()).max(square.highest.unsigned_abs());
            });
        }
        EditBound {
            error_m: f32::from(error) * METRES_PER_STEP,
            shift_m: f32::from(shift) * METRES_PER_STEP,
        }
    }

    /// Measures the blocks that changed, then the squares above them for as long as those change.
    pub fn update(&mut self, edits: &Edits, blocks: &[IVec2]) {
        let mut changed = Vec::new();
        // In batches, so that what waits to be stored stays small.
        for batch in blocks.chunks(64 * BLOCKS_PER_TASK) {
            let measure =
                |index: &IVec2| Block::gather(edits, *index).map(|block| measure(&block, *index));
            let measured: Vec<_> =
                batch.par_iter().with_min_len(BLOCKS_PER_TASK).map(measure).collect();
            for (&index, squares) in batch.iter().zip(measured) {
                let mut squares = squares.into_iter().flatten();
                for level in 0..=TILE_LEVEL {
                    let area = Block::area(index).squares(level + 1);
                    let sheet = self.sheet_mut(level, area.first);
                    area.points().for_each(|at| {
                        let square = squares.next().unwrap_or_default();
                        if std::mem::replace(&mut sheet[slot(at)], square) != square
                            && level == TILE_LEVEL
                        {
                            changed.push(at);
                        }
                    });
                }
            }
        }
        for level in TILE_LEVEL + 1..self.0.len() as i32 {
            changed = distinct(changed.iter().map(|&square| square >> 1).collect());
            changed.retain(|&at| {
                let below = self.sheet_mut(level - 1, at * 2);
                let mut square = merged(at, |child| below[slot(child)]);
                // No triangle's plane can leave the range of the heights that it joins.
                square.halved = square.highest.abs_diff(square.lowest);
                square.quartered = square.halved;
                std::mem::replace(&mut self.sheet_mut(level, at)[slot(at)], square) != square
            });
        }
    }

    fn sheet_mut(&mut self, level: i32, square: IVec2) -> &mut Sheet {
        self.0[level as usize]
            .entry(square >> SHEET_BITS)
            .or_insert_with(|| Box::new([Square::default(); _]))
    }
}

/// A square that is as bad as the worst of its four children, before its own errors are known.
fn merged(at: IVec2, child: impl Fn(IVec2) -> Square) -> Square {
    let [a, b, c, d] =
        [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| child(at * 2 + step));
    let error = a.halved.max(b.halved).max(c.halved).max(d.halved);
    Square {
        halved: error,
        quartered: error,
        lowest: a.lowest.min(b.lowest).min(c.lowest).min(d.lowest),
        highest: a.highest.max(b.highest).max(c.highest).max(d.highest),
    }
}

/// All of a block's squares, level by level and row by row.
fn measure(block: &Block, index: IVec2) -> Vec<Square> {
    let heights = block.0.map(|row| row.map(|node| f32::from(node.steps)));
    let samples = Samples { heights: heights.as_flattened(), last: IVec2::splat(SIDE as i32 - 1) };
    let mut squares: Vec<Square> = Vec::with_capacity(85);
    for level in 0..=TILE_LEVEL {
        let area = Block::area(index).squares(level + 1);
        let side = TILE >> (level + 1);
        let below = squares.len().saturating_sub(4 * (side * side) as usize);
        area.points().for_each(|at| {
            let diamond = Diamond { centre: (at * 2 + 1) << level, level };
            let triangles = diamond
                .triangles()
                .map(|whole| Triangle(whole.0.map(|corner| corner - index * TILE)));
            squares.push(if level == 0 {
                smallest(&samples, &triangles)
            } else {
                let children = merged(at - area.first, |child| {
                    squares[below + (child.y * 2 * side + child.x) as usize]
                });
                with_own_errors(children, &samples, &triangles)
            });
        });
    }
    squares
}

/// A square of 2 by 2 cells, where every sample but the corners is the middle of an edge.
fn smallest(samples: &Samples, [one, other]: &[Triangle; 2]) -> Square {
    let ring = [one.0[0], one.0[1], other.0[0], other.0[1]];
    let sag = |a: IVec2, b: IVec2| {
        (samples.at((a + b) >> 1) - (samples.at(a) + samples.at(b)) / 2.0).abs()
    };
    let quartered = (0..4).map(|k| sag(ring[k], ring[(k + 1) % 4])).fold(0.0, larger);
    let heights = one.area().points().map(|point| samples.at(point) as i16);
    let (lowest, highest) =
        heights.fold((i16::MAX, i16::MIN), |(low, high), h| (low.min(h), high.max(h)));
    let halved = larger(quartered, sag(ring[1], ring[3]));
    Square { halved: (halved + 0.5) as u16, quartered: (quartered + 0.5) as u16, lowest, highest }
}

fn with_own_errors(square: Square, samples: &Samples, triangles: &[Triangle; 2]) -> Square {
    if square.lowest == square.highest {
        return square;
    }
    let error = |triangle: &Triangle| {
        let plane = Plane::through(triangle, |corner| samples.at(corner));
        (samples.furthest(triangle, &plane) + 0.999) as u16
    };
    let quarters = triangles.map(|triangle| triangle.halves());
    let quartered = quarters.as_flattened().iter().map(error).fold(square.quartered, u16::max);
    Square { halved: triangles.iter().map(error).fold(quartered, u16::max), quartered, ..square }
}
