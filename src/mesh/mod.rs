//! Indexed triangles, as models, buildings and fragments hand them to the renderer, and the
//! simplifier.

mod distance;
mod nearest;
mod simplify;

pub use distance::{Distance, Gauge};
pub use simplify::{Method, Simplified, Target, simplify, thin};

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec2, Vec3, Vec3A};

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// (0, 0) is the texture's top left corner, and the texture repeats.
    pub uv: Vec2,
    /// sRGB; it multiplies the texture.
    pub color: [u8; 3],
    /// 0 is matt, 255 is glass.
    pub gloss: u8,
    /// Which of its owner's textures the vertex wears.
    pub texture: u32,
}

/// Triangles wind anticlockwise seen from outside; their backs are not drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Adds a convex polygon as a fan.
    pub fn push_polygon(&mut self, corners: impl IntoIterator<Item = Vertex>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        let end = self.vertices.len() as u32;
        self.triangles.extend((first + 2..end).map(|corner| [first, corner - 1, corner]));
    }

    pub fn append(&mut self, other: &Self) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(&other.vertices);
        self.triangles
            .extend(other.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
    }

    /// The length of the diagonal of its vertices' bounding box.
    pub fn diagonal(&self) -> f32 {
        let [min, max] = bounds(self.vertices.iter().map(|vertex| vertex.position.to_vec3a()));
        min.distance(max)
    }

    /// The distance from the origin to the furthest vertex.
    pub fn radius(&self) -> f32 {
        self.vertices
            .iter()
            .map(|vertex| vertex.position.length_squared())
            .fold(0.0, f32::max)
            .sqrt()
    }
}

/// A point in space, of either precision.
pub trait Boxable: Copy {
    /// The corners of a box that holds nothing.
    const NO_BOX: [Self; 2];

    fn widen(self, corners: [Self; 2]) -> [Self; 2];
}

macro_rules! boxable {
    ($($point:ty),*) => {$(
        impl Boxable for $point {
            const NO_BOX: [Self; 2] = [Self::MAX, Self::MIN];

            #[inline]
            fn widen(self, [min, max]: [Self; 2]) -> [Self; 2] {
                [min.min(self), max.max(self)]
            }
        }
    )*};
}
boxable!(Vec3, Vec3A, DVec3);

/// The lowest and the highest corner of the box round some points.
pub fn bounds<P: Boxable>(points: impl Iterator<Item = P>) -> [P; 2] {
    points.fold(P::NO_BOX, |corners, point| point.widen(corners))
}
