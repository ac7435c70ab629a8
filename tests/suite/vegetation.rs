//! Where plants grow, what fells them, and how they are drawn.

use crate::world::world;
use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};
use image::GrayImage;
use sandtable::camera::Rig;
use sandtable::flora::{Plant, Remains, Species, Stratum};
use sandtable::render::{Class, Frame, Gpu, Offscreen, Output, Quality, Settings};
use sandtable::world::{Command, State};

const SIZE: UVec2 = UVec2::new(320, 180);

fn forest(fields: &str) -> State {
    world(&format!("(terrain: (source: Flat(size: 600), vegetation: 1), {fields})"))
}

fn trees(state: &State, reach_m: f64) -> Vec<Plant> {
    state.flora.grown_near(Stratum::Trees, DVec2::ZERO, reach_m).collect()
}

/// A vehicle at full throttle, with a tree dead ahead just beyond its clearing.
fn charge_at_a_tree(kind: &str) -> (State, Plant) {
    let place = |east: f64| {
        forest(&format!(
            r#"vehicles: [(name: "it", kind: {kind}, at: ({east:?}, 0))],
               events: [(time: 0, action: Drive(vehicle: "it", throttle: 1))]"#
        ))
    };
    let first_in_the_way = |east: f64| {
        let state = place(east);
        let ahead = trees(&state, 200.0)
            .into_iter()
            .filter(|it| it.foot.z < 0.0 && (it.foot.x - east).abs() < 3.0);
        let tree = ahead.max_by(|a, b| a.foot.z.total_cmp(&b.foot.z))?;
        ((tree.foot.x - east).abs() < 0.2).then_some((state, tree))
    };
    (0..200).find_map(|k| first_in_the_way(0.3 * f64::from(k))).unwrap()
}

#[test]
fn woods_cover_more_as_vegetation_rises_and_little_of_sand() {
    let count = |fields: &str| trees(&world(&format!("(terrain: ({fields}))")), 1500.0).len();
    let [none, few, some, all] = [0.0, 0.1, 0.4, 1.0].map(|it| count(&format!("vegetation: {it}")));
    assert!(none == 0 && few > 0 && some > 2 * few && all > 2 * some, "{few} {some} {all}");
    assert!(count("vegetation: 0.4, soil: Sand") < some / 3);
}

#[test]
fn trees_keep_together_in_woods_where_the_canopy_says() {
    let state = world("(terrain: (vegetation: 0.3))");
    let all = trees(&state, 1500.0);
    let wooded = all.iter().filter(|it| state.flora.habitat().canopy(it.foot.xz()) > 0.5).count();
    assert!(wooded > all.len() * 3 / 4 && wooded < all.len());
}

#[test]
fn only_conifers_grow_in_snow_and_near_the_tree_line_and_nothing_above_it() {
    let on =
        |fields: &str| trees(&world(&format!("(terrain: (vegetation: 0.8, {fields}))")), 500.0);
    let conifers = |all: &[Plant]| {
        let count =
            all.iter().filter(|it| matches!(it.species, Species::Spruce | Species::Pine)).count();
        count as f64 / all.len() as f64
    };
    assert_eq!(conifers(&on("soil: Snow")), 1.0);
    assert!(conifers(&on("source: Flat(height: 1900)")) > 0.9);
    assert!(conifers(&on("source: Flat(height: 0)")) < 0.4);
    assert!(on("source: Flat(height: 3200)").is_empty());
}

#[test]
fn no_tree_stands_in_the_sea_or_on_a_cliff() {
    let state = world("(terrain: (source: Coast(size: 2048, relief: 900), vegetation: 1))");
    let all = trees(&state, 1000.0);
    assert!(all.len() > 1000);
    for tree in all {
        assert!(
            tree.foot.y > 1.0 && state.terrain.normal(tree.foot.xz(), 6.0).y > 0.72,
            "{tree:?}"
        );
    }
}

#[test]
fn what_a_scenario_places_has_room_round_it() {
    let state = forest(
        r#"roads: [(path: [(-200, 100), (200, 100)], width: 6)],
           buildings: [(at: (100, 0), size: (30, 10))],
           cameras: [(at: (-100, -100), height: 2, look_at: (-100, 0))],
           events: [(time: 9, action: Trench(path: [(0, -200), (0, -100)], width: 2))]"#,
    );
    let all = trees(&state, 280.0);
    assert!(all.len() > 1500);
    for (centre, half) in [
        ([0.0, -100.0], [200.0, 5.0]),
        ([100.0, 0.0], [18.0, 8.0]),
        ([-100.0, 50.0], [8.0, 50.0]),
        ([0.0, 150.0], [3.0, 50.0]),
    ] {
        let inside =
            |tree: &Plant| (tree.foot.xz() - DVec2::from(centre)).abs().cmplt(half.into()).all();
        assert!(!all.iter().any(inside), "{centre:?}");
    }
}

#[test]
fn a_route_through_a_forest_is_driven_as_on_open_ground() {
    let route = "vehicles: [(kind: Truck, heading: 180, driver: Route(points: [(0, 90), (70, 60), (-40, 20)], speed: 15, repeat: true))]";
    let mut open = world(&format!("(terrain: (source: Flat(size: 600)), {route})"));
    let mut wooded = forest(route);
    open.run_until(45.0);
    wooded.run_until(45.0);
    assert_eq!(open.vehicles[0].position(), wooded.vehicles[0].position());
}

