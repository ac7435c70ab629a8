//! The clipmap of craters and ruts. A texel of level 0 is a cell of the lattice, and holds its
//! [`Shape`], then the `blast` and the `track` of its nodes.

use super::block::{BLOCKS_PER_TASK, Block, SIDE, differences, distinct};
use super::clipmap::{BLANK, Clipmap, Page, PageUpload};
use crate::terrain::{Edits, METRES_PER_STEP, TILE, Terrain, points};
use glam::{DVec2, IVec2};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::array::from_fn;
use wide::{f32x4, i32x4};

/// The widest texels are 256 lattice cells: 10 to 19 m.
const LEVELS: usize = 9;
/// Finer pages would take more memory than the edits, and are made from them when they are needed.
const FIRST_KEPT: usize = 3;

const HALF: usize = TILE as usize / 2;

/// A quarter of a page. From afar most marks are small, and would leave a whole page nearly blank.
type Quarter = [[[u8; 4]; HALF]; HALF];

/// What a texel's first two channels hold.
#[derive(Clone, Copy)]
pub enum Shape {
    /// For lighting: half the slope that edits and roads have added along x and z.
    Slope,
    /// For labels: how much of it is a trench or its spoil.
    Trench,
}

pub struct Marks {
    shape: Shape,
    pub clipmap: Clipmap,
    /// For each level, the pages that the last update found changed.
    pub changed: Vec<Vec<IVec2>>,
    shown: Edits,
    /// The levels from [`FIRST_KEPT`] up, wherever the ground is marked.
    reduced: Vec<FxHashMap<IVec2, Box<Quarter>>>,
}

impl Marks {
    pub fn new(terrain: &Terrain, texels: u32, shape: Shape) -> Self {
        let reduced = vec![FxHashMap::default(); LEVELS - FIRST_KEPT];
        Self {
            shape,
            clipmap: Clipmap::new(texels, 0..LEVELS),
            changed: Vec::new(),
            shown: terrain.edits().cleared(),
            reduced,
        }
    }

    /// The pages that the texture needs for any snapshot of the map and an eye at this x and z.
    pub fn update(&mut self, terrain: &Terrain, eye: DVec2) -> Vec<PageUpload> {
        let mut changed = Block::touching(&differences(&self.shown, terrain.edits()));
        self.shown = terrain.edits().clone();
        self.keep_up(terrain, &changed);
        let eye = terrain.lattice().locate(eye);
        let mut uploads = Vec::new();
        self.changed.clear();
        for level in 0..LEVELS {
            let page = |index: IVec2| match level.checked_sub(FIRST_KEPT) {
                None => made(terrain, level, index, self.shape),
                Some(kept) => {
                    joined(index, |at| self.reduced[kept].get(&at).map(|quarter| **quarter))
                }
            };
            let page = |index: IVec2| match self.shape {
                Shape::Slope => graded(page(index), terrain, level, index),
                Shape::Trench => page(index),
            };
            self.clipmap.update(level, eye, &changed, page, &mut uploads);
            let coarser = distinct(changed.iter().map(|&index| index >> 1).collect());
            self.changed.push(std::mem::replace(&mut changed, coarser));
        }
        uploads
    }

    /// Brings the kept pages up to date with the blocks that changed.
    fn keep_up(&mut self, terrain: &Terrain, blocks: &[IVec2]) {
        let blank = || Box::new([[BLANK[0][0]; HALF]; HALF]);
        // In batches, so that what waits to be stored stays small.
        for batch in blocks.chunks(64 * BLOCKS_PER_TASK) {
            let shrink = |&index: &IVec2| {
                shrunk::<_, 2>(&finest(terrain, index, self.shape).unwrap_or(BLANK))
            };
            let parts: Vec<_> =
                batch.par_iter().with_min_len(BLOCKS_PER_TASK).map(shrink).collect();
            for (&index, part) in batch.iter().zip(parts) {
                paste(&part, index, self.reduced[0].entry(index >> 2).or_insert_with(blank));
            }
        }
        let mut changed = distinct(blocks.iter().map(|&index| index >> 2).collect());
        for kept in 1..self.reduced.len() {
            for &index in &changed {
                let part = shrunk::<_, { HALF / 2 }>(&self.reduced[kept - 1][&index]);
                paste(&part, index, self.reduced[kept].entry(index >> 1).or_insert_with(blank));
            }
            changed = distinct(changed.iter().map(|&index| index >> 1).collect());
        }
    }
}

fn made(terrain: &Terrain, level: usize, index: IVec2, shape: Shape) -> Option<Page> {
    if level == 0 {
        return finest(terrain, index, shape);
    }
    // A block takes in the edges of the tiles to its east and south.
    let touched =
        |step: IVec2| terrain.edits().may_touch((index + step) << level as i32, level as i32);
    points(IVec2::ZERO, IVec2::ONE).any(touched).then_some(())?;
    joined(index, |at| made(terrain, level - 1, at, shape).as_ref().map(shrunk))
}

