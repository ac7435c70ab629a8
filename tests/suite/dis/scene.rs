//! How remote entities look, and what they do to the world.

use super::wire::{AIRCRAFT, Entity, pcap};
use super::{HERE, Listener};
use crate::program::Folder;
use glam::{DVec2, DVec3, Vec3Swizzles, dvec3};
use sandtable::world::{Cause, Input};

#[test]
fn tanks_stand_on_our_ground_ships_float_on_our_sea_and_aircraft_fly_where_they_say() {
    let mut world = Listener::on("Coast(size: 1000, relief: 40, depth: 20)", "sea: (waves: 0)");
    let at = |number, kind, north| Entity {
        number,
        kind,
        at: dvec3(20.0, north, 75.0),
        heading_deg: 50.0,
        ..Entity::default()
    };
    let entities = [at(1, [1, 1, 0, 1], -250.0), at(2, [1, 3, 0, 7], 200.0), at(3, AIRCRAFT, 0.0)];
    world.hear(&entities.map(|it| HERE.state(&it)));
    for wheel in world.state.vehicle_of(world.remote(1)).wheel_bottoms() {
        assert!((wheel.y - world.state.terrain.height(wheel.xz())).abs() < 0.1);
    }
    assert!(world.place(1).xy().distance(DVec2::new(20.0, -250.0)) < 0.02);
    assert!(world.place(2).z.abs() < 0.01);
    assert!((world.place(3).z - 75.0).abs() < 0.01);
}

#[test]
fn a_remote_tank_leaves_two_tracks_and_an_aircraft_none() {
    let mut world = Listener::new();
    let tank = Entity { velocity: dvec3(0.0, 8.0, 0.0), ..Entity::default() };
    let low = Entity { number: 2, kind: AIRCRAFT, at: dvec3(30.0, 0.0, 0.0), ..tank.clone() };
    world.hear(&[HERE.state(&tank), HERE.state(&low)]);
    world.wait(3.0);
    let ruts = |middle_m: f64| {
        let sunk = |k: i32| {
            world.state.terrain.height(DVec2::new(middle_m + 0.05 * f64::from(k), -12.0)) < -0.01
        };
        (-100..100).filter(|&k| sunk(k) && !sunk(k - 1)).count()
    };
    assert_eq!([ruts(0.0), ruts(30.0)], [2, 0]);
}

#[test]
fn a_turret_turns_clockwise_at_its_rate_and_a_gun_rises() {
    let mut world = Listener::new();
    world.see(&Entity { parts: vec![(4107, 0.5), (4108, 0.25), (4429, 0.2)], ..Entity::default() });
    world.wait(2.0);
    let tank = world.state.vehicle_of(world.remote(1));
    let gun = tank.model().parts.iter().position(|part| part.name == "gun").unwrap();
    let aim = tank.part_poses()[gun].rotation * DVec3::NEG_Z;
    assert!(
        (aim.x.atan2(-aim.z) - 1.0).abs() < 0.03 && (aim.y.asin() - 0.2).abs() < 0.001,
        "{aim}"
    );
}

#[test]
fn a_detonation_is_put_by_what_it_struck_and_a_dud_does_nothing() {
    let mut world = Listener::on("Coast(size: 1000, relief: 0, depth: 20)", "");
    // The sender's ground is 30 m above ours.
    world.see(&Entity { at: dvec3(0.0, -200.0, 30.0), ..Entity::default() });
    let burst = |east, north, result| HERE.detonation(dvec3(east, north, 31.0), 27.0, result);
    let (ground, water, entity, air, dud) = (3, 24, 1, 25, 6);
    world.hear(&[
        burst(50.0, -200.0, ground),
        burst(0.0, 200.0, water),
        burst(0.0, -200.0, entity),
        burst(90.0, -200.0, air),
        burst(9.0, -9.0, dud),
    ]);
    let [on_ground, in_water, on_entity, in_air] = world.state.blasts[..] else { panic!() };
    assert_eq!((on_ground.cover_m(), on_ground.charge_kg), (0.0, 27.0));
    assert!(world.state.terrain.height(on_ground.position.xz()) < on_ground.ground_m - 0.5);
    assert!((1.0..4.0).contains(&in_water.cover_m()) && in_water.sea_m.is_some());
    assert!((on_entity.cover_m() + 1.0).abs() < 0.1);
    assert!((in_air.position.y - 31.0).abs() < 0.01);
}

