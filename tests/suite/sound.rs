//! What a listener hears, against the speed of sound and the figures in the vehicles' files.

use crate::world::world;
use glam::{DQuat, DVec2, DVec3};
use sandtable::physics::Pose;
use sandtable::sound::{Listener, RATE, Stereo, Track};
use sandtable::world::State;

/// The ears face north.
fn heard(state: &mut State, until: f64, ears: impl Fn(&State) -> DVec3) -> Vec<Stereo> {
    let (mut track, mut samples) = (Track::default(), Vec::new());
    loop {
        let pose = Pose { position: ears(state), rotation: DQuat::IDENTITY };
        samples.extend(track.up_to(state, Listener { time: state.time(), pose }));
        if state.time() >= until {
            return samples;
        }
        state.tick(&[]);
    }
}

fn heard_at_centre(scene: &str, until: f64) -> Vec<Stereo> {
    heard(&mut world(scene), until, |_| DVec3::ZERO)
}

fn during(samples: &[Stereo], from: f64, length_s: f64) -> &[Stereo] {
    &samples[(from * f64::from(RATE)) as usize..][..(length_s * f64::from(RATE)) as usize]
}

fn loudness(samples: &[Stereo], side: usize) -> f32 {
    (samples.iter().map(|it| it[side] * it[side]).sum::<f32>() / samples.len() as f32).sqrt()
}

/// One term of the Fourier transform.
fn power(samples: &[Stereo], hz: f64) -> f64 {
    let turn = DVec2::from_angle(std::f64::consts::TAU * hz / f64::from(RATE));
    samples
        .iter()
        .fold(DVec2::ZERO, |sum, it| turn.rotate(sum) + DVec2::X * f64::from(it[0] + it[1]))
        .length_squared()
}

/// The power from 3 to 4 kHz over that from 100 to 200 Hz.
fn brightness(samples: &[Stereo]) -> f64 {
    let band = |from: f64, step: f64| {
        (0..50).map(|k| power(samples, from + step * f64::from(k))).sum::<f64>()
    };
    band(3000.0, 20.0) / band(100.0, 2.0)
}

fn pitch_hz(samples: &[Stereo]) -> f64 {
    let powers = (40..700).map(|halves| f64::from(halves) / 2.0).map(|hz| (hz, power(samples, hz)));
    powers.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

fn onset_s(samples: &[Stereo]) -> f64 {
    samples.iter().position(|it| it[0].abs() + it[1].abs() > 1e-5).unwrap() as f64 / f64::from(RATE)
}

#[test]
fn a_further_blast_is_later_fainter_and_duller_and_on_its_own_side() {
    let [near, far] = [(343, 1.5), (-1029, 3.5)].map(|(east, arrival)| {
        let scene = format!("(terrain: (source: Flat(size: 4096)), events: [(time: 0.5, action: Explosion(at: ({east}, 0)))])");
        let samples = heard_at_centre(&scene, arrival + 0.6);
        assert!((onset_s(&samples) - arrival).abs() < 0.001, "{}", onset_s(&samples));
        during(&samples, arrival, 0.5).to_vec()
    });
    assert!(
        loudness(&near, 1) > 3.0 * loudness(&near, 0)
            && loudness(&far, 0) > 3.0 * loudness(&far, 1)
    );
    // Three times the distance, less the source's own size, and what the air takes.
    assert!((2.4..3.5).contains(&(loudness(&near, 1) / loudness(&far, 0))));
    assert!(brightness(&near) > 5.0 * brightness(&far));
}

#[test]
fn a_listener_who_drives_at_a_blast_meets_its_sound_on_the_way() {
    let mut state = world("(events: [(action: Explosion(at: (0, 786), charge: 100))])");
    let samples = heard(&mut state, 2.5, |state| DVec3::NEG_Z * 50.0 * state.time());
    assert!((onset_s(&samples) - 786.0 / (343.0 + 50.0)).abs() < 0.005);
}

#[test]
fn an_engines_note_is_its_firing_rate() {
    // Idling at 800, 700 and 900 rpm, each cylinder fires once in two turns.
    for (kind, firing_hz) in [
        ("Jeep", 4.0 * 800.0 / 120.0),
        ("Truck", 6.0 * 700.0 / 120.0),
        ("Tank", 12.0 * 900.0 / 120.0),
    ] {
        let samples = heard_at_centre(
            &format!("(vehicles: [(kind: {kind}, at: (0, 9), driver: Player)])"),
            2.0,
        );
        let harmonic = pitch_hz(during(&samples, 1.0, 1.0)) / firing_hz;
        assert!(
            (harmonic - harmonic.round()).abs() < 0.02 && (0.9..4.1).contains(&harmonic),
            "{kind}: {harmonic}"
        );
    }
    // In top gear the jeep does 27 m/s at 4,200 rpm.
    let mut state = world(
        "(terrain: (soil: Rock), vehicles: [(at: (0, -500), driver: Route(points: [(0, 1000)], speed: 20))])",
    );
    state.run_until(20.0);
    let mut passing = state.clone();
    let aboard = pitch_hz(during(
        &heard(&mut state, 21.0, |state| state.vehicles[0].position() + DVec3::X),
        0.5,
        0.5,
    ));
    let speed_m_s = state.vehicles[0].speed_m_s();
    assert!((aboard - 4.0 * 4200.0 / 120.0 * speed_m_s / 27.0).abs() < 1.0, "{aboard}");
    let ahead = pitch_hz(during(
        &heard(&mut passing, 21.0, |_| state.vehicles[0].position() + DVec3::NEG_Z * 30.0),
        0.5,
        0.5,
    ));
    assert!((ahead - aboard * 343.0 / (343.0 - speed_m_s)).abs() < 1.0, "{ahead}");
}

#[test]
fn a_parked_vehicle_is_silent_and_a_barrage_does_not_clip() {
    assert_eq!(loudness(&heard_at_centre("(vehicles: [(at: (0, 9))])", 1.0), 0), 0.0);
    let barrage =
        "(events: [(action: Explosion(height: 40, charge: 900), scatter: (count: 200, over: 1))])";
    let samples = heard_at_centre(barrage, 1.5);
    assert!(loudness(&samples, 0) > 0.1 && samples.as_flattened().iter().all(|it| it.abs() < 1.0));
    assert!(samples == heard_at_centre(barrage, 1.5));
}

#[test]
fn water_and_masonry_are_heard_falling_after_the_bang() {
    let scene = |more: &str, height: i32| {
        format!("({more} events: [(action: Explosion(at: (0, 30), height: {height}, charge: 60))])")
    };
    let hiss = |scene: String, from: f64| {
        let samples = heard_at_centre(&scene, from + 1.0);
        (0..50)
            .map(|k| power(during(&samples, from, 1.0), 2000.0 + 20.0 * f64::from(k)))
            .sum::<f64>()
    };
    assert!(hiss(scene("sea: (level: 20),", -3), 4.0) > 100.0 * hiss(scene("", 5), 4.0));
    assert!(
        hiss(scene("buildings: [(at: (0, 30), storeys: 2)],", 5), 3.0)
            > 10.0 * hiss(scene("", 5), 3.0)
    );
}
