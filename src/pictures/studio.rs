//! Drawing every wanted view of one take. Depth, labels and instances all come from one pass. Each
//! pass has a device and a thread of its own, as a software driver does much of a frame on one core.

use super::instances::Truth;
use super::{Content, Shot, Take};
use crate::render::{Gpu, Offscreen, Output, RenderError, Settings};
use std::thread;

/// It draws any moment of one scenario, with any seed, at one size.
pub struct Studio {
    color: Option<Easel>,
    wireframe: Option<Easel>,
    labels: Option<Easel>,
}

struct Easel {
    gpu: Gpu,
    settings: Settings,
    /// With the seed that it was made for.
    offscreen: Option<(u64, Offscreen)>,
}

impl Studio {
    pub fn new(gpu: Gpu, settings: &Settings, contents: &[Content]) -> Result<Self, RenderError> {
        let mut spare = Some(gpu);
        let mut easel = |output| {
            let new = || {
                let gpu = spare.take().map_or_else(Gpu::headless, Ok)?;
                Ok::<_, RenderError>(Easel {
                    gpu,
                    settings: Settings { output, ..settings.clone() },
                    offscreen: None,
                })
            };
            contents.iter().any(|it| it.output() == output).then(new).transpose()
        };
        Ok(Self {
            color: easel(Output::Color)?,
            wireframe: easel(Output::Wireframe)?,
            labels: easel(Output::Labels)?,
        })
    }

    pub fn draw(&mut self, take: Take) -> Result<Shot, RenderError> {
        let picture = |easel: &mut Option<Easel>| {
            easel.as_mut().map(|it| it.draw(&take)?.color()).transpose()
        };
        let truth = |easel: &mut Easel| {
            let drawn = easel.draw(&take)?;
            let (labels, indices) = drawn.labels_and_indices()?;
            Ok::<_, RenderError>(Truth::new(labels, indices, drawn.depth_m()?))
        };
        let Self { color, wireframe, labels } = self;
        let (color, wireframe, truth) = thread::scope(|scope| {
            let labelling = labels.as_mut().map(|easel| scope.spawn(|| truth(easel)));
            let (color, wireframe) = (picture(color), picture(wireframe));
            (color, wireframe, labelling.map(|it| it.join().expect("drawing does not panic")))
        });
        Ok(Shot { color: color?, wireframe: wireframe?, truth: truth.transpose()?, take })
    }
}

impl Easel {
    fn draw(&mut self, take: &Take) -> Result<&Offscreen, RenderError> {
        let seed = take.state.scenario.seed;
        let offscreen = match self.offscreen.take().filter(|it| it.0 == seed) {
            Some((_, offscreen)) => offscreen,
            None => Offscreen::new(&self.gpu, &take.state, self.settings.clone(), take.view.size)?,
        };
        let (_, offscreen) = self.offscreen.insert((seed, offscreen));
        offscreen.start(&take.frame())?;
        Ok(offscreen)
    }
}
