//! Rubble on the GPU: each batch of fragments is one shape, with a part for each. From afar a
//! fragment is four triangles, and from further a few enlarged ones stand for them all.

use super::binding::Group;
use super::copies::{Copies, Posed};
use super::shape::{Shape, add_part};
use super::{Class, Frame, Gpu, Quality};
use crate::debris::{Batch, Fragment};
use crate::mesh::{Mesh, Vertex};
use rayon::prelude::*;
use std::sync::Arc;

/// How far each level may stray. The first that does leaves no fragment out.
const ERRORS_M: [f32; 6] = [0.0, 0.09, 0.13, 0.2, 0.35, 0.7];
/// Up to this error, stand-ins have flat faces, which take three times the vertices.
const FACETED_M: f32 = 0.15;
/// Stand-ins do not fit together, so a wall that falls in one piece keeps its shape this many times
/// as far off.
const IN_ONE_PIECE: f32 = 3.5;

pub struct Rubble {
    batches: Vec<Option<Shown>>,
    /// A fragment shares a stand-in with others if its radius is under this many times the error
    /// beyond the first level's.
    slight: f32,
}

struct Shown {
    batch: Arc<Batch>,
    solid: Copies,
    /// Whether its poses were last written for a moment between two ticks.
    between_ticks: bool,
    in_one_piece: bool,
}

impl Rubble {
    pub fn new(quality: Quality) -> Self {
        Self { batches: Vec::new(), slight: if quality == Quality::Low { 17.0 } else { 4.5 } }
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
            let in_one_piece = is_in_one_piece(batch);
            let kept = shown.take().filter(|shown| {
                shown.in_one_piece == in_one_piece && has_same_shapes(&shown.batch, batch)
            });
            let mut solid = kept.map_or_else(
                || solid(gpu, batch, masonry, self.slight, in_one_piece),
                |shown| shown.solid,
            );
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
            *shown = Some(Shown {
                batch: Arc::clone(batch),
                solid,
                between_ticks: earlier.is_some(),
                in_one_piece,
            });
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

/// Whether many fragments are still turned as the ones that broke off before them are.
fn is_in_one_piece(batch: &Batch) -> bool {
    let is_alike = |[a, b]: &&[Fragment; 2]| a.pose().rotation.dot(b.pose().rotation).abs() > 0.998;
    3 * batch.fragments().array_windows().filter(is_alike).count() > batch.fragments().len()
}

fn solid(
    gpu: &Gpu,
    batch: &Arc<Batch>,
    masonry: &Group,
    slight: f32,
    in_one_piece: bool,
) -> Copies {
    let (parts, batch) = (batch.fragments().len(), Arc::clone(batch));
    let stretch = if in_one_piece { IN_ONE_PIECE } else { 1.0 };
    let make = move |error_m| mesh(&batch, error_m, slight);
    let shape = Shape::on_demand(&ERRORS_M.map(|error_m| stretch * error_m), parts, masonry, make);
    Copies::new(gpu, shape, 1, Class::Rubble)
}

fn mesh(batch: &Batch, error_m: f32, slight: f32) -> Mesh {
    let (mut mesh, least_m) = (Mesh::default(), slight * (error_m - ERRORS_M[1]));
    for (part, shape) in batch.fragments().iter().map(Fragment::shape).enumerate() {
        let halvings = ((least_m / shape.radius_m()).powi(2) as usize).max(1).ilog2();
        if error_m == 0.0 {
            add_part(&mut mesh, part, |mesh| shape.append_mesh(mesh));
        } else if part.trailing_zeros() >= halvings {
            // In a heap they hide one another, so a stand-in needs less than their whole area.
            let stand_in = shape.stand_in((0.38 * halvings as f32).exp2());
            let stand_in = if error_m < FACETED_M { faceted(&stand_in) } else { stand_in };
            add_part(&mut mesh, part, |mesh| mesh.append(&stand_in));
        }
    }
    mesh
}

fn faceted(smooth: &Mesh) -> Mesh {
    let mut mesh = Mesh::default();
    for triangle in &smooth.triangles {
        let [a, b, c] = triangle.map(|corner| smooth.vertices[corner as usize]);
        let normal = (b.position - a.position).cross(c.position - a.position).normalize_or_zero();
        mesh.push_polygon([a, b, c].map(|corner| Vertex { normal, ..corner }));
    }
    mesh
}
