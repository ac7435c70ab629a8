//! What has been done to the ground, in a copy-on-write tree of small tiles. Untouched ground
//! takes no memory, a snapshot is one pointer, and two snapshots are compared by walking only the
//! branches whose pointers differ. Tiles that have not been written lately are packed.

use super::node::{Node, TILE, Tile};
use super::packed::Packed;
use glam::IVec2;
use serde::Serialize;
use std::collections::VecDeque;
use std::sync::Arc;

const TILE_BITS: i32 = TILE.ilog2() as i32;
/// A branch has 4 by 4 children: shallow enough to search, and small enough to copy every tick.
const BRANCH_BITS: i32 = 2;
const CHILDREN: usize = 1 << (2 * BRANCH_BITS);
/// So many of the tiles last begun stay unpacked: enough for those under a thousand vehicles.
const WARM_TILES: usize = 8192;
/// They are listed in runs of this many, so that a snapshot copies only the last run.
const RUN: usize = 64;

#[derive(Clone, Default, Serialize)]
enum Tree {
    #[default]
    Empty,
    Branch(Arc<[Tree; CHILDREN]>),
    Warm(Arc<Tile>),
    Cold(Packed),
}

#[derive(Clone, Serialize)]
pub struct Edits {
    root: Tree,
    /// The root spans 2 to this power of tiles along each side.
    bits: i32,
    /// The tiles that are not packed, oldest first.
    warm: Arc<VecDeque<Arc<Vec<IVec2>>>>,
}

/// A part of a tile, as a bit for each of its blocks of 4 by 4 points.
#[derive(Clone, Copy)]
pub enum Part {
    All = 0xffff,
    NorthEdge = 0x000f,
    WestEdge = 0x1111,
    NorthWestCorner = 0x0001,
}

#[inline]
fn child_index(tile: IVec2, bits_below: i32) -> usize {
    let digit = (tile >> bits_below) & ((1 << BRANCH_BITS) - 1);
    (digit.y << BRANCH_BITS | digit.x) as usize
}

impl Tree {
    #[inline]
    fn steps(&self, point: IVec2) -> i16 {
        let within = (point & (TILE - 1)).as_usizevec2();
        match self {
            Self::Warm(tile) => tile[within.y][within.x].steps,
            Self::Cold(packed) => packed.steps(within.x, within.y),
            _ => 0,
        }
    }
}

impl Edits {
    pub(super) fn covering(last: IVec2) -> Self {
        let needed = 32 - (last.max_element() >> TILE_BITS).leading_zeros();
        Self {
            root: Tree::Empty,
            bits: needed.next_multiple_of(BRANCH_BITS as u32) as i32,
            warm: Arc::default(),
        }
    }

    /// The same map with nothing done to it.
    pub fn cleared(&self) -> Self {
        Self { root: Tree::Empty, bits: self.bits, warm: Arc::default() }
    }

    /// What holds the square of 2 to the power `bits` tiles a side that has this tile in it.
    #[inline]
    fn find(&self, index: IVec2, bits: i32) -> &Tree {
        let (mut tree, mut below) = (
            if (index.x | index.y) >> self.bits == 0 { &self.root } else { &Tree::Empty },
            self.bits,
        );
        while let Tree::Branch(children) = tree
            && below - BRANCH_BITS >= bits
        {
            below -= BRANCH_BITS;
            tree = &children[child_index(index, below)];
        }
        tree
    }

    /// False only if nothing has touched the square of 2 to the power `bits` tiles round this one.
    pub fn may_touch(&self, index: IVec2, bits: i32) -> bool {
        !matches!(self.find(index, bits), Tree::Empty)
    }

    /// At least a part of the tile whose first point is `index * TILE`, if anything has touched it.
    pub fn tile(&self, index: IVec2, part: Part) -> Option<Tile> {
        match self.find(index, 0) {
            Tree::Warm(tile) => Some(**tile),
            Tree::Cold(packed) => Some(packed.unpack(part as u16)),
            _ => None,
        }
    }

    pub fn node(&self, point: IVec2) -> Node {
        let within = (point & (TILE - 1)).as_usizevec2();
        match self.find(point >> TILE_BITS, 0) {
            Tree::Warm(tile) => tile[within.y][within.x],
            Tree::Cold(packed) => {
                packed.unpack(1 << (within.y / 4 * 4 + within.x / 4))[within.y][within.x]
            }
            _ => Node::default(),
        }
    }

