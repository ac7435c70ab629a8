//! A TIFF's strips or tiles, decoded in parallel straight into their rows of the grid. The header
//! is held against the limits and the file's length first, so a bad one allocates nothing.

use super::ElevationFault;
use crate::scenario::limits::MOST_SAMPLES_A_SIDE;
use glam::IVec2;
use rayon::prelude::*;
use std::fs::File;
use std::io::{BufReader, ErrorKind};
use std::path::Path;
use tiff::decoder::{ChunkType, Decoder, DecodingResult, Limits};
use tiff::tags::{ExtraSamples, PhotometricInterpretation, Tag};
use tiff::{TiffError, TiffFormatError};

/// One chunk may be the whole of the largest grid, in doubles.
const MOST_CHUNK_BYTES: usize = (MOST_SAMPLES_A_SIDE as usize).pow(2) * 8;
/// What marks a void by custom, in a file that declares no mark.
const USUAL_VOIDS: [f64; 4] = [-9999.0, -32767.0, -32768.0, -99999.0];
/// The largest floats mark voids too, and are often declared with too few digits to match.
const LEAST_HUGE_VOID: f64 = 1e30;

pub(super) type Tiff = Decoder<BufReader<File>>;

/// How a stored value becomes a height.
pub(super) struct Meaning {
    pub scale: f64,
    pub offset_m: f64,
    pub no_data: Option<f64>,
}

impl Meaning {
    #[inline]
    fn height(&self, stored: f64) -> f32 {
        let is_marked = match self.no_data {
            Some(mark) => stored as f32 == mark as f32,
            None => stored < 0.0 && USUAL_VOIDS.contains(&stored),
        };
        let is_void = is_marked || stored.abs() >= LEAST_HUGE_VOID;
        if is_void { f32::NAN } else { (stored * self.scale + self.offset_m) as f32 }
    }
}

impl From<TiffError> for ElevationFault {
    fn from(error: TiffError) -> Self {
        use TiffFormatError::{TiffSignatureInvalid, TiffSignatureNotFound};
        match error {
            TiffError::FormatError(TiffSignatureNotFound | TiffSignatureInvalid) => Self::NotTiff,
            TiffError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => Self::CutOff,
            TiffError::IoError(error) if error.raw_os_error().is_some() => Self::Io(error),
            TiffError::UnsupportedError(what) => Self::Unsupported(what.to_string()),
            other => Self::Damaged(other.to_string()),
        }
    }
}

pub(super) fn open(path: &Path) -> Result<Tiff, ElevationFault> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MOST_CHUNK_BYTES;
    limits.intermediate_buffer_size = MOST_CHUNK_BYTES;
    Ok(Decoder::new(BufReader::new(File::open(path)?))?.with_limits(limits))
}

/// The columns and rows, and the heights in the first band, with NaN for voids.
pub(super) fn decode(
    path: &Path,
    tiff: &mut Tiff,
    meaning: &Meaning,
) -> Result<(IVec2, Vec<f32>), ElevationFault> {
    let layout = Layout::of(tiff, path.metadata()?.len())?;
    let mut heights = vec![0.0; layout.width * layout.height];
    heights.par_chunks_mut(layout.width * layout.chunk_height).enumerate().try_for_each_init(
        || None,
        |own: &mut Option<Tiff>, (chunk_row, rows)| {
            let tiff = match own {
                Some(tiff) => tiff,
                None => own.insert(open(path)?),
            };
            layout.decode_row(tiff, chunk_row, meaning, rows)
        },
    )?;
    Ok((IVec2::new(layout.width as i32, layout.height as i32), heights))
}

struct Layout {
    width: usize,
    height: usize,
    chunk_width: usize,
    chunk_height: usize,
    chunk_bytes: Vec<u64>,
    /// Whether the second band is zero over voids.
    has_alpha: bool,
}

