//! Model files, as named parts with their textures.

use crate::mesh::Mesh;
use glam::Vec3;
use image::RgbaImage;

/// A model in metres, Y up. Vehicles face -z.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub parts: Vec<Part>,
    /// What [`crate::mesh::Vertex::texture`] indexes. There is always at least one.
    pub textures: Vec<RgbaImage>,
}

/// A piece that moves as one.
#[derive(Clone, Debug)]
pub struct Part {
    pub name: String,
    /// Where the part turns, in the model's frame.
    pub pivot: Vec3,
    /// Relative to the pivot.
    pub mesh: Mesh,
}
