//! A whole model through the simplifier, and the ladder of ever coarser models that is drawn in its
//! place from further and further away.

use super::{Model, Part, normals};
use crate::mesh::{Gauge, Mesh, Method, Simplified, Target, Vertex, simplify, thin};
use glam::Vec3;
use std::cell::LazyCell;
use std::time::Duration;

/// Each level has this share of the triangles of the one before.
const LEVEL_SHARE: f32 = 0.4;
/// A level that cannot get below this share is not worth its memory, nor one below this count.
const USEFUL_SHARE: f32 = 0.8;
const FEWEST_TRIANGLES: usize = 24;
/// Nor is one that has under this share of the area: it would look thin, as a tree that sheds leaves.
const LEAST_AREA_SHARE: f32 = 0.7;
/// Shading and textures shift within a triangle even where the shape holds, so a level's error is
/// taken to be at least this share of the side of its mean triangle.
const LEAST_ERROR_SHARE: f32 = 0.04;

/// A model with fewer triangles, and the same parts and materials.
pub struct Coarser {
    pub model: Model,
    /// The largest distance from the original, over the original's diagonal.
    pub error: f32,
}

impl Model {
    pub fn triangle_count(&self) -> usize {
        self.parts.iter().map(|part| part.mesh.triangles.len()).sum()
    }

    /// All its parts as one, in the model's frame.
    pub fn mesh(&self) -> Mesh {
        self.joined(|_, vertex| vertex.texture)
    }

    fn joined(&self, texture: impl Fn(u32, &Vertex) -> u32) -> Mesh {
        let mut mesh = Mesh::default();
        for (index, part) in (0..).zip(&self.parts) {
            let first = mesh.vertices.len();
            mesh.append(&part.mesh);
            for vertex in &mut mesh.vertices[first..] {
                (vertex.position, vertex.texture) =
                    (vertex.position + part.pivot, texture(index, vertex));
            }
        }
        mesh
    }

    /// The parts are simplified together, so triangles go where they matter most and no gap opens
    /// between parts that meet. With the result comes [`Simplified::thinning`].
    pub fn simplified(&self, target: Target, method: Method) -> (Coarser, Duration) {
        let Simplified { mesh, error, thinning } = simplify(&self.by_region(), target, method);
        (Coarser { model: self.with_regions(&mesh), error }, thinning)
    }

    /// All its parts as one, in which each material of each part is a texture of its own.
    fn by_region(&self) -> Mesh {
        self.joined(|part, vertex| part * self.materials.len() as u32 + vertex.texture)
    }

    /// The reverse of [`Self::by_region`].
    fn with_regions(&self, mesh: &Mesh) -> Self {
        let materials = self.materials.len() as u32;
        let bare = |part: &Part| Part { name: part.name.clone(), mesh: Mesh::default(), ..*part };
        let mut parts: Vec<Part> = self.parts.iter().map(bare).collect();
        let place = |vertex: &Vertex| {
            let index = (vertex.texture / materials) as usize;
            let Part { pivot, mesh, .. } = &mut parts[index];
            let (position, texture) = (vertex.position - *pivot, vertex.texture % materials);
            mesh.vertices.push(Vertex { position, texture, ..*vertex });
            (index, mesh.vertices.len() as u32 - 1)
        };
        let places: Vec<(usize, u32)> = mesh.vertices.iter().map(place).collect();
        for triangle in &mesh.triangles {
            let corners = triangle.map(|vertex| places[vertex as usize]);
            parts[corners[0].0].mesh.triangles.push(corners.map(|(_, vertex)| vertex));
        }
        Self { parts, materials: self.materials.clone(), ..*self }
    }

    /// Creases in the normals are seams to the simplifier, and slow it down.
    pub fn forget_normals(&mut self) {
        let vertices = self.parts.iter_mut().flat_map(|part| &mut part.mesh.vertices);
        vertices.for_each(|vertex| vertex.normal = Vec3::ZERO);
    }

    /// Makes those that were forgotten, from its shape as it now is.
    pub fn remake_normals(&mut self) {
        self.parts.iter_mut().for_each(|part| normals::fill(&mut part.mesh, None));
    }

    /// Its levels of detail after itself, finest first. Each is made from the one before.
    pub fn levels(&self) -> Vec<Coarser> {
        let mut mesh = self.by_region();
        let (original, area) = (LazyCell::new(|| Gauge::of(&self.mesh())), self.area());
        let side_of_area = area.sqrt() / self.size().length();
        let (mut levels, mut error) = (Vec::new(), 0.0_f32);
        loop {
            let before = mesh.triangles.len() as f32;
            let wanted = (before * LEVEL_SHARE) as usize;
            if wanted < FEWEST_TRIANGLES {
                return levels;
            }
            mesh = thin(&mesh, Target::Triangles(wanted), Method::Quadric);
            let (model, after) = (self.with_regions(&mesh), mesh.triangles.len() as f32);
            if after > USEFUL_SHARE * before || model.area() < LEAST_AREA_SHARE * area {
                return levels;
            }
            let least_error = LEAST_ERROR_SHARE * side_of_area * (2.0 / after).sqrt();
            error = error.max(original.error_of(&mesh)).max(least_error);
            levels.push(Coarser { model, error });
        }
    }

    fn area(&self) -> f32 {
        self.triangles().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
    }
}
