//! Models as they are drawn: their levels of detail, their backs and their holes.

use super::command::ring;
use crate::program::Folder;
use glam::{DVec3, UVec2};
use image::{GrayImage, RgbaImage};
use sandtable::camera::Rig;
use sandtable::render::{Class, Frame, Gpu, Offscreen, Output, Quality, Settings};
use sandtable::world::Input;

const SIZE: UVec2 = UVec2::new(320, 180);
const FIELD: &str = r#"(terrain: (source: Flat(size: 2000)),
    props: [(model: "in.obj", at: (0, 70), length: 8, scatter: (count: 40, radius: 60))],
    cameras: [(name: "a", at: (0, -10), height: 30, look_at: (0, 55))])"#;

fn labels(folder: &Folder, full_detail: bool) -> GrayImage {
    std::fs::write(folder.path("scene.ron"), FIELD).unwrap();
    let state = Input::open(&folder.path("scene.ron")).unwrap().load().unwrap().state;
    let settings = Settings {
        output: Output::Labels,
        full_detail,
        tolerance_px: 1.0,
        ..Settings::of(Quality::Low)
    };
    let mut offscreen = Offscreen::new(&Gpu::headless().unwrap(), &state, settings, SIZE).unwrap();
    offscreen
        .draw(&Frame::at(&state, Rig::named(&state, "a").unwrap().view(&state, SIZE)))
        .unwrap();
    offscreen.labels().unwrap()
}

fn props(picture: &GrayImage) -> usize {
    picture.pixels().filter(|pixel| pixel[0] == Class::Prop as u8).count()
}

fn painted(alpha: impl Fn(u32) -> u8) -> Folder {
    ring(DVec3::ZERO, &RgbaImage::from_fn(64, 2, |x, _| [255, 255, 255, alpha(x)].into()))
}

#[test]
#[ignore = "needs a graphics driver"]
fn coarser_levels_are_drawn_and_move_no_outline_by_more_than_a_pixel() {
    let folder = painted(|_| 255);
    let [full, coarse] = [true, false].map(|full| labels(&folder, full));
    assert!(props(&full) > 3_000 && full != coarse);
    let near = |x: u32, y: u32| {
        let around = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)));
        around.map(move |(dx, dy)| (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)))
    };
    let strays = |&(x, y, pixel): &(u32, u32, _)| {
        near(x, y).all(|(x, y)| full.get_pixel_checked(x, y) != Some(pixel))
    };
    // A chink narrower than a pixel may fall on one's centre at one level only.
    assert!(coarse.enumerate_pixels().filter(strays).count() <= 3);
    assert!(
        props(&full).abs_diff(props(&coarse)) * 100 < props(&full),
        "{} {}",
        props(&full),
        props(&coarse)
    );
}

#[test]
#[ignore = "needs a graphics driver"]
fn what_a_texture_cuts_out_is_not_drawn() {
    let seen = |folder: Folder| props(&labels(&folder, false)) as f64;
    let share = seen(painted(|x| if x < 32 { 255 } else { 0 })) / seen(painted(|_| 255));
    assert!((0.45..0.7).contains(&share), "{share}");
}
