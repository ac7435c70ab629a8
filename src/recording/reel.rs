//! Reading a recording's file. It is indexed by stepping from record to record, not from the summary
//! at its end, so one that is cut off, or still being written, is read like any other.

use super::RecordingError;
use super::channels::{self, Message, SPANS};
use super::setting::Attachments;
use crate::stored::{Span, VERSION};
use crate::world::State;
use mcap::read::ChunkReader;
use mcap::records::{Record, op};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// The name of the metadata that holds the version.
pub const METADATA: &str = "sandtable";
/// A record starts with its opcode and its length.
const LEAD_BYTES: u64 = 9;

#[derive(Clone)]
pub struct Reel {
    pub path: PathBuf,
    file: Arc<Mutex<File>>,
    pub version: u32,
    pub spans: Vec<Entry>,
    /// Whether it was closed properly.
    pub is_whole: bool,
    /// Where the next record is, and the body of the last chunk before that.
    next: u64,
    chunk: Range<u64>,
}

#[derive(Clone)]
pub struct Entry {
    pub first_tick: u64,
    /// The body of its chunk, and its place among the spans there.
    pub chunk: Range<u64>,
    rank: usize,
}

impl Reel {
    pub fn new(file: File, path: &Path) -> Self {
        let (file, next) = (Arc::new(Mutex::new(file)), mcap::MAGIC.len() as u64);
        Self {
            path: path.into(),
            file,
            version: VERSION,
            spans: Vec::new(),
            is_whole: false,
            next,
            chunk: 0..0,
        }
    }

    pub fn open(path: &Path) -> Result<(Self, Attachments), RecordingError> {
        let file =
            File::open(path).map_err(|cause| RecordingError::Read { path: path.into(), cause })?;
        let mut reel = Self::new(file, path);
        let length = reel.length()?;
        if !mcap::MAGIC.starts_with(&reel.bytes(0..length.min(reel.next))?) {
            return Err(RecordingError::Foreign(path.into()));
        }
        reel.version = reel.read_version(length)?;
        let mut attachments = Attachments::new();
        for body in reel.scan()? {
            if let Ok(Record::Attachment { header, data, .. }) =
                mcap::parse_record(op::ATTACHMENT, &reel.bytes(body)?)
            {
                attachments.insert(header.name, data.into_owned());
            }
        }
        Ok((reel, attachments))
    }

    /// The header comes first, and then our metadata, in every version.
    fn read_version(&mut self, length: u64) -> Result<u32, RecordingError> {
        let path = self.path.clone();
        let mut next = || {
            let (opcode, body) = self.step(length)?.ok_or(RecordingError::CutOff(path.clone()))?;
            let record = mcap::parse_record(opcode, &self.bytes(body)?).map(Record::into_owned);
            Ok::<_, RecordingError>(record.ok())
        };
        let (Some(Record::Header(header)), Some(Record::Metadata(ours))) = (next()?, next()?)
        else {
            return Err(RecordingError::Foreign(path));
        };
        let version = ours.metadata.get("version").filter(|_| ours.name == METADATA);
        match version.and_then(|version| version.parse().ok()) {
            Some(version @ 1..=VERSION) => Ok(version),
            Some(version @ 1..) => {
                Err(RecordingError::Newer { path, version, writer: header.library })
            }
            _ => Err(RecordingError::Foreign(path)),
        }
    }

    /// Indexes the spans that have been written since it last did. Returns the attachments among them.
    pub fn scan(&mut self) -> Result<Vec<Range<u64>>, RecordingError> {
        let (length, mut attachments) = (self.length()?, Vec::new());
        while !self.is_whole
            && let Some((opcode, body)) = self.step(length)?
        {
            match opcode {
                op::ATTACHMENT => attachments.push(body),
                op::CHUNK => self.chunk = body,
                op::DATA_END => self.is_whole = true,
                op::MESSAGE_INDEX => {
                    if let Ok(Record::MessageIndex(index)) =
                        mcap::parse_record(opcode, &self.bytes(body)?)
                        && index.channel_id == SPANS.id
                    {
                        self.spans.extend(index.records.iter().enumerate().map(|(rank, span)| {
                            Entry {
                                first_tick: channels::tick(span.log_time),
                                chunk: self.chunk.clone(),
                                rank,
                            }
                        }));
                    }
                }
                _ => {}
            }
        }
        Ok(attachments)
    }

