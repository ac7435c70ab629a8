//! The clipmap of craters and ruts. A texel of level 0 is a cell of the lattice, and holds its
//! [`Shape`], then the `blast` and the `track` of its nodes.

use super::block::{BLOCKS_PER_TASK, Block, differences, distinct};
use super::clipmap::{BLANK, Clipmap, Page, PageUpload, channel, slope};
use super::diamond::Area;
use crate::terrain::{Edits, METRES_PER_STEP, TILE, Terrain, points};
use glam::{DVec2, IVec2, U8Vec4, U16Vec4, Vec2};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// The widest texels are 256 lattice cells: 8 to 15 m.
const LEVELS: usize = 9;
/// Finer pages would take more memory than the edits, and are made from them when they are needed.
const FIRST_KEPT: usize = 3;

/// What a texel's first two channels hold.
#[derive(Clone, Copy)]
pub enum Shape {
    /// For lighting: half the slope that edits have added along x and z.
    Slope,
    /// For labels: how much of it is a trench or its spoil.
    Trench,
}

pub struct Marks {
    shape: Shape,
    pub clipmap: Clipmap,
    shown: Edits,
    /// The pages from [`FIRST_KEPT`] up, wherever the ground is marked.
    reduced: Vec<FxHashMap<IVec2, Box<Page>>>,
}

impl Marks {
    pub fn new(terrain: &Terrain, texels: u32, shape: Shape) -> Self {
        let reduced = vec![FxHashMap::default(); LEVELS - FIRST_KEPT];
        Self {
            shape,
            clipmap: Clipmap::new(texels, LEVELS),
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
        for level in 0..LEVELS {
            let page = |index: IVec2| match level.checked_sub(FIRST_KEPT) {
                None => made(terrain, level, index, self.shape),
                Some(kept) => self.reduced[kept].get(&index).map(|page| **page),
            };
            self.clipmap.update(level, eye, &changed, page, &mut uploads);
            changed = distinct(changed.iter().map(|&index| index >> 1).collect());
        }
        uploads
    }

    /// Brings the kept pages up to date with the blocks that changed.
    fn keep_up(&mut self, terrain: &Terrain, blocks: &[IVec2]) {
        let shrunk = |&index: &IVec2| {
            let page = finest(terrain, index, self.shape).unwrap_or(BLANK);
            [0, 1, 2, 3].map(|k| average(&page, IVec2::new(k & 1, k >> 1), FIRST_KEPT))
        };
        let texels: Vec<_> = blocks.par_iter().with_min_len(BLOCKS_PER_TASK).map(shrunk).collect();
        for (&index, [nw, ne, sw, se]) in blocks.iter().zip(texels) {
            let page = self.reduced[0]
                .entry(index >> FIRST_KEPT as i32)
                .or_insert_with(|| Box::new(BLANK));
            let at = ((index * 2) & (TILE - 1)).as_usizevec2();
            [
                page[at.y][at.x],
                page[at.y][at.x + 1],
                page[at.y + 1][at.x],
                page[at.y + 1][at.x + 1],
            ] = [nw, ne, sw, se];
        }
        let mut changed =
            distinct(blocks.iter().map(|&index| index >> FIRST_KEPT as i32).collect());
        for kept in 1..self.reduced.len() {
            let (below, above) = self.reduced.split_at_mut(kept);
            for index in &changed {
                reduce(
                    &below[kept - 1][index],
                    index & 1,
                    above[0].entry(index >> 1).or_insert_with(|| Box::new(BLANK)),
                );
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
    let mut page = None;
    for quarter in points(IVec2::ZERO, IVec2::ONE) {
        if let Some(below) = made(terrain, level - 1, index * 2 + quarter, shape) {
            reduce(&below, quarter, page.get_or_insert(BLANK));
        }
    }
    page
}

fn finest(terrain: &Terrain, index: IVec2, shape: Shape) -> Option<Page> {
    let Block(nodes) = Block::gather(terrain.edits(), index)?;
    let cell_steps = terrain.lattice().spacing_m.as_vec2() / METRES_PER_STEP;
    let mut page = BLANK;
    for (y, row) in page.iter_mut().enumerate() {
        for (x, texel) in row.iter_mut().enumerate() {
            let [a, b, c, d] = [nodes[y][x], nodes[y][x + 1], nodes[y + 1][x], nodes[y + 1][x + 1]];
            let first_two = match shape {
                Shape::Slope => {
                    slope(
                        [a.steps.into(), b.steps.into(), c.steps.into(), d.steps.into()],
                        cell_steps,
                    ) / 2.0
                }
                Shape::Trench => Vec2::X * f32::from(a.is_trench()),
            };
            let (blast, track) = (
                mean([a.blast(), b.blast(), c.blast(), d.blast()]),
                mean([a.track(), b.track(), c.track(), d.track()]),
            );
            *texel = [channel(first_two.x), channel(first_two.y), blast, track];
        }
    }
    Some(page)
}

/// Averages a page into one quarter of the page above it.
fn reduce(page: &Page, quarter: IVec2, parent: &mut Page) {
    Area { first: IVec2::ZERO, last: IVec2::splat(TILE / 2 - 1) }.each(|at| {
        let to = (quarter * TILE / 2 + at).as_usizevec2();
        parent[to.y][to.x] = average(page, at, 1);
    });
}

/// The mean of a page's square with this index, among those 2 to the power `bits` a side.
#[inline(always)]
fn average(page: &Page, index: IVec2, bits: usize) -> [u8; 4] {
    let (first, side) = (index.as_usizevec2() * (1 << bits), 1 << bits);
    let texels = page[first.y..][..side].iter().flat_map(|row| &row[first.x..][..side]);
    let sum = texels.fold(U16Vec4::splat(1 << (2 * bits - 1)), |sum, &texel| {
        sum + U8Vec4::from(texel).as_u16vec4()
    });
    (sum >> (2 * bits as u16)).as_u8vec4().into()
}

#[inline]
fn mean(values: [u8; 4]) -> u8 {
    let [a, b, c, d] = values;
    ((u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d) + 2) / 4) as u8
}
