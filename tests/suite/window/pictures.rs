//! What the window shows, by its own screenshots.

use super::Screen;
use crate::program::Folder;
use image::{RgbImage, imageops};

/// A jeep with a house before it, and fire between them for as long as the test may last.
const YARD: &str = r#"(
    terrain: (source: Bumpy(size: 256, cell: 2, amplitude: 0.1)),
    vehicles: [(driver: Player)],
    buildings: [(at: (4, 16))],
    events: [(time: 0, action: Explosion(at: (-3, 9), height: 3, charge: 1))],
)"#;

/// The share of the pixels in a box that differ plainly.
fn changed(a: &RgbImage, b: &RgbImage, [left, top, right, bottom]: [u32; 4]) -> f64 {
    let differs = |&(x, y): &(u32, u32)| (0..3).any(|k| a[(x, y)][k].abs_diff(b[(x, y)][k]) > 24);
    let pixels = (left..right).flat_map(|x| (top..bottom).map(move |y| (x, y)));
    pixels.filter(differs).count() as f64 / f64::from((right - left) * (bottom - top))
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn with_no_hud_a_screenshot_is_what_render_draws_at_any_size() {
    let scene = r#"(buildings: [()], sky: (clouds: 0), cameras: [(name: "a", at: (9, -25))])"#;
    let (screen, folder) = (Screen::start(), Folder::with_scene(scene));
    folder.succeeds("render scene.ron --size 500x300 --quality low -o drawn.png");
    let drawn = image::open(folder.path("drawn.png")).unwrap().into_rgb8();
    std::fs::remove_file(folder.path("drawn.png")).unwrap();

    let (_program, window) = screen.open(&folder, "--quality low");
    screen.xdotool(&format!("windowsize --sync {window} 1 1 windowsize --sync {window} 500 300"));
    let with_hud = screen.screenshot(&window, &folder);
    assert!(changed(&with_hud, &drawn, [120, 270, 380, 288]) > 0.5, "the tools are there");
    screen.xdotool("key h");
    let bare = screen.screenshot(&window, &folder);
    assert_eq!(bare.dimensions(), (500, 300));
    // The news of the first screenshot is at the top.
    assert!(changed(&bare, &drawn, [0, 40, 500, 300]) < 0.002);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn at_twice_the_density_the_instruments_have_twice_the_pixels() {
    let [plain, dense] = [("1", "600x400"), ("2", "1200x800")].map(|(density, size)| {
        let (screen, folder) = (Screen::start(), Folder::with_scene("(vehicles: [()])"));
        let mut command = folder.command(&format!("scene.ron --size {size}"));
        command.env("WINIT_X11_SCALE_FACTOR", density);
        let (_program, window) = screen.open_with(command);
        screen.screenshot(&window, &folder)
    });
    let halved = imageops::thumbnail(&dense, 600, 400);
    let dial = [510, 310, 595, 395];
    assert!(changed(&plain, &halved, dial) < 0.15);
    assert!(changed(&plain, &imageops::flip_horizontal(&plain), dial) > 0.4);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn each_step_of_the_workings_changes_the_picture_and_the_last_puts_it_back() {
    let (screen, folder) = (Screen::start(), Folder::with_scene(YARD));
    let (_program, window) = screen.open(&folder, "");
    screen.xdotool("key h key F5 key p key period key period key period key period key period");
    screen.wait_for_title(&window, "paused");
    let finished = screen.screenshot(&window, &folder);
    let clear_of_the_card = [210, 40, 600, 400];
    for step in ["mesh", "Pentahedra", "Particles", "Wheels", "simplifier"] {
        screen.xdotool("key F2");
        screen.wait_for_title(&window, step);
        super::until(step, || {
            let bare = screen.screenshot(&window, &folder);
            (changed(&bare, &finished, clear_of_the_card) > 0.002).then_some(())
        });
    }
    screen.xdotool("key F2");
    assert!(changed(&screen.screenshot(&window, &folder), &finished, clear_of_the_card) < 0.001);
}
