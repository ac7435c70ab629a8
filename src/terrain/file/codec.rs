//! A faster way through the commonest compressed chunks: one little-endian band in LZW or Deflate.
//! The `tiff` crate streams each row, and is slower than GDAL for it; here a chunk is unpacked whole.

use super::chunks::Tiff;
use super::lzw;
use libdeflater::Decompressor;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use tiff::decoder::{DecodingResult, Limits};
use tiff::tags::{ByteOrder, CompressionMethod, Predictor, Tag};

/// A larger chunk is better streamed than held three times over.
const MOST_CHUNK_BYTES: usize = 32 << 20;

pub(super) struct Codec {
    /// None for LZW.
    deflate: Option<Decompressor>,
    /// Undoes the predictor of a row, and copies as many of its samples as there is room for.
    restore: fn(&mut [u8], &mut [u8]),
    sample_bytes: usize,
    row_bytes: usize,
    chunk_bytes: usize,
    packed: Vec<u8>,
    unpacked: Vec<u8>,
}

impl Codec {
    /// None for a file of any other kind.
    pub fn of(tiff: &mut Tiff) -> Option<Self> {
        let mut tag = |tag| Some(tiff.find_tag_unsigned::<u16>(tag).ok()?.unwrap_or(1));
        let deflate = match CompressionMethod::from_u16(tag(Tag::Compression)?)? {
            CompressionMethod::LZW => None,
            CompressionMethod::Deflate | CompressionMethod::OldDeflate => Some(Decompressor::new()),
            _ => return None,
        };
        let sample_bytes = usize::from(tag(Tag::BitsPerSample)? / 8);
        let restore = match (Predictor::from_u16(tag(Tag::Predictor)?)?, sample_bytes) {
            (Predictor::None, _) => {
                |row: &mut [u8], out: &mut [u8]| out.copy_from_slice(&row[..out.len()])
            }
            (Predictor::Horizontal, 2) => sum_samples::<2>,
            (Predictor::Horizontal, 4) => sum_samples::<4>,
            (Predictor::FloatingPoint, 4) => sum_planes::<4>,
            (Predictor::FloatingPoint, 8) => sum_planes::<8>,
            _ => return None,
        };
        let is_one_band = tag(Tag::SamplesPerPixel)? == 1;
        let is_little =
            tiff.byte_order() == ByteOrder::LittleEndian && cfg!(target_endian = "little");
        let (width, height) = tiff.chunk_dimensions();
        let row_bytes = width as usize * sample_bytes;
        let chunk_bytes = row_bytes.checked_mul(height as usize)?;
        let (packed, unpacked) = Default::default();
        (is_one_band && is_little && (1..=MOST_CHUNK_BYTES).contains(&chunk_bytes)).then_some(
            Self { deflate, restore, sample_bytes, row_bytes, chunk_bytes, packed, unpacked },
        )
    }

    /// What `read_chunk` would give for the chunk at this `span` of the file. None for a bad one,
    /// which that will explain.
    pub fn read(
        &mut self,
        tiff: &mut Tiff,
        index: u32,
        span: Range<u64>,
    ) -> Option<DecodingResult> {
        self.packed.resize((span.end - span.start) as usize, 0);
        tiff.inner().seek(SeekFrom::Start(span.start)).ok()?;
        tiff.inner().read_exact(&mut self.packed).ok()?;
        let unpacked = match &mut self.deflate {
            None => lzw::decode(&self.packed, self.chunk_bytes, &mut self.unpacked)?,
            Some(deflate) => {
                self.unpacked.resize(self.chunk_bytes, 0);
                let length = deflate.zlib_decompress(&self.packed, &mut self.unpacked).ok()?;
                &mut self.unpacked[..length]
            }
        };
        let mut values = DecodingResult::U8(Vec::new());
        values.resize_to(&tiff.image_chunk_buffer_layout(index).ok()?, &Limits::default()).ok()?;
        let width = tiff.chunk_data_dimensions(index).0 as usize;
        let (mut out, mut rows) = (values.as_buffer(0), unpacked.chunks_exact_mut(self.row_bytes));
        for out in out.as_bytes_mut().chunks_exact_mut(width * self.sample_bytes) {
            (self.restore)(rows.next()?, out);
        }
        Some(values)
    }
}

/// Each sample of `N` bytes is stored as its difference from the one before.
fn sum_samples<const N: usize>(row: &mut [u8], out: &mut [u8]) {
    let mut sum = 0_u32;
    for (step, out) in row.as_chunks::<N>().0.iter().zip(out.as_chunks_mut::<N>().0) {
        let mut wide = [0; 4];
        wide[..N].copy_from_slice(step);
        sum = sum.wrapping_add(u32::from_le_bytes(wide));
        out.copy_from_slice(&sum.to_le_bytes()[..N]);
    }
}

/// The highest bytes of all the samples come first, then the next, and each is stored as its
/// difference from the one before.
fn sum_planes<const N: usize>(row: &mut [u8], out: &mut [u8]) {
    let mut sum = 0_u8;
    for byte in row.iter_mut() {
        sum = sum.wrapping_add(*byte);
        *byte = sum;
    }
    let (width, out) = (row.len() / N, out.as_chunks_mut::<N>().0);
    let planes: [_; N] = std::array::from_fn(|k| &row[(N - 1 - k) * width..][..out.len()]);
    out.iter_mut().enumerate().for_each(|(x, sample)| *sample = planes.map(|plane| plane[x]));
}
