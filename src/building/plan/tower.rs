//! A tower: thick walls, narrow arched lights, a belfry, and battlements on a cornice.

use super::STOREY_M;
use super::draft::{Draft, Side};
use super::facade::Opening;
use crate::building::outline::Outline;
use crate::building::panel::Role;
use glam::Vec3;

/// How far the battlements stand out from the walls.
const JETTY_M: f32 = 0.2;
const CORNICE_M: f32 = 0.25;
const BATTLEMENT_M: f32 = 0.4;
/// About the width of a merlon, and of the gap between two.
const MERLON_M: f32 = 0.8;

impl Draft<'_> {
    pub fn tower(&mut self) {
        let (style, roof_m) = (self.style, self.height_m());
        self.plinth_and_floors((Role::Roof, style.flat_roof));
        for side in self.sides() {
            let openings = self.tower_openings(&side);
            self.facade(side, side.band([0.0, roof_m]), &openings);
            self.lintels(&side, &openings);
        }
        for storey in (1..self.storeys).rev().step_by(2) {
            let floor_m = storey as f32 * STOREY_M;
            self.ring([0.08, 0.08], [floor_m - 0.1, floor_m + 0.1], Role::Trim, style.dressing);
        }
        let foot_m = roof_m + CORNICE_M;
        self.ring([JETTY_M, JETTY_M + style.wall_m], [roof_m, foot_m], Role::Wall, style.dressing);
        for side in Side::around(Vec3::Y * foot_m, self.half_m + JETTY_M, BATTLEMENT_M) {
            self.upright(side, BATTLEMENT_M, battlement(&side), Role::Wall, style.masonry);
        }
    }

    fn tower_openings(&self, side: &Side) -> Vec<Opening> {
        let (_, middles) = self.bays(side);
        let mut openings = Vec::new();
        let mut add = |foot, size_m, joinery| {
            openings.push(Opening { arched: true, ..Opening::square(foot, size_m, joinery) });
        };
        for storey in 0..self.storeys {
            let floor_m = storey as f32 * STOREY_M;
            for (bay, &x) in middles.iter().enumerate() {
                if storey == 0 && bay == middles.len() / 2 && self.is_front(side) {
                    add((x, 0.0), (1.2, 2.4), self.style.door);
                } else if storey + 1 == self.storeys {
                    for offset in [-0.56, 0.56] {
                        add((x + offset, floor_m + 0.7), (0.66, 1.75), self.style.shutter);
                    }
                } else if storey > 0 {
                    add((x, floor_m + 0.9), (0.6, 1.35), self.style.window);
                }
            }
        }
        openings
    }
}

/// A parapet with a merlon at each corner of the tower.
fn battlement(side: &Side) -> Outline {
    const GAP_M: f32 = 0.6;
    const TOP_M: f32 = 1.25;
    let whole_m = side.half_m + if side.is_end() { 0.0 } else { BATTLEMENT_M };
    let gaps = (whole_m / MERLON_M - 0.5).round();
    let width_m = 2.0 * whole_m / (2.0 * gaps + 1.0);
    let mut corners = vec![(-side.half_m, 0.0), (side.half_m, 0.0), (side.half_m, TOP_M)];
    for gap in 0..gaps as u32 {
        let right = whole_m - (2 * gap + 1) as f32 * width_m;
        corners.extend([
            (right, TOP_M),
            (right, GAP_M),
            (right - width_m, GAP_M),
            (right - width_m, TOP_M),
        ]);
    }
    corners.push((-side.half_m, TOP_M));
    Outline::polygon(corners)
}
