//! The picture under the minimap: the land, shaded as a map is, and then what stands on it and
//! what has been blown out of it. The two are made apart, as only the second ever changes.

use crate::scenario::{Soil, Surface};
use crate::terrain::points;
use crate::world::State;
use egui::{Color32, ColorImage};
use glam::{DVec2, DVec3, IVec2, Vec3, Vec3Swizzles};

/// Colours are sRGB, from 0 to 255.
const SHALLOWS: Vec3 = Vec3::new(84.0, 142.0, 160.0);
const DEEPS: Vec3 = Vec3::new(34.0, 72.0, 104.0);
const DIRT: Vec3 = Vec3::new(205.0, 184.0, 140.0);
const ASPHALT: Vec3 = Vec3::new(70.0, 72.0, 76.0);
const WOODS: Vec3 = Vec3::new(52.0, 88.0, 56.0);
const WALLS: Vec3 = Vec3::new(236.0, 230.0, 216.0);
const RUINS: Vec3 = Vec3::new(150.0, 78.0, 58.0);
const RIM: Vec3 = Vec3::new(226.0, 140.0, 78.0);
const BOWL: Vec3 = Vec3::new(44.0, 30.0, 24.0);
/// The sea has its darkest colour at this depth.
const DEEP_M: f64 = 20.0;
/// Slopes are drawn this much steeper than they are, and lit from the north-west.
const EXAGGERATION: f64 = 2.0;
const LIGHT: DVec3 = DVec3::new(-0.5, 0.707, -0.5);
/// The land's rise across the chart makes about so many contours.
const CONTOURS: f64 = 12.0;

/// A square of the map, and how finely it is drawn.
#[derive(Clone, Copy, PartialEq)]
pub struct Sheet {
    pub corner: DVec2,
    pub side_m: f64,
    pub texels: usize,
}

#[derive(Clone)]
pub struct Chart {
    pub sheet: Sheet,
    pixels: Vec<Color32>,
}

fn color(rgb: Vec3) -> Color32 {
    Color32::from_rgb(rgb.x as u8, rgb.y as u8, rgb.z as u8)
}

/// Low ground's and high ground's.
fn tints(soil: Soil) -> [Vec3; 2] {
    match soil {
        Soil::Loam => [[96.0, 124.0, 78.0], [160.0, 158.0, 112.0]],
        Soil::Sand => [[170.0, 150.0, 104.0], [196.0, 172.0, 128.0]],
        Soil::Clay => [[122.0, 124.0, 80.0], [172.0, 136.0, 102.0]],
        Soil::Snow => [[168.0, 180.0, 194.0], [206.0, 212.0, 220.0]],
        Soil::Rock => [[116.0, 122.0, 100.0], [160.0, 154.0, 144.0]],
    }
    .map(Vec3::from)
}

impl Sheet {
    fn texel_m(&self) -> f64 {
        self.side_m / self.texels as f64
    }

    fn xz(&self, texel: IVec2) -> DVec2 {
        self.corner + (texel.as_dvec2() + 0.5) * self.texel_m()
    }
}

