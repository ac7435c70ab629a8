//! All the buildings of a world.

use super::Building;
use super::collapse::{Load, REVIEW_TICKS, SAFE_LOAD_KG_M2};
use super::mould::Moulds;
use super::nearby::{Hit, Nearby, Remnant, Vicinity};
use super::piece::Piece;
use super::ruin::Ruin;
use super::shock::HARM_REACH_M;
use super::texture::textures;
use crate::blast::Shell;
use crate::physics::{Bounds, BoxTree, Contact, Ray, TICK_S};
use crate::terrain::Terrain;
use crate::{random, scenario};
use glam::DVec3;
use image::RgbaImage;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;
use smallvec::SmallVec;
use std::sync::Arc;

/// The town's index is in `f32`, which is this coarse 1,000 km from the middle.
const ROUNDING_M: f32 = 0.125;
/// Cutting a building is the longest step of a blast. A tick stops starting on more once it has cut
/// the bulk of a cottage, and this share of all that waits.
const CUT_BULK: f64 = 250.0;
const CUT_SHARE: f64 = 0.25;
/// Rubble that lies on other rubble loads the floors within this distance.
const LOADING_M: f64 = 1.5;

/// A clone is a snapshot: it shares every building until that building changes.
#[derive(Clone, Serialize)]
pub struct Town {
    pub(super) buildings: Arc<Vec<Arc<Building>>>,
    /// The buildings that may still drop something, in order.
    pub(super) shaken: Vec<usize>,
    /// Shells that have reached a building, oldest first, and wait for it to be cut.
    pub(super) waiting: Vec<(usize, Shell)>,
    #[serde(skip)]
    pub(super) tree: Arc<BoxTree>,
    /// Those of the models that buildings are made from.
    #[serde(skip)]
    pub(super) pictures: Arc<[Arc<RgbaImage>]>,
}

impl Town {
    /// Builds from specifications that have passed [`check`](super::check).
    pub fn new(specs: &[scenario::Building], terrain: &Terrain, seed: u64) -> Self {
        let moulds = Moulds::new(specs);
        let build = |(index, spec)| {
            let seed = random::derive(seed, "building", index as u64);
            Arc::new(Building::new(spec, &moulds, terrain, seed))
        };
        let buildings: Vec<_> = specs.par_iter().enumerate().map(build).collect();
        let tree = BoxTree::new(buildings.iter().map(|building| {
            let corners = building.plan.bounds.corners();
            Bounds::around(corners.map(|at| building.pose.point(at.as_dvec3()).as_vec3()))
                .grown(ROUNDING_M)
        }));
        Self {
            buildings: Arc::new(buildings),
            shaken: Vec::new(),
            waiting: Vec::new(),
            tree: Arc::new(tree),
            pictures: moulds.pictures.into(),
        }
    }

    pub fn buildings(&self) -> &[Arc<Building>] {
        &self.buildings
    }

    /// All that its [`textures`](Self::textures) depend on.
    pub fn pictures(&self) -> &[Arc<RgbaImage>] {
        &self.pictures
    }

    /// The sRGB images that [`Vertex::texture`](crate::mesh::Vertex::texture) counts for buildings
    /// and fragments. Alpha is not transparency, but multiplies a vertex's gloss.
    pub fn textures(&self) -> Vec<RgbaImage> {
        textures(&self.pictures)
    }

    /// Runs one tick, after its craters are dug, and returns what broke loose.
    pub fn tick(
        &mut self,
        now: f64,
        shells: &[Shell],
        terrain: &Terrain,
        load: Load,
    ) -> Vec<Piece> {
        let mut pieces = self.strike(shells, terrain);
        // Buildings take turns, which spreads the work over the ticks.
        let tick = (now / TICK_S).round() as u64;
        let due =
            self.shaken.iter().filter(|&&index| (tick + index as u64).is_multiple_of(REVIEW_TICKS));
        let review = |&index: &usize| {
            let mut building = Building::clone(&self.buildings[index]);
            let fallen = building.ruin.as_mut().map(|ruin| ruin.review(&building.pose, load));
            (index, building, fallen.unwrap_or_default())
        };
        let reviewed: Vec<_> = due.collect::<Vec<_>>().into_par_iter().map(review).collect();
        for (index, building, fallen) in reviewed {
            pieces.extend(fallen);
            self.replace(index, building);
        }
        pieces
    }

