//! A great exercise taken in over loopback in real time, and a large capture read beside `tshark`.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/suite/dis/wire.rs"]
mod wire;

use anyhow::{Result, ensure};
use glam::dvec3;
use sandtable::dis::{Addresses, Capture, Exercise, Membership, Survey};
use sandtable::physics::TICK_S;
use sandtable::remote::Count;
use sandtable::world::Input;
use std::net::UdpSocket;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const ENTITIES: usize = 10_000;
const PDUS_PER_S: f64 = 50_000.0;
const LIVE_PDUS: usize = 500_000;
const CAPTURED_PDUS: usize = 200_000;
const SCENE: &str = "(terrain: (source: Hills(size: 4000), origin: (48, 11)))";

/// Each tank in turn, with its turret turning, as it drives round a circle of its own.
fn pdus(count: usize) -> Vec<(f64, Vec<u8>)> {
    let pdu = |k: usize| {
        let (number, stamp_s) = (k % ENTITIES, k as f64 / PDUS_PER_S);
        let angle_rad = number as f64 + 0.2 * stamp_s;
        let (sin, cos) = angle_rad.sin_cos();
        let centre = 30.0 * dvec3((number % 100) as f64 - 50.0, (number / 100) as f64 - 50.0, 0.0);
        let tank = wire::Entity {
            number: number as u16,
            force: 1 + (number % 2) as u8,
            at: centre + 40.0 * dvec3(-cos, sin, 0.0),
            heading_deg: angle_rad.to_degrees(),
            velocity: 8.0 * dvec3(sin, cos, 0.0),
            acceleration: 1.6 * dvec3(cos, -sin, 0.0),
            spin: dvec3(0.0, 0.0, 0.2),
            algorithm: 4,
            stamp_s,
            parts: vec![(4107, 0.3 * stamp_s as f32), (4429, 0.1)],
            ..wire::Entity::default()
        };
        (stamp_s, wire::Origin(48.0, 11.0).state(&tank))
    };
    (0..count).map(pdu).collect()
}

fn sleep_until(start: Instant, time_s: f64) {
    std::thread::sleep(Duration::from_secs_f64(time_s).saturating_sub(start.elapsed()));
}

/// The sender shares the same cores.
pub fn exercise() -> Result<()> {
    let (mut state, pdus) = (Input::from_text("dis", SCENE)?.load()?.state, pdus(LIVE_PDUS));
    let (peer, own) =
        (UdpSocket::bind("127.0.0.1:0")?, UdpSocket::bind("127.0.0.1:0")?.local_addr()?);
    let membership = Membership { exercise: 1, site: 1, application: 1, version: 7 };
    let addresses = Addresses { send: peer.local_addr()?, listen: Some(own) };
    let mut exercise = Exercise::join(addresses, membership, &state)?;
    let start = Instant::now();
    let sender = std::thread::spawn(move || {
        for burst in pdus.chunks(50) {
            sleep_until(start, burst[0].0);
            burst.iter().for_each(|(_, pdu)| _ = peer.send_to(pdu, own));
        }
        start.elapsed().as_secs_f64()
    });
    let (mut times_ms, mut is_last) = (Vec::new(), false);
    while !is_last {
        is_last = sender.is_finished();
        sleep_until(start, (times_ms.len() + 1) as f64 * TICK_S);
        let started = Instant::now();
        // The window keeps a snapshot of each tick, so what moves must be copied.
        let _snapshot = state.clone();
        let heard = exercise.exchange(&state);
        state.tick(heard.as_slice());
        times_ms.push(started.elapsed().as_secs_f64() * 1e3);
    }
    let (elapsed_s, sending_s) =
        (start.elapsed().as_secs_f64(), sender.join().expect("it only sends"));
    times_ms.sort_by(f64::total_cmp);
    println!(
        "| entities | PDUs a second | sent | lost | ticks a second | tick, mean | p99 | worst |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    println!(
        "| {} | {:.0} | {LIVE_PDUS} | {} | {:.1} | {:.1} ms | {:.1} ms | {:.1} ms |",
        state.remotes.all().len(),
        LIVE_PDUS as f64 / sending_s,
        LIVE_PDUS as u64 - state.remotes.tally[Count::Pdus],
        times_ms.len() as f64 / elapsed_s,
        times_ms.iter().sum::<f64>() / times_ms.len() as f64,
        times_ms[times_ms.len() * 99 / 100],
        times_ms[times_ms.len() - 1],
    );
    Ok(())
}

/// Both read every PDU's fields. `tshark` prints nothing, as its filter matches none.
pub fn capture() -> Result<()> {
    let (file, bytes) = (tempfile::NamedTempFile::new()?, wire::pcap(pdus(CAPTURED_PDUS)));
    std::fs::write(&file, &bytes)?;
    let started = Instant::now();
    let survey = Survey::of(&Capture::read(file.path())?, None);
    let ours_s = started.elapsed().as_secs_f64();
    ensure!(survey.entity_count == ENTITIES);
    let tshark_s = |filter: &str, path| -> Result<f64> {
        let (started, mut tshark) = (Instant::now(), Command::new("tshark"));
        tshark.args(["-n", "-Y", filter, "-r"]).arg(path).stderr(Stdio::null());
        ensure!(tshark.status()?.success(), "tshark failed");
        Ok(started.elapsed().as_secs_f64())
    };
    let empty = tempfile::NamedTempFile::new()?;
    std::fs::write(&empty, wire::pcap([]))?;
    let filter = "dis.entity_location.x == 0";
    let theirs_s = tshark_s(filter, file.path())? - tshark_s(filter, empty.path())?;
    println!("| PDUs | file | Sandtable | tshark, less its start | ratio |\n|---|---|---|---|---|");
    let (megabytes, ratio) = (bytes.len() / 1_000_000, theirs_s / ours_s);
    println!(
        "| {CAPTURED_PDUS} | {megabytes} MB | {ours_s:.2} s | {theirs_s:.2} s | {ratio:.0}× |"
    );
    Ok(())
}
