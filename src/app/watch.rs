//! Notices when a scene's files are saved. It looks at their times and sizes, which works alike for
//! editors that write in place, those that rename, and on network drives.

use crate::dis::is_capture;
use crate::recording::is_recording;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// A file counts as saved once it has stayed the same from one look to the next.
const PERIOD: Duration = Duration::from_millis(150);

type Stamp = Option<(SystemTime, u64)>;

pub struct Watch {
    pub input: PathBuf,
    files: Vec<PathBuf>,
    seen: Vec<Stamp>,
    is_changing: bool,
    looked: Instant,
}

fn stamp(file: impl AsRef<Path>) -> Stamp {
    let facts = std::fs::metadata(file).ok()?;
    Some((facts.modified().ok()?, facts.len()))
}

impl Watch {
    /// A recording or a capture may still be growing, and is not watched.
    pub fn of(input: &Path) -> Self {
        let grows = is_recording(input) || is_capture(input);
        let files = Vec::from_iter((!grows).then(|| input.to_owned()));
        let seen = files.iter().map(stamp).collect();
        Self { input: input.into(), files, seen, is_changing: false, looked: Instant::now() }
    }

    /// Watches the files that the input names too, from how they now are.
    pub fn add(&mut self, files: &[PathBuf]) {
        for file in files {
            if !self.files.is_empty() && !self.files.contains(file) {
                self.seen.push(stamp(file));
                self.files.push(file.clone());
            }
        }
    }

    /// Says so once for each save.
    pub fn was_saved(&mut self) -> bool {
        if self.looked.elapsed() < PERIOD {
            return false;
        }
        self.looked = Instant::now();
        let before = std::mem::replace(&mut self.seen, self.files.iter().map(stamp).collect());
        std::mem::replace(&mut self.is_changing, self.seen != before) && !self.is_changing
    }
}
