//! DTED: a header in text, then one record for each column, from the south up.

use super::meaning::{Bands, Declared, Meaning};
use super::{Elevation, ElevationFault, Frame};
use crate::geo::GeoKeys;
use crate::scenario::ElevationFile;
use glam::DVec2;
use rayon::prelude::*;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

const LABEL_BYTES: usize = 80;
/// The user header label, the data set's identification and its accuracy.
const HEADER_BYTES: u64 = 3428;
const RECORD_SENTINEL: u8 = 0xaa;
/// A record's sentinel and counts come before its samples, and its checksum after them.
const PREFIX_BYTES: usize = 8;
const CHECKSUM_BYTES: usize = 4;
const VOID: u16 = 0xffff;
/// No ground is this deep, so such a magnitude is a writer's two's complement.
const LEAST_COMPLEMENT: u16 = 0x8000 + 16_000;
/// Rows made at a time: their samples of one column share a cache line or two.
const BAND_ROWS: usize = 32;

pub(super) fn open(file: &ElevationFile) -> Result<Elevation, ElevationFault> {
    let meaning = Meaning::of(file, Declared::default(), Bands::ONE)?;
    let (mut file, mut label) = (File::open(&file.path)?, [0; LABEL_BYTES]);
    // Files taken off tape have two other labels first.
    while label[0] == 0 && file.stream_position()? == 0 || matches!(&label[..3], b"VOL" | b"HDR") {
        file.read_exact(&mut label)?;
    }
    if !label.starts_with(b"UHL") {
        return Err(ElevationFault::Misnamed("a DTED file"));
    }
    let unreadable = || ElevationFault::Damaged("its header cannot be read".into());
    let (size, corner, step) = parse(&label).ok_or_else(unreadable)?;
    let frame =
        Frame::new(size, GeoKeys::degrees(), Some(Frame::rising_from(corner, step, size[1])))?;
    let start = file.stream_position()? - LABEL_BYTES as u64 + HEADER_BYTES;
    let record_bytes = PREFIX_BYTES + 2 * size[1] as usize + CHECKSUM_BYTES;
    if file.metadata()?.len() < start + size[0] * record_bytes as u64 {
        return Err(ElevationFault::CutOff);
    }
    let reader: super::Reader = Box::new(move |part, heights, progress| {
        let width = part.columns().len();
        let mut records = vec![0; width * record_bytes];
        file.seek(SeekFrom::Start(start + (part.columns().start * record_bytes) as u64))?;
        file.read_exact(&mut records)?;
        if let Some(bad) = records.par_chunks(record_bytes).position_first(|r| !is_sound(r)) {
            let column = part.columns().start + bad + 1;
            return Err(ElevationFault::Damaged(format!("column {column} fails its checksum")));
        }
        heights.par_chunks_mut(width * BAND_ROWS).enumerate().for_each(|(band, rows)| {
            let (top, count) = (part.rows().start + band * BAND_ROWS, rows.len() / width);
            for (x, record) in records.chunks(record_bytes).enumerate() {
                let upward = record[PREFIX_BYTES..record_bytes - CHECKSUM_BYTES].as_chunks().0;
                for (y, &sample) in upward.iter().rev().skip(top).take(count).enumerate() {
                    rows[y * width + x] = meaning.height(stored(u16::from_be_bytes(sample)));
                }
            }
            progress.advance(rows.len());
        });
        Ok(())
    });
    Ok(Elevation { frame, reader: Ok(reader) })
}

/// The columns and rows, the south-west sample and the step, in degrees.
fn parse(label: &[u8]) -> Option<([u64; 2], DVec2, DVec2)> {
    let number = |at: Range<usize>| str::from_utf8(&label[at]).ok()?.trim().parse::<u16>().ok();
    let angle = |at: usize| {
        let [degrees, minutes, seconds] =
            [at..at + 3, at + 3..at + 5, at + 5..at + 7].map(|at| number(at).map(f64::from));
        let sign = if b"SW".contains(&label[at + 7]) { -1.0 } else { 1.0 };
        Some(sign * (degrees? + minutes? / 60.0 + seconds? / 3600.0))
    };
    let tenths_of_seconds = DVec2::new(number(20..24)?.into(), number(24..28)?.into());
    let size = [number(47..51)?.into(), number(51..55)?.into()];
    Some((size, DVec2::new(angle(4)?, angle(12)?), tenths_of_seconds / 36_000.0))
}

/// Some writers leave the checksum at zero, or fill it with more than any sum could be.
fn is_sound(record: &[u8]) -> bool {
    let Some((summed, &checksum)) = record.split_last_chunk() else { return false };
    let checksum = u32::from_be_bytes(checksum);
    let is_given = (1..=255 * summed.len() as u32).contains(&checksum);
    let sum: u32 = summed.iter().copied().map(u32::from).sum();
    record[0] == RECORD_SENTINEL && (!is_given || sum == checksum)
}

/// Samples are a sign and a magnitude.
#[inline]
fn stored(bits: u16) -> f64 {
    match bits {
        VOID => f64::NAN,
        LEAST_COMPLEMENT.. => f64::from(bits.cast_signed()),
        0x8000.. => -f64::from(bits & 0x7fff),
        _ => f64::from(bits),
    }
}
