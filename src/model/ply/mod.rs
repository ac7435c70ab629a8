//! The reader of PLY, binary and text: faces and strips, normals, colours on vertices or faces,
//! and textures as MeshLab and photogrammetry programs name them.

mod body;
mod header;

use super::corners::Corners;
use super::draft::{BARE, Draft, Origin};
use super::material::byte;
use super::text::{self, Line, Lines};
use super::{Fault, Material, Part, Role, Source, Up, polygon};
use crate::mesh::{Mesh, Vertex, bounds};
use body::{Body, Item};
use glam::{DVec3, Vec2, Vec3};
use header::{Element, Encoding, Header, Scalar};

const INDICES: &[&str] = &["vertex_indices", "vertex_index"];
/// A flat base lies within this fraction of a model's height from its lowest point.
const BASE_DEPTH: f32 = 0.02;
/// And covers this much of the model's plan.
const BASE_COVER: f32 = 0.05;

#[derive(Default)]
struct Reader {
    origin: Origin,
    source: Source,
    mesh: Mesh,
    texture_count: usize,
    /// Copies of vertices, by the texture coordinate, colour and texture that a face gives them.
    corners: Corners<([u32; 2], [u8; 3], u32)>,
}

pub(super) fn read(bytes: &[u8]) -> Result<Draft, Fault> {
    // A binary file is text only as far as the end of its header's last line.
    let ending = memchr::memmem::find(bytes, b"end_header")
        .and_then(|start| Some(start + memchr::memchr(b'\n', &bytes[start..])? + 1));
    let (head, rest) = bytes.split_at(ending.unwrap_or(bytes.len()));
    let header = Header::read(&mut Lines::new(&text::decode(head)))?;
    let mut reader = Reader { texture_count: header.textures.len(), ..Reader::default() };
    if header.encoding == Encoding::Text {
        let text = text::decode(bytes);
        let mut lines = Lines::new(&text);
        lines.find(|line| line.text.eq_ignore_ascii_case("end_header"));
        reader.read(&header, Body::Text(lines, Line::default()))?;
    } else {
        reader.read(&header, Body::Binary(rest, header.encoding))?;
    }
    let material = |name: String| {
        let mut material = Material::default();
        material.name_map(Role::Color, name);
        material
    };
    Ok(Draft {
        up: up(&reader.mesh),
        parts: vec![Part::new("", reader.mesh)],
        materials: header.textures.into_iter().map(material).collect(),
        source: Source { file_from_model: reader.origin.source().file_from_model, ..reader.source },
        ..Draft::default()
    })
}

impl Reader {
    fn read(&mut self, header: &Header, mut body: Body) -> Result<(), Fault> {
        for element in &header.elements {
            match (&*element.name, element.find(INDICES)) {
                ("vertex", _) => self.read_vertices(element, &mut body)?,
                ("face", Some(indices)) => self.read_faces(element, indices, &mut body)?,
                ("tristrips", Some(indices)) => self.read_strips(element, indices, &mut body)?,
                _ => body.read(element, |_| Ok(()))?,
            }
        }
        Ok(())
    }

    fn read_vertices(&mut self, element: &Element, body: &mut Body) -> Result<(), Fault> {
        let position = element.find_all([&["x"], &["y"], &["z"]]);
        let position =
            position.ok_or_else(|| Fault::damaged("the header", "a vertex lacks x, y or z"))?;
        let normal = element.find_all([&["nx"], &["ny"], &["nz"]]);
        let uv = element.find_all([
            &["s", "u", "texture_u", "texture_s"],
            &["t", "v", "texture_v", "texture_t"],
        ]);
        let color = color_of(element);
        (self.source.has_normals, self.source.has_uvs) = (normal.is_some(), uv.is_some());
        self.source.has_colors |= color.is_some();
        body.read(element, |item| {
            let vector = |places: [usize; 3]| DVec3::from(places.map(|place| item.scalars[place]));
            let position = vector(position);
            if !position.is_finite() {
                return Err(Fault::not_finite(format!("vertex {}", item.number)));
            }
            self.mesh.vertices.push(Vertex {
                position: self.origin.local(position),
                normal: normal.map_or(Vec3::ZERO, |places| vector(places).as_vec3()),
                uv: uv
                    .map_or(Vec2::ZERO, |places| upright(places.map(|place| item.scalars[place]))),
                color: color.as_ref().map_or(BARE.color, |color| color(item)),
                ..BARE
            });
            Ok(())
        })
    }