#[test]
fn a_detonation_brings_a_wall_down_and_a_shot_flashes_at_its_firer() {
    let mut world =
        Listener::on("Flat(size: 200)", "buildings: [(kind: Wall, size: (6, 0.3), at: (0, 20))]");
    world.see(&Entity { at: dvec3(0.0, 0.0, 40.0), ..Entity::default() });
    world
        .hear(&[HERE.fire(dvec3(0.0, 5.0, 42.0)), HERE.detonation(dvec3(0.0, 19.0, 0.5), 50.0, 5)]);
    let flash = world.state.puffs.iter().find(|puff| puff.cause == Cause::Muzzle).unwrap();
    assert!(flash.position.distance(dvec3(0.0, 2.0, -5.0)) < 0.01);
    world.wait(1.0);
    assert!(world.state.debris.summary().count > 10);
}

#[test]
fn a_scenarios_rows_come_before_the_built_in_ones_and_the_closest_wins() {
    let rows = r#"dis: (entities: [
        (type: "1:1:222", kind: Jeep),
        (type: "1.1.222.7", model: "assets/boat.3ds", length: 20),
        (type: "1:1:*:6"),
    ], munitions: [(type: "0", charge: 3)])"#;
    let mut world = Listener::on("Flat(size: 200)", rows);
    let kinds = [[1, 1, 225, 1], [1, 1, 222, 1], [1, 1, 222, 7], [1, 1, 225, 6], [5, 1, 0, 0]];
    let mut datagrams = Vec::from_iter(
        (0..)
            .zip(kinds)
            .map(|(number, kind)| HERE.state(&Entity { number, kind, ..Entity::default() })),
    );
    datagrams.push(HERE.detonation(dvec3(50.0, 0.0, 0.0), 0.0, 3));
    world.hear(&datagrams);
    let lengths_m = world.state.remotes.all().iter().map(|remote| {
        let form = &world.state.forms()[remote.form()];
        (!form.is_symbol).then(|| form.vehicle.size_m().z.round())
    });
    assert_eq!(Vec::from_iter(lengths_m), [Some(8.0), Some(3.0), Some(20.0), None, None]);
    assert_eq!(world.state.blasts[0].charge_kg, 3.0);

    let bad = r#"(dis: (entities: [(type: "1:tank"), (type: "1", length: 4), (kind: Tank)]))"#;
    let message = Input::from_text("bad.ron", bad).err().unwrap().to_string();
    for words in ["seven whole numbers", "has no `model`", "`type` is missing", "bad.ron:1:"] {
        assert!(message.contains(words), "{message}");
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_picture_shows_each_force_in_its_colour_and_a_wreck_on_fire() {
    let folder = Folder::with_scene(
        "(terrain: (origin: (-33.9, 151.2), source: Flat(size: 300)), cameras: [(name: \"eye\", height: 4)])",
    );
    let entity = |(number, kind, appearance): (u16, _, u32)| {
        let at = dvec3(12.0 * (f64::from(number) - 2.0), 0.0, 0.0);
        (
            0.0,
            HERE.state(&Entity {
                number,
                force: number as u8,
                kind,
                at,
                appearance,
                ..Entity::default()
            }),
        )
    };
    let entities = [(1, [5, 1, 0, 0], 0), (2, [5, 1, 0, 0], 0), (3, [1, 1, 0, 1], 3 << 3)];
    std::fs::write(folder.path("a.pcap"), pcap(entities.map(entity))).unwrap();
    let picture = |view: &str| {
        folder.succeeds(&format!("render a.pcap --scene scene.ron --at 3 --size 320x180 --quality low --view {view} -o a.png"));
        image::open(folder.path("a.png")).unwrap()
    };
    let (color, labels) = (picture("color").to_rgb8(), picture("labels").to_luma8());
    let is_strongest = |x: u32, channel: usize| {
        let pixels = color.enumerate_pixels().filter(|it| it.0.abs_diff(x) < 12 && it.1 > 70);
        let others = |pixel: [u8; 3]| pixel[1].max(pixel[2 - channel]);
        pixels.filter(|it| it.2[channel].saturating_sub(40) > others(it.2.0)).count() > 15
    };
    assert!(is_strongest(83, 2) && is_strongest(160, 0));
    let sidecar: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.path("a.json")).unwrap()).unwrap();
    for class in ["vehicle", "smoke"] {
        let on_right = labels
            .enumerate_pixels()
            .filter(|it| it.0 > 200 && sidecar["classes"][class] == it.2[0]);
        assert!(on_right.count() > 50, "{class}");
    }
}
