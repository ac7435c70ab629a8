//! Colour pictures to drape over the ground: PNG, JPEG and TIFF, with whatever says where they lie.

use super::sidecar::Sidecars;
use super::{ElevationFault, Format, Frame, chunks, geotiff};
use crate::scenario::limits::MOST_SAMPLES_A_SIDE;
use glam::Vec3;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};
use rayon::prelude::*;
use std::path::Path;
use tiff::ColorType;
use tiff::decoder::DecodingResult;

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
        Format::Png | Format::Jpeg => png_or_jpeg(path),
        _ => Err(ElevationFault::OtherPictureFormat),
    }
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
    chunks::lengths(&mut tiff, path)?;
    let no_data = geotiff::no_data(&mut tiff)?;
    let mut values = DecodingResult::U8(Vec::new());
    let planes = tiff.read_image_to_buffer(&mut values)?.planes;
    let layout = Layout { pixels: frame.size.element_product() as usize, planes, alpha, no_data };
    let mut pixels = match values {
        DecodingResult::U8(values) => layout.pixels(&values, 0),
        DecodingResult::U16(values) => {
            // Satellites use 11 or 12 of the 16 bits.
            let bits = values.par_iter().max().map_or(0, |most| 16 - most.leading_zeros());
            layout.pixels(&values, bits.saturating_sub(8))
        }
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
    pixels: usize,
    /// One, where the bands are interleaved.
    planes: usize,
    alpha: Option<usize>,
    no_data: Option<f64>,
}

impl Layout {
    /// `shift` drops the bits of a colour beyond eight.
    fn pixels<T: Copy + Into<u32> + Sync>(&self, values: &[T], shift: u32) -> Vec<[u8; 4]> {
        let bands = values.len() / self.pixels;
        let (pixel_step, band_step) = if self.planes > 1 { (1, self.pixels) } else { (bands, 1) };
        let pixel = |k: usize| {
            let band = |band: usize| values[k * pixel_step + band * band_step].into();
            let color: [u32; 3] = if bands >= 3 { [0, 1, 2] } else { [0; 3] }.map(band);
            let is_void = color.iter().all(|&value| Some(f64::from(value)) == self.no_data);
            let alpha = self.alpha.filter(|&alpha| alpha < bands).map_or(255, band).min(255);
            let [red, green, blue] = color.map(|value| (value >> shift) as u8);
            [red, green, blue, if is_void { 0 } else { alpha as u8 }]
        };
        (0..self.pixels).into_par_iter().map(pixel).collect()
    }
}

/// JPEG's own conversion.
fn from_luma_and_chroma([luma, blue, red, alpha]: [u8; 4]) -> [u8; 4] {
    let [blue, red] = [blue, red].map(|chroma| f32::from(chroma) - 128.0);
    let chroma = Vec3::new(1.402 * red, -0.344_136 * blue - 0.714_136 * red, 1.772 * blue);
    (chroma + f32::from(luma) + 0.5).as_u8vec3().extend(alpha).to_array()
}
