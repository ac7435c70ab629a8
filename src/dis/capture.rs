//! A capture in memory. What a tick hears depends on nothing but its number, so a world that is
//! put back to any moment hears the same again.

use super::pcap::{self, CaptureError, Fault};
use super::split::{Pdu, split};
use super::{Datagrams, Hearing};
use crate::scenario::limits::TIME;
use crate::world::{Command, tick_at};
use std::path::{Path, PathBuf};

pub struct Capture {
    pub path: PathBuf,
    /// Why the end of the file was not read, if it was not.
    pub warning: Option<String>,
    datagrams: Datagrams,
    /// The time of each datagram from the first, and its index, in the order of their times.
    schedule: Vec<(f64, usize)>,
}

impl Capture {
    /// Of a file's traffic, it keeps the datagrams that begin with a PDU.
    pub fn read(path: &Path) -> Result<Self, CaptureError> {
        let named = |fault| CaptureError { path: path.to_owned(), fault };
        let (mut datagrams, mut schedule) = (Datagrams::default(), Vec::new());
        let extent = pcap::read(path, |time, datagram| {
            if split(datagram).next().flatten().is_some() {
                schedule.push((time, datagrams.count()));
                datagrams.push(datagram);
            }
        });
        let pcap::Extent { packets, is_broken } = extent.map_err(named)?;
        schedule.sort_by(|a, b| a.0.total_cmp(&b.0));
        let start = schedule.first().ok_or(Fault::NoDis { packets }).map_err(named)?.0;
        // Times since 1970 are good to a microsecond, and no more digits are shown.
        schedule.iter_mut().for_each(|(time, _)| *time = ((*time - start) * 1e6).round() / 1e6);
        let warning = is_broken.then(|| {
            format!("{}: it is cut short or damaged after {packets} packets", path.display())
        });
        let capture = Self { path: path.to_owned(), warning, datagrams, schedule };
        match capture.duration_s() {
            span_s if TIME.allow(span_s) => Ok(capture),
            span_s => Err(named(Fault::TooLong { span_s, most_s: TIME.most })),
        }
    }

    pub fn duration_s(&self) -> f64 {
        self.schedule.last().map_or(0.0, |&(time, _)| time)
    }

    /// Each with its time.
    pub(super) fn pdus(&self) -> impl Iterator<Item = (f64, Pdu<'_>)> {
        self.schedule.iter().flat_map(|&(time, index)| {
            split(self.datagrams.get(index)).flatten().map(move |pdu| (time, pdu))
        })
    }

    pub(super) fn command_at(&self, tick: u64, hearing: &Hearing) -> Option<Command> {
        let [first, end] = [tick, tick + 1]
            .map(|tick| self.schedule.partition_point(|&(time, _)| tick_at(time) < tick));
        let due = self.schedule[first..end].iter().map(|&(_, index)| self.datagrams.get(index));
        (first < end).then(|| Command::Hear(hearing.news(due)))
    }
}
