//! What recording costs `simulate`, how large recordings are, and how long a jump in one takes.

use anyhow::{Result, ensure};
use rand::RngExt;
use sandtable::run::Run;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const BARRAGE: &str = "../shared/scenarios/barrage.ron";
const SPEED_M_S: f64 = 20.0;
const JUMPS: usize = 100;

/// The seconds that the program takes.
fn simulate(input: &Path, until_s: u32, record: Option<&Path>) -> Result<f64> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
    command.arg("simulate").arg(input).args(["--until", &until_s.to_string()]);
    command.args(record.iter().flat_map(|path| [Path::new("--record"), path]));
    let start = Instant::now();
    let output = command.output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(start.elapsed().as_secs_f64())
}

/// Prints the size of a recording beyond that of its first moment, and the times of opening it and
/// of jumps to random ticks.
fn describe(name: &str, input: &Path, file: &Path) -> Result<()> {
    let start = file.with_extension("start.mcap");
    simulate(input, 0, Some(&start))?;
    let megabytes = (file.metadata()?.len() - start.metadata()?.len()) as f64 / 1e6;
    let opened = Instant::now();
    let mut run = Run::of_recording(file)?;
    let last_tick = run.survey()?.ticks;
    let opening_s = opened.elapsed().as_secs_f64();
    let mut dice = sandtable::random::keyed(0, "jumps", 0);
    let jump = |_| {
        let start = Instant::now();
        run.skip_toward(dice.random_range(0..=last_tick))?;
        Ok(start.elapsed().as_secs_f64() * 1e3)
    };
    let jumps_ms = (0..JUMPS).map(jump).collect::<Result<Vec<f64>>>()?;
    let (mean, worst) =
        (jumps_ms.iter().sum::<f64>() / JUMPS as f64, jumps_ms.into_iter().fold(0.0, f64::max));
    println!("{name:34} {megabytes:6.2} {opening_s:9.2} {mean:9.1} {worst:9.1}");
    Ok(())
}

/// A jeep that goes up and down a map, on new ground all the way.
fn drive(folder: &Path, cell_m: u32, minutes: u32) -> Result<()> {
    let lane = |k: i32| {
        let (east, north) = (k * 60 - 900, if k % 2 == 0 { 1900 } else { -1900 });
        format!("({east}, {north}), ({}, {north}),", east + 60)
    };
    let points: String = (0..30).map(lane).collect();
    let ground = format!("Bumpy(size: 4000, cell: {cell_m}, amplitude: 0.1)");
    let jeep =
        format!("(at: (-900, -1900), driver: Route(points: [{points}], speed: {SPEED_M_S}))");
    let (scene, file) = (folder.join("drive.ron"), folder.join("drive.mcap"));
    std::fs::write(&scene, format!("(terrain: (source: {ground}), vehicles: [{jeep}])"))?;
    simulate(&scene, 60 * minutes, Some(&file))?;
    describe(&format!("{minutes} min at {SPEED_M_S} m/s, {cell_m} m cells"), &scene, &file)
}

pub fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    println!("{:34} {:>6} {:>9} {:>9} {:>9}", "recording", "MB", "open, s", "jump, ms", "worst");
    // Cells of 5 m give the finest points that ruts are pressed in, and of 4 m the usual.
    for (cell_m, minutes) in [(4, 10), (5, 10), (4, 60)] {
        drive(folder.path(), cell_m, minutes)?;
    }
    let (barrage, file) = (Path::new(BARRAGE), folder.path().join("barrage.mcap"));
    if !barrage.exists() {
        println!("No barrage: {BARRAGE} is absent");
        return Ok(());
    }
    let (mut plain_s, mut recorded_s) = (f64::MAX, f64::MAX);
    for _ in 0..3 {
        plain_s = plain_s.min(simulate(barrage, 60, None)?);
        recorded_s = recorded_s.min(simulate(barrage, 60, Some(&file))?);
    }
    describe("1 min of barrage", barrage, &file)?;
    let percent = 100.0 * (recorded_s / plain_s - 1.0);
    println!(
        "Simulating it takes {plain_s:.2} s, and {recorded_s:.2} s with --record: {percent:+.0}%"
    );
    Ok(())
}
