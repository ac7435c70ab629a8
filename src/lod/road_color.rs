//! What roads look like from above, as an sRGB colour and an opacity, each from 0 to 255.

use crate::random::{self, ease};
use crate::scenario::Surface;
use crate::terrain::{RoadStretch, VERGE_M};
use glam::{DVec2, Vec3, Vec4};

const DIRT: Vec3 = Vec3::new(133.0, 116.0, 92.0);
const ASPHALT: Vec3 = Vec3::new(86.0, 85.0, 84.0);
const LINE: Vec3 = Vec3::new(176.0, 174.0, 164.0);

/// Where roads meet, asphalt lies over dirt.
pub fn road_color(roads: &[&RoadStretch], xz: DVec2, texel_m: f32) -> Vec4 {
    let outside_m = |road: &RoadStretch| road.stretch.distance_m(xz) - road.half_width_m;
    let nearest = |surface: Surface| {
        let of_surface = roads.iter().filter(|road| road.surface == surface);
        of_surface.min_by(|a, b| outside_m(a).total_cmp(&outside_m(b)))
    };
    let dirt = nearest(Surface::Dirt).map_or(Vec4::ZERO, |road| dirt(road, xz, texel_m));
    nearest(Surface::Asphalt).map_or(dirt, |road| over(asphalt(road, xz, texel_m), dirt))
}

/// Where both are clear it keeps a colour, so that filtering brings no black into an edge.
pub fn over(top: Vec4, under: Vec4) -> Vec4 {
    let cover = top.w + under.w * (1.0 - top.w / 255.0);
    if cover > 0.0 { under.lerp(top, top.w / cover).with_w(cover) } else { top.max(under) }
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
