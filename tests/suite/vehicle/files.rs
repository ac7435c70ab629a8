//! Vehicle files, looks, and what `check` says of vehicles.

use super::*;
use crate::program::{Folder, number};
use std::path::Path;

const SCENE: &str =
    r#"(vehicles: [(kind: File(path: "own.ron"))], events: [(action: Drive(throttle: 1))])"#;

/// It holds a vehicle file, the tank's model and the truck's.
fn garage(file: &str) -> Folder {
    let folder = Folder::with_scene(SCENE);
    std::fs::write(folder.path("own.ron"), file).unwrap();
    for name in ["truck.3ds", "truck.jpg", "tank.3ds", "tank.jpg"] {
        let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
        std::fs::copy(assets.join(name), folder.path(name)).unwrap();
    }
    folder
}

#[test]
fn a_copy_of_a_built_in_file_is_that_kind_however_it_is_saved() {
    let saved =
        format!("\u{feff}{}", include_str!("../../../assets/tank.ron").replace('\n', "\r\n"));
    let folder = garage(&saved);
    let own = folder.json("simulate scene.ron --until 3");
    std::fs::write(folder.path("scene.ron"), SCENE.replace(r#"File(path: "own.ron")"#, "Tank"))
        .unwrap();
    assert_eq!(own, folder.json("simulate scene.ron --until 3"));
}

#[test]
fn a_model_a_length_and_a_mass_make_a_vehicle_that_stands_on_the_wheels_it_is_found_to_have() {
    let folder = garage(r#"(model: "truck.3ds", length: 3.5, mass: 900)"#);
    let truck = &folder.json("simulate scene.ron --until 5")["vehicles"][0];
    assert_within(number(&truck["speed"]), 10.0..22.0);
    // Its wheelbase is 4 m of about 7.
    assert_within(number(&truck["wheels"][0][1]) - number(&truck["wheels"][2][1]), 1.9..2.1);
    let message = folder.fails("simulate scene.ron --until 0 --track own.ron", 1);
    assert!(message.contains("own.ron"), "{message}");
}

#[test]
fn each_mistake_in_a_vehicle_file_is_named_with_its_place() {
    let folder = garage("");
    assert!(folder.fails("check scene.ron", 1).contains("own.ron is empty"));
    for (fields, expected) in [
        (
            r#"gear: Wheels(wheels: ["tyre*"])"#,
            &["no part `tyre*`", "`wheel_lf`", "`tailgate`"][..],
        ),
        (r#"joints: [(part: "bed", on: "bed")]"#, &["no earlier joint is named `bed`"]),
        (r#"joints: [(part: "bed", by: IK), (part: "body", by: ik)]"#, &["the keys IK"]),
        (r#"joints: [(part: "bed", limits: (9, 3))]"#, &["on either side of 0"]),
        (r#"joints: [(part: "bed", axis: (0, 0, 0))]"#, &["a direction"]),
        ("engine: (torque: [(900, 5), (800, 5)])", &["rising rpm"]),
        ("size: (1, 2)", &["3 numbers"]),
        ("hull: [(0, 1, 0, NaN)]", &["`NaN`"]),
        ("sprigns: ()", &["did you mean `springs`?"]),
        ("hold: Bed(capacity: 3)", &["`floor` is missing"]),
    ] {
        std::fs::write(
            folder.path("own.ron"),
            format!("(model: \"truck.3ds\", mass: 900,\n{fields})"),
        )
        .unwrap();
        let message = folder.fails("check scene.ron", 1);
        assert!(
            expected.iter().chain(&["own.ron:2:"]).all(|part| message.contains(part)),
            "{message}"
        );
    }
}

#[test]
fn check_refuses_what_a_vehicle_cannot_do() {
    for (vehicles, expected) in [
        ("(driver: Route(points: [(0, 0), (0, 5000)]))", "off the map"),
        ("(driver: Dig(at: (0, 7)))", "cannot dig"),
        ("(kind: Tank, driver: Haul(to: (0, 70)))", "cannot haul"),
        (
            r#"(name: "a", at: (9, 0)), (kind: Excavator, driver: Dig(at: (0, 7), load: "a"))"#,
            "no bed",
        ),
    ] {
        let message =
            Folder::with_scene(&format!("(vehicles: [{vehicles}])")).fails("check scene.ron", 1);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn check_warns_of_each_vehicle_that_starts_where_it_should_not() {
    let folder = Folder::with_scene(
        r#"(terrain: (source: Coast), buildings: [(name: "mill", at: (0, -60), size: (30, 6), heading: 90)], vehicles: [
            (name: "walled", at: (0, -48)), (name: "clear", at: (5, -60)),
            (name: "first", at: (20, -30)), (name: "second", at: (21, -31)), (name: "beside", at: (18, -30)),
            (name: "wet", at: (0, 200)), (name: "afloat", kind: Boat, at: (30, 200)),
            (name: "dry", kind: Boat, at: (60, -30))])"#,
    );
    let messages = String::from_utf8(folder.succeeds("check scene.ron").stderr).unwrap();
    let warnings: Vec<_> =
        messages.lines().filter_map(|line| line.strip_prefix("warning: ")).collect();
    let expected = [
        "`walled` starts inside the building `mill`",
        "`second` starts inside the vehicle `first`",
        "`wet` starts in ",
        "`dry` starts aground",
    ];
    assert_eq!(warnings.len(), expected.len(), "{messages}");
    assert!(
        warnings.iter().zip(expected).all(|(said, start)| said.starts_with(start)),
        "{messages}"
    );
}

#[test]
fn check_warns_of_buildings_in_each_other_or_the_sea_and_of_a_vehicle_in_a_prop() {
    let folder = Folder::with_scene(
        r#"(terrain: (source: Coast), buildings: [
            (name: "mill", at: (0, -60)), (name: "annex", at: (10, -60)), (name: "barn", at: (-7, -66), heading: 45),
            (name: "mole", kind: Wall, at: (0, 60)), (name: "sunk", at: (0, 200))],
            props: [(model: "slab.obj", at: (50, -40), length: 4)],
            vehicles: [(name: "stuck", at: (51, -40)), (name: "beside", at: (54, -40))])"#,
    );
    let slab = "v 0 0 0\nv 4 0 0\nv 4 2 0\nv 0 2 0\nv 2 0 1\nf 1 2 3 4\nf 1 2 5\n";
    std::fs::write(folder.path("slab.obj"), slab).unwrap();
    let messages = String::from_utf8(folder.succeeds("check scene.ron").stderr).unwrap();
    let warnings: Vec<_> =
        messages.lines().filter_map(|line| line.strip_prefix("warning: ")).collect();
    let expected = [
        "`barn` overlaps the building `mill`",
        "`sunk` stands in ",
        "`stuck` starts inside a prop",
    ];
    assert_eq!(warnings.len(), expected.len(), "{messages}");
    assert!(
        warnings.iter().zip(expected).all(|(said, start)| said.starts_with(start)),
        "{messages}"
    );
}

/// The hubs of the parts that turn when a vehicle drives.
fn turning_hubs(spec: &scenario::Vehicle) -> Vec<DVec3> {
    let mut trial = Trial::of(spec, flat());
    trial.hold(keys(0.3, 0.0), 0.7);
    let body = trial.jeep.pose();
    let poses = trial.jeep.part_poses().into_iter();
    let turned = poses.filter(|pose| pose.rotation.angle_between(body.rotation) > 0.1);
    turned.map(|pose| body.rotation.inverse() * (pose.position - body.position)).collect()
}

#[test]
fn a_look_is_scaled_stood_up_and_faced_forward_however_it_lies_in_its_file() {
    let jeep = player().kind;
    for turn in [DVec3::ZERO, DVec3::Y, DVec3::Y * 2.0, DVec3::X, DVec3::Z * 2.0, DVec3::NEG_Z] {
        let turn = glam::Quat::from_scaled_axis(turn.as_vec3() * std::f32::consts::FRAC_PI_2);
        let mut model = (*jeep.model).clone();
        for part in &mut model.parts {
            part.pivot = turn * part.pivot * 40.0 + 300.0;
            part.mesh
                .vertices
                .iter_mut()
                .for_each(|vertex| vertex.position = turn * vertex.position * 40.0);
        }
        let look = Some(scenario::Look { model: model.into(), backwards: false });
        let spec = scenario::Vehicle { look, ..player() };
        let hubs = turning_hubs(&spec);
        assert_eq!(hubs.len(), 4, "{turn}");
        hubs.iter().for_each(|hub| {
            assert!(hub.abs().abs_diff_eq(DVec3::new(0.62, 0.36, 0.98), 0.08), "{hub}")
        });
        let parts = stand(&spec, &flat()).model().parts.clone();
        assert!(parts.iter().find(|part| part.name == "axle_f").unwrap().pivot.z < -0.5, "{turn}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_wheels_of_the_shared_models_are_found_and_turn() {
    for (file, count) in [
        ("3ds/jeep1/jeep1.3ds", 4),
        ("3ds/truck1/truck1.3ds", 8),
        ("3ds/tank1/tank1.3ds", 0),
        ("gltf/CesiumMilkTruck/CesiumMilkTruck.glb", 4),
        ("3ds/house1/house1.3ds", 0),
    ] {
        let spec = spec(&format!("model: \"../shared/data/models/{file}\""));
        assert_eq!(turning_hubs(&spec).len(), count, "{file}");
    }
}
