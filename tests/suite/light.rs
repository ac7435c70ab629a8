//! Where light falls, against what geometry says.

use crate::program::Folder;
use crate::snapshots::picture;
use image::RgbImage;

/// The mean, from 0 to 255, of a square of 7 pixels.
fn brightness(picture: &RgbImage, x: u32, y: u32) -> f64 {
    let square = (0..49).flat_map(|k| picture[(x + k % 7 - 3, y + k / 7 - 3)].0);
    square.map(f64::from).sum::<f64>() / 147.0
}

/// Snow seen from straight above, at 4 pixels a metre.
fn from_above(hour: f64, things: &str) -> String {
    format!(
        r#"(terrain: (source: Flat(size: 400), soil: Snow), sky: (hour: {hour}, clouds: 0), {things}
        cameras: [(name: "plan", at: (0, 0), height: 48.25, look_at: (0, 0))])"#
    )
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_hill_shades_the_plain_as_far_as_its_height_and_the_suns_say() {
    // A ridge 200 m high runs north, 1 km west of the middle. At 17:30 the sun stands 12.3° up, a
    // little north of west, so the shadow ends 915 m from the crest.
    let folder = Folder::with_scene(
        r#"(terrain: (source: File(path: "ridge.asc"), soil: Snow), sky: (hour: 17.5, clouds: 0, visibility: 1e6),
        cameras: [(name: "plan", at: (0, 0), height: 1930, look_at: (0, 0))])"#,
    );
    let row: Vec<String> =
        (0..201).map(|x| (200 - 20 * (x - 50_i32).abs()).max(0).to_string()).collect();
    let header = "ncols 201\nnrows 201\nxllcorner 0\nyllcorner 0\ncellsize 20\n";
    std::fs::write(
        folder.path("ridge.asc"),
        header.to_owned() + &(row.join(" ") + "\n").repeat(201),
    )
    .unwrap();
    for quality in ["low", "high"] {
        folder.succeeds(&format!(
            "render scene.ron --at 0 --size 320x180 --quality {quality} -o a.png"
        ));
        let picture = image::open(folder.path("a.png")).unwrap().to_rgb8();
        // A pixel is 10 m.
        let [deep, near_edge, beyond, far] =
            [110, 135, 170, 260].map(|x| brightness(&picture, x, 90));
        assert!(
            deep.max(near_edge) < 0.9 * beyond.min(far),
            "{quality}: {deep} {near_edge} {beyond} {far}"
        );
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn headlights_light_the_ground_ahead_by_night_and_not_by_day() {
    let ahead_over_behind = |hour: f64, quality: &str| {
        let scene = from_above(hour, "vehicles: [(at: (0, 0), heading: 90)],");
        let picture = picture(&scene, &format!("--at 0 --camera plan --quality {quality}"));
        brightness(&picture, 210, 90) / brightness(&picture, 110, 90)
    };
    for quality in ["low", "high"] {
        assert!(ahead_over_behind(0.0, quality) > 1.8, "{quality}");
        assert!((ahead_over_behind(12.0, quality) - 1.0).abs() < 0.06, "{quality}");
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_ground_is_darker_at_the_foot_of_a_wall_even_on_its_sunny_side() {
    let wall = "buildings: [(at: (0, 0), kind: Wall, size: (20, 0.5))],";
    for quality in ["low", "high"] {
        let options = format!("--at 0 --camera plan --quality {quality}");
        let [with, without] = [wall, ""].map(|things| picture(&from_above(12.0, things), &options));
        let left = |y: u32| f64::from(with[(160, y)][1]) / f64::from(without[(160, y)][1]);
        assert!(left(92) < 0.92 && left(110) > 0.99, "{quality}: {} {}", left(92), left(110));
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn from_high_over_a_small_map_in_clear_air_no_edge_shows() {
    let scene = r#"(terrain: (source: Flat(size: 200), soil: Snow), sky: (clouds: 0, visibility: 1e6),
        cameras: [(name: "air", at: (0, -90), height: 3000, look_at: (0, 90), look_height: 2950)])"#;
    for quality in ["low", "high"] {
        let picture = picture(scene, &format!("--at 0 --quality {quality}"));
        let row =
            |y: u32| (140..180).flat_map(|x| picture[(x, y)].0).map(f64::from).sum::<f64>() / 120.0;
        // The horizon is at row 38, and the ground ends 14 rows below it.
        let steepest = (30..70).map(|y| (row(y) - row(y + 1)).abs()).fold(0.0, f64::max);
        let contrast = (row(38) - row(70)).abs();
        assert!(steepest < 0.3 * contrast, "{quality}: {steepest} of {contrast}");
    }
}
