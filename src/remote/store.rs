//! How entities look, and what has been counted of them, to and from a recording.

use super::{EntityId, Force, Guise, Marking, Remotes};
use crate::stored::{self, Change, Numbered, numbered};
use std::sync::Arc;

numbered!(Force: Other = 0, Friendly = 1, Opposing = 2, Neutral = 3);

impl Guise {
    pub fn stored(&self) -> stored::Guise {
        let Self { marking, force, entity_type, damage, smoking_since, burning_since } = *self;
        let (marking, force) = (marking.as_str().into(), force.number());
        stored::Guise { marking, force, entity_type, damage, smoking_since, burning_since }
    }

    pub fn restored(stored: &stored::Guise) -> Option<Self> {
        let stored::Guise { ref marking, force, entity_type, damage, smoking_since, burning_since } =
            *stored;
        let (marking, force) = (Marking::new(marking.as_bytes()), Force::numbered(force)?);
        Some(Self { marking, force, entity_type, damage, smoking_since, burning_since })
    }
}

impl Remotes {
    /// All but the entities themselves. How they are reckoned on is not kept: a recording shows them.
    pub fn changes_since(&self, before: &Self) -> impl Iterator<Item = Change> {
        let counts = || self.tally.counts().map(|(name, count)| (name.into(), count)).collect();
        let expected = || self.expected.iter().map(|(id, it)| (id.0, it.as_str().into())).collect();
        let counts = (self.tally != before.tally).then(|| Change::Counts(counts()));
        let is_same =
            Arc::ptr_eq(&self.expected, &before.expected) || self.expected == before.expected;
        counts.into_iter().chain((!is_same).then(|| Change::Expected(expected())))
    }

    /// With none of the entities, so that a tick need not copy them.
    pub fn baseline(&self) -> Self {
        Self { tally: self.tally, expected: self.expected.clone(), ..Self::default() }
    }

    /// Whether a recording has put them there, so that they will never move or time out.
    pub fn are_shown(&self) -> bool {
        self.all.iter().any(|remote| remote.course.is_none())
    }

    pub fn restore_expected(&mut self, expected: &[([u16; 3], String)]) {
        let each = |(id, marking): &(_, String)| (EntityId(*id), Marking::new(marking.as_bytes()));
        self.expected = Arc::new(expected.iter().map(each).collect());
    }
}
