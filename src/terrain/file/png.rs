//! PNG heights: grey, or packed into colours as the map tiles of the web have them.

use super::meaning::{Bands, Meaning, unpack};
use super::sidecar::Sidecars;
use super::{Elevation, ElevationFault, Frame, Reader};
use crate::geo::GeoKeys;
use crate::scenario::limits::MOST_SAMPLES_A_SIDE;
use crate::scenario::{ElevationFile, Encoding};
use glam::{DAffine2, DVec2};
use png::{BitDepth, Decoder, DecodingError, Transformations};
use std::fs::File;
use std::io::BufReader;
use std::ops::RangeInclusive;
use std::path::Path;

/// The width of the globe in Web Mercator's units.
const EQUATOR_M: f64 = 40_075_016.685_578_49;
/// From the deepest trench to the highest peak.
const EARTH_M: RangeInclusive<f64> = -11_000.0..=9000.0;
/// Unpacked, a photograph's neighbours differ by more than this on average, and ground's by less.
const ROUGHEST_STEP_M: f64 = 100.0;

type Png = png::Reader<BufReader<File>>;

impl From<DecodingError> for ElevationFault {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(error) => error.into(),
            other => Self::Damaged(other.to_string()),
        }
    }
}

pub(super) fn open(file: &ElevationFile) -> Result<Elevation, ElevationFault> {
    let png = start(&file.path)?;
    let size = <[u32; 2]>::from(png.info().size()).map(u64::from);
    let Sidecars { keys, map_from_sample, declared } = Sidecars::of(&file.path);
    let (keys, placement) = match (map_from_sample, web_tile(&file.path, size)) {
        (None, Some(tile)) => (GeoKeys::web_mercator(), Some(tile)),
        _ => (keys, map_from_sample),
    };
    let frame = Frame::new(size, keys, placement)?;
    let (colors, depth) = png.output_color_type();
    let count = colors.samples();
    let is_rgb = count >= 3 && depth == BitDepth::Eight;
    let bands = Bands { count, alpha: count.is_multiple_of(2).then(|| count - 1), is_rgb };
    if file.encoding == Encoding::Grey
        && count >= 3
        && let Some(row) = first_colored_row(&file.path, count, depth as usize / 8)?
    {
        let needs_cell = placement.is_none() && file.cell.is_none();
        let packed =
            packing(&row, count).map(|encoding| ElevationFault::Packed { encoding, needs_cell });
        let fault = packed.filter(|_| is_rgb).unwrap_or(ElevationFault::Picture);
        return Ok(Elevation { frame, reader: Err(fault) });
    }
    let reader = Meaning::of(file, declared, bands).map(|meaning| reader(png, meaning));
    Ok(Elevation { frame, reader })
}

fn start(path: &Path) -> Result<Png, ElevationFault> {
    let mut decoder = Decoder::new(BufReader::with_capacity(1 << 16, File::open(path)?));
    decoder.set_transformations(Transformations::EXPAND);
    let header = decoder.read_header_info()?;
    let (width, height) = header.size();
    // An interlaced picture is decoded whole, however little of it is wanted.
    let most = MOST_SAMPLES_A_SIDE * if header.interlaced { 1 } else { 64 };
    if width.max(height) > most {
        return Err(ElevationFault::Samples(width.into(), height.into()));
    }
    Ok(decoder.read_info()?)
}

/// Editors often save grey as three equal colours, and then there is none.
fn first_colored_row(
    path: &Path,
    bands: usize,
    bytes: usize,
) -> Result<Option<Vec<u8>>, ElevationFault> {
    let mut png = start(path)?;
    let is_grey = |pixel: &[u8]| pixel[..2 * bytes] == pixel[bytes..3 * bytes];
    while let Some(row) = png.next_row()? {
        if !row.data().chunks_exact(bands * bytes).all(is_grey) {
            return Ok(Some(row.data().into()));
        }
    }
    Ok(None)
}

/// The encoding under which a row of colours is like a line across real ground.
fn packing(row: &[u8], bands: usize) -> Option<Encoding> {
    [Encoding::TerrainRgb, Encoding::Terrarium].into_iter().find(|&encoding| {
        let height = |pixel: &[u8]| unpack(encoding, |band| pixel[band].into());
        let heights: Vec<f64> = row.chunks_exact(bands).map(height).collect();
        let climb_m: f64 = heights.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum();
        heights.iter().all(|height| EARTH_M.contains(height))
            && climb_m < ROUGHEST_STEP_M * heights.len() as f64
    })
}

/// The place in Web Mercator of a tile of the usual size whose path ends in `ZOOM/X/Y.png`.
fn web_tile(path: &Path, size: [u64; 2]) -> Option<DAffine2> {
    let path = std::path::absolute(path).ok()?.with_extension("");
    let mut numbers = path.iter().rev().map(|name| name.to_str()?.parse::<u32>().ok());
    let (y, x, zoom) = (numbers.next()??, numbers.next()??, numbers.next()??);
    let tiles = 1_u32.checked_shl(zoom)?;
    let pixel = EQUATOR_M / f64::from(tiles) / size[0] as f64;
    let first = DVec2::new(x.into(), y.into()) * size[0] as f64 + 0.5;
    let flip = DVec2::new(1.0, -1.0);
    let origin = (first * pixel - EQUATOR_M / 2.0) * flip;
    let is_tile = x.max(y) < tiles && matches!(size, [256, 256] | [512, 512]);
    is_tile.then(|| DAffine2::from_scale_angle_translation(pixel * flip, 0.0, origin))
}

fn reader(mut png: Png, meaning: Meaning) -> Reader {
    Box::new(move |part, heights, progress| {
        let (file_width, file_height) = png.info().size();
        let is_wide = png.output_color_type().1 == BitDepth::Sixteen;
        let skipped = part.columns().start * meaning.bands.count;
        let mut rows = heights.chunks_mut(part.columns().len());
        let mut take = |y: usize, bytes: &[u8]| {
            let Some(row) = part.rows().contains(&y).then(|| rows.next()).flatten() else { return };
            if is_wide {
                let widen = |pair| u16::from_be_bytes(pair).into();
                meaning.convert(&bytes.as_chunks().0[skipped..], widen, row);
            } else {
                meaning.convert(&bytes[skipped..], f64::from, row);
            }
            progress.advance(row.len());
        };
        if png.info().interlaced {
            let too_large = ElevationFault::Samples(file_width.into(), file_height.into());
            let mut whole = vec![0; png.output_buffer_size().ok_or(too_large)?];
            let line_bytes = png.next_frame(&mut whole)?.line_size;
            whole.chunks(line_bytes).enumerate().for_each(|(y, bytes)| take(y, bytes));
        } else {
            for y in 0..part.rows().end {
                take(y, png.next_row()?.ok_or(ElevationFault::CutOff)?.data());
            }
        }
        if part.rows().end == file_height as usize {
            png.finish()?;
        }
        Ok(())
    })
}
