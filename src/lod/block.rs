//! A tile's edits together with the first row and column of its neighbours: all the corners of its
//! 16 by 16 cells.

use super::diamond::Area;
use crate::terrain::{Edits, Node, Part, TILE};
use glam::IVec2;
use rayon::prelude::*;

pub const SIDE: usize = TILE as usize + 1;

/// Fewer blocks than this are not worth waking another thread for.
pub const BLOCKS_PER_TASK: usize = 64;

pub struct Block(pub [[Node; SIDE]; SIDE]);

impl Block {
    /// None where nothing has been done.
    pub fn gather(edits: &Edits, index: IVec2) -> Option<Self> {
        let (own, east) =
            (&edits.tile(index, Part::All), &edits.tile(index + IVec2::X, Part::WestEdge));
        let (south, south_east) = (
            &edits.tile(index + IVec2::Y, Part::NorthEdge),
            &edits.tile(index + 1, Part::NorthWestCorner),
        );
        own.as_ref().or(east.as_ref()).or(south.as_ref()).or(south_east.as_ref())?;
        let mut rows = [[Node::default(); SIDE]; SIDE];
        for (y, row) in rows.iter_mut().enumerate() {
            let (west, east, y) =
                if y < SIDE - 1 { (own, east, y) } else { (south, south_east, 0) };
            if let Some(tile) = west {
                row[..SIDE - 1].copy_from_slice(&tile[y]);
            }
            if let Some(tile) = east {
                row[SIDE - 1] = tile[y][0];
            }
        }
        Some(Self(rows))
    }

    /// The indices of the blocks that have a point in any of the areas.
    pub fn touching(areas: &[Area]) -> Vec<IVec2> {
        let blocks = |area: &Area| {
            Area { first: area.first - 1, last: area.last + 1 }
                .squares(TILE.ilog2() as i32)
                .points()
        };
        distinct(areas.iter().flat_map(blocks).collect())
    }
}

/// For each tile that differs between two snapshots, a box round the points that do.
pub fn differences(before: &Edits, after: &Edits) -> Vec<Area> {
    let difference = |index: IVec2| {
        let tile = |edits: &Edits| edits.tile(index, Part::All).unwrap_or_default();
        let (mut rows, mut columns) = (0_u16, 0_u16);
        for (y, (old, new)) in tile(before).iter().zip(&tile(after)).enumerate() {
            let differing = old
                .iter()
                .zip(new)
                .rev()
                .fold(0, |bits, (old, new)| bits << 1 | u16::from(old != new));
            (rows, columns) = (rows | u16::from(differing != 0) << y, columns | differing);
        }
        let corner =
            |bit: fn(u16) -> u32| index * TILE + IVec2::new(bit(columns) as i32, bit(rows) as i32);
        (rows != 0).then(|| Area { first: corner(u16::trailing_zeros), last: corner(u16::ilog2) })
    };
    after
        .changed_since(before)
        .into_par_iter()
        .with_min_len(BLOCKS_PER_TASK)
        .filter_map(difference)
        .collect()
}

pub fn distinct(mut indices: Vec<IVec2>) -> Vec<IVec2> {
    indices.sort_unstable_by_key(|index| (index.y, index.x));
    indices.dedup();
    indices
}
