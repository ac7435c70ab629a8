//! `sandtable new`, and scattering.

use crate::program::Folder;
use crate::world::world;

#[test]
fn a_starter_runs_without_a_warning_and_replaces_nothing() {
    let folder = Folder::with_scene("()");
    folder.succeeds("new first.ron");
    let output = folder.succeeds("simulate first.ron --until 9");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["explosions"].as_array().unwrap().len(), 6);
    assert!(report["fragments"]["count"].as_u64() > Some(50));

    assert!(folder.fails("new scene.ron", 1).contains("already"));
    assert_eq!(std::fs::read_to_string(folder.path("scene.ron")).unwrap(), "()");
    assert!(folder.fails("new second.ron --terrain none.tif", 1).contains("none.tif"));
    assert!(folder.fails("new second.ron --terrain scene.ron", 1).contains("elevation file"));
    assert!(!folder.path("second.ron").exists());
}

#[test]
fn a_starter_finds_its_terrain_from_its_own_folder_and_fits_a_small_map() {
    let folder = Folder::with_scene("()");
    let rows = format!("{}\n", "700 ".repeat(41)).repeat(41);
    let grid = format!("ncols 41\nnrows 41\nxllcorner 0\nyllcorner 0\ncellsize 2\n{rows}");
    std::fs::write(folder.path("o'clock\"#.asc"), grid).unwrap();
    std::fs::create_dir_all(folder.path("a/b")).unwrap();
    folder.succeeds("new a/b/first.ron --terrain o'clock\"#.asc");
    let report = folder.json("simulate a/b/first.ron --until 0");
    assert!((report["vehicles"][0]["position"][2].as_f64().unwrap() - 700.0).abs() < 0.1);
}

#[test]
fn scattered_things_keep_clear_of_each_other_and_buildings_of_roads() {
    for seed in 0..10 {
        let state = world(&format!(
            "(seed: {seed}, roads: [(path: [(0, -99), (0, 99)], width: 6)],
              buildings: [(size: (8, 6), scatter: (count: 8)), (at: (20, 0), size: (8, 6))],
              vehicles: [(at: (-20, 0)), (scatter: (count: 6))], cameras: [(at: (0, 0), scatter: (count: 20))])"
        ));
        let scenario = &state.scenario;
        assert_eq!(scenario.vehicles[6].name, "vehicle2-6");
        let vehicles = scenario.vehicles.iter().map(|vehicle| vehicle.at);
        let others =
            Vec::from_iter(vehicles.chain(scenario.cameras.iter().map(|camera| camera.at)));
        // A corner is 5 m from the middle.
        for middle in scenario.buildings.iter().map(|building| building.at.xz()) {
            assert!(middle.x.abs() > 7.0 && others.iter().all(|at| at.xz().distance(middle) > 7.0));
        }
    }
}
