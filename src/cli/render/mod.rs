//! The `render` command. One picture, a video and a folder of frames are all a [`Plan`] of frames.
//! One thread simulates, one draws and one encodes, each ahead of the next.

mod options;
mod plan;
mod sink;

pub use options::{Options, Picture};

use super::args::Common;
use super::values::QualityChoice;
use crate::pictures::{Captions, Content, Studio};
use crate::progress;
use crate::render::Gpu;
use anyhow::Result;
use options::Target;
use plan::Plan;
use sink::Sink;
use std::sync::mpsc;
use std::thread::{self, Scope};

/// While so many are drawn, the next seed is loaded and simulated.
const TAKES_AHEAD: usize = 8;

pub fn run(options: &Options, common: &Common) -> Result<()> {
    let target = options.target(common)?;
    super::process::end_on_interruption(|| true);
    let (plan, reel) = Plan::new(options, common, target)?;
    let gpu = Gpu::headless();
    let settings = options.picture.settings(QualityChoice::High, gpu.as_ref().ok());
    // What is wrong with the output is said before any want of a driver.
    let (mut sink, wanted) = Sink::open(target, &plan, &settings)?;
    let mut contents = options.view.clone();
    contents.extend((target == Target::Folder).then_some(Content::Labels));
    let mut studio = Studio::new(gpu?, &settings, &contents)?;
    let mut captions = Captions::new(&options.overlay);
    let mut bar = progress::Frames::new(plan.len(), plan.len() - wanted.len());
    thread::scope(|scope| {
        let takes = ahead(scope, TAKES_AHEAD, plan.takes(reel, &wanted));
        let shots = ahead(scope, 1, takes.map(move |take| anyhow::Ok(studio.draw(take?)?)));
        for (shot, &number) in shots.zip(&wanted) {
            let mut shot = shot?;
            captions.add_to(&mut shot);
            sink.write(number, &shot)?;
            bar.advance();
        }
        anyhow::Ok(())
    })?;
    sink.finish(&plan)
}

/// Works the items out on a thread of their own, which stops when they are no longer read.
fn ahead<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    lead: usize,
    mut items: impl Iterator<Item = T> + Send + 'scope,
) -> mpsc::IntoIter<T> {
    let (sender, receiver) = mpsc::sync_channel(lead);
    scope.spawn(move || items.try_for_each(|item| sender.send(item)).is_ok());
    receiver.into_iter()
}
