//! Dead reckoning, smoothing and timing out.

use super::wire::{AIRCRAFT, Entity};
use super::{HERE, Listener};
use glam::{DQuat, DVec3, dvec3};
use rand::RngExt;
use sandtable::geo::heading_pitch_roll;
use sandtable::random;
use sandtable::remote::Count;

const FROZEN: u32 = 1 << 21;
const DEACTIVATED: u32 = 1 << 23;

fn flier() -> Entity {
    Entity { kind: AIRCRAFT, at: dvec3(0.0, 0.0, 200.0), ..Entity::default() }
}

/// Where an entity that starts facing north is after 3 s, and the way it faces, by small steps.
fn integrated(it: &Entity) -> [DVec3; 2] {
    const STEPS: u32 = 30_000;
    let from_body = |body: DVec3| dvec3(body.y, body.x, -body.z);
    let (turns, accelerates) =
        ([3, 4, 7, 8].contains(&it.algorithm), [4, 5, 8, 9].contains(&it.algorithm));
    let (mut at, step_s) = (it.at, 3.0 / f64::from(STEPS));
    for step in (0..STEPS).filter(|_| it.algorithm > 1) {
        let time = (f64::from(step) + 0.5) * step_s;
        let gained =
            |acceleration: DVec3| if accelerates { acceleration * time } else { DVec3::ZERO };
        at += step_s
            * match it.algorithm {
                ..6 => it.velocity + gained(it.acceleration),
                _ => from_body(
                    DQuat::from_scaled_axis(it.spin * time)
                        * (it.velocity + gained(it.acceleration - it.spin.cross(it.velocity))),
                ),
            };
    }
    [at, from_body(DQuat::from_scaled_axis(it.spin * if turns { 3.0 } else { 0.0 }) * DVec3::X)]
}

#[test]
fn all_nine_algorithms_agree_with_their_motions_integrated_in_small_steps() {
    for algorithm in 1..=9 {
        let (velocity, acceleration) = (dvec3(30.0, 4.0, -2.0), dvec3(1.5, 5.0, -1.0));
        let it =
            Entity { algorithm, velocity, acceleration, spin: dvec3(0.1, -0.05, 0.3), ..flier() };
        let mut world = Listener::new();
        world.see(&it);
        world.wait(3.0);
        let [at, ahead] = integrated(&it);
        let facing = world.remote(1).posture.pose.rotation * DVec3::NEG_Z;
        assert!(world.place(1).distance(at) < 0.01, "{algorithm}: {} for {at}", world.place(1));
        assert!(dvec3(facing.x, -facing.z, facing.y).distance(ahead) < 1e-4, "{algorithm}");
    }
}

#[test]
fn with_a_fifth_lost_and_some_out_of_order_motion_is_smooth_and_never_goes_back() {
    // A tank that speeds up and slows down round a bend, told of five times a second across the hour.
    let along_m = |time: f64| 10.0 * time + 8.0 * (0.7 * time).sin();
    let truth = |time: f64| {
        let (sin, cos) = (along_m(time) / 120.0).sin_cos();
        let velocity = dvec3(sin, cos, 0.0) * (along_m(time + 1e-4) - along_m(time)) * 1e4;
        (120.0 * dvec3(1.0 - cos, sin, 0.0), velocity)
    };
    let mut out_of_order = 0;
    for seed in 0..5 {
        let mut dice = random::keyed(seed, "network", 0);
        let mut arrivals = vec![Vec::new(); 1900];
        for tick in (0..1800).step_by(12) {
            let time = tick as f64 / 60.0;
            let ((at, velocity), heading_deg) = (truth(time), (along_m(time) / 120.0).to_degrees());
            let it =
                Entity { at, velocity, heading_deg, stamp_s: 3590.0 + time, ..Entity::default() };
            let late = if dice.random_bool(0.15) {
                dice.random_range(13..40)
            } else {
                dice.random_range(0..4)
            };
            if tick == 0 || dice.random_bool(0.8) {
                arrivals[if tick == 0 { 0 } else { tick + late }].push(HERE.state(&it));
            }
        }
        let (mut world, mut places) = (Listener::new(), Vec::new());
        for datagrams in &arrivals[..1800] {
            world.hear(datagrams);
            // Its height follows the ground, ruts and all.
            places.push(world.place(1).with_z(0.0));
        }
        for (tick, &[a, b, c]) in places.array_windows().enumerate() {
            let (at, velocity) = truth((tick + 1) as f64 / 60.0);
            assert!((c - b).dot(velocity) > 0.0, "it went back at tick {tick}");
            // Unsmoothed, the corrections after a run of losses would be steps of up to 2 m.
            assert!((c - b).distance(b - a) < 0.04, "it jerked at tick {tick}");
            assert!(b.distance(at) < 4.0, "it is {} m out at tick {tick}", b.distance(at));
        }
        out_of_order += world.count(Count::OutOfOrder);
    }
    assert!(out_of_order > 20);
}

