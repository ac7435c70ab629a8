//! Opening, reloading, rewinding and saving.

use super::{SCENE, Screen, until};
use crate::program::{Folder, number};

/// The two ends of the timeline's rail, and its row, in a window of 600 by 400.
const RAIL: [f64; 2] = [132.5, 467.5];
const RAIL_ROW: u32 = 364;
/// The third built-in scenario's line of the menu.
const HIGHLANDS: &str = "60 111";

fn save_scene(folder: &Folder, text: &str) {
    std::fs::write(folder.path("scene.ron"), text).unwrap();
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn a_saved_scenario_reloads_with_its_camera_and_a_mistake_leaves_the_old_one_running() {
    let (screen, folder) = (Screen::start(), Folder::with_scene(SCENE));
    let (program, window) = screen.open(&folder, "--record run.mcap");
    screen.xdotool("key c key c key c");
    screen.wait_for_title(&window, "camera plan");

    save_scene(&folder, "(vehicels: [])");
    screen.wait_for_title(&window, "fault");
    screen.xdotool("keydown Up");
    screen.wait_for_speed(&window, |speed| speed > 5);
    screen.xdotool("keyup Up");

    let cameras = r#"cameras: [(name: "new", at: (9, 9)), (name: "plan", at: (9, 9))]"#;
    save_scene(&folder, &format!(r#"(name: "mended", {cameras})"#));
    let title = screen.wait_for_title(&window, "mended");
    assert!(title.contains("camera plan") && !title.contains("fault"), "{title}");
    screen.xdotool("key ctrl+q");
    assert_eq!(program.report()["vehicles"].as_array().unwrap().len(), 0);

    let vehicles = |file| folder.json(&format!("simulate {file} --until 0"))["vehicles"].clone();
    assert_eq!(vehicles("run.take1.mcap")[0]["name"], "jeep");
    assert!(vehicles("run.mcap")[0].is_null());
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn the_menu_opens_a_built_in_scenario_and_sets_off_nothing() {
    let (screen, folder) = (Screen::start(), Folder::with_scene(SCENE));
    let (program, window) = screen.open(&folder, "--track track.csv");
    screen.xdotool("key Escape");
    screen.settle(&window);
    screen.xdotool(&format!("mousemove --window {window} {HIGHLANDS} click 1"));
    screen.wait_for_title(&window, "Highlands");
    assert!(folder.path("track.csv").exists(), "the first scene's outputs end with it");
    screen.xdotool("key ctrl+q");
    assert_eq!(program.report()["explosions"].as_array().unwrap().len(), 0);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn the_timeline_drags_both_ways_and_control_is_taken_where_it_stands() {
    let events =
        [10, 30, 50].map(|time| format!("(time: {time}, action: Explosion(at: ({time}, 90)))"));
    let scene = format!("(vehicles: [(driver: Player)], events: [{}])", events.join(","));
    let (screen, folder) = (Screen::start(), Folder::with_scene(&scene));
    folder.succeeds("simulate scene.ron --until 60 --record run.mcap");
    let (program, window) = screen.open_with(folder.command("run.mcap --size 600x400 --report"));
    screen.xdotool("key p");
    screen.settle(&window);
    for (time, button) in [(55.0, "mousedown 1"), (20.0, "sleep 0"), (20.0, "mouseup 1")] {
        let column = RAIL[0] + (RAIL[1] - RAIL[0]) * time / 60.0;
        screen.xdotool(&format!("mousemove --window {window} {column:.0} {RAIL_ROW} {button}"));
        screen.settle(&window);
    }
    screen.xdotool("key Return keydown Up");
    screen.wait_for_speed(&window, |speed| speed > 5);
    screen.xdotool("key p keyup Up key ctrl+s");
    until("the saved run", || folder.path("sandtable-0001.mcap").exists().then_some(()));
    screen.xdotool("key ctrl+q");

    let report = program.report();
    assert!((20.0..30.0).contains(&number(&report["time"])), "{report}");
    assert_eq!(report["explosions"].as_array().unwrap().len(), 1);
    let saved = folder.json("simulate sandtable-0001.mcap --until 60");
    assert!(number(&saved["time"]) < 30.0 && number(&saved["vehicles"][0]["speed"]) > 1.0);
}

#[test]
#[ignore = "needs Xvfb and a graphics driver"]
fn the_window_closes_at_a_time_and_reports_its_frames_or_fails_on_bad_input() {
    let (screen, folder) = (Screen::start(), Folder::with_scene(SCENE));
    let report =
        screen.launch(folder.command("scene.ron --size 200x100 --until 2 --report")).report();
    assert!(number(&report["time"]) >= 2.0);
    assert!(number(&report["window"]["load_ms"]) > 0.0);

    save_scene(&folder, "(vehicels: [])");
    assert_eq!(screen.launch(folder.command("scene.ron")).0.wait().unwrap().code(), Some(1));
}
