//! Every kind of building at the edges of what is allowed.

use super::measure::kept;
use super::{assert_settled, blast, plain};
use crate::program::Folder;
use crate::world::world;
use glam::DVec3;
use rayon::prelude::*;
use sandtable::world::{Command, State};

const FLAT: &str = "Flat(size: 1024)";

/// Every kind in every material: tiny, thin, tall, wide, on a steep slope and in the sea.
fn cases() -> Vec<String> {
    let sites = [
        (FLAT, (3.0, 3.0), "storeys: 1, fragment_size: 0.25"),
        (FLAT, (3.0, 3.0), "storeys: 1, fragment_size: 3"),
        (FLAT, (3.0, 25.0), "storeys: 2, heading: 33"),
        (FLAT, (4.0, 3.7), "storeys: 40, fragment_size: 1.5"),
        (FLAT, (90.0, 60.0), "storeys: 2, fragment_size: 3"),
        ("Bumpy(size: 256, cell: 10, amplitude: 9)", (9.0, 7.0), "heading: 200"),
        ("Coast(size: 512, depth: 8)", (7.0, 7.0), "storeys: 4, at: (0, 150)"),
    ];
    let mut cases = Vec::new();
    for kind in ["House", "Block", "Tower", "Wall"] {
        for material in ["Brick", "Stone", "Concrete"] {
            for (source, (width, depth), rest) in sites {
                let depth = if kind == "Wall" { depth / 30.0 } else { depth };
                cases.push(format!(
                    r#"(terrain: (source: {source}), buildings: [(name: "it", kind: {kind},
                    material: {material}, size: ({width}, {depth}), {rest})])"#
                ));
            }
        }
    }
    cases
}

/// Sets off a charge this far from the middle of the building's front.
fn blast_front(state: &mut State, distance_m: f64, charge_kg: f64, span_s: f64) {
    let depth_m = state.scenario.buildings[0].size.1;
    let offset = DVec3::new(0.0, 1.0, -depth_m / 2.0 - distance_m);
    let position = state.town.buildings()[0].pose().point(offset);
    state.tick(&[Command::Explode { position, charge_kg }]);
    state.run_until(state.time() + span_s);
}

#[test]
fn every_building_stands_untouched_and_stands_when_it_is_shaken() {
    cases().par_iter().for_each(|case| {
        let mut state = world(case);
        state.run_until(2.0);
        assert_eq!(kept(&state, "it"), 1.0, "{case}");
        // Near enough to have it cut, cracked and weighed.
        blast_front(&mut state, 0.5, 0.05, 4.0);
        assert!(kept(&state, "it") > 0.97, "{case} keeps {}", kept(&state, "it"));
    });
}

#[test]
fn every_building_breaks_and_comes_to_rest() {
    cases().par_iter().for_each(|case| {
        let mut state = world(case);
        blast_front(&mut state, 0.3, 80.0, 0.0);
        state.run_until(if case.contains("storeys: 40") { 25.0 } else { 14.0 });
        let mesh = state.town.buildings()[0].mesh();
        assert!(mesh.vertices.iter().all(|at| (at.position + at.normal).is_finite()), "{case}");
        assert!(kept(&state, "it") < 1.0, "{case}");
        assert_settled(&state, case);
    });
}

#[test]
fn buildings_that_overlap_break_and_come_to_rest() {
    let mut state =
        plain("(), (at: (2, 1), heading: 30, kind: Block), (size: (4, 4), kind: Tower)");
    blast(&mut state, [0.0, -3.0, 1.0], 80.0, 10.0);
    assert!(state.debris.summary().count > 500);
    assert_settled(&state, "overlapping");
}

#[test]
fn the_largest_charge_stays_finite_and_loses_no_piece() {
    let mut state = plain(r#"(name: "house"), (at: (60, 0), kind: Tower)"#);
    blast(&mut state, [0.0, 0.0, 1.0], 1e6, 15.0);
    assert!(kept(&state, "house") < 1e-4);
    assert_settled(&state, "a kiloton");
}

#[test]
fn check_refuses_what_cannot_be_built_by_name_and_offers_a_size_that_can() {
    let scene =
        |fields: &str| Folder::with_scene(&format!(r#"(buildings: [(name: "barn", {fields})])"#));
    for (fields, words) in [
        ("size: (2, 8)", "width must be from 3 to 300 m"),
        ("kind: Wall, size: (8, 11)", "depth must be from 0.1 to 10 m"),
        ("storeys: 41", "from 1 to 40"),
        ("fragment_size: 0.06", "from 0.1 to 3 m"),
        ("size: (300, 300), storeys: 40", "make it smaller"),
    ] {
        let message = scene(fields).fails("check scene.ron", 1);
        assert!(message.contains("barn") && message.contains(words), "{message}");
    }
    let message =
        scene("size: (40, 30), storeys: 9, fragment_size: 0.1").fails("check scene.ron", 1);
    let offer = message.split("`fragment_size` to ").nth(1).unwrap().split_whitespace().next();
    scene(&format!("size: (40, 30), storeys: 9, fragment_size: {}", offer.unwrap()))
        .succeeds("check scene.ron");
}
