//! A model as a solid, shared by all its copies. Spheres and rays meet its own triangles, so a
//! vehicle can pass through an arch; it meets the ground by its outermost points.
//!
//! Its frame is the model's, moved so that the middle of its box is the origin.

use crate::model::Model;
use crate::physics::{Bounds, BoxTree, Ray};
use glam::{Vec3, Vec3A, Vec3Swizzles};
use rayon::prelude::*;
use std::cell::Cell;
use std::sync::Arc;

/// The triangles in each box of the tree.
const LEAF: usize = 8;
/// What a model stands on is within this fraction of its height from its lowest point.
const SOLE: f32 = 0.1;

pub(super) struct Form {
    pub model: Arc<Model>,
    /// In the model's frame.
    pub centre: Vec3,
    pub size: Vec3,
    /// The box round what it stands on: a tree's trunk, but all of a house.
    pub sole: Bounds,
    /// Its furthest point in each of 98 directions.
    pub outposts: Vec<Vec3>,
    triangles: Vec<[Vec3; 3]>,
    tree: BoxTree,
}

impl Form {
    pub fn new(model: &Arc<Model>) -> Self {
        let [min, max] = model.bounds();
        let (centre, size) = (min.midpoint(max), max - min);
        let points: Vec<_> = model.points().map(|point| point - centre).collect();
        let sole_top = (SOLE - 0.5) * size.y + f32::EPSILON * size.max_element();
        let mut triangles: Vec<_> = model.triangles().map(|it| it.map(|at| at - centre)).collect();
        gather(&mut triangles);
        let leaves = triangles.chunks(LEAF);
        Self {
            model: Arc::clone(model),
            centre,
            size,
            sole: Bounds::around(points.iter().copied().filter(|point| point.y <= sole_top)),
            outposts: outposts(&points, size),
            tree: BoxTree::new(
                leaves.map(|leaf| Bounds::around(leaf.as_flattened().iter().copied())),
            ),
            triangles,
        }
    }

    fn leaf(&self, index: usize) -> impl Iterator<Item = [Vec3A; 3]> {
        self.triangles[index * LEAF..].iter().take(LEAF).map(|corners| corners.map(Vec3A::from))
    }

    /// The nearest point of the surface, if there is one within reach.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Vec3> {
        let (reach, mut nearest) = (Cell::new(reach), None);
        for leaf in self.tree.search(|bounds| bounds.meets_sphere(point, reach.get())) {
            for triangle in self.leaf(leaf) {
                let at = Vec3::from(nearest_on_triangle(triangle, point.into()));
                if at.distance(point) < reach.get() {
                    reach.set(at.distance(point));
                    nearest = Some(at);
                }
            }
        }
        nearest
    }

    /// How far a ray goes before it meets the surface, and the normal on its side there.
    pub fn cast(&self, ray: &Ray) -> Option<(f32, Vec3)> {
        let leaves = self.tree.search(|bounds| bounds.span(ray).is_some());
        let hits = leaves.flat_map(|leaf| self.leaf(leaf)).filter_map(|it| ray.pierce(it));
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

/// Orders triangles so that each leaf's lie close together, by halving them along the longest axis.
fn gather(triangles: &mut [[Vec3; 3]]) {
    if triangles.len() > LEAF {
        let axis = Bounds::around(triangles.iter().map(|[a, ..]| *a)).size().max_position();
        let half = (triangles.len() / 2).next_multiple_of(LEAF);
        triangles.select_nth_unstable_by(half, |[a, ..], [b, ..]| a[axis].total_cmp(&b[axis]));
        let (low, high) = triangles.split_at_mut(half);
        rayon::join(|| gather(low), || gather(high));
    }
}

/// The directions are those from the middle of its box to a five-by-five grid on each side.
fn outposts(points: &[Vec3], size: Vec3) -> Vec<Vec3> {
    let grid =
        (0..125).map(|k| Vec3::new((k % 5) as f32, (k / 5 % 5) as f32, (k / 25) as f32) - 2.0);
    let ways: Vec<_> = grid.filter(|way| way.abs().max_element() == 2.0).collect();
    let size = size.max(Vec3::splat(1e-3 * size.max_element()));
    let furthest = |&way: &Vec3| {
        let way = way / size;
        points
            .iter()
            .copied()
            .reduce(|best, at| if at.dot(way) > best.dot(way) { at } else { best })
    };
    let mut outposts: Vec<_> = ways.par_iter().filter_map(furthest).collect();
    outposts.sort_by_key(|at| at.yxz().to_array().map(f32::to_bits));
    outposts.dedup();
    outposts
}

fn nearest_on_triangle([a, b, c]: [Vec3A; 3], point: Vec3A) -> Vec3A {
    let (normal, sides) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
    if sides.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0) {
        return point - (point - a).project_onto_normalized(normal.normalize_or_zero());
    }
    let on_side = |(from, to): (Vec3A, Vec3A)| {
        let length_squared = from.distance_squared(to).max(f32::MIN_POSITIVE);
        from.lerp(to, ((point - from).dot(to - from) / length_squared).clamp(0.0, 1.0))
    };
    let nearer = |p: Vec3A, q: Vec3A| {
        if p.distance_squared(point) <= q.distance_squared(point) { p } else { q }
    };
    let [p, q, r] = sides.map(on_side);
    nearer(nearer(p, q), r)
}
