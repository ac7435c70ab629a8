//! What a capture holds, as `inspect` tells it and as the ground for it is chosen.

use super::pdu::{self, Message};
use super::{Capture, USUAL_EXERCISE};
use crate::geo::{Geodetic, heading_pitch_roll};
use crate::remote::{EntityId, Fix, Identity, Struck};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Default, Serialize)]
pub struct Survey {
    pub pdus: u64,
    /// By the number of the type.
    pub pdus_by_type: BTreeMap<u8, u64>,
    /// The commonest.
    pub dis_version: u8,
    /// The busiest first.
    pub exercise_ids: Vec<u8>,
    pub duration_s: f64,
    pub entity_count: usize,
    /// In the order in which they appear, each as it was last.
    pub entities: Vec<Entity>,
    pub fires: Vec<Event>,
    pub detonations: Vec<Event>,
}

#[derive(Serialize)]
pub struct Entity {
    pub id: String,
    pub marking: String,
    #[serde(rename = "type")]
    pub entity_type: String,
    pub updates: u64,
    pub last_time_s: f64,
    #[serde(flatten)]
    pub place: Place,
    /// From true north.
    pub heading_deg: f64,
    #[serde(skip)]
    pub(super) trail: Trail,
}

#[derive(Serialize)]
pub struct Event {
    pub time_s: f64,
    #[serde(flatten)]
    pub place: Place,
    #[serde(skip)]
    pub(super) struck: Option<Struck>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Place {
    pub lat: f64,
    pub lon: f64,
    pub alt_m: f64,
}

/// What is kept of an entity while the capture is read.
pub(super) struct Trail {
    pub id: EntityId,
    pub identity: Identity,
    pub first: Geodetic,
    last: (f64, Geodetic, glam::DQuat),
    updates: u64,
}

impl From<Geodetic> for Place {
    fn from(Geodetic { degrees: [lat, lon], height_m }: Geodetic) -> Self {
        Self { lat, lon, alt_m: height_m }
    }
}

impl From<Trail> for Entity {
    fn from(trail: Trail) -> Self {
        let (last_time_s, place, rotation) = trail.last;
        Self {
            id: trail.id.to_string(),
            marking: trail.identity.marking.as_str().into(),
            entity_type: trail.identity.entity_type.map(|number| number.to_string()).join(":"),
            updates: trail.updates,
            last_time_s,
            place: place.into(),
            heading_deg: heading_pitch_roll(place.level_from_earth() * rotation)[0],
            trail,
        }
    }
}

/// The values that have been counted, the commonest first.
fn by_count(counts: &[u64; 256]) -> Vec<u8> {
    let mut values: Vec<u8> = (0..=255).filter(|&value| counts[usize::from(value)] > 0).collect();
    values.sort_by_key(|&value| std::cmp::Reverse(counts[usize::from(value)]));
    values
}

impl Survey {
    /// Of one exercise, or of all.
    pub fn of(capture: &Capture, exercise: Option<u8>) -> Self {
        let mut survey = Self { duration_s: capture.duration_s(), ..Self::default() };
        let (mut versions, mut exercises) = ([0; 256], [0; 256]);
        let (mut trails, mut indices) = (Vec::<Trail>::new(), FxHashMap::default());
        for (time_s, pdu) in capture.pdus() {
            exercises[usize::from(pdu.exercise())] += 1;
            if exercise.is_some_and(|exercise| !pdu.is_in(exercise)) {
                continue;
            }
            versions[usize::from(pdu.version())] += 1;
            *survey.pdus_by_type.entry(pdu.kind()).or_default() += 1;
            let event = |place: Geodetic, struck| Event { time_s, place: place.into(), struck };
            match pdu::read(pdu) {
                Ok(Message::State(place, Fix { id, identity, pose, .. })) => {
                    let (identity, last) =
                        (identity.map(|it| it.0), (time_s, place, pose.rotation));
                    if let Some(&index) = indices.get(&id) {
                        let trail: &mut Trail = &mut trails[index];
                        trail.identity = identity.unwrap_or(trail.identity);
                        (trail.last, trail.updates) = (last, trail.updates + 1);
                    } else if let Some(identity) = identity {
                        indices.insert(id, trails.len());
                        trails.push(Trail { id, identity, first: place, last, updates: 1 });
                    }
                }
                Ok(Message::Fire { place, .. }) => survey.fires.push(event(place, None)),
                Ok(Message::Detonation(it)) => survey.detonations.push(event(it.place, it.struck)),
                Err(_) => {}
            }
        }
        Self {
            pdus: survey.pdus_by_type.values().sum(),
            dis_version: by_count(&versions).first().copied().unwrap_or_default(),
            exercise_ids: by_count(&exercises),
            entity_count: trails.len(),
            entities: trails.into_iter().map(Entity::from).collect(),
            ..survey
        }
    }

    pub(super) fn busiest_exercise(&self) -> u8 {
        self.exercise_ids.iter().copied().find(|&id| id != 0).unwrap_or(USUAL_EXERCISE)
    }
}
