//! The commands that need no graphics driver, through the real binary.

use crate::program::{Folder, number, shared_scenario};
use sandtable::world::BUILT_IN;

const DRIVE_EAST: &str = r#"(
    terrain: (source: Flat(size: 400, height: 7), origin: (48, 11)),
    vehicles: [(name: "=jeep, \"one\"", at: (-20, 30), heading: 90, driver: Player)],
    events: [(action: Drive(throttle: 1)), (time: 1, action: Explosion(at: (10, -15), charge: 27))],
)"#;

#[test]
fn the_report_gives_positions_as_east_north_up_and_on_the_globe() {
    let report = Folder::with_scene(DRIVE_EAST).json("simulate scene.ron --until 3");
    let (jeep, blast) = (&report["vehicles"][0], &report["explosions"][0]);
    assert_eq!(report["time"], 3.0);
    assert_eq!((&blast["time"], &blast["charge"]), (&1.0.into(), &27.0.into()));
    assert_eq!(blast["position"], serde_json::json!([10.0, -15.0, 7.0]));
    assert_eq!(blast["mgrs"].as_str().unwrap().chars().nth(2), Some('T'), "the band below 48°");
    // At 48° north a degree is 111,190 m of latitude and 74,625 m of longitude.
    assert!((number(&blast["latitude"]) - (48.0 - 15.0 / 111_190.0)).abs() < 1e-6);
    assert!((number(&blast["longitude"]) - (11.0 + 10.0 / 74_625.0)).abs() < 1e-6);

    let [east, north, up] = [0, 1, 2].map(|axis| number(&jeep["position"][axis]));
    assert!(east > -15.0 && (north - 30.0).abs() < 0.2 && (up - 7.0).abs() < 0.1, "{jeep}");
    assert!((number(&jeep["heading"]) - 90.0).abs() < 1.0 && number(&jeep["speed"]) > 4.0);
    let left_front = &jeep["wheels"][0];
    assert!(number(&left_front[0]) > east + 0.5 && number(&left_front[1]) > north + 0.4);
}

#[test]
fn a_track_has_a_row_a_tick_and_keeps_a_name_as_text() {
    let folder = Folder::with_scene(DRIVE_EAST);
    let report = folder.json("simulate scene.ron --until 2 --track jeep.csv");
    let mut reader = csv::Reader::from_path(folder.path("jeep.csv")).unwrap();
    let header = reader.headers().unwrap().iter().collect::<Vec<_>>().join(",");
    assert_eq!(header, "time,name,east,north,up,heading,pitch,roll,speed,latitude,longitude");
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[0][0], &rows[120][0]), (121, "0.0", "2.0"));
    assert_eq!(&rows[0][1], "'=jeep, \"one\"");
    assert!(
        (rows[120][2].parse::<f64>().unwrap() - number(&report["vehicles"][0]["position"][0]))
            .abs()
            < 1e-9
    );
}

#[test]
fn exported_ground_holds_the_crater_and_both_ruts() {
    let folder = Folder::with_scene(DRIVE_EAST);
    folder.succeeds("simulate scene.ron --until 4 --export-terrain ground.tif --region -5,5,80");
    let (width, heights) = folder.tiff("ground.tif");
    let at = |east: f64, north: f64| {
        heights[((45.0 - north) * 10.0) as usize * width + ((east + 45.0) * 10.0) as usize] - 7.0
    };
    assert!(at(10.0, -15.0) < -0.5 && at(10.0, -5.0) == 0.0);
    let across: Vec<bool> =
        (0..30).map(|k| at(-14.0, 28.55 + f64::from(k) / 10.0) < -0.02).collect();
    assert_eq!(across.windows(2).filter(|pair| pair[1] && !pair[0]).count(), 2, "{across:?}");
}

#[test]
fn every_built_in_scenario_checks_without_a_warning() {
    let folder = Folder::with_scene("()");
    let help = String::from_utf8(folder.succeeds("--help").stdout).unwrap();
    for (name, _) in BUILT_IN {
        let message = String::from_utf8(folder.succeeds(&format!("check {name}")).stderr).unwrap();
        assert!(
            message.starts_with(&format!("{name}: no errors")) && help.contains(name),
            "{message}"
        );
    }
}

