//! Reading scenarios: what is allowed, and what is said of the rest.

use glam::DVec2;
use sandtable::scenario::*;
use std::{fs, path::Path};

fn parse(text: &str) -> Result<Document, Problems> {
    Document::parse("test.ron", text, Path::new(env!("CARGO_MANIFEST_DIR")))
}

fn scenario(text: &str) -> Scenario {
    parse(text).unwrap().scenario
}

fn refusal(text: &str) -> String {
    parse(text).unwrap_err().to_string()
}

fn explosions(scenario: &Scenario) -> Vec<(f64, DVec2, f64)> {
    let explosion = |event: &Event| match event.action {
        Action::Explosion { at, charge, .. } => Some((event.time, at.xz(), charge)),
        _ => None,
    };
    scenario.events.iter().filter_map(explosion).collect()
}

/// Uses most fields.
const EVERYTHING: &str = r#"#![enable(implicit_some)]
// A comment with an é.
Scenario(
    name: "Café \"Nord\"", seed: 18446744073709551615,
    terrain: (source: File(path: "Cargo.toml", cell: Some(2), height_scale: None, encoding: Terrarium),
        imagery: "LICENSE", vegetation: 0.5, crop: (centre: (0, 0), size: 100), origin: (44, -71)),
    roads: [(name: "lane", path: [(0, 0), /* bend */ (9, 9)], width: 4, surface: Dirt)],
    buildings: [Building(model: "assets/jeep.3ds"), (size: (depth: 3, width: 4))],
    vehicles: [
        (kind: Excavator, driver: Dig(at: (1, 1), load: "lorry")),
        (name: "lorry", kind: File(path: "assets/truck.ron"), driver: Haul(from: (0, 0), to: (5, 5))),
        (driver: Route(road: "lane", repeat: true) // at the usual speed
        ),
    ],
    props: [(name: "crate", model: "assets/jeep.3ds", at: (1, 2), heading: 5, length: 2, scatter: (count: 3))],
    cameras: [(follow: "lorry", path: [(time: 2, at: (1, 1)), (time: 1, height: 3)])],
    events: [(time: 1, action: Trench(path: [(0, 0), (1, 1)], width: 1, depth: 1))],
) // the end"#;

#[test]
fn values_arrive_as_they_were_written() {
    let read = scenario(EVERYTHING);
    assert_eq!((read.name.as_str(), read.seed), ("Café \"Nord\"", u64::MAX));
    assert!(matches!(
        read.terrain.source,
        Source::File(ElevationFile { cell: Some(2.0), height_scale: None, .. })
    ));
    assert_eq!(read.buildings[1].size, (4.0, 3.0));
    assert_eq!(read.vehicles[2].name, "vehicle3");
    let Driver::Route { points, repeat: true, .. } = &read.vehicles[2].driver else { panic!() };
    assert_eq!(points[1].xz(), DVec2::new(9.0, -9.0));
    assert_eq!(read.cameras[0].path[0].height, 3.0);
}

#[test]
fn empty_brackets_are_a_scenario_and_a_coast_implies_a_sea() {
    for text in ["()", "Scenario()", "Scenario ( )", "(sea: None, sky: (),)"] {
        let read = scenario(text);
        assert!(read.sea.is_none() && read.name == "test" && read.sky.hour == 14.0, "{text}");
    }
    assert_eq!(scenario("(terrain: (source: coast))").sea.unwrap().level, 0.0);
}

#[test]
fn choices_may_be_in_lower_case() {
    let read = scenario("(terrain: (soil: snow), vehicles: [(suspension: three_wheel)])");
    assert_eq!(read.terrain.soil, Soil::Snow);
    assert_eq!(read.vehicles[0].suspension, Suspension::ThreeWheel);
}

#[test]
fn events_are_sorted_by_time_and_ties_keep_their_order() {
    let read = scenario(
        "(events: [(time: 2, action: Explosion(charge: 3)), (time: 1, action: Explosion),
            (time: 2, action: Explosion(charge: 1))])",
    );
    let charges: Vec<_> = explosions(&read).iter().map(|explosion| explosion.2).collect();
    assert_eq!(charges, [10.0, 3.0, 1.0]);
}

