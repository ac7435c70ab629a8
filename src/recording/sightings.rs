//! The entities of other simulators, thinned. A sighting lasts while one is there and looks the same.

use super::thinning::{self, Thinner};
use crate::physics::Pose;
use crate::remote::{EntityId, Guise, Remote};
use crate::stored::{Offset, SIGHTING_STEPS, Sighting};
use crate::vehicle::Posture;
use crate::world::State;
use glam::{DQuat, DVec3};

/// How far each number may stray, in its units: a few millimetres anywhere on a vehicle.
const SLACK: [f32; 8] = [5.0; 8];

/// Those of one span.
#[derive(Default)]
pub struct Sightings {
    /// In the order of their ids.
    present: Vec<Watch>,
    ended: Vec<Sighting>,
}

struct Watch {
    id: EntityId,
    guise: Guise,
    curves: [Thinner; 2],
}

fn units(remote: &Remote) -> [[f64; 8]; 2] {
    let Posture { pose: Pose { position: at, rotation: turn }, velocity, joints_rad, rolled_m } =
        remote.posture;
    let [a, b, c, d] = joints_rad;
    let mut values = [
        [at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, 0.0],
        [velocity.x, velocity.y, velocity.z, a, b, c, d, rolled_m],
    ];
    let pairs = values.as_flattened_mut().iter_mut().zip(SIGHTING_STEPS.as_flattened());
    pairs.for_each(|(value, step)| *value /= step);
    values
}

impl Watch {
    fn end(mut self) -> Sighting {
        Sighting {
            id: self.id.0,
            guise: self.guise.stored(),
            curves: self.curves.each_mut().map(Thinner::finish),
        }
    }
}

impl Sightings {
    /// Call it at every tick of the span.
    pub fn follow(&mut self, offset: Offset, remotes: &[Remote]) {
        let is_same =
            |watch: &Watch, remote: &Remote| (watch.id, watch.guise) == (remote.id, remote.guise);
        let extend = |watch: &mut Watch, remote| {
            watch
                .curves
                .iter_mut()
                .zip(units(remote))
                .for_each(|(curve, values)| curve.extend(offset, values));
        };
        // Up to the first that has come, gone or changed, none need move in the list.
        let same = self
            .present
            .iter()
            .zip(remotes)
            .take_while(|(watch, remote)| is_same(watch, remote))
            .count();
        self.present[..same]
            .iter_mut()
            .zip(remotes)
            .for_each(|(watch, remote)| extend(watch, remote));
        let mut others = self.present.split_off(same).into_iter().peekable();
        for remote in &remotes[same..] {
            while let Some(watch) =
                others.next_if(|watch| watch.id <= remote.id && !is_same(watch, remote))
            {
                self.ended.push(watch.end());
            }
            let mut watch = others.next_if(|watch| is_same(watch, remote));
            watch.iter_mut().for_each(|watch| extend(watch, remote));
            self.present.push(watch.unwrap_or_else(|| {
                let curves = units(remote).map(|values| Thinner::new(offset, values, SLACK));
                Watch { id: remote.id, guise: remote.guise, curves }
            }));
        }
        self.ended.extend(others.map(Watch::end));
    }

    pub fn into_stored(self) -> Vec<Sighting> {
        self.ended.into_iter().chain(self.present.into_iter().map(Watch::end)).collect()
    }
}

/// Shows the entities that were there at a tick.
pub fn play(sightings: &[Sighting], now: Offset, state: &mut State) {
    let shown = |Sighting { id, guise, curves }: &Sighting| {
        let values = |k: usize| {
            let reading = thinning::read(&curves[k], now).filter(|reading| reading.key >= now)?;
            Some(std::array::from_fn::<_, 8, _>(|lane| {
                reading.values[lane] * SIGHTING_STEPS[k][lane]
            }))
        };
        let (pose, [x, y, z, joints_rad @ .., rolled_m]) = (values(0)?, values(1)?);
        let pose = Pose {
            position: DVec3::from_slice(&pose),
            rotation: DQuat::from_slice(&pose[3..]).normalize(),
        };
        let posture = Posture { pose, velocity: DVec3::new(x, y, z), joints_rad, rolled_m };
        Some((EntityId(*id), Guise::restored(guise)?, posture))
    };
    state.show_remotes(sightings.iter().filter_map(shown));
}
