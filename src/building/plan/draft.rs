//! The drawing board, and the parts that all kinds of building share. It is turned so that the
//! longer side of a building always runs along x.

use super::style::Style;
use super::{STOREY_M, survey};
use crate::building::outline::Outline;
use crate::building::panel::{Finish, Panel, Role};
use crate::random;
use crate::scenario::{self, BuildingKind};
use glam::{Affine3A, Mat3, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use rand_pcg::Pcg64Mcg;

pub const FLOOR_M: f32 = 0.18;
/// Foundations go this far below the lowest ground.
const FOOTING_M: f32 = 0.4;
/// A plinth stands this far proud of its wall.
pub const LEDGE_M: f32 = 0.05;
/// About the width of wall that one window needs.
const BAY_M: f32 = 2.8;

/// One upright face of a box. Along it, x runs from left to right, and is 0 in the middle.
#[derive(Clone, Copy)]
pub struct Side {
    pub middle: Vec3,
    pub normal: Vec3,
    pub half_m: f32,
}

impl Side {
    /// The sides of a box with walls this thick. The two ends are whole, and the others fit between.
    pub fn around(centre: Vec3, half_m: Vec2, wall_m: f32) -> [Self; 4] {
        let side = |normal, out_m, half_m| Self { middle: centre + normal * out_m, normal, half_m };
        let [east, west] = [Vec3::X, Vec3::NEG_X].map(|normal| side(normal, half_m.x, half_m.y));
        let [south, north] = [Vec3::Z, Vec3::NEG_Z].map(|n| side(n, half_m.y, half_m.x - wall_m));
        [east, west, south, north]
    }

    pub fn is_end(&self) -> bool {
        self.normal.z == 0.0
    }

    pub fn right(&self) -> Vec3 {
        Vec3::Y.cross(self.normal)
    }

    /// The same side, moved outwards.
    pub fn out(&self, distance_m: f32) -> Self {
        Self { middle: self.middle + self.normal * distance_m, ..*self }
    }

    pub fn band(&self, heights_m: [f32; 2]) -> Outline {
        Outline::rectangle([-self.half_m, self.half_m], heights_m)
    }
}

pub struct Draft<'a> {
    pub panels: Vec<Panel>,
    pub half_m: Vec2,
    pub storeys: u32,
    pub style: Style,
    pub rng: Pcg64Mcg,
    building_from_draft: Mat3,
    /// The height of the ground under a point of the building's frame.
    ground: &'a dyn Fn(Vec3) -> f32,
}

impl<'a> Draft<'a> {
    pub fn new(
        spec: &scenario::Building,
        half_m: Vec2,
        ground: &'a dyn Fn(Vec3) -> f32,
        seed: u64,
    ) -> Self {
        let mut rng = random::keyed(seed, "plan", 0);
        let (half_m, building_from_draft) =
            if half_m.y > half_m.x && spec.kind != BuildingKind::Wall {
                (half_m.yx(), Mat3::from_cols(Vec3::NEG_Z, Vec3::Y, Vec3::X))
            } else {
                (half_m, Mat3::IDENTITY)
            };
        let style = Style::choose(spec.kind, spec.material, &mut rng);
        Self {
            panels: Vec::new(),
            half_m,
            storeys: spec.storeys,
            style,
            rng,
            building_from_draft,
            ground,
        }
    }

    pub fn height_m(&self) -> f32 {
        self.storeys as f32 * STOREY_M
    }

    pub fn ground_m(&self, at: Vec3) -> f32 {
        (self.ground)(self.building_from_draft * at)
    }

    /// The height of the underside of a foundation for this level rectangle.
    pub fn footing_m(&self, min: Vec2, max: Vec2) -> f32 {
        survey(min, max).map(|at| self.ground_m(at)).fold(0.0, f32::min) - FOOTING_M
    }

    /// The faces of the outer walls.
    pub fn sides(&self) -> [Side; 4] {
        Side::around(Vec3::ZERO, self.half_m, self.style.wall_m)
    }

    pub fn is_front(&self, side: &Side) -> bool {
        self.building_from_draft * side.normal == Vec3::NEG_Z
    }