#[test]
fn an_error_gives_the_place_the_line_and_the_remedy() {
    let message = refusal("(\r\n  events: [(action: Explosion(chrage: 5))],\r\n)");
    assert!(message.starts_with("error: unknown field `chrage`"), "{message}");
    for part in ["test.ron:2:31", "events: [(action", "did you mean `charge`?"] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn each_mistake_is_named() {
    for (text, part) in [
        ("", "test.ron is empty"),
        ("\0\u{1}", "not a text file"),
        ("(sky: (hour: 3)", "ends before"),
        ("(sky: (hour: 3) sea: ())", "expected a comma"),
        ("// CR\r(wind: (speed: 1,5))", "decimals with a point"),
        ("(name: \"open)", "never ends"),
        ("[1, 2]", "write named fields: `(name: …, seed"),
        ("(sky: (hour: NaN))", "`hour` cannot be `NaN`"),
        ("(sea: (level: -inf))", "`level` cannot be `-inf`"),
        ("(sky: (hour: \"noon\"))", "write a number from 0 to 24"),
        ("(seed: 1, seed: 2)", "`seed` is given twice"),
        ("(terrain: Hills)", "(source: …"),
        ("(terrain: (source: Hils))", "did you mean `Hills`?"),
        ("(terrain: (source: Flat(100)))", "`Flat(size: …, height: …)`"),
        ("(terrain: (source: Flat(size: -5)))", "`size` cannot be `-5`"),
        ("(terrain: (source: Bumpy(size: 1e6)))", "the limit is 16385"),
        ("(terrain: (source: File(path: \"gone.tif\")))", "gone.tif"),
        ("(buildings: [(size: (0, 4))])", "`size` cannot be `0`"),
        ("(buildings: [(storeys: 1.5)])", "a whole number"),
        ("(buildings: (at: (0, 0)))", "square brackets"),
        ("(buildings: [(at: (1, 2, 3))])", "(east, north)"),
        ("(buildings: [(scatter: (count: 5000))])", "at most 2000"),
        ("(terrain: (source: Flat(size: 100)), vehicles: [(at: (0, 51))])", "off the map"),
        ("(terrain: (source: Flat), vehicles: [(at: \"44N 71W\")])", "add `origin"),
        ("(vehicles: [(name: \"a\"), (name: \"a\")])", "two vehicles are named `a`"),
        ("(vehicles: [(driver: Route(points: []))])", "at least one place"),
        ("(vehicles: [(name: \"jeep\")], cameras: [(follow: \"jep\")])", "did you mean `jeep`?"),
        ("(events: [(action: Drive(vehicle: \"ghost\"))])", "no vehicle is named `ghost`"),
        ("(events: [(time: 1)])", "`action` is missing"),
    ] {
        let message = refusal(text);
        assert!(message.starts_with("error: ") && message.contains(part), "{text}\n{message}");
    }
}

#[test]
fn every_problem_is_reported_at_once() {
    let text =
        "(nmae: \"\", terrain: (source: Flat), sky: (clouds: 2), cameras: [(at: (5000, 0))])";
    assert_eq!(parse(text).unwrap_err().0.len(), 3);
}

#[test]
fn no_truncation_or_missing_letter_panics() {
    // Reading its models a thousand times would be slow, so it names files that are none.
    let text = EVERYTHING.replace(".3ds", ".ron");
    let whole = text.rfind(')').unwrap();
    for (at, letter) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
        assert!(
            at > whole || before.ends_with("Scenario") || refusal(before).starts_with("error: ")
        );
        if let Err(problems) = parse(&format!("{before}{after}")) {
            assert!(problems.to_string().starts_with("error: "));
        }
    }
}

#[test]
fn files_saved_on_windows_load_and_their_paths_work() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("data/terrain")).unwrap();
    fs::write(folder.path().join("data/terrain/new.tif"), "").unwrap();
    let text =
        "\u{feff}(name: \"é\",\r\nterrain: (source: File(path: \"data\\terrain\\new.tif\")))";
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes().to_vec(), utf16] {
        fs::write(folder.path().join("a.ron"), bytes).unwrap();
        let read = Document::read(&folder.path().join("a.ron")).unwrap().scenario;
        let Source::File(ElevationFile { path, .. }) = read.terrain.source else { panic!() };
        assert_eq!((read.name.as_str(), path), ("é", folder.path().join("data/terrain/new.tif")));
    }
}

