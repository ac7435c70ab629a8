//! The reader of 3D Studio's `.3ds` files. Each object becomes a part, once for every keyframer
//! node that places it, or where it is stored if none does. Unknown chunks are skipped.

mod chunk;
mod id;
mod keyframer;
mod material;
mod object;

use super::{Model, ModelError, Part};
use chunk::Chunk;
use glam::{Affine3A, Vec3, Vec3A};
use image::{Rgba, RgbaImage};
use keyframer::Node;
use material::Material;
use object::Object;

/// The file's Z is up and its Y points away from the viewer.
const MODEL_FROM_FILE: Affine3A =
    Affine3A::from_cols(Vec3A::X, Vec3A::NEG_Z, Vec3A::Y, Vec3A::ZERO);
/// A small file can place one object very many times; this keeps it from filling the memory.
const MOST_TRIANGLES: usize = 20_000_000;

/// Reads a 3DS file, in its own units. `texture` is asked once for each file name that the
/// materials give; where it has none, the material keeps its plain colour.
pub fn read_3ds(
    bytes: &[u8],
    texture: impl FnMut(&str) -> Option<RgbaImage>,
) -> Result<Model, ModelError> {
    if !bytes.starts_with(&id::MAIN.to_le_bytes()) {
        return Err(ModelError::Not3ds);
    }
    let mut main = Chunk::file(bytes).child()?.ok_or(ModelError::Not3ds)?;
    let (mut materials, mut objects, mut nodes) = (Vec::new(), Vec::new(), Vec::new());
    while let Some(mut section) = main.child()? {
        if section.id == id::KEYFRAMER {
            nodes = keyframer::read(section)?;
        }
        while section.id == id::EDITOR
            && let Some(chunk) = section.child()?
        {
            match chunk.id {
                id::MATERIAL => materials.push(Material::read(chunk)?),
                id::OBJECT => objects.extend(Object::read(chunk)?),
                _ => {}
            }
        }
    }
    let mut textures = load_textures(&mut materials, texture);
    let mut parts = parts(&objects, &nodes, &materials)?;
    if parts.iter().flat_map(|part| &part.mesh.vertices).all(|vertex| vertex.texture > 0) {
        textures.remove(0);
        parts
            .iter_mut()
            .flat_map(|part| &mut part.mesh.vertices)
            .for_each(|vertex| vertex.texture -= 1);
    }
    Ok(Model { parts, textures })
}

/// The first texture is plain white, for the materials that have none, and is dropped if unused.
fn load_textures(
    materials: &mut [Material],
    mut load: impl FnMut(&str) -> Option<RgbaImage>,
) -> Vec<RgbaImage> {
    let mut textures = vec![RgbaImage::from_pixel(1, 1, Rgba([255; 4]))];
    let mut indices = rustc_hash::FxHashMap::default();
    for material in materials {
        let Some(file) = material.texture_file.take() else { continue };
        let index = indices.entry(file).or_insert_with_key(|file| {
            textures.push(load(file)?);
            Some(textures.len() as u32 - 1)
        });
        if let Some(index) = *index {
            // In 3D Studio a texture replaces the colour.
            (material.texture, material.color) = (index, [255; 3]);
        }
    }
    textures
}

fn parts(
    objects: &[Object],
    nodes: &[Node],
    materials: &[Material],
) -> Result<Vec<Part>, ModelError> {
    let copies: Vec<_> = objects
        .iter()
        .flat_map(|object| {
            placings(object, nodes).into_iter().map(move |placing| (object, placing))
        })
        .take(MOST_TRIANGLES + 1)
        .collect();
    match copies.iter().map(|(object, _)| object.face_count()).sum() {
        0 => return Err(ModelError::Empty),
        count if count > MOST_TRIANGLES => return Err(ModelError::TooLarge(MOST_TRIANGLES)),
        _ => {}
    }
    let part = |(object, (pivot, moved)): (&Object, (Vec3, Affine3A))| {
        let pivot = MODEL_FROM_FILE.transform_point3(pivot);
        let place = Affine3A::from_translation(-pivot) * MODEL_FROM_FILE * moved;
        Ok(Part { name: object.name.clone(), pivot, mesh: object.mesh(place, materials)? })
    };
    copies.into_iter().map(part).collect()
}

/// For each copy of an object, its pivot and how its stored vertices move, in the file's frame.
fn placings(object: &Object, nodes: &[Node]) -> Vec<(Vec3, Affine3A)> {
    let mut frame = object.frame;
    // 3D Studio mirrors an object by turning its frame's x round, and no track records that.
    if frame.matrix3.determinant() < 0.0 {
        frame.matrix3.x_axis = -frame.matrix3.x_axis;
    }
    let object_from_file = frame.inverse();
    let mut placings: Vec<_> = nodes
        .iter()
        .filter(|node| node.object == object.name && object_from_file.is_finite())
        .map(|Node { pivot, file_from_node, .. }| {
            let moved = *file_from_node * Affine3A::from_translation(-*pivot) * object_from_file;
            (file_from_node.translation.into(), moved)
        })
        .collect();
    if placings.is_empty() {
        placings.push((frame.translation.into(), Affine3A::IDENTITY));
    }
    placings
}
