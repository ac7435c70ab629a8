//! All the buildings of a world.

use super::Building;
use super::boxes::{Bounds, BoxTree, Ray};
use super::collapse::REVIEW_TICKS;
use super::nearby::{Hit, Nearby};
use super::piece::Piece;
use super::shock::HARM_REACH_M;
use crate::blast::Shell;
use crate::physics::{Contact, TICK_S};
use crate::terrain::Terrain;
use crate::{random, scenario};
use glam::DVec3;
use rayon::prelude::*;
use serde::Serialize;
use smallvec::SmallVec;
use std::sync::Arc;

/// The town's index is in `f32`, which is this coarse 1,000 km from the middle.
const ROUNDING_M: f32 = 0.125;

/// A clone is a snapshot: it shares every building until that building changes.
#[derive(Clone, Serialize)]
pub struct Town {
    buildings: Arc<Vec<Arc<Building>>>,
    /// The buildings that may still drop something, in order.
    shaken: Vec<usize>,
    #[serde(skip)]
    tree: Arc<BoxTree>,
}

impl Town {
    /// Builds from specifications that have passed [`check`](super::check).
    pub fn new(specs: &[scenario::Building], terrain: &Terrain, seed: u64) -> Self {
        let build = |(index, spec)| {
            Arc::new(Building::new(spec, terrain, random::derive(seed, "building", index as u64)))
        };
        let buildings: Vec<_> = specs.par_iter().enumerate().map(build).collect();
        let tree = BoxTree::new(buildings.iter().map(|building| {
            let corners = building.plan.bounds.corners();
            Bounds::around(corners.map(|at| building.pose.point(at.as_dvec3()).as_vec3()))
                .grown(ROUNDING_M)
        }));
        Self { buildings: Arc::new(buildings), shaken: Vec::new(), tree: Arc::new(tree) }
    }

    pub fn buildings(&self) -> &[Arc<Building>] {
        &self.buildings
    }

    /// Runs one tick, after its craters are dug, and returns what broke loose.
    pub fn tick(&mut self, now: f64, shells: &[Shell], terrain: &Terrain) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for shell in shells {
            self.strike(shell, terrain, &mut pieces);
        }
        // Buildings take turns, which spreads the work over the ticks.
        let tick = (now / TICK_S).round() as u64;
        let due =
            self.shaken.iter().filter(|&&index| (tick + index as u64).is_multiple_of(REVIEW_TICKS));
        let review = |&index: &usize| {
            let mut building = Building::clone(&self.buildings[index]);
            let fallen = building.ruin.as_mut().map(|ruin| ruin.review(&building.pose));
            (index, building, fallen.unwrap_or_default())
        };
        let reviewed: Vec<_> = due.collect::<Vec<_>>().into_par_iter().map(review).collect();
        for (index, building, fallen) in reviewed {
            pieces.extend(fallen);
            self.replace(index, building);
        }
        pieces
    }

    fn strike(&mut self, shell: &Shell, terrain: &Terrain, pieces: &mut Vec<Piece>) {
        let reach_m = HARM_REACH_M * shell.blast.scale();
        if shell.inner_m >= reach_m {
            return;
        }
        // A crater is dug all at once, and may be wider than the first shell.
        let radius_m = if shell.inner_m == 0.0 { shell.blast.scale() } else { 0.0 };
        let radius_m = radius_m.max(shell.outer_m).min(reach_m);
        let before = self.clone();
        for index in before.near(shell.blast.position, radius_m) {
            if let Some(building) = before.buildings[index].struck(shell, &before, terrain, pieces)
            {
                self.replace(index, building);
            }
        }
    }

    fn replace(&mut self, index: usize, building: Building) {
        self.shaken.retain(|&other| other != index);
        if building.ruin.as_ref().is_some_and(|ruin| ruin.shaken) {
            self.shaken.insert(self.shaken.partition_point(|&other| other < index), index);
        }
        Arc::make_mut(&mut self.buildings)[index] = Arc::new(building);
    }

    fn near(&self, centre: DVec3, radius_m: f64) -> impl Iterator<Item = usize> {
        self.tree.search(move |bounds| bounds.meets_sphere(centre.as_vec3(), radius_m as f32))
    }

    /// The panels that may lie within `reach_m` of a point. Their clearance is good to `look_m`.
    pub fn nearby(&self, point: DVec3, reach_m: f64, look_m: f64) -> Nearby<'_> {
        let mut nearby = Nearby { panels: SmallVec::new(), clear_m: look_m };
        for index in self.near(point, look_m) {
            let building = &*self.buildings[index];
            let (plan, local) = (&building.plan, building.local(point));
            for index in plan.tree.search(|bounds| bounds.meets_sphere(local, look_m as f32)) {
                let panel = &plan.panels[index];
                let depth = panel.panel_from_building.transform_point3(local).z;
                let gap_m = f64::from(panel.off_face_m(depth));
                if gap_m < look_m && !building.has_lost(index) {
                    nearby.clear_m = nearby.clear_m.min(gap_m);
                    if gap_m < reach_m {
                        nearby.panels.push((building, index));
                    }
                }
            }
        }
        nearby
    }

    /// The deepest overlap of a sphere with what stands.
    pub fn touch(&self, centre: DVec3, radius_m: f64) -> Option<Contact> {
        self.nearby(centre, radius_m, radius_m).touch(centre, radius_m)
    }

    /// Where a ray with a unit `direction` first meets what stands.
    pub fn cast(&self, origin: DVec3, direction: DVec3, reach_m: f64) -> Option<Hit> {
        let mut crossed = Nearby { panels: SmallVec::new(), clear_m: 0.0 };
        let ray = Ray::new(origin.as_vec3a(), direction.as_vec3a(), reach_m as f32);
        for index in self.tree.search(|bounds| bounds.span(&ray).is_some()) {
            let building = &*self.buildings[index];
            let ray = building.local_ray(origin, direction, reach_m);
            let panels = building.plan.tree.search(|bounds| bounds.span(&ray).is_some());
            panels.for_each(|panel| crossed.panels.push((building, panel)));
        }
        crossed.cast(origin, direction, reach_m)
    }

    /// How far a ray with a unit `direction` travels before it meets what stands.
    pub fn raycast(&self, origin: DVec3, direction: DVec3, reach_m: f64) -> Option<f64> {
        self.cast(origin, direction, reach_m).map(|hit| hit.distance_m)
    }
}
