//! The measured distance between two surfaces: from points on each to the nearest place on the other.

use super::Mesh;
use super::nearest::Nearest;
use crate::random;
use glam::Vec3A;
use rand::RngExt;
use rayon::prelude::*;

/// A mesh is usually measured at one point for each triangle, within these bounds.
const FEWEST_SAMPLES: usize = 10_000;
const MOST_SAMPLES: usize = 200_000;

/// Both are fractions of the diagonal of the original's bounding box.
#[derive(Clone, Copy, Debug)]
pub struct Distance {
    /// Over points spread evenly on both surfaces.
    pub rms: f64,
    /// Over those points and both meshes' vertices, so never more than the Hausdorff distance.
    pub largest: f64,
}

/// A mesh made ready to be measured against others.
pub struct Gauge {
    surface: Nearest<()>,
    spread: Vec<Vec3A>,
    vertices: Vec<Vec3A>,
}

impl Gauge {
    pub fn of(mesh: &Mesh) -> Self {
        Self::new(mesh, mesh.triangles.len().clamp(FEWEST_SAMPLES, MOST_SAMPLES))
    }

    /// Takes this many points by area, and up to as many vertices.
    pub fn new(mesh: &Mesh, samples: usize) -> Self {
        let position = |vertex: u32| mesh.vertices[vertex as usize].position.to_vec3a();
        let surface = Nearest::new(mesh.triangles.iter().map(|t| (t.map(position), ())).collect());
        let mut used = vec![false; mesh.vertices.len()];
        mesh.triangles.as_flattened().iter().for_each(|&vertex| used[vertex as usize] = true);
        let used: Vec<u32> = (0..used.len() as u32).filter(|&v| used[v as usize]).collect();
        let count = samples.min(used.len());
        let vertices = (0..count).map(|k| position(used[k * used.len() / count])).collect();
        Self { spread: spread(surface.triangles(), samples), surface, vertices }
    }

    pub fn distance_to(&self, simplified: &Self) -> Distance {
        let (there, back) = (self.one_way(simplified), simplified.one_way(self));
        let diagonal = f64::from(self.surface.diagonal());
        Distance {
            rms: there.0.midpoint(back.0).sqrt() / diagonal,
            largest: there.1.max(back.1).sqrt() / diagonal,
        }
    }

    /// [`Distance::largest`] alone, in a fraction of the time. It is 0 if either has no size.
    pub fn error_of(&self, simplified: &Mesh) -> f32 {
        let simplified = &Self::of(simplified);
        let square = simplified.worst_one_way(self, self.worst_one_way(simplified, 0.0));
        Some(square.sqrt() / self.surface.diagonal()).filter(|it| it.is_finite()).unwrap_or(0.0)
    }

    /// The mean and the largest squared distance.
    fn one_way(&self, to: &Self) -> (f64, f64) {
        let points = self.spread.par_iter().chain(&self.vertices);
        let squares: Vec<f64> = points.map(|&point| to.square(point, 0.0).into()).collect();
        let mean = squares[..self.spread.len()].iter().sum::<f64>() / self.spread.len() as f64;
        (mean, squares.into_iter().fold(0.0, f64::max))
    }

    /// The largest squared distance, or `least`. Most points soon prove nearer than the worst so far.
    fn worst_one_way(&self, to: &Self, least: f32) -> f32 {
        let points = self.vertices.par_iter().chain(&self.spread);
        points.fold(|| least, |worst, &point| to.square(point, worst)).reduce(|| least, f32::max)
    }

    fn square(&self, point: Vec3A, least: f32) -> f32 {
        self.surface.square(point, [least, f32::INFINITY], |()| true)
    }
}

/// One random point in each of `count` equal shares of the area.
fn spread(triangles: impl Iterator<Item = [Vec3A; 3]> + Clone, count: usize) -> Vec<Vec3A> {
    let area = |[a, b, c]: [Vec3A; 3]| f64::from((b - a).cross(c - a).length());
    let share = triangles.clone().map(area).sum::<f64>() / count as f64;
    let (mut random, mut points, mut covered) = (random::keyed(0, "gauge", 0), Vec::new(), 0.0);
    for triangle @ [a, b, c] in triangles {
        covered += area(triangle);
        while (points.len() as f64 + 0.5) * share <= covered && points.len() < count {
            let (along, out) = (random.random::<f32>(), random.random::<f32>().sqrt());
            points.push(a + (b - a).lerp(c - a, along) * out);
        }
    }
    points
}
