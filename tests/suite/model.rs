//! The 3DS reader, on files built here byte by byte, on the jeep, and on public models.

use glam::{Vec2, Vec3, vec3};
use image::RgbaImage;
use sandtable::model::{Model, ModelError, read_3ds};

const JEEP: &[u8] = include_bytes!("../../assets/jeep.3ds");

fn chunk(id: u16, body: &[&[u8]]) -> Vec<u8> {
    let body = body.concat();
    [&id.to_le_bytes()[..], &(body.len() as u32 + 6).to_le_bytes(), &body].concat()
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// A red floor and a papered wall that meet along x, with their pivot at (1, 2, 3).
fn corner(groups: [u16; 2], last_vertex: u16) -> Vec<u8> {
    let positions = floats(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 1.0]);
    let faces = [
        &words(&[2, 0, 2, 1, 0, 0, 1, last_vertex, 0])[..],
        &chunk(0x4130, &[b"red\0", &words(&[1, 0])]),
        &chunk(0x4130, &[b"paper\0", &words(&[1, 1])]),
        &chunk(0x4150, &[&words(&[groups[0], 0, groups[1], 0])]),
    ];
    let mesh = [
        &chunk(0x4110, &[&words(&[4]), &positions])[..],
        &chunk(0x4140, &[&words(&[4]), &floats(&[0.25; 8])]),
        &chunk(0x7777, &[b"unknown"]),
        &chunk(0x4160, &[&floats(&[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 1.0, 2.0, 3.0])]),
        &chunk(0x4120, &faces),
    ];
    let red = [
        &chunk(0xa000, &[b"red\0"])[..],
        &chunk(0xa020, &[&chunk(0x0011, &[&[200, 0, 0]])]),
        &chunk(0xa040, &[&chunk(0x0030, &[&words(&[20])])]),
    ];
    let paper =
        [&chunk(0xa000, &[b"paper\0"])[..], &chunk(0xa200, &[&chunk(0xa300, &[b"p.png\0"])])];
    let object = chunk(0x4000, &[b"corner\0", &chunk(0x4100, &mesh)]);
    chunk(0x4d4d, &[&chunk(0x3d3d, &[&object, &chunk(0xafff, &red), &chunk(0xafff, &paper)])])
}

fn read(bytes: &[u8]) -> Result<Model, ModelError> {
    read_3ds(bytes, |name| (name == "p.png").then(|| RgbaImage::new(4, 4)))
}

fn triangles(model: &Model) -> Vec<[Vec3; 3]> {
    let mut triangles = Vec::new();
    for part in &model.parts {
        let corner = |index: u32| part.pivot + part.mesh.vertices[index as usize].position;
        triangles.extend(part.mesh.triangles.iter().map(|indices| indices.map(corner)));
    }
    triangles
}

fn extents(triangles: &[[Vec3; 3]]) -> Vec3 {
    let points = || triangles.iter().flatten().copied();
    points().fold(Vec3::MIN, Vec3::max) - points().fold(Vec3::MAX, Vec3::min)
}

#[test]
fn a_file_gives_its_parts_pivots_and_materials_with_y_up() {
    let model = read(&corner([0, 0], 3)).unwrap();
    assert_eq!(triangles(&model), [[Vec3::ZERO, Vec3::Z, Vec3::X], [Vec3::ZERO, Vec3::X, Vec3::Y]]);
    let part = &model.parts[0];
    assert_eq!((part.name.as_str(), part.pivot), ("corner", vec3(1.0, 3.0, -2.0)));
    let [floor, wall] = [0, 1].map(|k| part.mesh.vertices[part.mesh.triangles[k][0] as usize]);
    assert_eq!((floor.color, floor.gloss), ([200, 0, 0], 51));
    assert_eq!(model.textures[floor.texture as usize].as_raw(), &[255; 4]);
    assert_eq!((wall.color, wall.uv), ([255; 3], Vec2::new(0.25, 0.75)));
    assert_eq!(model.textures[wall.texture as usize].width(), 4);
}

