//! Reading a recording's file. It is indexed by stepping from record to record, not from the summary
//! at its end, so one that is cut off, or still being written, is read like any other.

use super::RecordingError;
use super::channels::{self, KEYFRAMES, Message, SPANS};
use super::setting::Attachments;
use crate::stored::{Span, VERSION};
use crate::world::State;
use mcap::records::{MessageIndex, Record, op};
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
    /// Both are in the order of their ticks.
    pub spans: Vec<Entry>,
    pub keyframes: Vec<Entry>,
    /// Whether it was closed properly.
    pub is_whole: bool,
    /// Where the next record is, and the body of the last chunk before that.
    next: u64,
    chunk: Range<u64>,
}

/// Where a span or a keyframe is.
#[derive(Clone)]
pub struct Entry {
    /// Its first.
    pub tick: u64,
    channel: u16,
    /// The body of its chunk.
    pub chunk: Range<u64>,
}

impl Entry {
    pub fn bytes(&self) -> u64 {
        self.chunk.end - self.chunk.start
    }
}

/// The messages of a chunk. No length in it is believed until its checksum has been met.
fn unpack(body: &[u8]) -> Option<Vec<Message>> {
    let Record::Chunk { header, data } = mcap::parse_record(op::CHUNK, body).ok()? else {
        return None;
    };
    let records =
        if header.compression.is_empty() { data } else { zstd::decode_all(&*data).ok()?.into() };
    let mut crc = flate2::Crc::new();
    crc.update(&records);
    [0, crc.sum()].contains(&header.uncompressed_crc).then_some(())?;
    let (mut rest, mut messages) = (&*records, Vec::new());
    while let Some((&[opcode, size @ ..], after)) =
        rest.split_first_chunk::<{ LEAD_BYTES as usize }>()
    {
        let (body, after) = after.split_at_checked(u64::from_le_bytes(size) as usize)?;
        if opcode == op::MESSAGE
            && let Record::Message { header, data } = mcap::parse_record(opcode, body).ok()?
        {
            let (channel, tick) = (header.channel_id, channels::tick(header.log_time));
            messages.push(Message { channel, tick, data: data.into_owned() });
        }
        rest = after;
    }
    Some(messages)
}

impl Reel {
    pub fn new(file: File, path: &Path) -> Self {
        let (file, next) = (Arc::new(Mutex::new(file)), mcap::MAGIC.len() as u64);
        Self {
            path: path.into(),
            file,
            version: VERSION,
            spans: Vec::new(),
            keyframes: Vec::new(),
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
                    {
                        self.enter(&index)?;
                    }
                }
                _ => {}
            }
        }
        Ok(attachments)
    }

    fn enter(&mut self, index: &MessageIndex) -> Result<(), RecordingError> {
        let channel = index.channel_id;
        let entries = match channel {
            _ if channel == SPANS.id => &mut self.spans,
            _ if channel == KEYFRAMES.id => &mut self.keyframes,
            _ => return Ok(()),
        };
        for tick in index.records.iter().map(|record| channels::tick(record.log_time)) {
            if entries.last().is_some_and(|last| last.tick > tick) {
                return Err(self.damaged(tick));
            }
            entries.push(Entry { tick, channel, chunk: self.chunk.clone() });
        }
        Ok(())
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
        self.spans.partition_point(|span| span.tick <= tick).saturating_sub(1)
    }

    /// Checks that it has a start, and finds its end. The last spans of one that is cut off may be
    /// only partly on the disk.
    pub fn last_tick(&mut self) -> Result<u64, RecordingError> {
        if self.keyframes.first().is_none_or(|first| first.tick != 0) {
            return Err(if self.is_whole {
                self.damaged(0)
            } else {
                RecordingError::CutOff(self.path.clone())
            });
        }
        while let Some(entry) = self.spans.last() {
            match self.span(entry) {
                Err(_) if !self.is_whole => drop(self.spans.pop()),
                span => return span.map(|span| span.first_tick + u64::from(span.last)),
            }
        }
        Ok(0)
    }

    pub fn span(&self, entry: &Entry) -> Result<Span, RecordingError> {
        let messages = self.messages(entry)?;
        let message =
            messages.iter().rfind(|it| (it.channel, it.tick) == (entry.channel, entry.tick));
        message
            .and_then(|it| postcard::from_bytes(&it.data).ok())
            .ok_or_else(|| self.damaged(entry.tick))
    }

    /// The messages of each chunk, as far as they lead up to a tick.
    pub fn chunks_until(
        &self,
        tick: u64,
    ) -> impl Iterator<Item = Result<Vec<Message>, RecordingError>> {
        let keyframes = self.keyframes.iter().filter(|it| it.tick <= tick);
        let mut entries: Vec<_> =
            self.spans.iter().filter(|it| it.tick < tick).chain(keyframes).collect();
        entries.sort_by_key(|entry| entry.chunk.start);
        entries.dedup_by_key(|entry| entry.chunk.start);
        entries.into_iter().map(move |entry| {
            let mut messages = self.messages(entry)?;
            messages.retain(|message| message.tick <= tick);
            Ok(messages)
        })
    }

    fn messages(&self, entry: &Entry) -> Result<Vec<Message>, RecordingError> {
        unpack(&self.bytes(entry.chunk.clone())?).ok_or_else(|| self.damaged(entry.tick))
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
