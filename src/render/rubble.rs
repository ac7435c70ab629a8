//! Rubble on the GPU: each batch of fragments is one shape, with a part for each. From afar a
//! fragment is four triangles, and from further a few enlarged ones stand for them all.

use super::binding::Group;
use super::copies::{Copies, Posed};
use super::shape::{Shape, add_part};
use super::{Class, Frame, Gpu, Quality};
use crate::debris::{Batch, Fragment};
use crate::mesh::Mesh;
use rayon::prelude::*;
use std::sync::Arc;

/// How far each level may stray.
const ERRORS_M: [f32; 6] = [0.0, 0.07, 0.11, 0.18, 0.35, 0.7];

pub struct Rubble {
    batches: Vec<Option<Shown>>,
    /// A fragment whose radius is under this many times the error shares a stand-in with others.
    slight: f32,
}

struct Shown {
    batch: Arc<Batch>,
    solid: Copies,
    /// Whether its poses were last written for a moment between two ticks.
    between_ticks: bool,
}

impl Rubble {
    pub fn new(quality: Quality) -> Self {
        Self { batches: Vec::new(), slight: if quality == Quality::Low { 12.0 } else { 4.5 } }
    }

    /// `number` is that of the frame.
    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame, masonry: &Group, number: u64) {
        let batches = frame.state.debris.batches();
        self.batches.resize_with(batches.len(), || None);
        let earlier = |index: usize| {
            let earlier = frame.previous.debris.batches().get(index);
            earlier.filter(|earlier| frame.fraction < 1.0 && !Arc::ptr_eq(earlier, &batches[index]))
        };
        let is_fresh = |index: usize, shown: &Shown| {
            Arc::ptr_eq(&shown.batch, &batches[index])
                && !shown.between_ticks
                && earlier(index).is_none()
        };
        let stale: Vec<_> = (self.batches.iter_mut().enumerate())
            .filter(|(index, shown)| !shown.as_ref().is_some_and(|shown| is_fresh(*index, shown)))
            .collect();
        stale.into_par_iter().with_min_len(4).for_each(|(index, shown)| {
            let (batch, earlier) = (&batches[index], earlier(index));
            let kept = shown.take().filter(|shown| has_same_shapes(&shown.batch, batch));
            let mut solid =
                kept.map_or_else(|| solid(gpu, batch, masonry, self.slight), |shown| shown.solid);
            let parts = batch.fragments().iter().enumerate().map(|(k, fragment)| {
                let before = earlier.and_then(|earlier| earlier.fragments().get(k));
                let pose = (before.filter(|before| is_same(before, fragment)))
                    .map_or(fragment.pose(), |before| {
                        before.pose().lerp(&fragment.pose(), frame.fraction)
                    });
                Posed::plain(pose, fragment.shape().radius_m())
            });
            solid.place(0, number, parts);
            solid.upload(gpu);
            *shown =
                Some(Shown { batch: Arc::clone(batch), solid, between_ticks: earlier.is_some() });
        });
    }

    pub fn all(&self) -> impl Iterator<Item = &Copies> {
        self.batches.iter().flatten().map(|shown| &shown.solid)
    }
}

fn is_same(a: &Fragment, b: &Fragment) -> bool {
    Arc::ptr_eq(a.shape(), b.shape())
}

fn has_same_shapes(a: &Batch, b: &Batch) -> bool {
    let (a, b) = (a.fragments(), b.fragments());
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
}

fn solid(gpu: &Gpu, batch: &Arc<Batch>, masonry: &Group, slight: f32) -> Copies {
    let (parts, batch) = (batch.fragments().len(), Arc::clone(batch));
    let shape =
        Shape::on_demand(&ERRORS_M, parts, masonry, move |error_m| mesh(&batch, slight * error_m));
    Copies::new(gpu, shape, 1, Class::Rubble)
}

/// Fragments with less than `least_m` for a radius share stand-ins. At 0 each is as it is.
fn mesh(batch: &Batch, least_m: f32) -> Mesh {
    let mut mesh = Mesh::default();
    for (part, shape) in batch.fragments().iter().map(Fragment::shape).enumerate() {
        // In a heap they hide one another, so a stand-in has the volume of those it stands for.
        let stands_for = ((least_m / shape.radius_m()).powi(2) as usize).max(1);
        if least_m == 0.0 {
            add_part(&mut mesh, part, |mesh| shape.append_mesh(mesh));
        } else if part.trailing_zeros() >= stands_for.ilog2() {
            let scale = ((1 << stands_for.ilog2()) as f32).cbrt();
            add_part(&mut mesh, part, |mesh| shape.append_rough_mesh(mesh, scale));
        }
    }
    mesh
}
