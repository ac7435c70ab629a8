//! Vehicles and props on the GPU. All that have one model are copies of one shape.

use super::copies::{Copies, Posed};
use super::shape::Shape;
use super::{Class, Frame, Gpu};
use crate::model::{Model, Part};
use crate::scenery::Prop;
use crate::world::State;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub struct Models {
    vehicles: Fleet,
    props: Fleet,
    /// Each batch of props as it was last placed, unless that was between two ticks.
    placed: Vec<Option<Arc<Vec<Prop>>>>,
}

/// Things of one class.
struct Fleet {
    kinds: Vec<Kind>,
    /// For each thing, its kind and which copy of that it is.
    members: Vec<(usize, usize)>,
}

pub struct Kind {
    pub copies: Copies,
    /// For each part, its pivot and its reach from there.
    pub parts: Vec<(glam::Vec3, f32)>,
}

impl Models {
    pub fn new(gpu: &Gpu, state: &State) -> Self {
        let vehicles = state.vehicles.iter().map(|vehicle| vehicle.model());
        let props = state.scenery.props().map(|prop| &**prop.model());
        Self {
            vehicles: Fleet::new(vehicles, |model, count| {
                Kind::new(gpu, model, count, Class::Vehicle)
            }),
            props: Fleet::new(props, |model, count| {
                Kind::new(gpu, &fused(model), count, Class::Prop)
            }),
            placed: vec![None; state.scenery.batches().len()],
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame, number: u64) {
        self.place_vehicles(frame, number);
        self.place_props(frame, number);
        let kinds = self.vehicles.kinds.iter_mut().chain(&mut self.props.kinds);
        kinds.for_each(|kind| kind.copies.upload(gpu));
    }

    pub fn all(&self) -> impl Iterator<Item = &Copies> {
        self.vehicles.kinds.iter().chain(&self.props.kinds).map(|kind| &kind.copies)
    }

    fn place_vehicles(&mut self, frame: &Frame, number: u64) {
        let pairs = frame.previous.vehicles.iter().zip(&frame.state.vehicles);
        for ((&(kind, copy), (before, after)), index) in
            self.vehicles.members.iter().zip(pairs).zip(0..)
        {
            let Kind { copies, parts } = &mut self.vehicles.kinds[kind];
            let poses = before.part_poses().into_iter().zip(after.part_poses());
            let poses = poses.map(|(from, to)| from.lerp(&to, frame.fraction));
            let soot = after.soot();
            let posed = (poses.zip(after.part_scales()).zip(&*parts))
                .map(|((pose, scale), &(_, radius))| Posed { pose, radius, scale, soot, index });
            copies.place(copy, number, posed);
        }
    }

    fn place_props(&mut self, frame: &Frame, number: u64) {
        let pairs = frame.previous.scenery.batches().iter().zip(frame.state.scenery.batches());
        let mut first = 0;
        for (placed, (earlier, batch)) in self.placed.iter_mut().zip(pairs) {
            let members = &self.props.members[first..];
            first += batch.len();
            let is_still = Arc::ptr_eq(earlier, batch);
            if is_still && placed.as_ref().is_some_and(|placed| Arc::ptr_eq(placed, batch)) {
                continue;
            }
            for (&(kind, copy), (before, after)) in members.iter().zip(earlier.iter().zip(&**batch))
            {
                let Kind { copies, parts } = &mut self.props.kinds[kind];
                let ((pivot, radius), scale) = (parts[0], after.scale());
                let mut pose = before.pose().lerp(&after.pose(), frame.fraction);
                pose.position = pose.point((pivot * scale).as_dvec3());
                copies.place(
                    copy,
                    number,
                    std::iter::once(Posed { scale, ..Posed::plain(pose, radius) }),
                );
            }
            *placed = is_still.then(|| Arc::clone(batch));
        }
    }
}

impl Fleet {
    fn new<'a>(
        things: impl Iterator<Item = &'a Model>,
        kind: impl Fn(&Model, usize) -> Kind + Sync,
    ) -> Self {
        let (mut numbers, mut counts) = (FxHashMap::default(), Vec::new());
        let member = |model: &'a Model| {
            let kind = *numbers.entry(std::ptr::from_ref(model)).or_insert_with(|| {
                counts.push((model, 0));
                counts.len() - 1
            });
            counts[kind].1 += 1;
            (kind, counts[kind].1 - 1)
        };
        let members = things.map(member).collect();
        Self {
            kinds: counts.par_iter().map(|&(model, count)| kind(model, count)).collect(),
            members,
        }
    }
}

impl Kind {
    pub fn new(gpu: &Gpu, model: &Model, count: usize, class: Class) -> Self {
        Self {
            copies: Copies::new(gpu, Shape::of_model(gpu, model), count, class),
            parts: model.parts.iter().map(|part| (part.pivot, part.mesh.radius())).collect(),
        }
    }
}

/// Nothing moves within a prop, so it is one part, about the middle of its box.
pub fn fused(model: &Model) -> Model {
    let ([min, max], mut mesh) = (model.bounds(), model.mesh());
    let pivot = min.midpoint(max);
    mesh.vertices.iter_mut().for_each(|vertex| vertex.position -= pivot);
    Model {
        parts: vec![Part { name: String::new(), pivot, mesh }],
        materials: model.materials.clone(),
        ..*model
    }
}