#[test]
fn bad_input_is_named_and_exits_with_1() {
    for (scene, named) in [
        ("", "empty"),
        ("(terrain: (source: Flat(size: 10", "scene.ron:1"),
        ("(seed: \"four\")", "seed"),
        ("(sky: (hour: NaN))", "hour"),
        ("(buildings: [(size: (-3, 4))])", "size"),
        (
            "(buildings: [(name: \"vast\", size: (250, 250), storeys: 30, fragment_size: 0.1)])",
            "vast",
        ),
        ("(vehicles: [(at: (5000, 0))])", "off the map"),
        ("(vehicles: [(name: \"jeep\")], events: [(action: Drive(vehicle: \"jepe\"))])", "jepe"),
        ("(events: [(action: Explosion(chrage: 3))])", "did you mean `charge`"),
        ("(terrain: (source: File(path: \"gone.tif\")))", "gone.tif"),
        ("(terrain: (source: File(path: \"scene.ron\")))", "scene.ron"),
    ] {
        let folder = Folder::with_scene(scene);
        for command in [
            "check scene.ron",
            "simulate scene.ron --until 1",
            "render scene.ron -o a.png",
            "scene.ron",
        ] {
            let message = folder.fails(command, 1);
            assert!(
                message.starts_with("error: ") && message.contains(named),
                "{scene}: {message}"
            );
        }
    }
    let folder = Folder::with_scene("(cameras: [(name: \"mast\")])");
    assert!(folder.fails("check missing.ron", 1).contains("missing.ron"));
    assert!(folder.fails("check showcas", 1).contains("showcase"));
    assert!(
        folder
            .fails("render scene.ron --camera roof -o a.png", 1)
            .contains("`roof`; choose from: mast")
    );
}

#[test]
fn bad_usage_exits_with_2() {
    let folder = Folder::with_scene("()");
    for command in [
        "simulate scene.ron",
        "simulate scene.ron --until NaN",
        "simulate scene.ron --until 1 --threads 0",
        "--track a.csv simulate scene.ron --until 1",
        "render scene.ron -o a.png --size 0x10",
        "render scene.ron -o a.png --view depth",
    ] {
        folder.fails(command, 2);
    }
}

#[test]
fn a_failed_run_spoils_no_file() {
    let folder = Folder::with_scene("()");
    std::fs::write(folder.path("old.csv"), "kept").unwrap();
    folder.fails("simulate scene.ron --until 1 --track scene.ron", 1);
    folder.fails("simulate scene.ron --until 1 --track old.csv --export-terrain ./old.csv", 1);
    folder.fails(
        "simulate scene.ron --until 1 --track old.csv --export-terrain a.tif --region 9000,0,10",
        1,
    );
    let read = |name| std::fs::read_to_string(folder.path(name)).unwrap();
    assert_eq!((read("scene.ron"), read("old.csv")), ("()".into(), "kept".into()));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_driver_drawing_names_the_package_and_simulating_works() {
    let folder = Folder::with_scene("()");
    let without_driver = |arguments| {
        let mut command = folder.command(arguments);
        command
            .env("VK_ICD_FILENAMES", "none.json")
            .env("VK_DRIVER_FILES", "none.json")
            .output()
            .unwrap()
    };
    let drawing = without_driver("render scene.ron -o a.png");
    assert_eq!(drawing.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&drawing.stderr).contains("apt install mesa-vulkan-drivers"));
    assert!(without_driver("simulate scene.ron --until 1").status.success());
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_scenarios_run_as_they_are_with_no_warning() {
    let folder = Folder::with_scene("()");
    for (name, explosions) in
        [("bumps", 0), ("harbour", 2), ("village", 3), ("waterfront", 3), ("range", 4)]
    {
        let output =
            folder.command("simulate --until 20").arg(shared_scenario(name)).output().unwrap();
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let warnings = String::from_utf8(output.stderr).unwrap();
        assert_eq!(report["explosions"].as_array().unwrap().len(), explosions);
        assert!(warnings.is_empty(), "{name}: {warnings}");
        assert!(number(&report["vehicles"][0]["roll"]).abs() < 15.0, "{name}");
    }
}