    fn strike(&mut self, shells: &[Shell], terrain: &Terrain) -> Vec<Piece> {
        let reached: Vec<_> = shells.iter().flat_map(|shell| self.reached(shell)).collect();
        self.waiting.extend(reached);
        let (mut pieces, mut due) = (Vec::new(), self.take_due());
        // Each round strikes a building at most once, so all of it can be done together.
        while !due.is_empty() {
            let mut seen = FxHashSet::default();
            let round: Vec<_> = due.extract_if(.., |(index, _)| seen.insert(*index)).collect();
            let strike = |(index, shell): (usize, Shell)| {
                Some((index, self.buildings[index].struck(&shell, self, terrain)?))
            };
            let struck: Vec<_> = round.into_par_iter().filter_map(strike).collect();
            for (index, (building, broken)) in struck {
                pieces.extend(broken);
                self.replace(index, building);
            }
        }
        pieces
    }

    /// The buildings that a shell may harm, nearest first.
    fn reached(&self, shell: &Shell) -> Vec<(usize, Shell)> {
        let (blast, reach_m) = (&shell.blast, HARM_REACH_M * shell.blast.scale());
        if shell.inner_m >= reach_m {
            return Vec::new();
        }
        // A crater is dug all at once, and may be wider than the first shell.
        let radius_m = if shell.inner_m == 0.0 { blast.scale() } else { 0.0 };
        let near = self.near(blast.position, radius_m.max(shell.outer_m).min(reach_m));
        let at_risk = near.filter(|&index| self.buildings[index].is_at_risk(blast));
        let mut reached: Vec<_> = at_risk.map(|index| (index, *shell)).collect();
        reached.sort_by_key(|&(index, _)| {
            self.buildings[index].pose.position.distance(blast.position).to_bits()
        });
        reached
    }

    /// The waiting shells whose buildings are cut, or can be within this tick's share of that work.
    fn take_due(&mut self) -> Vec<(usize, Shell)> {
        let mut seen = FxHashSet::default();
        let uncut: Vec<usize> = (self.waiting.iter().map(|&(index, _)| index))
            .filter(|&index| self.buildings[index].ruin.is_none() && seen.insert(index))
            .collect();
        let bulk = |&index: &usize| self.buildings[index].plan.bulk();
        let mut share = CUT_BULK.max(CUT_SHARE * uncut.iter().map(bulk).sum::<f64>());
        let has_room = |index: &usize| {
            let had_room = share > 0.0;
            share -= bulk(index);
            had_room
        };
        let late: FxHashSet<usize> = uncut.into_iter().skip_while(has_room).collect();
        self.waiting.extract_if(.., |(index, _)| !late.contains(index)).collect()
    }

    /// Has the floor or the roof under a point weighed, if the rubble there is more than is safe.
    pub fn load(&mut self, point: DVec3, load_kg_m2: f32) {
        if load_kg_m2 <= SAFE_LOAD_KG_M2 {
            return;
        }
        for Remnant { building: index, panel, .. } in self.vicinity(point, LOADING_M).remnants {
            let (index, building) = (index as usize, &self.buildings[index as usize]);
            if building.plan.panels[panel as usize].role.spans() && !self.shaken.contains(&index) {
                let mut building = Building::clone(building);
                building.ruin.get_or_insert_with(|| Ruin::new(building.plan.clone())).shaken = true;
                self.replace(index, building);
            }
        }
    }

    pub(super) fn replace(&mut self, index: usize, building: Building) {
        self.shaken.retain(|&other| other != index);
        if building.ruin.as_ref().is_some_and(|ruin| ruin.shaken) {
            self.shaken.insert(self.shaken.partition_point(|&other| other < index), index);
        }
        Arc::make_mut(&mut self.buildings)[index] = Arc::new(building);
    }

    fn near(&self, centre: DVec3, radius_m: f64) -> impl Iterator<Item = usize> {
        self.tree.search(move |bounds| bounds.meets_sphere(centre.as_vec3(), radius_m as f32))
    }

    /// What stands within a distance of a point.
    pub fn vicinity(&self, centre: DVec3, radius_m: f64) -> Vicinity {
        let mut remnants = SmallVec::new();
        for index in self.near(centre, radius_m) {
            let building = &*self.buildings[index];
            let (local, radius_m) = (building.local(centre), radius_m as f32);
            for panel in building.plan.tree.search(|bounds| bounds.meets_sphere(local, radius_m)) {
                if let Some(Bounds { min, max }) = building.remnant(panel, local, radius_m) {
                    let (building, panel) = (index as u32, panel as u32);
                    remnants.push(Remnant { building, panel, corners: [min.into(), max.into()] });
                }
            }
        }
        Vicinity { centre, radius_m, remnants }
    }

    /// The deepest overlap of a sphere with what stands.
    pub fn touch(&self, centre: DVec3, radius_m: f64) -> Option<Contact> {
        self.vicinity(centre, radius_m)
            .nearby(self, centre, radius_m, radius_m)
            .touch(centre, radius_m)
    }

    /// Where a ray with a unit `direction` first meets what stands.
    pub fn cast(&self, origin: DVec3, direction: DVec3, reach_m: f64) -> Option<Hit> {
        let mut crossed = Nearby::default();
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
