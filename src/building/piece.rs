//! What breaks loose: a few pentahedra of one sheet, and how they set off.

use super::cut::side_corners;
use super::solid::Solid;
use super::surface::Surface;
use crate::blast::Blast;
use crate::mesh::{Mesh, Vertex};
use crate::physics::{Bounds, Pose};
use glam::{DVec3, Vec3, Vec3A};
use rand::{Rng, RngExt};
use serde::Serialize;
use std::sync::Arc;

/// The most corners by which a fragment feels what it lands on.
const PROBES: usize = 10;
/// Masonry that is hit harder than this turns to dust before it flies any faster.
const FASTEST_M_S: f64 = 22.0;

/// A fragment at the moment that it leaves its building.
#[derive(Clone)]
pub struct Piece {
    pub shape: Arc<Shape>,
    pub pose: Pose,
    pub velocity: DVec3,
    /// Radians a second.
    pub spin: DVec3,
    /// If it is part of a toppling body, it moves with that until they part.
    pub hinge: Option<Hinge>,
}

/// The fall of a toppling body. Each of its fragments works out the same fall from its own copy.
#[derive(Clone, Copy, Serialize)]
pub struct Hinge {
    pub pivot: DVec3,
    pub axis: DVec3,
    /// The angle from straight up to the body's centre of mass.
    pub lean_rad: f64,
    pub rate_rad_s: f64,
    /// The body's angular acceleration when it leans at a right angle.
    pub pull_rad_s2: f64,
    /// The lean at which this fragment goes its own way.
    pub parts_at_rad: f64,
}

/// The form of a fragment. Its frame has the building's axes, and its centre of mass for origin.
#[derive(Serialize)]
pub struct Shape {
    #[serde(skip)]
    pub(super) solid: Arc<Solid>,
    /// In order, so those of one panel are together.
    pub(super) members: Vec<u32>,
    /// Where it was in the building.
    pub(super) centre: Vec3,
    volume_m3: f32,
    radius_m: f32,
    size_m: Vec3,
    thickness_m: f32,
    probes: Vec<Vec3>,
    pub(super) cleanness: f32,
}

impl Shape {
    pub(super) fn new(solid: Arc<Solid>, mut members: Vec<u32>, cleanness: f32) -> Self {
        members.sort_unstable();
        let each = || members.iter().map(|&id| solid[id]);
        let volume_m3: f32 = each().map(|part| part.volume_m3).sum();
        let centre = each().map(|part| part.centre * part.volume_m3).sum::<Vec3>() / volume_m3;
        let corners: Vec<Vec3> = members
            .iter()
            .flat_map(|&id| solid.corners(id))
            .flatten()
            .map(|at| at - centre)
            .collect();
        let mut probes = spread_out(&corners);
        let largest = each().max_by(|a, b| a.volume_m3.total_cmp(&b.volume_m3));
        let panel = &solid.plan.panels[largest.map_or(0, |part| part.panel as usize)];
        probes.extend([-0.5, 0.5].map(|side| panel.normal * panel.thickness_m * side));
        let size_m = Bounds::around(corners).size();
        let radius_m = probes[0].length();
        let thickness_m = panel.thickness_m;
        Self { solid, members, centre, volume_m3, radius_m, size_m, thickness_m, probes, cleanness }
    }

    /// The pentahedra that it was linked to, and its own.
    pub(super) fn linked(&self) -> impl Iterator<Item = u32> {
        self.members.iter().flat_map(|&id| self.solid.links.of(id)).map(|link| link.other)
    }

    /// The distance to its furthest corner.
    pub fn radius_m(&self) -> f32 {
        self.radius_m
    }

    /// The sides of the box around it.
    pub fn size_m(&self) -> Vec3 {
        self.size_m
    }

    /// The thickness of the panel that most of it came from.
    pub fn thickness_m(&self) -> f32 {
        self.thickness_m
    }

    pub fn volume_m3(&self) -> f32 {
        self.volume_m3
    }

    pub fn mass_kg(&self) -> f32 {
        self.members.iter().map(|&id| self.solid[id].mass_kg).sum()
    }

    /// A vertex with the look of its front, its back or its broken sides, whichever falls to it.
    pub(super) fn sample_of_skin(&self) -> Vertex {
        let id = self.members[0];
        let (panel, part) = (self.solid.panel_of(id), self.solid.part_of(id));
        let surface = Surface { panel, cut: &part.cut, shade: |_| self.cleanness };
        match id as usize % 3 {
            face @ (0 | 1) => surface.face_vertex(part.triangle(id).corners[0], face),
            _ => surface.vertex(self.centre, panel.normal, &panel.finish.core),
        }
    }

