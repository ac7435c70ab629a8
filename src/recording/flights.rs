//! The motion of fragments, thinned. Only those that are not settled are looked at.

use super::thinning::{self, Reading, Thinner};
use crate::debris::{BATCH, Debris, Fragment};
use crate::physics::{Pose, TICK_S};
use crate::stored::{FLIGHT_STEP_M, FLIGHT_TURN_STEP, Flight, Offset, Rest};
use glam::{DQuat, DVec3};
use rayon::prelude::*;
use std::ops::RangeInclusive;

/// A fragment's centre strays by no more than this along each axis, and turning moves its furthest
/// corner by no more than that. With rounding, no point is 5 cm from where it was.
const STRAY_M: f64 = 0.015;
const TURNING_M: f64 = 0.02;
/// A chip turns as truly as a fragment of this radius.
const SMALLEST_M: f64 = 0.1;
/// Fewer batches than this are not worth waking another thread for.
const BATCHES_PER_TASK: usize = 8;

/// The flights of one span, for each batch of fragments.
#[derive(Default)]
pub struct Flights(Vec<Batch>);

struct Batch {
    /// Each with its fragment's number.
    aloft: Vec<(u32, Thinner)>,
    is_aloft: [bool; BATCH],
    ended: Vec<Flight>,
}

#[inline]
fn units(fragment: &Fragment) -> [f64; 8] {
    let Pose { position, rotation } = fragment.pose();
    let (at, turn) = (position * FLIGHT_STEP_M.recip(), rotation * FLIGHT_TURN_STEP.recip());
    [at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, 0.0]
}

fn begun(offset: Offset, number: usize, fragment: &Fragment) -> (u32, Thinner) {
    // Four errors of e in a quaternion turn it by up to 4e.
    let turn = TURNING_M / 4.0 / f64::from(fragment.shape().radius_m()).max(SMALLEST_M);
    let [along, turn] = [STRAY_M / FLIGHT_STEP_M, turn / FLIGHT_TURN_STEP].map(|it| it as f32);
    let slack = [along, along, along, turn, turn, turn, turn, 0.0];
    (number as u32, Thinner::new(offset, units(fragment), slack))
}

fn ended((fragment, thinner): &mut (u32, Thinner), rest: Option<Rest>) -> Flight {
    Flight { fragment: *fragment, pose: thinner.finish(), rest }
}

impl Flights {
    /// Call it at every tick of the span.
    pub fn follow(&mut self, offset: Offset, debris: &Debris) {
        let empty = || Batch { aloft: Vec::new(), is_aloft: [false; _], ended: Vec::new() };
        self.0.resize_with(debris.batches().len(), empty);
        let is_busy = |(number, batch): &(usize, &mut Batch)| {
            !batch.aloft.is_empty() || debris.unsettled_in(*number).next().is_some()
        };
        let busy: Vec<_> = self.0.iter_mut().enumerate().filter(is_busy).collect();
        let busy = busy.into_par_iter().with_min_len(BATCHES_PER_TASK);
        busy.for_each(|(number, batch)| batch.follow(offset, number, debris));
    }

    /// Adds where each settled fragment lies, for a keyframe.
    pub fn add_settled(&mut self, debris: &Debris) {
        for (number, fragment) in debris.fragments().enumerate() {
            if let rest @ Some(_) = fragment.stored_rest() {
                self.0[number / BATCH].ended.push(ended(&mut begun(0, number, fragment), rest));
            }
        }
    }

    pub fn into_stored(self) -> Vec<Flight> {
        let all = |batch: Batch| {
            batch
                .ended
                .into_iter()
                .chain(batch.aloft.into_iter().map(|mut it| ended(&mut it, None)))
        };
        self.0.into_iter().flat_map(all).collect()
    }
}

impl Batch {
    fn follow(&mut self, offset: Offset, number: usize, debris: &Debris) {
        let fragments = debris.batches()[number].fragments();
        self.aloft.retain_mut(|flight| {
            let place = flight.0 as usize % BATCH;
            flight.1.extend(offset, units(&fragments[place]));
            let Some(rest) = fragments[place].stored_rest() else { return true };
            self.ended.push(ended(flight, Some(rest)));
            self.is_aloft[place] = false;
            false
        });
        for place in debris.unsettled_in(number) {
            if !std::mem::replace(&mut self.is_aloft[place], true) {
                self.aloft.push(begun(offset, number * BATCH + place, &fragments[place]));
            }
        }
    }
}

/// Moves a fragment to the last of the `offsets`, if its flight is among them. None if there is no
/// such fragment.
pub fn play(flight: &Flight, offsets: &RangeInclusive<Offset>, debris: &mut Debris) -> Option<()> {
    let reading = thinning::read(&flight.pose, *offsets.end());
    let Some(Reading { values, per_tick, key }) = reading.filter(|it| it.key >= *offsets.start())
    else {
        return Some(());
    };
    let (rotation, length) = (DQuat::from_slice(&values[3..]), FLIGHT_TURN_STEP.recip());
    let pose = Pose {
        position: DVec3::from_slice(&values) * FLIGHT_STEP_M,
        rotation: rotation.normalize(),
    };
    let turn = DQuat::from_slice(&per_tick[3..]) / length * pose.rotation.conjugate();
    let rest = flight.rest.filter(|_| key <= *offsets.end());
    let moved = [DVec3::from_slice(&per_tick) * FLIGHT_STEP_M, 2.0 * turn.xyz()];
    let moving = moved.map(|moved| if rest.is_some() { DVec3::ZERO } else { moved / TICK_S });
    ((flight.fragment as usize) < debris.count())
        .then(|| debris.show(flight.fragment, pose, moving, rest))
}
