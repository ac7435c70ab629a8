//! Files written from the world.

mod coco;
mod glb;
mod ground;
mod model;
mod output;
mod raster;
mod report;
mod scene;
mod track;
mod video;

pub use coco::{Coco, InstancePicture, Mask};
pub use ground::{Region, check_terrain, write_terrain};
pub use model::{ModelFile, ModelFormat};
pub use output::{OutputFile, exit_without_drafts};
pub use raster::write_depth;
pub use report::{Posed, Report};
pub use scene::write_scene;
pub use track::Track;
pub use video::Video;

use crate::scenario::limits::{CELL, MOST_SAMPLES_A_SIDE};
use glam::DVec2;
use std::{io, path::PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} is an input, and would be replaced; choose another name", .0.display())]
    ReplacesInput(PathBuf),
    #[error(
        "cannot run ffmpeg, which encodes videos: {0}\n  install ffmpeg, and have it on the PATH"
    )]
    NoFfmpeg(io::Error),
    #[error("a region is `edits`, or EAST,NORTH,SIZE in metres with a size above 0")]
    RegionSyntax,
    #[error("the region runs off the map, which reaches ±{:.1} m east and ±{:.1} m north", .0.x, .0.y)]
    RegionOffMap(DVec2),
    #[error("the region `edits` is empty, as nothing has changed the ground")]
    NoEdits,
    #[error("the cell is {0} m, and must be {CELL}")]
    Cell(f64),
    #[error(
        "the export would have {} by {} pixels, and a side may have from 1 to \
         {MOST_SAMPLES_A_SIDE}; change the cell or the region",
        .0.x, .0.y
    )]
    Pixels(DVec2),
}