    /// A few points spread over its surface, by which it touches things.
    pub fn probes(&self) -> &[Vec3] {
        &self.probes
    }

    /// The corners of the front and back triangles of each of its pentahedra.
    pub fn pentahedra(&self) -> impl Iterator<Item = [[Vec3; 3]; 2]> {
        let shift = |face: [Vec3; 3]| face.map(|corner| corner - self.centre);
        self.members.iter().map(move |&id| self.solid.corners(id).map(shift))
    }

    /// The triangles of its surface, anticlockwise from outside.
    pub fn faces(&self) -> Vec<[Vec3A; 3]> {
        let mut faces = Vec::with_capacity(8 * self.members.len());
        for &id in &self.members {
            let (panel, part) = (self.solid.panel_of(id), self.solid.part_of(id));
            let corner = |(point, face): (u32, usize)| {
                let at = part.cut.points[point as usize][face];
                Vec3A::from(panel.point(at, face as f32) - self.centre)
            };
            let triangle = part.triangle(id);
            let [a, b, c] = triangle.corners;
            faces.push([corner((a, 0)), corner((b, 0)), corner((c, 0))]);
            faces.push([corner((a, 1)), corner((c, 1)), corner((b, 1))]);
            for (ends, neighbour) in [[a, b], [b, c], [c, a]].into_iter().zip(triangle.neighbours) {
                if neighbour.is_none_or(|other| !self.members.contains(&(part.first + other))) {
                    let [p, q, r, s] = side_corners(ends).map(corner);
                    faces.extend([[p, q, r], [p, r, s]]);
                }
            }
        }
        faces
    }

    /// Adds its outer faces: the panel's own skins where it had them, and its core where it broke.
    pub fn append_mesh(&self, mesh: &mut Mesh) {
        let first = mesh.vertices.len();
        for ids in self.members.chunk_by(|&a, &b| self.solid[a].panel == self.solid[b].panel) {
            let (panel, part) = (self.solid.panel_of(ids[0]), self.solid.part_of(ids[0]));
            let surface = Surface { panel, cut: &part.cut, shade: |_| self.cleanness };
            let triangles = ids.iter().map(|id| id - part.first);
            surface.append(mesh, triangles, |index| ids.contains(&(part.first + index)));
        }
        for vertex in &mut mesh.vertices[first..] {
            vertex.position -= self.centre;
        }
    }
}

/// The corner furthest from the origin, then again and again the one furthest from those taken.
fn spread_out(corners: &[Vec3]) -> Vec<Vec3> {
    let mut gaps: Vec<f32> = corners.iter().map(|corner| corner.length_squared()).collect();
    let mut taken = Vec::with_capacity(PROBES + 2);
    while taken.len() < PROBES {
        let widest = gaps.iter().zip(corners).max_by(|a, b| a.0.total_cmp(b.0));
        let Some((_, &next)) = widest.filter(|(gap, _)| **gap > 0.0) else { break };
        for (gap, corner) in gaps.iter_mut().zip(corners) {
            *gap = gap.min(corner.distance_squared(next));
        }
        taken.push(next);
    }
    taken
}

/// A number of pentahedra of about this mean: many small fragments, and a few large.
pub(super) fn fragment_size(rng: &mut impl Rng, mean: f32) -> usize {
    1 + (3.0 * (mean - 0.5) * rng.random::<f32>().powi(2)) as usize
}

/// A random vector, each of whose coordinates is from -1 to 1.
pub(super) fn scatter(rng: &mut impl Rng) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| rng.random_range(-1.0..1.0)))
}

/// The velocity and the spin that a blast gives to loose masonry at a position: away from the
/// burst, slower with distance, and with a random part.
pub fn throw(blast: &Blast, position: DVec3, rng: &mut impl Rng) -> (DVec3, DVec3) {
    let (outward, distance_m) = (position - blast.position).normalize_and_length();
    let nearness = blast.air_charge_kg().cbrt() / distance_m.max(0.01);
    let speed_m_s = (4.5 * nearness.powf(1.4)).min(FASTEST_M_S) * rng.random_range(0.4..1.2);
    // The front rebounds from the ground, and lifts what it throws.
    let way = outward + DVec3::Y * 0.3 + scatter(rng) * 0.45;
    (way * speed_m_s, scatter(rng) * speed_m_s.min(9.0))
}
