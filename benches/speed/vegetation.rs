//! What plants add to a frame, while the eye moves at a jeep's speed. Frames with and without them
//! take turns, so that both see the same machine.

use anyhow::Result;
use glam::{DVec3, UVec2};
use sandtable::camera::Rig;
use sandtable::render::{Class, Frame, Gpu, Offscreen, Quality, Settings};
use sandtable::world::{Input, State};
use std::time::Instant;

const SCENE: &str = r#"(seed: 4, terrain: (source: Hills(size: 4096, relief: 120), vegetation: 0.4),
    cameras: [
        (name: "meadow", at: (-200, 100), height: 3, look_at: (-203, 97), look_height: 2.3),
        (name: "from the air", at: (0, -100), height: 30, look_at: (60, 0), look_height: 12),
        (name: "edge of a wood", at: (200, -100), height: 3, look_at: (203, -97), look_height: 2.3),
    ])"#;
/// 54 km/h at 30 frames a second.
const STEP_M: f64 = 0.5;

pub fn run() -> Result<()> {
    let (state, gpu) = (Input::from_text("vegetation", SCENE)?.load()?.state, Gpu::headless()?);
    println!(
        "{}\n\n| picture | view | without | plants add | at worst | processor's share |",
        gpu.name()
    );
    println!("|---|---|---|---|---|---|");
    for (quality, size, frames) in
        [(Quality::Low, UVec2::new(1280, 720), 40), (Quality::High, UVec2::new(640, 480), 8)]
    {
        let new = |hidden| {
            Offscreen::new(&gpu, &state, Settings { hidden, ..Settings::of(quality) }, size)
        };
        let mut pair = [new(vec![Class::Vegetation])?, new(Vec::new())?];
        for camera in &state.scenario.cameras {
            let times =
                drive(&gpu, &mut pair, &state, Rig::named(&state, &camera.name)?, size, frames)?;
            let sorted = |of: &dyn Fn(&[[f64; 2]; 2]) -> f64| {
                let mut values = Vec::from_iter(times.iter().map(of));
                values.sort_by(f64::total_cmp);
                values
            };
            let added = sorted(&|[without, with]| with[1] - without[1]);
            println!(
                "| {quality:?}, {}x{} | {} | {:.1} ms | {:.1} ms | {:.1} ms | {:.2} ms |",
                size.x,
                size.y,
                camera.name,
                sorted(&|[without, _]| without[1])[frames / 2],
                added[frames / 2],
                added[frames - 1],
                sorted(&|[without, with]| with[0] - without[0])[frames / 2],
            );
        }
    }
    Ok(())
}

/// For each frame and each renderer, the milliseconds until it was submitted and until it was done.
fn drive(
    gpu: &Gpu,
    pair: &mut [Offscreen; 2],
    state: &State,
    rig: Rig,
    size: UVec2,
    frames: usize,
) -> Result<Vec<[[f64; 2]; 2]>> {
    let (mut view, mut times) = (rig.view(state, size), vec![[[0.0; 2]; 2]; frames + 1]);
    for frame in &mut times {
        view.pose.position += (view.pose.rotation * DVec3::NEG_Z).with_y(0.0).normalize() * STEP_M;
        for (offscreen, [submitted, done]) in pair.iter_mut().zip(frame) {
            let started = Instant::now();
            offscreen.start(&Frame::at(state, view))?;
            *submitted = started.elapsed().as_secs_f64() * 1e3;
            gpu.finish()?;
            *done = started.elapsed().as_secs_f64() * 1e3;
        }
    }
    // The first frame makes all that is kept.
    Ok(times.split_off(1))
}
