//! The triangles over one point, from a root down to the lattice, each with its error sphere.

use super::diamond::Triangle;
use super::spheres::Spheres;
use glam::{DVec2, DVec3};

/// A triangle, and the sphere within which an eye splits it.
#[derive(Clone, Copy, Debug)]
pub struct Generation {
    pub corners: [DVec3; 3],
    /// It is 2 to this power lattice cells across.
    pub level: usize,
    pub centre: DVec3,
    pub radius_m: f64,
}

impl Generation {
    pub fn is_split_by(&self, eye: DVec3) -> bool {
        self.centre.distance(eye) < self.radius_m
    }
}

impl Spheres {
    /// It ends with the first triangle that no eye splits, whose radius is 0.
    pub fn lineage(&self, xz: DVec2) -> Vec<Generation> {
        let lattice = self.terrain.lattice();
        let at = lattice.locate(xz);
        let holds = |Triangle([a, b, c]): &Triangle| {
            let sides = [(a, b), (b, c), (c, a)];
            sides
                .iter()
                .all(|&(from, to)| (to - from).as_dvec2().perp_dot(at - from.as_dvec2()) <= 0.0)
        };
        let half = |triangle: &Triangle| {
            let can_split = self.of(triangle.diamond()).can_split();
            triangle.halves().into_iter().filter(|_| can_split).find(holds)
        };
        let describe = |triangle: Triangle| {
            let (sphere, area) = (self.of(triangle.diamond()), triangle.area());
            Generation {
                corners: self.corners(triangle),
                level: (area.last - area.first).max_element().ilog2() as usize,
                centre: self.centre(triangle.middle(), sphere),
                radius_m: sphere.radius_m.max(0.0).into(),
            }
        };
        std::iter::successors(self.roots().find(holds), half).map(describe).collect()
    }

    /// On the present ground.
    pub fn corners(&self, triangle: Triangle) -> [DVec3; 3] {
        triangle.0.map(|point| {
            let xz = self.terrain.lattice().xz(point);
            DVec3::new(xz.x, self.terrain.height_at(point).into(), xz.y)
        })
    }
}
