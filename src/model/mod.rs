//! Model files, as named parts with their textures.

mod three_ds;

pub use three_ds::read_3ds;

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

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ModelError {
    #[error("this is not a 3DS file")]
    Not3ds,
    #[error("the file is cut off or damaged: chunk {chunk:#06x} ends too soon")]
    CutOff { chunk: u16 },
    #[error("chunk {chunk:#06x} holds a number that is not finite")]
    NotFinite { chunk: u16 },
    #[error("part `{part}` names {what} {index}, but has only {count}")]
    BadIndex { part: String, what: &'static str, index: usize, count: usize },
    #[error("the model has no triangles")]
    Empty,
    #[error("the model has more than {0} triangles")]
    TooLarge(usize),
}
