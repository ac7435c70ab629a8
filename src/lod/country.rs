//! The clipmap of what changes slowly over the land. A texel holds how far the sun stands over the
//! skyline, how dry the ground is, how wooded, and how far over the snow line.

use super::clipmap::{BLANK, Clipmap, Page, PageUpload, channel, level_within, place_in_page};
use crate::flora::Habitat;
use crate::random;
use crate::terrain::{Grid, TILE, Terrain};
use glam::{DVec2, IVec2, Vec3, Vec3Swizzles, Vec4};
use std::sync::Arc;

/// They are worked out at so many points across a window, and blended between.
const POINTS: u32 = 256;
/// The most that the finest points lie apart.
const FINEST_M: f64 = 8.0;
/// The width of the largest patches of lusher and drier ground.
const PATCH_M: f64 = 260.0;
/// The width of the smallest ridges and hollows that change what grows on them.
const RIDGE_M: f64 = 50.0;
/// A texel tells the sun's height over the skyline up to this angle either way.
const SKYLINE_RAD: f64 = 0.12;
/// Each look toward the sun goes this many times as far as the last.
const STRIDE: f64 = 1.3;
/// A texel tells the height over the snow line up to this either way.
const SNOW_M: f64 = 600.0;

pub struct Country {
    pub clipmap: Clipmap,
    survey: Survey,
}

/// What a point's values depend on, besides the ground.
struct Survey {
    /// Texels from one point to the next.
    step: usize,
    toward_light: Vec3,
    highest_m: f64,
    snow_line_m: f64,
    habitat: Arc<Habitat>,
}

impl Country {
    pub fn new(terrain: &Terrain, habitat: &Arc<Habitat>, texels: u32, toward_light: Vec3) -> Self {
        let survey = Survey {
            step: (texels / POINTS) as usize,
            toward_light,
            highest_m: terrain.grid().range_m().1.into(),
            snow_line_m: terrain.grid().snow_line_m(),
            habitat: Arc::clone(habitat),
        };
        Self { clipmap: Self::clipmap(terrain, texels), survey }
    }

    /// Its levels on this map.
    pub fn clipmap(terrain: &Terrain, texels: u32) -> Clipmap {
        let first = level_within(terrain.lattice(), FINEST_M / f64::from(texels / POINTS));
        Clipmap::to_horizon(texels, first, terrain.lattice())
    }

    /// The pages that the texture needs for an eye at this x and z.
    pub fn update(&mut self, terrain: &Terrain, eye: DVec2) -> Vec<PageUpload> {
        let page = |level, index| Some(self.survey.page(terrain, level, index));
        self.clipmap.follow(terrain.lattice().locate(eye), page)
    }
}

impl Survey {
    fn page(&self, terrain: &Terrain, level: usize, index: IVec2) -> Page {
        let (lattice, side) = (terrain.lattice(), TILE as usize / self.step + 1);
        let step_m = lattice.spacing_m.max_element() * (self.step << level) as f64;
        let point = |k: usize| {
            let at = DVec2::new((k % side) as f64, (k / side) as f64) * self.step as f64;
            self.at(terrain.grid(), place_in_page(lattice, level, index, at), step_m)
        };
        let points: Vec<Vec4> = (0..side * side).map(point).collect();
        let share = |at: usize| ((at % self.step) as f32 + 0.5) / self.step as f32;
        let mut page = BLANK;
        for (y, row) in page.iter_mut().enumerate() {
            let (north, south) = points[y / self.step * side..].split_at(side);
            for (x, texel) in row.iter_mut().enumerate() {
                let [west, east] = [0, 1].map(|k| x / self.step + k);
                let down = |column: usize| north[column].lerp(south[column], share(y));
                *texel = down(west).lerp(down(east), share(x)).to_array().map(channel);
            }
        }
        page
    }

    fn at(&self, grid: &Grid, xz: DVec2, step_m: f64) -> Vec4 {
        let (height_m, reach_m) = (grid.height(xz), step_m.max(RIDGE_M));
        let around = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
            .map(|way| grid.height(xz + way * reach_m));
        let prominence = (height_m - around.iter().sum::<f64>() / 4.0) / reach_m;
        let patches = random::fractal(11, xz / PATCH_M, 3) / (1.0 + step_m / PATCH_M) as f32;
        Vec4::new(
            (self.over_skyline_rad(grid, xz, height_m, step_m) / SKYLINE_RAD) as f32,
            0.7 * patches + 2.5 * prominence as f32,
            self.habitat.canopy(xz),
            ((height_m - self.snow_line_m) / SNOW_M) as f32,
        )
        .clamp(Vec4::NEG_ONE, Vec4::ONE)
    }

    /// It looks toward the sun in lengthening strides, until no hill could be high enough to matter,
    /// and then closes in on the crest that it may have stridden over.
    fn over_skyline_rad(&self, grid: &Grid, xz: DVec2, height_m: f64, step_m: f64) -> f64 {
        let toward = self.toward_light.xz().as_dvec2().normalize_or_zero();
        let sun_rad = f64::from(self.toward_light.y).asin();
        let least = (sun_rad - SKYLINE_RAD).tan().max(0.0);
        let steeper = |best: (f64, f64), out_m: f64| {
            let slope = (grid.height(xz + toward * out_m) - height_m) / out_m;
            if slope > best.0 { (slope, out_m) } else { best }
        };
        let (mut best, mut out_m) = ((0.0_f64, step_m), step_m);
        while height_m + best.0.max(least).max(0.01) * out_m / STRIDE < self.highest_m {
            best = steeper(best, out_m);
            out_m *= STRIDE;
        }
        if best.0 > 0.3 * least {
            for stride in [2.0, 4.0, 8.0].map(|parts: f64| STRIDE.powf(parts.recip())) {
                best = [best.1 / stride, best.1 * stride].into_iter().fold(best, steeper);
            }
        }
        sun_rad - best.0.max(least).atan()
    }
}
