//! A model as a reader leaves it, and the finishing that all formats share.

use super::folder::Find;
use super::{Fault, Loaded, Material, Model, Part, Role, Source, Up, normals, pictures};
use crate::mesh::{Mesh, Vertex};
use glam::{Affine3A, DAffine3, DVec3, Vec2, Vec3, Vec3A};
use rayon::prelude::*;

/// A small file can place one object very many times; this keeps it from filling the memory.
const MOST_TRIANGLES: usize = 30_000_000;
/// The renderer counts a model's parts, and its materials, in 16 bits.
const MOST_PARTS: usize = u16::MAX as usize;
/// Coordinates up to this size can be squared twice in `f32`.
const LARGEST_COORDINATE: f32 = 1e9;
/// Beyond this, `f32` is coarser than a thousandth of a unit.
const FAR: f64 = 16_384.0;
/// Fewer vertices or triangles than this are not worth waking another thread for.
pub(super) const ITEMS_PER_TASK: usize = 10_000;

/// A vertex with no normal and no colour of its own, which wears the first material.
pub(super) const BARE: Vertex = Vertex {
    position: Vec3::ZERO,
    normal: Vec3::ZERO,
    uv: Vec2::ZERO,
    color: [255; 3],
    gloss: 0,
    texture: 0,
};

#[derive(Default)]
pub(super) struct Draft {
    /// In the file's axes. A normal is zero where the file gives none.
    pub parts: Vec<Part>,
    /// A vertex that has none wears the number after the last.
    pub materials: Vec<Material>,
    /// Its `file_from_model` holds only the shift.
    pub source: Source,
    pub up: Up,
    /// Whether a material's colour multiplies its texture, rather than standing in for it.
    pub tints_textures: bool,
    pub warnings: Vec<String>,
}

/// The point of a file that is taken as the model's origin. Surveyors' coordinates run to millions,
/// where `f32` is coarser than a brick, so a model that starts far out is moved in.
#[derive(Default)]
pub(super) struct Origin(Option<DVec3>);

impl Origin {
    /// The first point that is asked for settles it.
    #[inline]
    pub fn local(&mut self, point: DVec3) -> Vec3 {
        let is_far = || point.abs().cmpgt(DVec3::splat(FAR));
        let origin =
            self.0.get_or_insert_with(|| DVec3::select(is_far(), point.round(), DVec3::ZERO));
        (point - *origin).as_vec3()
    }

    pub fn source(&self) -> Source {
        let file_from_model = DAffine3::from_translation(self.0.unwrap_or_default());
        Source { file_from_model, ..Source::default() }
    }
}

/// Readers ask before they make copies.
pub(super) fn check_size(parts: usize, triangles: usize) -> Result<(), Fault> {
    if triangles > MOST_TRIANGLES {
        return Err(Fault::TooLarge { most: MOST_TRIANGLES, what: "triangles" });
    }
    if parts > MOST_PARTS {
        return Err(Fault::TooLarge { most: MOST_PARTS, what: "parts" });
    }
    Ok(())
}

