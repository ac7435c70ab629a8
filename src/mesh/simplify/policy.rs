//! The two policies: what each collapse of `N` points costs, and where it puts the new point.

use super::collapse::Collapse;
use super::quadric::{Planes, Point, best_place};
use super::surface::{OUTSIDE, Surface};
use glam::{Mat4, Vec3A, Vec4};

pub trait Policy<const N: usize>: Default + Send {
    type Aim;

    /// The share of all possible collapses that one pass tries before costs are worked out again.
    const SHARE: f32;
    /// If the best place would flip a face, a point's own will do at up to this many times the error.
    const SECOND_BEST: f32;
    /// The largest distance between the surfaces, over the geometric mean of a collapse's two
    /// measures of it. Fitted on scans, machine parts and textured models.
    const ERROR_FACTOR: f32;
    /// Whether its costs are those of quadrics, against which a whole piece can be weighed.
    const DROPS_PIECES: bool;

    /// Lists the first corner and the cost of every collapse. Held points make it infinite.
    fn price(&mut self, surface: &Surface, corners: &mut Vec<u32>, costs: &mut Vec<f32>);

    /// As much of placing as needs only the group. It is done first, so that the processor can get
    /// on with it while it waits for the rim.
    fn aim(&self, group: [u32; N], points: [&Point; N]) -> Self::Aim;

    fn place(aim: Self::Aim, collapse: &Collapse<N>) -> Vec3A;

    /// What a collapse turned out to cost, where its price was only a forecast.
    fn cost(_merged: &Point) -> f32 {
        0.0
    }
}

/// The edges of this many faces are priced together.
const BATCH: usize = 128;

/// Edge collapse by quadric error. The new point keeps the volume, as in Lindstrom and Turk
/// (1998), so the coarse surface weaves through the fine one and does not sag inside it.
#[derive(Default)]
pub struct Quadric;

impl Policy<2> for Quadric {
    /// The best place, the inverse of the planes, and the squared length of the edge.
    type Aim = (Vec3A, Planes, f32);

    const SHARE: f32 = 0.4;
    const SECOND_BEST: f32 = 4.0;
    const ERROR_FACTOR: f32 = 1.2;
    const DROPS_PIECES: bool = true;

    /// The cost is that of the best place along the edge: two springs in series.
    #[inline]
    fn price(&mut self, surface: &Surface, corners: &mut Vec<u32>, costs: &mut Vec<f32>) {
        let (mut firsts, mut ends) = ([0; 4 * BATCH], [[OUTSIDE; 2]; 4 * BATCH]);
        for faces in surface.faces.chunks(BATCH) {
            // An edge is listed by the face in which it runs upwards, without a branch to mispredict.
            let mut count = 0;
            for &face in faces {
                let [a, b, c] = surface.face(face);
                for (corner, from, to) in [(face, a, b), (face + 1, b, c), (face + 2, c, a)] {
                    (firsts[count], ends[count]) = (corner, [from.point, to.point]);
                    count += usize::from(from.point < to.point);
                }
            }
            corners.extend_from_slice(&firsts[..count]);
            for four in ends[..count.next_multiple_of(4)].as_chunks().0 {
                costs.extend_from_slice(edge_costs(&surface.points, four).as_ref());
            }
            costs.truncate(corners.len());
        }
    }

    #[inline]
    fn aim(&self, _: [u32; 2], [a, b]: [&Point; 2]) -> Self::Aim {
        let edge = b.position - a.position;
        let (from_a, from_b) = (a.planes.error(edge), b.planes.error(edge));
        let start = a.position + edge * (from_b / (from_a + from_b + f32::MIN_POSITIVE));
        let (best, inverse) = best_place([a, b], start);
        (best, inverse, edge.length_squared())
    }

    #[inline]
    fn place((best, inverse, edge_square): Self::Aim, collapse: &Collapse<2>) -> Vec3A {
        let way = inverse.times(collapse.normal);
        let shift = way * (collapse.volume_lost(best) / way.dot(collapse.normal));
        // Round a spike the normals cancel, and no small shift restores the volume.
        if 4.0 * shift.length_squared() < edge_square { best + shift } else { best }
    }

    #[inline]
    fn cost(merged: &Point) -> f32 {
        merged.residual / merged.weight.sqrt()
    }
}

