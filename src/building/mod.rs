//! Masonry buildings. A plan or a model gives flat panels; a blast that comes near has them cut into linked
//! pentahedra; shock and weight then break the links, and what comes loose leaves as [`Piece`]s.
//! `docs/buildings.md` has the rules and their figures.

mod anatomy;
mod balance;
mod buckets;
mod collapse;
mod cut;
mod joints;
mod limits;
mod lists;
mod mould;
mod nearby;
mod outline;
mod panel;
mod piece;
mod plan;
mod probe;
mod rough;
mod ruin;
mod seams;
mod shock;
mod sites;
mod solid;
mod store;
mod support;
mod surface;
#[cfg(test)]
mod tests;
mod texture;
mod thin;
mod town;

pub use anatomy::{Anatomy, LinkLoad, Prism};
pub use limits::{BuildingError, check};
pub(crate) use lists::Lists;
pub use nearby::{Hit, Nearby, Vicinity};
pub use piece::{Hinge, Piece, Shape, throw};
pub use sites::misplaced;
pub use town::Town;

use crate::physics::{Pose, Ray};
use crate::scenario;
use crate::terrain::Terrain;
use cut::Points;
use glam::{DVec3, Vec3};
use mould::Moulds;
use plan::Plan;
use ruin::Ruin;
use serde::Serialize;
use solid::Part;
use std::sync::Arc;

#[derive(Clone, Serialize)]
pub struct Building {
    name: Arc<str>,
    pose: Pose,
    #[serde(skip)]
    plan: Arc<Plan>,
    /// Nothing, until it is harmed.
    ruin: Option<Ruin>,
}

impl Building {
    fn new(spec: &scenario::Building, moulds: &Moulds, terrain: &Terrain, seed: u64) -> Self {
        let (plan, pose) = Plan::draw(spec, moulds, terrain, seed);
        Self { name: spec.name.as_str().into(), pose, plan: Arc::new(plan), ruin: None }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The middle of the ground floor. The width runs along x, and the door faces -z.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Its width, its height above the ground floor and its depth, as built.
    pub fn size_m(&self) -> DVec3 {
        self.plan.bounds.size().with_y(self.plan.bounds.max.y).as_dvec3()
    }

    /// The volume of all its masonry, timber and glass, as built.
    /// Half its width and depth, unless it is made from a model, whose outline may be anything.
    pub fn half_m(&self) -> Option<glam::Vec2> {
        (!self.plan.is_moulded()).then_some(self.plan.half_m)
    }

    pub fn volume_m3(&self) -> f64 {
        self.plan.volume_m3
    }

    pub fn standing_volume_m3(&self) -> f64 {
        (self.volume_m3() - self.ruin.as_ref().map_or(0.0, |ruin| ruin.lost_m3)).max(0.0)
    }

    /// How many pentahedra it is built of.
    pub fn pentahedra(&self) -> usize {
        let panels = self.plan.panels.iter().enumerate();
        panels
            .map(|(k, panel)| Points::strew(&panel.outline, self.plan.grain(k)).triangle_count())
            .sum()
    }

    /// Whether the two have the same [`mesh`](Self::mesh), without making it.
    pub fn looks_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.plan, &other.plan) && self.look() == other.look()
    }

    fn look(&self) -> u64 {
        self.ruin.as_ref().map_or(0, |ruin| ruin.look)
    }

    /// A point of the world, in the building's frame.
    #[inline]
    fn local(&self, point: DVec3) -> Vec3 {
        (self.pose.rotation.conjugate() * (point - self.pose.position)).as_vec3()
    }

    #[inline]
    fn local_ray(&self, origin: DVec3, direction: DVec3, reach_m: f64) -> Ray {
        let way = (self.pose.rotation.conjugate() * direction).as_vec3a();
        Ray::new(self.local(origin).into(), way, reach_m as f32)
    }

    /// The pentahedra of a panel, if it has lost any.
    #[inline]
    fn breached(&self, panel: usize) -> Option<(&Ruin, &Part)> {
        let ruin = self.ruin.as_ref().filter(|ruin| ruin.losses[panel] > 0)?;
        Some((ruin, &ruin.solid.parts[panel]))
    }
}
