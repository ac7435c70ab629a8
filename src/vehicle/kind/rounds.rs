//! Finding the wheels of a model that does not say where they are. Its triangles fall into shells
//! that share corners. A wheel is a shell that is round about one axis and stands at the bottom of
//! the model, together with every shell that lies inside it, such as a rim or a nut.

use super::points;
use crate::mesh::{Mesh, Vertex, bounds};
use crate::model::{Model, Part};
use glam::DVec3;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The corner of a square is 1.41 half-widths from its middle, and that of a hexagon 1.15.
const ROUNDNESS: f64 = 1.17;
/// A wheel's diameter, as a share of the model's longest side.
const DIAMETERS: Range<f64> = 0.04..0.55;
/// What belongs to a wheel may stick out of it by this share of its radius.
const STICKING_OUT: f64 = 0.2;

/// Some triangles of a part, joined at their corners.
struct Shell {
    part: usize,
    triangles: Vec<[u32; 3]>,
    points: Vec<DVec3>,
}

#[derive(Clone, Copy)]
pub(super) struct Round {
    pub part: usize,
    pub hub: DVec3,
    /// Along its axle.
    half_width_m: f64,
    pub radius_m: f64,
}

/// The shells of a model, to look among.
pub(super) struct Shells {
    shells: Vec<Shell>,
    bounds: [DVec3; 2],
}

impl Shells {
    pub fn of(model: &Model) -> Self {
        let shells = model.parts.iter().enumerate().flat_map(|(index, part)| shells(index, part));
        Self { shells: shells.collect(), bounds: model.bounds().map(|corner| corner.as_dvec3()) }
    }

    /// The wheels that it would stand on if these were its axles' direction and its up, largest
    /// first. There are none unless they are spread along it.
    pub fn wheels(&self, axle: DVec3, up: DVec3) -> Vec<Round> {
        let ([min, max], along) = (self.bounds, axle.cross(up).abs());
        let (floor_m, longest_m) = (min.dot(up).min(max.dot(up)), (max - min).max_element());
        let mut rounds: Vec<Round> = (self.shells.iter().filter_map(|shell| shell.round(axle)))
            .filter(|round| DIAMETERS.contains(&(2.0 * round.radius_m / longest_m)))
            .filter(|round| round.hub.dot(up) - floor_m < 1.5 * round.radius_m)
            .collect();
        rounds.sort_by(|a, b| b.radius_m.total_cmp(&a.radius_m));
        let mut wheels: Vec<Round> = Vec::new();
        for round in rounds {
            if !wheels.iter().any(|wheel| wheel.holds(round.hub, axle)) {
                wheels.push(round);
            }
        }
        let [first, last] = bounds(wheels.iter().map(|wheel| wheel.hub * along));
        let spread = (last - first).dot(along) > 0.25 * (max - min).dot(along);
        if wheels.len() > 1 && spread { wheels } else { Vec::new() }
    }
}

impl Shell {
    fn round(&self, axle: DVec3) -> Option<Round> {
        let [min, max] = bounds(self.points.iter().copied());
        let (hub, half) = (min.midpoint(max), (max - min) / 2.0);
        let across = half * (1.0 - axle);
        let narrowest_m = across.element_sum() - across.max_element();
        let out_m = |point: &DVec3| (point - hub).reject_from_normalized(axle).length();
        let radius_m = self.points.iter().map(out_m).fold(0.0, f64::max);
        let round = Round { part: self.part, hub, half_width_m: half.dot(axle), radius_m };
        (radius_m < ROUNDNESS * narrowest_m).then_some(round)
    }
}

impl Round {
    fn holds(&self, point: DVec3, axle: DVec3) -> bool {
        let (offset, slack_m) = (point - self.hub, STICKING_OUT * self.radius_m);
        offset.dot(axle).abs() < self.half_width_m + slack_m
            && offset.reject_from_normalized(axle).length() < self.radius_m + slack_m
    }
}

/// Takes the wheels of an upright model out of its parts, and adds each as a part of its own.
/// Returns their indices.
pub(super) fn part_wheels(model: &mut Model) -> Range<usize> {
    let found = Shells::of(model);
    let wheels = found.wheels(DVec3::X, DVec3::Y);
    let emptied = model.parts.iter().map(|part| (part.name.clone(), part.pivot));
    let hubs = (1..).zip(&wheels).map(|(k, wheel)| (format!("wheel{k}"), wheel.hub.as_vec3()));
    let mut parts: Vec<Part> = emptied
        .chain(hubs)
        .map(|(name, pivot)| Part { name, pivot, mesh: Mesh::default() })
        .collect();
    for shell in &found.shells {
        let inside = |wheel: &Round| shell.points.iter().all(|&point| wheel.holds(point, DVec3::X));
        let home = wheels.iter().position(inside).map_or(shell.part, |k| model.parts.len() + k);
        move_triangles(&shell.triangles, &model.parts[shell.part], &mut parts[home]);
    }
    let bodies = parts[..model.parts.len()].iter().filter(|part| !part.mesh.triangles.is_empty());
    let first = bodies.count();
    parts.retain(|part| !part.mesh.triangles.is_empty());
    model.parts = parts;
    first..model.parts.len()
}

fn move_triangles(triangles: &[[u32; 3]], from: &Part, to: &mut Part) {
    let (mut moved, shift) = (FxHashMap::default(), from.pivot - to.pivot);
    let Mesh { vertices, triangles: added } = &mut to.mesh;
    added.extend(triangles.iter().map(|triangle| {
        triangle.map(|corner| {
            *moved.entry(corner).or_insert_with(|| {
                let vertex = from.mesh.vertices[corner as usize];
                vertices.push(Vertex { position: vertex.position + shift, ..vertex });
                vertices.len() as u32 - 1
            })
        })
    }));
}

/// Vertices at one place count as one, since a seam or a crease splits them.
fn shells(index: usize, part: &Part) -> Vec<Shell> {
    let places: Vec<DVec3> = points(part).collect();
    let mut first_at = FxHashMap::default();
    let mut leaders: Vec<u32> = (places.iter().zip(0..))
        .map(|(place, k)| *first_at.entry((place + 0.0).to_array().map(f64::to_bits)).or_insert(k))
        .collect();
    for triangle in &part.mesh.triangles {
        let roots = triangle.map(|corner| leader(&mut leaders, corner));
        roots.into_iter().for_each(|root| leaders[root as usize] = roots[0]);
    }
    let (mut shells, mut shell_of) = (Vec::new(), FxHashMap::default());
    for &triangle in &part.mesh.triangles {
        let k = *shell_of.entry(leader(&mut leaders, triangle[0])).or_insert(shells.len());
        if k == shells.len() {
            shells.push(Shell { part: index, triangles: Vec::new(), points: Vec::new() });
        }
        shells[k].triangles.push(triangle);
        shells[k].points.extend(triangle.map(|corner| places[corner as usize]));
    }
    shells
}

/// Union-find, halving each path that it walks.
fn leader(leaders: &mut [u32], mut member: u32) -> u32 {
    while leaders[member as usize] != member {
        leaders[member as usize] = leaders[leaders[member as usize] as usize];
        member = leaders[member as usize];
    }
    member
}
