//! Labelled sets and videos, timed through the command from its start to its end.

use anyhow::{Result, ensure};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

/// What it printed, and how many seconds it took.
fn sandtable(arguments: &str, folder: &Path) -> Result<(Vec<u8>, f64)> {
    let started = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
    let output = command.args(arguments.split_whitespace()).current_dir(folder).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok((output.stdout, started.elapsed().as_secs_f64()))
}

pub fn labelled() -> Result<()> {
    println!(
        "\nLabelled frames a minute at 640x480, with loading: colour, depth, labels, instances and JSON"
    );
    for (frames, quality, set) in [
        (48, "high", "survey --at 14 --seeds 1..2 --camera all"),
        (48, "medium", "survey --at 14 --seeds 1..2 --camera all"),
        (18, "high", "showcase --from 4 --until 10 --fps 3 --camera street"),
    ] {
        let options = "--size 640x480 --view color,depth,labels,instances -o set";
        let render = format!("render {set} --quality {quality} {options}");
        let (_, taken_s) = sandtable(&render, tempfile::tempdir()?.path())?;
        println!("{set:<56}{quality:<8}{:>6.0}", 60.0 * f64::from(frames) / taken_s);
    }
    Ok(())
}

pub fn video() -> Result<()> {
    println!("\nFrames a second at 1280x720, with loading: a video with captions, beside `bench`");
    println!("{:<10}{:>8}{:>8}{:>8}", "quality", "bench", "video", "share");
    let folder = tempfile::tempdir()?;
    for (quality, until) in [("low", 4.0), ("high", 0.25)] {
        let span = format!("showcase --until {until} --quality {quality}");
        let (results, _) = sandtable(&format!("bench {span}"), folder.path())?;
        let results: serde_json::Value = serde_json::from_slice(&results)?;
        let figure = |value: &serde_json::Value| value.as_f64().unwrap_or(f64::NAN) / 1000.0;
        let bench_s =
            figure(&results["load_ms"]) + 60.0 * until * figure(&results["frame_ms"]["mean"]);
        let film = format!("render {span} --fps 60 --overlay clock,names -o a.mp4");
        let (_, video_s) = sandtable(&film, folder.path())?;
        let [bench, video] = [bench_s, video_s].map(|taken_s| 60.0 * until / taken_s);
        println!("{quality:<10}{bench:>8.1}{video:>8.1}{:>7.0}%", 100.0 * video / bench);
    }
    Ok(())
}
