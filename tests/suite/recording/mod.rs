//! Recordings: that they play what happened, carry on, and survive what befalls files.

mod commands;
mod damage;
mod names;
mod replay;
mod rewind;
mod versions;

use crate::program::Folder;
use glam::DVec3;
use sandtable::physics::Pose;
use sandtable::remote::{Appearance, EntityId, Fix, Force, Identity, Marking, News, Reckoning};
use sandtable::run::Run;
use sandtable::world::{Command, Input, State};

/// Something for every part of the state: ruts, a trench, craters, a ruin with rubble that a second
/// blast throws again, a model as a building and as props, falling trees, dust and a wake.
const EVERYTHING: &str = r#"(
    seed: 4,
    sea: (level: -3),
    terrain: (source: Coast(size: 256, relief: 6, depth: 12), vegetation: 1, origin: (54.3, 10.1)),
    roads: [(path: [(-60, -25), (60, -25)])],
    buildings: [
        (name: "hut", at: (8, -40), heading: 180, size: (4, 3), fragment_size: 0.8),
        (name: "box", at: (-30, -40), size: (2, 2), model: "cube.obj", fragment_size: 0.8),
    ],
    props: [(model: "cube.obj", at: (-27, -44), length: 0.8), (model: "cube.obj", at: (40, -90), length: 1)],
    vehicles: [
        (name: "jeep", at: (-8, -70), driver: Player),
        (name: "tank", kind: Tank, at: (30, -70), driver: Route(points: [(30, -60), (40, -30)])),
        (name: "boat", kind: Boat, at: (20, 60), driver: Route(points: [(20, 120)])),
    ],
    cameras: [(name: "lane", at: (0, -85), height: 14, look_at: (0, -30))],
    events: [
        (time: 0, action: Explosion(at: (-14, -50), charge: 2)),
        (time: 0.2, action: Drive(vehicle: "jeep", throttle: 1, steer: -0.1)),
        (time: 0.3, action: Trench(path: [(5, -58), (10, -56)])),
        (time: 1, action: Explosion(at: (8, -42), height: 1, charge: 10)),
        (time: 1.4, action: Explosion(at: (-29, -42), height: 0.5, charge: 5)),
        (time: 1.5, action: Explosion(at: (-20, 50), height: -2, charge: 30)),
        (time: 2.2, action: Explosion(at: (90, -60), height: 6, charge: 200)),
        (time: 3.3, action: Drive(vehicle: "jeep", brake: 1)),
        (time: 4.5, action: Explosion(at: (8, -40), charge: 10)),
    ],
)"#;
const CUBE: &str = "mtllib cube.mtl\nusemtl red
    v 0 0 0\nv 2 0 0\nv 0 2 0\nv 2 2 0\nv 0 0 2\nv 2 0 2\nv 0 2 2\nv 2 2 2
    f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
const LAST_TICK: u64 = 390;

fn folder() -> Folder {
    let folder = Folder::with_scene(EVERYTHING);
    std::fs::write(folder.path("cube.obj"), CUBE).unwrap();
    std::fs::write(folder.path("cube.mtl"), "newmtl red\nKd 0.8 0.1 0.1\n").unwrap();
    folder
}

fn scene(folder: &Folder) -> Run {
    Input::open(&folder.path("scene.ron")).unwrap().load().unwrap().into()
}

/// Another simulator's tank drives in at 0.5 s, is set alight at 2.5 s, and leaves at 5.2 s.
fn news(tick: u64) -> Vec<Command> {
    let appearance = match tick {
        30 => 0,
        150 => Appearance::FLAMING,
        312 => Appearance::DEACTIVATED,
        _ => return Vec::new(),
    };
    let (marking, stamp_s) = (Marking::new(b"GUEST"), State::time_of(tick));
    let identity =
        Identity { marking, force: Force::Opposing, entity_type: [1, 1, 222, 1, 0, 0, 0] };
    let fix = Fix {
        id: EntityId([1, 2, 3]),
        stamp_s,
        identity: Some((identity, Reckoning { algorithm: 2, ..Reckoning::default() })),
        appearance: Appearance(appearance),
        pose: Pose { position: DVec3::new(-50.0 + stamp_s, 0.0, 25.0), ..Pose::default() },
        velocity: DVec3::X * 3.0,
        ..Fix::default()
    };
    vec![Command::Hear(News { fixes: vec![fix], ..News::default() })]
}

/// Every state of a run, from the one that it is at to a tick.
fn live(run: &mut Run, last_tick: u64) -> Vec<State> {
    let mut states = vec![run.state().clone()];
    while run.state().ticks < last_tick {
        run.step(&news(run.state().ticks + 1)).unwrap();
        states.push(run.state().clone());
    }
    states
}

/// A folder that holds only `run.mcap`, and the states that were recorded in it.
fn recorded() -> (Folder, Vec<State>) {
    let folder = folder();
    let mut run = scene(&folder);
    run.record(Some(&folder.path("run.mcap"))).unwrap();
    let states = live(&mut run, LAST_TICK);
    run.finish().unwrap();
    for name in ["scene.ron", "cube.obj", "cube.mtl"] {
        std::fs::remove_file(folder.path(name)).unwrap();
    }
    (folder, states)
}

/// Checks what is thinned against its limits, and all else by the hash of the state.
fn assert_matches(played: &State, live: &State) {
    let tick = live.ticks;
    assert_eq!((played.ticks, played.debris.count()), (tick, live.debris.count()));
    for (played, live) in played.debris.fragments().zip(live.debris.fragments()) {
        assert_eq!(played.shape().probes(), live.shape().probes());
        for corner in live.shape().probes().iter().map(|probe| probe.as_dvec3()) {
            let error_m = played.pose().point(corner).distance(live.pose().point(corner));
            assert!(error_m < 0.05, "a fragment is {error_m} m out at tick {tick}");
        }
    }
    assert_eq!(played.debris.is_at_rest(), live.debris.is_at_rest());
    assert_eq!(played.every_vehicle().count(), live.every_vehicle().count(), "at tick {tick}");
    for ((id, played), (live_id, live)) in played.every_vehicle().zip(live.every_vehicle()) {
        assert_eq!(
            (id, played.name(), played.wrecked_at()),
            (live_id, live.name(), live.wrecked_at())
        );
        assert!(played.velocity().distance(live.velocity()) < 0.1);
        for (played, live) in played.part_poses().iter().zip(live.part_poses()) {
            let error_m = played.position.distance(live.position);
            assert!(error_m < 0.02, "a vehicle's part is {error_m} m out at tick {tick}");
        }
    }
    let guises = |state: &State| state.remotes.all().iter().map(|it| it.guise).collect::<Vec<_>>();
    assert_eq!((guises(played), played.remotes.tally), (guises(live), live.remotes.tally));
    let (ours, theirs) = (played.terrain.edits(), live.terrain.edits());
    let is_same =
        |tile| ours.tile(tile).unwrap_or_default() == theirs.tile(tile).unwrap_or_default();
    assert!(ours.changed_since(theirs).into_iter().all(is_same), "the ground at tick {tick}");

    let mut rest = played.clone();
    (rest.terrain, rest.debris) = (live.terrain.clone(), live.debris.clone());
    (rest.vehicles, rest.remotes) = (live.vehicles.clone(), live.remotes.clone());
    assert_eq!(rest.hash(), live.hash(), "some field of the state is not recorded, at tick {tick}");
}
