//! A building as linked pentahedra. It never changes: what is broken is kept beside it, in a
//! [`Ruin`](super::ruin::Ruin). It is made only when a blast first comes near.

use super::buckets::Buckets;
use super::cut::{Cut, Triangle, sides};
use super::lists::Lists;
use super::panel::{Fabric, Panel, Role};
use super::plan::Plan;
use super::support::Support;
use crate::random::{self, ease};
use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Pentahedron {
    pub panel: u32,
    /// A fragment comes from one sheet: a panel, or the facets of a model whose rims touch.
    pub sheet: u32,
    pub centre: Vec3,
    pub volume_m3: f32,
    pub mass_kg: f32,
    /// About 1. It varies in patches, which is what makes ruins jagged.
    pub toughness: f32,
    /// Whether the ground holds it, until a crater undermines it.
    pub anchored: bool,
    /// Whether others can rest on it.
    pub bears: bool,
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
    /// How the intact building is held up.
    pub built: Arc<Support>,
    /// All the pentahedra, lowest first.
    pub by_height: Vec<u32>,
}

impl Part {
    fn new(plan: &Plan, index: usize, cut: Cut) -> Self {
        let buckets = Buckets::new(&cut, &plan.panels[index].outline, plan.grain(index).spacing_m);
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
        let cuts =
            plan.panels.par_iter().enumerate().map(|(k, panel)| panel.cut(plan.grain(k))).collect();
        Self::of(plan, cuts)
    }

    /// There is a cut for each panel.
    pub fn of(plan: Arc<Plan>, cuts: Vec<Cut>) -> Self {
        let mut parts: Vec<_> = cuts
            .into_par_iter()
            .enumerate()
            .map(|(index, cut)| Part::new(&plan, index, cut))
            .collect();
        let mut first = 0;
        for part in &mut parts {
            part.first = first;
            first += part.cut.triangles.len() as u32;
        }
        let measured = parts.par_iter().enumerate().flat_map_iter(|(index, part)| {
            let plan = &plan;
            part.cut.triangles.iter().map(move |triangle| measure(plan, index, part, triangle))
        });
        let pentahedra: Vec<_> = measured.collect();
        let (links, built, by_height) = Default::default();
        let mut solid = Self { plan, parts, pentahedra, links, built, by_height };
        solid.link();
        let mut by_height: Vec<u32> = solid.ids().collect();
        let sort = || by_height.sort_by_cached_key(|&id| (solid[id].centre.y * 1e4) as i32);
        solid.built = Arc::new(rayon::join(|| Support::as_built(&solid), sort).0);
        Self { by_height, ..solid }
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
    let anchored = match &panel.facet {
        None => panel.role == Role::Paving || (panel.role == Role::Footing && on_lower_edge),
        Some(facet) => facet.is_held(part.cut.corners(triangle, 0.0)),
    };
    let volume_m3 = panel.volume_behind_m3(&part.cut, triangle);
    Pentahedron {
        panel: index as u32,
        sheet: index as u32,
        centre,
        volume_m3,
        mass_kg: volume_m3 * part.fabric.density_kg_m3,
        bears: panel.role.bears(),
        toughness: toughness(plan, centre),
        anchored,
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
