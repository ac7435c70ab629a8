//! Ground made from a seed.

use super::Grid;
use crate::random::{self, ease};
use crate::scenario::Source;
use glam::{DVec2, IVec2};

/// Six halvings of this cell give the widest lattice allowed, so edits take the least memory.
const THRIFTY_CELL_M: f64 = 3.84;
/// Where a scenario gives no cell, the cell doubles until there are no more than this many a side.
const MOST_CELLS: f64 = 2200.0;
/// The distance from one range of hills to the next.
const RANGE_M: f64 = 1100.0;

/// The grid for a source that is made from the seed, and none for a file.
pub fn generate(source: &Source, seed: u64) -> Option<Grid> {
    let seed = random::derive(seed, "ground", 0);
    Some(match *source {
        Source::Flat { size, height } => {
            square(size, default_cell(size, 600.0), |_, _| height as f32)
        }
        Source::Bumpy { size, cell, amplitude } => square(size, cell, |at, _| {
            amplitude as f32 * random::white(seed, at.x.into(), at.y.into())
        }),
        Source::Hills { size, relief, cell } => {
            let cell = cell.unwrap_or(default_cell(size, MOST_CELLS));
            square(size, cell, |_, xz| hills(seed, xz, relief as f32, cell))
        }
        Source::Coast { size, relief, depth } => {
            let cell = default_cell(size, MOST_CELLS);
            square(size, cell, |_, xz| coast(seed, xz, relief as f32, depth as f32, cell))
        }
        Source::File(_) => return None,
    })
}

fn default_cell(size_m: f64, most_cells: f64) -> f64 {
    let doublings = (size_m / THRIFTY_CELL_M / most_cells).log2().ceil().max(0.0);
    size_m / (size_m / (THRIFTY_CELL_M * doublings.exp2())).ceil()
}

fn square(size_m: f64, cell_m: f64, height: impl Fn(IVec2, DVec2) -> f32 + Sync) -> Grid {
    let cells = (size_m / cell_m).round().max(1.0);
    Grid::from_fn(IVec2::splat(cells as i32 + 1), DVec2::splat(cell_m), |at| {
        height(at, (at.as_dvec2() - cells / 2.0) * cell_m)
    })
}

/// Heights from 0 to about 1: smooth valleys, and ridges that grow rougher as they rise.
fn ranges(seed: u64, xz: DVec2, cell_m: f64) -> f32 {
    let mut at = xz / RANGE_M + 0.37;
    let mut height = 0.42 + 0.36 * random::smooth(seed, at);
    let (mut strength, mut width_m, mut octave) = (0.5, RANGE_M, 0);
    while width_m > 4.0 * cell_m {
        (at, width_m, octave) = (random::next_octave(at), width_m / 2.0, octave + 1);
        let noise = random::smooth(seed.wrapping_add(octave), at);
        let ridge = 0.45 - (noise * noise + 0.01).sqrt();
        height += strength * (ridge * 0.7 + noise * 0.3) * (0.1 + 0.75 * height.clamp(0.0, 1.0));
        strength *= 0.46;
    }
    height
}

/// The gentle swell, within a metre of zero, that keeps level ground from looking like a table.
fn swell(seed: u64, xz: DVec2) -> f32 {
    0.9 * random::fractal(!seed, xz / 70.0, 3)
}

fn hills(seed: u64, xz: DVec2, relief_m: f32, cell_m: f64) -> f32 {
    let rise = ease(205.0, 700.0, xz.length() as f32);
    relief_m * rise * (ranges(seed, xz, cell_m) - 0.15) + swell(seed, xz) * relief_m.min(1.0)
}

fn coast(seed: u64, xz: DVec2, relief_m: f32, depth_m: f32, cell_m: f64) -> f32 {
    // The shore keeps to north = 0, with scallops a few metres deep.
    let scallops = 2.5 * random::fractal(seed ^ 1, DVec2::new(xz.x / 45.0, 0.5), 3);
    let inland_m = xz.y as f32 + scallops * ease(60.0, 20.0, xz.y.abs() as f32);
    if inland_m < 0.0 {
        let shelf_m = (0.09 * -inland_m).min(depth_m);
        return -shelf_m - (depth_m - shelf_m) * ease(-15.0, -95.0, inland_m);
    }
    let beach_m = 2.0 * (1.0 - (-inland_m / 20.0).exp());
    let hills_m = relief_m * ease(70.0, 620.0, inland_m) * ranges(seed, xz, cell_m).max(0.0);
    beach_m + hills_m + swell(seed, xz) * ease(12.0, 70.0, inland_m)
}
