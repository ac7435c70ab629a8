//! The pictures of one take, and their files.

use super::Take;
use super::description::Description;
use super::instances::Truth;
use crate::export::{self, ExportError, OutputFile};
use crate::render::Output;
use clap::ValueEnum;
use image::{ImageFormat, RgbImage};

/// What a picture holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Content {
    Color,
    /// The class of each pixel, as 8-bit grey
    Labels,
    /// Which vehicle, building or crater each pixel shows, as 16-bit grey
    Instances,
    /// The edges of the triangles drawn
    Wireframe,
    /// Metres along the view axis, as a float32 TIFF
    Depth,
}

/// It has the contents that its studio was made for, and no others may be asked of it.
pub struct Shot {
    pub take: Take,
    pub(super) color: Option<RgbImage>,
    pub(super) wireframe: Option<RgbImage>,
    pub(super) truth: Option<Truth>,
}

impl Content {
    /// The pass that it comes from.
    pub fn output(self) -> Output {
        match self {
            Self::Color => Output::Color,
            Self::Wireframe => Output::Wireframe,
            Self::Depth | Self::Labels | Self::Instances => Output::Labels,
        }
    }

    /// Whether its pixels are numbers for a program, which must be neither blurred nor drawn on.
    pub fn is_data(self) -> bool {
        self.output() == Output::Labels
    }

    pub fn format(self) -> ImageFormat {
        if self == Self::Depth { ImageFormat::Tiff } else { ImageFormat::Png }
    }
}

impl Shot {
    /// In colour, or failing that the wireframe.
    pub fn picture(&self) -> &RgbImage {
        self.color.as_ref().or(self.wireframe.as_ref()).expect("one of them was drawn")
    }

    fn truth(&self) -> &Truth {
        self.truth.as_ref().expect("labels were drawn")
    }

    pub fn write(&self, content: Content, out: &mut OutputFile) -> Result<(), ExportError> {
        let (format, file) = (content.format(), &mut *out);
        let written = match content {
            Content::Depth => {
                return export::write_depth(self.take.view.size, &self.truth().depth_m, out);
            }
            Content::Labels => self.truth().labels.write_to(file, format),
            Content::Instances => self.truth().instances(&self.take).picture.write_to(file, format),
            Content::Color => self.picture().write_to(file, format),
            Content::Wireframe => {
                self.wireframe.as_ref().expect("it was drawn").write_to(file, format)
            }
        };
        written.map_err(|error| out.failure(error))
    }

    pub(super) fn description(&self) -> Description<'_> {
        Description::new(&self.take, self.truth().instances(&self.take))
    }

    /// The camera, the classes and the things in view, as JSON.
    pub fn describe(&self, out: &mut OutputFile) -> Result<(), ExportError> {
        out.write_json(&self.description())
    }
}
