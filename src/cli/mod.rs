//! The commands. Data goes to standard output and messages to standard error. The exit code is 0
//! for success, 1 for bad input and 2 for bad usage.

mod args;
mod bench;
mod inspect;
mod network;
mod new;
mod outputs;
mod process;
mod render;
mod simplify;
mod simulate;
mod values;
mod window;

use crate::progress;
use crate::recording::is_recording;
use crate::run::Run;
use crate::scenario::{Problem, Problems};
use crate::terrain::Progress;
use crate::world::{BUILT_IN, Input, State};
use anyhow::{Result, anyhow};
use args::{Args, Common, Subcommand};
use serde::Serialize;
use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};

pub fn main() -> ExitCode {
    process::keep_freed_pages();
    process::quieten_mesa();
    let Err(error) = run() else { return ExitCode::SUCCESS };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
    let prefix = if error.is::<Problems>() { "" } else { "error: " };
    eprintln!("{prefix}{error}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let Args { command, window, common } = Args::from_command_line()?;
    let threads = common.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
    match command {
        None => window::run(window, common),
        Some(Subcommand::New(options)) => new::run(&options, &common),
        Some(Subcommand::Check { input }) => check(&input, &common),
        Some(Subcommand::Simulate(options)) => simulate::run(&options, &common),
        Some(Subcommand::Render(options)) => render::run(&options, &common),
        Some(Subcommand::Bench(options)) => bench::run(&options, &common),
        Some(Subcommand::Inspect { file, json }) => inspect::run(&file, json, &common),
        Some(Subcommand::Simplify(options)) => simplify::run(&options),
    }
}

fn open(input: &Path) -> Result<Input> {
    let is_bare_name =
        input.extension().is_none() && input.components().count() == 1 && !input.exists();
    Input::open(input).map_err(|problems| {
        if !is_bare_name {
            return problems.into();
        }
        let built_in = BUILT_IN.map(|(name, _)| name).join(", ");
        anyhow!("`{}` is not a file, a command or a built-in scenario\n  the built-in scenarios are: {built_in}; `--help` lists the commands", input.display())
    })
}

fn load(input: &Path, common: &Common) -> Result<Run> {
    load_watched(input, common, &Arc::default())
}

fn load_watched(input: &Path, common: &Common, progress: &Arc<Progress>) -> Result<Run> {
    if is_recording(input) {
        return load_recording(input, common);
    }
    let (mut input, staging) = network::stage(input, common, open)?;
    warn(input.document.warnings.clone().into());
    if let Some(seed) = common.seed {
        input.document.scenario.seed = seed;
    }
    input.progress = Arc::clone(progress);
    let mut loaded = progress::shown(progress, || input.load())?;
    let feed = staging.map(|staging| staging.start(&mut loaded));
    warn(loaded.warnings.clone().into());
    let mut run = Run::from(loaded);
    feed.into_iter().for_each(|feed| run.feed(feed));
    Ok(run)
}

/// An input may be loaded for each of a thousand seeds, so nothing is said twice.
fn warn(Problems(mut warnings): Problems) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let mut said = SAID.lock().expect("nothing panics while it is locked");
    warnings.retain(|warning| said.insert(warning.to_string()));
    if !warnings.is_empty() {
        eprintln!("{}", Problems(warnings));
    }
}

fn load_recording(path: &Path, common: &Common) -> Result<Run> {
    let run = progress::busy(|| Run::of_recording(path))?;
    let doubt = |message: String| warn(Problem::warning(message).into());
    if run.is_cut_off() {
        let end_s = State::time_of(run.tick_at(f64::MAX));
        doubt(format!("{} is cut off; it plays up to {end_s:.1} s", path.display()));
    }
    if common.seed.is_some_and(|seed| seed != run.state().scenario.seed) {
        doubt("`--seed` changes nothing in a recording, which holds what happened".into());
    }
    Ok(run)
}

fn print_json(value: &impl Serialize) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string_pretty(value)?)?)
}

fn check(input: &Path, common: &Common) -> Result<()> {
    let mut run = load(input, common)?;
    let state = progress::busy(|| run.survey())?;
    let (scenario, size_m) = (&state.scenario, 2.0 * state.terrain.grid().half_extent_m());
    eprintln!(
        "{}: no errors. Map: {:.0} by {:.0} m; buildings: {}; vehicles: {}; props: {}; cameras: {}; events: {}",
        input.display(),
        size_m.x,
        size_m.y,
        scenario.buildings.len(),
        scenario.vehicles.len(),
        scenario.props.len(),
        scenario.cameras.len(),
        scenario.events.len(),
    );
    Ok(())
}
