//! What a renderer is asked to draw, and how finely.

use super::constants::Constants;
use crate::effects::Allowance;
use clap::ValueEnum;
use glam::UVec2;
use serde::Serialize;

const SMALL_ROWS: u32 = 1080 / 2;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    Low,
    Medium,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Output {
    Color,
    /// Depth alone, but after all the work on the ground that colour takes, so that can be timed.
    Depth,
    /// The class of each pixel, which building or vehicle it is, and its depth.
    Labels,
    /// The edges of the triangles drawn.
    Wireframe,
}

/// What a pixel shows. The discriminant is its value in a picture of labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Sky = 0,
    Ground = 16,
    Road = 32,
    Crater = 48,
    Track = 64,
    Trench = 80,
    Water = 96,
    Spray = 112,
    Smoke = 128,
    Fire = 144,
    Building = 160,
    Rubble = 176,
    Vehicle = 192,
    Vegetation = 208,
    Prop = 224,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub quality: Quality,
    pub tolerance_px: f64,
    /// Whether models are drawn whole at any distance, and plants even where they are hidden.
    pub full_detail: bool,
    /// A renderer fills this in from its scenario.
    pub scene: Constants,
    pub output: Output,
    pub hidden: Vec<Class>,
    /// No picture will be higher than this.
    pub most_rows: u32,
}

impl Quality {
    pub(super) fn pick<T>(self, low: T, medium: T, high: T) -> T {
        match self {
            Self::Low => low,
            Self::Medium => medium,
            Self::High => high,
        }
    }

    pub fn tolerance_px(self) -> f64 {
        self.pick(3.0, 2.0, 1.0)
    }

    /// The radius of each shadow map's patch of the world.
    pub(super) fn shadow_radii_m(self) -> &'static [f32] {
        self.pick(&[24.0, 130.0][..], &[26.0, 170.0], &[20.0, 90.0, 450.0])
    }

    pub(super) fn particles(self) -> Allowance {
        let (share, most) = self.pick((0.07, 2200.0), (0.4, 100_000.0), (1.0, 1_200_000.0));
        Allowance { share, most }
    }

    /// The pixels across each texel of the picture of the sea's marks, and the most of a kind.
    pub(super) fn sea_marks(self) -> (u32, usize) {
        self.pick((3, 32), (2, 96), (1, 192))
    }
}

impl Settings {
    /// A colour picture with everything in it.
    pub fn of(quality: Quality) -> Self {
        Self {
            quality,
            tolerance_px: quality.tolerance_px(),
            full_detail: false,
            scene: Constants::default(),
            output: Output::Color,
            hidden: Vec::new(),
            most_rows: u32::MAX,
        }
    }

    /// A picture with half the rows of those that `high` is made for has as many texels to a
    /// pixel with half as many along each side.
    fn fitted(&self, at_high: u32) -> u32 {
        if self.most_rows <= SMALL_ROWS { at_high / 2 } else { at_high }
    }

    pub(super) fn clipmap_texels(&self) -> u32 {
        self.quality.pick(512, 512, self.fitted(1024))
    }

    pub(super) fn shadow_texels(&self) -> u32 {
        let casts = self.output == Output::Color;
        if casts { self.quality.pick(1024, 1536, self.fitted(2048)) } else { 1 }
    }

    /// How many spokes and circles the sea's mesh has.
    pub(super) fn sea_mesh(&self) -> UVec2 {
        self.quality.pick(UVec2::new(52, 33), UVec2::new(160, 140), UVec2::new(320, 310))
    }

    pub(super) fn shows(&self, class: Class) -> bool {
        !self.hidden.contains(&class)
    }

    /// Depth and labels are never blended.
    pub(super) fn samples(&self) -> u32 {
        let smooth = matches!(self.output, Output::Color | Output::Wireframe);
        if smooth && self.quality == Quality::High { 4 } else { 1 }
    }
}
