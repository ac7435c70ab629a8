//! Writing a recording's file. Each span is a chunk of its own, flushed as it is written, so that
//! whatever is on the disk at any time is a recording.

use super::channels::{self, Message, SPANS};
use super::reel::{METADATA, Reel};
use super::{Playback, RecordingError, Setting};
use crate::export::{ExportError, OutputFile};
use crate::stored::{Span, VERSION};
use mcap::records::{MessageHeader, Metadata};
use mcap::{Attachment, McapError, WriteOptions};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender, SyncSender};
use std::thread::JoinHandle;

/// When the disk is this many spans behind, the world waits for it.
const MOST_WAITING: usize = 4;
const ZSTD_LEVEL: u32 = 1;

/// A file that a thread of its own writes to.
pub struct Tape {
    jobs: SyncSender<Job>,
    thread: Option<JoinHandle<Result<(), RecordingError>>>,
}

enum Job {
    Write(Box<dyn FnOnce() -> Span + Send>, Vec<Message>),
    Reply(Sender<()>),
    Finish,
}

struct Writer {
    mcap: mcap::Writer<BufWriter<File>>,
    path: PathBuf,
}

/// What is to be on a tape from the start: the spans of a reel up to a tick.
type Past = Option<(Reel, u64)>;

impl Tape {
    /// With it comes the means to read it back.
    pub(super) fn new(
        path: Option<&Path>,
        inputs: &[PathBuf],
        setting: &Arc<Setting>,
        past: Past,
    ) -> Result<(Self, Reel), RecordingError> {
        match path {
            Some(path) => Self::named(path, inputs, setting.clone(), past),
            None => Self::temporary(past),
        }
    }

    /// A recording at `path`. A file that is there already stays until this one is finished, which
    /// until then is beside it, as `NAME.partial1.mcap`.
    fn named(
        path: &Path,
        inputs: &[PathBuf],
        setting: Arc<Setting>,
        past: Past,
    ) -> Result<(Self, Reel), RecordingError> {
        OutputFile::create(path, inputs)?;
        let replaced = path.canonicalize().ok();
        let working = replaced.as_ref().map_or(path.into(), |path| unused_name(path, "partial"));
        let draft = OutputFile::create(&working, inputs)?;
        let (mut writer, reel) = Writer::open(draft.draft_path(), &working)?;
        let tape = Self::spawn(move |jobs| {
            writer.attach(&setting)?;
            writer.copy(past)?;
            draft.commit()?;
            writer.serve(jobs)?;
            let rename =
                |path| std::fs::rename(&working, path).map_err(|cause| failure(&working, cause));
            replaced.map_or(Ok(()), rename)
        });
        Ok((tape, reel))
    }

    /// Spans alone, in a temporary file that has no name, and so goes when it is closed.
    fn temporary(past: Past) -> Result<(Self, Reel), RecordingError> {
        let name = std::env::temp_dir().join("this run's history");
        let file = tempfile::NamedTempFile::new().map_err(|cause| failure(&name, cause))?;
        let (mut writer, reel) = Writer::open(file.path(), &name)?;
        Ok((Self::spawn(move |jobs| writer.copy(past).and_then(|()| writer.serve(jobs))), reel))
    }

    fn spawn(
        work: impl FnOnce(mpsc::Receiver<Job>) -> Result<(), RecordingError> + Send + 'static,
    ) -> Self {
        let (jobs, inbox) = mpsc::sync_channel(MOST_WAITING);
        Self { jobs, thread: Some(std::thread::spawn(move || work(inbox))) }
    }

    /// The span is made on the tape's thread.
    pub(super) fn add(
        &mut self,
        span: impl FnOnce() -> Span + Send + 'static,
        messages: Vec<Message>,
    ) -> Result<(), RecordingError> {
        self.jobs.send(Job::Write(Box::new(span), messages)).or_else(|_| self.outcome())
    }

    /// Waits until all that has been added is in the file.
    pub(super) fn wait(&mut self) -> Result<(), RecordingError> {
        let (reply, replied) = mpsc::channel();
        drop(self.jobs.send(Job::Reply(reply)));
        replied.recv().or_else(|_| self.outcome())
    }

    pub(super) fn finish(mut self) -> Result<(), RecordingError> {
        drop(self.jobs.send(Job::Finish));
        self.outcome()
    }

