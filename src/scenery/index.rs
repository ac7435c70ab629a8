//! Finds props by place. One tree holds them all and is seldom remade. Those that have strayed
//! from where it has them are in a second, small tree, which is remade whenever one moves.

use crate::physics::{Bounds, BoxTree, Ray};
use glam::DVec3;
use std::sync::Arc;

/// The whole tree is remade once this many strays, or a sixteenth of all props, have come to rest.
const MOST_RESTING_STRAYS: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Index {
    count: usize,
    all: Arc<BoxTree>,
    /// The numbers of the strays, in order.
    strays: Arc<[usize]>,
    stray_tree: Arc<BoxTree>,
}

impl Index {
    pub fn new(boxes: impl ExactSizeIterator<Item = Bounds>) -> Self {
        Self { count: boxes.len(), all: Arc::new(BoxTree::new(boxes)), ..Self::default() }
    }

    pub fn after_moving(&self, moved: &[usize], bounds: impl Fn(usize) -> Bounds) -> Self {
        let mut strays = [&self.strays, moved].concat();
        strays.sort();
        strays.dedup();
        if strays.len() - moved.len() > MOST_RESTING_STRAYS.max(self.count / 16) {
            return Self::new((0..self.count).map(bounds));
        }
        let stray_tree = Arc::new(BoxTree::new(strays.iter().copied().map(bounds)));
        Self { strays: strays.into(), stray_tree, ..self.clone() }
    }

    /// The props whose boxes pass a test that also passes every box around them.
    pub fn search(&self, wanted: impl Fn(&Bounds) -> bool + Copy) -> impl Iterator<Item = usize> {
        let in_place = |number: &usize| self.strays.binary_search(number).is_err();
        let strays = self.stray_tree.search(wanted).map(|stray| self.strays[stray]);
        self.all.search(wanted).filter(in_place).chain(strays)
    }

    /// The props whose boxes a ray crosses.
    pub fn along(&self, from: DVec3, way: DVec3, reach_m: f64) -> impl Iterator<Item = usize> {
        let ray = Ray::new(from.as_vec3a(), way.as_vec3a(), reach_m as f32);
        self.search(move |bounds| bounds.span(&ray).is_some())
    }
}