#[test]
fn a_tree_stops_a_jeep_and_a_tank_pushes_it_over() {
    let (mut state, tree) = charge_at_a_tree("Jeep");
    state.run_until(14.0);
    let short_m = state.vehicles[0].position().z - tree.foot.z;
    assert!((0.5..3.5).contains(&short_m), "{short_m}");
    assert!(state.flora.fall_at(tree.site).is_none());

    let (mut state, tree) = charge_at_a_tree("Tank");
    state.run_until(25.0);
    assert!(state.vehicles[0].position().z < tree.foot.z - 10.0);
    let fall = state.flora.fall_at(tree.site).unwrap();
    assert!(fall.remains == Remains::Lying && fall.toward_rad.sin() < -0.8, "{fall:?}");
}

#[test]
fn a_blast_leaves_stumps_near_by_and_lays_the_trees_beyond_them_outward() {
    let mut state = forest("");
    let before = state.clone();
    state.tick(&[Command::Explode { position: DVec3::ZERO, charge_kg: 1000.0 }]);
    let mut seen = Vec::new();
    for tree in trees(&state, 80.0) {
        let (away, apart_m) = tree.foot.xz().normalize_and_length();
        let fall = state.flora.fall_at(tree.site);
        let expected = match apart_m {
            7.0..14.0 => Some(Remains::Stump),
            16.0..35.0 => Some(Remains::Lying),
            37.0.. => None,
            _ => continue,
        };
        assert_eq!(fall.map(|fall| fall.remains), expected, "at {apart_m} m");
        assert!(fall.is_none_or(|fall| DVec2::from_angle(fall.toward_rad.into()).dot(away) > 0.9));
        seen.push(expected);
    }
    assert!([Some(Remains::Stump), Some(Remains::Lying), None].iter().all(|it| seen.contains(it)));
    assert_eq!(before.flora.falls().count(), 0);
    assert_eq!(state.flora.falls_not_in(&before.flora).count(), state.flora.falls().count());
}

fn offscreen(state: &State, settings: Settings) -> Offscreen {
    Offscreen::new(&Gpu::headless().unwrap(), state, settings, SIZE).unwrap()
}

fn draw(offscreen: &mut Offscreen, state: &State) {
    let view = Rig::named(state, "eye").unwrap().view(state, SIZE);
    offscreen.draw(&Frame::at(state, view)).unwrap();
}

fn labels(state: &State, settings: Settings) -> GrayImage {
    let mut offscreen = offscreen(state, Settings { output: Output::Labels, ..settings });
    draw(&mut offscreen, state);
    offscreen.labels().unwrap()
}

fn share(labels: &GrayImage, keep: impl Fn(usize, u8) -> bool) -> f64 {
    let kept = labels.iter().enumerate().filter(|&(index, &label)| keep(index, label));
    kept.count() as f64 / labels.len() as f64
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_same_trees_are_labelled_at_every_quality_unless_they_are_hidden() {
    let state = world(
        r#"(terrain: (source: Hills(size: 2048), vegetation: 0.6),
            cameras: [(name: "eye", at: (0, -200), height: 28, look_at: (0, 0), look_height: 26)])"#,
    );
    let plant = Class::Vegetation as u8;
    let low = labels(&state, Settings::of(Quality::Low));
    let unlike = |settings: Settings| {
        let other = labels(&state, settings);
        share(&low, |index, label| (label == plant) != (other.as_raw()[index] == plant))
    };
    let covered = share(&low, |_, label| label == plant);
    assert!(covered > 0.1, "{covered}");
    assert!(unlike(Settings::of(Quality::High)) < 0.2 * covered);
    assert!(unlike(Settings { full_detail: true, ..Settings::of(Quality::Low) }) < 0.01 * covered);
    assert_eq!(
        unlike(Settings { hidden: vec![Class::Vegetation], ..Settings::of(Quality::Low) }),
        covered
    );
}

#[test]
#[ignore = "needs a graphics driver"]
fn felled_trees_stand_again_in_an_earlier_snapshot() {
    let mut state = forest(
        r#"cameras: [(name: "eye", at: (0, -40), height: 70, steady: true)],
           events: [(time: 0.5, action: Explosion(charge: 300))]"#,
    );
    let hidden = vec![Class::Smoke, Class::Fire];
    let mut offscreen = offscreen(&state, Settings { hidden, ..Settings::of(Quality::Low) });
    let mut picture = |state: &State| {
        draw(&mut offscreen, state);
        offscreen.color().unwrap()
    };
    let moments = [0.0, 1.5, 6.0].map(|time| {
        state.run_until(time);
        (state.clone(), picture(&state))
    });
    for index in [0, 2, 1, 0] {
        assert!(picture(&moments[index].0) == moments[index].1, "moment {index} changed");
    }
    let [before, after] = [0, 2].map(|index| {
        let labels = labels(&moments[index].0, Settings::of(Quality::Low));
        share(&labels, |_, label| label == Class::Vegetation as u8)
    });
    assert!(after < before - 0.01, "{before} {after}");
}
