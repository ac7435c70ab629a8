//! Recordings through the real binary, and through another program.

use super::folder;
use crate::program::{Folder, number};
use serde_json::{Value, json};

const DRIVE: &str = r#"(
    terrain: (source: Bumpy(size: 400, cell: 4, amplitude: 0.2), origin: (48, 11)),
    vehicles: [(name: "a \"jeep\"", driver: Route(points: [(0, 30), (40, 50)])), (name: "b", at: (20, 0))],
    events: [(time: 2.5, action: Explosion(at: (-20, 10), charge: 8)), (time: 7, action: Explosion(at: (-9, 0)))],
)"#;

fn without_hash(mut report: Value) -> Value {
    report["state_hash"].take();
    report
}

#[test]
fn a_recording_gives_the_report_and_the_ground_of_its_run_and_ends_where_that_did() {
    let folder = Folder::with_scene(DRIVE);
    let live = folder
        .json("simulate scene.ron --until 5 --record a.mcap --export-terrain a.tif --region edits");
    let played = folder
        .json("simulate a.mcap --until 99 --export-terrain b.tif --region edits --track b.csv");
    assert_eq!(without_hash(played), without_hash(live));
    let bytes = |name| std::fs::read(folder.path(name)).unwrap();
    assert!(bytes("a.tif") == bytes("b.tif"));
    assert_eq!(bytes("b.csv").iter().filter(|&&byte| byte == b'\n').count(), 1 + 2 * 301);

    folder.succeeds("check a.mcap");
    let facts = folder.json("inspect a.mcap --json");
    assert_eq!(
        [&facts["duration_s"], &facts["explosions"], &facts["cut_off"]],
        [&json!(5.0), &json!(1), &json!(false)]
    );
    folder.succeeds("simulate a.mcap --until 2.25 --record short.mcap");
    assert_eq!(folder.json("inspect short.mcap --json")["duration_s"], 2.25);
}

#[test]
fn a_drive_that_is_resumed_on_a_whole_second_goes_on_exactly_and_meets_later_events() {
    let folder = Folder::with_scene(DRIVE);
    let whole = without_hash(folder.json("simulate scene.ron --until 8"));
    folder.succeeds("simulate scene.ron --until 5 --record a.mcap");
    assert_eq!(without_hash(folder.json("simulate a.mcap --resume 4 --until 8")), whole);

    let resumed = folder.json("simulate a.mcap --resume 2.3 --until 8 --record b.mcap");
    assert_eq!(resumed["explosions"], whole["explosions"]);
    let north = |report: &Value| number(&report["vehicles"][0]["position"][1]);
    assert!((north(&resumed) - north(&whole)).abs() < 0.1);
    assert_eq!(without_hash(folder.json("simulate b.mcap --until 8")), without_hash(resumed));
    assert!(folder.fails("simulate scene.ron --resume 1 --until 2", 2).contains(".mcap"));
}

#[test]
fn the_same_command_records_the_same_bytes_at_any_thread_count_and_changes_no_state() {
    let folder = folder();
    let plain = folder.json("simulate scene.ron --until 3");
    let [one, four] = [1, 4].map(|threads| {
        let command = format!("simulate scene.ron --until 3 --threads {threads} --record a.mcap");
        assert_eq!(folder.json(&command), plain);
        std::fs::read(folder.path("a.mcap")).unwrap()
    });
    assert!(one == four);
}

#[test]
fn a_model_and_an_elevation_file_are_recorded_as_they_are_shown() {
    let folder = folder();
    std::fs::write(
        folder.path("a.asc"),
        "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 50\n1 2\n3 4\n",
    )
    .unwrap();
    for input in ["cube.obj", "a.asc"] {
        let live = folder.json(&format!("simulate {input} --until 1 --record a.mcap"));
        let counts = |name: &str| {
            let message = String::from_utf8(folder.succeeds(&format!("check {name}")).stderr);
            message.unwrap().split_once("no errors").unwrap().1.to_owned()
        };
        let before = counts(input);
        std::fs::remove_file(folder.path(input)).unwrap();
        assert_eq!(without_hash(folder.json("simulate a.mcap --until 1")), without_hash(live));
        assert_eq!(counts("a.mcap"), before);
    }
}

#[test]
#[ignore = "needs Python's mcap"]
fn pythons_mcap_reads_the_poses_and_the_explosions() {
    let folder = Folder::with_scene(DRIVE);
    let report = folder.json("simulate scene.ron --until 5 --record a.mcap");
    let read = folder.python_json(
        "import json, mcap.reader
reader = mcap.reader.make_reader(open('a.mcap', 'rb'), validate_crcs=True)
read = {}
for schema, channel, message in reader.iter_messages(topics=['/vehicles', '/explosions']):
    assert (schema.encoding, channel.message_encoding) == ('jsonschema', 'json')
    value = json.loads(message.data)
    assert set(json.loads(schema.data)['required']) <= set(value)
    assert abs(message.log_time / 1e9 - value['time']) < 1e-3
    read.setdefault(channel.topic, []).append(value)
print(json.dumps(read))",
    );
    assert_eq!(read["/vehicles"].as_array().unwrap().len(), 51);
    let pairs = [
        (&read["/vehicles"][50]["vehicles"][0], &report["vehicles"][0]),
        (&read["/explosions"][0], &report["explosions"][0]),
    ];
    for (ours, theirs) in pairs {
        assert_eq!((&ours["name"], &ours["charge"]), (&theirs["name"], &theirs["charge"]));
        assert!(
            (0..3)
                .all(|k| (number(&ours["position"][k]) - number(&theirs["position"][k])).abs()
                    < 1e-3)
        );
        assert!((number(&ours["latitude"]) - number(&theirs["latitude"])).abs() < 1e-6);
    }
}
