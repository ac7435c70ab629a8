//! Finds which way, and how far, each triangle of a model can be thickened. All that meet at a vertex
//! go inwards along one line from it, so corners are mitred and nothing comes out through the
//! surface. Nothing here needs the model to be closed, welded or wound one way.

use crate::mesh::Vertex;
use crate::physics::{Bounds, BoxTree, Ray};
use glam::{IVec3, Vec3};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// Vertices in one cube of this side are one, at a width of 1.
const WELD: f32 = 1e-4;
/// A line that enters a triangle at a flatter angle than this sine is no use to it.
const LEAST_SINE: f32 = 0.3;

/// A triangle of a mould.
pub struct Blank {
    /// Anticlockwise from outside. The side from the first to the second is the longest.
    pub corners: [Vertex; 3],
    /// How far each corner moves along the face, for each unit of depth.
    pub drifts: [Vec3; 3],
    /// The depth at which it would meet what comes from the other side.
    pub room: f32,
    /// Whether its winding may be wrong.
    two_sided: bool,
}

impl Blank {
    pub fn new(mut corners: [Vertex; 3], two_sided: bool) -> Self {
        let side = |k: usize| corners[k].position.distance(corners[(k + 1) % 3].position);
        let longest = Vec3::from([0, 1, 2].map(side)).max_position();
        corners.rotate_left(longest);
        Self { corners, drifts: [Vec3::ZERO; 3], room: f32::INFINITY, two_sided }
    }

    pub fn positions(&self) -> [Vec3; 3] {
        self.corners.map(|corner| corner.position)
    }

    pub fn normal(&self) -> Vec3 {
        let [a, b, c] = self.positions();
        (b - a).cross(c - a).normalize()
    }

    fn welds(&self) -> [IVec3; 3] {
        self.positions().map(|at| (at / WELD).round().as_ivec3())
    }

    /// Turns it to face the open air, and measures the room behind it. `cast` gives the distance
    /// that a ray goes before it meets another triangle.
    fn sound(&mut self, cast: impl Fn(Vec3, Vec3) -> f32) {
        let (corners, normal) = (self.positions(), self.normal());
        let middle = corners.iter().sum::<Vec3>() / 3.0;
        let [a, b, c] = corners.map(|corner| middle.lerp(corner, 0.6));
        let reaches = |way: Vec3| {
            let mut reaches = [middle, a, b, c].map(|from| cast(from, way));
            reaches.sort_by(f32::total_cmp);
            reaches
        };
        let mut behind = reaches(-normal);
        if self.two_sided && normal.y < LEAST_SINE && behind[0].is_infinite() {
            let before = reaches(normal);
            if before[2].is_finite() {
                self.corners.swap(0, 1);
                behind = before;
            }
        }
        // One short ray has most likely met an ornament that is sunk in the wall.
        self.room = behind[1] / 2.0;
        let normal = self.normal();
        for corner in &mut self.corners {
            corner.normal *= corner.normal.dot(normal).signum();
        }
    }
}

pub fn thicken(mut blanks: Vec<Blank>) -> Vec<Blank> {
    // A face that is given once for each side is one piece of masonry.
    let mut seen = FxHashSet::default();
    blanks.retain(|blank| {
        let mut welds = blank.welds().map(|weld| weld.to_array());
        welds.sort_unstable();
        seen.insert(welds)
    });
    let triangles: Vec<_> = blanks.iter().map(Blank::positions).collect();
    let tree = BoxTree::new(triangles.iter().map(|&corners| Bounds::around(corners)));
    blanks.par_iter_mut().for_each(|blank| {
        blank.sound(|from, way| {
            let ray = Ray::new((from + way * WELD).into(), way.into(), f32::MAX);
            let crossed = tree.search(|bounds| bounds.span(&ray).is_some());
            let hits = crossed.filter_map(|index| ray.pierce(triangles[index].map(Into::into)));
            hits.fold(f32::INFINITY, |nearest, (distance, _)| nearest.min(distance))
        });
    });
    mitre(&mut blanks);
    blanks
}

/// The line at a vertex is the mean of its faces' normals, each weighted by its angle there.
fn mitre(blanks: &mut [Blank]) {
    let mut lines: FxHashMap<IVec3, Vec3> = FxHashMap::default();
    for blank in &*blanks {
        let at = blank.positions();
        for (k, weld) in blank.welds().into_iter().enumerate() {
            let angle_rad = (at[(k + 1) % 3] - at[k]).angle_between(at[(k + 2) % 3] - at[k]);
            *lines.entry(weld).or_default() += blank.normal() * angle_rad;
        }
    }
    for blank in blanks {
        let normal = blank.normal();
        blank.drifts = blank.welds().map(|weld| {
            let line = lines[&weld].normalize_or_zero();
            let sine = line.dot(normal);
            if sine > LEAST_SINE { normal - line / sine } else { Vec3::ZERO }
        });
    }
}
