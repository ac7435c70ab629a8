//! What has happened to a building: which pentahedra are cracked, and which are gone.

use super::piece::{Piece, Shape};
use super::plan::Plan;
use super::solid::Solid;
use super::support::Support;
use crate::physics::Pose;
use crate::random::{self, ease};
use glam::{DVec3, Vec3};
use serde::Serialize;
use std::sync::Arc;

/// The damage at which all of a pentahedron's links are broken.
pub const GONE: u8 = u8::MAX;
/// The area of a small pentahedron of a wall, in squares of the fragment size.
const USUAL_AREA: f32 = 0.25;
/// The most pentahedra in a fragment of a model.
const MOST_FACETS: usize = 32;

/// The soot that a blast leaves around it.
#[derive(Clone, Copy, Serialize)]
pub struct Scorch {
    pub centre: Vec3,
    pub radius_m: f32,
}

#[derive(Clone, Serialize)]
pub struct Ruin {
    #[serde(skip)]
    pub solid: Arc<Solid>,
    pub damage: Vec<u8>,
    /// As it was when last weighed.
    #[serde(skip)]
    pub support: Arc<Support>,
    /// The pentahedra that the ground still holds, in order.
    pub anchors: Arc<Vec<u32>>,
    /// How many pentahedra each panel has lost.
    pub losses: Vec<u32>,
    pub lost_m3: f64,
    pub scorches: Vec<Scorch>,
    /// A hash of every change that shows.
    pub look: u64,
    /// Whether anything has changed since it was last found to be sound.
    pub shaken: bool,
    /// How often it has been weighed since a blast last struck it.
    pub reviews: u32,
}

impl Ruin {
    pub fn new(plan: Arc<Plan>) -> Self {
        Self::of(Solid::new(plan))
    }

    pub fn of(solid: Solid) -> Self {
        let solid = Arc::new(solid);
        Self {
            damage: vec![0; solid.pentahedra.len()],
            support: solid.built.clone(),
            anchors: Arc::new(solid.ids().filter(|&id| solid[id].anchored).collect()),
            losses: vec![0; solid.parts.len()],
            lost_m3: 0.0,
            scorches: Vec::new(),
            look: 0,
            shaken: false,
            reviews: 0,
            solid,
        }
    }

    #[inline]
    pub fn stands(&self, id: u32) -> bool {
        self.damage[id as usize] != GONE
    }

    /// What is left of the strength of a pentahedron's links, from 1 to 0.
    #[inline]
    pub fn soundness(&self, id: u32) -> f32 {
        1.0 - f32::from(self.damage[id as usize]) / f32::from(GONE)
    }

    /// Takes away a fraction of the full strength of a pentahedron's links, but never the last.
    pub fn crack(&mut self, id: u32, fraction: f32) {
        let damage = &mut self.damage[id as usize];
        *damage = damage.saturating_add((fraction * f32::from(GONE)) as u8).min(GONE - 1);
        self.shaken = true;
    }

    pub fn scorch(&mut self, scorch: Scorch) {
        self.look = random::derive(self.look, "scorch", scorch.centre.x.to_bits().into());
        self.scorches.push(scorch);
    }

    /// The fraction of its colour that soot leaves to a point.
    pub fn cleanness(&self, point: Vec3) -> f32 {
        let soot = |scorch: &Scorch| ease(scorch.radius_m, 0.0, point.distance(scorch.centre));
        1.0 - 0.7 * self.scorches.iter().map(soot).fold(0.0, f32::max)
    }

    /// Breaks off one fragment: `start`, and up to `most` in all of its sheet that are `loose`.
    /// Small facets count for less.
    pub fn break_off(&mut self, start: u32, most: usize, loose: impl Fn(u32) -> bool) -> Vec<u32> {
        let solid = &self.solid;
        let joins = |id| solid[id].sheet == solid[start].sheet && self.stands(id) && loose(id);
        let members = if solid.plan.is_moulded() {
            let mut members = solid.spread(start, MOST_FACETS, joins);
            let mut lacking_m2 = most as f32 * USUAL_AREA * solid.plan.fragment_size_m.powi(2);
            members.retain(|&id| {
                let is_wanted = lacking_m2 > 0.0;
                lacking_m2 -= solid[id].volume_m3 / solid.panel_of(id).thickness_m;
                is_wanted
            });
            members
        } else {
            solid.spread(start, most, joins)
        };
        for &id in &members {
            self.damage[id as usize] = GONE;
            self.losses[solid[id].panel as usize] += 1;
            self.lost_m3 += f64::from(solid[id].volume_m3);
        }
        self.look =
            random::derive(self.look, "break", u64::from(start) << 32 | members.len() as u64);
        self.shaken = true;
        members
    }

    /// What has been broken off, at rest where it stood.
    pub fn piece(&self, members: Vec<u32>, building: &Pose) -> Piece {
        // Half of a fragment's surface is newly broken, and has no soot.
        let cleanness = 0.5 + 0.5 * self.cleanness(self.solid[members[0]].centre);
        let shape = Shape::new(self.solid.clone(), members, cleanness);
        let pose = Pose { position: building.point(shape.centre.as_dvec3()), ..*building };
        Piece {
            shape: Arc::new(shape),
            pose,
            velocity: DVec3::ZERO,
            spin: DVec3::ZERO,
            hinge: None,
        }
    }
}
