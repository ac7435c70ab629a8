//! `render` over a span of time. A frame that falls between two ticks is drawn as the window would.

use super::args::{Common, Render, usage_error};
use super::values::QualityChoice;
use crate::export::{OutputFile, Video};
use crate::physics::TICKS_PER_SECOND;
use crate::progress;
use crate::render::{Frame, Gpu, Offscreen, Output};
use anyhow::Result;

pub fn run(options: &Render, until: f64, common: &Common) -> Result<()> {
    let Render { picture, from, fps, .. } = options;
    check(options, until)?;
    let mut run = super::load(&options.input, common)?;
    let mut rig = picture.rig(run.state())?;
    let mut video =
        Video::new(OutputFile::create(&options.output, run.files())?, picture.size, *fps)?;
    let gpu = Gpu::headless()?;
    let mut offscreen = progress::busy(|| {
        Offscreen::new(&gpu, run.state(), picture.settings(QualityChoice::High, &gpu), picture.size)
    })?;

    let mut earlier = (run.state().clone(), rig.clone());
    for number in progress::frames(((until - from) * fps).round().max(1.0) as usize) {
        let time = from + number as f64 / fps;
        while run.state().ticks < run.tick_at(time) {
            if run.state().ticks + 1 == run.tick_at(time) {
                earlier = (run.state().clone(), rig.clone());
            }
            run.step(&[])?;
            rig.follow(run.state());
        }
        let fraction = (1.0 - (run.state().time() - time) * f64::from(TICKS_PER_SECOND)).min(1.0);
        let (before, after) = ((&earlier.0, &earlier.1), (run.state(), &rig));
        offscreen.draw(&Frame::between(before, after, fraction, picture.size))?;
        video.push(&offscreen.color()?)?;
    }
    Ok(video.commit()?)
}

fn check(options: &Render, until: f64) -> Result<(), clap::Error> {
    let advice = if !options.output.extension().is_some_and(|it| it.eq_ignore_ascii_case("mp4")) {
        "a span of time is written as a video: end the output's name in .mp4"
    } else if matches!(options.picture.view, Output::Depth | Output::Labels) {
        "a video would blur depths and labels: draw them one at a time, with --at"
    } else if until <= options.from {
        "--until must be later than --from"
    } else {
        return Ok(());
    };
    Err(usage_error(advice.into()))
}
