//! A file that appears whole or not at all: it is written beside its place under a hidden name,
//! and renamed into place at the end.

use super::ExportError;
use serde::Serialize;
use std::collections::BTreeSet;
use std::io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".sandtable-";
/// A draft's name has only so much of its file's, which may be as long as a name can be.
const DRAFT_LETTERS: usize = 32;

/// Those in which this process has made drafts.
static FOLDERS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Dropped without [`Self::commit`], it leaves whatever was at its path untouched.
#[derive(Debug)]
pub struct OutputFile {
    /// As the user gave it.
    path: PathBuf,
    /// With links followed, so that a link stays and what it points at is replaced.
    target: PathBuf,
    writer: BufWriter<NamedTempFile>,
}

impl OutputFile {
    /// Fails now, before any work is done, if `path` cannot be written or is one of the `inputs`.
    pub fn create(path: &Path, inputs: &[PathBuf]) -> Result<Self, ExportError> {
        let existing = path.canonicalize().ok();
        if existing.is_some() && inputs.iter().any(|input| input.canonicalize().ok() == existing) {
            return Err(ExportError::ReplacesInput(path.into()));
        }
        let target = existing.unwrap_or_else(|| path.into());
        let draft =
            draft(&target).map_err(|cause| ExportError::Write { path: path.into(), cause })?;
        Ok(Self { path: path.into(), target, writer: BufWriter::with_capacity(1 << 16, draft) })
    }

    /// For work on the way to this file, on the same disk.
    pub(super) fn another_draft(&self) -> Result<Self, ExportError> {
        Self::create(&self.path, &[])
    }

    /// Whether both would be renamed to the same place.
    pub fn clashes_with(&self, other: &Self) -> bool {
        let place = |file: &Self| {
            let folder = file.draft_path().parent().and_then(|folder| folder.canonicalize().ok());
            (folder, file.target.file_name().map(ToOwned::to_owned))
        };
        place(self) == place(other)
    }

    /// For another program to write to.
    pub fn draft_path(&self) -> &Path {
        self.writer.get_ref().path()
    }

    /// The start of the name of the file that a draft with this name was to become.
    pub fn drafted(name: &str) -> Option<&str> {
        Some(name.strip_prefix(DRAFT_PREFIX)?.rsplit_once('-')?.0)
    }

    pub fn write_json(&mut self, value: &impl Serialize) -> Result<(), ExportError> {
        serde_json::to_writer_pretty(&mut *self, value).map_err(|error| self.failure(error))
    }

    pub fn commit(self) -> Result<(), ExportError> {
        let Self { path, target, writer } = self;
        let rename = || -> io::Result<_> { Ok(writer.into_inner()?.persist(target)?) };
        rename().map(drop).map_err(|cause| ExportError::Write { path, cause })
    }

    /// The error, with this file's name, for a failure while writing to it.
    pub fn failure(
        &self,
        cause: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> ExportError {
        ExportError::Write { path: self.path.clone(), cause: io::Error::other(cause) }
    }
}

/// Ends the process at once, and leaves none of its drafts behind.
pub fn exit_without_drafts(code: i32) -> ! {
    // No more can be made while this is held.
    let folders = FOLDERS.lock().expect("nothing panics while it is locked");
    for entry in folders.iter().flat_map(std::fs::read_dir).flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(DRAFT_PREFIX) && name.ends_with(&own_ending()) {
            _ = std::fs::remove_file(entry.path());
        }
    }
    std::process::exit(code)
}

fn own_ending() -> String {
    format!(".{}", std::process::id())
}

fn draft(target: &Path) -> io::Result<NamedTempFile> {
    if target.is_dir() || target.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder; name a file in it"));
    }
    // Renaming would put a plain file in the place of a device or a pipe.
    if target.exists() && !target.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let folder = target.parent().ok_or(ErrorKind::InvalidFilename)?;
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let mut folders = FOLDERS.lock().expect("nothing panics while it is locked");
    folders.insert(Path::new(".").join(folder));
    // Opened like any other file, it has the usual permissions and not a temporary file's.
    tempfile::Builder::new()
        .prefix(&format!("{DRAFT_PREFIX}{name:.DRAFT_LETTERS$}-"))
        .suffix(&own_ending())
        .make_in(folder, |path| std::fs::File::create_new(path))
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Seek for OutputFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.writer.seek(to)
    }
}
