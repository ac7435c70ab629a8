//! How what a file stores becomes a height in metres, or a void.

use super::ElevationFault;
use crate::scenario::{ElevationFile, Encoding};

/// What marks a void by custom, in a file that declares no mark.
const USUAL_VOIDS: [f32; 4] = [-9999.0, -32767.0, -32768.0, -99999.0];
/// The largest floats mark voids too, and are often declared with too few digits to match.
const LEAST_HUGE_VOID: f32 = 1e30;

/// What a file says of its own values. The scale and the offset give metres.
#[derive(Clone, Copy, Default)]
pub(super) struct Declared {
    pub scale: Option<f64>,
    pub offset_m: Option<f64>,
    pub no_data: Option<f64>,
}

/// The values that make up a pixel.
#[derive(Clone, Copy)]
pub(super) struct Bands {
    pub count: usize,
    /// The one that is zero over voids.
    pub alpha: Option<usize>,
    /// Whether the first three are bytes of red, green and blue.
    pub is_rgb: bool,
}

impl Bands {
    pub const ONE: Self = Self { count: 1, alpha: None, is_rgb: false };
}

#[derive(Clone, Copy)]
pub(super) struct Meaning {
    scale: f64,
    offset_m: f64,
    voids: [f32; 4],
    encoding: Encoding,
    pub bands: Bands,
}

impl Meaning {
    /// What the scenario says takes the place of what the file says.
    pub fn of(file: &ElevationFile, own: Declared, bands: Bands) -> Result<Self, ElevationFault> {
        if file.encoding != Encoding::Grey && !bands.is_rgb {
            return Err(ElevationFault::NotPacked(file.encoding));
        }
        Ok(Self {
            scale: file.height_scale.or(own.scale).unwrap_or(1.0),
            offset_m: file.height_offset.or(own.offset_m).unwrap_or(0.0),
            voids: own.no_data.map_or(USUAL_VOIDS, |mark| [mark as f32; 4]),
            encoding: file.encoding,
            bands,
        })
    }

    #[inline]
    pub fn height(&self, stored: f64) -> f32 {
        let single = stored as f32;
        let is_huge = single.abs() >= LEAST_HUGE_VOID;
        let is_void = self.voids.iter().fold(is_huge, |is_void, &mark| is_void | (single == mark));
        if is_void { f32::NAN } else { (stored * self.scale + self.offset_m) as f32 }
    }

    /// Fills `heights` from the pixels that `values` begins with.
    #[inline]
    pub fn convert<T: Copy>(self, values: &[T], widen: impl Fn(T) -> f64, heights: &mut [f32]) {
        if self.bands.count == 1 {
            heights
                .iter_mut()
                .zip(values)
                .for_each(|(out, &value)| *out = self.height(widen(value)));
            return;
        }
        for (out, pixel) in heights.iter_mut().zip(values.chunks_exact(self.bands.count)) {
            let is_clear = self.bands.alpha.is_some_and(|alpha| widen(pixel[alpha]) == 0.0);
            let stored = unpack(self.encoding, |band| widen(pixel[band]));
            *out = if is_clear { f32::NAN } else { self.height(stored) };
        }
    }
}

#[inline]
pub(super) fn unpack(encoding: Encoding, band: impl Fn(usize) -> f64) -> f64 {
    let packed = || (band(0) * 256.0 + band(1)) * 256.0 + band(2);
    match encoding {
        Encoding::Grey => band(0),
        Encoding::Terrarium => packed() / 256.0 - 32768.0,
        Encoding::TerrainRgb => packed() * 0.1 - 10_000.0,
    }
}
