//! What the grade of a coarse map's roads adds to each diamond's sphere. On its own coarser lattice
//! it is bounded as edits are. A smaller diamond lies flat on it, and is only shifted.

use super::block::{Block, differences};
use super::diamond::Diamond;
use super::edit_bounds::{EditBound, EditBounds};
use crate::terrain::{Edits, Grade};

pub struct GradeBounds {
    bits: i32,
    edits: Edits,
    bounds: EditBounds,
}

impl GradeBounds {
    pub fn measure(&Grade { bits, ref edits }: &Grade, top_level: i32) -> Self {
        let mut bounds = EditBounds::new(top_level - bits);
        bounds.update(edits, Block::touching(&differences(&edits.cleared(), edits)));
        Self { bits, edits: edits.clone(), bounds }
    }

    pub fn of(&self, diamond: Diamond) -> EditBound {
        let Self { bits, edits, bounds } = self;
        if diamond.level >= *bits {
            let (centre, level) = (diamond.centre >> *bits, diamond.level - bits);
            return bounds.of(Diamond { centre, level }, edits);
        }
        let under = bounds.within(0, diamond.window().squares(bits + 1), None, edits);
        EditBound { error_m: 0.0, ..under }
    }
}
