//! Live exercises on loopback, with another copy and with independent peers.

use super::wire::pcap;
use crate::program::{Folder, number};
use glam::{DVec3, Vec3Swizzles, dvec3};
use sandtable::dis::{Addresses, Exercise, Membership};
use sandtable::world::{Command, Input, State};
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, Stdio};
use std::time::Duration;

const SCENE: &str = r#"(
    terrain: (source: Bumpy(size: 400, cell: 20, amplitude: 1), origin: ORIGIN),
    vehicles: [(name: "jeep", heading: 200), (name: "tank", kind: Tank, at: (90, 60), heading: 75)],
    events: [
        (action: Drive(vehicle: "jeep", throttle: 1, steer: 0.3)),
        (action: Drive(vehicle: "tank", joints: (1, 1, 0, 0))),
        (time: 1, action: Explosion(at: (-60, 40), charge: 27)),
    ],
)"#;

fn scene(latitude: f64) -> String {
    SCENE.replace("ORIGIN", &format!("({latitude}, 151.2)"))
}

/// A socket of the test's own, on a port that was free.
fn socket() -> (UdpSocket, SocketAddr) {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
    let address = socket.local_addr().unwrap();
    (socket, address)
}

/// A copy that has opened its sockets.
fn joined(folder: &Folder, arguments: &str) -> Child {
    let mut command = folder.command(&format!("simulate scene.ron {arguments}"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert!(line.starts_with("Exercise"), "{line}");
    child
}

fn report(child: Child) -> Value {
    serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn two_copies_share_a_port_by_broadcast_unicast_or_multicast_and_see_each_others_vehicles() {
    let folder = Folder::with_scene(&scene(48.0));
    for to in
        ["127.255.255.255:PORT", "127.0.0.1:PORT", "239.1.2.3:PORT --dis-listen 127.0.0.1:PORT"]
    {
        let port = socket().1.port();
        let arguments = format!("--until 3 --dis {}", to.replace("PORT", &port.to_string()));
        let copies = [(); 2].map(|()| joined(&folder, &arguments));
        let bound = std::fs::read_to_string("/proc/net/udp").unwrap();
        assert!(!bound.contains(&format!("00000000:{port:04X}")), "it listens on every interface");
        for report in copies.map(report) {
            let vehicles = report["vehicles"].as_array().unwrap();
            assert_eq!(
                Vec::from_iter(vehicles.iter().map(|it| &it["name"])),
                ["jeep", "tank", "jeep", "tank"]
            );
            assert_eq!(report["explosions"].as_array().unwrap().len(), 1);
        }
    }
}

#[test]
fn two_copies_that_both_set_off_explosions_end_with_the_same_craters() {
    let start = Input::from_text("scene", &scene(-41.0)).unwrap().load().unwrap().state;
    let addresses = [socket(), socket()].map(|(_, address)| address);
    let mut copies = [0, 1].map(|k| {
        let membership =
            Membership { exercise: 3, site: 1, application: k as u16 + 1, version: 6 + k as u8 };
        let addresses = Addresses { send: addresses[1 - k], listen: Some(addresses[k]) };
        (Exercise::join(addresses, membership, &start).unwrap(), start.clone())
    });
    let clicks = [dvec3(50.0, -2.5, 50.0), dvec3(-50.0, 1.2, 80.0)];
    let is_done = |state: &State| state.ticks >= 90 && state.blasts.len() >= 3;
    while !copies.iter().all(|(_, state)| is_done(state)) {
        for ((exercise, state), position) in copies.iter_mut().zip(clicks) {
            let click =
                (state.ticks == 5).then_some(Command::Explode { position, charge_kg: 12.5 });
            let commands = Vec::from_iter(click.into_iter().chain(exercise.exchange(state)));
            state.tick(&commands);
            assert!(state.ticks < 3000, "a detonation never came");
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    let [(_, ours), (_, theirs)] = &copies;
    assert_eq!([ours.blasts.len(), theirs.blasts.len()], [3, 3]);
    for blast in ours.blasts.iter() {
        assert!(ours.terrain.height(blast.position.xz()) < blast.ground_m - 0.02);
        for k in 0..400 {
            let xz = blast.position.xz()
                + 0.4 * glam::dvec2(f64::from(k % 20 - 10), f64::from(k / 20 - 10));
            assert!((ours.terrain.height(xz) - theirs.terrain.height(xz)).abs() < 0.003);
        }
    }
    let twin = theirs.vehicle_of(&theirs.remotes.all()[1]);
    assert!(twin.position().distance(ours.vehicles[1].position()) < 0.1 && twin.size_m().z == 7.6);
    assert!(twin.joint_angles_rad().all(|angle| angle > 0.1));
}

/// What a copy sends while it runs for so long.
fn overheard(folder: &Folder, arguments: &str) -> Vec<Vec<u8>> {
    let ((socket, address), own) = (socket(), socket().1);
    let mut child = joined(folder, &format!("--dis {address} --dis-listen {own} {arguments}"));
    let (mut buffer, mut datagrams) = ([0; 2000], Vec::new());
    loop {
        match socket.recv(&mut buffer) {
            Ok(length) => datagrams.push(buffer[..length].to_vec()),
            Err(_) if child.try_wait().unwrap().is_some() => return datagrams,
            Err(_) => {}
        }
    }
}

#[test]
fn a_parked_vehicle_is_sent_on_joining_at_each_heartbeat_and_on_leaving() {
    let start = Input::from_text("scene", "(vehicles: [(suspension: ThreeWheel)])").unwrap().load();
    let (mut state, (socket, send)) = (start.unwrap().state, socket());
    let membership = Membership { exercise: 1, site: 1, application: 1, version: 7 };
    let addresses = Addresses { send, listen: Some(self::socket().1) };
    let mut exercise = Exercise::join(addresses, membership, &state).unwrap();
    while state.time() < 11.0 {
        exercise.exchange(&state);
        state.tick(&[]);
    }
    exercise.leave(&state);
    assert_eq!(std::iter::from_fn(|| socket.recv(&mut [0; 200]).ok()).count(), 4);
}

#[test]
#[ignore = "needs tshark"]
fn tshark_decodes_all_that_we_send_in_both_versions() {
    let folder = Folder::with_scene(&scene(48.0));
    for version in [6, 7] {
        let sent =
            overheard(&folder, &format!("--until 1.5 --dis-version {version} --dis-exercise 5"));
        std::fs::write(folder.path("sent.pcap"), pcap(sent.iter().map(|it| (0.0, it.clone()))))
            .unwrap();
        let mut tshark = std::process::Command::new("tshark");
        let decoded =
            tshark.args(["-V", "-O", "dis", "-r"]).arg(folder.path("sent.pcap")).output().unwrap();
        let decoded = String::from_utf8(decoded.stdout).unwrap();
        assert!(!decoded.contains("Malformed") && !decoded.contains("Expert Info"), "{decoded}");
        let count = |words: &str| decoded.matches(words).count();
        assert_eq!(
            (count("PDU type: Entity State"), count("PDU type: Detonation")),
            (sent.len() - 1, 1)
        );
        assert!(count("Marking: jeep") > 2 && count("Marking: tank") > 2);
        assert!(sent.iter().all(|pdu| pdu[..2] == [version, 5]));
    }
}

/// Sends an aircraft 0.001° north-east of the origin, and prints the last that it hears of each thing.
const OPENDIS: &str = r#"
import io, json, math, socket, sys
from opendis import dis7
from opendis.DataOutputStream import DataOutputStream
from opendis.PduFactory import createPdu
from opendis.RangeCoordinates import GPS
gps, peer = GPS(), socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
peer.bind(("127.0.0.1", 0))
print(peer.getsockname()[1], flush=True)
pdu = dis7.EntityStatePdu(entityAppearance=0, capabilities=0)
pdu.pduStatus, pdu.entityID.entityID, pdu.entityType.entityKind, pdu.entityType.domain = 0, 7, 1, 2
pdu.pduType, pdu.protocolFamily, pdu.exerciseID = 1, 1, 1
pdu.marking.setString("PYTHON")
at, turn = pdu.entityLocation, pdu.entityOrientation
radians = [math.radians(angle) for angle in (LATITUDE + 0.001, 151.201, -20, 10, 250)]
at.x, at.y, at.z, turn.psi, turn.theta, turn.phi = gps.llarpy2ecef(*radians[:2], 80, *radians[2:])
out, heard = io.BytesIO(), {}
pdu.serialize(DataOutputStream(out))
peer.settimeout(60)
while True:
    it = createPdu(peer.recv(2000))
    peer.sendto(out.getvalue(), ("127.0.0.1", PORT))
    if it.pduType == 3:
        heard["burst"] = gps.ecef2lla((it.location.x, it.location.y, it.location.z))
        continue
    at, turn = it.entityLocation, it.entityOrientation
    lat, lon, alt, *angles = gps.ecef2llarpy(at.x, at.y, at.z, turn.psi, turn.theta, turn.phi)
    heard[it.marking.charactersString()] = [math.degrees(lat), math.degrees(lon), alt, *map(math.degrees, angles)]
    if it.entityAppearance >> 21 & 1 and it.marking.charactersString() == "tank":
        break
print(json.dumps(heard))
"#;

/// Whether a thing in a report is within 10 cm and 0.5° of a latitude, longitude and height, and
/// perhaps a roll, pitch and heading.
fn agrees(ours: &Value, theirs: &[f64]) -> bool {
    let at = [&ours["latitude"], &ours["longitude"], &ours["position"][2]].map(number);
    let apart_m = (DVec3::from(at) - DVec3::from_slice(theirs)) * dvec3(111_200.0, 111_200.0, 1.0);
    let mut angles = ["roll", "pitch", "heading"].into_iter().zip(&theirs[3..]);
    apart_m.length() < 0.1
        && angles.all(|(name, theirs)| {
            ((number(&ours[name]) - theirs + 540.0) % 360.0 - 180.0).abs() < 0.5
        })
}

#[test]
#[ignore = "needs Python's opendis"]
fn opendis_and_we_agree_both_ways_north_and_south_of_the_equator() {
    for latitude in [61.5, -33.9] {
        let (folder, own) = (Folder::with_scene(&scene(latitude)), socket().1);
        let script = OPENDIS
            .replace("LATITUDE", &latitude.to_string())
            .replace("PORT", &own.port().to_string());
        let mut python = folder.python(&script).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(python.stdout.take().unwrap()).lines().map(Result::unwrap);
        let port = lines.next().unwrap();
        let ours = folder.json(&format!(
            "simulate scene.ron --until 2 --dis 127.0.0.1:{port} --dis-listen {own}"
        ));
        let theirs: std::collections::BTreeMap<String, Vec<f64>> =
            serde_json::from_str(&lines.next().unwrap()).unwrap();
        assert!(python.wait().unwrap().success());
        let [jeep, tank, remote] = [0, 1, 2].map(|k| &ours["vehicles"][k]);
        assert!(
            agrees(jeep, &theirs["jeep"]) && agrees(tank, &theirs["tank"]),
            "{ours}, {theirs:?}"
        );
        assert!(agrees(&ours["explosions"][0], &theirs["burst"]));
        assert!(agrees(remote, &[latitude + 0.001, 151.201, 80.0, -20.0, 10.0, 250.0]), "{remote}");
        assert_eq!(remote["name"], "PYTHON");
    }
}

#[test]
fn a_bad_address_or_a_port_that_is_kept_is_refused_with_the_remedy() {
    let (folder, (_kept, address)) = (Folder::with_scene("()"), socket());
    assert!(
        folder
            .fails("simulate scene.ron --until 1 --dis 127.0.0.1", 2)
            .contains("an address and a port")
    );
    assert!(
        folder
            .fails(&format!("simulate scene.ron --until 1 --dis {address}"), 1)
            .contains("--dis-listen")
    );
    folder.fails("simulate scene.ron --until 1 --dis-site 4", 2);
}
