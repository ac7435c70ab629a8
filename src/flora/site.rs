//! The places where a plant may grow: one in each slot of a square lattice. The slots nest in
//! blocks of four, and one of each four stands for its block. Those that stand for large blocks are
//! a thin but even sample, which can be listed without looking at the rest.

use crate::random;
use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

/// Each has a lattice of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stratum {
    Trees,
    /// Bushes and stones.
    Undergrowth,
    Grass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Site {
    pub stratum: Stratum,
    /// Counted along the world's x and z.
    pub slot: IVec2,
}

impl Stratum {
    /// The side of a slot. That of the trees is a little less than a crown's width.
    pub fn spacing_m(self) -> f64 {
        match self {
            Self::Trees => 8.0,
            Self::Undergrowth => 4.0,
            Self::Grass => 0.25,
        }
    }
}

/// Which of its four parts stands for a block that is 2^`rank` slots wide.
fn chosen_part(rank: u32, block: IVec2) -> IVec2 {
    let bits = (random::white(rank.into(), block.x.into(), block.y.into()) * 2.0 + 2.0) as i32;
    2 * block + IVec2::new(bits & 1, bits >> 1 & 1)
}

impl Site {
    /// The one that stands for a block that is 2^`rank` slots wide.
    pub fn standing_for(stratum: Stratum, rank: u32, block: IVec2) -> Self {
        let slot = (1..=rank).rev().fold(block, |block, rank| chosen_part(rank, block));
        Self { stratum, slot }
    }

    /// Whether it stands for its block of that rank.
    pub fn has_rank(self, rank: u32) -> bool {
        (1..=rank).all(|rank| chosen_part(rank, self.slot >> rank) == self.slot >> (rank - 1))
    }

    /// The least x and z of its slot.
    pub fn corner(self) -> DVec2 {
        self.slot.as_dvec2() * self.stratum.spacing_m()
    }
}
