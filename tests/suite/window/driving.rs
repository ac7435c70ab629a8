//! Keys and the mouse.

use super::{SCENE, Screen, dials};
use crate::program::{Folder, number};

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn keys_drive_the_jeep_and_the_mouse_digs_under_the_cursor() {
    let (screen, folder) = (Screen::start(), Folder::with_scene(SCENE));
    let (program, window) = screen.open(&folder, "--export-terrain ground.tif --region 200,0,100");
    let title = format!("getwindowname {window}");

    screen.xdotool("keydown Up");
    screen.wait_for(&title, |title| dials(title).is_some_and(|(speed, _)| speed > 20));
    screen.xdotool("keydown Left");
    screen.wait_for(&title, |title| {
        dials(title).is_some_and(|(_, heading)| (10..340).contains(&heading))
    });
    // The title is set after a frame is shown, so the new charge means the new camera is on screen.
    screen.xdotool("keyup Left keyup Up keydown space key c key c key c key bracketright");
    screen.wait_for(&title, |title| title.contains("25 kg"));
    screen.xdotool(&format!("mousemove --window {window} 420 120 click 1 key bracketright"));
    screen.wait_for(&title, |title| {
        title.contains("50 kg") && dials(title).is_some_and(|(speed, _)| speed == 0)
    });
    screen.xdotool(&format!("key 2 mousemove --window {window} 200 300 mousedown 1 mousemove --window {window} 240 300 mouseup 1"));
    // The world has taken in the drag once it has answered a later key.
    screen.xdotool("keyup space keydown Down");
    screen.wait_for(&title, |title| {
        title.contains("trench") && dials(title).is_some_and(|(speed, _)| speed > 0)
    });
    screen.xdotool("keyup Down key ctrl+q");

    let report = program.report();
    let jeep = &report["vehicles"][0];
    assert!(
        number(&jeep["position"][0]) < -0.5 && number(&jeep["position"][1]) > 3.0,
        "it went north, then west: {jeep}"
    );
    assert!((10.0..340.0).contains(&number(&jeep["heading"])));
    assert_eq!(report["explosions"].as_array().unwrap().len(), 1);

    // The cursor was 120 pixels right of the middle and 80 above it: 30 m east and 20 m north.
    let (width, heights) = folder.tiff("ground.tif");
    let bowl: Vec<usize> = (0..heights.len() / 2).filter(|&index| heights[index] < -0.3).collect();
    let mean_m = |of: &dyn Fn(&usize) -> usize| {
        bowl.iter().map(of).sum::<usize>() as f64 / bowl.len() as f64 / 10.0
    };
    let (east, north) =
        (mean_m(&|index| index % width) - 50.0, 50.0 - mean_m(&|index| index / width));
    assert!(
        (east - 30.0).abs() < 0.4 && (north - 20.0).abs() < 0.4,
        "the crater is at {east}, {north}"
    );
    // The drag ran from 25 to 15 m west, 25 m south.
    assert!(
        (252..350).all(|column| heights[750 * width + column] < -1.4)
            && heights[750 * width + 400] == 0.0
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn the_free_camera_takes_the_driving_keys_and_leaves_those_that_dig() {
    let (screen, folder) = (Screen::start(), Folder::with_scene("(vehicles: [(kind: Excavator)])"));
    let (program, window) = screen.open(&folder, "");
    let title = format!("getwindowname {window}");
    screen.xdotool("key c key c keydown w keydown j keydown k");
    screen.wait_for(&title, |title| title.contains("free camera") && title.contains("of soil"));
    screen.xdotool("key ctrl+q");

    let digger = &program.report()["vehicles"][0];
    assert!(
        number(&digger["position"][1]).abs() < 0.01 && number(&digger["load"]) > 0.0,
        "{digger}"
    );
    assert!(
        number(&digger["joints"][0]) > 10.0 && number(&digger["joints"][1]) < -10.0,
        "{digger}"
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn shift_and_the_wheel_raise_and_bury_the_charge() {
    let (screen, folder) = (Screen::start(), Folder::with_scene(SCENE));
    let (program, window) = screen.open(&folder, "");
    let mut told_m = Vec::new();
    for (wheel, word, sign) in [("4", " m higher", 1.0), ("--repeat 4 5", " m deeper", -1.0)] {
        screen.xdotool(&format!(
            "mousemove --window {window} 400 250 keydown shift click {wheel} keyup shift"
        ));
        screen.settle(&window);
        let title = screen.wait_for_title(&window, word);
        let figure = title.split(word).next().unwrap().rsplit(' ').next().unwrap();
        told_m.push(sign * figure.parse::<f64>().unwrap());
        screen
            .xdotool(&format!("mousemove --window {window} {} 230 click 1", 300.0 + 200.0 * sign));
    }
    screen.settle(&window);
    screen.xdotool("keydown Up");
    screen.wait_for_speed(&window, |speed| speed > 0);
    screen.xdotool("keyup Up key ctrl+q");

    let report = program.report();
    for (index, told_m) in told_m.into_iter().enumerate() {
        let height_m = number(&report["explosions"][index]["position"][2]);
        assert!((height_m - told_m).abs() < 0.05, "{height_m} m, not {told_m}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver"]
fn a_key_that_is_let_go_in_another_window_does_not_stick() {
    let (screen, folder) = (Screen::start(), Folder::with_scene(SCENE));
    let (_program, window) = screen.open(&folder, "");
    screen.xdotool("keydown Up");
    screen.wait_for_speed(&window, |speed| speed > 10);
    // With no window manager, hiding a window is what takes its focus.
    screen.xdotool(&format!("windowunmap --sync {window} keyup Up"));
    screen.xdotool(&format!("windowmap --sync {window} windowfocus --sync {window}"));
    // The throttle and the reverse would cancel, if both were held.
    screen.xdotool("keydown Down");
    screen.wait_for_speed(&window, |speed| speed < 8);
    screen.wait_for_speed(&window, |speed| speed > 12);
}
