//! What recording costs `simulate`, how large recordings are, and how long a jump in one takes.

use anyhow::{Result, ensure};
use glam::DVec2;
use rand::RngExt;
use sandtable::run::Run;
use std::f64::consts::TAU;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const BARRAGE: &str = "../shared/scenarios/barrage.ron";
const SPEED_M_S: f64 = 20.0;
const GROUND: &str = "Bumpy(size: 4000, cell: 4, amplitude: 0.1)";
const JUMPS: usize = 50;
const OPENINGS: usize = 5;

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

/// The mean and the worst milliseconds of going to random ticks.
fn times_ms(count: usize, last_tick: u64, mut go: impl FnMut(u64) -> Result<()>) -> Result<String> {
    let (mut dice, mut sum, mut worst) = (sandtable::random::keyed(0, "jumps", 0), 0.0, 0.0_f64);
    for _ in 0..count {
        let start = Instant::now();
        go(dice.random_range(0..=last_tick))?;
        let ms = start.elapsed().as_secs_f64() * 1e3;
        (sum, worst) = (sum + ms, worst.max(ms));
    }
    Ok(format!("{:5.0} / {worst:4.0}", sum / count as f64))
}

/// Prints the size of a recording beyond that of its first moment; the time to open it at a moment,
/// as `render` does; the time to play it through, as the window does; and that of a jump after that.
fn describe(name: &str, input: &Path, file: &Path) -> Result<()> {
    let start = file.with_extension("start.mcap");
    simulate(input, 0, Some(&start))?;
    let megabytes = (file.metadata()?.len() - start.metadata()?.len()) as f64 / 1e6;
    let opened = Instant::now();
    let mut run = Run::of_recording(file)?;
    let last_tick = run.survey()?.ticks;
    let through_s = opened.elapsed().as_secs_f64();
    let jumps = times_ms(JUMPS, last_tick, |tick| Ok(run.skip_toward(tick)?))?;
    let openings =
        times_ms(OPENINGS, last_tick, |tick| Ok(Run::of_recording(file)?.skip_toward(tick)?))?;
    println!("{name:26} {megabytes:6.2} {openings:>14} {through_s:11.2} {jumps:>14}");
    Ok(())
}

/// A jeep on a spiral that gains so much at each turn: with no gain, it does laps of 1.3 km.
fn drive(folder: &Path, name: &str, gain_m: f64, minutes: u32) -> Result<()> {
    let point = |k: u32| {
        let turns = f64::from(k) / 60.0;
        let at = DVec2::from_angle(turns * TAU) * (200.0 + gain_m * turns);
        format!("({:.1}, {:.1}),", at.x, at.y)
    };
    let points: String = (1..4000).map(point).collect();
    let jeep = format!("(at: (200, 0), driver: Route(points: [{points}], speed: {SPEED_M_S}))");
    let (scene, file) = (folder.join("drive.ron"), folder.join("drive.mcap"));
    std::fs::write(&scene, format!("(terrain: (source: {GROUND}), vehicles: [{jeep}])"))?;
    simulate(&scene, 60 * minutes, Some(&file))?;
    describe(&format!("{minutes} min {name}"), &scene, &file)
}

pub fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    println!(
        "{:26} {:>6} {:>14} {:>11} {:>14}",
        "mean / worst", "MB", "open at, ms", "through, s", "jump, ms"
    );
    for (name, gain_m) in [("in laps", 0.0), ("on new ground", 20.0)] {
        [10, 60].into_iter().try_for_each(|minutes| drive(folder.path(), name, gain_m, minutes))?;
    }
    let (barrage, file) = (Path::new(BARRAGE), folder.path().join("barrage.mcap"));
    if !barrage.exists() {
        println!("No barrage: {BARRAGE} is absent");
        return Ok(());
    }
    let (mut plain_s, mut recorded_s) = (f64::MAX, f64::MAX);
    for _ in 0..2 {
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
