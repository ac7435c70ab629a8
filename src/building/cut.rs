//! Cuts a panel into pentahedra. Points are strewn over its outline and joined into a constrained
//! Delaunay triangulation, and each triangle is carried through to the back. On the way the inner
//! points drift sideways, so that breaks are slanted; neighbours share their corners, so the
//! pentahedra still fill the panel exactly.

use super::outline::Outline;
use crate::random::white;
use crate::terrain::points;
use glam::{Affine2, IVec2, Vec2};
use spade::handles::FixedVertexHandle;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

/// How points are strewn.
#[derive(Clone, Copy)]
pub struct Grain {
    pub spacing_m: f32,
    /// From 0, an even pattern, to 1.
    pub disorder: f32,
    pub seed: u64,
}

/// The points of a cut: first those on the rim, each with the side that leaves it.
pub struct Points {
    at: Vec<Vec2>,
    rim: Vec<[usize; 2]>,
    rings: usize,
}

impl Points {
    pub fn strew(outline: &Outline, grain: Grain) -> Self {
        let mut points = Self { at: Vec::new(), rim: Vec::new(), rings: 0 };
        for ring in outline.rings() {
            points.follow(ring, grain);
        }
        points.fill(outline, grain);
        points
    }

    fn follow(&mut self, ring: impl Iterator<Item = [Vec2; 2]>, grain: Grain) {
        let first = self.at.len();
        for [a, b] in ring {
            let steps = (a.distance(b) / grain.spacing_m).round().max(1.0);
            self.at.push(a);
            for step in 1..steps as u32 {
                let slip = 0.3 * grain.disorder * white(grain.seed, self.at.len() as i64, -1);
                self.at.push(a + (b - a) * ((step as f32 + slip) / steps));
            }
        }
        let end = self.at.len();
        self.rim.extend((first..end).map(|k| [k, if k + 1 == end { first } else { k + 1 }]));
        self.rings += 1;
    }

    fn fill(&mut self, outline: &Outline, grain: Grain) {
        let [min, max] = outline.extent();
        let steps = ((max - min) / grain.spacing_m).round();
        for node in points(IVec2::ONE, steps.as_ivec2() - 1) {
            let noise =
                |k: i32| grain.disorder * white(grain.seed, (3 * node.x + k).into(), node.y.into());
            let slip = 0.42 * Vec2::new(noise(0), noise(1));
            let at = min + (max - min) * (node.as_vec2() + slip) / steps;
            // Leaving some out makes larger pentahedra among the small.
            let kept = noise(2) < 0.7 && outline.contains(at);
            if kept && outline.nearest_on_rim(at).distance(at) > 0.35 * grain.spacing_m {
                self.at.push(at);
            }
        }
    }

    /// How many triangles they make, by Euler's formula.
    pub fn triangle_count(&self) -> usize {
        2 * self.at.len() - self.rim.len() + 2 * self.rings - 4
    }
}

#[derive(Clone, Copy)]
pub struct Triangle {
    /// Anticlockwise.
    pub corners: [u32; 3],
    /// The triangle across the side that leaves each corner, unless that side is on the rim.
    pub neighbours: [Option<u32>; 3],
}

pub struct Cut {
    /// Where each point lies on the front face and on the back.
    pub points: Vec<[Vec2; 2]>,
    pub triangles: Vec<Triangle>,
}

impl Cut {
    /// With its inner points adrift, each its own way.
    pub fn slanted(outline: &Outline, grain: Grain) -> Self {
        let points = Points::strew(outline, grain);
        let mut cut = Self::through(&points, Affine2::IDENTITY);
        cut.slant(points.rim.len(), grain);
        cut
    }

    /// The numbers of its triangles.
    pub fn all(&self) -> std::ops::Range<u32> {
        0..self.triangles.len() as u32
    }

    /// With all its points moved together on their way to the back.
    pub fn mitred(outline: &Outline, grain: Grain, back_from_front: Affine2) -> Self {
        Self::through(&Points::strew(outline, grain), back_from_front)
    }

    fn through(points: &Points, back_from_front: Affine2) -> Self {
        let both = |&at: &Vec2| [at, back_from_front.transform_point2(at)];
        Self { points: points.at.iter().map(both).collect(), triangles: triangulate(points) }
    }

