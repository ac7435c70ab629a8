use super::*;
use rand::RngExt;
use rayon::prelude::*;
use sandtable::random;
use sandtable::scenario::{Place, Suspension};
use sandtable::vehicle::collide;

fn part(vehicles: &mut [Vehicle]) {
    collide(vehicles, &Traffic::of(vehicles));
}

#[test]
fn a_thin_wall_stops_it_from_top_speed() {
    for suspension in [Suspension::Sprung, Suspension::ThreeWheel] {
        for step in 0..5 {
            let wall_m = 400.0 + 0.09 * f64::from(step);
            let mut trial = Trial::of(&scenario::Vehicle { suspension, ..player() }, flat());
            trial.wall_z = Some(-wall_m);
            assert_within(trial.range(keys(1.0, 0.0), 25.0, Trial::tilt_deg).1, 0.0..25.0);
            assert_within(wall_m - trial.north_m(), 1.5..2.1);
        }
    }
}

#[test]
fn it_climbs_over_rubble_and_leaves_no_rut_there() {
    let mut trial = Trial::new(flat());
    trial.rubble_top = |xz| (-16.0..-8.0).contains(&xz.y).then_some(0.3);
    assert_within(trial.range(keys(0.15, 0.0), 12.0, Trial::up_m).1, 0.28..0.6);
    assert!(trial.north_m() > 20.0);
    assert!(trial.ruts.iter().all(|rut| !(-15.9..-8.1).contains(&rut.from.midpoint(rut.to).y)));
}

#[test]
fn a_far_blast_leaves_it_a_near_one_shoves_it_and_a_close_one_overturns_it() {
    let after = |distance_m: f64| {
        let mut trial = Trial::new(flat());
        trial.hold(keys(0.0, 0.0), 1.0);
        trial.explode(DVec2::new(-distance_m, 0.0), 27.0);
        trial.hold(keys(0.0, 0.0), 10.0);
        assert!(trial.jeep.is_at_rest(), "{distance_m} m");
        trial
    };
    assert_within(after(40.0).jeep.position().x, -1e-3..1e-3);
    let shoved = after(7.0);
    assert_within(shoved.jeep.position().x, 0.1..3.0);
    assert_within(shoved.tilt_deg(), 0.0..5.0);

    // Now and then, by the lie of the crater's rim, one tumbles back on to its wheels.
    let thrown = [0.5, 1.5, 3.0, 4.0].map(after);
    assert!(thrown.iter().filter(|trial| trial.tilt_deg() > 70.0).count() >= 3);
    for mut thrown in thrown {
        thrown.set_upright();
        thrown.hold(keys(1.0, 0.0), 3.0);
        assert!(thrown.tilt_deg() < 5.0 && thrown.speed_m_s() > 8.0);
    }
}

#[test]
fn a_burst_that_overturns_a_jeep_only_rocks_a_truck() {
    let [jeep, truck] = ["Jeep", "Truck"].map(|kind| {
        let burst = "(time: 1, action: Explosion(at: (-3, 0), charge: 10))";
        let mut state = world(&format!("(vehicles: [(kind: {kind})], events: [{burst}])"));
        let mut lowest = 1.0_f64;
        watch(&mut state, 6.0, |state| {
            lowest = lowest.min((state.vehicles[0].pose().rotation * DVec3::Y).y);
        });
        lowest.acos().to_degrees()
    });
    assert!(jeep > 90.0 && truck < 35.0, "{jeep}° and {truck}°");
}

#[test]
fn it_wades_slowly_stalls_in_deep_water_and_can_be_brought_ashore() {
    let into_water = |depth_m: f64| {
        let mut trial = Trial::new(profile(|north| (1.0 - 0.1 * north).max(-depth_m)));
        trial.sea_m = Some(0.0);
        trial.hold(keys(1.0, 0.0), 20.0);
        trial
    };
    assert_within(into_water(0.6).speed_m_s(), 2.0..8.0);
    let mut drowned = into_water(1.5);
    assert!(drowned.jeep.is_at_rest());
    drowned.set_upright();
    assert_within(drowned.north_m(), 9.5..10.1);
    drowned.hold(keys(1.0, 0.0), 3.0);
    assert!(drowned.north_m() < 0.0);
}

