//! Harmed buildings. Each is stored as it was built and cut, so that its ruin and its fragments
//! keep their shapes however later releases build and cut.

use super::{Blast, Pose};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub pose: Pose,
    pub half_m: Vec2,
    pub seed: u64,
    pub material: u8,
    pub fragment_size_m: f32,
    pub panels: Vec<Panel>,
}

/// An outline with a thickness. Pentahedra are numbered through the triangles of all the panels.
#[derive(Serialize, Deserialize)]
pub struct Panel {
    /// In columns. Its z runs from 0 on the front face to 1 on the back.
    pub building_from_panel: [f32; 12],
    pub rings: Vec<Vec<Vec2>>,
    pub role: u8,
    /// The texture and the tint of its front, back, rim and core.
    pub skins: [(u8, Vec3); 4],
    pub facet: Option<Facet>,
    /// Where each point of its cut is on the front and on the back.
    pub points: Vec<[Vec2; 2]>,
    pub triangles: Vec<[u32; 3]>,
}

/// The triangle of a model that a panel was made from.
#[derive(Serialize, Deserialize)]
pub struct Facet {
    pub corners: [Corner; 3],
    pub weights_from_outline: [f32; 4],
    pub back_from_front: [f32; 6],
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub color: [u8; 3],
    pub gloss: u8,
    /// Among the pictures of the buildings' models.
    pub picture: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Harm {
    /// How many pentahedra to pass over, and the new damage of the next. At 255 it is gone.
    pub damage: Vec<(u32, u8)>,
    /// The pentahedra that the ground still holds, if they have changed.
    pub anchors: Option<Vec<u32>>,
    /// The centres and radii of new patches of soot.
    pub scorches: Vec<(Vec3, f32)>,
    pub lost_m3: f64,
    /// It changes whenever the building's look does.
    pub look: u64,
    /// Whether it may still fall, and how often it has been weighed since it was struck.
    pub shaken: bool,
    pub reviews: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Shape {
    pub pentahedra: Vec<u32>,
    /// The fraction of its colour that soot has left.
    pub cleanness: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Front {
    pub building: u32,
    pub blast: Blast,
    pub radii_m: [f64; 2],
}
