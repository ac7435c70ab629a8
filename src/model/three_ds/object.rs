//! A 3DS object: lists of vertices, faces and texture coordinates. The file stores no normals, but
//! each face has a bit for each smoothing group that it is in.

use super::chunk::Chunk;
use super::id;
use super::material::Tiling;
use crate::mesh::{Mesh, Vertex, bounds};
use crate::model::corners::Corners;
use crate::model::draft::BARE;
use crate::model::{Fault, normals};
use glam::{Affine3A, Vec2, Vec3};

#[derive(Default)]
pub(super) struct Object {
    pub name: String,
    /// From the object's own frame to the file's, in which its vertices are stored.
    pub frame: Affine3A,
    positions: Vec<Vec3>,
    uvs: Vec<Vec2>,
    faces: Vec<Face>,
    material_names: Vec<String>,
    /// Whether the file gives its smoothing groups.
    is_grouped: bool,
}

struct Face {
    corners: [usize; 3],
    groups: u32,
    /// An index into the object's material names.
    material: Option<usize>,
}

impl Object {
    /// None for a light, a camera or anything else without faces.
    pub fn read(mut chunk: Chunk) -> Result<Option<Self>, Fault> {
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

    pub fn bounds(&self) -> [Vec3; 2] {
        bounds(self.positions.iter().copied())
    }

    fn bad_index(&self, what: &'static str, index: usize, count: usize) -> Fault {
        Fault::bad_index(format!("object `{}`", self.name), what, index, count)
    }

    fn read_list(&mut self, mut list: Chunk) -> Result<(), Fault> {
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

    fn read_faces(&mut self, mut list: Chunk) -> Result<(), Fault> {
        self.faces = list.list(|face| {
            let [a, b, c, _edge_flags] = [face.u16()?, face.u16()?, face.u16()?, face.u16()?];
            Ok(Face { corners: [a, b, c].map(usize::from), groups: 0, material: None })
        })?;
        while let Some(mut child) = list.child()? {
            if child.id == id::SMOOTHING {
                self.is_grouped = true;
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

    /// The object's triangles, where they are stored. `worn` gives a material's number and tiling.
    pub fn mesh(&self, worn: impl Fn(Option<&str>) -> (u32, Tiling)) -> Mesh {
        let named: Vec<_> = self.material_names.iter().map(|name| worn(Some(name))).collect();
        let plain = worn(None);
        let (mut corners, mut vertices) = (Corners::default(), Vec::new());
        let triangle = |face: &Face| {
            let (texture, tiling) = face.material.map_or(plain, |index| named[index]);
            face.corners.map(|index| {
                corners.vertex((index, texture), &mut vertices, || Vertex {
                    position: self.positions[index],
                    uv: tiling.apply(self.uvs.get(index).copied().unwrap_or_default()),
                    texture,
                    ..BARE
                })
            })
        };
        let triangles = self.faces.iter().map(triangle).collect();
        let mut mesh = Mesh { vertices, triangles };
        let groups: Vec<_> = self.faces.iter().map(|face| face.groups).collect();
        normals::fill(&mut mesh, self.is_grouped.then_some(&groups));
        mesh
    }

    pub fn has_uvs(&self) -> bool {
        !self.uvs.is_empty()
    }
}
