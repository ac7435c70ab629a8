//! Buildings and fragments as they are drawn from afar, with what could not be made out left off.

use super::cut::Grain;
use super::panel::{Panel, Role};
use super::surface::Surface;
use super::thin::{WHOLE, thinned};
use super::{Building, Shape};
use crate::mesh::{Mesh, Vertex};
use glam::{Vec2, Vec3};

/// Where a mesh may stray this far, walls are drawn with no vertices for their weathering.
const PLAIN_M: f32 = 0.06;
/// The mean brightness of a weathered wall.
const WEATHERED: f32 = 0.89;

impl Building {
    /// As [`mesh`](Self::mesh), for an eye so far off that it could not tell steps of `error_m`.
    pub fn rough_mesh(&self, error_m: f32) -> Mesh {
        if self.plan.is_moulded() {
            return self.mesh();
        }
        let is_whole = self.ruin.as_ref().is_none_or(|ruin| ruin.lost_m3 == 0.0);
        let mut mesh = Mesh::default();
        for (index, panel) in self.outside_first() {
            let too_slight = panel.role == Role::Trim && panel.extent.size().y < error_m;
            if !(too_slight || is_whole && panel.role.is_indoors()) {
                mesh.append(&self.rough_panel(index, panel, error_m));
            }
        }
        mesh
    }

    fn rough_panel(&self, index: usize, panel: &Panel, error_m: f32) -> Mesh {
        let mut mesh = Mesh::default();
        let has_sides = panel.role != Role::Joinery && panel.thickness_m > 2.0 * error_m;
        let shade = |position| self.brightness(panel, position);
        if let Some((ruin, part)) = self.breached(index) {
            let cut = &thinned(&part.cut, |triangle| ruin.stands(part.first + triangle), error_m);
            let (surface, all) = (Surface { panel, cut, shade }, 0..cut.triangles.len() as u32);
            let faces = all.clone().filter(|&k| {
                let [a, b, c] = cut.triangles[k as usize].corners;
                a != b && b != c && c != a
            });
            (0..2).for_each(|face| surface.append_face(&mut mesh, faces.clone(), face));
            if has_sides {
                surface.append_sides(&mut mesh, all, |across| across == WHOLE);
            }
            return mesh;
        }
        let is_plain = error_m >= PLAIN_M && self.look() == 0 && panel.role.weathers();
        let plain =
            is_plain.then(|| panel.cut(Grain { spacing_m: f32::INFINITY, disorder: 0.0, seed: 0 }));
        let cut = plain.as_ref().unwrap_or_else(|| panel.whole());
        let shade = |position| if is_plain { WEATHERED } else { shade(position) };
        let (surface, all) = (Surface { panel, cut, shade }, 0..cut.triangles.len() as u32);
        surface.append_face(&mut mesh, all.clone(), 0);
        if panel.role.bears() {
            surface.append_face(&mut mesh, all.clone(), 1);
        }
        if has_sides {
            surface.append_sides(&mut mesh, all, |_| true);
        }
        mesh
    }

    /// The distance from its pose to its furthest corner.
    pub fn radius_m(&self) -> f32 {
        self.plan.bounds.min.abs().max(self.plan.bounds.max.abs()).length()
    }
}

impl Shape {
    /// Adds four triangles that cover about as much as it does, times the square of `scale`.
    pub fn append_rough_mesh(&self, mesh: &mut Mesh, scale: f32) {
        const CORNERS: [Vec3; 4] = [
            Vec3::new(1.0, 1.0, 1.0),
            Vec3::new(1.0, -1.0, -1.0),
            Vec3::new(-1.0, 1.0, -1.0),
            Vec3::new(-1.0, -1.0, 1.0),
        ];
        let (first, sample) = (mesh.vertices.len() as u32, self.sample_of_skin());
        mesh.vertices.extend(CORNERS.map(|corner| {
            let position = corner * self.size_m() * (0.45 * scale);
            let uv = sample.uv + Vec2::new(position.x + position.z, position.y);
            Vertex { position, normal: corner, uv, ..sample }
        }));
        let faces = [[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]];
        mesh.triangles.extend(faces.map(|face| face.map(|corner| first + corner)));
    }
}
