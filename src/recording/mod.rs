//! Recordings: MCAP files that hold a world's setting and then, second by second, what happened in
//! it. Nothing is simulated to play one, so it plays the same when the physics has changed.
//! `docs/recording.md` has the format, and [`crate::stored`] its schema.

mod channels;
mod draft;
mod earthworks;
mod flights;
mod heights;
mod names;
mod playback;
mod recorder;
mod reel;
mod setting;
mod sightings;
mod tape;
mod thinning;
mod writer;

pub use playback::Playback;
pub use recorder::Recorder;
pub use setting::Setting;
pub use tape::set_aside;

use crate::export::ExportError;
use crate::scenario::Problems;
use crate::stored::VERSION;
use std::io;
use std::path::{Path, PathBuf};
use tape::Tape;

#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    #[error(transparent)]
    Write(#[from] ExportError),
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("{} is not a Sandtable recording\n  `--record OUT.mcap` makes one", .0.display())]
    Foreign(PathBuf),
    #[error(
        "{} is a recording of version {version}, written by {writer}; this Sandtable reads up to version {VERSION}\n  open it with a newer release",
        path.display()
    )]
    Newer { path: PathBuf, version: u32, writer: String },
    #[error("{} is cut off before its first moment, so there is nothing to show", .0.display())]
    CutOff(PathBuf),
    #[error("{} is damaged at {time:.1} s\n  copy it again from where it came", path.display())]
    Damaged { path: PathBuf, time: f64 },
    #[error("the scenario in {} cannot be read:\n{problems}", path.display())]
    Scenario { path: PathBuf, problems: Problems },
    #[error("this run's past has not been kept, so there is nothing to save")]
    NoHistory,
}

/// Whether a file is named as a recording is.
pub fn is_recording(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("mcap"))
}
