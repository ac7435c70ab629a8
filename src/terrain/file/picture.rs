//! Colour pictures to drape over the ground: PNG, JPEG and TIFF, with whatever says where they lie.

use super::chunks::{self, Tiff};
use super::sidecar::Sidecars;
use super::{ElevationFault, Format, Frame, geotiff};
use crate::scenario::limits::MOST_SAMPLES_A_SIDE;
use bytemuck::Pod;
use glam::{USizeVec2, UVec2, Vec3};
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};
use rayon::prelude::*;
use std::ops::Range;
use std::path::Path;
use tiff::{ColorType, TiffResult};

/// The frame, and red, green, blue and alpha in the file's own order.
type Picture = (Frame, Vec<[u8; 4]>);

impl From<ImageError> for ElevationFault {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) => error.into(),
            other => Self::Damaged(other.to_string()),
        }
    }
}

pub(in crate::terrain) fn read(path: &Path) -> Result<Picture, ElevationFault> {
    match Format::of(path)? {
        Format::Tiff => tiff(path),
        Format::Jpeg if !has_its_end(&std::fs::read(path)?) => Err(ElevationFault::CutOff),
        Format::Png | Format::Jpeg => png_or_jpeg(path),
        _ => Err(ElevationFault::OtherPictureFormat),
    }
}

/// The decoder would paint the rest of a cut JPEG grey. The segments before the first scan are
/// passed over, as a thumbnail among them has an end of its own.
fn has_its_end(jpeg: &[u8]) -> bool {
    const SCAN: u8 = 0xda;
    const END: [u8; 2] = [0xff, 0xd9];
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let &[0xff, marker @ ..=0xfe, high, low, ..] = rest
        && marker != SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|pair| pair == END)
}

fn checked((width, height): (u32, u32)) -> Result<[u64; 2], ElevationFault> {
    if width.max(height) > MOST_SAMPLES_A_SIDE {
        return Err(ElevationFault::Pixels(width, height));
    }
    Ok([width.into(), height.into()])
}

fn png_or_jpeg(path: &Path) -> Result<Picture, ElevationFault> {
    let decoder = ImageReader::open(path)?.with_guessed_format()?.into_decoder()?;
    let Sidecars { keys, map_from_sample, .. } = Sidecars::of(path);
    let frame = Frame::new(checked(decoder.dimensions())?, keys, map_from_sample)?;
    let bytes = DynamicImage::from_decoder(decoder)?.into_rgba8().into_raw();
    Ok((frame, bytes.as_chunks().0.to_vec()))
}

fn tiff(path: &Path) -> Result<Picture, ElevationFault> {
    let mut tiff = chunks::open(path)?;
    checked(tiff.dimensions()?)?;
    let frame = geotiff::frame(&mut tiff, path)?;
    let (colors, alpha) = (tiff.colortype()?, chunks::alpha_band(&mut tiff)?);
    if matches!(colors, ColorType::CMYK(_) | ColorType::Palette(_)) || colors.bit_depth() < 8 {
        return Err(ElevationFault::Unsupported("its colours are not grey or RGB".into()));
    }
    let is_planar = chunks::is_planar(&mut tiff)?;
    let bands = usize::from(colors.num_samples());
    let layout = Layout {
        size: frame.size.as_usizevec2(),
        extents: chunks::extents(&mut tiff, path)?,
        bands_in_chunk: if is_planar { 1 } else { bands },
        wanted: if bands >= 3 { [0, 1, 2] } else { [0; 3] },
        alpha,
        no_data: geotiff::no_data(&mut tiff)?,
    };
    let mut pixels = match colors.bit_depth() {
        8 => layout.gather::<u8>(&mut tiff)?,
        16 => narrowed(&layout.gather(&mut tiff)?),
        _ => {
            let what = "its colours are not 8 or 16 bits (add `-ot Byte -scale`)";
            return Err(ElevationFault::Unsupported(what.into()));
        }
    };
    if matches!(colors, ColorType::YCbCr(_)) {
        pixels.par_iter_mut().for_each(|pixel| *pixel = from_luma_and_chroma(*pixel));
    }
    Ok((frame, pixels))
}

struct Layout {
    size: USizeVec2,
    extents: Vec<Range<u64>>,
    /// One, where each band has chunks of its own.
    bands_in_chunk: usize,
    /// The bands of red, green and blue.
    wanted: [usize; 3],
    alpha: Option<usize>,
    no_data: Option<f64>,
}

impl Layout {
    /// Chunks that a sparse file leaves out stay transparent.
    fn gather<T: Pod + From<u8> + Into<f64>>(&self, tiff: &mut Tiff) -> TiffResult<Vec<[T; 4]>> {
        let side = UVec2::from(tiff.chunk_dimensions()).as_usizevec2();
        let (across, down) = (self.size.x.div_ceil(side.x), self.size.y.div_ceil(side.y));
        let mut pixels = vec![[T::zeroed(); 4]; self.size.element_product()];
        for index in (0..self.extents.len()).filter(|&index| !self.extents[index].is_empty()) {
            let corner = USizeVec2::new(index % across, index / across % down) * side;
            let first_band = index / (across * down);
            let among =
                |band: usize| band.checked_sub(first_band).filter(|&k| k < self.bands_in_chunk);
            let [red, green, blue] = self.wanted.map(among);
            let from = [red, green, blue, self.alpha.and_then(among)];
            let mut chunk = tiff.read_chunk(index as u32)?;
            let chunk = chunk.as_buffer(0);
            let values: &[T] = bytemuck::try_cast_slice(chunk.as_bytes()).unwrap_or_default();
            let width = side.x.min(self.size.x - corner.x);
            let rows = pixels.chunks_mut(self.size.x).skip(corner.y);
            let runs = rows.flat_map(|row| &mut row[corner.x..corner.x + width]);
            for (pixel, bands) in runs.zip(values.chunks_exact(self.bands_in_chunk)) {
                if self.alpha.is_none() {
                    pixel[3] = T::from(255);
                }
                *pixel = std::array::from_fn(|k| from[k].map_or(pixel[k], |band| bands[band]));
            }
        }
        let is_void = |pixel: &[T; 4]| pixel[..3].iter().all(|&v| Some(v.into()) == self.no_data);
        pixels.iter_mut().filter(|pixel| is_void(pixel)).for_each(|pixel| pixel[3] = T::zeroed());
        Ok(pixels)
    }
}

/// Keeps the highest eight bits that are in use: satellites fill only 11 or 12.
fn narrowed(pixels: &[[u16; 4]]) -> Vec<[u8; 4]> {
    let most = pixels.par_iter().map(|&[red, green, blue, _]| red | green | blue).max();
    let shift = 8_u32.saturating_sub(most.unwrap_or(0).leading_zeros());
    let narrow = |&[red, green, blue, alpha]: &[u16; 4]| {
        [red >> shift, green >> shift, blue >> shift, alpha.min(255)].map(|value| value as u8)
    };
    pixels.par_iter().map(narrow).collect()
}

/// JPEG's own conversion.
fn from_luma_and_chroma([luma, blue, red, alpha]: [u8; 4]) -> [u8; 4] {
    let [blue, red] = [blue, red].map(|chroma| f32::from(chroma) - 128.0);
    let chroma = Vec3::new(1.402 * red, -0.344_136 * blue - 0.714_136 * red, 1.772 * blue);
    (chroma + f32::from(luma) + 0.5).as_u8vec3().extend(alpha).to_array()
}
