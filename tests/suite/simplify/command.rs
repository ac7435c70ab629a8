//! `sandtable simplify` and the files that it writes.

use super::{corners, open_edges, torus};
use crate::program::{Folder, number};
use glam::DVec3;
use image::RgbaImage;
use sandtable::mesh::{Gauge, Method, Target};
use sandtable::model::{self, Model};
use std::fmt::Write;
use std::path::Path;

const FORMATS: [&str; 4] = ["glb", "obj", "ply", "stl"];

/// `in.obj`: a textured ring of 3,200 triangles in two named halves, moved by `shift`.
pub fn ring(shift: DVec3, picture: &RgbaImage) -> Folder {
    let folder = Folder::with_scene("()");
    let mut text = String::from("mtllib in.mtl\nusemtl paint\n");
    for (index, face) in corners(&torus(40)).enumerate() {
        if index % 1600 == 0 {
            writeln!(text, "o {}", if index == 0 { "top" } else { "bottom" }).unwrap();
        }
        for corner in face {
            let [x, y, z] = (corner.position.as_dvec3() + shift).to_array();
            writeln!(text, "v {x} {y} {z}\nvt {} {}", corner.uv.x, 1.0 - corner.uv.y).unwrap();
        }
        text += "f -3/-3 -2/-2 -1/-1\n";
    }
    std::fs::write(folder.path("in.obj"), text).unwrap();
    std::fs::write(folder.path("in.mtl"), "newmtl paint\nmap_Kd in.png\nmap_d in.png\n").unwrap();
    picture.save(folder.path("in.png")).unwrap();
    folder
}

fn stripes() -> RgbaImage {
    RgbaImage::from_fn(8, 4, |x, y| [30 * x as u8, 255, 60 * y as u8, 255].into())
}

fn load(folder: &Folder, name: &str) -> Model {
    model::load(&folder.path(name)).unwrap().model
}

#[test]
fn every_format_holds_the_same_closed_shape_in_the_same_place() {
    for shift in [DVec3::ZERO, DVec3::new(500_000.25, 30.0, 4_000_000.5)] {
        let folder = ring(shift, &stripes());
        for format in FORMATS {
            let said = folder.json(&format!("simplify in.obj out.{format} --ratio 0.25 --json"));
            assert_eq!(
                (number(&said["triangles_in"]), number(&said["triangles_out"])),
                (3200.0, 800.0)
            );
            let model = load(&folder, &format!("out.{format}"));
            assert_eq!(model.triangle_count(), 800);
            assert!(open_edges(&model.mesh()).is_empty(), "{format}");
            let within = 2.0 * number(&said["error"]) * 4.04;
            // A reader adds a glTF node's place in `f32`.
            for point in model.points().filter(|_| format != "glb" || shift == DVec3::ZERO) {
                let at = model.source.file_from_model.transform_point3(point.as_dvec3()) - shift;
                let off = at.distance(at.with_y(0.0).normalize()) - 0.4;
                assert!(off.abs() < within, "{format}: {at}");
            }
        }
    }
}

#[test]
fn textures_and_parts_are_kept_where_the_format_has_them() {
    let folder = ring(DVec3::ZERO, &stripes());
    for format in ["glb", "obj", "ply"] {
        folder.succeeds(&format!("simplify in.obj out.{format} --triangles 600"));
        let model = load(&folder, &format!("out.{format}"));
        assert_eq!(*model.materials[0].texture, stripes(), "{format}");
        let names = Vec::from_iter(model.parts.iter().map(|part| part.name.as_str()));
        assert!(format == "ply" || names == ["top", "bottom"], "{format}: {names:?}");
        for vertex in model.mesh().vertices {
            let height =
                model.source.file_from_model.transform_point3(vertex.position.as_dvec3()).y;
            let by_texture = 0.4 * (std::f32::consts::TAU * vertex.uv.y).sin();
            assert!((height as f32 - by_texture).abs() < 0.05, "{format}: {vertex:?}");
        }
    }
    let said = folder.succeeds("simplify in.obj out.stl --triangles 600").stderr;
    assert!(String::from_utf8_lossy(&said).contains("STL holds no textures"));
}