/// A copy of a mesh, moved to its place in the file and held relative to its pivot.
pub(super) fn placed(name: String, mut mesh: Mesh, file_from_mesh: Affine3A, pivot: Vec3) -> Part {
    let part_from_mesh = Affine3A::from_translation(-pivot) * file_from_mesh;
    let for_normals = file_from_mesh.matrix3.inverse().transpose();
    if part_from_mesh != Affine3A::IDENTITY {
        for vertex in &mut mesh.vertices {
            vertex.position = part_from_mesh.transform_point3(vertex.position);
            vertex.normal = for_normals * vertex.normal;
        }
    }
    if file_from_mesh.matrix3.determinant() < 0.0 {
        mesh.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
    Part { name, pivot, mesh }
}

impl Draft {
    pub fn finish(self, find: Find) -> Result<Loaded, Fault> {
        let Self { mut parts, mut materials, mut source, up, mut warnings, .. } = self;
        parts.retain(|part| !part.mesh.triangles.is_empty());
        check_size(parts.len(), parts.iter().map(|part| part.mesh.triangles.len()).sum())?;
        materials.push(Material::default());
        drop_unworn(&mut materials, &mut parts);
        if materials.len() > MOST_PARTS {
            return Err(Fault::TooLarge { most: MOST_PARTS, what: "materials" });
        }
        warnings.extend(pictures::attach(&mut materials, find));
        for material in &mut materials {
            let has_texture = material.picture(Role::Color).is_some() && !self.tints_textures;
            let is_plain = material.name.is_empty() && material.color == Material::default().color;
            if has_texture || is_plain && source.has_colors {
                material.color = [255; 3];
            }
            material.cut_out &= material.texture.len() > 4;
        }
        let finished = parts.par_iter_mut().map(|part| finish_part(part, &materials, up));
        finished.collect::<Vec<_>>().into_iter().collect::<Result<(), _>>()?;
        source.file_from_model.matrix3 = up.file_from_model();
        let model = Model { parts, materials, source };
        let first = model.points().next();
        if model.points().all(|point| Some(point) == first) {
            return Err(Fault::Empty);
        }
        Ok(Loaded { model, warnings, files: Vec::new(), companions: Vec::new() })
    }
}

fn finish_part(part: &mut Part, materials: &[Material], up: Up) -> Result<(), Fault> {
    let upright = |v: Vec3| if up == Up::Z { Vec3::new(v.x, v.z, -v.y) } else { v };
    let in_range = |at: Vec3| Vec3A::from(at).abs().cmplt(Vec3A::splat(LARGEST_COORDINATE)).all();
    drop_unused_vertices(&mut part.mesh);
    part.pivot = upright(part.pivot);
    let finish = |vertex: &mut Vertex| {
        let material = &materials[vertex.texture as usize];
        let tinted = |k: usize| u16::from(vertex.color[k]) * u16::from(material.color[k]) / 255;
        vertex.color = [tinted(0) as u8, tinted(1) as u8, tinted(2) as u8];
        vertex.gloss = material.gloss;
        vertex.position = upright(vertex.position);
        vertex.normal = upright(vertex.normal).normalize_or_zero();
        (in_range(vertex.position) && vertex.uv.is_finite(), vertex.normal != Vec3::ZERO)
    };
    let finished = part.mesh.vertices.par_iter_mut().with_min_len(ITEMS_PER_TASK).map(finish);
    let (is_sound, has_normals) = finished.reduce(|| (true, true), |a, b| (a.0 && b.0, a.1 && b.1));
    if !(is_sound && in_range(part.pivot)) {
        return Err(Fault::not_finite(match part.name.as_str() {
            "" => "a vertex".to_owned(),
            name => format!("a vertex of `{name}`"),
        }));
    }
    if !has_normals {
        normals::fill(&mut part.mesh, None);
    }
    Ok(())
}

fn drop_unused_vertices(Mesh { vertices, triangles }: &mut Mesh) {
    let mut used = vec![false; vertices.len()];
    triangles.as_flattened().iter().for_each(|&index| used[index as usize] = true);
    keep(vertices, &used, triangles.as_flattened_mut());
}

/// A material that names a picture stays, so that the picture is still listed.
fn drop_unworn(materials: &mut Vec<Material>, parts: &mut [Part]) {
    let mut worn: Vec<_> = materials.iter().map(|material| !material.maps.is_empty()).collect();
    let vertices = parts.iter().flat_map(|part| &part.mesh.vertices);
    vertices.for_each(|vertex| worn[vertex.texture as usize] = true);
    let vertices = parts.iter_mut().flat_map(|part| &mut part.mesh.vertices);
    keep(materials, &worn, vertices.map(|vertex| &mut vertex.texture));
}

/// Drops the items that are not `kept`, and mends the indices of the others.
fn keep<'a, T>(items: &mut Vec<T>, kept: &[bool], indices: impl IntoIterator<Item = &'a mut u32>) {
    if !kept.contains(&false) {
        return;
    }
    if !kept.is_sorted_by(|earlier, later| earlier >= later) {
        let before = |count: &mut u32, &kept: &bool| {
            Some(std::mem::replace(count, *count + u32::from(kept)))
        };
        let moved: Vec<u32> = kept.iter().scan(0, before).collect();
        indices.into_iter().for_each(|index| *index = moved[*index as usize]);
    }
    let mut kept = kept.iter();
    items.retain(|_| kept.next() == Some(&true));
}
