//! The command line, as clap reads and describes it.

use super::network::Network;
use super::render::{self, Picture};
use super::values::{self, QualityChoice};
use crate::export::Region;
use crate::pictures::Content;
use crate::world::BUILT_IN;
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser};
use glam::UVec2;
use std::path::PathBuf;

pub const INPUT: &str = "A scenario (.ron), an elevation file (.tif, .hgt, .dt1, .asc, .png, .r16), a model (.3ds, .obj, .gltf, .glb, .ply, .stl, .dxf), a recording (.mcap), a DIS capture (.pcap, .pcapng), or a built-in scenario: showcase, proving-ground, highlands, survey";
pub const DEFAULT_SIZE: &str = "1280x720";

/// A desktop virtual battlefield. With no command it opens a window: drive with the arrow keys, and
/// click to set off explosions.
#[derive(Parser)]
#[command(version, after_help = "Example: sandtable highlands --quality high")]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Subcommand>,
    #[command(flatten)]
    pub window: Window,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Clone, clap::Args)]
pub struct Common {
    /// Threads to work with [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The number behind all randomness, in place of the scenario's
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// The scenario that a DIS capture is played in [default: plain ground or sea]
    #[arg(long, global = true, value_name = "SCENARIO.ron")]
    pub scene: Option<PathBuf>,
    /// The DIS exercise to join or to play [default: 1, or a capture's busiest]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    pub dis_exercise: Option<u8>,
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Write a commented scenario to start from
    #[command(after_help = "Example: sandtable new valley.ron --terrain N44W072.hgt")]
    New(super::new::Options),
    /// Load everything and report every problem, but run nothing
    #[command(after_help = "Example: sandtable check village.ron")]
    Check {
        #[arg(help = INPUT)]
        input: PathBuf,
    },
    /// Run with no window or graphics driver, as fast as possible, and print a report as JSON
    #[command(
        after_help = "Example: sandtable simulate showcase --until 20 --export-terrain craters.tif --region edits"
    )]
    Simulate(Simulate),
    /// Draw a picture, a video or a folder of labelled frames, with no window
    #[command(
        after_help = "Example: sandtable render showcase --at 5 --camera harbour -o column.png"
    )]
    Render(render::Options),
    /// Tick and draw every frame with no window, and print the times as JSON
    #[command(after_help = "Example: sandtable bench showcase --until 10 --size 1920x1080")]
    Bench(Bench),
    /// Describe an elevation file, a model, a recording or a DIS capture
    #[command(after_help = "Example: sandtable inspect N44W072.hgt --json")]
    Inspect {
        /// GeoTIFF, SRTM .hgt, DTED, ESRI ASCII grid, PNG or .r16; 3DS, OBJ, glTF, GLB, PLY, STL or DXF; MCAP; pcap or pcapng
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Write a model with fewer triangles
    #[command(after_help = "Example: sandtable simplify statue.obj small.glb --ratio 0.1")]
    Simplify(super::simplify::Options),
}

#[derive(clap::Args)]
pub struct Window {
    #[arg(help = INPUT, default_value = BUILT_IN[0].0)]
    pub input: PathBuf,
    /// The window's size in pixels [default: 1280x720, or more on a high-density screen]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub size: Option<UVec2>,
    /// Fill the screen
    #[arg(long)]
    pub fullscreen: bool,
    /// Make no sound
    #[arg(long)]
    pub mute: bool,
    /// How finely to draw
    #[arg(long, default_value = "auto", ignore_case = true)]
    pub quality: QualityChoice,
    /// How far the meshes of the ground and of models may stray on screen [default: by quality]
    #[arg(long, value_name = "PX", value_parser = values::tolerance)]
    pub tolerance: Option<f64>,
    /// The time to start at, in seconds
    #[arg(long, value_name = "T", conflicts_with = "dis", default_value = "0", allow_negative_numbers = true, value_parser = values::time)]
    pub from: f64,
    /// Close the window at this time, in seconds
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = values::time)]
    pub until: Option<f64>,
    /// Print the report of `simulate`, and the frames' times, when the window closes
    #[arg(long)]
    pub report: bool,
    #[command(flatten)]
    pub outputs: OutputPaths,
    #[command(flatten)]
    pub network: Network,
}

#[derive(clap::Args)]
pub struct OutputPaths {
    /// Write a recording, which every command opens
    #[arg(long, value_name = "OUT.mcap", value_parser = values::recording)]
    pub record: Option<PathBuf>,
    /// Write where every vehicle is at every tick
    #[arg(long, value_name = "OUT.csv")]
    pub track: Option<PathBuf>,
    /// Write the ground as it is at the end, as a GeoTIFF
    #[arg(long, value_name = "OUT.tif")]
    pub export_terrain: Option<PathBuf>,
    /// Export only this square, or only where the ground has changed
    #[arg(
        long,
        value_name = "EAST,NORTH,SIZE|edits",
        requires = "export_terrain",
        allow_hyphen_values = true
    )]
    pub region: Option<Region>,
    /// The size of an exported pixel [default: 0.1 for a region, else the map's own]
    #[arg(long, value_name = "M", requires = "export_terrain")]
    pub cell: Option<f64>,
    /// Write the buildings, rubble and vehicles at the end, and the ground around them, as glTF
    #[arg(long, value_name = "OUT.glb")]
    pub export_scene: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Simulate {
    #[arg(help = INPUT)]
    pub input: PathBuf,
    /// The time to stop at, in seconds
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = values::time)]
    pub until: f64,
    /// Simulate on from this time of a recording, in place of what it holds after that
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = values::time)]
    pub resume: Option<f64>,
    #[command(flatten)]
    pub outputs: OutputPaths,
    #[command(flatten)]
    pub network: Network,
}

#[derive(clap::Args)]
pub struct Bench {
    #[arg(help = INPUT)]
    pub input: PathBuf,
    /// The time to stop at, in seconds
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = values::time)]
    pub until: f64,
    /// What the picture holds
    #[arg(long, default_value = "color", ignore_case = true)]
    pub view: Content,
    #[command(flatten)]
    pub picture: Picture,
}

pub fn usage_error(message: String) -> clap::Error {
    clap::Error::raw(ErrorKind::InvalidValue, message + "\n")
}

impl Args {
    /// Refuses the window's options in front of a command, where they would have no effect.
    pub fn from_command_line() -> Result<Self, clap::Error> {
        let command = Self::command();
        let matches = command.clone().try_get_matches()?;
        let typed = |arg: &&clap::Arg| {
            matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        let stray = command.get_arguments().filter(|arg| !arg.is_global_set()).find(typed);
        match (matches.subcommand_name(), stray) {
            (Some(name), Some(arg)) => Err(usage_error(format!(
                "put `{}` after `{name}`",
                arg.get_long().map_or("INPUT".into(), |long| format!("--{long}"))
            ))),
            _ => Self::from_arg_matches(&matches),
        }
    }
}
