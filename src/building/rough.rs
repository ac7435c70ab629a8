//! Buildings and fragments as they are drawn from afar, with what could not be made out left off.

use super::cut::{Cut, Grain};
use super::outline::Outline;
use super::panel::{Panel, Role};
use super::plan::REVEAL_M;
use super::surface::Surface;
use super::thin::{WHOLE, thinned};
use super::{Building, Shape};
use crate::mesh::{Mesh, Vertex};
use glam::{Vec2, Vec3};

/// Where a mesh may stray this far, a building whose walls are whole is drawn as a shell: plain
/// walls with no holes, and windows laid over them.
const SHELL_M: f32 = 0.06;
/// Where it may stray this far, it has no dressings.
const BARE_M: f32 = 0.4;
/// The mean brightness of a weathered wall, and that of an opening that has lost its window.
const WEATHERED: f32 = 0.89;
const GAPING: f32 = 0.2;

impl Building {
    /// As [`mesh`](Self::mesh), for an eye so far off that it could not tell steps of `error_m`.
    pub fn rough_mesh(&self, error_m: f32) -> Mesh {
        if self.plan.is_moulded() {
            return self.mesh();
        }
        let panels = self.outside_first();
        let is_shut =
            panels.iter().all(|(k, panel)| !panel.role.bears() || self.breached(*k).is_none());
        let is_shell = is_shut && error_m >= SHELL_M;
        let mut mesh = Mesh::default();
        for (index, panel) in panels {
            match panel.role {
                Role::Trim if panel.extent.size().y < error_m => {}
                Role::Trim if error_m >= BARE_M => {}
                role if role.is_indoors() && (is_shell || self.look() == 0) => {}
                Role::Joinery if is_shell => self.append_overlaid(&mut mesh, index, panel),
                Role::Wall | Role::Roof if is_shell => self.append_plain(&mut mesh, panel),
                _ => self.append_thinned(&mut mesh, index, panel, error_m),
            }
        }
        mesh
    }

    fn append_overlaid(&self, mesh: &mut Mesh, index: usize, panel: &Panel) {
        let dim = if self.breached(index).is_some() { GAPING } else { 1.0 };
        let (cut, first) = (panel.whole(), mesh.vertices.len());
        let surface = Surface { panel, cut, shade: |at| dim * self.brightness(panel, at) };
        surface.append_face(mesh, cut.all(), 0);
        let outward = panel.normal * (REVEAL_M + 0.02);
        mesh.vertices[first..].iter_mut().for_each(|vertex| vertex.position += outward);
    }

    fn append_plain(&self, mesh: &mut Mesh, panel: &Panel) {
        let outline = Outline::polygon(panel.outline.rings[0].iter().copied());
        let cut =
            &Cut::slanted(&outline, Grain { spacing_m: f32::INFINITY, disorder: 0.0, seed: 0 });
        let surface = Surface { panel, cut, shade: |at| WEATHERED * self.cleanness(at) };
        surface.append_face(mesh, cut.all(), 0);
        surface.append_sides(mesh, cut.all(), |_| true);
        // The back of a wall with windows is indoors.
        if panel.outline.rings.len() == 1 {
            surface.append_face(mesh, cut.all(), 1);
        }
    }

    fn append_thinned(&self, mesh: &mut Mesh, index: usize, panel: &Panel, error_m: f32) {
        let breached = self.breached(index);
        let cut = &match breached {
            Some((ruin, part)) => thinned(&part.cut, |k| ruin.stands(part.first + k), error_m),
            None => thinned(panel.whole(), |_| true, error_m),
        };
        let surface = Surface { panel, cut, shade: |at| self.brightness(panel, at) };
        let faces = cut.all().filter(|&k| {
            let [a, b, c] = cut.triangles[k as usize].corners;
            a != b && b != c && c != a
        });
        surface.append_face(mesh, faces.clone(), 0);
        if panel.role.bears() || panel.role == Role::Joinery && self.look() != 0 {
            surface.append_face(mesh, faces, 1);
        }
        if panel.role != Role::Joinery && panel.thickness_m > 2.0 * error_m {
            surface.append_sides(mesh, cut.all(), |across| across == WHOLE);
        }
    }

    /// The distance from its pose to its furthest corner.
    pub fn radius_m(&self) -> f32 {
        self.plan.bounds.min.abs().max(self.plan.bounds.max.abs()).length()
    }
}

impl Shape {
    /// Four triangles that cover about as much as it does, times the square of `scale`.
    pub fn stand_in(&self, scale: f32) -> Mesh {
        const CORNERS: [Vec3; 4] = [
            Vec3::new(1.0, 1.0, 1.0),
            Vec3::new(1.0, -1.0, -1.0),
            Vec3::new(-1.0, 1.0, -1.0),
            Vec3::new(-1.0, -1.0, 1.0),
        ];
        let sample = self.sample_of_skin();
        let vertices = CORNERS.map(|corner| {
            let position = corner * self.size_m() * (0.42 * scale);
            let uv = sample.uv + Vec2::new(position.x + position.z, position.y);
            Vertex { position, normal: corner, uv, ..sample }
        });
        Mesh {
            vertices: vertices.into(),
            triangles: vec![[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]],
        }
    }
}
