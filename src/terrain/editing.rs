//! Going over the points of the lattice to change them.

use super::{Node, Part, TILE, Terrain};
use glam::{DVec2, IVec2};

/// The points from `first` to `last`, row by row.
#[inline]
pub fn points(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| IVec2::new(x, y)))
}

impl Terrain {
    /// The tiles that hold the map's points inside a box of the world's x and z.
    pub(super) fn tiles_within(
        &self,
        min: DVec2,
        max: DVec2,
    ) -> impl Iterator<Item = IVec2> + use<> {
        let (first, last) = self.lattice.points_within(min, max);
        points(first.div_euclid(IVec2::splat(TILE)), last.div_euclid(IVec2::splat(TILE)))
    }

    /// A tile's points that are on the map.
    pub(super) fn points_of(&self, index: IVec2) -> impl Iterator<Item = IVec2> + use<> {
        points(index * TILE, (index * TILE + TILE - 1).min(self.lattice.last))
    }

    /// Offers each point of the map inside a box to `change`, with its x and z.
    pub(super) fn edit(&mut self, min: DVec2, max: DVec2, change: impl Fn(DVec2, Node) -> Node) {
        let within = self.lattice.points_within(min, max);
        self.tiles_within(min, max).for_each(|index| self.edit_part(index, within, &change));
    }

    pub(super) fn edit_tile(&mut self, index: IVec2, change: impl Fn(DVec2, Node) -> Node) {
        self.edit_part(index, (IVec2::ZERO, self.lattice.last), change);
    }

    /// A tile is made or copied only if one of its points does change.
    fn edit_part(
        &mut self,
        index: IVec2,
        (first, last): (IVec2, IVec2),
        change: impl Fn(DVec2, Node) -> Node,
    ) {
        let origin = index * TILE;
        let mut tile = self.edits.tile(index, Part::All).unwrap_or_default();
        let mut changed = false;
        points(first.max(origin), last.min(origin + TILE - 1)).for_each(|point| {
            let node = &mut tile[(point.y - origin.y) as usize][(point.x - origin.x) as usize];
            let after = change(self.lattice.xz(point), *node);
            changed |= std::mem::replace(node, after) != after;
        });
        if changed {
            self.edits.set_tile(index, &tile);
        }
    }
}
