//! The baseline: SOAR, after Lindstrom and Pascucci, "Terrain Simplification Simplified" (2002).
//! Every frame it refines the whole view vertex by vertex, on one thread, into a triangle strip.
//! As in the paper, a vertex takes 20 bytes, its error is measured at that vertex alone, and the
//! error on screen is taken as the error's angle times the focal length.

use glam::{DVec2, IVec2, Vec3, Vec4};
use sandtable::camera::View;
use sandtable::terrain::Grid;

#[derive(Clone, Copy)]
struct Vertex {
    position: Vec3,
    error_m: f32,
    radius_m: f32,
}

pub struct Soar {
    side: usize,
    vertices: Vec<Vertex>,
    pub strip: Vec<u32>,
    parity: bool,
    triangles: u32,
    eye: Vec3,
    distance_per_error: f32,
    planes: [Vec4; 4],
}

/// A bit for each plane that a sphere is not yet known to be inside.
const ALL_PLANES: u8 = 0b1111;

impl Soar {
    /// The grid is square, with a power of two cells a side.
    pub fn new(grid: &Grid) -> Self {
        let side = grid.size.x as usize;
        let vertex = |(index, &height): (usize, &f32)| {
            let xz = DVec2::new((index % side) as f64, (index / side) as f64) * grid.cell_m
                - grid.half_extent_m();
            Vertex {
                position: Vec3::new(xz.x as f32, height, xz.y as f32),
                error_m: 0.0,
                radius_m: 0.0,
            }
        };
        let mut soar = Self {
            side,
            vertices: grid.heights.iter().enumerate().map(vertex).collect(),
            strip: Vec::new(),
            parity: false,
            triangles: 0,
            eye: Vec3::ZERO,
            distance_per_error: 0.0,
            planes: [Vec4::ZERO; 4],
        };
        for half in (0..(side - 1).ilog2()).map(|level| 1 << level) {
            soar.measure_level(half, false);
            soar.measure_level(half, true);
        }
        soar
    }

    fn measure_level(&mut self, half: i32, squares: bool) {
        let side = self.side as i32;
        let index = |at: IVec2| (at.y * side + at.x) as usize;
        for row in 0..=(side - 1) / half {
            for column in 0..=(side - 1) / half {
                let odd = IVec2::new(column & 1, row & 1);
                if odd.element_sum() != if squares { 2 } else { 1 } {
                    continue;
                }
                let along =
                    half * if squares { IVec2::new(1, 1 - ((column ^ row) & 2)) } else { odd };
                let at = IVec2::new(column, row) * half;
                let height = |at: IVec2| self.vertices[index(at)].position.y;
                let mut vertex = self.vertices[index(at)];
                vertex.error_m =
                    (height(at) - (height(at - along) + height(at + along)) / 2.0).abs();
                let step = (along + along.perp()) / 2;
                for child in [step, step.perp(), -step, -step.perp()].map(|step| at + step) {
                    if child != at && child.min_element() >= 0 && child.max_element() < side {
                        let child = self.vertices[index(child)];
                        vertex.error_m = vertex.error_m.max(child.error_m);
                        vertex.radius_m = vertex
                            .radius_m
                            .max(vertex.position.distance(child.position) + child.radius_m);
                    }
                }
                self.vertices[index(at)] = vertex;
            }
        }
    }

    /// Builds the frame's strip, and returns how many triangles it has that are not degenerate.
    pub fn refine(&mut self, view: &View, tolerance_px: f64) -> u32 {
        self.eye = view.pose.position.as_vec3();
        self.distance_per_error = (view.focal_px() / tolerance_px) as f32;
        self.planes = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].map(|side| {
            let inward = (view.pose.rotation
                * side.extend(-side.abs().dot(view.corner())).normalize())
            .as_vec3();
            inward.extend(-inward.dot(self.eye))
        });
        let (side, last) = (self.side as u32, self.side as u32 - 1);
        let corners = [0, last, last * side + last, last * side];
        (self.triangles, self.parity) = (0, false);
        self.strip.clear();
        self.strip.extend([0, 0]);
        for k in 0..4 {
            let (left, right) = (corners[k], corners[(k + 1) % 4]);
            self.descend(2 * last.ilog2() - 1, corners[2] / 2, left, right, ALL_PLANES);
            self.append(right, true);
        }
        self.triangles
    }

    fn descend(&mut self, levels: u32, apex: u32, left: u32, right: u32, mut planes: u8) {
        let middle = (left + right) / 2;
        if levels > 0 && self.is_active(middle, &mut planes) {
            self.descend(levels - 1, middle, left, apex, planes);
            self.append(apex, levels & 1 == 0);
            self.descend(levels - 1, middle, apex, right, planes);
        } else {
            self.triangles += 1;
            self.append(apex, levels & 1 == 0);
        }
    }

    #[inline]
    fn is_active(&self, index: u32, planes: &mut u8) -> bool {
        let Vertex { position, error_m, radius_m } = self.vertices[index as usize];
        if (self.distance_per_error * error_m + radius_m).powi(2)
            <= position.distance_squared(self.eye)
        {
            return false;
        }
        for (bit, plane) in self.planes.iter().enumerate() {
            if *planes >> bit & 1 != 0 {
                let inside_m = plane.dot(position.extend(1.0));
                if inside_m < -radius_m {
                    return false;
                }
                *planes &= !(u8::from(inside_m > radius_m) << bit);
            }
        }
        true
    }

    #[inline]
    fn append(&mut self, index: u32, parity: bool) {
        let &[.., before, last] = &self.strip[..] else { return };
        if index != before && index != last {
            if std::mem::replace(&mut self.parity, parity) == parity {
                self.strip.push(before);
            }
            self.strip.push(index);
        }
    }
}
