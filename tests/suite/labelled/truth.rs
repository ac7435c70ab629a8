//! The pictures and the JSON of a frame agree with each other, and with what `simulate` says.

use super::{SCENE, read_json};
use crate::program::{Folder, number};
use glam::{DMat3, DVec2, DVec3};
use serde_json::Value;

const FRAME: &str =
    "--size 400x300 --quality low --hide smoke,fire --view color,depth,labels,instances";

/// As `docs/pictures.md` has it, in east, north and up.
struct Camera {
    position: DVec3,
    /// Its columns point right, down and ahead.
    axes: DMat3,
    focal: DVec2,
    middle: DVec2,
}

fn position(of: &Value) -> DVec3 {
    [0, 1, 2].map(|axis| number(&of["position"][axis])).into()
}

impl Camera {
    fn of(camera: &Value) -> Self {
        let [heading, pitch, roll] =
            ["heading", "pitch", "roll"].map(|it| number(&camera[it]).to_radians());
        let turn = DMat3::from_rotation_z(-heading)
            * DMat3::from_rotation_x(pitch)
            * DMat3::from_rotation_y(roll);
        let pair = |keys: [&str; 2]| keys.map(|key| number(&camera["intrinsics"][key])).into();
        let axes = turn * DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y);
        Self {
            position: position(camera),
            axes,
            focal: pair(["fx", "fy"]),
            middle: pair(["cx", "cy"]),
        }
    }

    fn pixel(&self, point: DVec3) -> (u32, u32) {
        let seen = self.axes.transpose() * (point - self.position);
        (seen.truncate() / seen.z * self.focal + self.middle).as_uvec2().into()
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn depth_unprojected_with_the_camera_lands_on_the_exported_ground() {
    let folder = Folder::with_scene(SCENE);
    // The blasts are shaking the cameras, so they are rolled too.
    folder
        .succeeds(&format!("render scene.ron --at 0.3 --camera all --tolerance 1 {FRAME} -o set"));
    folder.succeeds(
        "simulate scene.ron --until 0.3 --export-terrain ground.tif --region 0,0,80 --cell 0.05",
    );
    let (width, heights) = folder.tiff("ground.tif");
    for frame in ["set/000000", "set/000001"] {
        let sheet = read_json(&folder, &format!("{frame}.json"));
        let (camera, mut landed) = (Camera::of(&sheet["camera"]), 0);
        assert!(number(&sheet["camera"]["roll"]).abs() > 0.005);
        let labels = image::open(folder.path(&format!("{frame}.labels.png"))).unwrap().to_luma8();
        for ((x, y, label), depth) in
            labels.enumerate_pixels().zip(folder.tiff(&format!("{frame}.depth.tif")).1)
        {
            let across = (DVec2::new(x.into(), y.into()) + 0.5 - camera.middle) / camera.focal;
            let point = camera.position + camera.axes * across.extend(1.0) * f64::from(depth);
            let is_ground =
                ["ground", "crater", "track"].iter().any(|it| sheet["classes"][it] == label[0]);
            if is_ground && point.truncate().abs().max_element() < 40.0 {
                let height = heights[((40.0 - point.y) / 0.05) as usize * width
                    + ((40.0 + point.x) / 0.05) as usize];
                let off_px =
                    (point.z - f64::from(height)).abs() * camera.focal.y / f64::from(depth);
                assert!(off_px < 1.0, "{off_px} pixels off at {point}");
                landed += 1;
            }
        }
        assert!(landed > 20_000, "{landed}");
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn each_thing_in_view_is_listed_as_it_is_reported_and_lies_on_its_own_instance() {
    let folder = Folder::with_scene(SCENE);
    folder.succeeds(&format!("render scene.ron --at 3 --camera high {FRAME} -o set"));
    let (sheet, report) =
        (read_json(&folder, "set/000000.json"), folder.json("simulate scene.ron --until 3"));
    let instances = image::open(folder.path("set/000000.instances.png")).unwrap();
    let instances = instances.as_luma16().expect("16-bit grey");
    let labels = image::open(folder.path("set/000000.labels.png")).unwrap().to_luma8();
    let (camera, objects) = (Camera::of(&sheet["camera"]), sheet["objects"].as_array().unwrap());
    let named = |name: &Value| objects.iter().find(|object| object["name"] == *name);
    for (label, instance) in labels.iter().zip(instances.iter()) {
        let class = objects
            .iter()
            .find(|it| it["instance"] == *instance)
            .map(|it| it["class"].as_str().unwrap());
        let wanted =
            ["vehicle", "building", "crater"].into_iter().find(|it| sheet["classes"][it] == *label);
        assert_eq!(class, wanted);
    }
    for vehicle in report["vehicles"].as_array().unwrap() {
        let object = named(&vehicle["name"]).unwrap();
        assert!(position(object).distance(position(vehicle)) < 1e-9);
        assert!((number(&object["heading"]) - number(&vehicle["heading"])).abs() < 1e-6);
        assert_eq!(object["instance"], instances[camera.pixel(position(vehicle))][0]);
    }
    let [whole, ruin, behind] = [0, 1, 2].map(|index| &report["buildings"][index]);
    let lost = 1.0 - number(&ruin["standing_volume"]) / number(&ruin["volume"]);
    assert!(lost > 0.1 && (number(&named(&ruin["name"]).unwrap()["damage"]) - lost).abs() < 1e-9);
    assert!(named(&whole["name"]).unwrap()["damage"] == 0.0 && named(&behind["name"]).is_none());

    let [large, small] = ["crater1", "crater2"].map(|name| named(&name.into()).unwrap());
    assert!((number(&large["diameter"]) / number(&small["diameter"]) - 1.5).abs() < 1e-6);
    assert!(number(&large["depth"]) > 0.3 && position(large).truncate() == DVec2::new(-6.0, -20.0));
    for crater in [large, small] {
        assert_eq!(crater["instance"], instances[camera.pixel(position(crater))][0]);
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_frame_between_two_ticks_has_the_time_and_the_poses_between_theirs() {
    let folder = Folder::with_scene(SCENE);
    folder.succeeds("render scene.ron --from 2 --until 2.025 --fps 120 --camera high --size 160x120 --view labels --hide smoke,fire -o set");
    let [before, between, after] =
        [0, 1, 2].map(|number| read_json(&folder, &format!("set/00000{number}.json")));
    assert!((number(&between["time"]) - (2.0 + 1.0 / 120.0)).abs() < 1e-9);
    let truck = |sheet: &Value| {
        position(
            sheet["objects"].as_array().unwrap().iter().find(|it| it["name"] == "truck").unwrap(),
        )
    };
    assert!(truck(&before).distance(truck(&after)) > 0.01);
    assert!(truck(&before).midpoint(truck(&after)).distance(truck(&between)) < 1e-6);
}

#[test]
#[ignore = "needs a graphics driver and pycocotools"]
fn pycocotools_decodes_the_masks_to_the_instances_and_finds_the_same_boxes() {
    let folder = Folder::with_scene(SCENE);
    folder.succeeds(&format!("render scene.ron --at 1 --camera all {FRAME} -o set"));
    let found = folder.python_json(
        "import contextlib, io, json
from pycocotools import coco, mask
with contextlib.redirect_stdout(io.StringIO()): c = coco.COCO('set/coco.json')
print(json.dumps([dict(file=c.imgs[a['image_id']]['file_name'], category=c.cats[a['category_id']]['name'], ours=a,
    pixels=c.annToMask(a).ravel().nonzero()[0].tolist(), bbox=mask.toBbox(a['segmentation']).astype(int).tolist())
    for a in c.anns.values()]))",
    );
    assert!(found.as_array().unwrap().len() >= 12);
    for found in found.as_array().unwrap() {
        let (ours, name) =
            (&found["ours"], found["file"].as_str().unwrap().replace("color", "instances"));
        let instances = image::open(folder.path(&format!("set/{name}"))).unwrap().to_luma16();
        let pixels = instances.iter().enumerate().filter(|(_, it)| ours["instance"] == **it);
        let pixels = Vec::from_iter(pixels.map(|(at, _)| at));
        assert!(ours["area"] == pixels.len() && found["pixels"] == Value::from(pixels));
        assert_eq!([&found["bbox"], &found["category"]], [&ours["bbox"], &ours["class"]]);
    }
}
