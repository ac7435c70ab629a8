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
    let blank = Default::default();
    let difference = |index: IVec2| {
        let [old, new] = [before, after].map(|edits| edits.tile(index).unwrap_or(&blank));
        let differs =
            |at: &IVec2| old[at.y as usize][at.x as usize] != new[at.y as usize][at.x as usize];
        let points =
            Area { first: IVec2::ZERO, last: IVec2::splat(TILE - 1) }.points().filter(differs);
        points
            .map(|at| index * TILE + at)
            .map(|point| Area { first: point, last: point })
            .reduce(Area::union)
    };
    after.changed_since(before).into_iter().filter_map(difference).collect()
}

pub fn distinct(mut indices: Vec<IVec2>) -> Vec<IVec2> {
    indices.sort_unstable_by_key(|index| (index.y, index.x));
    indices.dedup();
    indices
}
