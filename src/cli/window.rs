//! The command that opens the window. Its output files belong to the input that it was given.

use super::args::{Common, Window};
use super::bench::Spread;
use super::outputs::Outputs;
use crate::app::{self, Closed, Happening, Order};
use crate::export::Report;
use crate::progress;
use crate::run::Run;
use anyhow::Result;
use serde::Serialize;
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
    };
    let own = Arc::clone(&options);
    let reader = Arc::new(move |order: &Order| read(order, &own, &common));
    let (mut outputs, mut paths) = (None, Some(&options.outputs));
    let closed = app::run(display, reader, &mut |happening| {
        match (happening, &mut outputs) {
            (Happening::Opened(run), None) => {
                let create = |paths| Outputs::create(paths, run.state(), run.files());
                outputs = paths.take().map(create).transpose()?;
            }
            (Happening::Ticked(state), Some(outputs)) => outputs.after_tick(state)?,
            (Happening::Left(state), outputs) => {
                outputs.take().map_or(Ok(()), |it| it.finish(state))?
            }
            _ => {}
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
    let record = options.outputs.record.as_deref().filter(|_| order.is_first);
    match run.record(record) {
        Err(error) if record.is_none() => eprintln!("warning: this run cannot be rewound: {error}"),
        outcome => outcome?,
    }
    progress::busy(|| run.reach(if order.is_first { options.from } else { 0.0 }))?;
    Ok(run)
}
