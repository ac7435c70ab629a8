//! The options of `render`, of which `bench` shares the choices of picture, and what they ask for.

use crate::cli::args::{Common, DEFAULT_SIZE, INPUT, usage_error};
use crate::cli::values::{self, QualityChoice};
use crate::pictures::{Content, Overlay};
use crate::recording::is_recording;
use crate::render::{Class, Gpu, Quality, Settings};
use crate::scenario::{self, Scenario};
use crate::world::State;
use anyhow::Result;
use glam::UVec2;
use image::ImageFormat;
use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::{self, PathBuf};
use std::sync::Arc;

/// An output that ends in one of these was not meant to be a folder.
const OTHER_FILES: [&str; 8] = ["avi", "json", "m4v", "mcap", "mkv", "mov", "ron", "webm"];

#[derive(clap::Args)]
pub struct Picture {
    /// `chase`, `driver` or one of the scenario's; for a folder, also `all` [default: chase where there is a vehicle]
    #[arg(long, value_name = "NAME")]
    pub camera: Option<String>,
    /// Add the cameras in this file, and look through its first unless told otherwise
    #[arg(long, value_name = "FILE.ron")]
    pub cameras: Option<PathBuf>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = DEFAULT_SIZE, value_parser = values::size)]
    pub size: UVec2,
    /// How finely to draw [default: high for `render`, auto for `bench`]
    #[arg(long, ignore_case = true)]
    pub quality: Option<QualityChoice>,
    /// How far the meshes of the ground and of models may stray on screen [default: by quality]
    #[arg(long, value_name = "PX", value_parser = values::tolerance)]
    pub tolerance: Option<f64>,
    /// Draw every triangle of every model, however far away
    #[arg(long)]
    pub full_detail: bool,
    /// Leave these out
    #[arg(long, value_name = "CLASS,…", value_delimiter = ',', ignore_case = true)]
    pub hide: Vec<Class>,
}

#[derive(clap::Args)]
pub struct Options {
    #[arg(help = INPUT)]
    pub input: PathBuf,
    /// The time to show, in seconds
    #[arg(long, value_name = "T", default_value = "0", allow_negative_numbers = true, value_parser = values::time)]
    pub at: f64,
    /// The time at which a span of frames starts
    #[arg(long, value_name = "T", default_value = "0", requires = "until", allow_negative_numbers = true, value_parser = values::time)]
    pub from: f64,
    /// Draw a span of frames, which ends at this time
    #[arg(long, value_name = "T", conflicts_with = "at", allow_negative_numbers = true, value_parser = values::time)]
    pub until: Option<f64>,
    /// A span's frames a second
    #[arg(long, value_name = "N", default_value = "30", requires = "until", value_parser = values::frame_rate)]
    pub fps: f64,
    /// A .png file; for depth, a .tif; for a video, an .mp4; or a folder for frames
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// What the picture holds; for a folder, a list
    #[arg(
        long,
        value_name = "VIEW,…",
        default_value = "color",
        value_delimiter = ',',
        ignore_case = true
    )]
    pub view: Vec<Content>,
    /// For a folder: draw the scenario with each of these seeds, the first and the last included
    #[arg(long, value_name = "A..B", value_parser = values::seeds)]
    pub seeds: Option<RangeInclusive<u64>>,
    /// Captions to add
    #[arg(long, value_name = "CAPTION,…", value_delimiter = ',', ignore_case = true)]
    pub overlay: Vec<Overlay>,
    /// Give a video no sound track
    #[arg(long)]
    pub mute: bool,
    #[command(flatten)]
    pub picture: Picture,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Picture,
    Video,
    Folder,
}

impl Picture {
    /// With no driver nothing will be drawn, and `auto` may be anything.
    pub fn settings(&self, default: QualityChoice, gpu: Option<&Gpu>) -> Settings {
        let fitting = || gpu.map_or(Quality::Low, Gpu::fitting_quality);
        let usual = Settings::of(self.quality.unwrap_or(default).fixed().unwrap_or_else(fitting));
        let tolerance_px = self.tolerance.unwrap_or(usual.tolerance_px);
        Settings { tolerance_px, full_detail: self.full_detail, hidden: self.hide.clone(), ..usual }
    }

    /// The scenario with the cameras of `--cameras`, which replace any of the same names, and the
    /// name of the camera to look through, if one was chosen.
    pub fn staging(&self, state: &State) -> Result<(Arc<Scenario>, Option<String>)> {
        let Some(path) = &self.cameras else {
            return Ok((Arc::clone(&state.scenario), self.camera.clone()));
        };
        let grid = state.terrain.grid();
        let remote = Vec::from_iter(state.remotes.markings().map(|(_, marking)| marking));
        let (added, warnings) = scenario::read_cameras(
            path,
            &state.scenario,
            &remote,
            grid.half_extent_m(),
            grid.georeference.as_ref(),
        )?;
        let chosen = self.camera.clone().or_else(|| Some(added.first()?.name.clone()));
        let mut scenario = Scenario::clone(&state.scenario);
        let names = HashSet::<_>::from_iter(added.iter().map(|camera| camera.name.clone()));
        scenario.cameras.retain(|camera| !names.contains(&camera.name));
        scenario.cameras.extend(added);
        crate::cli::warn(warnings.into());
        Ok((Arc::new(scenario), chosen))
    }
}

impl Options {
    pub(super) fn wants_all_cameras(&self) -> bool {
        self.picture.camera.as_ref().is_some_and(|name| name.eq_ignore_ascii_case("all"))
    }

    /// What the output's name says it is, if the other options suit that.
    pub(super) fn target(&self, common: &Common) -> Result<Target, clap::Error> {
        let ending = self.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = ImageFormat::from_extension(&ending);
        let target = match ending.as_str() {
            _ if self.output.to_string_lossy().ends_with(path::is_separator) => Target::Folder,
            "mp4" => Target::Video,
            other if format.is_some() || OTHER_FILES.contains(&other) => Target::Picture,
            _ => Target::Folder,
        };
        let (view, is_span) = (self.view[0], self.until.is_some());
        let advice = match target {
            _ if self.until.is_some_and(|until| until <= self.from) => {
                "--until must be later than --from"
            }
            _ if self.seeds.is_some() && common.seed.is_some() => {
                "give --seed or --seeds, not both"
            }
            _ if self.seeds.is_some() && is_recording(&self.input) => {
                "a recording holds what happened, and --seeds cannot change it: give its scenario"
            }
            _ if !self.overlay.is_empty() && self.view.iter().all(|view| view.is_data()) => {
                "captions would spoil depths, labels and instances: add `color` to --view, or leave --overlay out"
            }
            Target::Folder => return Ok(target),
            _ if self.view.len() > 1 || self.seeds.is_some() || self.wants_all_cameras() => {
                "several views, --seeds and `--camera all` make many pictures: give a folder as the output"
            }
            Target::Video if !is_span => "a video needs an end: give --until",
            Target::Video if view.is_data() => {
                "a video would blur depths, labels and instances: give a folder as the output"
            }
            Target::Video => return Ok(target),
            _ if is_span => {
                "a span of time is written as a video or as frames: end the output's name in .mp4, or give a folder"
            }
            _ if format == Some(view.format()) => return Ok(target),
            _ if view == Content::Depth => {
                "depth is written as a TIFF: end the output's name in .tif"
            }
            _ => "end the output's name in .png; for an .mp4, give --until",
        };
        Err(usage_error(advice.into()))
    }
}
