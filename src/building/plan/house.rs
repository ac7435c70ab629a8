//! A house: a tiled roof between two gables, chimneys, and a window in every bay.

use super::STOREY_M;
use super::draft::{Draft, Side};
use super::facade::Opening;
use crate::building::outline::Outline;
use crate::building::panel::{Finish, Role};
use glam::{Vec2, Vec3};
use rand::RngExt;

/// Measured straight down.
const ROOF_M: f32 = 0.18;
/// How far the roof reaches past the gables, and past the long walls.
const OVERSAIL_M: Vec2 = Vec2::new(0.28, 0.45);
const HIGHEST_GABLE_M: f32 = 6.0;
/// Along the ridge, and across it.
const CHIMNEY_M: Vec2 = Vec2::new(0.55, 0.95);

impl Draft<'_> {
    pub fn house(&mut self) {
        let slope = self.rng.random_range(0.66..0.92_f32).min(HIGHEST_GABLE_M / self.half_m.y);
        let (eaves_m, ridge_m) = (self.height_m(), self.height_m() + slope * self.half_m.y);
        self.plinth_and_floors((Role::Floor, self.style.floor));
        self.partitions();
        for side in self.sides() {
            let mut openings = self.house_openings(&side);
            let half_m = side.half_m;
            let mut corners =
                vec![(-half_m, 0.0), (half_m, 0.0), (half_m, eaves_m), (-half_m, eaves_m)];
            if side.is_end() {
                corners.insert(3, (0.0, ridge_m));
                if ridge_m - eaves_m > 2.2 {
                    openings.push(Opening::square(
                        (0.0, eaves_m + 0.5),
                        (0.65, 0.9),
                        self.style.window,
                    ));
                }
            }
            self.facade(side, Outline::polygon(corners), &openings);
            self.lintels(&side, &openings);
        }
        let ridge = Vec3::Y * (ridge_m + ROOF_M);
        let first = self.rng.random_range(0..2);
        let chimneys = [0, 1].map(|end| end == first || self.half_m.x > 5.5);
        for (way, _) in [-1.0, 1.0].into_iter().zip(chimneys).filter(|(_, built)| *built) {
            self.chimney(ridge, slope, way);
        }
        self.roof(ridge, slope, chimneys);
    }

    fn house_openings(&mut self, side: &Side) -> Vec<Opening> {
        let (bay_m, middles) = self.bays(side);
        let mut openings = Vec::new();
        for storey in 0..self.storeys {
            for (bay, &x) in middles.iter().enumerate() {
                if storey == 0 && bay == middles.len() / 2 && self.is_front(side) {
                    openings.push(Opening::square((x, 0.0), (1.05, 2.35), self.style.door));
                } else {
                    let sill_m = storey as f32 * STOREY_M + 0.85;
                    let size_m = (1.05, if storey == 0 { 1.5 } else { 1.35 });
                    let window = Opening::square((x, sill_m), size_m, self.style.window);
                    if self.style.has_shutters && bay_m > 2.2 {
                        self.shutters(side, &window);
                    }
                    openings.push(window);
                }
            }
        }
        openings
    }

    /// `chimneys` says whether one stands at the west end of the ridge, and at the east.
    fn roof(&mut self, ridge: Vec3, slope: f32, chimneys: [bool; 2]) {
        let half_m = self.half_m + OVERSAIL_M;
        let [west_m, east_m] =
            chimneys.map(|built| if built { self.half_m.x - CHIMNEY_M.x } else { half_m.x });
        let tiles = self.style.tiles;
        let capping = Finish::all_over(tiles.core, tiles.core);
        for (way, capped) in [(1.0, [-west_m, east_m]), (-1.0, [-east_m, west_m])] {
            let (up, stretch) = Vec3::new(0.0, slope, -way).normalize_and_length();
            let frame = |thickness_m: f32, top| [Vec3::X * way, up, Vec3::NEG_Y * thickness_m, top];
            let outline = Outline::rectangle([-half_m.x, half_m.x], [-half_m.y * stretch, 0.0]);
            self.add(frame(ROOF_M, ridge), outline, Role::Roof, tiles);
            let outline = Outline::rectangle(capped, [-0.18, 0.0]);
            self.add(frame(0.07, ridge + Vec3::Y * 0.07), outline, Role::Trim, capping);
        }
    }

    /// Sets a stack astride the ridge, over the gable that faces `way` along x.
    fn chimney(&mut self, ridge: Vec3, slope: f32, way: f32) {
        let (style, half_m) = (self.style, CHIMNEY_M.y / 2.0);
        let side =
            Side { middle: ridge + Vec3::X * way * self.half_m.x, normal: Vec3::X * way, half_m };
        let (foot_m, top_m) = (-slope * half_m, self.rng.random_range(0.7..1.0));
        let corners =
            [(-half_m, foot_m), (0.0, 0.0), (half_m, foot_m), (half_m, top_m), (-half_m, top_m)];
        self.upright(side, CHIMNEY_M.x, Outline::polygon(corners), Role::Wall, style.masonry);
        let cap = side.out(-CHIMNEY_M.x / 2.0).middle + Vec3::Y * (top_m + 0.1);
        let size_m = Vec3::new(CHIMNEY_M.x + 0.12, 0.1, CHIMNEY_M.y + 0.12);
        self.slab(cap, size_m, Role::Trim, style.dressing);
        for z in [-0.22, 0.22] {
            let size_m = Vec3::new(0.2, 0.36, 0.2);
            self.slab(cap + Vec3::new(0.0, size_m.y, z), size_m, Role::Trim, style.terracotta);
        }
    }
}