    fn read_faces(
        &mut self,
        element: &Element,
        indices: usize,
        body: &mut Body,
    ) -> Result<(), Fault> {
        let (uvs, texture, color) =
            (element.find(&["texcoord"]), element.find(&["texnumber"]), color_of(element));
        self.source.has_uvs |= uvs.is_some();
        let color = color.filter(|_| !self.source.has_colors);
        self.source.has_colors |= color.is_some();
        let (count, mut face) = (self.mesh.vertices.len(), Vec::new());
        let Mesh { vertices, triangles } = &mut self.mesh;
        body.read(element, |item| {
            face.clear();
            for (corner, &index) in item.lists[indices].iter().enumerate() {
                let index = checked(index, count, item)?;
                if uvs.is_none() && color.is_none() {
                    face.push(index);
                    continue;
                }
                let own = vertices[index as usize];
                let uv = uvs.and_then(|place| item.lists[place].as_chunks().0.get(corner));
                let uv = uv.copied().map_or(own.uv, upright);
                let color = color.as_ref().map_or(own.color, |color| color(item));
                let texture = texture.map_or(0, |place| item.scalars[place] as usize);
                let texture = texture.min(self.texture_count) as u32;
                let key = (index as usize, (uv.to_array().map(f32::to_bits), color, texture));
                face.push(self.corners.vertex(key, vertices, || Vertex {
                    uv,
                    color,
                    texture,
                    ..own
                }));
            }
            polygon::triangulate(&face, |index| vertices[index as usize].position, triangles);
            Ok(())
        })
    }

    /// A -1 parts one strip from the next.
    fn read_strips(
        &mut self,
        element: &Element,
        indices: usize,
        body: &mut Body,
    ) -> Result<(), Fault> {
        body.read(element, |item| {
            for strip in item.lists[indices].split(|&index| index == -1.0) {
                let strip =
                    strip.iter().map(|&index| checked(index, self.mesh.vertices.len(), item));
                self.mesh.triangles.extend(polygon::strip(&strip.collect::<Result<Vec<_>, _>>()?));
            }
            Ok(())
        })
    }
}

#[inline]
fn checked(index: f64, count: usize, face: &Item) -> Result<u32, Fault> {
    if index >= 0.0 && index < count as f64 {
        return Ok(index as u32);
    }
    Err(Fault::bad_index(format!("face {}", face.number), "vertex", index, count))
}

/// The file's v runs upwards.
fn upright([u, v]: [f64; 2]) -> Vec2 {
    Vec2::new(u as f32, (1.0 - v) as f32)
}

/// How to get an item's colour, if the element has one.
fn color_of(element: &Element) -> Option<impl Fn(&Item) -> [u8; 3]> {
    let places = element.find_all([
        &["red", "r", "diffuse_red"],
        &["green", "g", "diffuse_green"],
        &["blue", "b", "diffuse_blue"],
    ])?;
    let full = match element.properties[places[0]].scalar {
        Scalar::F32 | Scalar::F64 => 1.0,
        Scalar::U16 => 65535.0,
        _ => 255.0,
    };
    Some(move |item: &Item| places.map(|place| byte((item.scalars[place] / full) as f32)))
}

/// The format calls no axis up, and scanners and modellers differ. Y is taken unless the model has
/// a flat base at the bottom of Z, and none at the bottom of Y.
fn up(Mesh { vertices, triangles }: &Mesh) -> Up {
    let [min, max] = bounds(vertices.iter().map(|vertex| vertex.position));
    let (size, mut bases) = (max - min, Vec3::ZERO);
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| vertices[index as usize].position);
        let is_low = a.max(b).max(c).cmple(min + BASE_DEPTH * size);
        if is_low.any() {
            bases += Vec3::select(is_low, (b - a).cross(c - a).abs() / 2.0, Vec3::ZERO);
        }
    }
    let has_base = (bases * size).cmpgt(Vec3::splat(BASE_COVER * size.element_product()));
    if has_base.z && !has_base.y { Up::Z } else { Up::Y }
}