    /// The width of each of the equal bays of an outer wall, and where their middles are.
    pub fn bays(&self, side: &Side) -> (f32, Vec<f32>) {
        let inner_m = 2.0 * (side.half_m - if side.is_end() { self.style.wall_m } else { 0.0 });
        let count = (inner_m / BAY_M).round().max(1.0);
        let middle = |bay: u32| ((bay as f32 + 0.5) / count - 0.5) * inner_m;
        (inner_m / count, (0..count as u32).map(middle).collect())
    }

    /// Adds a panel, given the axes of its outline, the way from front to back, and its origin.
    pub fn add(
        &mut self,
        [x, y, through, origin]: [Vec3; 4],
        outline: Outline,
        role: Role,
        finish: Finish,
    ) {
        let frame = Affine3A::from_cols(x.into(), y.into(), through.into(), origin.into());
        let frame = Affine3A::from_mat3(self.building_from_draft) * frame;
        self.panels.push(Panel::new(frame, outline, role, finish));
    }

    /// Adds a panel whose front lies in a side.
    pub fn upright(
        &mut self,
        side: Side,
        thickness_m: f32,
        outline: Outline,
        role: Role,
        finish: Finish,
    ) {
        self.add(
            [side.right(), Vec3::Y, -side.normal * thickness_m, side.middle],
            outline,
            role,
            finish,
        );
    }

    /// Adds an ornament that stands proud of a side.
    pub fn trim(&mut self, side: &Side, proud_m: f32, outline: Outline, finish: Finish) {
        self.upright(side.out(proud_m), proud_m, outline, Role::Trim, finish);
    }

    /// Adds a level slab, given the middle of its top.
    pub fn slab(&mut self, top: Vec3, size_m: Vec3, role: Role, finish: Finish) {
        let half_m = size_m.xz() / 2.0;
        let outline = Outline::rectangle([-half_m.x, half_m.x], [-half_m.y, half_m.y]);
        self.add([Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y * size_m.y, top], outline, role, finish);
    }

    /// Adds a band all round the building, from `proud_m` outside the walls' faces inwards.
    pub fn ring(
        &mut self,
        [proud_m, thickness_m]: [f32; 2],
        heights_m: [f32; 2],
        role: Role,
        finish: Finish,
    ) {
        for side in Side::around(Vec3::ZERO, self.half_m + proud_m, thickness_m) {
            self.upright(side, thickness_m, side.band(heights_m), role, finish);
        }
    }

    /// Adds the plinth, and the floors from the ground to the ceiling of the top storey.
    pub fn plinth_and_floors(&mut self, top: (Role, Finish)) {
        let style = self.style;
        let heights_m = [self.footing_m(-self.half_m, self.half_m), 0.0];
        self.ring([LEDGE_M, LEDGE_M + style.wall_m], heights_m, Role::Footing, style.plinth);
        let size_m = (2.0 * (self.half_m - style.wall_m)).extend(FLOOR_M).xzy();
        for storey in 0..=self.storeys {
            let (role, finish) = match storey {
                0 => (Role::Paving, Finish { core: style.plinth.core, ..style.floor }),
                _ if storey == self.storeys => top,
                _ => (Role::Floor, style.floor),
            };
            self.slab(Vec3::Y * storey as f32 * STOREY_M, size_m, role, finish);
        }
    }

    /// Adds walls across the building after every second bay, each with a doorway.
    pub fn partitions(&mut self) {
        let (bay_m, middles) = self.bays(&self.sides()[2]);
        let half_m = self.half_m.y - self.style.wall_m;
        for x in middles.iter().skip(2).step_by(2).map(|middle| middle - bay_m / 2.0) {
            for storey in 0..self.storeys {
                let middle = Vec3::new(x + 0.07, storey as f32 * STOREY_M, 0.0);
                let side = Side { middle, normal: Vec3::X, half_m };
                let mut outline = side.band([0.0, STOREY_M - FLOOR_M]);
                outline.notch(&Outline::rectangle([-0.45, 0.45], [0.0, 2.05]));
                self.upright(side, 0.14, outline, Role::Partition, self.style.partition);
            }
        }
    }
}
