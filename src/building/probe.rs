//! Spheres and rays against what stands of one building, in its own frame. A panel is tested by its
//! outline until it loses a pentahedron, so an intact building need never be cut.

use super::Building;
use super::boxes::Ray;
use super::cut::sides;
use super::outline::nearest_on;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// A ray that runs inside a panel's thickness looks for masonry this often.
const MARCH_M: f32 = 0.08;

impl Building {
    /// The way out of the deepest overlap, and its depth.
    pub(super) fn touch(&self, centre: Vec3, radius_m: f32) -> Option<(Vec3, f32)> {
        let panels = self.plan.tree.search(|bounds| bounds.meets_sphere(centre, radius_m));
        panels
            .filter_map(|index| self.touch_panel(index, centre, radius_m))
            .max_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn touch_panel(&self, index: usize, centre: Vec3, radius_m: f32) -> Option<(Vec3, f32)> {
        let panel = &self.plan.panels[index];
        let at = panel.panel_from_building.transform_point3(centre);
        let off_face_m = ((at.z - 0.5).abs() - 0.5) * panel.thickness_m;
        if off_face_m >= radius_m {
            return None;
        }
        if self.covers(index, at.xy()) {
            return Some((panel.normal * (0.5 - at.z).signum(), radius_m - off_face_m));
        }
        let edge = match self.breached(index) {
            None => panel.outline.nearest_on_rim(at.xy()),
            Some((ruin, part)) => {
                let near = part.buckets.near(at.xy(), radius_m).map(|k| part.first + k);
                let standing = near.filter(|&id| ruin.stands(id));
                let edges = standing.flat_map(|id| sides(part.cut.corners(part.triangle(id), 0.0)));
                nearest_on(edges, at.xy())?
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
            Some((ruin, part)) => part.locate(at).is_some_and(|id| ruin.stands(id)),
        }
    }

    /// The distance to the first masonry on a ray, and its normal there.
    pub(super) fn cast(&self, ray: &Ray) -> Option<(f32, Vec3)> {
        let panels = self.plan.tree.search(|bounds| bounds.span(ray).is_some());
        panels.filter_map(|index| self.cast_panel(index, ray)).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn cast_panel(&self, index: usize, ray: &Ray) -> Option<(f32, Vec3)> {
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
        // Broken edges are rough, and are taken to face the ray.
        let on_face = (depth - 0.5).abs() > 0.499;
        let normal =
            if on_face { panel.normal * (0.5 - depth).signum() } else { (-ray.direction).into() };
        Some((distance_m, normal))
    }
}
