//! What has been done to the ground, in a copy-on-write tree of small tiles. Untouched ground
//! takes no memory, a snapshot is one pointer, and two snapshots are compared by walking only the
//! branches whose pointers differ.

use glam::IVec2;
use serde::Serialize;
use std::sync::Arc;

/// Lattice points along a tile's side.
pub const TILE: i32 = 1 << TILE_BITS;
const TILE_BITS: i32 = 4;
/// A branch has 4 by 4 children: shallow enough to search, and small enough to copy every tick.
const BRANCH_BITS: i32 = 2;
const CHILDREN: usize = 1 << (2 * BRANCH_BITS);

/// What has been done to one point of the lattice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Node {
    /// The change of height, in units of [`super::METRES_PER_STEP`].
    pub steps: i16,
    /// Up to 128, how much thrown soil covers the ground; above it, how scorched that soil is.
    /// Its lowest bit is [`Self::TRENCH`].
    pub blast: u8,
    /// Up to 160, how near a tyre's middle has come; above it, the print of the tread.
    pub track: u8,
}

impl Node {
    /// Set in [`Self::blast`] where the soil came out of a trench and not a crater.
    pub const TRENCH: u8 = 1;

    pub fn is_trench(self) -> bool {
        self.blast & Self::TRENCH != 0
    }

    /// With soil thrown over a share `cover` of it. `blast` runs from 0 to 1, for 0 to 255.
    #[inline]
    pub(super) fn with_blast(self, blast: f32, cover: f32) -> Self {
        let blast = (255.0 * blast).max(f32::from(self.blast) * (1.0 - 0.5 * cover)) as u8;
        let trench = self.blast & (Self::TRENCH * u8::from(cover < 0.8));
        Self {
            blast: blast & !Self::TRENCH | trench,
            track: (f32::from(self.track) * (1.0 - cover)) as u8,
            ..self
        }
    }
}

/// Rows from north to south.
pub type Tile = [[Node; TILE as usize]; TILE as usize];

#[derive(Clone, Default, Serialize)]
enum Tree {
    #[default]
    Empty,
    Branch(Arc<[Tree; CHILDREN]>),
    Leaf(Arc<Tile>),
}

#[derive(Clone, Serialize)]
pub struct Edits {
    root: Tree,
    /// The root spans 2 to this power of tiles along each side.
    bits: i32,
}

#[inline]
fn child_index(tile: IVec2, bits_below: i32) -> usize {
    let digit = (tile >> bits_below) & ((1 << BRANCH_BITS) - 1);
    (digit.y << BRANCH_BITS | digit.x) as usize
}

impl Edits {
    pub(super) fn covering(last: IVec2) -> Self {
        let needed = 32 - (last.max_element() >> TILE_BITS).leading_zeros();
        Self { root: Tree::Empty, bits: needed.next_multiple_of(BRANCH_BITS as u32) as i32 }
    }

    /// The tile whose first point is `index * TILE`, if anything has touched it.
    #[inline]
    pub fn tile(&self, index: IVec2) -> Option<&Tile> {
        if (index.x | index.y) >> self.bits != 0 {
            return None;
        }
        let (mut tree, mut bits) = (&self.root, self.bits);
        loop {
            match tree {
                Tree::Empty => return None,
                Tree::Leaf(tile) => return Some(tile),
                Tree::Branch(children) => {
                    bits -= BRANCH_BITS;
                    tree = &children[child_index(index, bits)];
                }
            }
        }
    }

    #[inline]
    pub fn node(&self, point: IVec2) -> Node {
        let within = (point & (TILE - 1)).as_usizevec2();
        self.tile(point >> TILE_BITS).map_or_else(Node::default, |tile| tile[within.y][within.x])
    }

    #[inline]
    pub(super) fn steps(&self, point: IVec2) -> i16 {
        self.node(point).steps
    }

    /// The steps at `corner` and at the points east, south and south-east of it.
    #[inline]
    pub(super) fn cell_steps(&self, corner: IVec2) -> [i16; 4] {
        let within = corner & (TILE - 1);
        if within.max_element() == TILE - 1 {
            return [0, 1, 2, 3].map(|k| self.steps(corner + IVec2::new(k & 1, k >> 1)));
        }
        let (x, y) = (within.x as usize, within.y as usize);
        self.tile(corner >> TILE_BITS).map_or([0; 4], |tile| {
            [tile[y][x].steps, tile[y][x + 1].steps, tile[y + 1][x].steps, tile[y + 1][x + 1].steps]
        })
    }

    pub(super) fn tile_mut(&mut self, index: IVec2) -> &mut Tile {
        let (mut tree, mut bits) = (&mut self.root, self.bits);
        loop {
            match tree {
                Tree::Empty if bits == 0 => *tree = Tree::Leaf(Arc::default()),
                Tree::Empty => *tree = Tree::Branch(Arc::default()),
                Tree::Leaf(tile) => return Arc::make_mut(tile),
                Tree::Branch(children) => {
                    bits -= BRANCH_BITS;
                    tree = &mut Arc::make_mut(children)[child_index(index, bits)];
                }
            }
        }
    }

    /// The indices of all the tiles that have been touched.
    pub fn touched_tiles(&self) -> Vec<IVec2> {
        self.changed_since(&self.cleared())
    }

    /// The same map with nothing done to it.
    pub fn cleared(&self) -> Self {
        Self { root: Tree::Empty, bits: self.bits }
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
        (Tree::Leaf(a), Tree::Leaf(b)) if Arc::ptr_eq(a, b) => {}
        (Tree::Branch(a), Tree::Branch(b)) if Arc::ptr_eq(a, b) => {}
        (Tree::Leaf(_), _) | (_, Tree::Leaf(_)) => changed.push(index),
        _ => {
            for k in 0..CHILDREN {
                let digit =
                    IVec2::new(k as i32 & ((1 << BRANCH_BITS) - 1), k as i32 >> BRANCH_BITS);
                compare(child(ours, k), child(theirs, k), (index << BRANCH_BITS) + digit, changed);
            }
        }
    }
}
