//! Nested square windows round the eye, each with texels twice as wide as the last, that carry the
//! ground's slopes and marks to the shader. Lighting then stays the same while the mesh changes.
//! A window wraps round in its layer of the texture, so moving it rewrites only one edge.
//!
//! A texel of level n is 2ⁿ cells of the lattice wide in every clipmap, so their texels line up.

use super::diamond::Area;
use super::spheres::HORIZON_M;
use crate::terrain::{Lattice, TILE};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, IVec2};
use rayon::prelude::*;
use std::ops::Range;

/// Texels in rows: the unit in which a window moves and is rewritten.
pub type Page = [[[u8; 4]; TILE as usize]; TILE as usize];

/// Level ground with no marks.
pub const BLANK: Page = [[[128, 128, 0, 0]; TILE as usize]; TILE as usize];

/// A page and where it goes, as `shaders/upload_pages.wgsl` reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PageUpload {
    slot: IVec2,
    layer: u32,
    unused: u32,
    texels: Page,
}

pub struct Clipmap {
    /// Pages along a window's side.
    side: i32,
    levels: Range<usize>,
    windows: Vec<Window>,
}

struct Window {
    pages: Option<Area>,
    /// For each slot, whether it holds anything but [`BLANK`].
    filled: Vec<bool>,
}

/// A value from -1 to 1 as a texel's channel, with 0 exactly at 128.
#[inline]
pub fn channel(value: f32) -> u8 {
    (value.clamp(-1.0, 1.0) * 127.0 + 128.5) as u8
}

/// The world's x and z at a place in a page, given in its texels.
pub fn place_in_page(lattice: &Lattice, level: usize, index: IVec2, texels: DVec2) -> DVec2 {
    let cells = ((index * TILE).as_dvec2() + texels) * f64::from(1 << level);
    lattice.xz(IVec2::ZERO) + cells * lattice.spacing_m
}

/// The coarsest level whose texels are no wider than this, or else the finest.
pub fn level_within(lattice: &Lattice, width_m: f64) -> usize {
    (width_m / lattice.spacing_m.max_element()).log2() as usize
}

impl Clipmap {
    /// The texture's layers are `texels` a side, a power of two, and start blank.
    pub(super) fn new(texels: u32, levels: Range<usize>) -> Self {
        let side = texels as i32 / TILE;
        let window = |_| Window { pages: None, filled: vec![false; (side * side) as usize] };
        Self { side, windows: levels.clone().map(window).collect(), levels }
    }

    /// With levels from `first` until one reaches `reach` cells of the lattice from the eye.
    pub(super) fn reaching(texels: u32, first: usize, reach: f64) -> Self {
        let top = (reach / f64::from(texels / 2)).log2().ceil() as usize;
        Self::new(texels, first..top.max(first) + 1)
    }

    /// With levels from `first` until one reaches all the ground that is drawn.
    pub fn to_horizon(texels: u32, first: usize, lattice: &Lattice) -> Self {
        let reach = lattice.last.as_dvec2() + HORIZON_M / lattice.spacing_m;
        Self::reaching(texels, first, reach.max_element())
    }

    pub fn levels(&self) -> Range<usize> {
        self.levels.clone()
    }

    pub fn texels(&self) -> u32 {
        (self.side * TILE) as u32
    }

    /// Every window of a clipmap with so many texels a side reaches at least this many from the eye.
    pub fn reach_texels(texels: u32) -> u32 {
        (texels - TILE as u32) / 2 - 1
    }

    /// Centres a level's window on `eye`, given in cells of the lattice. Returns the pages that came
    /// into it, and those of `changed` that were in it already.
    pub fn shift(&mut self, level: usize, eye: DVec2, changed: &[IVec2]) -> Vec<IVec2> {
        let first = (eye / f64::from(TILE << level)).round().as_ivec2() - self.side / 2;
        let now = Area { first, last: first + self.side - 1 };
        let before = self.windows[level - self.levels.start].pages.replace(now);
        let kept = |index: IVec2| before.is_some_and(|before| before.holds(index));
        let mut stale: Vec<IVec2> =
            changed.iter().copied().filter(|&index| now.holds(index) && kept(index)).collect();
        if before.is_none_or(|before| before.first != first) {
            now.points().filter(|&index| !kept(index)).for_each(|index| stale.push(index));
        }
        stale
    }

    /// Shifts a level's window, and adds its stale pages to `uploads`.
    pub(super) fn update(
        &mut self,
        level: usize,
        eye: DVec2,
        changed: &[IVec2],
        page: impl Fn(IVec2) -> Option<Page> + Sync,
        uploads: &mut Vec<PageUpload>,
    ) {
        let (stale, layer) = (self.shift(level, eye, changed), level - self.levels.start);
        let pages: Vec<_> =
            stale.par_iter().with_min_len(32).map(|&index| page(index).map(Box::new)).collect();
        for (index, page) in stale.into_iter().zip(pages) {
            let slot = index & (self.side - 1);
            let filled = &mut self.windows[layer].filled[(slot.y * self.side + slot.x) as usize];
            if std::mem::replace(filled, page.is_some()) || *filled {
                let texels = page.map_or(BLANK, |page| *page);
                uploads.push(PageUpload { slot, layer: layer as u32, unused: 0, texels });
            }
        }
    }

    /// The uploads that bring every level to `eye`, where a page, given its level, never changes.
    pub(super) fn follow(
        &mut self,
        eye: DVec2,
        page: impl Fn(usize, IVec2) -> Option<Page> + Sync,
    ) -> Vec<PageUpload> {
        let mut uploads = Vec::new();
        for level in self.levels() {
            self.update(level, eye, &[], |index| page(level, index), &mut uploads);
        }
        uploads
    }
}
