//! One cell of the mesh as a corner table, in which a collapse touches only its neighbours.
//!
//! Every border is closed by *ghost* faces that fan to one point, `OUTSIDE`. So each point has a
//! whole ring of faces, and the rule that keeps a closed surface whole also keeps holes open.

use super::cells::Piece;
use super::quadric::Point;
use super::weld::Welded;
use super::{fans, planes};
use crate::mesh::{Mesh, Vertex};
use glam::Vec3A;

pub const NONE: u32 = u32::MAX;
/// The tip of every ghost face, and all three points of a face that has collapsed.
pub const OUTSIDE: u32 = 0;

/// Corners are numbered three to a face. Each also names the edge from it to the next corner.
#[derive(Clone, Copy)]
pub struct Corner {
    pub point: u32,
    pub wedge: u32,
    /// The same edge in the neighbouring face.
    pub twin: u32,
}

#[inline]
pub fn next(corner: u32) -> u32 {
    if corner % 3 == 2 { corner - 2 } else { corner + 1 }
}

#[inline]
pub fn previous(corner: u32) -> u32 {
    if corner.is_multiple_of(3) { corner + 2 } else { corner - 1 }
}

pub struct Surface {
    pub points: Vec<Point>,
    /// Their positions are not kept up to date.
    pub wedges: Vec<Vertex>,
    pub corners: Vec<Corner>,
    /// How many faces are left, ghosts apart.
    pub triangles: usize,
    /// The first corner of each face, ghosts too, that had not collapsed when last swept.
    pub faces: Vec<u32>,
    /// Points where sheets meet along a border, which would part if they moved.
    pub junctions: Vec<u32>,
    /// Whether its wedges have one colour and one texture coordinate, and so differ only in normals.
    pub is_plain: bool,
    /// Pairs of wedges that have become one, and whose normals have yet to.
    pub blends: Vec<[u32; 2]>,
    frontier: Vec<Corner>,
}

impl Surface {
    pub fn new(Welded { points, wedges, corners, frontier }: Welded) -> Self {
        let (triangles, faces, junctions) = (corners.len() / 3, Vec::new(), Vec::new());
        let is_painted = wedges.iter().any(|wedge| wedge.color != wedges[0].color);
        let is_plain = !is_painted && wedges.iter().all(|wedge| wedge.uv == wedges[0].uv);
        let blends = Vec::new();
        let mut surface = Self {
            points,
            wedges,
            corners,
            triangles,
            faces,
            junctions,
            is_plain,
            blends,
            frontier,
        };
        fans::connect(&mut surface);
        surface.faces = (0..surface.corners.len() as u32).step_by(3).collect();
        planes::gather(&mut surface, is_painted);
        surface
    }

    #[inline]
    pub fn corner(&self, corner: u32) -> Corner {
        self.corners[corner as usize]
    }

    #[inline]
    pub fn face(&self, first: u32) -> &[Corner; 3] {
        self.corners[first as usize..].first_chunk().expect("three corners to a face")
    }

    #[inline]
    pub fn point(&self, corner: u32) -> &Point {
        &self.points[self.corner(corner).point as usize]
    }

    #[inline]
    pub fn wedge(&self, corner: u32) -> &Vertex {
        &self.wedges[self.corner(corner).wedge as usize]
    }

    /// The positions of a face's corners, from this one on.
    #[inline]
    pub fn positions(&self, corner: u32) -> [Vec3A; 3] {
        let position = |corner| self.point(corner).position;
        [position(corner), position(next(corner)), position(previous(corner))]
    }

    #[inline]
    pub fn is_ghost(&self, corner: u32) -> bool {
        self.corner(corner).wedge == NONE
    }

    /// The corner at the same point in the next face anticlockwise.
    #[inline]
    pub fn swing(&self, corner: u32) -> u32 {
        self.corner(previous(corner)).twin
    }

    #[inline]
    pub fn join(&mut self, edge: u32, twin: u32) {
        self.corners[edge as usize].twin = twin;
        self.corners[twin as usize].twin = edge;
    }

    /// Takes away the face that has this corner.
    #[inline]
    pub fn remove(&mut self, corner: u32) {
        self.triangles -= usize::from(!self.is_ghost(corner));
        let first = (corner - corner % 3) as usize;
        self.corners[first..first + 3].iter_mut().for_each(|corner| corner.point = OUTSIDE);
    }

    /// Forgets the faces that have collapsed.
    pub fn sweep(&mut self) {
        let mut kept = 0;
        for index in 0..self.faces.len() {
            let face = self.faces[index];
            self.faces[kept] = face;
            kept += usize::from(self.corner(face).point != OUTSIDE);
        }
        self.faces.truncate(kept);
    }

    pub fn into_piece(mut self, scale: f32) -> Piece {
        self.sweep();
        let mut numbers = vec![NONE; self.wedges.len()];
        let room = self.wedges.len().min(self.triangles);
        let (mut vertices, mut wear) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let mut number = |corner: Corner| {
            let number = &mut numbers[corner.wedge as usize];
            if *number == NONE {
                *number = vertices.len() as u32;
                let point = &self.points[corner.point as usize];
                let position = (point.position / scale).into();
                vertices.push(Vertex { position, ..self.wedges[corner.wedge as usize] });
                wear.push(if point.is_held() { 0.0 } else { point.wear() });
            }
            *number
        };
        let mut triangles = Vec::with_capacity(self.triangles);
        for &face in self.faces.iter().filter(|&&face| !self.is_ghost(face)) {
            triangles.push(self.face(face).map(&mut number));
        }
        let frontier = self.frontier.iter().copied().map(number).collect();
        Piece { mesh: Mesh { vertices, triangles }, wear, frontier }
    }
}