#[test]
fn the_error_that_is_printed_is_the_true_one_and_keeps_within_a_bound() {
    let folder = ring(DVec3::ZERO, &stripes());
    for bound in [0.002, 0.005, 0.02] {
        let said = folder.json(&format!("simplify in.obj out.ply --max-error {bound} --json"));
        let [fine, coarse] =
            ["in.obj", "out.ply"].map(|name| Gauge::new(&load(&folder, name).mesh(), 90_000));
        let error = number(&said["error"]);
        assert!(error <= bound && error > bound / 3.0, "{said}");
        assert!((error / fine.distance_to(&coarse).largest - 1.0).abs() < 0.2, "{said}");
    }
}

#[test]
fn a_3ds_model_still_stands_upright_as_gltf() {
    let folder = Folder::with_scene("()");
    std::fs::write(folder.path("jeep.3ds"), include_bytes!("../../../assets/jeep.3ds")).unwrap();
    folder.succeeds("simplify jeep.3ds jeep.glb --ratio 0.8");
    let [before, after] = ["jeep.3ds", "jeep.glb"].map(|name| load(&folder, name));
    assert!(before.size().abs_diff_eq(after.size(), 0.05));
    let mut parts = before.parts.iter().zip(&after.parts);
    assert!(parts.all(|(a, b)| a.name == b.name && a.pivot.abs_diff_eq(b.pivot, 1e-5)));
}

#[test]
fn a_count_that_cannot_be_reached_is_explained() {
    let folder = ring(DVec3::ZERO, &stripes());
    let said = folder.succeeds("simplify in.obj out.glb --triangles 4").stderr;
    assert!(String::from_utf8_lossy(&said).contains("could not reach 4 triangles"));
    assert!(open_edges(&load(&folder, "out.glb").mesh()).is_empty());
}

#[test]
fn bad_usage_and_bad_files_are_refused_and_nothing_is_written() {
    let folder = ring(DVec3::ZERO, &stripes());
    for options in [
        "",
        "--ratio 0",
        "--ratio 1.5",
        "--ratio nan",
        "--triangles 0",
        "--ratio 0.5 --triangles 9",
    ] {
        folder.fails(&format!("simplify in.obj out.obj {options}"), 2);
    }
    assert!(folder.fails("simplify in.obj out.fbx --ratio 0.5", 2).contains(".glb"));
    assert!(folder.fails("simplify lost.obj out.obj --ratio 0.5", 1).contains("lost.obj"));
    assert!(folder.fails("simplify in.obj in.obj --ratio 0.5", 1).contains("is an input"));
    std::fs::rename(folder.path("in.obj"), folder.path("other.obj")).unwrap();
    assert!(
        folder.fails("simplify other.obj in.obj --ratio 0.5", 1).contains("in.mtl is an input")
    );
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 4);
}

#[test]
#[ignore = "needs assimp"]
fn assimp_opens_every_format_with_its_texture() {
    let folder = ring(DVec3::ZERO, &stripes());
    for (format, texture) in
        FORMATS.into_iter().zip(["*0", "out_texture0.png", "out_texture0.png", ""])
    {
        folder.succeeds(&format!("simplify in.obj out.{format} --triangles 600"));
        let mut assimp = std::process::Command::new("assimp");
        let info =
            assimp.arg("info").arg(folder.path(&format!("out.{format}"))).output().unwrap().stdout;
        let info = String::from_utf8_lossy(&info).split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(info.contains("Faces: 600") && info.contains(texture), "{format}: {info}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_models_keep_their_parts_and_report_their_error_within_a_half() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/models");
    for name in [
        "dense/lucy.ply",
        "dense/stanford-bunny.obj",
        "stl/featuretype.STL",
        "3ds/jeep1/jeep1.3ds",
        "gltf/FlightHelmet/FlightHelmet.gltf",
    ] {
        let fine = model::load(&folder.join(name)).unwrap().model;
        let count = fine.triangle_count() / 5;
        let (coarse, _) = fine.simplified(Target::Triangles(count), Method::Quadric);
        assert!(coarse.model.triangle_count() <= count, "{name}");
        assert!(coarse.model.parts.iter().all(|part| !part.mesh.triangles.is_empty()), "{name}");
        let [fine, made] = [&fine, &coarse.model].map(|model| Gauge::new(&model.mesh(), 50_000));
        let ratio = f64::from(coarse.error) / fine.distance_to(&made).largest;
        assert!((0.67..1.5).contains(&ratio), "{name}: {ratio}");
    }
}
