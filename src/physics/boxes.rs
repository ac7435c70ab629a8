//! A tree of bounding boxes. It finds the buildings, props, panels or triangles that a sphere or a
//! ray may meet.

use crate::mesh::bounds;
use glam::{Affine3A, Vec3, Vec3A};

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let [min, max] = bounds(points.into_iter().map(Vec3A::from));
        Self { min, max }
    }

    pub fn enclosing<'a>(boxes: impl IntoIterator<Item = &'a Self>) -> Self {
        Self::around(boxes.into_iter().flat_map(|each| [each.min.into(), each.max.into()]))
    }

    pub fn grown(&self, margin_m: f32) -> Self {
        Self { min: self.min - margin_m, max: self.max + margin_m }
    }

    pub fn size(&self) -> Vec3 {
        (self.max - self.min).into()
    }

    pub fn corners(&self) -> [Vec3; 8] {
        let pick = |k: usize, axis: usize| [self.min, self.max][k >> axis & 1][axis];
        std::array::from_fn(|k| Vec3::new(pick(k, 0), pick(k, 1), pick(k, 2)))
    }

    /// The box around this one after a transformation.
    pub fn transformed(&self, transform: &Affine3A) -> Self {
        let middle = transform.transform_point3a(self.min.midpoint(self.max));
        let half = transform.matrix3.abs() * (self.max - self.min) / 2.0;
        Self { min: middle - half, max: middle + half }
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    pub fn meets_sphere(&self, centre: Vec3, radius_m: f32) -> bool {
        let centre = Vec3A::from(centre);
        centre.max(self.min).min(self.max).distance_squared(centre) <= radius_m * radius_m
    }

    /// The distances at which a ray enters and leaves the box, if it does within its reach.
    #[inline]
    pub fn span(&self, ray: &Ray) -> Option<(f32, f32)> {
        let (a, b) = ((self.min - ray.origin) * ray.inverse, (self.max - ray.origin) * ray.inverse);
        let enter = a.min(b).max_element().max(0.0);
        let leave = a.max(b).min_element().min(ray.reach_m);
        (enter <= leave).then_some((enter, leave))
    }
}

#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: Vec3A,
    pub direction: Vec3A,
    pub reach_m: f32,
    inverse: Vec3A,
}

impl Ray {
    #[inline]
    pub fn new(origin: Vec3A, direction: Vec3A, reach_m: f32) -> Self {
        let inverse = direction.recip().clamp(Vec3A::splat(-1e20), Vec3A::splat(1e20));
        Self { origin, direction, reach_m, inverse }
    }

    #[inline]
    pub fn at(&self, distance_m: f32) -> Vec3 {
        (self.origin + self.direction * distance_m).into()
    }

    /// How far it goes before it meets a triangle, and the normal on its side there.
    #[inline]
    pub fn pierce(&self, [a, b, c]: [Vec3A; 3]) -> Option<(f32, Vec3)> {
        /// Triangles are taken to be this much larger, so that no ray slips between two.
        const OVERLAP: f32 = 1e-4;
        let normal = (b - a).cross(c - a);
        let (facing, from_a) = (-self.direction.dot(normal), self.origin - a);
        let across = from_a.cross(self.direction) / facing;
        let (u, v, distance) =
            ((c - a).dot(across), (a - b).dot(across), from_a.dot(normal) / facing);
        let is_inside = u >= -OVERLAP && v >= -OVERLAP && u + v <= 1.0 + OVERLAP;
        (is_inside && (0.0..=self.reach_m).contains(&distance))
            .then(|| (distance, (normal * facing.signum()).normalize_or_zero().into()))
    }
}

/// The nodes lie in depth-first order, so a search needs no stack: it steps in, or skips past.
#[derive(Default)]
pub struct BoxTree {
    nodes: Vec<Node>,
}

struct Node {
    bounds: Bounds,
    /// The first node that is not below this one.
    after: u32,
    item: Option<u32>,
}

impl BoxTree {
    pub fn new(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        let mut items: Vec<_> = (0..).zip(boxes).collect();
        let mut tree = Self::default();
        if !items.is_empty() {
            tree.add(&mut items);
        }
        tree
    }

    fn add(&mut self, items: &mut [(u32, Bounds)]) {
        let bounds = Bounds::enclosing(items.iter().map(|(_, bounds)| bounds));
        let index = self.nodes.len();
        self.nodes.push(Node { bounds, after: 0, item: (items.len() == 1).then_some(items[0].0) });
        if items.len() > 1 {
            let middle = |item: &(u32, Bounds)| Vec3::from(item.1.min + item.1.max);
            let axis = Bounds::around(items.iter().map(middle)).size().max_position();
            items.sort_by(|a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
            let (low, high) = items.split_at_mut(items.len() / 2);
            self.add(low);
            self.add(high);
        }
        self.nodes[index].after = self.nodes.len() as u32;
    }

    /// The items whose boxes pass a test that also passes every box around them.
    #[inline]
    pub fn search(&self, wanted: impl Fn(&Bounds) -> bool) -> impl Iterator<Item = usize> {
        let mut next = 0;
        std::iter::from_fn(move || {
            loop {
                let node = self.nodes.get(next)?;
                if !wanted(&node.bounds) {
                    next = node.after as usize;
                    continue;
                }
                next += 1;
                if let Some(item) = node.item {
                    return Some(item as usize);
                }
            }
        })
    }
}