    /// No corner drifts as far as half the least height of its triangles, so none turns over.
    fn slant(&mut self, first_inner: usize, grain: Grain) {
        let mut room_m = vec![grain.spacing_m; self.points.len()];
        for triangle in &self.triangles {
            let [a, b, c] = self.corners(triangle, 0.0);
            let longest_m = a.distance(b).max(b.distance(c)).max(c.distance(a));
            for corner in triangle.corners {
                let room_m = &mut room_m[corner as usize];
                *room_m = room_m.min(2.0 * area([a, b, c]) / longest_m);
            }
        }
        for (k, [_, back]) in self.points.iter_mut().enumerate().skip(first_inner) {
            let way = Vec2::from([-2, -3].map(|row| white(grain.seed, k as i64, row)));
            *back += way.normalize_or_zero() * 0.45 * grain.disorder * room_m[k];
        }
    }

    /// A triangle's corners, `depth` of the way from the front to the back.
    #[inline]
    pub fn corners(&self, triangle: &Triangle, depth: f32) -> [Vec2; 3] {
        let at = |k: usize| {
            let [front, back] = self.points[triangle.corners[k] as usize];
            front + (back - front) * depth
        };
        [at(0), at(1), at(2)]
    }

    /// The mean area of a pentahedron's sections. Were its sides twisted smoothly the sections would
    /// vary as a square, for which Simpson's rule is exact; each side's fold adds half a tetrahedron.
    pub fn mean_area(&self, triangle: &Triangle) -> f32 {
        let section = |depth| area(self.corners(triangle, depth));
        let fold = |k: usize| {
            let ends = [k, (k + 1) % 3].map(|k| triangle.corners[k]);
            let [[a, a_back], [b, b_back]] = ends.map(|end| self.points[end as usize]);
            let twist = (b_back - a_back).perp_dot(b - a) / 12.0;
            if ends[0] < ends[1] { twist } else { -twist }
        };
        (section(0.0) + 4.0 * section(0.5) + section(1.0)) / 6.0 + (0..3).map(fold).sum::<f32>()
    }
}

/// The corners of the side between two points, each as a point and 0 for its front or 1 for its
/// back. The side is folded from the first corner to the third, alike for both its pentahedra.
pub fn side_corners([from, to]: [u32; 2]) -> [(u32, usize); 4] {
    let mut corners = [(from, 0), (from, 1), (to, 1), (to, 0)];
    corners.rotate_left(usize::from(from > to));
    corners
}

pub fn area([a, b, c]: [Vec2; 3]) -> f32 {
    (b - a).perp_dot(c - a) / 2.0
}

pub fn sides([a, b, c]: [Vec2; 3]) -> [[Vec2; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// The triangles on the left of the rim, found by spreading inwards from it.
fn triangulate(points: &Points) -> Vec<Triangle> {
    // Most facets of a dense model are not cut at all.
    if points.at.len() == 3 {
        return vec![Triangle { corners: [0, 1, 2], neighbours: [None; 3] }];
    }
    let vertices = points.at.iter().map(|at| Point2::new(at.x, at.y)).collect();
    let mesh = ConstrainedDelaunayTriangulation::<_>::bulk_load_cdt(vertices, points.rim.clone())
        .expect("a plan's coordinates are finite");
    let [from, to] = points.rim[0].map(FixedVertexHandle::from_index);
    let start = mesh.get_edge_from_neighbors(from, to).and_then(|edge| edge.face().as_inner());
    let mut faces = vec![start.expect("an outline has an inside")];
    let mut numbers = vec![None; mesh.num_all_faces()];
    numbers[faces[0].index()] = Some(0);
    let mut triangles = Vec::with_capacity(points.triangle_count());
    while let Some(face) = faces.get(triangles.len()) {
        let edges = face.adjacent_edges();
        let neighbours = edges.map(|edge| {
            let next = edge.rev().face().as_inner().filter(|_| !edge.is_constraint_edge())?;
            Some(*numbers[next.index()].get_or_insert_with(|| {
                faces.push(next);
                faces.len() as u32 - 1
            }))
        });
        triangles
            .push(Triangle { corners: edges.map(|edge| edge.from().index() as u32), neighbours });
    }
    triangles
}
