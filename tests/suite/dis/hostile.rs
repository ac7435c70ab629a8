//! Packets that are odd, broken or meant to do harm.

use super::wire::{Entity, pcap};
use super::{HERE, Listener};
use glam::{DVec3, dvec3};
use rand::RngExt;
use sandtable::dis::{Capture, Survey};
use sandtable::export::Report;
use sandtable::random;
use sandtable::remote::{Count, MOST_ENTITIES, MOST_TRACKERS};

fn numbered(number: u16) -> Vec<u8> {
    HERE.state(&Entity { number, parts: vec![(4107, 1.0)], ..Entity::default() })
}

fn with(mut pdu: Vec<u8>, at: usize, bytes: &[u8]) -> Vec<u8> {
    pdu[at..at + bytes.len()].copy_from_slice(bytes);
    pdu
}

/// Some bytes changed, to any value or to those that floats and lengths go wrong at, or cut off.
fn mutated(mut bytes: Vec<u8>, dice: &mut impl RngExt) -> Vec<u8> {
    const AWKWARD: [[u8; 2]; 6] =
        [[0, 0], [255, 255], [0x7f, 0xf0], [0x7f, 0x80], [0x7f, 0x7f], [0x46, 0x90]];
    for _ in 0..dice.random_range(1..5) {
        let at = dice.random_range(0..bytes.len() / 2) * 2;
        let pair = if dice.random() {
            dice.random()
        } else {
            AWKWARD[dice.random_range(0..AWKWARD.len())]
        };
        bytes = with(bytes, at, &pair);
    }
    if dice.random_bool(0.1) {
        bytes.truncate(dice.random_range(0..bytes.len()));
    }
    bytes
}

fn samples() -> Vec<Vec<u8>> {
    let moving = |algorithm: u8| Entity {
        number: algorithm.into(),
        algorithm,
        kind: [1, u16::from(algorithm % 5), 0, 1],
        velocity: dvec3(3.0, 4.0, 0.0),
        spin: dvec3(0.0, 0.0, 0.2),
        parts: vec![(4107, 1.0), (4108, 0.1)],
        ..Entity::default()
    };
    let mut samples = Vec::from_iter((1..=9).map(|algorithm| HERE.state(&moving(algorithm))));
    samples.extend([
        HERE.update(&moving(4)),
        HERE.fire(DVec3::Z),
        HERE.detonation(dvec3(99.0, 0.0, 60.0), 1.0, 25),
    ]);
    samples.push(samples[8..].concat());
    samples
}

#[test]
fn versions_five_to_seven_are_read_from_bundles_with_padding_and_lengths_of_zero() {
    let mut world = Listener::new();
    let comment = [&[7, 1, 22, 5, 0, 0, 0, 0, 0, 20, 0, 0][..], &[1; 8]].concat();
    let versions = [5, 6, 7].map(|version| with(numbered(version.into()), 0, &[version])).concat();
    let padded =
        [comment.clone(), vec![0; 4], numbered(1), comment, numbered(2), vec![0; 9]].concat();
    let unmeasured = [3, 4].map(|number| with(numbered(number), 8, &[0, 0])).concat();
    let (other, cut) = (with(numbered(8), 1, &[2]), numbered(9)[..150].to_vec());
    world.hear(&[versions, padded, unmeasured, other, cut, Vec::new()]);
    let numbers = world.state.remotes.all().iter().map(|remote| remote.id.0[2]);
    assert_eq!(Vec::from_iter(numbers), [1, 2, 3, 4, 5, 6, 7]);
    let counts = [Count::Pdus, Count::Unused, Count::OtherExercise, Count::Malformed];
    assert_eq!(counts.map(|count| world.count(count)), [10, 2, 1, 2]);
}

