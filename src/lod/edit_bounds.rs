//! What craters and ruts add to each diamond's sphere. A sparse pyramid of squares keeps how far
//! the edits stray from each square's triangles, and a diamond takes the worst in its window.
//! Windows nest, so these bounds do too, and an edit updates only the squares that hold it.

use super::block::{BLOCKS_PER_TASK, Block, distinct};
use super::diamond::{Area, Diamond};
use super::square::{Square, Squares, TILE_LEVEL, from_children, merged};
use crate::terrain::{Edits, METRES_PER_STEP};
use glam::IVec2;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Squares of a tile and larger are kept in sheets of 4 by 4.
const SHEET_BITS: i32 = 2;
/// Smaller ones matter only near the eye. They are measured when asked for, and this many tiles'
/// are remembered.
const MOST_REMEMBERED: usize = 40_000;

const SLOTS: usize = 1 << (2 * SHEET_BITS);

#[derive(Default)]
struct Sheet {
    squares: [Square; SLOTS],
    /// In a sheet of tiles, the smaller squares of those that have been asked for.
    finer: OnceLock<Box<[OnceLock<Box<Squares>>; SLOTS]>>,
}

#[derive(Clone, Copy, Default)]
pub struct EditBound {
    pub error_m: f32,
    /// The furthest that the ground has been moved.
    pub shift_m: f32,
}

pub struct EditBounds {
    /// From [`TILE_LEVEL`] up.
    levels: Vec<FxHashMap<IVec2, Box<Sheet>>>,
    /// About how many tiles' smaller squares are remembered.
    remembered: AtomicUsize,
}

#[inline]
fn slot(square: IVec2) -> usize {
    let within = square & ((1 << SHEET_BITS) - 1);
    (within.y << SHEET_BITS | within.x) as usize
}

fn measure(edits: &Edits, tile: IVec2) -> Box<Squares> {
    Box::new(
        Block::gather(edits, tile).map_or(Squares::FLAT, |block| Squares::measure(&block, tile)),
    )
}

impl EditBounds {
    pub fn new(top_level: i32) -> Self {
        Self {
            levels: (TILE_LEVEL..=top_level.max(TILE_LEVEL))
                .map(|_| FxHashMap::default())
                .collect(),
            remembered: AtomicUsize::new(0),
        }
    }

    /// `edits` are those of the last [`Self::update`].
    #[inline]
    pub fn of(&self, diamond: Diamond, edits: &Edits) -> EditBound {
        if self.levels[0].is_empty() {
            return EditBound::default();
        }
        let (level, window) = (diamond.level, diamond.window().squares(diamond.level + 1));
        let own = diamond.is_square().then_some(diamond.centre >> (level + 1));
        self.within(level, window, own, edits)
    }

    /// The worst of a box of one level's squares, of which one may be the diamond's `own`.
    #[inline]
    pub fn within(&self, level: i32, window: Area, own: Option<IVec2>, edits: &Edits) -> EditBound {
        let (mut error, mut shift) = (0, 0);
        let mut take = |at: IVec2, square: Square| {
            error = error.max(if Some(at) == own { square.halved } else { square.quartered });
            shift = shift.max(square.lowest.unsigned_abs()).max(square.highest.unsigned_abs());
        };
        if level < TILE_LEVEL {
            window.in_groups(TILE_LEVEL - level, |tile, part| {
                if let Some(squares) = self.finer(tile, edits) {
                    part.each(|at| take(at, squares.at(level, at)));
                }
            });
        } else {
            window.in_groups(SHEET_BITS, |index, part: Area| {
                if let Some(sheet) = self.levels[(level - TILE_LEVEL) as usize].get(&index) {
                    part.each(|at| take(at, sheet.squares[slot(at)]));
                }
            });
        }
        EditBound {
            error_m: f32::from(error) * METRES_PER_STEP,
            shift_m: f32::from(shift) * METRES_PER_STEP,
        }
    }

    /// None where the tile is as it was made.
    #[inline]
    fn finer(&self, tile: IVec2, edits: &Edits) -> Option<&Squares> {
        let sheet = self.levels[0].get(&(tile >> SHEET_BITS))?;
        (sheet.squares[slot(tile)] != Square::default()).then(|| {
            &**sheet.finer.get_or_init(Box::default)[slot(tile)].get_or_init(|| {
                self.remembered.fetch_add(1, Relaxed);
                measure(edits, tile)
            })
        })
    }

    /// Measures the blocks that changed, then the squares above them.
    pub fn update(&mut self, edits: &Edits, blocks: Vec<IVec2>) {
        if *self.remembered.get_mut() > MOST_REMEMBERED {
            self.levels[0].values_mut().for_each(|sheet| drop(sheet.finer.take()));
            *self.remembered.get_mut() = 0;
        }
        // In batches, so that what waits to be stored stays small.
        for batch in blocks.chunks(64 * BLOCKS_PER_TASK) {
            let measured: Vec<_> = batch
                .par_iter()
                .with_min_len(BLOCKS_PER_TASK)
                .map(|&tile| measure(edits, tile))
                .collect();
            for (&tile, squares) in batch.iter().zip(measured) {
                let sheet = self.sheet_mut(TILE_LEVEL, tile);
                sheet.squares[slot(tile)] = squares.at(TILE_LEVEL, tile);
                // Where some have been asked for, these soon will be.
                if let Some(finer) = sheet.finer.get_mut() {
                    let before = std::mem::replace(&mut finer[slot(tile)], squares.into());
                    *self.remembered.get_mut() += usize::from(before.get().is_none());
                }
            }
        }
        let mut changed = blocks;
        for level in (TILE_LEVEL + 1..).take(self.levels.len() - 1) {
            changed = distinct(changed.iter().map(|&square| square >> 1).collect());
            for &at in &changed {
                let below = self.sheet_mut(level - 1, at * 2);
                let children = merged(at, |child| below.squares[slot(child)]);
                let diamond = Diamond { centre: (at * 2 + 1) << level, level };
                self.sheet_mut(level, at).squares[slot(at)] =
                    from_children(diamond, children, |point| edits.steps(point));
            }
        }
    }

    fn sheet_mut(&mut self, level: i32, square: IVec2) -> &mut Sheet {
        self.levels[(level - TILE_LEVEL) as usize].entry(square >> SHEET_BITS).or_default()
    }
}
