//! What a blast breaks, and what falls after it.

use super::measure::{kept, middle};
use super::{assert_settled, blast, plain};
use crate::world::world;
use glam::{DVec2, DVec3, Vec3Swizzles};
use sandtable::world::{Command, State};

const HOUSE: &str = r#"(name: "house", heading: 180, size: (12, 8), storeys: 2)"#;
const TOWER: &str = r#"(name: "tower", size: (5, 5), storeys: 6, kind: Tower, material: Stone)"#;

fn wall(name: &str, north_m: f64) -> String {
    format!(r#"(name: "{name}", at: (0, {north_m}), size: (12, 0.35), storeys: 1, kind: Wall),"#)
}

/// The area of the house's east gable, which is 6 m from its middle, that a ray passes through.
fn hole_m2(state: &State) -> f64 {
    let points = (0..70 * 55).map(|k| DVec2::new(f64::from(k % 70), f64::from(k / 70)) * 0.1);
    let origin = |at: DVec2| DVec3::new(7.0, 0.45 + at.y, at.x - 3.45);
    points.filter(|&at| state.town.raycast(origin(at), DVec3::NEG_X, 1.5).is_none()).count() as f64
        * 0.01
}

#[test]
fn a_click_blows_a_hole_that_a_jeep_would_fit_through_and_the_house_stands() {
    let mut state = plain(HOUSE);
    assert_eq!(hole_m2(&state), 0.0);
    let position = state.aim(DVec3::new(30.0, 2.0, 0.0), DVec3::NEG_X, 10.0).unwrap();
    state.tick(&[Command::Explode { position, charge_kg: 10.0 }]);
    state.run_until(10.0);
    assert!(hole_m2(&state) > 6.0, "{}", hole_m2(&state));
    assert!(kept(&state, "house") > 0.8, "{}", kept(&state, "house"));
    assert_settled(&state, "click");
}

#[test]
fn a_large_charge_brings_a_house_down_over_seconds_and_leaves_its_far_corners() {
    let mut state = plain(HOUSE);
    blast(&mut state, [0.0, -4.5, 1.0], 100.0, 1.0);
    let after_a_second = kept(&state, "house");
    state.run_until(10.0);
    assert!((0.05..0.6).contains(&kept(&state, "house")), "{}", kept(&state, "house"));
    assert!(after_a_second - kept(&state, "house") > 0.03);
    for east in [-5.9, 5.9] {
        assert!(state.town.touch(DVec3::new(east, 3.0, -3.9), 0.05).is_some());
    }
    assert_settled(&state, "house");
}

#[test]
fn a_tower_falls_to_the_side_on_which_it_is_cut() {
    for way in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
        let mut state = plain(TOWER);
        blast(&mut state, [3.0 * way.x, -3.0 * way.y, 1.0], 60.0, 10.0);
        assert!(kept(&state, "tower") < 0.4);
        let heap = middle(&state).xz();
        assert!(heap.length() > 4.0 && heap.angle_to(way).abs() < 0.5, "{way}: {heap}");
        assert_settled(&state, "tower");
    }
}

#[test]
fn the_front_reaches_a_near_wall_before_a_far_one_and_throws_it_outwards() {
    let mut state = plain(&(wall("near", 4.0) + &wall("far", -9.0)));
    blast(&mut state, [0.0, 0.0, 2.0], 1000.0, 1.0 / 60.0);
    assert!(kept(&state, "near") < 0.6 && kept(&state, "far") == 1.0);
    let outwards = state.debris.fragments().filter(|fragment| fragment.velocity().z < 0.0);
    assert!(outwards.count() * 10 > state.debris.summary().count * 9);
    state.tick(&[]);
    assert!(kept(&state, "far") < 0.9);
}

#[test]
fn a_wall_shelters_the_one_behind_it() {
    let behind = |shield: &str| {
        let mut state = plain(&(wall("behind", 4.0) + shield));
        blast(&mut state, [0.0, 0.0, 1.5], 50.0, 0.05);
        1.0 - kept(&state, "behind")
    };
    let (sheltered, open) = (behind(&wall("shield", 2.5)), behind(""));
    assert!(open > 0.05 && sheltered < 0.6 * open, "{sheltered} and {open}");
}

#[test]
fn blasts_that_each_do_nothing_add_up_to_a_breach() {
    let mut state = plain(&wall("wall", 3.0));
    blast(&mut state, [0.0, 0.0, 2.0], 4.0, 1.0);
    assert_eq!(kept(&state, "wall"), 1.0);
    (0..3).for_each(|_| blast(&mut state, [0.0, 0.0, 2.0], 4.0, 1.0));
    assert!(kept(&state, "wall") < 0.95);
}

#[test]
fn a_crater_undermines_a_wall_that_its_muffled_front_leaves_whole() {
    let mut state = plain(&wall("wall", 0.0));
    blast(&mut state, [0.0, 0.0, -4.0], 100.0, 1.0 / 60.0);
    let after_the_front = kept(&state, "wall");
    state.run_until(10.0);
    assert!(kept(&state, "wall") < after_the_front - 0.1, "{after_the_front}");
    assert_settled(&state, "undermined");
}

#[test]
#[ignore = "reads ../shared"]
fn the_shared_village_is_breached_wrecked_felled_and_spared_as_its_scenario_says() {
    let path = crate::program::shared_scenario("village");
    let mut state = world(&std::fs::read_to_string(path).unwrap());
    state.run_until(22.0);
    let wanted = [("cottage", 0.8..=0.99), ("mill", 0.05..=0.6), ("tower", 0.0..=0.4)];
    for (name, range) in wanted.into_iter().chain([("flats", 1.0..=1.0), ("far", 1.0..=1.0)]) {
        assert!(range.contains(&kept(&state, name)), "{name} keeps {}", kept(&state, name));
    }
    assert_settled(&state, "village");
}
