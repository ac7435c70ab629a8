//! A block of flats: wide windows, balconies, and a flat roof behind a parapet.

use super::STOREY_M;
use super::draft::{Draft, Side};
use super::facade::Opening;
use crate::building::outline::Outline;
use crate::building::panel::Role;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;

const PARAPET_M: f32 = 0.7;
const BALCONY_M: f32 = 1.0;
/// The hut over the stairs.
const HUT_M: Vec3 = Vec3::new(3.4, 2.1, 2.6);

impl Draft<'_> {
    pub fn block(&mut self) {
        let (style, roof_m) = (self.style, self.height_m());
        self.plinth_and_floors((Role::Roof, style.flat_roof));
        self.partitions();
        for side in self.sides() {
            let openings = self.block_openings(&side);
            self.facade(side, side.band([0.0, roof_m]), &openings);
        }
        self.ring([0.06, 0.06], [STOREY_M - 0.22, STOREY_M], Role::Trim, style.dressing);
        let top_m = roof_m + PARAPET_M;
        self.ring([0.0, style.wall_m], [roof_m, top_m], Role::Wall, style.masonry);
        self.ring([0.08, style.wall_m + 0.14], [top_m, top_m + 0.12], Role::Trim, style.dressing);
        if self.half_m.y > 3.0 {
            let x = self.rng.random_range(-1.0..1.0) * (self.half_m.x - 3.0);
            self.hut(Vec3::new(x, roof_m, 0.0));
        }
    }

    fn block_openings(&mut self, side: &Side) -> Vec<Opening> {
        let (bay_m, middles) = self.bays(side);
        let width_m = (bay_m - 1.1).min(if side.is_end() { 1.3 } else { 1.8 });
        let mut openings = Vec::new();
        for storey in 0..self.storeys {
            let floor_m = storey as f32 * STOREY_M;
            for (bay, &x) in middles.iter().enumerate() {
                if storey == 0 && bay == middles.len() / 2 && self.is_front(side) {
                    let door = Opening::square((x, 0.0), (1.3, 2.35), self.style.door);
                    let canopy = Outline::rectangle(door.span(0.4), [2.45, 2.58]);
                    self.trim(side, BALCONY_M, canopy, self.style.accent);
                    openings.push(door);
                    continue;
                }
                let window =
                    Opening::square((x, floor_m + 0.9), (width_m, 1.45), self.style.window);
                let from_corner = bay.min(middles.len() - 1 - bay);
                if storey > 0 && !side.is_end() && from_corner % 3 == 1 {
                    self.balcony(side, window.span(0.35), floor_m);
                }
                openings.push(window);
            }
        }
        openings
    }

    fn balcony(&mut self, side: &Side, [left, right]: [f32; 2], floor_m: f32) {
        const SCREEN_M: f32 = 0.08;
        let (style, heights_m) = (self.style, [floor_m + 0.14, floor_m + 1.05]);
        let deck = Outline::rectangle([left, right], [floor_m, heights_m[0]]);
        self.trim(side, BALCONY_M, deck, style.dressing);
        let inner_m = BALCONY_M - SCREEN_M;
        self.trim(
            &side.out(inner_m),
            SCREEN_M,
            Outline::rectangle([left, right], heights_m),
            style.accent,
        );
        for across in [[left, left + SCREEN_M], [right - SCREEN_M, right]] {
            self.trim(side, inner_m, Outline::rectangle(across, heights_m), style.accent);
        }
    }

    fn hut(&mut self, floor: Vec3) {
        const WALL_M: f32 = 0.2;
        for side in Side::around(floor, HUT_M.xz() / 2.0, WALL_M) {
            self.upright(side, WALL_M, side.band([0.0, HUT_M.y]), Role::Wall, self.style.masonry);
            if side.normal == Vec3::X {
                self.trim(
                    &side,
                    0.04,
                    Outline::rectangle([-0.45, 0.45], [0.05, 1.95]),
                    self.style.door,
                );
            }
        }
        let lid_m = (HUT_M.xz() + Vec2::splat(0.3)).extend(0.14).xzy();
        self.slab(floor + Vec3::Y * (HUT_M.y + lid_m.y), lid_m, Role::Roof, self.style.flat_roof);
    }
}
