//! The processor's work for a frame's terrain, beside SOAR's for the same frames.

use crate::soar::Soar;
use anyhow::Result;
use clap::ValueEnum;
use glam::{DQuat, DVec2, DVec3, EulerRot, UVec2};
use sandtable::camera::View;
use sandtable::lod::TerrainMesh;
use sandtable::physics::{Pose, TICK_S};
use sandtable::render::{Class, Frame, Gpu, Offscreen, Output, Quality, Settings};
use sandtable::terrain::Rut;
use sandtable::world::{Input, State};
use std::time::{Duration, Instant};

const SIZE: UVec2 = UVec2::new(1920, 1080);
const FRAMES: u32 = 1800;
const SPEED_M_S: f64 = 15.0;
const FASTEST_TURN_DEG_S: f64 = 60.0;
/// Each has 4097 samples a side.
const MAPS: [&str; 3] = [
    "Hills(size: 8192, cell: 2, relief: 700)",
    "Hills(size: 16384, cell: 4, relief: 700)",
    "Hills(size: 40960, cell: 10, relief: 700)",
];

#[derive(Default)]
struct Tally {
    time: Duration,
    triangles: f64,
}

impl Tally {
    fn add(&mut self, time: Duration, triangles: u32) {
        self.time += time / FRAMES;
        self.triangles += f64::from(triangles) / f64::from(FRAMES);
    }

    fn cell(&self) -> String {
        format!("{:.2} ms, {:.0}k", self.time.as_secs_f64() * 1e3, self.triangles / 1e3)
    }
}

/// A drive that swings left and right through a third of a circle each way, 3 m over the ground.
fn drive(state: &State) -> Vec<View> {
    let mut xz = DVec2::new(-900.0, 1200.0);
    let view = |frame: u32| {
        let yaw = 2.0 * FASTEST_TURN_DEG_S.to_radians() * (f64::from(frame) * TICK_S / 2.0).sin();
        xz -= DVec2::from(yaw.sin_cos()) * SPEED_M_S * TICK_S;
        let position = DVec3::new(xz.x, state.terrain.height(xz) + 3.0, xz.y);
        View {
            pose: Pose { position, rotation: DQuat::from_euler(EulerRot::YXZ, yaw, -0.1, 0.0) },
            fov_deg: 50.0,
            size: SIZE,
        }
    };
    (0..=FRAMES).map(view).collect()
}

/// Two tyres, where a chase camera would see them.
fn press_ruts(state: &mut State, before: &View, now: &View) {
    for side_m in [-0.62, 0.62] {
        let [from, to] = [before, now]
            .map(|view| view.pose.point(DVec3::new(side_m, 0.0, -8.0)))
            .map(|point| DVec2::new(point.x, point.z));
        state.terrain.press(&Rut::between(from, to));
    }
}

/// The renderer does all its terrain work for `high`, but draws nothing: drawing is the GPU's.
fn race(gpu: &Gpu, mut state: State, soar: &mut Soar, with_ruts: bool) -> Result<[Tally; 2]> {
    let settings = Settings {
        output: Output::Depth,
        hidden: Class::value_variants().to_vec(),
        ..Settings::of(Quality::High)
    };
    let tolerance_px = settings.tolerance_px;
    let mut offscreen = Offscreen::new(gpu, &state, settings, SIZE)?;
    let views = drive(&state);
    offscreen.draw(&Frame::at(&state, views[0]))?;
    let [mut ours, mut theirs] = [Tally::default(), Tally::default()];
    for [before, view] in views.array_windows() {
        if with_ruts {
            press_ruts(&mut state, before, view);
        }
        let cost = offscreen.draw(&Frame::at(&state, *view))?;
        ours.add(cost.time, cost.triangles);
    }
    // Each runs alone, sends its result to the driver, and has the same frame to disturb its caches.
    let usage = wgpu::BufferUsages::INDEX | wgpu::BufferUsages::COPY_DST;
    let strip = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 1 << 24,
        usage,
        mapped_at_creation: false,
    });
    for view in &views[1..] {
        let started = Instant::now();
        let triangles = soar.refine(view, tolerance_px);
        gpu.queue.write_buffer(&strip, 0, bytemuck::cast_slice(&soar.strip));
        theirs.add(started.elapsed(), triangles);
        offscreen.draw(&Frame::at(&state, views[0]))?;
    }
    Ok([ours, theirs])
}

fn set_up_and_memory(state: &State, soar_set_up: Duration) -> String {
    let started = Instant::now();
    let mut mesh = TerrainMesh::new(&state.terrain);
    let set_up = started.elapsed();
    drive(state).iter().for_each(|view| mesh.update(&state.terrain, view, 1.0));
    let heights = &state.terrain.grid().heights;
    let per_sample = |bytes: usize| bytes as f64 / heights.len() as f64;
    format!(
        "{:.2} s | {:.2} s | {:.1} + {:.1} | 20",
        set_up.as_secs_f64(),
        soar_set_up.as_secs_f64(),
        per_sample(size_of_val(&heights[..]) + mesh.error_bytes()),
        per_sample(mesh.mesh_bytes()),
    )
}

pub fn run() -> Result<()> {
    let gpu = Gpu::headless()?;
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let mut second_table = Vec::new();
    println!(
        "| map | ground | ours: a frame, triangles | SOAR | less work | triangles |\n|---|---|---|---|---|---|"
    );
    for map in MAPS {
        let state = Input::from_text(map, &format!("(terrain: (source: {map}))"))?.load()?.state;
        let started = Instant::now();
        let mut soar = Soar::new(state.terrain.grid());
        second_table
            .push(format!("| `{map}` | {} |", set_up_and_memory(&state, started.elapsed())));
        for (ground, with_ruts) in [("unedited", false), ("leaving ruts", true)] {
            let [ours, theirs] =
                one_thread.install(|| race(&gpu, state.clone(), &mut soar, with_ruts))?;
            let (work, triangles) =
                (theirs.time.div_duration_f64(ours.time), ours.triangles / theirs.triangles);
            println!(
                "| `{map}` | {ground} | {} | {} | {work:.1}× | {triangles:.2}× |",
                ours.cell(),
                theirs.cell()
            );
        }
    }
    println!(
        "\n| map | our set-up | SOAR's | our bytes a sample: map + mesh | SOAR's |\n|---|---|---|---|---|"
    );
    println!("{}", second_table.join("\n"));
    Ok(())
}
