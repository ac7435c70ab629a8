//! The world that a capture is played in: plain ground or open sea, put where its entities are, or
//! a scenario that the user supplies.

use super::survey::Place;
use super::{Capture, Feed, Hearing, Survey};
use crate::geo::{Geodetic, Georeference};
use crate::remote::{Footing, Struck};
use crate::scenario::{Document, Problem, Scenario, Sea, Source};
use crate::world::Loaded;
use glam::{DVec2, DVec3};
use std::sync::Arc;

/// What is further than this from the middle of the action is not given ground.
const FURTHEST_M: f64 = 1_000_000.0;
/// Entities wander between where they were first and last, so the map reaches this share further,
/// and then this far.
const WANDER: f64 = 1.5;
const MARGIN_M: f64 = 2000.0;
const SEA_DEPTH_M: f64 = 60.0;

/// A capture that is ready to be given its ground.
pub struct Staging {
    capture: Capture,
    survey: Survey,
    exercise: u8,
    /// The latitude and longitude of the middle of the action, and the side of a square that holds it.
    centre: [f64; 2],
    size_m: f64,
}

impl From<Place> for Geodetic {
    fn from(Place { lat, lon, alt_m }: Place) -> Self {
        Self { degrees: [lat, lon], height_m: alt_m }
    }
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len().saturating_sub(1) / 2).copied()
}

fn places(survey: &Survey) -> impl Iterator<Item = Geodetic> {
    let entities = survey.entities.iter().flat_map(|it| [it.trail.first, it.place.into()]);
    entities.chain(survey.detonations.iter().map(|it| it.place.into()))
}

/// The centre and the side of a square round the places that are near the most of them.
fn square(places: &[Geodetic]) -> Option<([f64; 2], f64)> {
    let points: Vec<DVec3> = places.iter().map(Geodetic::earth_centred).collect();
    let middle = [0, 1, 2].map(|axis| median(points.iter().map(|it| it[axis]).collect()));
    let middle = DVec3::from(middle.map(Option::unwrap_or_default));
    let nearness = |index: &usize| points[*index].distance(middle).to_bits();
    let typical = (0..points.len()).min_by_key(nearness)?;
    let map = Georeference::centred_on(places[typical].degrees);
    let near = places.iter().zip(&points).filter(|it| it.1.distance(points[typical]) < FURTHEST_M);
    let [min, max] = (near.filter_map(|(place, _)| map.xz_at(place.degrees)))
        .fold([DVec2::ZERO; 2], |[min, max], xz| [min.min(xz), max.max(xz)]);
    Some((map.latitude_longitude(min.midpoint(max))?, (max - min).max_element()))
}

impl Staging {
    /// Of the `exercise`, or else the busiest.
    pub fn new(capture: Capture, exercise: Option<u8>) -> Self {
        let mut survey = Survey::of(&capture, exercise);
        let chosen = exercise.unwrap_or(survey.busiest_exercise());
        if exercise.is_none() && survey.exercise_ids.len() > 1 {
            survey = Survey::of(&capture, Some(chosen));
        }
        let (centre, spread_m) = square(&Vec::from_iter(places(&survey))).unwrap_or_default();
        let size_m = (WANDER * spread_m + 2.0 * MARGIN_M).round();
        Self { capture, survey, exercise: chosen, centre, size_m }
    }

    /// Gives a scenario the ground that it does not name, and a place on the globe if it has none.
    pub fn set(&self, document: &mut Document) {
        if !document.names_ground() {
            self.lay_ground(&mut document.scenario);
        }
        let terrain = &mut document.scenario.terrain;
        if !matches!(terrain.source, Source::File(_)) {
            terrain.origin.get_or_insert(self.centre);
        }
    }

    /// It is sea if more is afloat than ashore, and is as high as most of those are.
    fn lay_ground(&self, scenario: &mut Scenario) {
        let heights_m = |footings: &[Footing], struck: Struck| -> Vec<f64> {
            let entities = self.survey.entities.iter();
            let entities = entities
                .filter(|it| footings.contains(&Footing::of(it.trail.identity.entity_type)));
            let bursts = self.survey.detonations.iter().filter(|it| it.struck == Some(struck));
            let heights_m: Vec<f64> = entities.map(|it| it.place.alt_m).collect();
            if heights_m.is_empty() { bursts.map(|it| it.place.alt_m).collect() } else { heights_m }
        };
        let ashore = heights_m(&[Footing::Wheels, Footing::Feet], Struck::Ground);
        let afloat = heights_m(&[Footing::Afloat], Struck::Water);
        let lowest_m = places(&self.survey).map(|place| place.height_m).fold(0.0, f64::min);
        let dives =
            |it: &&super::survey::Entity| matches!(it.trail.identity.entity_type, [1, 4, ..]);
        let height =
            if afloat.len() + self.survey.entities.iter().filter(dives).count() > ashore.len() {
                let level = median(afloat).unwrap_or_default();
                scenario.sea.get_or_insert(Sea { level, ..Sea::default() });
                level.min(lowest_m) - SEA_DEPTH_M
            } else {
                median(ashore).unwrap_or(lowest_m)
            };
        scenario.terrain.source = Source::Flat { size: self.size_m, height };
    }

    /// Has a loaded world hear the capture's first moment.
    pub fn start(self, loaded: &mut Loaded) -> Feed {
        let Self { capture, survey, exercise, centre, .. } = self;
        let (state, name) = (&mut loaded.state, capture.path.display());
        let hearing = Hearing::new(state, centre, exercise, None);
        let mut warnings = Vec::from_iter(capture.warning.clone());
        let is_on_map = |place| {
            hearing
                .locate(place)
                .is_ok_and(|(at, _)| state.terrain.grid().holds(DVec2::new(at.x, at.z)))
        };
        if survey.exercise_ids.iter().any(|&id| id != 0 && id != exercise) {
            let ids = &survey.exercise_ids;
            warnings.push(format!("{name} has the exercises {ids:?}, and {exercise} is played; `--dis-exercise` chooses"));
        }
        if places(&survey).next().is_none() {
            warnings.push(format!("{name} has no entity or detonation to show"));
        } else if !places(&survey).any(is_on_map) {
            let [latitude, longitude] = centre;
            warnings.push(format!("nothing in {name} is on the scene's map: it happens round \"{latitude:.5}, {longitude:.5}\""));
        }
        let expected = survey.entities.iter().map(|it| (it.trail.id, it.trail.identity.marking));
        state.remotes.expected = Arc::new(expected.collect());
        state.obey_all(capture.command_at(0, &hearing).as_slice());
        loaded.files.push(capture.path.clone());
        loaded.warnings.extend(warnings.into_iter().map(Problem::warning));
        Feed::Capture(capture, Box::new(hearing))
    }
}