#[test]
fn positions_that_are_no_numbers_or_are_far_off_are_counted_and_ignored() {
    let mut world = Listener::new();
    let at = |x: f64| with(numbered(1), 48, &x.to_be_bytes().repeat(3));
    let antipode = super::wire::Origin(33.9, -28.8).state(&Entity::default());
    let unturnable = with(numbered(1), 72, &f32::NAN.to_be_bytes());
    let off_map = HERE.detonation(dvec3(2000.0, 0.0, 0.0), 10.0, 3);
    world.hear(&[
        at(f64::NAN),
        at(f64::INFINITY),
        at(1e300),
        at(0.0),
        antipode,
        unturnable,
        off_map,
    ]);
    assert!(world.state.remotes.all().is_empty() && world.state.blasts.is_empty());
    assert_eq!(world.count(Count::Misplaced), 7);
}

#[test]
fn a_marking_stays_text() {
    let mut world = Listener::new();
    let markings: [&[u8]; 4] = [b"\x1b[2J\n\xff", b"T-72 (b)  ", b"A\0rubbish", b""];
    world.hear(&Vec::from_iter(
        (0..)
            .zip(markings)
            .map(|(number, marking)| HERE.state(&Entity { number, marking, ..Entity::default() })),
    ));
    let names = world.state.remotes.all().iter().map(|remote| remote.name());
    assert_eq!(Vec::from_iter(names), ["?[2J??", "T-72 (b)", "A", "9:8:3"]);
}

#[test]
fn what_passes_a_limit_is_counted_and_left_out() {
    let mut world = Listener::new();
    let tank = |number| HERE.state(&Entity { number, velocity: DVec3::Y, ..Entity::default() });
    world.hear(&Vec::from_iter((0..MOST_ENTITIES as u16 + 7).map(tank)));
    let burst = |charge_kg| HERE.detonation(dvec3(0.0, 0.0, 300.0), charge_kg, 25);
    world.hear(&[vec![burst(f32::INFINITY)], vec![burst(1.0); 149]].concat());
    assert_eq!(world.state.remotes.all().len(), MOST_ENTITIES);
    assert_eq!((world.state.blasts.len(), world.state.blasts[0].charge_kg), (100, 1000.0));
    let counts = [
        Count::EntitiesOverLimit,
        Count::WithoutTracks,
        Count::DetonationsOverLimit,
        Count::ChargesCut,
    ];
    assert_eq!(
        counts.map(|count| world.count(count)),
        [7, (MOST_ENTITIES - MOST_TRACKERS) as u64, 50, 1]
    );
}

#[test]
fn no_mutated_packet_panics_or_puts_anything_but_numbers_in_the_state() {
    let (samples, mut dice) = (samples(), random::keyed(1, "fuzz", 0));
    let mut world = Listener::on("Coast(size: 600, relief: 10, depth: 10)", "");
    for _ in 0..300 {
        let mut one = || mutated(samples[dice.random_range(0..samples.len())].clone(), &mut dice);
        world.hear(&Vec::from_iter((0..200).map(|_| one())));
        for remote in world.state.remotes.all() {
            let posture = remote.posture;
            let sum =
                posture.pose.position + posture.velocity + posture.joints_rad.iter().sum::<f64>();
            assert!(sum.is_finite() && posture.pose.rotation.is_normalized(), "{remote:?}");
        }
    }
    assert!(world.count(Count::Malformed) > 1000 && world.count(Count::Entities) > 100);
    let report = serde_json::to_value(Report::of(&world.state)).unwrap();
    assert!(report["explosions"].as_array().unwrap().iter().all(|it| it["charge"].is_f64()));
}

#[test]
fn no_cut_or_mutated_capture_panics() {
    let good = pcap((0..).map(f64::from).zip(samples()));
    let (file, mut dice) = (tempfile::NamedTempFile::new().unwrap(), random::keyed(2, "fuzz", 0));
    let cuts = (0..good.len()).step_by(7).map(|length| good[..length].to_vec());
    let mut entities = 0;
    for bytes in cuts.chain((0..1000).map(|_| mutated(good.clone(), &mut dice))) {
        std::fs::write(&file, bytes).unwrap();
        entities += Capture::read(file.path()).map_or(0, |it| Survey::of(&it, None).entity_count);
    }
    assert!(entities > 5000);
}
