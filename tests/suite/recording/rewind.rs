//! Going back in a live run, taking control, and saving.

use super::{LAST_TICK, assert_matches, folder, live, recorded, scene};
use crate::program::Folder;
use glam::DVec3;
use sandtable::app::simulation::{Request, Simulation};
use sandtable::run::Run;
use sandtable::world::Command;

#[test]
fn a_rewound_run_shows_its_past_and_then_carries_on_as_if_it_never_had_been() {
    let folder = folder();
    let states = live(&mut scene(&folder), LAST_TICK);
    let mut run = scene(&folder);
    run.record(None).unwrap();
    live(&mut run, 200);
    run.skip_toward(95).unwrap();
    let timeline = run.timeline();
    assert_eq!((timeline.ticks, timeline.blasts.len(), timeline.replaying), (0..=200, 5, true));
    for state in live(&mut run, LAST_TICK) {
        assert_matches(&state, &states[state.ticks as usize]);
    }
    assert_eq!(run.state().hash(), states[LAST_TICK as usize].hash());
}

#[test]
fn a_save_after_taking_control_holds_the_past_and_the_new_future() {
    let (folder, mut states) = recorded();
    let mut run = Run::of_recording(&folder.path("run.mcap")).unwrap();
    run.record(None).unwrap();
    run.skip_toward(100).unwrap();
    run.take_control().unwrap();
    run.step(&[Command::Explode { position: DVec3::new(60.0, 5.0, 60.0), charge_kg: 7.0 }])
        .unwrap();
    states.truncate(101);
    states.extend(live(&mut run, 250));
    run.save(&folder.path("saved.mcap")).unwrap();

    let mut saved = Run::of_recording(&folder.path("saved.mcap")).unwrap();
    for state in &states {
        assert_matches(saved.state(), state);
        saved.step(&[]).unwrap();
    }
    let charges_kg: Vec<f64> = saved.state().blasts.iter().map(|blast| blast.charge_kg).collect();
    assert_eq!((saved.state().ticks, charges_kg), (250, vec![2.0, 10.0, 5.0, 30.0, 7.0, 200.0]));
    assert!(run.save(&folder.path("run.mcap")).unwrap_err().to_string().contains("is an input"));
}

#[test]
fn a_collapse_that_is_resumed_in_mid_air_ends_much_as_it_did() {
    let (folder, states) = recorded();
    let mut run = Run::of_recording(&folder.path("run.mcap")).unwrap();
    run.skip_toward(80).unwrap();
    run.take_control().unwrap();
    let [resumed, original] = [&live(&mut run, 260)[180], &states[260]].map(|state| {
        let hut = &state.town.buildings()[0];
        let places = state.debris.fragments().map(|fragment| fragment.pose().position);
        let spread_m = places.map(|at| at.distance(hut.pose().position)).sum::<f64>();
        [hut.standing_volume_m3(), spread_m / state.debris.count() as f64]
    });
    for (resumed, original) in resumed.into_iter().zip(original) {
        assert!((resumed / original - 1.0).abs() < 0.1, "{resumed} against {original}");
    }
}

#[test]
fn taking_control_of_a_run_that_is_being_recorded_sets_the_first_take_aside() {
    let folder = folder();
    let mut run = scene(&folder);
    run.record(Some(&folder.path("run.mcap"))).unwrap();
    live(&mut run, 130);
    run.skip_toward(40).unwrap();
    run.take_control().unwrap();
    live(&mut run, 90);
    run.finish().unwrap();
    let last_tick = |name| Run::of_recording(&folder.path(name)).unwrap().tick_at(99.0);
    assert_eq!(["run.mcap", "run.take1.mcap"].map(last_tick), [90, 130]);
}

#[test]
fn the_simulation_thread_seeks_takes_control_and_saves() {
    let folder = Folder::with_scene("(vehicles: [(driver: Player)])");
    let mut run = scene(&folder);
    run.record(None).unwrap();
    live(&mut run, 100);
    let mut simulation = Simulation::start(run);
    let saved = folder.path("a.mcap");
    let requests = [Request::Pace(0.0), Request::Seek(50), Request::TakeControl, Request::Step];
    requests
        .into_iter()
        .chain([Request::Save(saved.clone())])
        .for_each(|it| simulation.request(it));
    simulation.notices.recv().unwrap().unwrap();
    let seen = simulation.ticks.try_iter().skip_while(|tick| !tick.jumped);
    let seen: Vec<_> = seen.map(|it| (it.state.ticks, it.jumped, it.timeline.replaying)).collect();
    assert_eq!(seen, [(50, true, true), (50, true, false), (51, false, false)]);
    simulation.finish().unwrap();
    assert_eq!(Run::of_recording(&saved).unwrap().tick_at(99.0), 51);
}
