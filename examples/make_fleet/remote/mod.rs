//! What only other simulators bring. None is driven, and each stands for a whole class, so they
//! bear no nation's markings.

pub mod helicopter;
pub mod jet;
pub mod missile;
pub mod soldier;

use crate::design::{Design, Piece};
use crate::paint::Finish;
use crate::shape::{Solid, loft};
use glam::{Vec3, vec3};
use std::f32::consts::TAU;

fn design(name: &'static str, texture_side: usize, pieces: Vec<Piece>) -> Design {
    Design { name, texture_side, spray: |_| 0.0, pieces }
}

/// A body through ovals, each as its z, the heights of its bottom and top, and its half width.
/// `fullness` runs from 1 for an ellipse down towards 0 for a rectangle.
fn fuselage(finish: Finish, fullness: f32, stations: &[[f32; 4]]) -> Solid {
    const SIDES: u8 = 12;
    let ring = |&[z, bottom, top, half_width]: &[f32; 4]| {
        let point = |k: u8| {
            let (sin, cos) = ((f32::from(k) + 0.5) * TAU / f32::from(SIDES)).sin_cos();
            let [x, y] = [cos, sin].map(|unit| unit.abs().powf(fullness).copysign(unit));
            vec3(x * half_width, bottom.midpoint(top) + y * (top - bottom) / 2.0, z)
        };
        (0..SIDES).map(point).collect()
    };
    loft(finish, &stations.iter().map(ring).collect::<Vec<_>>()).creased(50.0)
}

/// A wing along x, through sections that are each an x, and the z of the leading and trailing edges.
fn wing(finish: Finish, thickness: f32, sections: &[[f32; 3]]) -> Solid {
    let ring = |&[x, lead, trail]: &[f32; 3]| {
        let (crest, half) = (lead + 0.35 * (trail - lead), thickness * (trail - lead) / 2.0);
        vec![vec3(x, 0.0, lead), vec3(x, half, crest), vec3(x, 0.0, trail), vec3(x, -half, crest)]
    };
    loft(finish, &sections.iter().map(ring).collect::<Vec<_>>())
}

/// The same, standing up.
fn fin(finish: Finish, thickness: f32, sections: &[[f32; 3]]) -> Solid {
    wing(finish, thickness, sections).turned(Vec3::Z, 90.0)
}
