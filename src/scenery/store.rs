//! Props to and from a recording.

use super::prop::Stage;
use super::{BATCH, Prop, Scenery};
use crate::physics::Body;
use crate::stored::{self, PropStage};
use std::sync::Arc;

impl Scenery {
    /// The props that are not as they were in an earlier snapshot.
    pub fn changes_since(&self, before: &Self) -> Vec<stored::Prop> {
        let Self { batches, awake: _, index: _ } = self;
        let pairs = batches.iter().zip(before.batches.iter()).enumerate();
        let props = pairs
            .filter(|(_, (now, was))| !Arc::ptr_eq(now, was))
            .flat_map(|(batch, (now, was))| (batch * BATCH..).zip(now.iter().zip(was.iter())));
        let moved = props.filter(|(_, (now, was))| (now.body, now.stage) != (was.body, was.stage));
        moved.map(|(number, (prop, _))| prop.stored(number as u32)).collect()
    }

    /// None if one of them is not in the scenario.
    pub fn restore(&mut self, props: &[stored::Prop]) -> Option<()> {
        for stored in props {
            let number = stored.number as usize;
            let mut prop = self.batches.get(number / BATCH)?.get(number % BATCH)?.clone();
            let (pose, velocity, spin) = (stored.pose.into(), stored.velocity, stored.spin);
            prop.body = Body { pose, velocity, spin, ..prop.body };
            prop.stage = match stored.stage {
                PropStage::Resting { ground_m } => Stage::Resting { ground_m },
                PropStage::Loose { calm_ticks } => Stage::Loose { calm_ticks },
                PropStage::Perched => Stage::Perched,
                PropStage::Subsiding { to } => Stage::Subsiding { to: to.into() },
            };
            self.replace(number, prop);
        }
        let mut moved: Vec<usize> = props.iter().map(|prop| prop.number as usize).collect();
        moved.sort_unstable();
        moved.dedup();
        self.index = self.index.after_moving(&moved, |number| self.prop(number).bounds());
        Some(())
    }
}

impl Prop {
    fn stored(&self, number: u32) -> stored::Prop {
        let Self { form: _, scale: _, home: _, body, stage } = *self;
        let stage = match stage {
            Stage::Resting { ground_m } => PropStage::Resting { ground_m },
            Stage::Loose { calm_ticks } => PropStage::Loose { calm_ticks },
            Stage::Perched => PropStage::Perched,
            Stage::Subsiding { to } => PropStage::Subsiding { to: to.into() },
        };
        stored::Prop {
            number,
            pose: body.pose.into(),
            velocity: body.velocity,
            spin: body.spin,
            stage,
        }
    }
}