#[test]
fn an_entity_that_was_reckoned_too_far_waits_and_then_settles_exactly() {
    let mut world = Listener::new();
    world.see(&Entity { velocity: dvec3(0.0, 20.0, 0.0), ..Entity::default() });
    world.wait(2.0);
    let slow = Entity {
        at: dvec3(0.0, 30.0, 0.0),
        velocity: dvec3(0.0, 4.0, 0.0),
        stamp_s: 2.0,
        ..Entity::default()
    };
    world.see(&slow);
    for _ in 0..360 {
        let before = world.place(1).y;
        world.hear(&[]);
        assert!(world.place(1).y > before);
    }
    assert!((world.place(1).y - 54.0).abs() < 0.1, "{}", world.place(1));
}

#[test]
fn a_braking_vehicle_whose_halt_is_lost_does_not_reverse() {
    let mut world = Listener::new();
    let (velocity, acceleration) = (dvec3(0.0, 10.0, 0.0), dvec3(0.0, -5.0, 0.0));
    world.see(&Entity { velocity, acceleration, algorithm: 4, ..Entity::default() });
    world.wait(5.0);
    assert!((world.place(1).y - 10.0).abs() < 0.01);
}

#[test]
fn the_frozen_stand_the_deactivated_go_and_the_silent_time_out_after_twelve_seconds() {
    let mut world = Listener::new();
    let moving = |number, appearance, stamp_s| {
        HERE.state(&Entity { number, appearance, stamp_s, velocity: DVec3::X, ..flier() })
    };
    world.hear(&[moving(1, FROZEN, 0.0), moving(2, 0, 0.0)]);
    world.hear(&[moving(2, DEACTIVATED, 0.2)]);
    world.hear(&[moving(2, 0, 0.1)]);
    assert_eq!(world.state.remotes.all().len(), 1);
    world.wait(11.8);
    assert!(world.place(1).distance(flier().at) < 0.001);
    world.wait(0.4);
    assert!(world.state.remotes.all().is_empty());
}

#[test]
fn an_update_moves_an_entity_and_leaves_who_it_is() {
    let mut world = Listener::new();
    world.hear(&[HERE.update(&flier())]);
    assert!(world.state.remotes.all().is_empty());
    world.see(&Entity { algorithm: 6, ..flier() });
    let turned =
        Entity { algorithm: 6, heading_deg: 90.0, velocity: dvec3(10.0, 0.0, 0.0), ..flier() };
    world.hear(&[HERE.update(&turned)]);
    world.wait(3.0);
    assert!(world.place(1).distance(dvec3(30.0, 0.0, 200.0)) < 0.01);
    assert!((heading_pitch_roll(world.remote(1).posture.pose.rotation)[0] - 90.0).abs() < 0.01);
    assert_eq!(world.remote(1).name(), "ONE");
}

#[test]
fn a_snapshot_of_many_entities_carries_on_bit_for_bit_on_any_number_of_threads() {
    let mut world = Listener::on("Bumpy(size: 600, cell: 4, amplitude: 1)", "");
    let tank = |number: u16| {
        let at = dvec3(f64::from(number % 60) * 5.0 - 150.0, f64::from(number / 60) * 5.0, 0.0);
        HERE.state(&Entity { number, at, velocity: dvec3(0.0, 5.0, 0.0), ..Entity::default() })
    };
    world.hear(&Vec::from_iter((0..3000).map(tank)));
    let hashes = [1, 4].map(|threads| {
        let mut state = world.state.clone();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| state.run_until(0.3));
        state.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
    assert_ne!(hashes[0], world.state.hash());
}
