//! The `simulate` command: a run with no window, from its start or from a moment of a recording.

use super::args::{Common, Simulate, usage_error};
use super::network::Pace;
use super::outputs::Outputs;
use super::{load, print_json};
use crate::export::Report;
use crate::recording::is_recording;
use anyhow::Result;

pub fn run(options: &Simulate, common: &Common) -> Result<()> {
    let Simulate { input, until, resume, outputs: paths, network } = options;
    if resume.is_some() && !is_recording(input) {
        Err(usage_error("`--resume` carries on from a recording: give an .mcap file".into()))?;
    } else if resume.is_some_and(|resume| resume > *until) {
        Err(usage_error("`--until` must be no earlier than `--resume`".into()))?;
    }
    let mut run = load(input, common)?;
    // A track of a recording has every tick, unless it is resumed.
    let first = resume.unwrap_or(if paths.track.is_some() { 0.0 } else { *until });
    run.skip_toward(run.tick_at(first))?;
    let mut outputs = Outputs::create(paths, run.state(), run.files())?;
    if let Some(path) = &paths.record {
        run.record(Some(path))?;
    }
    if resume.is_some() {
        run.take_control()?;
    }
    network.join(&mut run, common)?;
    let mut pace = Pace::of(&run);
    while run.state().ticks < run.tick_at(*until) {
        pace.wait();
        run.step(&[])?;
        outputs.after_tick(run.state())?;
    }
    let state = run.state().clone();
    // A copy of a recording ends here.
    if paths.record.is_some() {
        run.take_control()?;
    }
    run.finish()?;
    outputs.finish(&state)?;
    print_json(&Report::of(&state))
}
