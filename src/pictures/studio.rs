//! Drawing every wanted view of one take. Depth, labels and instances all come from one pass.

use super::instances::Truth;
use super::{Content, Shot, Take};
use crate::render::{Gpu, Offscreen, Output, RenderError, Settings};
use crate::world::State;
use glam::UVec2;

/// It draws any moment of one scenario, with one seed.
pub struct Studio(Vec<(Output, Offscreen)>);

impl Studio {
    pub fn new(
        gpu: &Gpu,
        state: &State,
        settings: &Settings,
        contents: &[Content],
        size: UVec2,
    ) -> Result<Self, RenderError> {
        let is_wanted = |output: &Output| contents.iter().any(|it| it.output() == *output);
        let outputs = [Output::Color, Output::Wireframe, Output::Labels].into_iter();
        let easel = |output| {
            Ok((output, Offscreen::new(gpu, state, Settings { output, ..settings.clone() }, size)?))
        };
        outputs.filter(is_wanted).map(easel).collect::<Result<_, _>>().map(Self)
    }

    pub fn draw(&mut self, take: Take) -> Result<Shot, RenderError> {
        // The processor prepares each while the driver draws the one before.
        for (_, offscreen) in &mut self.0 {
            offscreen.start(&take.frame())?;
        }
        let drawn = |output| self.0.iter().find(|it| it.0 == output).map(|it| &it.1);
        let truth = |offscreen: &Offscreen| {
            let (labels, indices) = offscreen.labels_and_indices()?;
            Ok::<_, RenderError>(Truth::new(labels, indices, offscreen.depth_m()?))
        };
        Ok(Shot {
            color: drawn(Output::Color).map(Offscreen::color).transpose()?,
            wireframe: drawn(Output::Wireframe).map(Offscreen::color).transpose()?,
            truth: drawn(Output::Labels).map(truth).transpose()?,
            take,
        })
    }
}
