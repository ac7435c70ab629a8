//! `--cameras` and `--overlay`.

use super::{SCENE, read_json};
use crate::program::{Folder, number};

#[test]
#[ignore = "needs a graphics driver"]
fn a_file_of_cameras_adds_some_that_stand_follow_and_move() {
    let folder = Folder::with_scene(SCENE);
    let cameras = "\u{feff}[\r\n(name: \"dolly\", at: (0, 0), follow: \"tank\", path: [(time: 2, at: (-48, 0))], steady: true),\r\n(name: \"low\", at: (9, 9))]";
    std::fs::write(folder.path("more.ron"), cameras).unwrap();
    let render =
        "render scene.ron --at 1 --cameras more.ron --view labels --size 32x32 --quality low";
    folder.succeeds(&format!("{render} -o a.png"));
    let camera = &read_json(&folder, "a.json")["camera"];
    // Halfway along, it is 24 m west and 24 m south of the tank.
    assert!(camera["position"][0] == -24.0 && (number(&camera["heading"]) - 45.0).abs() < 0.5);

    folder.succeeds(&format!("{render} --camera all -o set"));
    let cameras = [0, 1, 2]
        .map(|number| read_json(&folder, &format!("set/00000{number}.json"))["camera"].take());
    assert_eq!(cameras.each_ref().map(|camera| &camera["name"]), ["high", "dolly", "low"]);
    assert_eq!(cameras[2]["position"][0], 9.0);
}

#[test]
fn a_mistake_in_a_file_of_cameras_is_pointed_at_in_any_of_its_forms() {
    let folder = Folder::with_scene(SCENE);
    for form in ["[CAMERA]", "CAMERA", "(cameras: [CAMERA])"] {
        std::fs::write(
            folder.path("more.ron"),
            form.replace("CAMERA", "(\nfollow: \"tanc\", at: (0, 500))"),
        )
        .unwrap();
        let message = folder.fails("render scene.ron --cameras more.ron -o a.png", 1);
        assert!(
            ["more.ron:2:9", "did you mean `tank`", "off the map"]
                .iter()
                .all(|it| message.contains(it)),
            "{message}"
        );
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_clock_is_in_the_corner_and_only_what_is_in_sight_is_named() {
    let scene = |wall_north: i32| {
        format!(
            r#"(terrain: (vegetation: 0), vehicles: [(name: "%{{pts}}:'é\n", at: (0, 0))], buildings: [(kind: Wall, at: (150, {wall_north}), size: (300, 1), storeys: 9)],
                cameras: [(name: "a", at: (3, -20), height: 2, look_at: (3, 0), look_height: 2)])"#
        )
    };
    let changed = |scene: String, overlay: &str| {
        let folder = Folder::with_scene(&scene);
        let [plain, captioned] = ["", overlay].map(|overlay| {
            folder.succeeds(&format!(
                "render scene.ron --camera a --size 320x180 --quality low {overlay} -o a.png"
            ));
            image::open(folder.path("a.png")).unwrap().to_rgb8()
        });
        let differing =
            plain.enumerate_pixels().filter(|&(x, y, pixel)| captioned[(x, y)] != *pixel);
        Vec::from_iter(differing.map(|(x, y, _)| (x, y)))
    };
    let clock = changed(scene(60), "--overlay clock");
    assert!(clock.len() > 500 && clock.iter().all(|&(x, y)| x < 110 && y < 40));
    // The jeep is 3 m left of the middle at 20 m, with a focal length of 193 pixels.
    let name = changed(scene(60), "--overlay names");
    assert!(
        name.len() > 500
            && name.iter().all(|&(x, y)| x.abs_diff(131) < 45 && (55..95).contains(&y))
    );
    assert_eq!(changed(scene(-10), "--overlay names"), []);
}