#[test]
fn an_edge_is_smooth_only_between_faces_that_share_a_group() {
    let mean = vec3(0.0, 1.0, 1.0).normalize();
    for (groups, normal) in [([0, 0], Vec3::Y), ([1, 2], Vec3::Y), ([3, 6], mean)] {
        let model = read(&corner(groups, 3)).unwrap();
        assert!(model.parts[0].mesh.vertices[0].normal.abs_diff_eq(normal, 1e-4), "{groups:?}");
    }
}

#[test]
fn every_truncation_and_a_bad_index_are_errors() {
    let good = corner([1, 1], 3);
    assert!((0..good.len()).all(|length| read(&good[..length]).is_err()));
    let error = read(&corner([1, 1], 4)).unwrap_err();
    assert_eq!(error.to_string(), "part `corner` names vertex 4, but has only 4");
    assert_eq!(read(b"solid cube").unwrap_err(), ModelError::Not3ds);
}

#[test]
fn no_damaged_byte_causes_a_panic_or_a_vertex_that_is_not_finite() {
    let good = corner([1, 1], 3);
    for (index, value) in (0..good.len()).flat_map(|k| [0, 1, 0x7f, 0xff].map(|value| (k, value))) {
        let mut bytes = good.clone();
        bytes[index] = value;
        for part in read(&bytes).iter().flat_map(|model| &model.parts) {
            assert!(
                part.mesh.vertices.iter().all(|v| v.position.is_finite() && v.normal.is_finite())
            );
        }
    }
}

#[test]
fn the_jeep_is_the_size_of_a_real_one_and_light_enough_for_software_rendering() {
    let triangles = triangles(&read(JEEP).unwrap());
    assert!((3000..5500).contains(&triangles.len()));
    // A Willys MB is 3.36 m long.
    assert!((3.2..3.6).contains(&extents(&triangles).z));
}

#[test]
#[ignore = "needs ../shared"]
fn shared_3ds_files_agree_with_their_manifest() {
    let folder = std::path::Path::new("../shared/data/models");
    let manifest = std::fs::read(folder.join("manifest.json")).unwrap();
    let manifest: Vec<serde_json::Value> = serde_json::from_slice(&manifest).unwrap();
    let mut checked = 0;
    for entry in manifest.iter().filter(|entry| entry["file"].as_str().unwrap().ends_with(".3ds")) {
        let (file, expected) = (entry["file"].as_str().unwrap(), &entry["expected"]);
        let mut textures = Vec::new();
        let model = read_3ds(&std::fs::read(folder.join(file)).unwrap(), |name| {
            textures.push(name.to_owned());
            None
        });
        let model = model.unwrap();
        let set = |names: Vec<String>| std::collections::BTreeSet::from_iter(names);
        let listed = |key: &str| set(serde_json::from_value(expected[key].clone()).unwrap());
        assert_eq!(set(textures), listed("textures"), "{file}");
        assert_eq!(
            set(model.parts.iter().map(|part| part.name.clone()).collect()),
            listed("parts")
        );

        let triangles = triangles(&model);
        assert_eq!(triangles.len(), expected["triangles"], "{file}");
        let mut extents = extents(&triangles).to_array();
        extents.sort_by(|a, b| b.total_cmp(a));
        let area = triangles.iter().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum();
        // One file's pivots pull it apart; the manifest allows that reading too, and it is ours.
        let expected = entry.get("as_assimp_reads_it").unwrap_or(expected);
        let wanted =
            [0, 1, 2].map(|k| &expected["extents"][k]).into_iter().chain([&expected["area"]]);
        for (ours, theirs) in extents.into_iter().chain([area]).zip(wanted) {
            let ratio = f64::from(ours) / theirs.as_f64().unwrap();
            assert!((ratio - 1.0).abs() < 0.005, "{file}: {ours}, not {theirs}");
        }
        checked += 1;
    }
    assert_eq!(checked, 6);
}
