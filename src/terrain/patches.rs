//! Edits to and from a recording: the blocks of points that changed, and ruts as whole numbers.

use super::{Node, Rut, TILE, Terrain, Tile, Tread};
use crate::stored::Patch;
use bytemuck::Zeroable;
use glam::{I64Vec2, IVec2};
use rayon::prelude::*;

/// A stored rut's lengths are whole millimetres.
const UNITS_PER_M: f64 = 1000.0;
/// Fewer tiles than this are not worth waking another thread for.
const TILES_PER_TASK: usize = 64;

/// For each value of a point's `tyre`, the steps of its rut. Heights are stored without them, which
/// leaves nothing of a track but its marks.
pub type RutSteps = [i16; 256];

impl Rut {
    /// As a [`Stroke`](crate::stored::Stroke) has them.
    pub fn numbers(&self) -> [i64; 8] {
        let Self { from, to, width_m, load_kg, tread, rolled_m } = *self;
        let [x, z, to_x, to_z, rolled, width] = [from.x, from.y, to.x, to.y, rolled_m, width_m]
            .map(|m| (m * UNITS_PER_M).round() as i64);
        let tread = match tread {
            Tread::Tyre => 0,
            Tread::Links => 1,
        };
        [x, z, to_x - x, to_z - z, rolled, width, load_kg.round() as i64, tread]
    }

    pub fn of_numbers(&[x, z, east, south, rolled, width, load_kg, tread]: &[i64; 8]) -> Self {
        let from = I64Vec2::new(x, z);
        Self {
            from: from.as_dvec2() / UNITS_PER_M,
            to: from.wrapping_add(I64Vec2::new(east, south)).as_dvec2() / UNITS_PER_M,
            width_m: width as f64 / UNITS_PER_M,
            load_kg: load_kg as f64,
            tread: if tread == 0 { Tread::Tyre } else { Tread::Links },
            rolled_m: rolled as f64 / UNITS_PER_M,
        }
    }
}

/// The rows and columns of the points of the blocks that have a bit.
fn points_of(blocks: u16) -> impl Iterator<Item = (usize, usize)> {
    let blocks = (0..16).filter(move |block| blocks >> block & 1 != 0);
    blocks.flat_map(|block| (0..16).map(move |k| (block / 4 * 4 + k / 4, block % 4 * 4 + k % 4)))
}

fn unless_zero<T: Default + PartialEq>(values: impl Iterator<Item = T>) -> Vec<T> {
    let values: Vec<T> = values.collect();
    if values.iter().all(|value| *value == T::default()) { Vec::new() } else { values }
}

fn patch(tile: IVec2, [was, is]: &[Tile; 2], ruts: &RutSteps) -> Option<Patch> {
    let differs = |block: &usize| {
        let row = |tile: &Tile, row: usize| {
            bytemuck::cast::<[Node; 4], u128>(tile[block / 4 * 4 + row].as_chunks().0[block % 4])
        };
        (0..4).any(|k| row(was, k) != row(is, k))
    };
    let blocks = (0..16).filter(differs).fold(0, |bits, block| bits | 1 << block);
    let mut nodes = Vec::with_capacity(256);
    points_of(blocks).for_each(|(row, column)| nodes.push(is[row][column]));
    let mut last = 0;
    let excess = |node: &Node| {
        let steps = node.steps.wrapping_sub(ruts[usize::from(node.tyre)]);
        steps.wrapping_sub(std::mem::replace(&mut last, steps))
    };
    (blocks != 0).then(|| Patch {
        tile,
        blocks,
        steps: unless_zero(nodes.iter().map(excess)),
        soil: unless_zero(nodes.iter().map(|node| node.soil)),
        tyre: unless_zero(nodes.iter().map(|node| node.tyre)),
    })
}

impl Terrain {
    /// Presses ruts without that counting for [`Self::is_dug_since`].
    pub fn press_aside(&mut self, ruts: &[Rut]) {
        let writes = self.edits.writes;
        self.press_all(ruts);
        self.edits.writes = writes;
    }

    /// Whether it has been edited since an earlier snapshot.
    pub fn is_dug_since(&self, before: &Self) -> bool {
        self.edits.writes != before.edits.writes
    }

    pub fn patches_since(&self, before: &Self, ruts: &RutSteps) -> Vec<Patch> {
        let of = |&tile: &IVec2| {
            patch(
                tile,
                &[before, self].map(|it| it.edits.tile(tile).unwrap_or(Tile::zeroed())),
                ruts,
            )
        };
        let changed = self.edits.changed_since(&before.edits);
        changed.par_iter().with_min_len(TILES_PER_TASK).filter_map(of).collect()
    }

    pub fn restore(&mut self, patches: &[Patch], ruts: &RutSteps) {
        let lattice = self.lattice;
        let on_map =
            patches.iter().filter(|it| lattice.holds(it.tile.saturating_mul(IVec2::splat(TILE))));
        self.edits.change(on_map.map(|patch| (patch.tile, patch)), |tile, _, patch| {
            let mut steps = 0_i16;
            points_of(patch.blocks).enumerate().for_each(|(k, (row, column))| {
                let byte = |bytes: &[u8]| bytes.get(k).copied().unwrap_or(0);
                let (soil, tyre) = (byte(&patch.soil), byte(&patch.tyre));
                steps = steps.wrapping_add(patch.steps.get(k).copied().unwrap_or(0));
                tile[row][column] =
                    Node { steps: steps.wrapping_add(ruts[usize::from(tyre)]), soil, tyre };
            });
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
}
