//! What sound costs, as a share of one core.

use anyhow::Result;
use sandtable::camera::Rig;
use sandtable::render::Frame;
use sandtable::sound::Track;
use sandtable::world::Input;
use std::hint::black_box;
use std::time::{Duration, Instant};

const SPAN_S: f64 = 10.0;
const JEEP: &str = "(vehicles: [(driver: Route(points: [(0, 900)]))])";
const BARRAGE: &str = "(vehicles: [(driver: Route(points: [(0, 900)]), scatter: (count: 20))],
    buildings: [(at: (0, 100), storeys: 2, scatter: (count: 20, radius: 90))],
    events: [(action: Explosion(at: (0, 100), charge: 80), scatter: (count: 100, radius: 90, over: 10))])";

pub fn run() -> Result<()> {
    println!("\nSound for {SPAN_S} s, heard at every tick: share of one core");
    for (name, text) in [("a jeep", JEEP), ("20 jeeps, 20 houses, 100 shells", BARRAGE)] {
        let mut state = Input::from_text(name, text)?.load()?.state;
        let (mut rig, mut track, mut taken) =
            (Rig::default_for(&state), Track::default(), Duration::ZERO);
        while state.time() < SPAN_S {
            state.tick(&[]);
            rig.follow(&state);
            let listener = Frame::at(&state, rig.view(&state, glam::UVec2::ONE)).listener();
            let started = Instant::now();
            black_box(track.up_to(&state, listener));
            taken += started.elapsed();
        }
        println!("{name:<34}{:>6.2}%", 100.0 * taken.as_secs_f64() / SPAN_S);
    }
    Ok(())
}
