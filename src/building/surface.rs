//! The outer faces of some of a panel's pentahedra, as triangles to draw. Textures are laid by
//! position in the building, so they run on unbroken over pentahedra, panels and fragments.

use super::Building;
use super::cut::{Cut, side_corners};
use super::panel::{Panel, Role, Skin};
use crate::mesh::{Mesh, Vertex};
use crate::random::{self, ease};
use glam::{DVec2, U8Vec3, Vec2, Vec3};
use rustc_hash::FxHashMap;

/// The side of a facet counts as twisted if its diagonals pass further apart than this.
const TWISTED_M: f32 = 0.01;

pub struct Surface<'a, Shade> {
    pub panel: &'a Panel,
    pub cut: &'a Cut,
    /// The brightness at a position.
    pub shade: Shade,
}

impl<Shade: Fn(Vec3) -> f32> Surface<'_, Shade> {
    /// Adds these triangles of the cut, less the faces that they share with those `present`.
    pub fn append(
        &self,
        mesh: &mut Mesh,
        triangles: impl Iterator<Item = u32> + Clone,
        present: impl Fn(u32) -> bool,
    ) {
        self.append_face(mesh, triangles.clone(), 0);
        self.append_face(mesh, triangles.clone(), 1);
        self.append_sides(mesh, triangles, present);
    }

    pub fn append_sides(
        &self,
        mesh: &mut Mesh,
        triangles: impl Iterator<Item = u32>,
        present: impl Fn(u32) -> bool,
    ) {
        for triangle in triangles.map(|index| &self.cut.triangles[index as usize]) {
            for (k, neighbour) in triangle.neighbours.into_iter().enumerate() {
                let ends = [k, (k + 1) % 3].map(|k| triangle.corners[k]);
                match neighbour {
                    None => self.append_side(mesh, ends, &self.panel.finish.rim),
                    Some(other) if present(other) => {}
                    Some(_) => self.append_side(mesh, ends, &self.panel.finish.core),
                }
            }
        }
    }

    /// `face` is 0 for the front and 1 for the back.
    pub fn append_face(&self, mesh: &mut Mesh, triangles: impl Iterator<Item = u32>, face: usize) {
        let mut numbers = FxHashMap::default();
        for index in triangles {
            let [a, b, c] = self.cut.triangles[index as usize].corners.map(|point| {
                *numbers.entry(point).or_insert_with(|| {
                    mesh.vertices.push(self.face_vertex(point, face));
                    mesh.vertices.len() as u32 - 1
                })
            });
            mesh.triangles.push([[a, b, c], [a, c, b]][face]);
        }
    }

    /// Both faces of a facet wear the model's surface, so its windows show indoors too.
    pub fn face_vertex(&self, point: u32, face: usize) -> Vertex {
        let (position, outward) = (self.position(point, face), [1.0, -1.0][face]);
        let Some(facet) = &self.panel.facet else {
            let skin = [&self.panel.finish.front, &self.panel.finish.back][face];
            return self.vertex(position, self.panel.normal * outward, skin);
        };
        let painted = facet.vertex(self.cut.points[point as usize][0]);
        let color = (U8Vec3::from(painted.color).as_vec3() * (self.shade)(position)).as_u8vec3();
        Vertex { position, normal: painted.normal * outward, color: color.into(), ..painted }
    }

    fn append_side(&self, mesh: &mut Mesh, ends: [u32; 2], skin: &Skin) {
        let corners = side_corners(ends).map(|(at, k)| self.position(at, k));
        let normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalize_or(Vec3::Y);
        let vertex = |corner| self.vertex(corner, normal, skin);
        if self.panel.facet.is_some() && (corners[1] - corners[0]).dot(normal).abs() > TWISTED_M {
            // Folded about its middle, it holds the volume that the smooth mitre does.
            let middle = corners.iter().sum::<Vec3>() / 4.0;
            mesh.push_polygon([middle].into_iter().chain(corners).chain([corners[0]]).map(vertex));
        } else {
            mesh.push_polygon(corners.map(vertex));
        }
    }

    fn position(&self, point: u32, face: usize) -> Vec3 {
        self.panel.point(self.cut.points[point as usize][face], face as f32)
    }

    pub fn vertex(&self, position: Vec3, normal: Vec3, skin: &Skin) -> Vertex {
        let uv = match skin.texture.span_m() {
            Some(span_m) => {
                let right = Vec3::Y.cross(normal).normalize_or(Vec3::X);
                Vec2::new(position.dot(right), position.dot(right.cross(normal))) / span_m
            }
            None => {
                let at = self.panel.panel_from_building.transform_point3(position);
                let within = (at - Vec3::from(self.panel.extent.min)) / self.panel.extent.size();
                Vec2::new(within.x, 1.0 - within.y)
            }
        };
        let color = (skin.tint * (self.shade)(position) * 255.0).as_u8vec3().to_array();
        Vertex {
            position,
            normal,
            uv,
            color,
            gloss: skin.texture.gloss(),
            texture: skin.texture as u32,
        }
    }
}

