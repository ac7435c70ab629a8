//! How loose soil lies: no steeper than its angle of repose, level by level, and a little lumpy.

use crate::random;
use glam::{DVec2, Vec2};

/// Loose soil slides when it is steeper than this: 34°.
const REPOSE: f32 = 0.674;
/// Between the ways along which a slope is held, it is up to so many times steeper: with eight of
/// them, and with sixteen.
const BETWEEN_EIGHT: f32 = 1.083;
const BETWEEN_SIXTEEN: f32 = 1.028;
/// The room that a heap likes between its own slope and the hill's, and the least that will do.
const ROOM: f32 = 0.08;
const LEAST_ROOM: f32 = 0.045;

/// The slope at which soil comes to rest on a hillside, if it rests at `level` on level ground. The
/// steeper the hill, the nearer that is to repose and the further the soil slides. On one that is
/// too steep for any loose soil it is steeper again, and does not slide for ever.
pub fn resting_slope(level: f32, hillside: f32) -> f32 {
    let least = hillside + LEAST_ROOM + 0.235 * random::ease(REPOSE - LEAST_ROOM, 0.75, hillside);
    (hillside + ROOM).min(REPOSE / BETWEEN_SIXTEEN).max(least).max(level)
}

/// Lowers heights, in rows of `width`, to the highest surface under them that has at most about
/// this `slope`. The nearer that is to repose, the more exactly it is held.
pub fn trim(heights: &mut [f32], width: usize, spacing_m: Vec2, slope: f32) {
    let rise =
        |x: isize, y: usize| (x, y, slope * (Vec2::new(x as f32, y as f32) * spacing_m).length());
    let ways = [(0, 1), (-1, 1), (1, 1), (-2, 1), (2, 1), (-1, 2), (1, 2)].map(|(x, y)| rise(x, y));
    let ways = if slope * BETWEEN_EIGHT <= REPOSE { &ways[..3] } else { &ways };
    // Two sweeps, from opposite corners, carry each point's limit to all the others.
    for _ in 0..2 {
        sweep(heights, width, slope * spacing_m.x, ways);
        heights.reverse();
    }
}

/// The same upside down: the lowest such surface over them.
pub fn bury(heights: &mut [f32], width: usize, spacing_m: Vec2, slope: f32) {
    let invert = |heights: &mut [f32]| heights.iter_mut().for_each(|height| *height = -*height);
    invert(heights);
    trim(heights, width, spacing_m, slope);
    invert(heights);
}

/// `f32::min` without its care for NaN.
#[inline(always)]
fn lower(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Holds each height to a rise of `along` from the one before it, and to those of earlier rows: each
/// of the `ways` is so many points east, so many rows up, and the rise from there.
fn sweep(heights: &mut [f32], width: usize, along: f32, ways: &[(isize, usize, f32)]) {
    for y in 0..heights.len() / width {
        let (earlier, row) = heights[..(y + 1) * width].split_at_mut(y * width);
        for &(east, up, rise) in ways.iter().filter(|&&(_, up, _)| up <= y) {
            let above = earlier[(y - up) * width..][..width].iter().skip(east.max(0) as usize);
            for (height, above) in row.iter_mut().skip((-east).max(0) as usize).zip(above) {
                *height = lower(*height, above + rise);
            }
        }
        // Most rows need nothing here, and finding that out does not wait on each step before.
        let pairs = row.iter().zip(&row[1..]);
        if pairs.fold(false, |steep, (west, east)| steep | (*east > west + along)) {
            let mut least = f32::INFINITY;
            for (x, height) in (0..).zip(&mut *row) {
                let ramp = along * x as f32;
                least = lower(least, *height - ramp);
                *height = least + ramp;
            }
        }
    }
}

/// The level at which a liquid of this `volume` stands over columns of unit area with these floors.
/// The mean level over any of them is too high, and drying those above it brings it nearer.
pub fn level_holding(volume: f64, mut floors: Vec<f64>) -> f64 {
    loop {
        let wet = floors.len();
        let level = (volume + floors.iter().sum::<f64>()) / wet as f64;
        floors.retain(|&floor| floor <= level);
        if floors.len() == wet || floors.is_empty() {
            return level;
        }
    }
}

/// The most that [`lumps_m`] gives, up or down. They add about 0.1 to a slope.
pub const LUMPS_M: f32 = 0.04;

/// They fade on soil that is so steep that they would take it past repose.
pub fn lumps_m(xz: DVec2, slope: f32) -> f32 {
    let room = ((REPOSE - slope * BETWEEN_EIGHT) / 0.1).clamp(0.0, 1.0);
    room * LUMPS_M * (0.875 * random::smooth(5, xz / 1.7) + 0.125 * random::smooth(6, xz * 2.6))
}
