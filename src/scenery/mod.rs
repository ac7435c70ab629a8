//! Props: models that stand on the ground. All are solid. Blasts throw the small ones, vehicles
//! shove the light ones, and the large ones only subside with the ground. A prop at rest is never
//! read by a tick; `docs/models.md` has the rules and their figures.

mod disturb;
mod form;
mod index;
mod motion;
mod prop;
mod store;

pub use prop::Prop;

use crate::blast::Shell;
use crate::building::{Hit, Town};
use crate::physics::{Body, Contact};
use crate::scenario;
use crate::terrain::Terrain;
use form::Form;
use glam::DVec3;
use index::Index;
use motion::Around;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The props in a full batch.
const BATCH: usize = 256;
/// Fewer moving props than this are not worth waking another thread for.
const PROPS_PER_TASK: usize = 16;

/// A clone is a snapshot: it shares each batch until a prop in that batch moves.
#[derive(Clone, Default, Serialize)]
pub struct Scenery {
    batches: Arc<Vec<Arc<Vec<Prop>>>>,
    /// The numbers of the props that are not at rest on the ground.
    awake: BTreeSet<usize>,
    #[serde(skip)]
    index: Index,
}

impl Scenery {
    pub fn new(specs: &[scenario::Prop], terrain: &Terrain) -> Self {
        let mut forms = FxHashMap::default();
        let props = specs.iter().map(|spec| {
            let form = forms.entry(Arc::as_ptr(&spec.model));
            Prop::new(spec, form.or_insert_with(|| Arc::new(Form::new(&spec.model))), terrain)
        });
        let props: Vec<_> = props.collect();
        Self {
            batches: Arc::new(props.chunks(BATCH).map(|batch| Arc::new(batch.to_vec())).collect()),
            awake: BTreeSet::new(),
            index: Index::new(props.iter().map(Prop::bounds)),
        }
    }

    /// The props in the scenario's order, which they keep.
    pub fn batches(&self) -> &[Arc<Vec<Prop>>] {
        &self.batches
    }

    pub fn props(&self) -> impl Iterator<Item = &Prop> {
        self.batches.iter().flat_map(|batch| batch.iter())
    }

    pub fn is_at_rest(&self) -> bool {
        self.awake.is_empty()
    }

    fn prop(&self, number: usize) -> &Prop {
        &self.batches[number / BATCH][number % BATCH]
    }

    fn replace(&mut self, number: usize, prop: Prop) {
        if prop.is_at_rest() {
            self.awake.remove(&number);
        } else {
            self.awake.insert(number);
        }
        let batch = &mut Arc::make_mut(&mut self.batches)[number / BATCH];
        Arc::make_mut(batch)[number % BATCH] = prop;
    }

    /// The props that may lie within a distance of a point, with their numbers.
    fn near(&self, point: DVec3, reach_m: f64) -> impl Iterator<Item = (usize, &Prop)> {
        let (point, reach_m) = (point.as_vec3(), reach_m as f32);
        let numbers = self.index.search(move |bounds| bounds.meets_sphere(point, reach_m));
        numbers.map(|number| (number, self.prop(number)))
    }

    /// The deepest overlap of a sphere with any prop.
    pub fn touch(&self, centre: DVec3, radius_m: f64) -> Option<Contact> {
        self.touch_among(centre, radius_m, |_, _| true)
    }

    /// The same, with the props that are too heavy for a vehicle to shove aside.
    pub fn touch_heavy(&self, vehicle: &Body, centre: DVec3, radius_m: f64) -> Option<Contact> {
        self.touch_among(centre, radius_m, |_, prop| !prop.is_light_for(vehicle))
    }

    fn touch_among(
        &self,
        centre: DVec3,
        radius_m: f64,
        counts: impl Fn(usize, &Prop) -> bool,
    ) -> Option<Contact> {
        let props = self.near(centre, radius_m).filter(|&(number, prop)| counts(number, prop));
        Contact::deepest(props.map(|(_, prop)| prop.touch(centre, radius_m)))
    }

    /// Where a ray with a unit `direction` first meets a prop.
    pub fn cast(&self, origin: DVec3, direction: DVec3, reach_m: f64) -> Option<Hit> {
        let crossed = self.index.along(origin, direction, reach_m);
        Hit::first(crossed.map(|number| self.prop(number).cast(origin, direction, reach_m)))
    }

    /// Runs one tick.
    pub fn tick(&mut self, shells: &[Shell], terrain: &Terrain, town: &Town, sea_m: Option<f64>) {
        shells.iter().for_each(|shell| self.throw(shell, town));
        let step = |&number: &usize| {
            let obstacle = |centre, radius_m| {
                let others = self.touch_among(centre, radius_m, |other, _| other != number);
                Contact::deepest([others, town.touch(centre, radius_m)])
            };
            let around = Around { terrain, sea_m, obstacle: &obstacle };
            Some((number, self.prop(number).stepped(&around)?))
        };
        // None of them sees another move, so the order is free.
        let awake = Vec::from_iter(self.awake.iter().copied());
        let moved: Vec<_> =
            awake.par_iter().with_min_len(PROPS_PER_TASK).filter_map(step).collect();
        if moved.is_empty() {
            return;
        }
        moved.into_iter().for_each(|(number, prop)| self.replace(number, prop));
        self.index = self.index.after_moving(&awake, |number| self.prop(number).bounds());
    }
}