impl Building {
    /// What stands, in the frame of [`pose`](Self::pose). Only a panel that has lost pentahedra is
    /// drawn by them.
    pub fn mesh(&self) -> Mesh {
        if self.plan.is_moulded() && self.look() == 0 {
            return self.model_mesh();
        }
        let mut mesh = Mesh::default();
        for (index, panel) in self.outside_first() {
            let shade = |position| self.brightness(panel, position);
            if let Some((ruin, part)) = self.breached(index) {
                let stands = |triangle: u32| ruin.stands(part.first + triangle);
                let standing = part.cut.all().filter(|&k| stands(k));
                Surface { panel, cut: &part.cut, shade }.append(&mut mesh, standing, stands);
            } else if let Some(cut) = self.hemmed_in(index) {
                let surface = Surface { panel, cut, shade };
                let [front, back] =
                    [0, 1].map(|face| [0, 1, 2].map(|k| surface.face_vertex(k, face)));
                // Its neighbours hide its sides, but for steps, through which its front is seen.
                push_two_sided(&mut mesh, front);
                mesh.push_polygon(back.into_iter().rev());
            } else {
                let cut = panel.whole();
                Surface { panel, cut, shade }.append(&mut mesh, cut.all(), |_| true);
            }
        }
        mesh
    }

    /// Rooms come last, so that the walls in front spare them from being shaded.
    pub(super) fn outside_first(&self) -> Vec<(usize, &Panel)> {
        let mut panels: Vec<_> = self.plan.panels.iter().enumerate().collect();
        panels.sort_by_key(|(_, panel)| panel.role.is_indoors());
        panels
    }

    /// An unmarked model is drawn by its own triangles alone, from both sides.
    fn model_mesh(&self) -> Mesh {
        let mut mesh = Mesh::default();
        for facet in self.plan.panels.iter().filter_map(|panel| panel.facet.as_ref()) {
            push_two_sided(&mut mesh, facet.corners);
        }
        mesh
    }

    /// The cut of a facet that is one pentahedron, with standing neighbours all round.
    fn hemmed_in(&self, index: usize) -> Option<&Cut> {
        let ruin = self.ruin.as_ref().filter(|_| self.plan.is_moulded())?;
        let part = &ruin.solid.parts[index];
        let links = ruin.solid.links.of(part.first);
        // A seam is linked once from each side.
        let is_hemmed = links.len() >= 6 && links.iter().all(|link| ruin.stands(link.other));
        (part.cut.triangles.len() == 1 && is_hemmed).then_some(&part.cut)
    }

    /// The fraction of its colour that soot leaves to a point.
    pub(super) fn cleanness(&self, position: Vec3) -> f32 {
        self.ruin.as_ref().map_or(1.0, |ruin| ruin.cleanness(position))
    }

    /// Stains, rising damp, the shade of the eaves, and soot. A model gets only the soot.
    pub(super) fn brightness(&self, panel: &Panel, position: Vec3) -> f32 {
        let clean = self.cleanness(position);
        if panel.facet.is_some() {
            return clean;
        }
        let along = f64::from(position.x + position.z);
        let stains =
            random::smooth(self.plan.seed, DVec2::new(along * 0.5, f64::from(position.y) * 0.3));
        let damp = ease(1.6, -0.6, position.y);
        let under_top_m = panel.extent.max.y - position.y;
        let eaves = if panel.role == Role::Wall { ease(1.2, 0.0, under_top_m) } else { 0.0 };
        let open = 1.0 - 0.22 * damp.max(eaves);
        (0.93 + 0.07 * stains) * open * clean
    }
}

fn push_two_sided(mesh: &mut Mesh, corners: [Vertex; 3]) {
    mesh.push_polygon(corners);
    mesh.push_polygon(corners.into_iter().rev().map(|it| Vertex { normal: -it.normal, ..it }));
}
