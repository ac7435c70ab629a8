//! Writing a recording's file. Each span is a chunk of its own, flushed as it is written, so that
//! whatever is on the disk at any time is a recording.

use super::channels::{self, Bulletin, Channel, KEYFRAMES, Message, SPANS};
use super::draft::Draft;
use super::reel::{METADATA, Reel};
use super::{RecordingError, Setting};
use crate::export::ExportError;
use crate::stored::{Span, VERSION};
use crate::world::State;
use mcap::records::{MessageHeader, Metadata};
use mcap::{Attachment, McapError, WriteOptions};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const ZSTD_LEVEL: u32 = 1;
/// Keyframes are at least this many bytes of spans apart: about two minutes of driving.
const LEAST_APART: usize = 600_000;
/// They are also this many times their own size apart, so they are at most a third of a file.
const APART_SIZES: usize = 2;

pub struct Writer {
    mcap: mcap::Writer<BufWriter<File>>,
    path: PathBuf,
    setting: Arc<Setting>,
    /// The bytes of spans since the last keyframe, and how many there must be before the next.
    since_keyframe: usize,
    apart: usize,
}

/// What a file starts with.
pub enum Past {
    /// The state at time 0.
    Start(Box<State>),
    /// All that another has, up to a tick.
    Copy(Reel, u64),
}

pub fn failure(path: &Path, cause: impl Into<McapError>) -> RecordingError {
    let cause = match cause.into() {
        McapError::Io(cause) => cause,
        other => io::Error::other(other),
    };
    ExportError::Write { path: path.into(), cause }.into()
}

/// About how large a state's keyframe would be, without making it.
fn keyframe_bytes(state: &State) -> usize {
    let (tiles, falls) = (state.terrain.edits().touched_tiles().len(), state.flora.falls().count());
    let movers = state.vehicles.len() + state.remotes.all().len();
    300 * tiles + 200 * state.debris.count() + 500 * movers + 50 * (falls + state.blasts.len())
}

impl Writer {
    /// Opens an empty file, to write and to read back. `path` stands for it in messages.
    pub fn open(
        file: &Path,
        path: &Path,
        setting: &Arc<Setting>,
    ) -> Result<(Self, Reel), RecordingError> {
        let open = || -> Result<_, McapError> {
            let mut mcap = WriteOptions::new()
                .library(concat!("Sandtable ", env!("CARGO_PKG_VERSION")))
                .compression_level(ZSTD_LEVEL)
                .compression_threads(0)
                .chunk_size(None)
                .disable_seeking(true)
                .create(BufWriter::new(File::options().write(true).open(file)?))?;
            let metadata = BTreeMap::from([("version".into(), VERSION.to_string())]);
            mcap.write_metadata(&Metadata { name: METADATA.into(), metadata })?;
            Ok((mcap, Reel::new(File::open(file)?, path)))
        };
        let (mcap, reel) = open().map_err(|cause| failure(path, cause))?;
        let (path, setting) = (path.into(), setting.clone());
        Ok((Self { mcap, path, setting, since_keyframe: 0, apart: LEAST_APART }, reel))
    }

    pub fn attach_setting(&mut self) -> Result<(), RecordingError> {
        for (name, data) in
            self.setting.attachments().map_err(|cause| failure(&self.path, cause))?
        {
            let (media_type, data) = ("application/octet-stream".into(), data.into());
            let attachment = Attachment { log_time: 0, create_time: 0, name, media_type, data };
            self.mcap.attach(&attachment).map_err(|cause| failure(&self.path, cause))?;
        }
        Ok(())
    }

    pub fn begin(&mut self, past: Past) -> Result<(), RecordingError> {
        let declared = channels::ALL.into_iter().try_for_each(|channel| self.declare(channel));
        declared.map_err(|cause| failure(&self.path, cause))?;
        match past {
            Past::Start(state) => self.keyframe(&state, Bulletin::of(&state, 0).as_slice()),
            Past::Copy(reel, tick) => {
                reel.chunks_until(tick).try_for_each(|chunk| self.write(chunk?))
            }
        }
    }

    fn declare(&mut self, Channel { id, topic, schema }: Channel) -> Result<(), McapError> {
        let (schema, encoding) = match schema {
            Some((name, text)) => {
                (self.mcap.add_schema(name, "jsonschema", text.as_bytes())?, "json")
            }
            None => (0, "postcard"),
        };
        self.mcap.add_channel_with_id(id, schema, topic, encoding, &BTreeMap::new()).map(drop)
    }

    /// The span ends at `state`.
    pub fn span(
        &mut self,
        span: &Span,
        bulletins: &[Bulletin],
        state: &State,
    ) -> Result<(), RecordingError> {
        self.write(
            [Message::of_span(SPANS, span)]
                .into_iter()
                .chain(bulletins.iter().flat_map(Bulletin::messages)),
        )?;
        if self.since_keyframe >= self.apart {
            self.apart = LEAST_APART.max(APART_SIZES * keyframe_bytes(state));
        }
        if self.since_keyframe >= self.apart { self.keyframe(state, &[]) } else { Ok(()) }
    }

    fn keyframe(&mut self, state: &State, bulletins: &[Bulletin]) -> Result<(), RecordingError> {
        let keyframe = Message::of_span(KEYFRAMES, &Draft::keyframe(&self.setting, state));
        self.write([keyframe].into_iter().chain(bulletins.iter().flat_map(Bulletin::messages)))
    }

    fn write(&mut self, chunk: impl IntoIterator<Item = Message>) -> Result<(), RecordingError> {
        let write = |Message { channel: channel_id, tick, data }| {
            if channel_id == SPANS.id {
                self.since_keyframe += data.len();
            } else if channel_id == KEYFRAMES.id {
                self.since_keyframe = 0;
            }
            let log_time = channels::nanoseconds(tick);
            let header =
                MessageHeader { channel_id, sequence: 0, log_time, publish_time: log_time };
            self.mcap.write_to_known_channel(&header, &data)
        };
        let written = chunk.into_iter().try_for_each(write).and_then(|()| self.mcap.flush());
        written.map_err(|cause| failure(&self.path, cause))
    }

    pub fn finish(mut self) -> Result<(), RecordingError> {
        self.mcap.finish().map(drop).map_err(|cause| failure(&self.path, cause))
    }
}
