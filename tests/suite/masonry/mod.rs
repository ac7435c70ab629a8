//! Buildings, what blasts and gravity do to them, and the rubble that is left.

mod anatomy;
mod breaking;
mod dropped;
mod export;
mod measure;
mod modelled;
mod oddities;
mod rough;
mod rubble;

use crate::world::world;
use glam::{DVec3, Vec3Swizzles};
use sandtable::world::{Command, State};

/// Buildings on a plain at height 0.
fn plain(buildings: &str) -> State {
    world(&format!("(terrain: (source: Flat(size: 512)), buildings: [{buildings}])"))
}

/// Sets off a charge at `[east, north, up]`, and runs on for so many seconds.
fn blast(state: &mut State, [east, north, up]: [f64; 3], charge_kg: f64, span_s: f64) {
    state.tick(&[Command::Explode { position: DVec3::new(east, up, -north), charge_kg }]);
    state.run_until(state.time() + span_s);
}

/// No volume is lost or made, and all that has fallen is at rest above the ground.
fn assert_settled(state: &State, case: &str) {
    let buildings = state.town.buildings().iter();
    let lost_m3: f64 = buildings.map(|each| each.volume_m3() - each.standing_volume_m3()).sum();
    let mut fallen_m3 = 0.0;
    for fragment in state.debris.fragments() {
        let at = fragment.pose().position;
        assert!(fragment.pose().rotation.is_normalized(), "{case}");
        assert!(at.y >= state.terrain.height(at.xz()) - 0.06, "{case}: one is buried at {at}");
        assert_eq!(fragment.velocity(), DVec3::ZERO, "{case}: one moves at {at}");
        fallen_m3 += measure::volume_m3(fragment);
    }
    assert!(state.debris.is_at_rest(), "{case}");
    assert!((fallen_m3 - lost_m3).abs() <= 0.01 * lost_m3, "{case}: {fallen_m3} of {lost_m3} m³");
}
