//! The facts of an elevation file, before its voids are filled.

use super::{
    Elevation, ElevationError, ElevationFault, check_heights, check_sheet, check_size, open,
};
use crate::scenario::ElevationFile;
use crate::terrain::Progress;
use crate::terrain::sheet::Part;
use glam::DVec2;
use rayon::prelude::*;
use serde::Serialize;
use std::path::Path;

#[derive(Serialize)]
pub struct Survey {
    pub width: i32,
    pub height: i32,
    pub cell_size_m: Option<DVec2>,
    /// Latitude and longitude.
    pub centre: Option<[f64; 2]>,
    #[serde(flatten)]
    pub heights: Option<Heights>,
    /// The least and the greatest value, where they cannot be taken for metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stored_range: Option<[f64; 2]>,
    /// Why it does not open by its path alone, and what it must be told.
    pub needs: Option<String>,
}

#[derive(Serialize)]
pub struct Heights {
    pub min_m: f64,
    pub max_m: f64,
    pub mean_m: f64,
    pub void_count: usize,
    /// The corner samples; none for a void.
    pub nw: Option<f64>,
    pub ne: Option<f64>,
    pub sw: Option<f64>,
    pub se: Option<f64>,
}

/// Fails only for a file that no scenario could use.
pub fn survey(path: &Path, progress: &Progress) -> Result<Survey, ElevationError> {
    take(path, progress).map_err(|fault| ElevationError { path: path.into(), fault })
}

fn take(path: &Path, progress: &Progress) -> Result<Survey, ElevationFault> {
    let Elevation { frame, reader } = open(&ElevationFile::at(path))?;
    let sheet = frame.measure(None);
    let on_globe = sheet.as_ref().ok().and_then(|sheet| sheet.on_globe());
    let mut survey = Survey {
        width: frame.size.x,
        height: frame.size.y,
        cell_size_m: sheet.as_ref().ok().map(|sheet| sheet.cell_m),
        centre: on_globe.and_then(|on_globe| on_globe.latitude_longitude(DVec2::ZERO)),
        heights: None,
        stored_range: None,
        needs: None,
    };
    let reader = match reader.and_then(|reader| check_size(frame.size).map(|()| reader)) {
        Ok(reader) => reader,
        Err(fault) => return Ok(Survey { needs: Some(fault.to_string()), ..survey }),
    };
    let samples = frame.read(reader, Part::all_of(frame.size), progress)?;
    let outlier = match check_heights(&samples) {
        Err(ElevationFault::AllVoid) => return Err(ElevationFault::AllVoid),
        checked => checked.err(),
    };
    let heights = Heights::of(&samples, frame.size.x as usize);
    if outlier.is_some() || frame.map_from_sample.is_none() {
        survey.stored_range = Some([heights.min_m, heights.max_m]);
    } else {
        survey.heights = Some(heights);
    }
    let fault = sheet.and_then(|sheet| check_sheet(&sheet)).err().or(outlier);
    Ok(Survey { needs: fault.map(|fault| fault.to_string()), ..survey })
}

impl Heights {
    fn of(samples: &[f32], width: usize) -> Self {
        type Tally = (f32, f32, f64, usize);
        let none = (f32::INFINITY, f32::NEG_INFINITY, 0.0, 0);
        let join = |a: Tally, b: Tally| (a.0.min(b.0), a.1.max(b.1), a.2 + b.2, a.3 + b.3);
        let tally = |row: &[f32]| {
            row.iter().filter(|h| !h.is_nan()).map(|&h| (h, h, h.into(), 1)).fold(none, join)
        };
        // Summed in order, the mean is the same on any number of threads.
        let rows: Vec<Tally> = samples.par_chunks(width).map(tally).collect();
        let (least, most, sum, known) = rows.into_iter().fold(none, join);
        let rounded = |metres: f64| (metres * 1e3).round() / 1e3;
        let [nw, ne, sw, se] = [0, width - 1, samples.len() - width, samples.len() - 1]
            .map(|k| Some(rounded(samples[k].into())).filter(|height| !height.is_nan()));
        let [min_m, max_m, mean_m] = [least.into(), most.into(), sum / known as f64].map(rounded);
        Self { min_m, max_m, mean_m, void_count: samples.len() - known, nw, ne, sw, se }
    }
}
