//! Files of bare 16-bit samples, whose length gives their size: SRTM's `.hgt` and the `.r16` of
//! landscape editors.

use super::meaning::{Bands, Declared, Meaning};
use super::{Elevation, ElevationFault, Frame, Reader};
use crate::geo::GeoKeys;
use crate::scenario::ElevationFile;
use glam::DVec2;
use rayon::prelude::*;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

/// At 3, 1 and ½ seconds of arc, and with half the columns beyond 50° of latitude.
const HGT_SIZES: [[u64; 2]; 5] = [[1201; 2], [3601; 2], [7201; 2], [601, 1201], [1801, 3601]];
/// The rows that a thread reads at a time.
const BAND_ROWS: usize = 64;

pub(super) fn open_hgt(file: &ElevationFile) -> Result<Elevation, ElevationFault> {
    let bytes = file.path.metadata()?.len();
    let size = HGT_SIZES.into_iter().find(|[width, height]| 2 * width * height == bytes);
    let size = size.ok_or(ElevationFault::Length(bytes, "an SRTM tile has 2884802 or 25934402"))?;
    let name = file.path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let corner = (0..name.len()).find_map(|at| south_west(name.get(at..)?));
    if corner.is_none() && file.cell.is_none() {
        return Err(ElevationFault::Unnamed);
    }
    let step = DVec2::from(size.map(|side| 1.0 / (side - 1) as f64));
    let placement = corner.map(|corner| Frame::rising_from(corner, step, size[1]));
    let reader = reader(file, size[0], |bytes| i16::from_be_bytes(bytes).into());
    Ok(Elevation { frame: Frame::new(size, GeoKeys::degrees(), placement)?, reader })
}

pub(super) fn open_r16(file: &ElevationFile) -> Result<Elevation, ElevationFault> {
    let bytes = file.path.metadata()?.len();
    let side = (bytes / 2).isqrt();
    if 2 * side * side != bytes {
        return Err(ElevationFault::Length(bytes, "no square of 16-bit samples has that many"));
    }
    let reader = reader(file, side, |bytes| u16::from_le_bytes(bytes).into());
    Ok(Elevation { frame: Frame::new([side; 2], GeoKeys::default(), None)?, reader })
}

/// The longitude and latitude in a text that begins like `N44W072`.
fn south_west(name: &str) -> Option<DVec2> {
    let angle = |text: &str, [positive, negative]: [char; 2], most: u8| {
        let degrees = text.strip_prefix([positive, negative])?.parse::<u8>().ok()?;
        let sign = if text.starts_with(negative) { -1.0 } else { 1.0 };
        (degrees <= most).then(|| sign * f64::from(degrees))
    };
    let latitude = angle(name.get(..3)?, ['N', 'S'], 90)?;
    Some(DVec2::new(angle(name.get(3..7)?, ['E', 'W'], 180)?, latitude))
}

fn reader(
    file: &ElevationFile,
    file_width: u64,
    widen: impl Fn([u8; 2]) -> f64 + Sync + 'static,
) -> Result<Reader, ElevationFault> {
    let (path, meaning) = (file.path.clone(), Meaning::of(file, Declared::default(), Bands::ONE)?);
    Ok(Box::new(move |part, heights, progress| {
        let width = part.columns().len();
        heights.par_chunks_mut(width * BAND_ROWS).enumerate().try_for_each(|(band, rows)| {
            let (mut file, mut values) = (File::open(&path)?, vec![[0; 2]; width]);
            for (y, row) in (part.rows().start + band * BAND_ROWS..).zip(rows.chunks_mut(width)) {
                file.seek(SeekFrom::Start(2 * (y as u64 * file_width + part.first.x as u64)))?;
                file.read_exact(values.as_flattened_mut())?;
                meaning.convert(&values, &widen, row);
            }
            progress.advance(rows.len());
            Ok(())
        })
    }))
}
