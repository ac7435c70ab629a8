//! The limits on what other simulators can make us do, and the count of what is left out.

use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

pub const MOST_ENTITIES: usize = 20_000;
/// So many at a time leave tracks, dust and wakes.
pub const MOST_TRACKERS: usize = 100;
/// A metre of a vehicle's tracks takes up to 2 kB, and is kept for good.
pub const MOST_TRACKS_M: f64 = 500_000.0;
/// The largest charge of the window's own tool.
pub const MOST_CHARGE_KG: f64 = 1000.0;

/// So many detonations, with so many kg of TNT between them.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Salvo(pub u32, pub f64);

impl Salvo {
    /// More would keep a tick from ending in time.
    pub const MOST_A_SECOND: Self = Self(100, 5000.0);
    /// Craters are kept for good.
    pub const MOST_IN_ALL: Self = Self(20_000, 500_000.0);

    /// With one more, unless that passes the `most`.
    pub fn with(self, charge_kg: f64, most: Self) -> Option<Self> {
        Some(Self(self.0 + 1, self.1 + charge_kg)).filter(|it| it.0 <= most.0 && it.1 <= most.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    Pdus,
    Entities,
    Detonations,
    Unused,
    OtherExercise,
    Malformed,
    Misplaced,
    OutOfOrder,
    Overflowed,
    EntitiesOverLimit,
    WithoutTracks,
    DetonationsOverLimit,
    ChargesCut,
    Unsent,
}

/// As scripts read them, in the order of [`Count`].
const NAMES: [&str; 14] = [
    "pdus",
    "entities",
    "detonations",
    "unused",
    "other_exercise",
    "malformed",
    "misplaced",
    "out_of_order",
    "overflowed",
    "entities_over_limit",
    "without_tracks",
    "detonations_over_limit",
    "charges_cut",
    "unsent",
];

/// [`Count::Entities`] and [`Count::WithoutTracks`] are as they stand; the others only grow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally([u64; NAMES.len()]);

impl Tally {
    pub fn add(&mut self, more: &Self) {
        self.0.iter_mut().zip(more.0).for_each(|(count, more)| *count += more);
    }

    /// The inverse of [`Self::counts`].
    pub fn of_counts(counts: &[(String, u64)]) -> Self {
        Self(NAMES.map(|name| counts.iter().find(|it| it.0 == name).map_or(0, |it| it.1)))
    }

    /// Every count, by its name.
    pub fn all(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
        NAMES.into_iter().zip(self.0)
    }

    /// Those that are not 0.
    pub fn counts(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
        self.all().filter(|&(_, count)| count > 0)
    }
}

impl Index<Count> for Tally {
    type Output = u64;

    fn index(&self, count: Count) -> &u64 {
        &self.0[count as usize]
    }
}

impl IndexMut<Count> for Tally {
    fn index_mut(&mut self, count: Count) -> &mut u64 {
        &mut self.0[count as usize]
    }
}
