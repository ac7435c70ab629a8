//! A building as linked pentahedra. It never changes: what is broken is kept beside it, in a
//! [`Ruin`](super::ruin::Ruin). It is made only when a blast first comes near.

use super::cut::{Buckets, Cut, Triangle, sides};
use super::lists::Lists;
use super::panel::{Fabric, Panel, Role};
use super::plan::Plan;
use super::support::Support;
use crate::random::{self, ease};
use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// A face is linked to what lies within one of these distances of it. The longer ones find the
/// roof that slopes away over the top of a wall.
const JOINT_GAPS_M: [f32; 3] = [0.01, 0.15, 0.3];

#[derive(Clone, Copy)]
pub struct Pentahedron {
    pub panel: u32,
    pub centre: Vec3,
    pub volume_m3: f32,
    /// About 1. It varies in patches, which is what makes ruins jagged.
    pub toughness: f32,
    /// Whether the ground holds it, until a crater undermines it.
    pub anchored: bool,
}

/// The mortar between two pentahedra, as seen from one of them.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub other: u32,
    pub area_m2: f32,
}

/// The pentahedra of one panel, which are numbered from `first`.
pub struct Part {
    pub first: u32,
    pub cut: Cut,
    pub buckets: Buckets,
    pub fabric: Fabric,
}

pub struct Solid {
    pub plan: Arc<Plan>,
    pub parts: Vec<Part>,
    pub pentahedra: Vec<Pentahedron>,
    pub links: Lists<Link>,
    /// How far each pentahedron hangs out from its support in the intact building.
    pub built_overhang_m: Vec<f32>,
    /// All the pentahedra, lowest first.
    pub by_height: Vec<u32>,
}

impl Part {
    fn new(plan: &Plan, index: usize) -> Self {
        let (panel, grain) = (&plan.panels[index], plan.grain(index));
        let cut = Cut::new(&panel.outline, grain);
        let buckets = Buckets::new(&cut, &panel.outline, grain.spacing_m);
        Self { first: 0, cut, buckets, fabric: plan.fabric(index) }
    }

    /// The pentahedron behind a point of the panel's front face, if it is `wanted`.
    #[inline]
    pub fn locate(&self, at: Vec2, wanted: impl Fn(u32) -> bool) -> Option<u32> {
        for &index in self.buckets.at(at) {
            if wanted(self.first + index) {
                let [a, b, c] = self.cut.corners(&self.cut.triangles[index as usize], 0.0);
                let left_of = |from: Vec2, to: Vec2| (to - from).perp_dot(at - from) >= 0.0;
                if left_of(a, b) & left_of(b, c) & left_of(c, a) {
                    return Some(self.first + index);
                }
            }
        }
        None
    }

    pub fn triangle(&self, pentahedron: u32) -> &Triangle {
        &self.cut.triangles[(pentahedron - self.first) as usize]
    }
}

impl Solid {
    pub fn new(plan: Arc<Plan>) -> Self {
        let mut parts: Vec<_> =
            (0..plan.panels.len()).into_par_iter().map(|index| Part::new(&plan, index)).collect();
        let mut pentahedra = Vec::new();
        for (index, part) in parts.iter_mut().enumerate() {
            part.first = pentahedra.len() as u32;
            pentahedra.extend(part.cut.triangles.iter().map(|t| measure(&plan, index, part, t)));
        }
        let mut by_height: Vec<u32> = (0..pentahedra.len() as u32).collect();
        by_height.sort_by_cached_key(|&id| (pentahedra[id as usize].centre.y * 1e4) as i32);
        let (links, built_overhang_m) = Default::default();
        let mut solid = Self { plan, parts, pentahedra, links, built_overhang_m, by_height };
        solid.links = solid.link();
        let anchors = solid.ids().filter(|&id| solid[id].anchored);
        solid.built_overhang_m = Support::trace(&solid, anchors, |_| true).overhang_m;
        solid
    }

    pub fn ids(&self) -> std::ops::Range<u32> {
        0..self.pentahedra.len() as u32
    }

    #[inline]
    pub fn panel_of(&self, id: u32) -> &Panel {
        &self.plan.panels[self[id].panel as usize]
    }

    #[inline]
    pub fn part_of(&self, id: u32) -> &Part {
        &self.parts[self[id].panel as usize]
    }

    #[inline]
    pub fn mass_kg(&self, id: u32) -> f32 {
        self[id].volume_m3 * self.part_of(id).fabric.density_kg_m3
    }

