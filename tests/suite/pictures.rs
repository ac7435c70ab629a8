//! What the renderer draws.

use crate::program::{Folder, number};
use crate::world::{BUSY, world};
use glam::UVec2;
use image::GrayImage;
use sandtable::camera::Rig;
use sandtable::render::{Frame, Gpu, Offscreen, Quality, Settings};
use sandtable::world::State;
use serde_json::Value;

const SIZE: UVec2 = UVec2::new(320, 180);

fn labels(folder: &Folder, options: &str) -> (GrayImage, Value) {
    folder.succeeds(&format!("render scene.ron --view labels -o a.png {options}"));
    let sidecar = serde_json::from_slice(&std::fs::read(folder.path("a.json")).unwrap()).unwrap();
    (image::open(folder.path("a.png")).unwrap().as_luma8().expect("8-bit grey").clone(), sidecar)
}

fn count((picture, sidecar): &(GrayImage, Value), class: &str) -> usize {
    picture.pixels().filter(|pixel| sidecar["classes"][class] == pixel[0]).count()
}

#[test]
#[ignore = "needs a graphics driver"]
fn drawing_changes_no_state_and_an_earlier_snapshot_gives_the_earlier_picture() {
    [Quality::Low, Quality::Medium].into_iter().for_each(redraws_alike);
}

