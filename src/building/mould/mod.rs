//! A model as a building. Its triangles become *facets*: panels that wear the model's own surface,
//! and are cut into pentahedra like any other. A mould holds them at a width of 1, so it is made once
//! for all the buildings of one model.

mod facet;
mod thicken;

pub use facet::Facet;

use super::texture::BUILT_IN;
use crate::mesh::{Method, Target, Vertex, thin};
use crate::model::Model;
use crate::physics::Bounds;
use crate::scenario;
use glam::Vec3;
use image::RgbaImage;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;
use thicken::Blank;

/// A dense model is simplified to this many triangles for each square of its fragments' size, within
/// these counts.
const TRIANGLES_PER_SQUARE: f64 = 8.0;
const TRIANGLES: [usize; 2] = [3_000, 12_000];
/// All the buildings of a town share this many, which take about 300 MB.
const TOWN_TRIANGLES: usize = 500_000;
/// Of a model that cannot be simplified to within this many times its share, the largest are kept.
const MOST_EXCESS: usize = 4;
/// A triangle that is narrower than this part of its length is too thin to see or to cut.
const SLIVER: f32 = 1e-4;

/// The moulds of a town, and the pictures that they wear.
#[derive(Default)]
pub struct Moulds {
    /// By the address of the model.
    blanks: FxHashMap<usize, Vec<Blank>>,
    /// They are numbered after the built-in textures.
    pub pictures: Vec<Arc<RgbaImage>>,
}

impl Moulds {
    pub fn new(specs: &[scenario::Building]) -> Self {
        let modelled = || specs.iter().filter_map(|spec| Some((spec, spec.model.as_ref()?)));
        let share = TOWN_TRIANGLES / modelled().count().max(1);
        // For each model, the most fragments that any of its buildings has across its width.
        let mut finest: FxHashMap<usize, (&Model, f64)> = FxHashMap::default();
        let mut pictures = Vec::new();
        for (spec, model) in modelled() {
            let (_, across) = finest.entry(address(model)).or_insert_with(|| {
                add_pictures(model, &mut pictures);
                (model, 0.0)
            });
            *across = across.max(spec.size.0 / spec.fragment_size);
        }
        let mould = |(address, (model, across)): (usize, (&Model, f64))| {
            let wanted = (TRIANGLES_PER_SQUARE * unit_area(model) * across * across) as usize;
            let most = wanted.clamp(TRIANGLES[0], TRIANGLES[1]).min(share);
            (address, mould(model, most, &pictures))
        };
        Self { blanks: finest.into_par_iter().map(mould).collect(), pictures }
    }

    pub(super) fn of(&self, model: &Arc<Model>) -> &[Blank] {
        &self.blanks[&address(model)]
    }
}

pub fn address(model: &Arc<Model>) -> usize {
    Arc::as_ptr(model).addr()
}

/// Adds those of a model's pictures that are not among `pictures` yet.
pub fn add_pictures(model: &Model, pictures: &mut Vec<Arc<RgbaImage>>) {
    let mut seen: FxHashSet<_> = pictures.iter().map(Arc::as_ptr).collect();
    let worn = model.materials.iter().map(|material| &material.texture);
    pictures.extend(worn.filter(|picture| seen.insert(Arc::as_ptr(picture))).cloned());
}

/// The area that a model's facets have at a width of 1.
pub fn unit_area(model: &Model) -> f64 {
    let width = model.size().x;
    let scaled = model.triangles().map(|corners| corners.map(|at| at / width));
    scaled.filter_map(area).map(f64::from).sum()
}

/// A triangle's area, unless it is a sliver.
fn area([a, b, c]: [Vec3; 3]) -> Option<f32> {
    let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
    let doubled = (b - a).cross(c - a).length();
    (longest > SLIVER && doubled > SLIVER * longest * longest).then_some(doubled / 2.0)
}

/// About `most` facets at a width of 1, standing on the origin.
fn mould(model: &Model, most: usize, pictures: &[Arc<RgbaImage>]) -> Vec<Blank> {
    let mesh = thin(&model.mesh(), Target::Triangles(most), Method::Quadric);
    let [min, max] = model.bounds();
    let vertex = |index: u32| {
        let vertex = mesh.vertices[index as usize];
        Vertex { position: (vertex.position - min.midpoint(max)) / (max.x - min.x), ..vertex }
    };
    let measured = |corners: [Vertex; 3]| Some((area(corners.map(|it| it.position))?, corners));
    let triangles = mesh.triangles.iter().map(|triangle| triangle.map(vertex));
    let mut kept: Vec<_> = triangles.filter_map(measured).collect();
    kept.sort_by(|a, b| b.0.total_cmp(&a.0));
    kept.truncate(MOST_EXCESS * most);

    let base = Bounds::around(kept.iter().flat_map(|(_, it)| it.map(|at| at.position))).min.y;
    let blank = |(_, mut corners): (f32, [Vertex; 3])| {
        let material = &model.materials[corners[0].texture as usize];
        let number = pictures.iter().take_while(|it| !Arc::ptr_eq(it, &material.texture)).count();
        for corner in &mut corners {
            corner.position.y -= base;
            corner.texture = (BUILT_IN + number) as u32;
        }
        Blank::new(corners, material.two_sided)
    };
    thicken::thicken(kept.into_iter().map(blank).collect())
}
