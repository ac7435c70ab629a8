//! The `render` command. One picture, a video and a folder of frames are all a [`Plan`] of frames.
//! One thread simulates, one draws and one encodes, each a frame ahead of the next.

mod options;
mod plan;
mod sink;

pub use options::{Options, Picture};

use super::args::Common;
use super::values::QualityChoice;
use crate::pictures::{Captions, Content, Shot, Studio, Take};
use crate::progress;
use crate::render::{Gpu, Settings};
use anyhow::Result;
use options::Target;
use plan::Plan;
use sink::Sink;
use std::sync::mpsc;
use std::thread::{self, Scope};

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
    let mut draw = drawer(gpu?, settings, contents);
    let mut captions = Captions::new(&options.overlay);
    let mut bar = progress::Frames::new(plan.len(), plan.len() - wanted.len());
    thread::scope(|scope| {
        let takes = ahead(scope, plan.takes(reel, &wanted));
        for (shot, &number) in ahead(scope, takes.map(move |take| draw(take?))).zip(&wanted) {
            let mut shot = shot?;
            captions.add_to(&mut shot);
            sink.write(number, &shot)?;
            bar.advance();
        }
        anyhow::Ok(())
    })?;
    sink.finish(&plan)
}

/// It makes a new studio whenever the seed changes.
fn drawer(
    gpu: Gpu,
    settings: Settings,
    contents: Vec<Content>,
) -> impl FnMut(Take) -> Result<Shot> {
    let mut kept: Option<(u64, Studio)> = None;
    move |take| {
        let seed = take.state.scenario.seed;
        let studio = match kept.take().filter(|kept| kept.0 == seed) {
            Some((_, studio)) => studio,
            None => Studio::new(&gpu, &take.state, &settings, &contents, take.view.size)?,
        };
        Ok(kept.insert((seed, studio)).1.draw(take)?)
    }
}

/// Works the items out on a thread of their own, which stops when they are no longer read.
fn ahead<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    mut items: impl Iterator<Item = T> + Send + 'scope,
) -> mpsc::IntoIter<T> {
    let (sender, receiver) = mpsc::sync_channel(1);
    scope.spawn(move || items.try_for_each(|item| sender.send(item)).is_ok());
    receiver.into_iter()
}
