//! The clipmap of craters and ruts. A texel of level 0 is a cell of the lattice, and holds half
//! the slope that edits have added along x and z, then [`Node::blast`] and [`Node::track`].

use super::block::{Block, differences, distinct};
use super::clipmap::{BLANK, Clipmap, Page, PageUpload, channel, slope};
use crate::terrain::{Edits, METRES_PER_STEP, Node, TILE, Terrain};
use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;
use std::array::from_fn;

/// The widest texels are 256 lattice cells: 8 to 15 m.
const LEVELS: usize = 9;

pub struct Marks {
    pub clipmap: Clipmap,
    shown: Edits,
    /// The pages of level 1 and up, wherever the ground is marked. Level 0 is the edits themselves.
    reduced: Vec<FxHashMap<IVec2, Box<Page>>>,
}

impl Marks {
    pub fn new(terrain: &Terrain, texels: u32) -> Self {
        let reduced = vec![FxHashMap::default(); LEVELS - 1];
        Self { clipmap: Clipmap::new(texels, LEVELS), shown: terrain.edits().cleared(), reduced }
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
                None => finest(terrain, index),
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

fn finest(terrain: &Terrain, index: IVec2) -> Option<Page> {
    let Block(nodes) = Block::gather(terrain.edits(), index)?;
    let cell_steps = terrain.lattice().spacing_m.as_vec2() / METRES_PER_STEP;
    Some(from_fn(|y| {
        from_fn(|x| {
            let corners = [nodes[y][x], nodes[y][x + 1], nodes[y + 1][x], nodes[y + 1][x + 1]];
            let slope = slope(corners.map(|node| f32::from(node.steps)), cell_steps) / 2.0;
            let mark = |of: fn(Node) -> u8| mean(corners.map(of));
            [channel(slope.x), channel(slope.y), mark(|node| node.blast), mark(|node| node.track)]
        })
    }))
}

/// Averages a page into one quarter of the page above it.
fn reduce(page: &Page, quarter: IVec2, parent: &mut Page) {
    let origin = (quarter * TILE / 2).as_usizevec2();
    for (rows, out) in page.as_chunks::<2>().0.iter().zip(&mut parent[origin.y..]) {
        for (x, texel) in out[origin.x..][..TILE as usize / 2].iter_mut().enumerate() {
            let four = [rows[0][2 * x], rows[0][2 * x + 1], rows[1][2 * x], rows[1][2 * x + 1]];
            *texel = from_fn(|channel| mean(four.map(|texel| texel[channel])));
        }
    }
}

#[inline]
fn mean(values: [u8; 4]) -> u8 {
    ((values.map(u16::from).iter().sum::<u16>() + 2) / 4) as u8
}
