//! The clipmap of the untouched ground. A texel of level 0 is a cell of the grid, and holds the x
//! and z of its normal, and how lush it is.

use super::block::SIDE;
use super::clipmap::{Clipmap, Page, PageUpload, channel, slope};
use super::spheres::HORIZON_M;
use crate::random;
use crate::terrain::{TILE, Terrain};
use glam::{DVec2, IVec2};
use std::array::from_fn;

/// The width of the largest patches of lusher and drier ground.
const PATCH_M: f64 = 260.0;

pub struct Relief {
    pub clipmap: Clipmap,
}

impl Relief {
    pub fn new(terrain: &Terrain, texels: u32) -> Self {
        let grid = terrain.grid();
        let reach = ((HORIZON_M + 2.0 * grid.half_extent_m()) / grid.cell_m).max_element();
        let levels = (reach / f64::from(texels / 2)).log2().max(0.0) as usize + 1;
        Self { clipmap: Clipmap::new(texels, levels) }
    }

    /// The pages that the texture needs for an eye at this x and z.
    pub fn update(&mut self, terrain: &Terrain, eye: DVec2) -> Vec<PageUpload> {
        let grid = terrain.grid();
        let eye = (eye + grid.half_extent_m()) / grid.cell_m;
        let mut uploads = Vec::new();
        for level in 0..self.clipmap.levels() as usize {
            self.clipmap.update(
                level,
                eye,
                &[],
                |index| Some(page(terrain, level, index)),
                &mut uploads,
            );
        }
        uploads
    }
}

fn page(terrain: &Terrain, level: usize, index: IVec2) -> Page {
    let grid = terrain.grid();
    let texel_m = grid.cell_m * f64::from(1 << level);
    let xz = |x: f64, y: f64| {
        ((index * TILE).as_dvec2() + DVec2::new(x, y)) * texel_m - grid.half_extent_m()
    };
    let heights: [[f32; SIDE]; SIDE] =
        from_fn(|y| from_fn(|x| grid.height(xz(x as f64, y as f64)) as f32));
    // Lushness varies slowly, so it is found at every fourth texel and blended between.
    let lushness: [[f32; 5]; 5] = from_fn(|y| {
        from_fn(|x| 1.4 * random::fractal(11, xz(4.0 * x as f64, 4.0 * y as f64) / PATCH_M, 3))
    });
    from_fn(|y| {
        from_fn(|x| {
            let corners =
                [heights[y][x], heights[y][x + 1], heights[y + 1][x], heights[y + 1][x + 1]];
            let normal = (-slope(corners, texel_m.as_vec2())).extend(1.0).normalize();
            let blend = |a: f32, b: f32, at: usize| a + (b - a) * ((at % 4) as f32 + 0.5) / 4.0;
            let row = |y: usize| blend(lushness[y][x / 4], lushness[y][x / 4 + 1], x);
            [channel(normal.x), channel(normal.y), channel(blend(row(y / 4), row(y / 4 + 1), y)), 0]
        })
    })
}
