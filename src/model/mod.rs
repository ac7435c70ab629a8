//! Model files, as named parts and the materials that they wear.
//!
//! A reader gives a draft in the file's own axes. What all formats share is done once,
//! afterwards: finding pictures, standing the model up, and making the normals that it lacks.

mod corners;
mod detail;
mod draft;
mod dxf;
mod fault;
mod folder;
mod gltf;
mod material;
mod normals;
mod obj;
mod pictures;
mod ply;
mod polygon;
mod stl;
mod survey;
mod text;
mod three_ds;

pub use detail::Coarser;
pub use fault::{Fault, ModelError};
pub use folder::Companion;
pub use material::{Map, Material, Picture, Role};
pub use survey::Survey;

use crate::mesh::{Mesh, bounds};
use folder::Folder;
use glam::{DAffine3, DMat3, DVec3, Vec3};
use serde::Serialize;
use std::path::{Path, PathBuf};

/// A model in its file's units, Y up. Vehicles face -z.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// None is empty, and every vertex is part of a triangle. Copies of one object share a name.
    pub parts: Vec<Part>,
    /// What [`crate::mesh::Vertex::texture`] indexes. A triangle's corners all wear the same one,
    /// and their colour and gloss already include its own.
    pub materials: Vec<Material>,
    pub source: Source,
}

/// A piece that moves as one.
#[derive(Clone, Debug)]
pub struct Part {
    /// Empty if the file gives none.
    pub name: String,
    /// Where the part turns, in the model's frame.
    pub pivot: Vec3,
    /// Relative to the pivot.
    pub mesh: Mesh,
}

/// What it takes to write a model out as it came.
#[derive(Clone, Copy, Debug, Default)]
pub struct Source {
    /// A quarter turn if the file's Z is up, and a shift if its coordinates are too large for `f32`.
    pub file_from_model: DAffine3,
    /// Where the format or the file says.
    pub metres_per_unit: Option<f64>,
    pub has_normals: bool,
    pub has_uvs: bool,
    /// Whether vertices or faces have colours besides their materials'.
    pub has_colors: bool,
}

/// The axis of a file that points up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Up {
    #[default]
    Y,
    Z,
}

#[derive(Debug)]
pub struct Loaded {
    pub model: Model,
    /// What the model is shown without, such as a missing texture.
    pub warnings: Vec<String>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    /// How the model spells the name of each of those after its own.
    pub companions: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    ThreeDs,
    Obj,
    /// As text or as GLB.
    Gltf,
    Ply,
    Stl,
    Dxf,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Option<Self> {
        match folder::extension(path).as_str() {
            "3ds" => Some(Self::ThreeDs),
            "obj" => Some(Self::Obj),
            "gltf" | "glb" => Some(Self::Gltf),
            "ply" => Some(Self::Ply),
            "stl" => Some(Self::Stl),
            "dxf" => Some(Self::Dxf),
            _ => None,
        }
    }
}

/// Reads a model file, with the materials and pictures that it names.
pub fn load(path: &Path) -> Result<Loaded, ModelError> {
    let mut folder = Folder::of(path);
    let loaded = Format::of(path).ok_or(Fault::UnknownFormat).and_then(|format| {
        read(format, &folder::read_whole(path)?, |companion, name| folder.read(companion, name))
    });
    match loaded {
        Ok(Loaded { model, warnings, .. }) => {
            let warnings = warnings.iter().map(|it| format!("{}: {it}", path.display())).collect();
            Ok(Loaded { model, warnings, files: folder.files, companions: folder.companions })
        }
        Err(fault) => Err(ModelError { path: path.to_owned(), fault }),
    }
}

/// Reads a model from memory. `companion` gives the bytes of each other file that it names.
pub fn read(
    format: Format,
    bytes: &[u8],
    mut companion: impl FnMut(Companion, &str) -> Option<Vec<u8>>,
) -> Result<Loaded, Fault> {
    if bytes.is_empty() {
        return Err(Fault::Blank);
    }
    let draft = match format {
        Format::ThreeDs => three_ds::read(bytes),
        Format::Obj => obj::read(bytes, &mut companion),
        Format::Gltf => gltf::read(bytes, &mut companion),
        Format::Ply => ply::read(bytes),
        Format::Stl => stl::read(bytes),
        Format::Dxf => dxf::read(bytes),
    };
    draft?.finish(&mut companion)
}

impl Part {
    /// One that turns about the model's origin.
    pub fn new(name: &str, mesh: Mesh) -> Self {
        Self { name: name.into(), pivot: Vec3::ZERO, mesh }
    }
}

impl Up {
    fn file_from_model(self) -> DMat3 {
        match self {
            Self::Y => DMat3::IDENTITY,
            Self::Z => DMat3::from_cols(DVec3::X, DVec3::Z, DVec3::NEG_Y),
        }
    }
}

impl Model {
    /// The corners of every triangle, in the model's frame.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.parts.iter().flat_map(|Part { pivot, mesh, .. }| {
            let corner = move |index: u32| pivot + mesh.vertices[index as usize].position;
            mesh.triangles.iter().map(move |triangle| triangle.map(corner))
        })
    }

    /// Every vertex, in the model's frame.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.parts.iter().flat_map(|Part { pivot, mesh, .. }| {
            mesh.vertices.iter().map(move |vertex| pivot + vertex.position)
        })
    }

    /// The lowest and the highest corner of the box round it.
    pub fn bounds(&self) -> [Vec3; 2] {
        bounds(self.points())
    }

    /// The sides of that box.
    pub fn size(&self) -> Vec3 {
        let [min, max] = self.bounds();
        max - min
    }

    /// The length of its unit, which is taken for a metre where the file does not say.
    pub fn unit_m(&self) -> f64 {
        self.source.metres_per_unit.unwrap_or(1.0)
    }

    /// Turns it so that another of its file's axes points up.
    pub fn stand(&mut self, up: Up) {
        let turn =
            (up.file_from_model().transpose() * self.source.file_from_model.matrix3).as_mat3();
        self.source.file_from_model.matrix3 = up.file_from_model();
        for Part { pivot, mesh, .. } in &mut self.parts {
            *pivot = turn * *pivot;
            for vertex in &mut mesh.vertices {
                (vertex.position, vertex.normal) = (turn * vertex.position, turn * vertex.normal);
            }
        }
    }
}
