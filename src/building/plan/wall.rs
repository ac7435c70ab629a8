//! A free-standing wall: lengths between piers, which step with the ground.

use super::draft::{Draft, Side};
use crate::building::outline::Outline;
use crate::building::panel::Role;
use glam::{Vec2, Vec3};

/// A thicker wall than this is built of several leaves, so that its fragments stay chunky.
pub const LEAF_M: f32 = 0.8;
/// About the distance between piers.
const LENGTH_M: f32 = 4.0;
const PIER_M: f32 = 0.4;
/// How far a pier stands out from the wall, on each face and on top.
const PROUD_M: f32 = 0.08;
const COPING_M: f32 = 0.1;

impl Draft<'_> {
    pub fn wall(&mut self) {
        let count = (2.0 * self.half_m.x / LENGTH_M).round().max(1.0) as u32;
        let (start, step_m) = (-self.half_m.x, (2.0 * self.half_m.x - PIER_M) / count as f32);
        let pier = |k: u32| start + k as f32 * step_m;
        let middle = |k: u32| Vec3::X * (pier(k.min(count - 1)) + (PIER_M + step_m) / 2.0);
        let grounds_m: Vec<f32> = (0..=count).map(|k| self.ground_m(middle(k))).collect();
        for k in 0..=count {
            let ground_m = grounds_m[k as usize];
            let higher_m = ground_m.max(grounds_m[k.saturating_sub(1) as usize]);
            self.length([pier(k), pier(k) + PIER_M], higher_m, PROUD_M);
            if k < count {
                self.length([pier(k) + PIER_M, pier(k + 1)], ground_m, 0.0);
            }
        }
    }

    /// Adds a footing, the masonry on it and its coping, from one x to another.
    fn length(&mut self, across: [f32; 2], ground_m: f32, proud_m: f32) {
        let (style, half_m) = (self.style, self.half_m.y + proud_m);
        let bottom_m = self.footing_m(Vec2::new(across[0], -half_m), Vec2::new(across[1], half_m));
        let (base_m, top_m) = (ground_m + 0.3, ground_m + self.height_m() + 3.0 * proud_m);
        // A pier stands at the level of the next length, which may be lower than its own ground.
        let bottom_m = bottom_m.min(ground_m);
        let courses = [
            ([bottom_m, base_m], 0.03, Role::Footing, style.plinth),
            ([base_m, top_m - COPING_M], 0.0, Role::Wall, style.masonry),
            ([top_m - COPING_M, top_m], 0.05, Role::Trim, style.dressing),
        ];
        let leaves = (2.0 * self.half_m.y / LEAF_M).ceil();
        for (heights_m, ledge_m, role, finish) in courses {
            let face = Side { middle: Vec3::Z * (half_m + ledge_m), normal: Vec3::Z, half_m };
            let leaf_m = 2.0 * (half_m + ledge_m) / leaves;
            for leaf in 0..leaves as u32 {
                let outline = Outline::rectangle(across, heights_m);
                self.upright(face.out(-leaf_m * leaf as f32), leaf_m, outline, role, finish);
            }
        }
    }
}
