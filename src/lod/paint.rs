//! The clipmap of what is painted on the ground: imagery, and roads over it. A texel is an sRGB
//! colour, and how much of the ground's own colour it hides.

use super::clipmap::{BLANK, Clipmap, Page, PageUpload, level_within, place_in_page};
use super::road_color::{over, road_color};
use crate::terrain::{Imagery, RoadStretch, TILE, Terrain};
use glam::{DVec2, IVec2, U8Vec3, Vec4};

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
    coats: Coats,
}

impl Paint {
    /// None if there is nothing to paint.
    pub fn new(terrain: &Terrain, texels: u32, coats: Coats) -> Option<Self> {
        let lattice = terrain.lattice();
        let roads = (coats.roads && !terrain.roads().is_empty()).then_some(0);
        let imagery = terrain.imagery().filter(|_| coats.imagery);
        let imagery = imagery.map(|imagery| level_within(lattice, 0.7 * imagery.texel_m()));
        let reach = lattice.last.max_element().into();
        Some(Self { clipmap: Clipmap::reaching(texels, roads.or(imagery)?, reach), coats })
    }

    /// The pages that the texture needs for an eye at this x and z.
    pub fn update(&mut self, terrain: &Terrain, eye: DVec2) -> Vec<PageUpload> {
        let page = |level, index| page(terrain, self.coats, level, index);
        self.clipmap.follow(terrain.lattice().locate(eye), page)
    }
}

fn page(terrain: &Terrain, coats: Coats, level: usize, index: IVec2) -> Option<Page> {
    let (half_m, lattice) = (terrain.grid().half_extent_m(), terrain.lattice());
    let texel_m = lattice.spacing_m.max_element() * f64::from(1 << level);
    let place = |texels: DVec2| place_in_page(lattice, level, index, texels);
    let [min, max] = [-1, TILE + 1].map(|texels| place(DVec2::splat(texels.into())));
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
            let xz = place(DVec2::new(x as f64, y as f64) + 0.5);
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
