//! The architect: turns a kind or a model, a size and a seed into panels. A plan is cheap, and it is all that
//! an untouched building ever needs.

mod block;
mod draft;
mod facade;
mod house;
mod style;
#[cfg(test)]
mod tests;
mod tower;
mod wall;

pub use facade::REVEAL_M;
pub use wall::LEAF_M;

use super::cut::Grain;
use super::mould::Moulds;
use super::panel::{Fabric, Finish, Panel};
use crate::geo::rotation_to_heading;
use crate::physics::{Bounds, BoxTree, Pose};
use crate::random;
use crate::scenario::{self, BuildingKind, Material};
use crate::terrain::Terrain;
use draft::Draft;
use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};
use style::Style;

pub const STOREY_M: f32 = 3.0;
/// The ground floor lies this far above the highest ground under it.
const PLINTH_M: f64 = 0.35;
/// A model stands this far above the lowest ground under it, so that a floor does not flicker in it.
const SEAT_M: f64 = 0.02;
/// The walls of a model are at most this part of its width thick.
const MODEL_WALL: f32 = 0.04;

pub struct Plan {
    pub panels: Vec<Panel>,
    pub tree: BoxTree,
    pub bounds: Bounds,
    /// Half the width and half the depth.
    pub half_m: Vec2,
    pub volume_m3: f64,
    pub seed: u64,
    pub material: Material,
    pub fragment_size_m: f32,
}

impl Plan {
    /// The plan, and where in the world its frame lies.
    pub fn draw(
        spec: &scenario::Building,
        moulds: &Moulds,
        terrain: &Terrain,
        seed: u64,
    ) -> (Self, Pose) {
        let half_m = DVec2::from(spec.size).as_vec2() / 2.0;
        let position = DVec3::new(spec.at.xz().x, 0.0, spec.at.xz().y);
        let mut pose = Pose { position, rotation: rotation_to_heading(spec.heading) };
        let ground = |pose: &Pose, at: Vec3| terrain.height(pose.point(at.as_dvec3()).xz());
        let grounds_m: Vec<f64> = survey(-half_m, half_m).map(|at| ground(&pose, at)).collect();
        let panels = if let Some(model) = &spec.model {
            // It has no foundation, so it is dug into a slope.
            pose.position.y = grounds_m.into_iter().fold(f64::MAX, f64::min) + SEAT_M;
            let style =
                Style::choose(spec.kind, spec.material, &mut random::keyed(seed, "plan", 0));
            let (width_m, core) = (2.0 * half_m.x, style.masonry.core);
            let (wall_m, finish) =
                (style.wall_m.min(MODEL_WALL * width_m), Finish::all_over(core, core));
            moulds.of(model).iter().map(|blank| blank.panel(width_m, wall_m, finish)).collect()
        } else {
            pose.position.y = grounds_m.into_iter().fold(f64::MIN, f64::max) + PLINTH_M;
            let ground_m = |at: Vec3| (ground(&pose, at) - pose.position.y) as f32;
            let mut draft = Draft::new(spec, half_m, &ground_m, seed);
            match spec.kind {
                BuildingKind::House => draft.house(),
                BuildingKind::Block => draft.block(),
                BuildingKind::Tower => draft.tower(),
                BuildingKind::Wall => draft.wall(),
            }
            draft.panels
        };
        (Self::of(panels, half_m, seed, spec.material, spec.fragment_size as f32), pose)
    }

    pub fn of(
        panels: Vec<Panel>,
        half_m: Vec2,
        seed: u64,
        material: Material,
        fragment_size_m: f32,
    ) -> Self {
        let boxes: Vec<Bounds> = panels.iter().map(Panel::bounds).collect();
        Self {
            bounds: Bounds::enclosing(&boxes),
            tree: BoxTree::new(boxes),
            volume_m3: panels.iter().map(Panel::volume_m3).sum(),
            panels,
            half_m,
            seed,
            material,
            fragment_size_m,
        }
    }

    /// A measure of how many pentahedra it has, and so of the work of cutting it.
    pub fn bulk(&self) -> f64 {
        self.volume_m3 / f64::from(self.fragment_size_m).powi(2)
    }

    /// Whether its panels are the facets of a model.
    pub fn is_moulded(&self) -> bool {
        self.panels.first().is_some_and(|panel| panel.facet.is_some())
    }

    pub fn fabric(&self, panel: usize) -> Fabric {
        self.panels[panel].role.fabric(self.material, self.panels[panel].thickness_m)
    }

    /// How a panel is cut into pentahedra.
    pub fn grain(&self, panel: usize) -> Grain {
        Grain {
            spacing_m: self.fragment_size_m * self.fabric(panel).grain,
            disorder: 1.0,
            seed: random::derive(self.seed, "cut", panel as u64),
        }
    }
}

/// Points all over a level rectangle, at which to measure the ground.
fn survey(min: Vec2, max: Vec2) -> impl Iterator<Item = Vec3> {
    let fraction = |k: u8| Vec2::new(f32::from(k % 7), f32::from(k / 7)) / 6.0;
    (0..49).map(move |k| (min + (max - min) * fraction(k)).extend(0.0).xzy())
}
