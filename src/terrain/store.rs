//! The ground to and from a recording. Edits are stored as what was added to each point, less the
//! rut that follows from its tyre's mark, so a track costs only those marks.

use super::rut_shape::RutShape;
use super::{Edits, Grid, Lattice, Node, Terrain, Tile};
use crate::geo::{GeoKeys, Georeference, KeyTags};
use crate::scenario::{Scenario, Soil};
use crate::stored::{self, Offset, Patch, numbered};
use bytemuck::Zeroable;
use glam::{DAffine2, IVec2};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

numbered!(Soil: Sand = 0, Loam = 1, Clay = 2, Snow = 3, Rock = 4);

/// A tyre moves the ground by no more steps than this, beyond its rut.
const SLIGHT_STEPS: u16 = 60;
/// Fewer tiles than this are not worth waking another thread for.
const TILES_PER_TASK: usize = 64;

/// For each value of a point's `tyre`, the steps of its rut.
pub type RutSteps = [i16; 256];

/// Gathers changes to the ground. A tyre marks a block of points over several ticks; they are kept
/// as one change, at the first, when the block is still under the tyre.
#[derive(Default)]
pub struct Patches {
    drafts: Vec<Draft>,
    /// The latest draft of each tile that has only tyres' marks.
    marked: FxHashMap<IVec2, usize>,
}

struct Draft {
    tile: IVec2,
    blocks: [Offset; 16],
    added: [[Node; 16]; 16],
}

/// The point with this place in this block.
fn point(block: usize, place: usize) -> (usize, usize) {
    (block / 4 * 4 + place / 4, block % 4 * 4 + place % 4)
}

fn sum(a: Node, b: Node) -> Node {
    let (soil, tyre) = (a.soil.wrapping_add(b.soil), a.tyre.wrapping_add(b.tyre));
    Node { steps: a.steps.wrapping_add(b.steps), soil, tyre }
}

fn difference(now: Node, was: Node, ruts: &RutSteps) -> Node {
    let rut = ruts[usize::from(now.tyre)].wrapping_sub(ruts[usize::from(was.tyre)]);
    let (soil, tyre) = (now.soil.wrapping_sub(was.soil), now.tyre.wrapping_sub(was.tyre));
    Node { steps: now.steps.wrapping_sub(was.steps).wrapping_sub(rut), soil, tyre }
}

impl Patches {
    pub fn note(&mut self, offset: Offset, before: &Edits, now: &Edits, ruts: &RutSteps) {
        let draft = |&tile: &IVec2| {
            let [was, is] = [before, now].map(|edits| edits.tile(tile).unwrap_or(Tile::zeroed()));
            let mut draft = Draft { tile, blocks: [0; 16], added: Tile::zeroed() };
            for block in 0..16 {
                let rows = |tile: &Tile| {
                    [0, 1, 2, 3].map(|row| tile[block / 4 * 4 + row].as_chunks::<4>().0[block % 4])
                };
                let [was, is]: [[Node; 16]; 2] = bytemuck::cast([rows(&was), rows(&is)]);
                if bytemuck::bytes_of(&was) != bytemuck::bytes_of(&is) {
                    draft.blocks[block] = offset + 1;
                    draft.added[block] = std::array::from_fn(|k| difference(is[k], was[k], ruts));
                }
            }
            (draft.blocks != [0; 16]).then(|| (draft.is_marks(), draft))
        };
        let changed = now.changed_since(before);
        if changed.len() < 2 * TILES_PER_TASK {
            return changed.iter().filter_map(draft).for_each(|draft| self.add(draft));
        }
        let drafts: Vec<_> = changed.par_iter().filter_map(draft).collect();
        drafts.into_iter().for_each(|draft| self.add(draft));
    }

    fn add(&mut self, (is_marks, draft): (bool, Draft)) {
        let next = self.drafts.len();
        let index = if is_marks {
            *self.marked.entry(draft.tile).or_insert(next)
        } else {
            self.marked.remove(&draft.tile);
            next
        };
        let Some(earlier) = self.drafts.get_mut(index) else { return self.drafts.push(draft) };
        for block in (0..16).filter(|&block| draft.blocks[block] != 0) {
            if earlier.blocks[block] == 0 {
                earlier.blocks[block] = draft.blocks[block];
            }
            earlier.added[block] =
                std::array::from_fn(|k| sum(earlier.added[block][k], draft.added[block][k]));
        }
    }

    pub fn into_stored(self) -> Vec<Patch> {
        self.drafts.iter().map(Draft::stored).collect()
    }
}

impl Draft {
    fn is_marks(&self) -> bool {
        let is_slight = |node: &Node| node.soil == 0 && node.steps.unsigned_abs() <= SLIGHT_STEPS;
        let nodes = self.added.as_flattened();
        nodes.iter().all(is_slight) && nodes.iter().any(|node| node.tyre != 0)
    }