impl Layout {
    fn of(tiff: &mut Tiff, file_bytes: u64) -> Result<Self, ElevationFault> {
        check_samples(tiff)?;
        let (width, height) = tiff.dimensions()?;
        if ![width, height].iter().all(|side| (2..=MOST_SAMPLES_A_SIDE).contains(side)) {
            return Err(ElevationFault::Samples(width, height));
        }
        let (chunk_width, chunk_height) = tiff.chunk_dimensions();
        if chunk_width > 2 * MOST_SAMPLES_A_SIDE {
            return Err(ElevationFault::Damaged(format!("its tiles are {chunk_width} wide")));
        }
        let (offsets, lengths) = match tiff.get_chunk_type() {
            ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
            ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
        };
        let (offsets, chunk_bytes) =
            (tiff.get_tag_u64_vec(offsets)?, tiff.get_tag_u64_vec(lengths)?);
        if offsets
            .iter()
            .zip(&chunk_bytes)
            .any(|(at, &bytes)| at.saturating_add(bytes) > file_bytes)
        {
            return Err(ElevationFault::CutOff);
        }
        let extra = tiff.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples)?.unwrap_or_default();
        Ok(Self {
            width: width as usize,
            height: height as usize,
            chunk_width: chunk_width as usize,
            chunk_height: chunk_height.min(height) as usize,
            chunk_bytes,
            has_alpha: extra
                .first()
                .is_some_and(|&kind| kind != ExtraSamples::Unspecified.to_u16()),
        })
    }

    /// Decodes one row of chunks into the `rows` of the grid that it covers.
    fn decode_row(
        &self,
        tiff: &mut Tiff,
        chunk_row: usize,
        meaning: &Meaning,
        rows: &mut [f32],
    ) -> Result<(), ElevationFault> {
        let across = self.width.div_ceil(self.chunk_width);
        for column in 0..across {
            let (index, first) = (chunk_row * across + column, column * self.chunk_width);
            let columns = first..self.width.min(first + self.chunk_width);
            let samples = columns.len() * (rows.len() / self.width);
            let runs = rows.chunks_mut(self.width).map(|row| &mut row[columns.clone()]);
            if self.chunk_bytes.get(index) == Some(&0) {
                // A sparse file leaves out the chunks that hold nothing.
                let nothing = meaning.height(meaning.no_data.unwrap_or(0.0));
                runs.for_each(|run| run.fill(nothing));
                continue;
            }
            let chunk = Chunk { samples, has_alpha: self.has_alpha, meaning };
            match tiff.read_chunk(index as u32)? {
                DecodingResult::U8(values) => chunk.copy(&values, f64::from, runs),
                DecodingResult::I8(values) => chunk.copy(&values, f64::from, runs),
                DecodingResult::U16(values) => chunk.copy(&values, f64::from, runs),
                DecodingResult::I16(values) => chunk.copy(&values, f64::from, runs),
                DecodingResult::U32(values) => chunk.copy(&values, f64::from, runs),
                DecodingResult::I32(values) => chunk.copy(&values, f64::from, runs),
                DecodingResult::U64(values) => chunk.copy(&values, |value| value as f64, runs),
                DecodingResult::I64(values) => chunk.copy(&values, |value| value as f64, runs),
                DecodingResult::F16(values) => chunk.copy(&values, f64::from, runs),
                DecodingResult::F32(values) => chunk.copy(&values, f64::from, runs),
                DecodingResult::F64(values) => chunk.copy(&values, f64::from, runs),
            }
        }
        Ok(())
    }
}

/// Refuses colours, and samples that are not whole bytes.
fn check_samples(tiff: &mut Tiff) -> Result<(), ElevationFault> {
    use PhotometricInterpretation::{BlackIsZero, WhiteIsZero};
    let shading = tiff.find_tag_unsigned::<u16>(Tag::PhotometricInterpretation)?;
    if shading == Some(WhiteIsZero.to_u16()) {
        return Err(ElevationFault::Unsupported("its values are stored inverted".into()));
    }
    if shading != Some(BlackIsZero.to_u16()) {
        return Err(ElevationFault::Picture);
    }
    let samples = tiff.colortype()?;
    match samples.bit_depth() {
        8 if samples.num_samples() >= 3 => Err(ElevationFault::Picture),
        8 | 16 | 32 | 64 => Ok(()),
        bits => Err(ElevationFault::Unsupported(format!("its samples have {bits} bits"))),
    }
}

struct Chunk<'a> {
    samples: usize,
    has_alpha: bool,
    meaning: &'a Meaning,
}

impl Chunk<'_> {
    /// `values` may interleave several bands.
    fn copy<'a, T: Copy>(
        &self,
        values: &[T],
        widen: impl Fn(T) -> f64,
        runs: impl Iterator<Item = &'a mut [f32]>,
    ) {
        let mut pixels = values.chunks_exact(values.len() / self.samples);
        for run in runs {
            for (height, bands) in run.iter_mut().zip(&mut pixels) {
                let is_clear = self.has_alpha && bands.get(1).is_some_and(|&a| widen(a) == 0.0);
                *height = if is_clear { f32::NAN } else { self.meaning.height(widen(bands[0])) };
            }
        }
    }
}