/// The error at the best place along each of four edges, whose ends act as springs in series. It is
/// divided by the root of their weight: halfway from what suits the mean to what suits the worst.
#[inline]
fn edge_costs(points: &[Point], ends: &[[u32; 2]; 4]) -> Vec4 {
    let terms = |[a, b]: [u32; 2]| {
        let (a, b) = (&points[a as usize], &points[b as usize]);
        let edge = b.position - a.position;
        let from_a = a.planes.error_terms(edge).extend(a.weight + b.weight);
        (from_a, b.planes.error_terms(edge).extend(a.residual + b.residual))
    };
    let [p, q, r, s] = [terms(ends[0]), terms(ends[1]), terms(ends[2]), terms(ends[3])];
    let (a, b) = (
        Mat4::from_cols(p.0, q.0, r.0, s.0).transpose(),
        Mat4::from_cols(p.1, q.1, r.1, s.1).transpose(),
    );
    let sum = |terms: &Mat4| (terms.x_axis + terms.y_axis + terms.z_axis).abs();
    let (from_a, from_b, weight, residual) = (sum(&a), sum(&b), a.w_axis, b.w_axis);
    (residual + from_a * from_b / (from_a + from_b + f32::MIN_POSITIVE)) / weight.sqrt()
}

/// Triangle collapse. A point's *height* is its distance from the average plane of the faces round
/// it. A triangle weighs as much as its highest corner, and goes to its centroid weighted by height.
///
/// Heights say nothing of borders and seams, so a triangle that touches one is placed by its
/// quadrics, and weighs at least their error.
#[derive(Default)]
pub struct AveragePlane {
    heights: Vec<f32>,
}

impl AveragePlane {
    fn measure_heights(&mut self, surface: &Surface) {
        // Each point's sums over its faces, by area: normals, centres as seen from it, and ones.
        let mut sums = vec![(Vec3A::ZERO, Vec3A::ZERO, f32::MIN_POSITIVE); surface.points.len()];
        for &face in surface.faces.iter().filter(|&&face| !surface.is_ghost(face)) {
            let [a, b, c] = surface.positions(face);
            let normal = (b - a).cross(c - a);
            let area = normal.length();
            for (corner, at) in surface.face(face).iter().zip([a, b, c]) {
                let sum = &mut sums[corner.point as usize];
                let centre = ((a - at) + (b - at) + (c - at)) / 3.0;
                *sum = (sum.0 + normal, sum.1 + centre * area, sum.2 + area);
            }
        }
        let height = |(&(normal, centre, area), point): (&(Vec3A, Vec3A, f32), &Point)| {
            if point.is_held() {
                f32::INFINITY
            } else {
                normal.normalize_or_zero().dot(centre).abs() / area
            }
        };
        self.heights = sums.iter().zip(&surface.points).map(height).collect();
    }
}

impl Policy<3> for AveragePlane {
    type Aim = Vec3A;

    const SHARE: f32 = 0.1;
    const SECOND_BEST: f32 = 0.0;
    const ERROR_FACTOR: f32 = 0.95;
    const DROPS_PIECES: bool = false;

    fn price(&mut self, surface: &Surface, corners: &mut Vec<u32>, costs: &mut Vec<f32>) {
        corners.extend(&surface.faces);
        self.measure_heights(surface);
        for &face in &surface.faces {
            let group = Collapse::<3>::group_at(surface, face);
            let points = group.map(|point| &surface.points[point as usize]);
            let mut weight =
                group.iter().map(|&point| self.heights[point as usize]).fold(0.0, f32::max);
            if !group.contains(&OUTSIDE) && points.iter().any(|point| point.is_on_outline()) {
                weight = weight.max(Point::merged(points, self.aim(group, points)).wear().sqrt());
            }
            // Among triangles that are equally flat, the small go first.
            costs.push(weight + f32::EPSILON * points[0].weight);
        }
    }

    fn aim(&self, group: [u32; 3], points: [&Point; 3]) -> Vec3A {
        let weights = Vec3A::from(group.map(|point| self.heights[point as usize])) + 1e-6;
        let [a, b, c] = points.map(|point| point.position);
        let centroid = a + ((b - a) * weights.y + (c - a) * weights.z) / weights.element_sum();
        match points.iter().find(|point| point.is_on_outline()) {
            Some(point) => best_place(points, point.position).0,
            None => centroid,
        }
    }

    fn place(aim: Vec3A, _: &Collapse<3>) -> Vec3A {
        aim
    }
}
