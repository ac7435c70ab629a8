//! Pictures that must go on looking as they do. `RETAKE=1 cargo test snapshots -- --ignored` replaces
//! the references in `tests/snapshots`, which are then to be looked at before they are committed.

use crate::program::Folder;
use glam::Vec3;
use image::{Rgb, RgbImage};
use std::path::PathBuf;

/// In Oklab, 0.02 is about the least difference that can be seen.
const VISIBLE: f32 = 0.02;
/// Drivers differ in how they round and filter, and so in a few pixels along edges.
const MOST_SHARE: f64 = 0.01;

const HAMLET: &str = r#"(
    seed: 3,
    terrain: (source: Coast(size: 1500, relief: 160, depth: 20), vegetation: 0.4),
    sky: (hour: HOUR, clouds: 0.4),
    roads: [(path: [(0, -200), (0, -20)], width: 5)],
    buildings: [(at: (-13, -70), heading: 90, storeys: 2), (at: (14, -60), kind: Tower, size: (5, 5), storeys: 4)],
    vehicles: [(at: (0, -95), driver: Player)],
    cameras: [(name: "air", at: (60, 60), height: 50, look_at: (0, -150))],
    events: [(time: 0.5, action: Explosion(at: (-7, -72), height: 1, charge: 30)),
             (time: 1, action: Explosion(at: (10, 70), height: -2, charge: 40))],
)"#;

fn oklab(pixel: &Rgb<u8>) -> Vec3 {
    let linear = Vec3::from(pixel.0.map(|value| (f32::from(value) / 255.0).powf(2.2)));
    let mixed = |rows: [[f32; 3]; 3], of: Vec3| Vec3::from(rows.map(|row| of.dot(row.into())));
    let cones = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]];
    let axes = [[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];
    mixed(axes, mixed(cones, linear).map(f32::cbrt))
}

/// The share of pixels that differ by more than `step` once both pictures are blurred, as by an eye.
pub fn share_unlike(a: &RgbImage, b: &RgbImage, blur_px: f32, step: f32) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let [a, b] = [a, b].map(|picture| image::imageops::blur(picture, blur_px));
    let unlike = a.pixels().zip(b.pixels()).filter(|(a, b)| oklab(a).distance(oklab(b)) > step);
    unlike.count() as f64 / f64::from(a.width() * a.height())
}

pub fn picture(scene: &str, options: &str) -> RgbImage {
    let folder = Folder::with_scene(scene);
    folder.succeeds(&format!("render scene.ron --size 320x180 -o a.png {options}"));
    image::open(folder.path("a.png")).unwrap().to_rgb8()
}

fn hamlet(hour: &str, options: &str) -> RgbImage {
    picture(&HAMLET.replace("HOUR", hour), options)
}

fn reference(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(format!("tests/snapshots/{name}.png"))
}

fn holds(name: &str, picture: &RgbImage) {
    if std::env::var_os("RETAKE").is_some() {
        picture.save(reference(name)).unwrap();
    }
    let kept = image::open(reference(name)).unwrap_or_else(|error| panic!("{name}: {error}"));
    let share = share_unlike(picture, &kept.to_rgb8(), 1.2, VISIBLE);
    if share > MOST_SHARE {
        let now = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        picture.save(&now).unwrap();
        panic!("{:.1}% of {name} looks different: see {}", 100.0 * share, now.display());
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_street_with_a_ruin_and_a_water_column_looks_as_it_did() {
    holds("street-high", &hamlet("15", "--at 3.5"));
    holds("street-low", &hamlet("15", "--at 3.5 --quality low"));
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_coast_at_dawn_looks_as_it_did() {
    holds("dawn", &hamlet("6.2", "--at 0 --camera air"));
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_street_by_night_looks_as_it_did() {
    holds("night", &hamlet("23", "--at 0 --quality medium"));
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_tolerance_notices_a_missing_jeep_and_another_hour() {
    let kept = image::open(reference("street-low")).unwrap().to_rgb8();
    for (hour, options) in [("15", "--hide vehicle"), ("15.5", "")] {
        let changed = hamlet(hour, &format!("--at 3.5 --quality low {options}"));
        assert!(share_unlike(&changed, &kept, 1.2, VISIBLE) > MOST_SHARE, "{hour} {options}");
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn low_has_the_same_scene_in_it_as_high() {
    for camera in ["chase", "air"] {
        let [low, high] = ["low", "high"]
            .map(|quality| hamlet("15", &format!("--at 0 --camera {camera} --quality {quality}")));
        let share = share_unlike(&low, &high, 3.0, 4.0 * VISIBLE);
        assert!(share < 0.04, "{share} of {camera}");
    }
}
