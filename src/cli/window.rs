//! The command that opens the window. Its output files belong to the input that it was given.

use super::args::{Common, Window};
use super::bench::Spread;
use super::outputs::Outputs;
use super::process;
use crate::app::{self, Closed, Happening, Order};
use crate::export::Report;
use crate::progress;
use crate::recording::set_aside;
use crate::run::Run;
use anyhow::Result;
use serde::Serialize;
use std::path::Path;
use std::sync::Arc;

#[derive(Serialize)]
struct WithFrames<'a> {
    #[serde(flatten)]
    report: Report<'a>,
    window: Frames,
}

#[derive(Serialize)]
struct Frames {
    load_ms: f64,
    frames: usize,
    frame_ms: Option<Spread>,
}

pub fn run(options: Window, common: Common) -> Result<()> {
    let options = Arc::new(options);
    let display = app::Options {
        input: options.input.clone(),
        size: options.size,
        fullscreen: options.fullscreen,
        mute: options.mute,
        quality: options.quality.fixed(),
        tolerance_px: options.tolerance,
        until: options.until,
        interrupted: process::note_interruption(),
    };
    let own = Arc::clone(&options);
    let reader = Arc::new(move |order: &Order| read(order, &own, &common));
    let (mut outputs, mut paths) = (None, Some(&options.outputs));
    let closed = app::run(display, reader, &mut |happening| {
        match happening {
            Happening::Opened(order, run) => {
                if let Some(path) = recorded_in(order, &options).filter(|_| !order.is_first) {
                    set_aside(path)?;
                    run.record(Some(path))?;
                }
                if let Some(paths) = paths.take() {
                    outputs = Some(Outputs::create(paths, run.state(), run.files())?);
                }
            }
            Happening::Ticked(state) => {
                outputs.iter_mut().try_for_each(|it| it.after_tick(state))?
            }
            Happening::Left(state) => outputs.take().map_or(Ok(()), |it| it.finish(state))?,
        }
        Ok(())
    })?;
    let Some(Closed { state, times }) = closed else { return Ok(()) };
    outputs.map_or(Ok(()), |outputs| outputs.finish(&state))?;
    if !options.report {
        return Ok(());
    }
    let frames = times.frame_ms.len();
    let frame_ms = (frames > 0).then(|| Spread::of(times.frame_ms));
    let window = Frames { load_ms: times.load_ms, frames, frame_ms };
    super::print_json(&WithFrames { report: Report::of(&state), window })
}

/// The options that are about an input hold only for the one that was given.
fn read(order: &Order, options: &Window, common: &Common) -> Result<Run> {
    let is_given = order.input == options.input;
    let common = Common { scene: common.scene.clone().filter(|_| is_given), ..common.clone() };
    let mut run = super::load_watched(&order.input, &common, &order.progress)?;
    if is_given {
        options.network.join(&mut run, &common)?;
    }
    match recorded_in(order, options) {
        // The scene that it replaces is still writing that file.
        Some(_) if !order.is_first => {}
        Some(path) => run.record(Some(path))?,
        None => run
            .record(None)
            .unwrap_or_else(|error| eprintln!("warning: this run cannot be rewound: {error}")),
    }
    progress::busy(|| run.reach(if order.is_first { options.from } else { 0.0 }))?;
    Ok(run)
}

fn recorded_in<'a>(order: &Order, options: &'a Window) -> Option<&'a Path> {
    options.outputs.record.as_deref().filter(|_| order.input == options.input)
}