#[test]
fn a_missing_or_huge_file_or_a_folder_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let huge = folder.path().join("huge.ron");
    fs::File::create(&huge).unwrap().set_len(1 << 25).unwrap();
    for path in [&huge, &folder.path().join("gone.ron"), folder.path()] {
        let message = Document::read(path).unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("error: cannot read {}", path.display())),
            "{message}"
        );
    }
}

#[test]
fn places_on_a_file_are_checked_once_its_size_is_known() {
    let text = "(terrain: (source: File(path: \"LICENSE\")),\nbuildings: [(),\n(at: (80, 0))])";
    let mut document = parse(text).unwrap();
    assert!(document.place_on(DVec2::new(80.0, 10.0), None).is_ok());
    let message = document.place_on(DVec2::new(79.0, 99.0), None).unwrap_err().to_string();
    assert!(message.contains("off the map") && message.contains("test.ron:3:6"), "{message}");
    assert!(document.problem_in_building(1, "why".into()).to_string().contains("test.ron:3:1"));
    assert!(
        document.problem_in_terrain("source", "why".into()).to_string().contains("test.ron:1:20")
    );
}

#[test]
fn a_hundredth_of_a_degree_at_the_equator_is_about_1100_metres() {
    let text = "(terrain: (source: Flat(size: 4000), origin: (0, 30)), vehicles: [(at: \"0.01S 30.01E\")])";
    let mut document = parse(text).unwrap();
    let grid =
        sandtable::terrain::load(&document.scenario.terrain, 0, &Default::default()).unwrap().grid;
    document.place_on(grid.half_extent_m(), grid.georeference.as_ref()).unwrap();
    let xz = document.scenario.vehicles[0].at.xz();
    assert!(xz.abs_diff_eq(DVec2::new(1113.19, 1105.74), 0.02), "{xz}");
}

#[test]
fn scattered_explosions_keep_to_their_bounds_and_follow_the_seed() {
    let mut document = parse(
        "(events: [(time: 5, action: Explosion(at: (90, 0), charge: 100),
            scatter: (count: 200, radius: 30, over: 2, vary: 0.25))])",
    )
    .unwrap();
    let mut with_seed = |seed| {
        document.scenario.seed = seed;
        document.place_on(DVec2::splat(100.0), None).unwrap();
        explosions(&document.scenario)
    };
    let copies = with_seed(1);
    assert!(copies.len() == 200 && copies == with_seed(1) && copies != with_seed(2));
    for (time, xz, charge) in copies {
        assert!((5.0..7.0).contains(&time) && (75.0..=125.0).contains(&charge));
        assert!(xz.distance(DVec2::new(90.0, 0.0)) <= 30.0 && xz.x < 100.0);
    }
}

#[test]
fn scattered_buildings_keep_clear_of_each_other() {
    let read =
        scenario("(buildings: [(size: (6, 8), scatter: (count: 20, radius: 60)), (size: (6, 8))])");
    assert_eq!(read.buildings.len(), 21);
    for (index, a) in read.buildings.iter().enumerate() {
        assert!(read.buildings[..index].iter().all(|b| a.at.xz().distance(b.at.xz()) > 10.0));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_scenarios_load_as_they_are() {
    for entry in fs::read_dir("../shared/scenarios").unwrap() {
        Document::read(&entry.unwrap().path()).unwrap();
    }
}

#[test]
fn punctuation_in_texts_and_comments_divides_nothing() {
    let read = scenario(
        r##"( /* a, /* (b: */ ' */ name: "x, (y: // z", // it's ]
        vehicles: [(name: r#"a"), b"#, at: Some( (1_0, /* ) */ 2,), ),),],)"##,
    );
    assert_eq!((read.name.as_str(), read.vehicles[0].name.as_str()), ("x, (y: // z", "a\"), b"));
    assert_eq!(read.vehicles[0].at, Place::new(10.0, 2.0));
}
