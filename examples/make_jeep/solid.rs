//! Closed solids. Every one is a loft: a skin over a row of rings, with a cap on each end.

use crate::finish::Finish;
use glam::{Affine3A, Quat, Vec3, vec3};
use std::f32::consts::TAU;

/// Unless a solid is rounded, faces that meet at more than this keep a sharp edge.
const CREASE_DEG: f32 = 40.0;

#[derive(Clone)]
pub struct Solid {
    pub finish: Finish,
    pub crease_deg: f32,
    /// Anticlockwise from outside.
    pub triangles: Vec<[Vec3; 3]>,
}

impl Solid {
    /// The rings have equally many points, and the first and the last are convex.
    pub fn loft(finish: Finish, rings: &[Vec<Vec3>]) -> Self {
        let mut triangles = Vec::new();
        for [near, far] in rings.array_windows() {
            for (k, next) in (0..near.len()).map(|k| (k, (k + 1) % near.len())) {
                triangles.extend([[near[k], near[next], far[next]], [near[k], far[next], far[k]]]);
            }
        }
        let (first, last) = (&rings[0], &rings[rings.len() - 1]);
        if first != last {
            triangles.extend(first[1..].array_windows().map(|&[a, b]| [first[0], b, a]));
            triangles.extend(last[1..].array_windows().map(|&[a, b]| [last[0], a, b]));
        }
        triangles.retain(|[a, b, c]| (b - a).cross(c - a).length() > 1e-8);
        Self { finish, crease_deg: CREASE_DEG, triangles }.outside_out()
    }

    /// A box between two opposite corners.
    pub fn block(finish: Finish, [x0, y0, z0]: [f32; 3], [x1, y1, z1]: [f32; 3]) -> Self {
        Self::prism(finish, [x0, x1], &[[z0, y0], [z1, y0], [z1, y1], [z0, y1]])
    }

    /// A convex outline of (z, y), drawn out between two values of x.
    pub fn prism(finish: Finish, between: [f32; 2], outline: &[[f32; 2]]) -> Self {
        Self::loft(finish, &between.map(|x| outline.iter().map(|&[z, y]| vec3(x, y, z)).collect()))
    }

    /// A box about the origin with every edge rounded by `radius`.
    pub fn cushion(finish: Finish, size: Vec3, radius: f32) -> Self {
        let half = size / 2.0;
        let ring = |y: f32, inset: f32| {
            let (x, z, cut) = (half.x - inset, half.z - inset, radius - inset * 0.6);
            let side = [
                vec3(x - cut, y, -z),
                vec3(x, y, cut - z),
                vec3(x, y, z - cut),
                vec3(x - cut, y, z),
            ];
            side.into_iter().chain(side.map(|at| at * vec3(-1.0, 1.0, -1.0))).collect()
        };
        let (end, shoulder) = (half.y, half.y - radius);
        let rings =
            [ring(-end, radius), ring(-shoulder, 0.0), ring(shoulder, 0.0), ring(end, radius)];
        Self::loft(finish, &rings).rounded()
    }

    /// A profile of (distance along x, radius), turned about the x axis.
    pub fn lathe(finish: Finish, sides: u32, profile: &[[f32; 2]]) -> Self {
        let ring = |&[x, radius]: &[f32; 2]| circle(sides, Vec3::X * x, Quat::IDENTITY, radius);
        Self::loft(finish, &profile.iter().map(ring).collect::<Vec<_>>())
    }

    /// A round bar through points, each with its radius.
    pub fn limb(finish: Finish, sides: u32, joints: &[([f32; 3], f32)]) -> Self {
        let at = |k: usize| Vec3::from(joints[k.min(joints.len() - 1)].0);
        let mut turn = Quat::IDENTITY;
        let ring = |k: usize| {
            let legs = [at(k) - at(k.saturating_sub(1)), at(k + 1) - at(k)];
            let along = legs.map(Vec3::normalize_or_zero).iter().sum::<Vec3>().normalize();
            turn = Quat::from_rotation_arc((turn * Vec3::X).normalize(), along) * turn;
            circle(sides, at(k), turn, joints[k].1)
        };
        Self::loft(finish, &(0..joints.len()).map(ring).collect::<Vec<_>>()).rounded()
    }

    /// A thin bar through points. Smooth shading makes four sides look round.
    pub fn tube(finish: Finish, radius: f32, path: &[[f32; 3]]) -> Self {
        let joints: Vec<_> = path.iter().map(|&at| (at, radius)).collect();
        Self { crease_deg: 100.0, ..Self::limb(finish, 4, &joints) }
    }

    /// A sheet between two values of x that follows a path of (z, y), and is `thickness` deep.
    pub fn strip(finish: Finish, [x0, x1]: [f32; 2], thickness: f32, path: &[[f32; 2]]) -> Self {
        let ring = |&[z, y]: &[f32; 2]| {
            let under = y - thickness;
            vec![vec3(x0, y, z), vec3(x1, y, z), vec3(x1, under, z), vec3(x0, under, z)]
        };
        Self::loft(finish, &path.iter().map(ring).collect::<Vec<_>>())
    }

    /// Shaded smoothly over all but its square edges.
    pub fn rounded(self) -> Self {
        Self { crease_deg: 75.0, ..self }
    }

    pub fn moved(mut self, by: Affine3A) -> Self {
        self.triangles.as_flattened_mut().iter_mut().for_each(|at| *at = by.transform_point3(*at));
        self.outside_out()
    }

    pub fn at(self, place: [f32; 3]) -> Self {
        self.moved(Affine3A::from_translation(place.into()))
    }

    pub fn turned(self, axis: Vec3, angle_deg: f32) -> Self {
        self.moved(Affine3A::from_axis_angle(axis, angle_deg.to_radians()))
    }

    pub fn scaled(self, by: [f32; 3]) -> Self {
        self.moved(Affine3A::from_scale(by.into()))
    }

    /// This solid, and its mirror image on the other side of the jeep.
    pub fn pair(self) -> [Self; 2] {
        [self.clone().scaled([-1.0, 1.0, 1.0]), self]
    }

    /// A solid whose volume comes out negative is inside out.
    fn outside_out(mut self) -> Self {
        let origin = self.triangles[0][0];
        let volume = |[a, b, c]: &[Vec3; 3]| (a - origin).dot((b - origin).cross(c - origin));
        if self.triangles.iter().map(volume).sum::<f32>() < 0.0 {
            self.triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
        }
        self
    }
}

/// A ring about the x axis of `turn`.
fn circle(sides: u32, centre: Vec3, turn: Quat, radius: f32) -> Vec<Vec3> {
    let angles = (0..sides).map(|k| (k as f32 + 0.5) * TAU / sides as f32);
    angles.map(|angle| centre + turn * vec3(0.0, angle.cos(), angle.sin()) * radius).collect()
}
