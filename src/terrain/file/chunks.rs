//! A TIFF's strips or tiles, decoded in parallel straight into their rows of the grid. Only those
//! that the wanted part touches are read.

use super::codec::Codec;
use super::meaning::{Bands, Meaning};
use super::{ElevationFault, Reader};
use crate::scenario::limits::MOST_SAMPLES_A_SIDE;
use crate::terrain::sheet::Part;
use rayon::prelude::*;
use std::fs::File;
use std::io::BufReader;
use std::ops::Range;
use std::path::Path;
use tiff::decoder::{ChunkType, Decoder, DecodingResult, Limits};
use tiff::tags::{ExtraSamples, PhotometricInterpretation, PlanarConfiguration, Tag};
use tiff::{TiffError, TiffFormatError, TiffResult};

/// One chunk may be the whole of the largest grid, in doubles.
const MOST_CHUNK_BYTES: usize = (MOST_SAMPLES_A_SIDE as usize).pow(2) * 8;

pub(super) type Tiff = Decoder<BufReader<File>>;

impl From<TiffError> for ElevationFault {
    fn from(error: TiffError) -> Self {
        use TiffFormatError::{TiffSignatureInvalid, TiffSignatureNotFound};
        match error {
            TiffError::FormatError(TiffSignatureNotFound | TiffSignatureInvalid) => {
                Self::Misnamed("a TIFF file")
            }
            TiffError::IoError(error) => error.into(),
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

/// Where each chunk is, once all are known to lie within the file.
pub(super) fn extents(tiff: &mut Tiff, path: &Path) -> Result<Vec<Range<u64>>, ElevationFault> {
    let (offsets, lengths) = match tiff.get_chunk_type() {
        ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
        ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
    };
    let (offsets, lengths) = (tiff.get_tag_u64_vec(offsets)?, tiff.get_tag_u64_vec(lengths)?);
    let extents: Vec<_> =
        offsets.iter().zip(lengths).map(|(&at, bytes)| at..at.saturating_add(bytes)).collect();
    if extents.iter().map(|extent| extent.end).max() > Some(path.metadata()?.len()) {
        return Err(ElevationFault::CutOff);
    }
    let chunk_width = tiff.chunk_dimensions().0;
    if chunk_width > tiff.dimensions()?.0.max(2 * MOST_SAMPLES_A_SIDE) {
        return Err(ElevationFault::Damaged(format!("its tiles are {chunk_width} wide")));
    }
    Ok(extents)
}

pub(super) fn alpha_band(tiff: &mut Tiff) -> TiffResult<Option<usize>> {
    let count = tiff.find_tag_unsigned::<usize>(Tag::SamplesPerPixel)?.unwrap_or(1);
    let extra = tiff.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples)?.unwrap_or_default();
    let among_extra = extra.iter().position(|&kind| kind != ExtraSamples::Unspecified.to_u16());
    Ok(among_extra.and_then(|index| (count + index).checked_sub(extra.len())))
}

/// Whether each band has chunks of its own.
pub(super) fn is_planar(tiff: &mut Tiff) -> TiffResult<bool> {
    let layout = tiff.find_tag_unsigned::<u16>(Tag::PlanarConfiguration)?;
    Ok(layout == Some(PlanarConfiguration::Planar.to_u16()))
}

/// The bands of a chunk, and whether the file is a colour picture.
pub(super) fn bands(tiff: &mut Tiff) -> Result<(Bands, bool), ElevationFault> {
    use PhotometricInterpretation::{BlackIsZero, RGB, WhiteIsZero};
    let shading = tiff.find_tag_unsigned::<u16>(Tag::PhotometricInterpretation)?;
    if shading == Some(WhiteIsZero.to_u16()) {
        return Err(ElevationFault::Unsupported("its values are stored inverted".into()));
    }
    if shading != Some(BlackIsZero.to_u16()) && shading != Some(RGB.to_u16()) {
        return Ok((Bands::ONE, true));
    }
    let samples = tiff.colortype()?;
    let (bits, all) = (samples.bit_depth(), usize::from(samples.num_samples()));
    if ![8, 16, 32, 64].contains(&bits) {
        let what = format!("its samples have {bits} bits (add `-ot Float32`)");
        return Err(ElevationFault::Unsupported(what));
    }
    let count = if is_planar(tiff)? { 1 } else { all };
    let alpha = alpha_band(tiff)?.filter(|&band| band < count);
    let is_picture = shading == Some(RGB.to_u16()) || bits == 8 && all >= 3;
    Ok((Bands { count, alpha, is_rgb: bits == 8 && count >= 3 }, is_picture))
}

/// `nothing` is what is stored in the chunks that a sparse file leaves out.
pub(super) fn reader(mut tiff: Tiff, path: &Path, meaning: Meaning, nothing: f64) -> Reader {
    let path = path.to_owned();
    Box::new(move |part, mut heights, progress| {
        let extents = extents(&mut tiff, &path)?;
        let [width, chunk_width, chunk_height] =
            [tiff.dimensions()?.0, tiff.chunk_dimensions().0, tiff.chunk_dimensions().1]
                .map(|side| side as usize);
        let layout = Layout { width, chunk_width, chunk_height, extents, part, meaning, nothing };
        let bands: Vec<_> = spans(part.rows(), chunk_height)
            .filter_map(|rows| {
                Some((heights.split_off_mut(..rows.len() * part.columns().len())?, rows))
            })
            .collect();
        bands.into_par_iter().try_for_each_init(
            || None,
            |own: &mut Option<Unpacker>, (heights, rows)| {
                let unpacker = match own {
                    Some(unpacker) => unpacker,
                    None => own.insert(Unpacker::open(&path)?),
                };
                progress.advance(heights.len());
                layout.decode_row(unpacker, rows.start, heights)
            },
        )
    })
}

/// A range, cut wherever it passes from one chunk to the next.
fn spans(all: Range<usize>, side: usize) -> impl Iterator<Item = Range<usize>> {
    let chunks = all.start / side..all.end.div_ceil(side);
    chunks.map(move |k| all.start.max(k * side)..all.end.min((k + 1) * side))
}

/// What one thread reads with.
struct Unpacker {
    tiff: Tiff,
    codec: Option<Codec>,
}

impl Unpacker {
    fn open(path: &Path) -> Result<Self, ElevationFault> {
        let mut tiff = open(path)?;
        Ok(Self { codec: Codec::of(&mut tiff), tiff })
    }
}

struct Layout {
    width: usize,
    chunk_width: usize,
    chunk_height: usize,
    extents: Vec<Range<u64>>,
    part: Part,
    meaning: Meaning,
    nothing: f64,
}

impl Layout {
    /// Fills the `rows` of the part from `top` down, which lie in one row of chunks.
    fn decode_row(
        &self,
        Unpacker { tiff, codec }: &mut Unpacker,
        top: usize,
        rows: &mut [f32],
    ) -> Result<(), ElevationFault> {
        let (across, wanted) = (self.width.div_ceil(self.chunk_width), self.part.columns());
        for columns in spans(wanted.clone(), self.chunk_width) {
            let index = top / self.chunk_height * across + columns.start / self.chunk_width;
            let within = columns.start - wanted.start..columns.end - wanted.start;
            let runs = rows.chunks_mut(wanted.len()).map(|row| &mut row[within.clone()]);
            let extent = self.extents.get(index).ok_or(ElevationFault::CutOff)?;
            if extent.is_empty() {
                runs.for_each(|run| run.fill(self.meaning.height(self.nothing)));
                continue;
            }
            let fast =
                codec.as_mut().and_then(|codec| codec.read(tiff, index as u32, extent.clone()));
            let values = fast.map_or_else(|| tiff.read_chunk(index as u32), Ok)?;
            let stride = tiff.chunk_data_dimensions(index as u32).0 as usize;
            let first = top % self.chunk_height * stride + columns.start % self.chunk_width;
            let runs = (first..).step_by(stride).zip(runs);
            match values {
                DecodingResult::U8(values) => self.copy(&values, f64::from, runs),
                DecodingResult::I8(values) => self.copy(&values, f64::from, runs),
                DecodingResult::U16(values) => self.copy(&values, f64::from, runs),
                DecodingResult::I16(values) => self.copy(&values, f64::from, runs),
                DecodingResult::U32(values) => self.copy(&values, f64::from, runs),
                DecodingResult::I32(values) => self.copy(&values, f64::from, runs),
                DecodingResult::U64(values) => self.copy(&values, |value| value as f64, runs),
                DecodingResult::I64(values) => self.copy(&values, |value| value as f64, runs),
                DecodingResult::F16(values) => self.copy(&values, f64::from, runs),
                DecodingResult::F32(values) => self.copy(&values, f64::from, runs),
                DecodingResult::F64(values) => self.copy(&values, f64::from, runs),
            }
        }
        Ok(())
    }

    /// Each run comes with the number of its first pixel in the chunk.
    fn copy<'a, T: Copy>(
        &self,
        values: &[T],
        widen: impl Fn(T) -> f64,
        runs: impl Iterator<Item = (usize, &'a mut [f32])>,
    ) {
        for (first, run) in runs {
            let values = values.get(first * self.meaning.bands.count..).unwrap_or_default();
            self.meaning.convert(values, &widen, run);
        }
    }
}