    /// The corners of a pentahedron's front triangle and of its back one.
    pub fn corners(&self, id: u32) -> [[Vec3; 3]; 2] {
        let (panel, part) = (self.panel_of(id), self.part_of(id));
        [0.0, 1.0].map(|depth| {
            part.cut.corners(part.triangle(id), depth).map(|at| panel.point(at, depth))
        })
    }

    /// Up to `most` pentahedra linked to `start` through those that are `allowed`, nearest first.
    pub fn spread(&self, start: u32, most: usize, allowed: impl Fn(u32) -> bool) -> Vec<u32> {
        let (mut found, mut seen) = (vec![start], FxHashSet::from_iter([start]));
        let mut next = 0;
        while let Some(&id) = found.get(next) {
            let others = self.links.of(id).iter().map(|link| link.other);
            let room = most - found.len();
            found.extend(others.filter(|&other| allowed(other) && seen.insert(other)).take(room));
            next += 1;
        }
        found
    }

    /// The pentahedron of any panel but `except` that holds a point.
    fn locate(&self, point: Vec3, except: u32) -> Option<u32> {
        let panels = self.plan.tree.search(|bounds| bounds.meets_sphere(point, 0.0));
        panels.filter(|&index| index != except as usize).find_map(|index| {
            let at = self.plan.panels[index].panel_from_building.transform_point3(point);
            (0.0..=1.0).contains(&at.z).then(|| self.parts[index].locate(at.xy(), |_| true))?
        })
    }

    fn link(&self) -> Lists<Link> {
        let mut entries = Vec::with_capacity(4 * self.pentahedra.len());
        for id in self.ids() {
            let (panel, part) = (self.panel_of(id), self.part_of(id));
            let triangle = part.triangle(id);
            let mut join = |face: Vec3, outward: Vec3, area_m2: f32| {
                let across = |gap_m: &f32| self.locate(face + outward * *gap_m, self[id].panel);
                if let Some(other) = JOINT_GAPS_M.iter().find_map(across) {
                    entries.push((id, Link { other, area_m2 }));
                    entries.push((other, Link { other: id, area_m2 }));
                }
            };
            if panel.role == Role::Trim {
                let back = self[id].centre - panel.normal * panel.thickness_m / 2.0;
                join(back, -panel.normal, part.cut.mean_area(triangle));
            }
            let faces = sides(part.cut.corners(triangle, 0.5)).into_iter().zip(triangle.neighbours);
            for ([a, b], _) in faces.clone().filter(|(_, neighbour)| neighbour.is_none()) {
                let outward =
                    panel.point(a - (b - a).normalize().perp(), 0.5) - panel.point(a, 0.5);
                join(panel.point(a.midpoint(b), 0.5), outward, a.distance(b) * panel.thickness_m);
            }
            entries.extend(faces.filter_map(|([a, b], neighbour)| {
                let area_m2 = a.distance(b) * panel.thickness_m;
                Some((id, Link { other: part.first + neighbour?, area_m2 }))
            }));
        }
        Lists::new(self.pentahedra.len(), &entries)
    }
}

impl std::ops::Index<u32> for Solid {
    type Output = Pentahedron;

    #[inline]
    fn index(&self, id: u32) -> &Pentahedron {
        &self.pentahedra[id as usize]
    }
}

fn measure(plan: &Plan, index: usize, part: &Part, triangle: &Triangle) -> Pentahedron {
    let panel = &plan.panels[index];
    let corners = part.cut.corners(triangle, 0.5);
    let centre = panel.point(corners.iter().sum::<Vec2>() / 3.0, 0.5);
    let mut faces = sides(corners).into_iter().zip(triangle.neighbours);
    let on_lower_edge = faces.any(|([a, b], neighbour)| neighbour.is_none() && b.x > a.x);
    Pentahedron {
        panel: index as u32,
        centre,
        volume_m3: part.cut.mean_area(triangle) * panel.thickness_m,
        toughness: toughness(plan, centre),
        anchored: panel.role == Role::Paving || (panel.role == Role::Footing && on_lower_edge),
    }
}

fn toughness(plan: &Plan, point: Vec3) -> f32 {
    let unrolled =
        DVec2::new((point.x + point.z).into(), (point.y + 0.7 * (point.x - point.z)).into());
    let patches = random::fractal(plan.seed, unrolled * 0.55, 3);
    // Where two walls are bonded together, each braces the other.
    let from_corner_m = (point.xz().abs() - plan.half_m).length();
    (1.0 + 0.6 * patches) * (1.0 + 0.5 * ease(2.5, 0.3, from_corner_m))
}
