//! A tile's edits together with the first row and column of its neighbours: all the corners of its
//! 16 by 16 cells.

use super::diamond::Area;
use crate::terrain::{Edits, Node, TILE};
use glam::IVec2;

pub const SIDE: usize = TILE as usize + 1;

pub struct Block(pub [[Node; SIDE]; SIDE]);

impl Block {
    /// None where nothing has been done.
    pub fn gather(edits: &Edits, index: IVec2) -> Option<Self> {
        let [own, east, south, south_east] =
            [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| edits.tile(index + step));
        own.or(east).or(south).or(south_east)?;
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

    pub fn area(index: IVec2) -> Area {
        Area { first: index * TILE, last: (index + 1) * TILE }
    }

    /// The indices of the blocks that differ between two snapshots, in either order.
    pub fn changed(before: &Edits, after: &Edits) -> Vec<IVec2> {
        let blank = Default::default();
        let mut blocks = Vec::new();
        for index in after.changed_since(before) {
            let [old, new] = [before, after].map(|edits| edits.tile(index).unwrap_or(&blank));
            let shares = [
                (IVec2::ZERO, true),
                (IVec2::Y, old[0] != new[0]),
                (IVec2::X, old.iter().zip(new).any(|(old, new)| old[0] != new[0])),
                (IVec2::ONE, old[0][0] != new[0][0]),
            ];
            blocks.extend(shares.iter().filter(|share| share.1).map(|share| index - share.0));
        }
        distinct(blocks)
    }
}

pub fn distinct(mut indices: Vec<IVec2>) -> Vec<IVec2> {
    indices.sort_unstable_by_key(|index| (index.y, index.x));
    indices.dedup();
    indices
}
