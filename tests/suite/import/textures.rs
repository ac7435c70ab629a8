//! Finding the files that a model names, and no others.

use super::gltf;
use crate::program::Folder;
use image::RgbaImage;
use sandtable::model::{self, Loaded};

fn wearing(folder: &Folder, statements: &str) -> Loaded {
    let model = "mtllib old name.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    std::fs::write(folder.path("m.obj"), model).unwrap();
    std::fs::write(folder.path("M.MTL"), format!("newmtl a\nKd 1 0 0\n{statements}\n")).unwrap();
    model::load(&folder.path("m.obj")).unwrap()
}

#[test]
fn a_texture_is_found_whatever_its_letter_case_slashes_folder_or_extension() {
    let folder = Folder::with_scene("()");
    std::fs::create_dir(folder.path("Textures")).unwrap();
    RgbaImage::new(3, 1).save(folder.path("Textures/brickwork.tga")).unwrap();
    RgbaImage::new(5, 1).save(folder.path("brickwork.png")).unwrap();
    let elsewhere = Folder::with_scene("()");
    let absolute = elsewhere.path("brickwork.png");
    RgbaImage::new(7, 1).save(&absolute).unwrap();
    let cases = [
        (absolute.to_str().unwrap(), 7),
        ("brickwork.png", 5),
        (r".\TEXTURES\BrickWork.TGA", 3),
        ("brickwork.tga", 3),
        (r"C:\Users\me\textures\brickwork.dds", 3),
        ("/home/me/BRICKWORK.JPG", 5),
        ("BRICKWOR.GIF", 5),
    ];
    for (name, width) in cases {
        let Loaded { model, warnings, files, .. } = wearing(&folder, &format!("map_Kd {name}"));
        assert_eq!(
            (model.materials[0].texture.width(), warnings, files.len()),
            (width, vec![], 3),
            "{name}"
        );
    }
}

#[test]
fn a_texture_that_is_missing_or_no_picture_is_named_and_the_model_keeps_its_colour() {
    let folder = Folder::with_scene("()");
    std::fs::write(folder.path("notes.png"), "These are private notes, and no picture.").unwrap();
    for name in ["gone.png", "notes.png", "scene.ron", "https://example.invalid/a.png"] {
        let Loaded { model, warnings, .. } = wearing(&folder, &format!("map_Kd {name}"));
        assert!(warnings[0].contains(name), "{warnings:?}");
        assert!(model.materials[0].maps[0].picture.is_none());
        assert_eq!(model.parts[0].mesh.vertices[0].color, [255, 0, 0]);
    }
}

#[test]
fn an_opacity_map_cuts_holes_where_it_is_dark() {
    let folder = Folder::with_scene("()");
    image::GrayImage::from_raw(2, 1, vec![0, 255]).unwrap().save(folder.path("leaf.png")).unwrap();
    let material = &wearing(&folder, "map_d leaf.png").model.materials[0];
    assert!(material.cut_out);
    assert_eq!(material.texture.as_raw(), &[255, 255, 255, 0, 255, 255, 255, 255]);
}

#[test]
fn vertices_come_only_from_a_bin_file_in_the_models_own_folder() {
    let folder = Folder::with_scene("()");
    std::fs::create_dir(folder.path("inner")).unwrap();
    for name in ["outer.bin", "inner/secret.txt", "inner/my mesh.bin"] {
        std::fs::write(folder.path(name), gltf::buffer()).unwrap();
    }
    let loads = |uri: &str| {
        let mut root = gltf::sample();
        root["buffers"][0]["uri"] = uri.into();
        std::fs::write(folder.path("inner/m.gltf"), root.to_string()).unwrap();
        model::load(&folder.path("inner/m.gltf")).is_ok()
    };
    assert!(loads("my%20mesh.bin"));
    assert!(!loads("secret.txt") && !loads("../outer.bin"));
    assert!(!loads(folder.path("outer.bin").to_str().unwrap()));
}
