//! The clipmap of craters and ruts. A texel of level 0 is a cell of the lattice, and holds its
//! [`Shape`], then the `blast` and the `track` of its nodes.

use super::block::{Block, differences, distinct};
use super::clipmap::{BLANK, Clipmap, Page, PageUpload, channel, slope};
use crate::terrain::{Edits, METRES_PER_STEP, TILE, Terrain};
use glam::{DVec2, IVec2, Vec2};
use rustc_hash::FxHashMap;
use std::array::from_fn;

/// The widest texels are 256 lattice cells: 8 to 15 m.
const LEVELS: usize = 9;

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
    /// The pages of level 1 and up, wherever the ground is marked. Level 0 is the edits themselves.
    reduced: Vec<FxHashMap<IVec2, Box<Page>>>,
}

impl Marks {
    pub fn new(terrain: &Terrain, texels: u32, shape: Shape) -> Self {
        let reduced = vec![FxHashMap::default(); LEVELS - 1];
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
        let eye = terrain.lattice().locate(eye);
        let mut uploads = Vec::new();
        for level in 0..LEVELS {
            let (below, above) = self.reduced.split_at_mut(level);
            let page = |index: IVec2| match below.last() {
                None => finest(terrain, index, self.shape),
                Some(pages) => pages.get(&index).map(|page| **page),
            };
            self.clipmap.update(level, eye, &changed, page, &mut uploads);
            if let Some(parents) = above.first_mut() {
                for &index in &changed {
                    let parent = parents.entry(index >> 1).or_insert_with(|| Box::new(BLANK));
                    reduce(&page(index).unwrap_or(BLANK), index & 1, parent);
                }
            }
            changed = distinct(changed.iter().map(|&index| index >> 1).collect());
        }
        uploads
    }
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
                mean([a.blast, b.blast, c.blast, d.blast]),
                mean([a.track, b.track, c.track, d.track]),
            );
            *texel = [channel(first_two.x), channel(first_two.y), blast, track];
        }
    }
    Some(page)
}

/// Averages a page into one quarter of the page above it.
fn reduce(page: &Page, quarter: IVec2, parent: &mut Page) {
    let origin = (quarter * TILE / 2).as_usizevec2();
    for (rows, out) in page.as_chunks::<2>().0.iter().zip(&mut parent[origin.y..]) {
        for (x, texel) in out[origin.x..][..TILE as usize / 2].iter_mut().enumerate() {
            let [a, b, c, d] =
                [rows[0][2 * x], rows[0][2 * x + 1], rows[1][2 * x], rows[1][2 * x + 1]];
            *texel = from_fn(|k| mean([a[k], b[k], c[k], d[k]]));
        }
    }
}

#[inline]
fn mean(values: [u8; 4]) -> u8 {
    let [a, b, c, d] = values;
    ((u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d) + 2) / 4) as u8
}
