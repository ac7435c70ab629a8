//! The clipmap of what is painted on the ground. A texel is an sRGB colour, and how much of the
//! ground's own colour it hides.

use super::clipmap::{BLANK, Clipmap, Page, PageUpload};
use crate::random::{self, ease};
use crate::scenario::Surface;
use crate::terrain::{RoadStretch, TILE, Terrain, VERGE_M};
use glam::{DVec2, IVec2, Vec3, Vec4};

/// Fine enough for a painted line.
const ROAD_TEXEL_M: f64 = 0.0625;
const DIRT: Vec3 = Vec3::new(133.0, 116.0, 92.0);
const ASPHALT: Vec3 = Vec3::new(86.0, 85.0, 84.0);
const LINE: Vec3 = Vec3::new(176.0, 174.0, 164.0);

pub struct Paint {
    pub clipmap: Clipmap,
    /// At level 0.
    pub texel_m: f64,
}

impl Paint {
    /// None if nothing is painted on this map.
    pub fn new(terrain: &Terrain, texels: u32) -> Option<Self> {
        let texel_m = (!terrain.roads().is_empty()).then_some(ROAD_TEXEL_M)?;
        let reach = 2.0 * terrain.grid().half_extent_m().max_element() / texel_m;
        Some(Self { clipmap: Clipmap::reaching(texels, reach), texel_m })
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
                |index| page(terrain, texel_m, index),
                &mut uploads,
            );
        }
        uploads
    }
}

fn page(terrain: &Terrain, texel_m: f64, index: IVec2) -> Option<Page> {
    let origin = (index * TILE).as_dvec2() * texel_m - terrain.grid().half_extent_m();
    let roads: Vec<&RoadStretch> =
        terrain.roads().near(origin - texel_m, origin + f64::from(TILE + 1) * texel_m).collect();
    if roads.is_empty() {
        return None;
    }
    let mut page = BLANK;
    for (y, row) in page.iter_mut().enumerate() {
        for (x, texel) in row.iter_mut().enumerate() {
            let xz = origin + (DVec2::new(x as f64, y as f64) + 0.5) * texel_m;
            *texel = road_color(&roads, xz, texel_m as f32).as_u8vec4().into();
        }
    }
    Some(page)
}

/// Where roads meet, asphalt lies over dirt.
fn road_color(roads: &[&RoadStretch], xz: DVec2, texel_m: f32) -> Vec4 {
    let outside_m = |road: &RoadStretch| road.stretch.distance_m(xz) - road.half_width_m;
    let nearest = |surface: Surface| {
        let of_surface = roads.iter().filter(|road| road.surface == surface);
        of_surface.min_by(|a, b| outside_m(a).total_cmp(&outside_m(b)))
    };
    let dirt = nearest(Surface::Dirt).map(|road| dirt(road, xz, texel_m));
    let asphalt = nearest(Surface::Asphalt).map(|road| asphalt(road, xz, texel_m));
    match (dirt, asphalt) {
        (Some(under), Some(over)) => {
            let cover = over.w + under.w * (1.0 - over.w / 255.0);
            under.lerp(over, over.w / cover.max(1.0)).with_w(cover)
        }
        (one, other) => one.or(other).unwrap_or_default(),
    }
}

/// The share of a texel that a band covers, `off_m` from the band's middle.
fn band(off_m: f32, half_width_m: f32, texel_m: f32) -> f32 {
    let (near, far) = (off_m - texel_m / 2.0, off_m + texel_m / 2.0);
    ((far.min(half_width_m) - near.max(-half_width_m)) / texel_m).max(0.0)
}

/// Noise with features of `size_m`, which fades out where texels are too coarse for it.
fn mottle(seed: u64, xz: DVec2, size_m: f32, texel_m: f32) -> f32 {
    random::smooth(seed, xz / f64::from(size_m)) * ease(size_m, size_m / 4.0, texel_m)
}

/// Pale where wheels run, with weeds down the middle and a ragged edge.
fn dirt(road: &RoadStretch, xz: DVec2, texel_m: f32) -> Vec4 {
    let (off_m, half_m) = (road.stretch.distance_m(xz) as f32, road.half_width_m as f32);
    let (broad, fine) = (mottle(1, xz, 3.0, texel_m), mottle(2, xz, 0.45, texel_m));
    let ragged_m = (0.25 * broad + 0.15 * fine) * half_m.min(VERGE_M as f32);
    let cover = band(off_m + ragged_m, half_m, texel_m.max(0.45 * half_m.min(1.0)));
    let worn = band(off_m - 0.42 * half_m, 0.2 * half_m, texel_m.max(0.4 * half_m));
    let weeds = (1.0 - worn) * (0.22 + 0.16 * broad + 0.12 * fine).max(0.0);
    (DIRT * (0.95 + 0.08 * worn + 0.04 * broad)).extend(255.0 * cover * (1.0 - weeds))
}

/// With a gravel verge, and a broken line down the middle where there is room for two lanes.
fn asphalt(road: &RoadStretch, xz: DVec2, texel_m: f32) -> Vec4 {
    let (off_m, half_m) = (road.stretch.distance_m(xz) as f32, road.half_width_m as f32);
    let (broad, fine) = (mottle(3, xz, 5.0, texel_m), mottle(2, xz, 0.45, texel_m));
    let dashed =
        half_m >= 2.5 && (road.stretch.start_m + road.stretch.ahead_m(xz)).rem_euclid(9.0) < 3.0;
    let tar = ASPHALT * (1.0 + 0.07 * broad + 0.03 * fine);
    let paved = tar.lerp(LINE, band(off_m, 0.07, texel_m) * f32::from(dashed));
    let cover = band(off_m + 0.15 * fine, half_m + 0.4, texel_m.max(0.5));
    let color = (DIRT * 0.9)
        .lerp(paved, (band(off_m + 0.03 * fine, half_m, texel_m) / cover.max(0.01)).min(1.0));
    color.extend(255.0 * cover)
}