/// A page with the slopes of the roads' banks added, where a grid is too coarse to hold them.
fn graded(page: Option<Page>, terrain: &Terrain, level: usize, index: IVec2) -> Option<Page> {
    let (first, texel) = ((index * TILE) << level as i32, 1 << level);
    let Some(grade) = terrain.grade().filter(|it| it.may_touch(first, first + TILE * texel)) else {
        return page;
    };
    let height = |x: usize, y: usize| {
        let point = first + IVec2::new(x as i32, y as i32) * texel;
        if terrain.lattice().holds(point) { grade.change_m(point.as_dvec2()) } else { 0.0 }
    };
    let heights: [[f64; SIDE]; SIDE] = from_fn(|y| from_fn(|x| height(x, y)));
    let per_m = 0.25 * 127.0 / (terrain.lattice().spacing_m * f64::from(texel));
    let mut page = page.unwrap_or(BLANK);
    for (row, [north, south]) in page.iter_mut().zip(heights.array_windows()) {
        let cells = north.array_windows().zip(south.array_windows());
        for (texel, ([nw, ne], [sw, se])) in row.iter_mut().zip(cells) {
            let slope = DVec2::new(ne - nw + se - sw, sw - nw + se - ne) * per_m;
            let sum = DVec2::new(texel[0].into(), texel[1].into()) + slope + 0.5;
            (texel[0], texel[1]) = (sum.x as u8, sum.y as u8);
        }
    }
    Some(page)
}

/// The page with this index, from its quarters by theirs.
fn joined(index: IVec2, quarter: impl Fn(IVec2) -> Option<Quarter>) -> Option<Page> {
    let mut page = None;
    for at in points(index * 2, index * 2 + 1) {
        if let Some(quarter) = quarter(at) {
            paste(&quarter, at, page.get_or_insert(BLANK));
        }
    }
    page
}

fn finest(terrain: &Terrain, index: IVec2, shape: Shape) -> Option<Page> {
    let block = Block::gather(terrain.edits(), index)?;
    let first = match shape {
        Shape::Slope => block.plane(|node| node.steps.into()),
        Shape::Trench => block.plane(|node| node.is_trench().into()),
    };
    let (blast, track) =
        (block.plane(|node| node.blast().into()), block.plane(|node| node.track().into()));
    // Half the slope, from the sum of the rises along a cell's two sides.
    let per_step = 0.25 * METRES_PER_STEP / terrain.lattice().spacing_m.as_vec2();
    let channel = |value: f32x4| {
        (value.fast_max(-f32x4::ONE).fast_min(f32x4::ONE) * 127.0 + 128.5).fast_trunc_int()
    };
    let mut page = [[i32x4::ZERO; 4]; TILE as usize];
    for (y, row) in page.iter_mut().enumerate() {
        for (k, texels) in row.iter_mut().enumerate() {
            let [nw, ne, sw, se] = first.corners(4 * k, y);
            let (red, green) = match shape {
                Shape::Slope => {
                    ((ne - nw + se - sw) * per_step.x, (sw - nw + se - ne) * per_step.y)
                }
                Shape::Trench => (nw, f32x4::ZERO),
            };
            let (blue, alpha) = (mean(blast.corners(4 * k, y)), mean(track.corners(4 * k, y)));
            *texels = channel(red) | channel(green) << 8_i32 | blue << 16_i32 | alpha << 24_i32;
        }
    }
    Some(bytemuck::cast(page))
}

#[inline(always)]
fn mean([a, b, c, d]: [f32x4; 4]) -> i32x4 {
    ((a + b + c + d) * 0.25 + 0.5).fast_trunc_int()
}

/// Copies a square of texels, which has this index among its equals, into the one that holds it.
fn paste<const PART: usize, const WHOLE: usize>(
    part: &[[[u8; 4]; PART]; PART],
    index: IVec2,
    whole: &mut [[[u8; 4]; WHOLE]; WHOLE],
) {
    let first = (index * PART as i32).as_usizevec2() % WHOLE;
    for (row, texels) in whole[first.y..].iter_mut().zip(part) {
        row[first.x..][..PART].copy_from_slice(texels);
    }
}

/// A square of texels, averaged down to a smaller one.
fn shrunk<const FROM: usize, const TO: usize>(
    square: &[[[u8; 4]; FROM]; FROM],
) -> [[[u8; 4]; TO]; TO] {
    // Alternate channels have room to be summed side by side in one word.
    const ALTERNATE: u32 = 0x00ff_00ff;
    let (side, bits) = (FROM / TO, 2 * (FROM / TO).ilog2());
    let mut shrunk = [[[0; 4]; TO]; TO];
    for (y, row) in shrunk.iter_mut().enumerate() {
        for (x, average) in row.iter_mut().enumerate() {
            let [mut even, mut odd] = [0x0001_0001 << (bits - 1); 2];
            for row in &square[y * side..][..side] {
                for &texel in &row[x * side..][..side] {
                    even += u32::from_le_bytes(texel) & ALTERNATE;
                    odd += u32::from_le_bytes(texel) >> 8 & ALTERNATE;
                }
            }
            *average = (even >> bits & ALTERNATE | (odd >> bits & ALTERNATE) << 8).to_le_bytes();
        }
    }
    shrunk
}
