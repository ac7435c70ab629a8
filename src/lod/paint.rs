//! The clipmap of what is painted on the ground: imagery, and roads over it. A texel is an sRGB
//! colour, and how much of the ground's own colour it hides.

use super::clipmap::{BLANK, Clipmap, Page, PageUpload};
use super::road_color::{over, road_color};
use crate::terrain::{Imagery, RoadStretch, TILE, Terrain};
use glam::{DVec2, IVec2, U8Vec3, Vec4};

/// Fine enough for a painted line.
const ROAD_TEXEL_M: f64 = 0.0625;
/// Imagery gives way to the ground's own colour over this share of the map, at the map's edges.
const FADE: f64 = 0.01;

/// Which coats of paint to put on, of those that the map has.
#[derive(Clone, Copy)]
pub struct Coats {
    pub imagery: bool,
    pub roads: bool,
}

pub struct Paint {
    pub clipmap: Clipmap,
    /// At level 0.
    pub texel_m: f64,
    coats: Coats,
}

impl Paint {
    /// None if there is nothing to paint.
    pub fn new(terrain: &Terrain, texels: u32, coats: Coats) -> Option<Self> {
        let roads = (coats.roads && !terrain.roads().is_empty()).then_some(ROAD_TEXEL_M);
        let imagery =
            terrain.imagery().filter(|_| coats.imagery).map(|imagery| imagery.texel_m() / 2.0);
        let texel_m = roads.into_iter().chain(imagery).reduce(f64::min)?;
        let reach = 2.0 * terrain.grid().half_extent_m().max_element() / texel_m;
        Some(Self { clipmap: Clipmap::reaching(texels, reach), texel_m, coats })
    }

    /// The pages that the texture needs for an eye at this x and z.
    pub fn update(&mut self, terrain: &Terrain, eye: DVec2) -> Vec<PageUpload> {
        let eye = (eye + terrain.grid().half_extent_m()) / self.texel_m;
        let mut uploads = Vec::new();
        for level in 0..self.clipmap.levels() as usize {
            let texel_m = self.texel_m * f64::from(1 << level);
            self.clipmap.update(
                level,
                eye,
                &[],
                |index| page(terrain, self.coats, texel_m, index),
                &mut uploads,
            );
        }
        uploads
    }
}

fn page(terrain: &Terrain, coats: Coats, texel_m: f64, index: IVec2) -> Option<Page> {
    let half_m = terrain.grid().half_extent_m();
    let origin = (index * TILE).as_dvec2() * texel_m - half_m;
    let (min, max) = (origin - texel_m, origin + f64::from(TILE + 1) * texel_m);
    let roads: Vec<&RoadStretch> = terrain.roads().near(min, max).filter(|_| coats.roads).collect();
    let imagery = terrain
        .imagery()
        .filter(|_| coats.imagery && min.max(-half_m).cmplt(max.min(half_m)).all());
    if roads.is_empty() && imagery.is_none() {
        return None;
    }
    let mut page = BLANK;
    for (y, row) in page.iter_mut().enumerate() {
        for (x, texel) in row.iter_mut().enumerate() {
            let xz = origin + (DVec2::new(x as f64, y as f64) + 0.5) * texel_m;
            let mut color =
                imagery.map_or(Vec4::ZERO, |imagery| imagery_color(imagery, half_m, xz, texel_m));
            if !roads.is_empty() {
                color = over(road_color(&roads, xz, texel_m as f32), color);
            }
            *texel = color.as_u8vec4().into();
        }
    }
    Some(page)
}

fn imagery_color(imagery: &Imagery, half_m: DVec2, xz: DVec2, texel_m: f64) -> Vec4 {
    let cover = ((1.0 - (xz.abs() / half_m).max_element()) / FADE).clamp(0.0, 1.0);
    imagery
        .color(xz, texel_m)
        .map_or(Vec4::ZERO, |color| U8Vec3::from(color).as_vec3().extend(255.0 * cover as f32))
}