fn redraws_alike(quality: Quality) {
    let mut state = world(BUSY);
    let mut offscreen =
        Offscreen::new(&Gpu::headless().unwrap(), &state, Settings::of(quality), SIZE).unwrap();
    let mut draw = |state: &State, rig: &Rig| {
        offscreen.draw(&Frame::at(state, rig.view(state, SIZE))).unwrap();
        offscreen.color().unwrap()
    };
    let mut rig = Rig::default_for(&state);
    let mut kept = Vec::new();
    while state.time() < 5.0 {
        if state.ticks.is_multiple_of(10) {
            let rig = if state.ticks.is_multiple_of(20) {
                rig.clone()
            } else {
                Rig::named(&state, "lane").unwrap()
            };
            kept.push((draw(&state, &rig), state.clone(), rig));
        }
        state.tick(&[]);
        rig.follow(&state);
    }
    let mut undrawn = world(BUSY);
    undrawn.run_until(5.0);
    assert_eq!(state.hash(), undrawn.hash());

    assert!(kept[1].0 != kept[29].0);
    for index in [1, 28, 0, 9, 8, 29, 13] {
        let (picture, snapshot, rig) = &kept[index];
        assert!(draw(snapshot, rig) == *picture, "the picture at {} s changed", snapshot.time());
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn labels_show_every_kind_of_thing_and_hide_leaves_them_out() {
    let folder = Folder::with_scene(BUSY);
    let later = labels(&folder, "--camera lane --at 4");
    for class in [
        "sky", "ground", "road", "trench", "crater", "track", "water", "spray", "smoke",
        "building", "rubble", "vehicle",
    ] {
        assert!(count(&later, class) > 30, "{} pixels of {class}", count(&later, class));
    }
    let classes = later.1["classes"].as_object().unwrap();
    assert_eq!(classes.keys().map(|class| count(&later, class)).sum::<usize>(), 1280 * 720);
    assert!(count(&labels(&folder, "--camera lane --at 0.6"), "fire") > 500);
    let before = labels(&folder, "--camera lane --at 0.1");
    assert_eq!(["crater", "spray", "fire", "rubble"].map(|class| count(&before, class)), [0; 4]);
    let hidden = labels(&folder, "--camera lane --at 4 --hide smoke,vehicle,water");
    assert_eq!(["smoke", "vehicle", "water"].map(|class| count(&hidden, class)), [0; 3]);
}

#[test]
#[ignore = "needs a graphics driver"]
fn depth_is_metres_along_the_view_axis_and_infinite_for_the_sky() {
    let folder = Folder::with_scene(
        "(terrain: (source: Flat(height: 300)), cameras: [(at: (0, 0), height: 10, look_at: (100, 0), look_height: 10, fov: 90)])",
    );
    folder.succeeds("render scene.ron --view depth --size 300x200 -o a.tif");
    let (width, depths) = folder.tiff("a.tif");
    for (index, &depth) in depths.iter().enumerate() {
        // The focal length is 100 pixels, and the eye is level and 10 m up.
        let below_px = (index / width) as f32 + 0.5 - 100.0;
        assert!(
            if below_px < 0.0 {
                depth == f32::INFINITY
            } else {
                (depth * below_px / 1000.0 - 1.0).abs() < 0.01
            },
            "{depth} at {index}"
        );
    }
    let sidecar: Value =
        serde_json::from_slice(&std::fs::read(folder.path("a.json")).unwrap()).unwrap();
    assert_eq!(sidecar["camera"]["position"], serde_json::json!([0.0, 0.0, 310.0]));
    assert!(
        (number(&sidecar["camera"]["heading"]) - 90.0).abs() < 1e-9
            && sidecar["camera"]["fov"] == 90.0
    );
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_crater_500_km_out_is_drawn_where_and_as_deep_as_it_is_exported() {
    let folder = Folder::with_scene(
        "(terrain: (source: Flat(size: 1100000)), events: [(action: Explosion(at: (500004, -499998), charge: 27))],
          cameras: [(at: (500000, -500000), height: 10, look_at: (500000, -500000), fov: 90)])",
    );
    folder.succeeds("render scene.ron --view depth --size 400x400 -o a.tif");
    folder.succeeds("simulate scene.ron --until 0 --export-terrain ground.tif --region 500000,-500000,24 --cell 0.02");
    let ((_, depths), (width, heights)) = (folder.tiff("a.tif"), folder.tiff("ground.tif"));
    for (index, depth) in depths.iter().enumerate() {
        let [east, south] =
            [index % 400, index / 400].map(|pixel| (pixel as f32 + 0.5 - 200.0) / 200.0 * depth);
        let height =
            heights[((south + 12.0) / 0.02) as usize * width + ((east + 12.0) / 0.02) as usize];
        assert!(
            (10.0 - depth - height).abs() < 0.05,
            "{} against {height} at {east}, {south}",
            10.0 - depth
        );
    }
    let (picture, sidecar) = labels(&folder, "--size 400x400 --hide smoke,fire");
    assert_eq!(sidecar["classes"]["crater"], picture[(275, 163)][0]);
    assert_eq!(sidecar["classes"]["ground"], picture[(125, 237)][0]);
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_wireframe_grows_finer_as_the_tolerance_shrinks() {
    let folder = Folder::with_scene("(terrain: (source: Bumpy(size: 300)))");
    let ink = |tolerance: u32| {
        folder.succeeds(&format!(
            "render scene.ron --view wireframe --size 640x360 --tolerance {tolerance} -o a.png"
        ));
        image::open(folder.path("a.png"))
            .unwrap()
            .to_luma8()
            .pixels()
            .filter(|pixel| pixel[0] < 160)
            .count()
    };
    let (coarse, fine) = (ink(40), ink(2));
    assert!(coarse > 1000 && fine > 2 * coarse, "{coarse} and {fine}");
}

#[test]
#[ignore = "needs a graphics driver"]
fn bench_times_a_frame_for_each_tick() {
    let results = Folder::with_scene(BUSY)
        .json("bench scene.ron --until 0.5 --size 320x180 --quality medium");
    assert_eq!(
        (&results["frames"], &results["quality"], &results["tolerance"]),
        (&30.into(), &"medium".into(), &2.0.into())
    );
    for key in ["frame_ms", "tick_ms", "terrain_ms", "terrain_triangles"] {
        let [mean, p99, max] = ["mean", "p99", "max"].map(|figure| number(&results[key][figure]));
        assert!(0.0 < mean && mean <= max && p99 <= max, "{key}");
    }
    assert!(
        number(&results["load_ms"]) > 0.0
            && number(&results["peak_memory_mb"]) > 10.0
            && results["adapter"].is_string()
    );
}

#[test]
#[ignore = "needs a graphics driver"]
fn imagery_is_draped_with_north_up_and_a_crater_goes_through_it() {
    let folder = Folder::with_scene(
        r#"(terrain: (source: Flat(size: 200), imagery: "quarters.png"), events: [(action: Explosion(at: (-50, 25), charge: 900))],
            cameras: [(at: (0, 0), height: 100, look_at: (0, 0), fov: 90)])"#,
    );
    let quarters = [[200, 0, 0], [0, 200, 0], [0, 0, 200], [200, 0, 200]];
    image::RgbImage::from_fn(64, 64, |x, y| quarters[(x / 32 + y / 32 * 2) as usize].into())
        .save(folder.path("quarters.png"))
        .unwrap();
    folder.succeeds("render scene.ron --at 20 --size 200x200 -o a.png");
    let picture = image::open(folder.path("a.png")).unwrap().to_rgb8();
    let bright = |x, y| picture[(x, y)].0.map(|channel| channel > 130);
    assert_eq!(
        [(40, 30), (160, 40), (40, 160), (160, 160)].map(|(x, y)| bright(x, y)),
        quarters.map(|color| color.map(|channel| channel > 0))
    );
    assert_eq!(bright(50, 75), [false; 3]);
}

#[test]
#[ignore = "needs a graphics driver"]
fn every_driver_can_see_the_sky_and_the_way_ahead() {
    for kind in ["Jeep", "Truck", "Excavator", "Tank"] {
        let folder = Folder::with_scene(&format!("(vehicles: [(kind: {kind})])"));
        let seen = labels(&folder, "--camera driver --size 160x90");
        assert!(count(&seen, "sky") > 1500 && count(&seen, "ground") > 500, "{kind}");
    }
}
