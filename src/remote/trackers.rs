//! The few remote entities that leave tracks, dust and wakes. Each has a whole vehicle, which is
//! led along behind it. One keeps its vehicle until it stops or goes.

use super::footing::Footing;
use super::tally::{MOST_TRACKERS, MOST_TRACKS_M};
use super::{EntityId, Form, Remote, find};
use crate::physics::TICK_S;
use crate::terrain::Rut;
use crate::vehicle::{Surroundings, Vehicle};
use glam::Vec3Swizzles;
use serde::Serialize;
use std::ops::Range;

/// What is slower is standing, and what is faster is not on wheels.
const TRACKING_M_S: Range<f64> = 0.1..60.0;
/// The treads are on the ground if their middle is this near it.
const GROUNDED_M: f64 = 0.3;

#[derive(Clone, Default, Serialize)]
pub(super) struct Trackers {
    /// In the order of their ids.
    vehicles: Vec<(EntityId, Vehicle)>,
    tracks_m: f64,
}

impl Trackers {
    pub fn vehicles(&self) -> impl Iterator<Item = &Vehicle> {
        self.vehicles.iter().map(|(_, vehicle)| vehicle)
    }

    /// Returns the ruts to press, and how many entities would leave tracks but may not.
    pub fn tick(
        &mut self,
        remotes: &[Remote],
        forms: &[Form],
        around: &Surroundings,
    ) -> (Vec<Rut>, usize) {
        let would_track = |remote: &&Remote| {
            matches!(remote.footing(), Footing::Wheels | Footing::Afloat)
                && !forms[remote.form()].is_symbol
                && TRACKING_M_S.contains(&remote.posture.velocity.length())
                && around.terrain.grid().holds(remote.posture.pose.position.xz())
        };
        let mut ruts = Vec::new();
        self.vehicles.retain_mut(|(id, vehicle)| {
            let found = find(remotes, *id).ok().map(|index| &remotes[index]).filter(would_track);
            let Some(Remote { posture, .. }) = found else { return false };
            let at = posture.pose.position;
            let moved_m = at.distance(vehicle.pose().position);
            let presses = moved_m < TRACKING_M_S.end * TICK_S
                && at.y < around.terrain.height(at.xz()) + GROUNDED_M
                && self.tracks_m < MOST_TRACKS_M;
            self.tracks_m += if presses { moved_m } else { 0.0 };
            ruts.extend(vehicle.lead(posture, presses, around));
            true
        });
        let mut wanting = 0;
        for remote in remotes.iter().filter(would_track) {
            wanting += 1;
            if self.vehicles.len() < MOST_TRACKERS
                && let Err(index) = self.vehicles.binary_search_by_key(&remote.id, |it| it.0)
            {
                self.vehicles.insert(index, (remote.id, remote.vehicle(forms, around.now)));
            }
        }
        let tracking = if self.tracks_m < MOST_TRACKS_M { self.vehicles.len() } else { 0 };
        (ruts, wanting - tracking)
    }
}
