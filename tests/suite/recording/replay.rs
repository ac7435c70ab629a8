//! A recording against the run that made it.

use super::{EVERYTHING, LAST_TICK, assert_matches, folder, live, recorded, scene};
use crate::program::Folder;
use glam::{DVec2, UVec2};
use rand::RngExt;
use sandtable::camera::Rig;
use sandtable::render::{Frame, Gpu, Offscreen, Quality, Settings};
use sandtable::run::Run;
use sandtable::world::{Input, State};

#[test]
fn every_tick_plays_as_it_was_with_the_scenario_and_its_models_gone() {
    let (folder, states) = recorded();
    let last = &states[LAST_TICK as usize];
    assert!(last.debris.count() > 100 && last.flora.falls().count() > 0 && !last.wakes.is_empty());
    assert!(!states[100].scenery.is_at_rest() && states[200].remotes.all().len() == 1);

    let mut run = Run::of_recording(&folder.path("run.mcap")).unwrap();
    for state in &states {
        assert_matches(run.state(), state);
        assert_eq!(run.step(&[]).unwrap(), state.ticks < LAST_TICK);
    }
    let color = |state: &State| state.scenery.props().next().unwrap().model().materials[0].color;
    assert_eq!(color(run.state()), color(last));
    assert_eq!(run.state().terrain.grid().heights, last.terrain.grid().heights);
}

#[test]
fn a_jump_either_way_gives_the_state_of_that_tick() {
    let (folder, states) = recorded();
    let mut run = Run::of_recording(&folder.path("run.mcap")).unwrap();
    let mut dice = sandtable::random::keyed(1, "jumps", 0);
    for _ in 0..30 {
        let tick = dice.random_range(0..=LAST_TICK);
        run.skip_toward(tick).unwrap();
        assert_matches(run.state(), &states[tick as usize]);
    }
}

#[test]
fn a_late_moment_is_reached_from_a_keyframe_without_the_spans_before_it() {
    let folder = folder();
    let parked: String = (0..60).map(|k| format!("(at: ({}, -120)),", 4 * k - 120)).collect();
    let crowded = EVERYTHING.replace("vehicles: [", &format!("vehicles: [{parked}"));
    std::fs::write(folder.path("scene.ron"), crowded).unwrap();
    let (mut run, path) = (scene(&folder), folder.path("run.mcap"));
    run.record(Some(&path)).unwrap();
    live(&mut run, LAST_TICK);
    run.reach(200.0).unwrap();
    let last = run.state().clone();
    run.finish().unwrap();

    let mut bytes = std::fs::read(&path).unwrap();
    let summary = mcap::Summary::read(&bytes).unwrap().unwrap();
    bytes[summary.chunk_indexes[2].chunk_start_offset as usize + 200] ^= 1;
    std::fs::write(&path, bytes).unwrap();
    let mut run = Run::of_recording(&path).unwrap();
    assert!(run.survey().err().unwrap().to_string().contains("damaged at 1.0 s"));
    run.skip_toward(last.ticks).unwrap();
    assert_matches(run.state(), &last);
}

#[test]
fn on_a_whole_second_a_vehicle_is_exact() {
    let (folder, states) = recorded();
    let mut run = Run::of_recording(&folder.path("run.mcap")).unwrap();
    for live in states.iter().step_by(60) {
        run.skip_toward(live.ticks).unwrap();
        let jeep = |state: &State| ron::to_string(&state.vehicles[0]).unwrap();
        assert_eq!(jeep(run.state()), jeep(live));
    }
}

#[test]
fn the_elevation_file_the_imagery_and_a_vehicle_file_are_in_the_recording() {
    let folder = Folder::with_scene(
        r#"(terrain: (source: File(path: "hill.png", cell: 3, height_scale: 0.1), imagery: "hill.png"),
            vehicles: [(kind: File(path: "own/truck.ron"))])"#,
    );
    let hill = image::GrayImage::from_fn(70, 50, |x, y| [(x * y / 16) as u8].into());
    hill.save(folder.path("hill.png")).unwrap();
    std::fs::create_dir(folder.path("own")).unwrap();
    for name in ["truck.ron", "truck.3ds", "truck.jpg"] {
        let asset = format!("{}/assets/{name}", env!("CARGO_MANIFEST_DIR"));
        std::fs::copy(asset, folder.path("own").join(name)).unwrap();
    }
    let live = Input::open(&folder.path("scene.ron")).unwrap().load().unwrap().state;
    folder.succeeds("simulate scene.ron --until 1 --record run.mcap");
    std::fs::remove_dir_all(folder.path("own")).unwrap();
    std::fs::remove_file(folder.path("hill.png")).unwrap();

    let run = Run::of_recording(&folder.path("run.mcap")).unwrap();
    let looks = |state: &State| {
        let color = state.terrain.imagery().unwrap().color(DVec2::new(70.0, 31.0), 5.0);
        let truck = state.vehicles[0].model();
        (
            color,
            state.terrain.grid().heights.clone(),
            truck.parts.len(),
            truck.materials[0].texture.clone(),
        )
    };
    assert!(looks(run.state()) == looks(&live));
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_picture_of_a_recording_is_the_live_one_however_its_time_is_reached() {
    const SIZE: UVec2 = UVec2::new(320, 180);
    let (folder, states) = recorded();
    let mut run = Run::of_recording(&folder.path("run.mcap")).unwrap();
    let gpu = Gpu::headless().unwrap();
    let painter = |start: &State| {
        let mut offscreen = Offscreen::new(&gpu, start, Settings::of(Quality::Low), SIZE).unwrap();
        move |state: &State| {
            let view = Rig::named(state, "lane").unwrap().view(state, SIZE);
            offscreen.draw(&Frame::at(state, view)).unwrap();
            offscreen.color().unwrap()
        }
    };
    let (mut draw_live, mut draw) = (painter(&states[0]), painter(run.state()));
    let [first, _, again] = [100, LAST_TICK, 100].map(|tick| {
        run.skip_toward(tick).unwrap();
        draw(run.state())
    });
    assert!(first == again);

    let unlike = |tick: usize| {
        let live = draw_live(&states[tick]);
        first.iter().zip(live.iter()).filter(|(a, b)| a.abs_diff(**b) > 12).count()
    };
    let [then, later] = [100, 110].map(unlike);
    assert!(then < first.len() / 1000 && later > 5 * then, "{then} and {later} differ");
}