    /// Passes the next record, if all of it is within `length`, and gives its opcode and its body.
    fn step(&mut self, length: u64) -> Result<Option<(u8, Range<u64>)>, RecordingError> {
        let start = self.next + LEAD_BYTES;
        let lead = self.bytes(self.next.min(length)..start.min(length))?;
        let Ok([opcode, size @ ..]) = <[u8; LEAD_BYTES as usize]>::try_from(lead) else {
            return Ok(None);
        };
        // A crash may leave zeros where the last records were to be.
        let end =
            start.checked_add(u64::from_le_bytes(size)).filter(|&end| end <= length && opcode != 0);
        self.next = end.unwrap_or(self.next);
        Ok(end.map(|end| (opcode, start..end)))
    }

    /// The index of the span that plays on from a tick.
    pub fn span_from(&self, tick: u64) -> usize {
        self.spans.partition_point(|span| span.first_tick <= tick).saturating_sub(1)
    }

    pub fn span(&self, index: usize) -> Result<Span, RecordingError> {
        let entry = &self.spans[index];
        let mut spans = self.messages(entry)?.into_iter().filter(|it| it.channel == SPANS.id);
        let span = spans.nth(entry.rank).and_then(|it| postcard::from_bytes::<Span>(&it.data).ok());
        span.filter(|span| span.first_tick == entry.first_tick)
            .ok_or_else(|| self.damaged(entry.first_tick))
    }

    /// The messages of each chunk, as far as they lead up to a tick.
    pub fn messages_until(
        &self,
        tick: u64,
    ) -> impl Iterator<Item = Result<Vec<Message>, RecordingError>> {
        let count = self.spans.partition_point(|span| span.first_tick < tick).max(1);
        self.spans.iter().take(count).filter(|entry| entry.rank == 0).map(move |entry| {
            let mut messages = self.messages(entry)?;
            messages.retain(|message| message.tick <= tick);
            Ok(messages)
        })
    }

    fn messages(&self, entry: &Entry) -> Result<Vec<Message>, RecordingError> {
        let bytes = self.bytes(entry.chunk.clone())?;
        let read = || {
            let Record::Chunk { header, data } = mcap::parse_record(op::CHUNK, &bytes).ok()? else {
                return None;
            };
            let mut messages = Vec::new();
            for record in ChunkReader::new(header, &data).ok()? {
                if let Record::Message { header, data } = record.ok()? {
                    let (channel, tick) = (header.channel_id, channels::tick(header.log_time));
                    messages.push(Message { channel, tick, data: data.into_owned() });
                }
            }
            Some(messages)
        };
        read().ok_or_else(|| self.damaged(entry.first_tick))
    }

    pub fn damaged(&self, tick: u64) -> RecordingError {
        RecordingError::Damaged { path: self.path.clone(), time: State::time_of(tick) }
    }

    fn length(&self) -> Result<u64, RecordingError> {
        self.with_file(|file| file.seek(SeekFrom::End(0)))
    }

    fn bytes(&self, range: Range<u64>) -> Result<Vec<u8>, RecordingError> {
        let mut bytes = vec![0; (range.end - range.start) as usize];
        self.with_file(|file| {
            file.seek(SeekFrom::Start(range.start)).and_then(|_| file.read_exact(&mut bytes))
        })?;
        Ok(bytes)
    }

    fn with_file<T>(
        &self,
        read: impl FnOnce(&mut File) -> io::Result<T>,
    ) -> Result<T, RecordingError> {
        let outcome = read(&mut self.file.lock().expect("no reader panics"));
        outcome.map_err(|cause| RecordingError::Read { path: self.path.clone(), cause })
    }
}
