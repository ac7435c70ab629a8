//! `--export-scene`, read back.

use crate::program::{Folder, number};
use crate::world::BUSY;
use glam::{Mat4, Vec3};
use gltf::{Gltf, Node};

/// A node's triangles, in the world.
fn triangles(file: &Gltf, node: &Node) -> Vec<[Vec3; 3]> {
    let world_from_node = Mat4::from_cols_array_2d(&node.transform().matrix());
    let mut corners = Vec::new();
    for primitive in node.mesh().unwrap().primitives() {
        let reader = primitive.reader(|_| file.blob.as_deref());
        let positions: Vec<_> = reader.read_positions().unwrap().collect();
        let place = |index| world_from_node.transform_point3(positions[index as usize].into());
        corners.extend(reader.read_indices().unwrap().into_u32().map(place));
    }
    corners.as_chunks().0.to_vec()
}

#[test]
fn the_scene_has_a_closed_node_for_each_fragment_and_the_jeep_and_crater_in_their_places() {
    let folder = Folder::with_scene(BUSY);
    let report = folder.json("simulate scene.ron --until 3 --export-scene out.glb");
    let file = Gltf::from_slice(&std::fs::read(folder.path("out.glb")).unwrap()).unwrap();
    let named = |start| {
        let nodes = file.nodes().filter(move |node| node.name().unwrap().starts_with(start));
        nodes.map(|node| triangles(&file, &node)).collect::<Vec<_>>()
    };

    let fragments = named("fragment");
    assert_eq!(fragments.len() as f64, number(&report["fragments"]["count"]));
    let cones = fragments.iter().flat_map(|faces| {
        faces.iter().map(|face| face.map(|at| at - faces[0][0])).map(|[a, b, c]| a.dot(b.cross(c)))
    });
    let volume_m3 = f64::from(cones.sum::<f32>()) / 6.0;
    assert!((volume_m3 / number(&report["fragments"]["volume"]) - 1.0).abs() < 1e-3);

    let [east, north, up] = [0, 1, 2].map(|k| number(&report["vehicles"][0]["position"][k]) as f32);
    let jeep = named("vehicle0.jeep").concat();
    assert!(jeep.len() > 100);
    assert!(jeep.as_flattened().iter().all(|at| at.distance(Vec3::new(east, up, -north)) < 3.0));
    assert_eq!(named("building0.hut").len(), 1);

    let ground = named("ground").concat();
    assert!(ground.iter().all(|&[a, b, c]| (b - a).cross(c - a).y > 0.0));
    let middle = ground.as_flattened().iter().find(|at| (at.x, at.z) == (-14.0, 45.0)).unwrap();
    assert!(f64::from(middle.y) < number(&report["explosions"][0]["position"][2]) - 0.3);
}

#[test]
fn an_empty_world_exports_its_ground_and_two_outputs_cannot_share_a_name() {
    let folder = Folder::with_scene("(vehicles: [])");
    folder.succeeds("simulate scene.ron --until 0 --export-scene out.glb");
    let file = Gltf::from_slice(&std::fs::read(folder.path("out.glb")).unwrap()).unwrap();
    assert_eq!(file.nodes().next().unwrap().name(), Some("ground"));
    let message = folder.fails("simulate scene.ron --until 0 --export-scene a --track a", 1);
    assert!(message.contains("`--track` and `--export-scene` name the same file"), "{message}");
}

#[test]
#[ignore = "needs assimp"]
fn assimp_opens_the_scene() {
    let folder = Folder::with_scene(BUSY);
    folder.succeeds("simulate scene.ron --until 3 --export-scene out.glb");
    let info = std::process::Command::new("assimp")
        .arg("info")
        .arg(folder.path("out.glb"))
        .output()
        .unwrap();
    assert!(info.status.success() && String::from_utf8_lossy(&info.stdout).contains("fragment100"));
}