impl Chart {
    /// The untouched ground, with its woods, sea and roads, and a grid that shows motion over a plain.
    pub fn of_land(state: &State, sheet: Sheet) -> Self {
        let (terrain, side, texel_m) = (&state.terrain, sheet.texels as i32, sheet.texel_m());
        let heights = points(IVec2::ZERO, IVec2::splat(side));
        let heights: Vec<f64> = heights.map(|at| terrain.grid().height(sheet.xz(at))).collect();
        let height_m = |at: IVec2| heights[(at.y * (side + 1) + at.x) as usize];
        let (lowest_m, highest_m) = (heights.iter())
            .fold((f64::MAX, f64::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        let rise_m = (highest_m - lowest_m).max(sheet.side_m / 50.0);
        let contour_m = (rise_m / CONTOURS).log2().round().exp2();
        let square_m = 10.0_f64.powf((sheet.side_m / 2.0).log10().floor());
        let [low, high] = tints(terrain.soil());
        // Over a whole cell, or each would show as a facet.
        let span = (terrain.grid().cell_m.max_element() / texel_m / 2.0).ceil() as i32;
        let rise_along = |at: IVec2, axis: IVec2| {
            let [from, to] =
                [-span, span].map(|by| (at + axis * by).clamp(IVec2::ZERO, IVec2::splat(side)));
            (height_m(to) - height_m(from)) / f64::from((to - from).max_element())
        };
        let paint = |at: IVec2| {
            let (here_m, xz) = (height_m(at), sheet.xz(at));
            let rise = DVec2::new(rise_along(at, IVec2::X), rise_along(at, IVec2::Y));
            let normal = (-rise * EXAGGERATION).extend(texel_m).xzy().normalize();
            let off_contour_m = ((here_m / contour_m).rem_euclid(1.0) - 0.5).abs() * contour_m;
            let contour = (1.0 - off_contour_m / rise.length().max(1e-9)).max(0.0);
            let shade = (0.3 + normal.dot(LIGHT).max(0.0)) * (1.0 - 0.16 * contour);
            let photo = terrain.imagery().and_then(|imagery| imagery.color(xz, texel_m));
            let tint = low.lerp(high, ((here_m - lowest_m) / rise_m) as f32);
            let tint = tint.lerp(WOODS, 0.7 * state.flora.habitat().canopy(xz));
            let mut rgb = photo.map_or(tint, |rgb| rgb.map(f32::from).into()) * shade as f32;
            if let Some(depth_m) = state.sea_m().map(|level| level - here_m) {
                let wet = (0.5 + depth_m / rise.length().max(1e-9)).clamp(0.0, 1.0);
                let sea = SHALLOWS.lerp(DEEPS, (depth_m / DEEP_M).clamp(0.0, 1.0) as f32);
                rgb = rgb.lerp(sea, wet as f32);
            }
            if xz.rem_euclid(DVec2::splat(square_m)).min_element() < texel_m {
                rgb *= 0.9;
            }
            color(if terrain.grid().holds(xz) { rgb } else { rgb * 0.45 })
        };
        let pixels = points(IVec2::ZERO, IVec2::splat(side - 1)).map(paint).collect();
        let mut chart = Self { sheet, pixels };
        chart.draw_roads(state);
        chart
    }

    fn draw_roads(&mut self, state: &State) {
        let Sheet { corner, side_m, .. } = self.sheet;
        for road in state.terrain.roads().near(corner, corner + side_m) {
            let rgb = if road.surface == Surface::Asphalt { ASPHALT } else { DIRT };
            let half_m = road.half_width_m.max(0.6 * self.sheet.texel_m());
            let (from, along) = (road.stretch.from, road.stretch.along * road.stretch.length_m);
            let nearest = |xz: DVec2| {
                from + along * ((xz - from).dot(along) / along.length_squared()).clamp(0.0, 1.0)
            };
            let outside_m = |xz: DVec2| xz.distance(nearest(xz)) - half_m;
            self.stamp(from + along / 2.0, along.abs() / 2.0 + half_m, rgb, outside_m);
        }
    }

    /// With the craters and the buildings as they now are.
    pub fn marked(mut self, state: &State) -> ColorImage {
        let texel_m = self.sheet.texel_m();
        let dry = state.blasts.iter().filter(|blast| blast.sea_m.is_none());
        for crater in dry.filter_map(|blast| state.crater_of(blast)) {
            let radius_m = crater.radius_m.max(1.2 * texel_m);
            for (radius_m, rgb) in [(radius_m + texel_m, RIM), (radius_m, BOWL)] {
                let outside_m = |xz: DVec2| xz.distance(crater.centre) - radius_m;
                self.stamp(crater.centre, DVec2::splat(radius_m), rgb, outside_m);
            }
        }
        for (spec, building) in state.scenario.buildings.iter().zip(state.town.buildings()) {
            let (pose, half_m) = (building.pose(), DVec2::from(spec.size) / 2.0);
            let outside_m = |xz: DVec2| {
                let local = pose.rotation.conjugate() * (xz.extend(0.0).xzy() - pose.position);
                (local.xz().abs() - half_m.max(DVec2::splat(texel_m / 2.0))).max_element()
            };
            let standing = building.standing_volume_m3() / building.volume_m3();
            let rgb = RUINS.lerp(WALLS, standing.powi(2) as f32);
            self.stamp(pose.position.xz(), DVec2::splat(half_m.length()), rgb, outside_m);
        }
        ColorImage::new([self.sheet.texels; 2], self.pixels)
    }

    /// Fills a shape that lies within `reach_m` of its `centre`, with a smooth edge.
    fn stamp(
        &mut self,
        centre: DVec2,
        reach_m: DVec2,
        rgb: Vec3,
        outside_m: impl Fn(DVec2) -> f64,
    ) {
        let (sheet, side) = (self.sheet, self.sheet.texels as i32);
        let texel = |xz: DVec2| ((xz - sheet.corner) / sheet.texel_m()).floor();
        let first = (texel(centre - reach_m) - 1.0).as_ivec2().max(IVec2::ZERO);
        let last = (texel(centre + reach_m) + 1.0).as_ivec2().min(IVec2::splat(side - 1));
        for at in points(first, last) {
            let cover = (0.5 - outside_m(sheet.xz(at)) / sheet.texel_m()).clamp(0.0, 1.0);
            let pixel = &mut self.pixels[(at.y * side + at.x) as usize];
            *pixel = pixel.lerp_to_gamma(color(rgb), cover as f32);
        }
    }
}
