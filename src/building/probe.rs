//! Spheres and rays against what stands of one building, in its own frame. A panel is tested by its
//! outline until it loses a pentahedron, so an intact building need never be cut.

use super::Building;
use super::cut::sides;
use super::outline::Nearest;
use crate::physics::{Bounds, Ray};
use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};

/// A ray that runs inside a panel's thickness looks for masonry this often.
const MARCH_M: f32 = 0.08;

impl Building {
    /// A box around what stands of a panel within a sphere, unless nothing does.
    pub(super) fn remnant(&self, index: usize, centre: Vec3, radius_m: f32) -> Option<Bounds> {
        let panel = &self.plan.panels[index];
        let at = panel.panel_from_building.transform_point3(centre);
        let off_face_m = panel.off_face_m(at.z).max(0.0);
        if off_face_m >= radius_m {
            return None;
        }
        let across_m = (radius_m.powi(2) - off_face_m.powi(2)).sqrt();
        let [min, max] = match self.breached(index) {
            None => [at.xy() - across_m, at.xy() + across_m],
            Some((ruin, part)) => {
                part.buckets.extent(at.xy(), across_m, |k| ruin.stands(part.first + k))?
            }
        };
        let [min, max] = [min.extend(0.0), max.extend(1.0)].map(Vec3A::from);
        let within = Bounds { min: min.max(panel.extent.min), max: max.min(panel.extent.max) };
        Some(within.transformed(&panel.building_from_panel))
    }

    /// The way out of a panel for a sphere, and the depth of their overlap.
    pub(super) fn touch(&self, index: usize, centre: Vec3, radius_m: f32) -> Option<(Vec3, f32)> {
        let panel = &self.plan.panels[index];
        let at = panel.panel_from_building.transform_point3(centre);
        let off_face_m = panel.off_face_m(at.z);
        if off_face_m >= radius_m {
            return None;
        }
        if self.covers(index, at.xy()) {
            return Some((panel.normal * (0.5 - at.z).signum(), radius_m - off_face_m));
        }
        let edge = match self.breached(index) {
            None => panel.outline.nearest_on_rim(at.xy()),
            Some((ruin, part)) => {
                let mut nearest = Nearest::to(at.xy());
                part.buckets.near(at.xy(), radius_m).for_each(|k| {
                    if ruin.stands(part.first + k) {
                        let corners = part.cut.corners(&part.cut.triangles[k as usize], 0.0);
                        sides(corners).into_iter().for_each(|side| nearest.try_side(side));
                    }
                });
                nearest.found?
            }
        };
        let (way, gap_m) =
            (centre - panel.point(edge, at.z.clamp(0.0, 1.0))).normalize_and_length();
        (gap_m < radius_m).then_some((way, radius_m - gap_m))
    }

    /// Whether masonry stands behind a point of a panel's face.
    fn covers(&self, index: usize, at: Vec2) -> bool {
        match self.breached(index) {
            None => self.plan.panels[index].outline.contains(at),
            Some((ruin, part)) => part.locate(at, |id| ruin.stands(id)).is_some(),
        }
    }

    /// The distance to the first masonry of a panel on a ray, the normal of the face that is
    /// nearer there, and whether it is on that face.
    pub(super) fn cast(&self, index: usize, ray: &Ray) -> Option<(f32, Vec3, bool)> {
        let panel = &self.plan.panels[index];
        let origin = panel.panel_from_building.transform_point3a(ray.origin);
        let direction = panel.panel_from_building.transform_vector3a(ray.direction);
        let inside = Ray::new(origin, direction, ray.reach_m);
        let (enter_m, leave_m) = panel.extent.span(&inside)?;
        let steps = ((leave_m - enter_m) * direction.xy().length() / MARCH_M).ceil().max(1.0);
        // A hair inside, since a ray that enters by the rim starts on the outline itself.
        let distance_m = (0..steps as u32)
            .map(|step| enter_m + (leave_m - enter_m) * step as f32 / steps)
            .find(|&distance_m| self.covers(index, inside.at(distance_m + 1e-3).xy()))?;
        let depth = inside.at(distance_m).z;
        Some((distance_m, panel.normal * (0.5 - depth).signum(), (depth - 0.5).abs() > 0.499))
    }
}
