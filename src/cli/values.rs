//! The values that options take.

use crate::recording::is_recording;
use crate::render::Quality;
use clap::ValueEnum;
use glam::UVec2;
use std::ops::RangeInclusive;
use std::path::PathBuf;

const MOST_PIXELS_A_SIDE: u32 = 8192;
/// Triangles grow with the inverse square of the tolerance, and smaller than this none can be seen.
const TOLERANCE_PX: RangeInclusive<f64> = 0.1..=1000.0;
const FRAMES_PER_SECOND: RangeInclusive<f64> = 0.1..=1000.0;
/// A day.
const TIME_S: RangeInclusive<f64> = 0.0..=86_400.0;

#[derive(Clone, Copy, ValueEnum)]
pub enum QualityChoice {
    /// By the kind of graphics adapter
    Auto,
    Low,
    Medium,
    High,
}

impl QualityChoice {
    pub fn fixed(self) -> Option<Quality> {
        match self {
            Self::Auto => None,
            Self::Low => Some(Quality::Low),
            Self::Medium => Some(Quality::Medium),
            Self::High => Some(Quality::High),
        }
    }
}

pub fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| {
        text.trim().parse().ok().filter(|side| (1..=MOST_PIXELS_A_SIDE).contains(side))
    };
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or(format!(
            "give a width and a height from 1 to {MOST_PIXELS_A_SIDE}, such as 1280x720"
        ))
}

pub fn tolerance(text: &str) -> Result<f64, String> {
    within(text, TOLERANCE_PX, "pixels")
}

pub fn time(text: &str) -> Result<f64, String> {
    within(text, TIME_S, "seconds")
}

pub fn seeds(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let seed = |text: &str| text.trim().parse().ok();
    let seeds =
        seed(first).zip(seed(last.trim_start_matches('='))).map(|(first, last)| first..=last);
    seeds
        .filter(|seeds| !seeds.is_empty())
        .ok_or("give the first seed and the last, such as 1..100".into())
}

pub fn fraction(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|&number| 0.0 < number && number <= 1.0);
    number.ok_or("give a fraction above 0 and at most 1, such as 0.1".into())
}

pub fn frame_rate(text: &str) -> Result<f64, String> {
    within(text, FRAMES_PER_SECOND, "frames a second")
}

fn within(text: &str, range: RangeInclusive<f64>, unit: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.ok_or(format!("give a number of {unit} from {} to {}", range.start(), range.end()))
}

pub fn recording(text: &str) -> Result<PathBuf, &'static str> {
    Some(text.into()).filter(|path: &PathBuf| is_recording(path)).ok_or("end its name in .mcap")
}
