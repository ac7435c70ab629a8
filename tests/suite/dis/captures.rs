//! Captures, through the real binary.

use super::HERE;
use super::wire::{Entity, pcap};
use crate::program::{Folder, number};
use glam::dvec3;
use serde_json::Value;
use std::path::Path;

/// About 10 cm.
const NEAR_DEG: f64 = 1e-6;

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn is_at(found: &Value, [latitude, longitude]: [&str; 2], expected: &Value) -> bool {
    let pairs = [(latitude, "lat"), (longitude, "lon")];
    pairs
        .iter()
        .all(|&(ours, theirs)| (number(&found[ours]) - number(&expected[theirs])).abs() < NEAR_DEG)
}

/// A tank that drives east for 2 s, and is shot at.
fn skirmish() -> Vec<(f64, Vec<u8>)> {
    let tank = Entity {
        marking: b"T1",
        at: dvec3(0.0, 0.0, 70.0),
        velocity: dvec3(5.0, 0.0, 0.0),
        heading_deg: 90.0,
        ..Entity::default()
    };
    vec![
        (0.0, HERE.state(&tank)),
        (0.5, b"not DIS at all".into()),
        (2.0, HERE.detonation(dvec3(0.0, 40.0, 70.0), 20.0, 3)),
    ]
}

fn folder_with(datagrams: Vec<(f64, Vec<u8>)>, scene: &str) -> Folder {
    let folder = Folder::with_scene(scene);
    std::fs::write(folder.path("a.pcap"), pcap(datagrams)).unwrap();
    folder
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_captures_hold_and_play_what_their_manifest_says() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/dis");
    let manifest: Value =
        serde_json::from_slice(&std::fs::read(data.join("manifest.json")).unwrap()).unwrap();
    for entry in list(&manifest) {
        let (name, expected) = (entry["file"].as_str().unwrap(), &entry["expected"]);
        let (folder, bytes) = (Folder::with_scene("()"), std::fs::read(data.join(name)).unwrap());
        let capture = if name.ends_with(".raw") { pcap([(0.0, bytes)]) } else { bytes };
        std::fs::write(folder.path("a.pcap"), capture).unwrap();
        let found = folder.json("inspect a.pcap --json");
        for key in ["pdus", "dis_version", "entity_count", "exercise_ids"] {
            assert_eq!(found[key], expected[key], "{name}: {key}");
        }
        assert_eq!(number(&found["duration_s"]), expected["duration_s"].as_f64().unwrap_or(0.0));
        for key in ["entities", "fires", "detonations"] {
            assert_eq!(list(&found[key]).len(), list(&expected[key]).len(), "{name}: {key}");
            for (found, expected) in list(&found[key]).iter().zip(list(&expected[key])) {
                assert!(is_at(found, ["lat", "lon"], expected), "{name}: {found}");
                assert!(
                    ["id", "marking", "type", "time_s"]
                        .iter()
                        .all(|&key| found[key] == expected[key])
                );
                let headings = found["heading_deg"].as_f64().zip(expected["heading_deg"].as_f64());
                assert!(
                    headings.is_none_or(|(ours, theirs)| (ours - theirs).abs() < 0.01),
                    "{found}"
                );
            }
        }

        let report = folder.json(&format!("simulate a.pcap --until {}", found["duration_s"]));
        assert_eq!(list(&report["explosions"]).len(), list(&expected["detonations"]).len());
        for (found, expected) in
            list(&report["explosions"]).iter().zip(list(&expected["detonations"]))
        {
            assert!(
                is_at(found, ["latitude", "longitude"], expected)
                    && found["time"] == expected["time_s"]
            );
        }
        for wreck in list(&expected["entities"])
            .iter()
            .filter(|it| it["appearance"].as_str().unwrap().ends_with("08038"))
        {
            let found = list(&report["vehicles"]).iter().find(|it| it["id"] == wreck["id"]);
            // The missiles are deactivated too.
            assert_eq!(found.is_some(), wreck["appearance"] != "0x00808038", "{wreck}");
            assert!(
                found.is_none_or(|it| is_at(it, ["latitude", "longitude"], wreck)
                    && it["wrecked"] == true
                    && it["name"] == wreck["marking"]
                    && (number(&it["heading"]) - number(&wreck["heading_deg"])).abs() < 0.1),
                "{found:?}"
            );
        }
    }
}

#[test]
fn a_capture_is_played_on_ground_that_is_put_where_it_happens() {
    let folder = folder_with(skirmish(), "()");
    let report = folder.json("simulate a.pcap --until 3 --track track.csv");
    let (tank, burst) = (&report["vehicles"][0], &report["explosions"][0]);
    assert!(tank["id"] == "9:8:1" && tank["name"] == "T1" && burst["time"] == 2.0);
    let apart = [0, 1, 2].map(|k| number(&tank["position"][k]) - number(&burst["position"][k]));
    assert!(dvec3(15.0, -40.0, 0.0).distance(apart.into()) < 0.1, "{apart:?}");
    assert!(
        (number(&tank["latitude"]) + 33.9).abs() < NEAR_DEG
            && (number(&tank["speed"]) - 5.0).abs() < 0.01
    );
    assert!((number(&tank["position"][2]) - 70.0).abs() < 0.1);
    assert_eq!(report["dis"]["pdus"], 2);
    assert_eq!(
        std::fs::read_to_string(folder.path("track.csv")).unwrap().matches(",T1,").count(),
        181
    );
}

