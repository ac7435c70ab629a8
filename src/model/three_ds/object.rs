//! A 3DS object: lists of vertices, faces and texture coordinates. The file stores no normals.
//! Each face has a bit for each smoothing group it is in, and a corner's normal is the mean of the
//! faces that meet there and share a group with its own.

use super::chunk::Chunk;
use super::id;
use super::material::Material;
use crate::mesh::{Mesh, Vertex};
use crate::model::ModelError;
use glam::{Affine3A, Vec2, Vec3};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Object {
    pub name: String,
    /// From the object's own frame to the file's, in which its vertices are stored.
    pub frame: Affine3A,
    positions: Vec<Vec3>,
    uvs: Vec<Vec2>,
    faces: Vec<Face>,
    material_names: Vec<String>,
}

struct Face {
    corners: [usize; 3],
    groups: u32,
    /// An index into the object's material names.
    material: Option<usize>,
}

impl Object {
    /// None for a light, a camera or anything else without faces.
    pub fn read(mut chunk: Chunk) -> Result<Option<Self>, ModelError> {
        let mut object = Self { name: chunk.text()?, ..Self::default() };
        while let Some(mut child) = chunk.child()? {
            while child.id == id::MESH
                && let Some(list) = child.child()?
            {
                object.read_list(list)?;
            }
        }
        let count = object.positions.len();
        match object.faces.iter().flat_map(|face| face.corners).max() {
            Some(index) if index >= count => Err(object.bad_index("vertex", index, count)),
            last => Ok(last.map(|_| object)),
        }
    }

    pub fn face_count(&self) -> usize {
        self.faces.len()
    }

    fn bad_index(&self, what: &'static str, index: usize, count: usize) -> ModelError {
        ModelError::BadIndex { part: self.name.clone(), what, index, count }
    }

    fn read_list(&mut self, mut list: Chunk) -> Result<(), ModelError> {
        match list.id {
            id::VERTICES => self.positions = list.list(Chunk::vec3)?,
            id::UVS => self.uvs = list.list(Chunk::vec2)?,
            id::FACES => self.read_faces(list)?,
            id::FRAME => {
                let [x, y, z, origin] = [(); 4].map(|()| list.vec3());
                self.frame = Affine3A::from_cols(x?.into(), y?.into(), z?.into(), origin?.into());
            }
            _ => {}
        }
        Ok(())
    }

    fn read_faces(&mut self, mut list: Chunk) -> Result<(), ModelError> {
        self.faces = list.list(|face| {
            let [a, b, c, _edge_flags] = [face.u16()?, face.u16()?, face.u16()?, face.u16()?];
            Ok(Face { corners: [a, b, c].map(usize::from), groups: 0, material: None })
        })?;
        while let Some(mut child) = list.child()? {
            if child.id == id::SMOOTHING {
                for face in &mut self.faces {
                    face.groups = child.u32()?;
                }
            } else if child.id == id::FACE_MATERIAL {
                self.material_names.push(child.text()?);
                for index in child.list(Chunk::u16)?.into_iter().map(usize::from) {
                    if index >= self.faces.len() {
                        return Err(self.bad_index("face", index, self.faces.len()));
                    }
                    self.faces[index].material = Some(self.material_names.len() - 1);
                }
            }
        }
        Ok(())
    }

    /// The object's triangles, with its vertices moved by `place`.
    pub fn mesh(&self, place: Affine3A, materials: &[Material]) -> Result<Mesh, ModelError> {
        let positions: Vec<_> =
            self.positions.iter().map(|&at| place.transform_point3(at)).collect();
        if !positions.iter().all(|at| at.is_finite()) {
            return Err(ModelError::NotFinite { chunk: id::VERTICES });
        }
        let order = if place.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        let normals = self.corner_normals(&positions, order);
        let named = |name: &String| materials.iter().find(|material| material.name == *name);
        let worn: Vec<_> = self.material_names.iter().map(named).collect();
        let plain = Material::default();

        let mut mesh = Mesh::default();
        let mut known = FxHashMap::<[u32; 10], u32>::default();
        let mut add = |vertex: Vertex| {
            *known.entry(bytemuck::cast(vertex)).or_insert_with(|| {
                mesh.vertices.push(vertex);
                mesh.vertices.len() as u32 - 1
            })
        };
        for (face, normals) in self.faces.iter().zip(normals) {
            let material = face.material.and_then(|index| worn[index]).unwrap_or(&plain);
            let corners = [0, 1, 2].map(|k| {
                let index = face.corners[order[k]];
                let uv = self.uvs.get(index).copied().unwrap_or_default();
                Vertex {
                    position: positions[index],
                    normal: normals[k],
                    uv: Vec2::new(uv.x, 1.0 - uv.y),
                    color: material.color,
                    gloss: material.gloss,
                    texture: material.texture,
                }
            });
            mesh.triangles.push(corners.map(&mut add));
        }
        Ok(mesh)
    }

    /// Faces count by their angle at the corner, so the way a surface is cut up does not show.
    /// They meet by position, since a seam in the texture doubles the vertices along it.
    fn corner_normals(&self, positions: &[Vec3], order: [usize; 3]) -> Vec<[Vec3; 3]> {
        let triangle = |face: &Face| order.map(|k| positions[face.corners[k]]);
        let flat = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).try_normalize();
        let key = |at: Vec3| (at + 0.0).to_array().map(f32::to_bits);
        let mut meeting = FxHashMap::<[u32; 3], Vec<(u32, Vec3)>>::default();
        for face in &self.faces {
            let corners = triangle(face);
            let Some(normal) = flat(corners) else { continue };
            for k in 0..3 {
                let [at, next, last] = [k, k + 1, k + 2].map(|k| corners[k % 3]);
                let weighted = normal * (next - at).angle_between(last - at);
                let sums = meeting.entry(key(at)).or_default();
                match sums.iter_mut().find(|(groups, _)| *groups == face.groups) {
                    Some((_, sum)) => *sum += weighted,
                    None => sums.push((face.groups, weighted)),
                }
            }
        }
        let smooth = |face: &Face, at: Vec3| {
            let sums = meeting.get(&key(at)).into_iter().flatten();
            let sum: Vec3 = sums.filter(|sum| sum.0 & face.groups != 0).map(|sum| sum.1).sum();
            sum.try_normalize().or(flat(triangle(face))).unwrap_or(Vec3::Y)
        };
        self.faces.iter().map(|face| triangle(face).map(|at| smooth(face, at))).collect()
    }
}
