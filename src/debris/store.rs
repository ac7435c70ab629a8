//! Fragments to and from a recording, which holds their shapes and where they were.

use super::fragment::{Rest, Stage, Tumble};
use super::heap::{Bed, Heap, upper_side};
use super::{BATCH, Debris, Fragment, Shape, find, find_mut};
use crate::building::Piece;
use crate::physics::Pose;
use crate::stored::{self, FLIGHT_STEP_M};
use glam::{DVec3, IVec3};
use rayon::prelude::*;
use std::sync::Arc;

impl Debris {
    pub fn count(&self) -> usize {
        self.batches
            .last()
            .map_or(0, |last| (self.batches.len() - 1) * BATCH + last.fragments.len())
    }

    /// The fragments from the one with this number on.
    pub fn fragments_from(&self, first: usize) -> impl Iterator<Item = &Fragment> {
        (first..self.count()).map(|id| find(&self.batches, id as u32))
    }

    /// The places in a batch of those that are not settled, in order.
    pub fn unsettled_in(&self, batch: usize) -> impl Iterator<Item = usize> + use<> {
        self.awake[batch].indices()
    }

    /// Adds a fragment, which is then to be [shown](Self::show).
    pub fn restore(&mut self, shape: Arc<Shape>) {
        let (pose, velocity, spin, hinge) = Default::default();
        self.add(Fragment::new(Piece { shape, pose, velocity, spin, hinge }));
    }

    /// Puts a fragment where it was, with its velocity and spin or on what it lay. The heap is not
    /// kept up: see [`Self::heap_up`].
    pub fn show(&mut self, id: u32, pose: Pose, moving: [DVec3; 2], rest: Option<stored::Rest>) {
        let fragment = find_mut(&mut self.batches, id);
        let was_settled = matches!(fragment.stage, Stage::Settled(_));
        [fragment.body.velocity, fragment.body.spin] = moving;
        fragment.body.pose = pose;
        fragment.stage = rest.map_or(Stage::Loose(Tumble::default()), |rest| {
            Stage::Settled(Rest {
                pose,
                bed: rest.bed_m.map_or(Bed::Ground, |height_m| Bed::Raised(height_m.into())),
                support: pose.position + IVec3::from(rest.support).as_dvec3() * FLIGHT_STEP_M,
                ground_m: pose.position.y + f64::from(rest.ground) * FLIGHT_STEP_M,
            })
        });
        let (awake, place) = (&mut self.awake[id as usize / BATCH], id as usize % BATCH);
        if rest.is_some() {
            awake.remove(place)
        } else {
            awake.insert(place)
        }
        self.unsettled = self.unsettled + usize::from(was_settled) - usize::from(rest.is_some());
    }

    /// Makes the heap again from the fragments that lie in it, lowest first, so that they can be
    /// simulated on.
    pub fn heap_up(&mut self) {
        let Self { batches, awake: _, unsettled: _, heap, turn: _ } = self;
        let all = (0..).zip(batches.iter().flat_map(|batch| &batch.fragments));
        let mut lying: Vec<_> = all.filter_map(|(id, it)| Some((id, it, it.rest()?))).collect();
        lying.sort_by(|a, b| a.2.pose.position.y.total_cmp(&b.2.pose.position.y));
        *heap = Heap::default();
        for some in lying.chunks(16 * BATCH) {
            let top =
                |&(_, it, rest): &(u32, &Fragment, _)| upper_side(it, &it.shape.faces(), rest);
            for (&(id, fragment, _), top) in
                some.iter().zip(some.par_iter().map(top).collect::<Vec<_>>())
            {
                heap.lay(id, fragment, &top);
            }
        }
    }
}

impl Fragment {
    /// What it lies on, once it is settled.
    pub fn stored_rest(&self) -> Option<stored::Rest> {
        let Stage::Settled(Rest { pose, bed, support, ground_m }) = self.stage else { return None };
        Some(stored::Rest {
            bed_m: if let Bed::Raised(height_m) = bed { Some(height_m as f32) } else { None },
            support: ((support - pose.position) / FLIGHT_STEP_M).round().as_ivec3().into(),
            ground: ((ground_m - pose.position.y) / FLIGHT_STEP_M).round() as i32,
        })
    }
}