#[test]
fn a_recording_of_a_capture_shows_its_entities_and_explosions_again() {
    let folder = folder_with(skirmish(), "()");
    let live = folder.json("simulate a.pcap --until 3 --record a.mcap");
    let played = folder.json("simulate a.mcap --until 3");
    assert_eq!((&played["explosions"], &played["dis"]), (&live["explosions"], &live["dis"]));
    let [live, played] = [&live, &played].map(|report| &report["vehicles"][0]);
    assert!(played["id"] == "9:8:1" && played["name"] == "T1");
    assert!((number(&played["longitude"]) - number(&live["longitude"])).abs() < NEAR_DEG);
}

#[test]
fn a_capture_of_ships_is_played_at_sea_and_a_scene_supplies_its_own_ground() {
    let ship = HERE.state(&Entity { kind: [1, 3, 0, 7], ..Entity::default() });
    let folder = folder_with(
        vec![(0.0, ship), (0.0, HERE.detonation(dvec3(0.0, 50.0, 0.0), 8.0, 24))],
        "()",
    );
    assert!(
        number(&folder.json("simulate a.pcap --until 0")["explosions"][0]["position"][2]) < -1.0
    );

    let scene = "(terrain: (source: Flat(size: 600, height: 12), origin: (-33.901, 151.2)), vehicles: [()])";
    let report = folder_with(skirmish(), scene).json("simulate a.pcap --scene scene.ron --until 0");
    let at = [0, 1, 2].map(|k| number(&report["vehicles"][1]["position"][k]));
    assert!(dvec3(0.0, 110.9, 12.0).distance(at.into()) < 0.1, "{at:?}");
}

#[test]
fn a_bad_capture_is_named_with_its_remedy_and_a_cut_one_is_read_as_far_as_it_goes() {
    let folder = folder_with(vec![(0.0, b"hello".into())], "()");
    assert!(folder.fails("inspect a.pcap", 1).contains("a.pcap: none of its 1 packets holds DIS"));
    std::fs::write(folder.path("b.pcapng"), "text").unwrap();
    assert!(folder.fails("check b.pcapng", 1).contains("not a pcap or pcapng file"));
    assert!(
        folder.fails("simulate missing.pcap --until 1", 1).contains("missing.pcap: cannot read")
    );
    assert!(folder.fails("check scene.ron --scene scene.ron", 2).contains("for a capture"));

    let whole = pcap(skirmish());
    std::fs::write(folder.path("C.PCAP"), &whole[..whole.len() - 9]).unwrap();
    let warning = String::from_utf8(folder.succeeds("check C.PCAP").stderr).unwrap();
    assert!(warning.contains("cut short or damaged after 2 packets"), "{warning}");
    assert!(folder.fails("simulate C.PCAP --until 1 --track C.PCAP", 1).contains("C.PCAP"));
}

#[test]
#[ignore = "needs editcap, which comes with tshark"]
fn pcapng_nanoseconds_and_raw_ip_give_what_plain_pcap_gives() {
    let folder = folder_with(skirmish(), "()");
    let plain = folder.json("inspect a.pcap --json");
    for (options, name) in
        [("-F pcapng", "b.pcapng"), ("-F nsecpcap", "c.pcap"), ("-C 14 -T rawip", "d.pcapng")]
    {
        let mut editcap = std::process::Command::new("editcap");
        editcap.args(options.split(' ')).args([folder.path("a.pcap"), folder.path(name)]);
        assert!(editcap.status().unwrap().success());
        assert_eq!(folder.json(&format!("inspect {name} --json")), plain, "{options}");
    }
}

#[test]
fn a_bundle_that_was_sent_in_pieces_is_put_together() {
    let bundle = Vec::from_iter(
        (0..20).flat_map(|number| HERE.state(&Entity { number, ..Entity::default() })),
    );
    let whole = pcap([(0.0, bundle)]);
    let (file_header, headers, payload) = (&whole[..24], &whole[24..74], &whole[74..]);
    let piece = |(index, bytes): (usize, &[u8])| {
        let (mut headers, more) = (headers.to_vec(), u16::from(bytes.len() == 1480) << 13);
        headers[8..16].copy_from_slice(&(bytes.len() as u32 + 34).to_le_bytes().repeat(2));
        headers[32..34].copy_from_slice(&(bytes.len() as u16 + 20).to_be_bytes());
        headers[36..38].copy_from_slice(&(more | (185 * index as u16)).to_be_bytes());
        [&headers, bytes].concat()
    };
    let pieces: Vec<u8> = payload.chunks(1480).enumerate().rev().flat_map(piece).collect();
    let folder = Folder::with_scene("()");
    std::fs::write(folder.path("a.pcap"), [file_header, &pieces].concat()).unwrap();
    assert_eq!(folder.json("inspect a.pcap --json")["entity_count"], 20);
}
