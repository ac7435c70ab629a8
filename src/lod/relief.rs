//! The clipmap of the untouched ground's shape. Its finest texel is a cell of the grid. A texel holds
//! the x and z of its normal, its height over the sea, and how far it bulges.

use super::clipmap::{BLANK, Clipmap, Page, PageUpload, channel, place_in_page};
use crate::terrain::{TILE, Terrain};
use glam::{DVec2, IVec2, Vec2};
use std::array::from_fn;

/// The corners of a page's texels, and one more all round.
const SIDE: usize = TILE as usize + 3;
/// Heights are kept as `h / (|h| + SHORE_M)`: finely by the shore, where they matter.
/// `shaders/ground/cover.wgsl` has the same figure.
const SHORE_M: f32 = 4.0;

pub struct Relief {
    pub clipmap: Clipmap,
    sea_m: Option<f64>,
}

impl Relief {
    pub fn new(terrain: &Terrain, texels: u32, sea_m: Option<f64>) -> Self {
        let lattice = terrain.lattice();
        Self { clipmap: Clipmap::to_horizon(texels, lattice.halvings as usize, lattice), sea_m }
    }

    /// The pages that the texture needs for an eye at this x and z.
    pub fn update(&mut self, terrain: &Terrain, eye: DVec2) -> Vec<PageUpload> {
        let page = |level, index| Some(page(terrain, self.sea_m, level, index));
        self.clipmap.follow(terrain.lattice().locate(eye), page)
    }
}

fn page(terrain: &Terrain, sea_m: Option<f64>, level: usize, index: IVec2) -> Page {
    let texel_m = (terrain.lattice().spacing_m * f64::from(1 << level)).as_vec2();
    let height = |x: usize, y: usize| {
        let at = DVec2::new(x as f64, y as f64) - 1.0;
        terrain.grid().height(place_in_page(terrain.lattice(), level, index, at)) as f32
    };
    let heights: [[f32; SIDE]; SIDE] = from_fn(|y| from_fn(|x| height(x, y)));
    let mut page = BLANK;
    for (y, row) in page.iter_mut().enumerate() {
        for (x, texel) in row.iter_mut().enumerate() {
            let corners = |near: usize, far: usize| {
                [(near, near), (far, near), (near, far), (far, far)]
                    .map(|(east, south)| heights[y + south][x + east])
            };
            let mean = |corners: [f32; 4]| corners.iter().sum::<f32>() / 4.0;
            let (own, around) = (corners(1, 2), corners(0, 3));
            let normal = (-slope(own, texel_m)).extend(1.0).normalize();
            let shore = sea_m.map_or(1.0, |sea_m| {
                let above_m = mean(own) - sea_m as f32;
                above_m / (above_m.abs() + SHORE_M)
            });
            let bulge = 3.0 * (mean(own) - mean(around)) / texel_m.x;
            *texel = [normal.x, normal.y, shore, bulge].map(channel);
        }
    }
    page
}

/// The slope along x and z in the middle of a cell, from its corners' heights, row by row.
#[inline]
fn slope([nw, ne, sw, se]: [f32; 4], cell_m: Vec2) -> Vec2 {
    Vec2::new(ne - nw + se - sw, sw - nw + se - ne) * (0.5 / cell_m)
}