    #[inline]
    pub fn steps(&self, point: IVec2) -> i16 {
        self.find(point >> TILE_BITS, 0).steps(point)
    }

    /// The steps at `corner` and at the points east, south and south-east of it.
    #[inline]
    pub(super) fn cell_steps(&self, corner: IVec2) -> [i16; 4] {
        let (east, south, south_east) = (corner + IVec2::X, corner + IVec2::Y, corner + 1);
        if (corner & (TILE - 1)).max_element() == TILE - 1 {
            return [
                self.steps(corner),
                self.steps(east),
                self.steps(south),
                self.steps(south_east),
            ];
        }
        match self.find(corner >> TILE_BITS, 0) {
            Tree::Empty => [0; 4],
            leaf => {
                [leaf.steps(corner), leaf.steps(east), leaf.steps(south), leaf.steps(south_east)]
            }
        }
    }

    fn leaf_mut(&mut self, index: IVec2) -> &mut Tree {
        let mut tree = &mut self.root;
        for below in (0..self.bits / BRANCH_BITS).rev() {
            if let Tree::Empty = tree {
                *tree = Tree::Branch(Arc::default());
            }
            let Tree::Branch(children) = tree else { unreachable!("tiles are only at the bottom") };
            tree = &mut Arc::make_mut(children)[child_index(index, below * BRANCH_BITS)];
        }
        tree
    }

    pub(super) fn set_tile(&mut self, index: IVec2, tile: &Tile) {
        let leaf = self.leaf_mut(index);
        if let Tree::Warm(warm) = leaf {
            return *Arc::make_mut(warm) = *tile;
        }
        *leaf = Tree::Warm(Arc::new(*tile));
        let runs = Arc::make_mut(&mut self.warm);
        match runs.back_mut().filter(|run| run.len() < RUN) {
            Some(run) => Arc::make_mut(run).push(index),
            None => runs.push_back(Arc::new(vec![index])),
        }
    }

    /// Call it once a tick. It packs the oldest warm tiles: a few, or more when many are waiting.
    pub(super) fn cool(&mut self) {
        for _ in 0..self.warm.len().saturating_sub(WARM_TILES / RUN).div_ceil(16) {
            for &index in
                Arc::make_mut(&mut self.warm).pop_front().iter().flat_map(|run| run.iter())
            {
                let leaf = self.leaf_mut(index);
                if let Tree::Warm(tile) = leaf
                    && let Some(packed) = Packed::new(tile)
                {
                    *leaf = Tree::Cold(packed);
                }
            }
        }
    }

    /// The indices of all the tiles that have been touched.
    pub fn touched_tiles(&self) -> Vec<IVec2> {
        self.changed_since(&self.cleared())
    }

    /// The indices of the tiles that are not shared with another snapshot, earlier or later.
    pub fn changed_since(&self, other: &Self) -> Vec<IVec2> {
        let mut changed = Vec::new();
        compare(&self.root, &other.root, IVec2::ZERO, &mut changed);
        changed
    }
}

fn compare(ours: &Tree, theirs: &Tree, index: IVec2, changed: &mut Vec<IVec2>) {
    fn child(tree: &Tree, k: usize) -> &Tree {
        if let Tree::Branch(children) = tree { &children[k] } else { &Tree::Empty }
    }
    match (ours, theirs) {
        (Tree::Empty, Tree::Empty) => {}
        (Tree::Warm(a), Tree::Warm(b)) if Arc::ptr_eq(a, b) => {}
        (Tree::Cold(a), Tree::Cold(b)) if Arc::ptr_eq(&a.0, &b.0) => {}
        (Tree::Branch(a), Tree::Branch(b)) if Arc::ptr_eq(a, b) => {}
        (Tree::Branch(_), _) | (_, Tree::Branch(_)) => {
            for k in 0..CHILDREN {
                let digit =
                    IVec2::new(k as i32 & ((1 << BRANCH_BITS) - 1), k as i32 >> BRANCH_BITS);
                compare(child(ours, k), child(theirs, k), (index << BRANCH_BITS) + digit, changed);
            }
        }
        _ => changed.push(index),
    }
}