    fn stored(&self) -> Patch {
        fn unless_zero<T: Default + PartialEq>(values: impl Iterator<Item = T>) -> Vec<T> {
            let values: Vec<T> = values.collect();
            if values.iter().all(|value| *value == T::default()) { Vec::new() } else { values }
        }
        let changed = self.added.iter().zip(self.blocks).filter(|&(_, offset)| offset != 0);
        let nodes: Vec<Node> = changed.flat_map(|(nodes, _)| *nodes).collect();
        let excess = |last: &mut i16, node: &Node| {
            Some(node.steps.wrapping_sub(std::mem::replace(last, node.steps)))
        };
        Patch {
            tile: self.tile,
            blocks: self.blocks,
            steps: unless_zero(nodes.iter().scan(0, excess)),
            soil: unless_zero(nodes.iter().map(|node| node.soil)),
            tyre: unless_zero(nodes.iter().map(|node| node.tyre)),
        }
    }
}

/// Adds to a tile those of a patch's blocks that are `due`.
fn apply(patch: &Patch, due: impl Fn(Offset) -> bool, tile: &mut Tile, ruts: &RutSteps) {
    let mut steps = 0_i16;
    for (rank, block) in (0..16).filter(|&block| patch.blocks[block] != 0).enumerate() {
        let is_due = due(patch.blocks[block]);
        for (place, k) in (0..16).zip(16 * rank..) {
            steps = steps.wrapping_add(patch.steps.get(k).copied().unwrap_or(0));
            if is_due {
                let [soil, tyre] =
                    [&patch.soil, &patch.tyre].map(|it| it.get(k).copied().unwrap_or(0));
                let (row, column) = point(block, place);
                let (was, node) = (tile[row][column], &mut tile[row][column]);
                *node = sum(was, Node { steps, soil, tyre });
                let rut = ruts[usize::from(node.tyre)].wrapping_sub(ruts[usize::from(was.tyre)]);
                node.steps = node.steps.wrapping_add(rut);
            }
        }
    }
}

impl Terrain {
    /// Makes the changes of each list that fall within its offsets.
    pub fn restore<'a>(
        &mut self,
        lists: impl Iterator<Item = (&'a [Patch], RangeInclusive<Offset>)>,
        ruts: &RutSteps,
    ) {
        let (lattice, mut tasks) = (self.lattice, Vec::new());
        for (patches, offsets) in lists {
            let due = move |block: Offset| block != 0 && offsets.contains(&(block - 1));
            let is_due = |patch: &&Patch| {
                lattice.holds(patch.tile.saturating_mul(IVec2::splat(super::TILE)))
                    && patch.blocks.into_iter().any(&due)
            };
            tasks.extend(
                patches.iter().filter(is_due).map(|patch| (patch.tile, (patch, due.clone()))),
            );
        }
        self.edits.change(tasks.into_iter(), |tile, _, (patch, due)| {
            apply(patch, due, tile, ruts);
            true
        });
    }

    /// Packs all of the edits now.
    pub fn chill(&mut self) {
        self.edits.pack(usize::MAX);
    }

    pub fn rut_steps(&self) -> RutSteps {
        std::array::from_fn(|tyre| self.edits.ruts.steps(tyre as u8))
    }

    /// All but its heights, its imagery's pixels, and what has been done to it since its roads.
    pub fn stored_map(&self, ruts: &RutSteps) -> stored::Map {
        let Self { grid, lattice, imagery, roads: _, grade: _, soil: _, edits: _ } = self;
        let georeference = grid.georeference.as_ref().map(|georeference| {
            let KeyTags { directory, doubles, ascii } =
                georeference.keys().to_tags().unwrap_or_default();
            let map_from_world = georeference.map_from_world().to_cols_array();
            stored::Georeference { directory, doubles, ascii, map_from_world }
        });
        stored::Map {
            size: grid.size,
            cell_m: grid.cell_m,
            georeference,
            halvings: lattice.halvings,
            rut_steps: ruts.to_vec(),
            imagery_knots: imagery.as_ref().map(|imagery| imagery.knots().to_vec()),
        }
    }

    /// The `grid` is already graded for the roads.
    pub fn restored(map: &stored::Map, grid: Grid, scenario: &Scenario) -> Self {
        let (soil, roads) = (scenario.terrain.soil, &scenario.roads);
        let lattice = Lattice::halved(&grid, map.halvings);
        let edits = Edits::covering(lattice.last, RutShape::of(soil));
        Self { lattice, edits, ..Self::new(grid, soil) }.along(roads)
    }
}

impl Grid {
    pub fn restored(map: &stored::Map, heights: Vec<f32>) -> Option<Self> {
        let georeference = map.georeference.as_ref().map(|stored| {
            let stored::Georeference { directory, doubles, ascii, map_from_world } = stored;
            let tags = KeyTags {
                directory: directory.clone(),
                doubles: doubles.clone(),
                ascii: ascii.clone(),
            };
            Georeference::new(GeoKeys::from_tags(&tags), DAffine2::from_cols_array(map_from_world))
        });
        let fits = map.size.min_element() >= 2
            && heights.len() as i64 == map.size.as_i64vec2().element_product()
            && (0..map.size.max_element().leading_zeros() as i32).contains(&map.halvings);
        fits.then_some(Self { size: map.size, cell_m: map.cell_m, heights, georeference })
    }
}