    fn outcome(&mut self) -> Result<(), RecordingError> {
        let joined = self.thread.take().map(JoinHandle::join);
        joined.map_or(Ok(()), |joined| {
            joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

/// Writes all of a playback as a file that appears whole or not at all.
pub fn save(path: &Path, inputs: &[PathBuf], playback: &Playback) -> Result<(), RecordingError> {
    let draft =
        OutputFile::create(path, &[inputs, std::slice::from_ref(&playback.reel.path)].concat())?;
    let (mut writer, _) = Writer::open(draft.draft_path(), path)?;
    writer.attach(&playback.setting)?;
    writer.copy(Some((playback.reel.clone(), u64::MAX)))?;
    writer.finish()?;
    Ok(draft.commit()?)
}

/// Renames a finished recording to `NAME.take1.mcap`, or the next that is free.
pub fn set_aside(path: &Path) -> Result<(), RecordingError> {
    let rename =
        || path.canonicalize().and_then(|path| std::fs::rename(&path, unused_name(&path, "take")));
    rename().map_err(|cause| failure(path, cause))
}

fn unused_name(path: &Path, word: &str) -> PathBuf {
    let mut names = (1..).map(|number| path.with_extension(format!("{word}{number}.mcap")));
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}

fn failure(path: &Path, cause: impl Into<McapError>) -> RecordingError {
    let cause = match cause.into() {
        McapError::Io(cause) => cause,
        other => io::Error::other(other),
    };
    ExportError::Write { path: path.into(), cause }.into()
}

impl Writer {
    /// Opens an empty file, to write and to read back. `path` stands for it in messages.
    fn open(file: &Path, path: &Path) -> Result<(Self, Reel), RecordingError> {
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
            Ok((Self { mcap, path: path.into() }, Reel::new(File::open(file)?, path)))
        };
        open().map_err(|cause| failure(path, cause))
    }

    fn attach(&mut self, setting: &Setting) -> Result<(), RecordingError> {
        let attach = |(name, data): (String, Vec<u8>)| {
            let media_type = "application/octet-stream".into();
            self.mcap.attach(&Attachment {
                log_time: 0,
                create_time: 0,
                name,
                media_type,
                data: data.into(),
            })
        };
        let attached = setting
            .attachments()
            .map_err(McapError::Io)
            .and_then(|all| all.into_iter().try_for_each(attach));
        attached.map_err(|cause| failure(&self.path, cause))
    }

    /// Declares the channels, and copies the past into them.
    fn copy(&mut self, past: Past) -> Result<(), RecordingError> {
        let declare = |channels::Channel { id, topic, schema }| {
            let schema = schema
                .map(|(name, text)| self.mcap.add_schema(name, "jsonschema", text.as_bytes()));
            let encoding = if schema.is_some() { "json" } else { "postcard" };
            self.mcap
                .add_channel_with_id(
                    id,
                    schema.unwrap_or(Ok(0))?,
                    topic,
                    encoding,
                    &BTreeMap::new(),
                )
                .map(drop)
        };
        channels::ALL
            .into_iter()
            .try_for_each(declare)
            .map_err(|cause| failure(&self.path, cause))?;
        let Some((reel, last_tick)) = past else { return Ok(()) };
        for messages in reel.messages_until(last_tick) {
            self.write(messages?)?;
        }
        Ok(())
    }

    /// A tape that is dropped unfinished leaves whatever it was to replace.
    fn serve(&mut self, jobs: mpsc::Receiver<Job>) -> Result<(), RecordingError> {
        for job in jobs {
            match job {
                Job::Write(span, messages) => {
                    let span = span();
                    let data = postcard::to_stdvec(&span).expect("a span is plain data");
                    let first = Message { channel: SPANS.id, tick: span.first_tick, data };
                    self.write([first].into_iter().chain(messages))?;
                }
                Job::Reply(reply) => _ = reply.send(()),
                Job::Finish => return self.finish(),
            }
        }
        Err(failure(&self.path, io::Error::from(io::ErrorKind::Interrupted)))
    }

    fn write(&mut self, messages: impl IntoIterator<Item = Message>) -> Result<(), RecordingError> {
        let write = |Message { channel, tick, data }| {
            let time = channels::nanoseconds(tick);
            let header = MessageHeader {
                channel_id: channel,
                sequence: 0,
                log_time: time,
                publish_time: time,
            };
            self.mcap.write_to_known_channel(&header, &data)
        };
        let written = messages.into_iter().try_for_each(write).and_then(|()| self.mcap.flush());
        written.map_err(|cause| failure(&self.path, cause))
    }

    fn finish(&mut self) -> Result<(), RecordingError> {
        self.mcap.finish().map(drop).map_err(|cause| failure(&self.path, cause))
    }
}
