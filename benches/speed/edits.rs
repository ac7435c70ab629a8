//! What craters and ruts cost, in time and in memory, as maps and wars grow.

use anyhow::Result;
use glam::{DQuat, DVec2, DVec3, EulerRot, IVec2, UVec2};
use rand::RngExt;
use sandtable::camera::View;
use sandtable::lod::{Marks, Shape, TerrainMesh};
use sandtable::physics::Pose;
use sandtable::random;
use sandtable::scenario::Soil;
use sandtable::terrain::{Crater, Grid, Rut, Terrain};
use std::time::Instant;

/// Rolling ground, with slopes of up to a fifth.
fn map(side: i32, cell_m: f64) -> Terrain {
    let height = |at: IVec2| {
        8.0 * random::smooth(1, at.as_dvec2() * cell_m / 150.0)
            + 0.05 * random::white(2, at.x.into(), at.y.into())
    };
    Terrain::new(Grid::from_fn(IVec2::splat(side), DVec2::splat(cell_m), height), Soil::Loam)
}

/// Charges of 10 kg, all over the map.
fn craters(terrain: &Terrain, count: usize, seed: u64) -> Vec<Crater> {
    let dice = &mut random::keyed(seed, "craters", 0);
    let mut place = || {
        DVec2::new(dice.random_range(-1.0..1.0), dice.random_range(-1.0..1.0))
            * terrain.grid().half_extent_m()
    };
    (0..count as u64).filter_map(|id| Crater::of(place(), 0.0, 10.0, Soil::Loam, id)).collect()
}

/// A jeep's two ruts along a wandering line, in the stretches that a jeep leaves.
fn drive(terrain: &mut Terrain, length_m: f64) {
    let (mut xz, mut heading) = (DVec2::ZERO, 0.0);
    let mut wheels = [DVec2::Y, DVec2::NEG_Y].map(|side| side * 0.62);
    for step in 0..(length_m / 0.2) as u32 {
        let ahead = DVec2::from_angle(heading);
        let homeward =
            if terrain.grid().holds(xz * 1.2) { 0.0 } else { -ahead.perp_dot(xz).signum() };
        heading += 0.002
            * (homeward + 0.5 * f64::from(random::smooth(3, DVec2::X * f64::from(step) / 900.0)));
        xz += ahead * 0.2;
        for (wheel, side_m) in wheels.iter_mut().zip([0.62, -0.62]) {
            let to = xz + ahead.perp() * side_m;
            terrain.press(&Rut::between(std::mem::replace(wheel, to), to));
        }
        terrain.cool();
    }
}

fn ms(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1e3
}

/// The median of several tries, each on untouched ground.
fn median_ms(terrain: &Terrain, work: impl Fn(&mut Terrain, u64)) -> f64 {
    let mut times: Vec<f64> = (0..15)
        .map(|seed| (terrain.clone(), seed))
        .map(|(mut terrain, seed)| ms(|| work(&mut terrain, seed)))
        .collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Ten seconds of driving and turning at 1920x1080 and 1 px, leaving ruts.
fn frame_ms(
    terrain: &mut Terrain,
    mesh: &mut TerrainMesh,
    marks: &mut Marks,
    north_m: f64,
) -> (f64, u32) {
    let (mut xz, mut total_ms) = (DVec2::new(0.0, -north_m), 0.0);
    for frame in 0..=600 {
        let yaw = (f64::from(frame) / 120.0).sin();
        let ahead = -DVec2::from(yaw.sin_cos());
        for side_m in [-0.62, 0.62] {
            let from = xz + ahead * 8.0 + ahead.perp() * side_m;
            terrain.press(&Rut::between(from, from + ahead * 0.25));
        }
        xz += ahead * 0.25;
        let pose = Pose {
            position: DVec3::new(xz.x, terrain.height(xz) + 3.0, xz.y),
            rotation: DQuat::from_euler(EulerRot::YXZ, yaw, -0.1, 0.0),
        };
        let time_ms = ms(|| {
            mesh.update(terrain, &View { pose, fov_deg: 50.0, size: UVec2::new(1920, 1080) }, 1.0);
            marks.update(terrain, xz);
        });
        total_ms += if frame > 0 { time_ms } else { 0.0 };
    }
    (total_ms / 600.0, mesh.triangles())
}

fn resident_mb() -> f64 {
    memory_stats::memory_stats().map_or(f64::NAN, |usage| usage.physical_mem as f64 / 1e6)
}

fn long_war() {
    let mut terrain = map(4097, 3.75);
    let (mut mesh, mut marks) =
        (TerrainMesh::new(&terrain), Marks::new(&terrain, 1024, Shape::Slope));
    let all = craters(&terrain, 10_000, 0);
    terrain.dig_all(&all[..100]);
    let (early_ms, early_triangles) = frame_ms(&mut terrain, &mut mesh, &mut marks, 0.0);
    let before_mb = resident_mb();
    for salvo in all[100..].chunks(10) {
        terrain.dig_all(salvo);
        terrain.cool();
    }
    drive(&mut terrain, 200_000.0);
    let state_mb = resident_mb() - before_mb;
    let (late_ms, late_triangles) = frame_ms(&mut terrain, &mut mesh, &mut marks, 300.0);
    let kept = all
        .iter()
        .filter(|crater| {
            terrain.height(crater.centre) < terrain.grid().height(crater.centre) - 0.25
        })
        .count();
    println!(
        "| 10,000 craters and 200 km of tracks | |\n|---|---|\n| craters still there | {kept} |"
    );
    println!(
        "| memory: the edits, and with all that draws them | {state_mb:.0} MB, {:.0} MB |",
        resident_mb() - before_mb
    );
    println!(
        "| a frame's terrain after 100 craters | {early_ms:.2} ms, {}k triangles |",
        early_triangles / 1000
    );
    println!("| and after all | {late_ms:.2} ms, {}k triangles |\n", late_triangles / 1000);
}

pub fn run() -> Result<()> {
    long_war();
    println!(
        "| samples a side | lattice | one crater | 100 in a tick | a km of tracks |\n|---|---|---|---|---|"
    );
    for (side, cell_m) in [(1025, 3.75), (16385, 3.75), (1025, 4.0)] {
        let terrain = map(side, cell_m);
        let [one, hundred] = [1, 100].map(|count| {
            median_ms(&terrain, |terrain, seed| terrain.dig_all(&craters(terrain, count, seed)))
        });
        let tracks = median_ms(&terrain, |terrain, _| drive(terrain, 1000.0));
        println!(
            "| {side} | {:.1} cm | {one:.2} ms | {hundred:.1} ms | {tracks:.0} ms |",
            terrain.lattice().spacing_m.x * 100.0
        );
    }
    Ok(())
}
