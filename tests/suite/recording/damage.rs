//! Files that are cut off, damaged, foreign or newer, and disks that fail.

use crate::program::{Folder, number};
use sandtable::recording::RecordingError;
use sandtable::run::Run;
use std::fs;

const SMALL: &str =
    "(terrain: (source: Flat(size: 64)), events: [(time: 1.5, action: Explosion(charge: 0.05))])";

fn small() -> (Folder, Vec<u8>) {
    let folder = Folder::with_scene(SMALL);
    folder.succeeds("simulate scene.ron --until 3 --record a.mcap");
    let bytes = fs::read(folder.path("a.mcap")).unwrap();
    (folder, bytes)
}

fn last_tick(folder: &Folder, bytes: &[u8]) -> Result<u64, RecordingError> {
    fs::write(folder.path("b.mcap"), bytes).unwrap();
    Ok(Run::of_recording(&folder.path("b.mcap"))?.survey()?.ticks)
}

#[test]
fn every_truncation_opens_up_to_a_whole_second_or_is_refused_as_cut_off() {
    let (folder, bytes) = small();
    let mut outcomes: Vec<Option<u64>> = (0..=bytes.len())
        .map(|length| match last_tick(&folder, &bytes[..length]) {
            Err(RecordingError::CutOff(_)) => None,
            outcome => Some(outcome.unwrap()),
        })
        .collect();
    outcomes.dedup();
    assert_eq!(outcomes, [None, Some(0), Some(60), Some(120), Some(180)]);
}

#[test]
fn a_changed_byte_is_refused_or_does_no_harm() {
    let (folder, bytes) = small();
    let refused = (0..bytes.len()).step_by(3).filter(|&at| {
        let mut bytes = bytes.clone();
        bytes[at] ^= 0x55;
        last_tick(&folder, &bytes).is_err()
    });
    assert!(refused.count() > 100);
}

#[test]
fn a_newer_version_is_refused_by_name_and_another_file_as_foreign() {
    let (folder, mut bytes) = small();
    let version = bytes.windows(7).position(|word| word == b"version").unwrap() + 7 + 4;
    bytes[version] = b'7';
    fs::write(folder.path("b.mcap"), bytes).unwrap();
    assert!(folder.fails("check b.mcap", 1).contains("version 7, written by Sandtable"));
    fs::write(folder.path("b.mcap"), SMALL).unwrap();
    assert!(folder.fails("inspect b.mcap", 1).contains("b.mcap is not a Sandtable recording"));
    assert!(folder.fails("simulate a.mcap --until 1 --record a.mcap", 1).contains("is an input"));
    assert!(
        folder.fails("simulate scene.ron --until 1 --record no/a.mcap", 1).contains("no/a.mcap")
    );
}

#[test]
#[cfg(unix)]
fn a_full_disk_is_reported_and_leaves_the_older_file_and_a_part_that_plays() {
    let (folder, older) = small();
    let driver = "Route(points: [(0, 90), (90, 90)], speed: 15)";
    let scene = format!("(terrain: (source: Flat(size: 200)), vehicles: [(driver: {driver})])");
    fs::write(folder.path("scene.ron"), scene).unwrap();
    // A limit on a file's size fails a write just as a full disk does.
    let script =
        r#"trap '' XFSZ; ulimit -f 40; exec "$0" simulate scene.ron --until 20 --record a.mcap"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_sandtable")]).current_dir(folder.path(""));
    let output = shell.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && message.contains("a.partial1.mcap"), "{message}");

    assert!(fs::read(folder.path("a.mcap")).unwrap() == older);
    let facts = folder.json("inspect a.partial1.mcap --json");
    assert!(facts["cut_off"] == true && (2.0..20.0).contains(&number(&facts["duration_s"])));
}
