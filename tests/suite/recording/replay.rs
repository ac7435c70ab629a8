//! A recording against the run that made it.

use super::{LAST_TICK, assert_matches, recorded};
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
fn on_a_whole_second_the_ground_and_the_vehicles_are_exact() {
    let (folder, states) = recorded();
    let mut run = Run::of_recording(&folder.path("run.mcap")).unwrap();
    for live in states.iter().step_by(60) {
        run.skip_toward(live.ticks).unwrap();
        let (ours, theirs) = (run.state().terrain.edits(), live.terrain.edits());
        assert!(ours.changed_since(theirs).into_iter().all(|at| ours.tile(at) == theirs.tile(at)));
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