#[test]
fn vehicles_do_not_pass_through_each_other() {
    let terrain = flat();
    for (heading, throttle) in [(180.0, 1.0), (90.0, 0.0), (0.0, 0.0)] {
        let other = scenario::Vehicle { at: Place::new(0.0, 200.0), heading, ..player() };
        let mut pair = [player(), other].map(|spec| stand(&spec, &terrain));
        pair[0].drive(keys(1.0, 0.0));
        pair[1].drive(keys(throttle, 0.0));
        let mut nearest_m = f64::INFINITY;
        for _ in 0..900 {
            pair.iter_mut().for_each(|jeep| drop(jeep.tick(&Surroundings::bare(&terrain, None))));
            part(&mut pair);
            nearest_m = nearest_m.min(pair[0].position().distance(pair[1].position()));
        }
        assert_within(nearest_m, 1.5..3.4);
        assert!(throttle > 0.0 || pair[1].position().z < -203.0, "the parked one is shoved");
    }
}

#[test]
fn a_heap_of_vehicles_spreads_out() {
    let terrain = flat();
    let spec = |k| scenario::Vehicle { heading: f64::from(k) * 40.0, ..player() };
    let mut heap: Vec<_> = (0..9).map(|k| stand(&spec(k), &terrain)).collect();
    (0..300).for_each(|_| part(&mut heap));
    for (k, one) in heap.iter().enumerate() {
        assert!(heap[..k].iter().all(|other| one.position().distance(other.position()) > 1.55));
    }
}

#[test]
fn random_keys_and_blasts_never_take_it_off_the_map_or_under_the_ground() {
    for seed in 0..12 {
        let mut rng = random::keyed(seed, "keys", 0);
        let amplitude = [0.3, 1.5, 12.0][seed as usize % 3];
        let grid = terrain::generate(&Source::Bumpy { size: 96.0, cell: 6.0, amplitude }, seed);
        let suspension = if seed < 9 { Suspension::Sprung } else { Suspension::ThreeWheel };
        let spec = scenario::Vehicle { suspension, ..player() };
        let mut trial = Trial::of(&spec, Terrain::new(grid.unwrap(), Soil::Sand));
        for _ in 0..100 {
            let mut key = || [-1.0, 0.0, 1.0, 1.0, 7.0, f64::NAN][rng.random_range(0..6)];
            trial.jeep.drive(Controls { handbrake: key() < 0.0, ..keys(key(), key()) });
            let (at, offset) = (trial.jeep.position(), DVec2::new(rng.random(), rng.random()));
            match rng.random_range(0..10) {
                0 => trial.explode(DVec2::new(at.x, at.z) + 8.0 * offset - 4.0, 40.0),
                1 => trial.set_upright(),
                _ => {}
            }
            trial.watch(1.5, |trial| {
                let middle = trial.jeep.pose().point(DVec3::Y * 0.55);
                assert_within(middle.x.abs().max(middle.z.abs()), 0.0..48.0);
                let ground_m = trial.terrain.height(DVec2::new(middle.x, middle.z));
                assert_within(middle.y - ground_m, -0.1..50.0);
                assert_within(trial.jeep.velocity().length(), 0.0..45.0);
            });
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn thirty_ten_minute_drives_over_shared_terrain_and_craters_stay_finite_and_above_the_ground() {
    let maps = ["slovenia_lidar_1m.tif", "zion_srtm.tif", "west_bijou_gully.asc"].map(|file| {
        world(&format!("(terrain: (source: File(path: \"../shared/data/terrain/{file}\")))"))
            .terrain
    });
    (0..30).into_par_iter().for_each(|seed| {
        let kind = ["Jeep", "Jeep", "Jeep", "Truck", "Tank"][seed % 5];
        let mut trial = Trial::of(&spec(&format!("kind: {kind}")), maps[seed % 3].clone());
        let mut rng = random::keyed(seed as u64, "keys", 0);
        for _ in 0..300 {
            let mut key = || [-1.0, 0.0, 1.0, 1.0][rng.random_range(0..4)];
            trial.jeep.drive(Controls { handbrake: key() + key() < -1.0, ..keys(key(), key()) });
            let ahead =
                trial.jeep.position().xz() + trial.jeep.ahead() * rng.random_range(0.0..30.0);
            match rng.random_range(0..8) {
                0 => trial.explode(ahead, 20.0),
                1 | 2 if trial.tilt_deg() > 60.0 || trial.jeep.wrecked_at().is_some() => {
                    trial.set_upright()
                }
                _ => {}
            }
            trial.ruts.clear();
            trial.watch(2.0, |trial| {
                let middle = trial.jeep.capsule().body.pose.position;
                assert_within(middle.y - trial.terrain.height(middle.xz()), -0.1..1000.0);
            });
        }
    });
}
