//! How weight finds its way to the ground. Masonry carries a load straight down for nothing, and
//! corbels out a little with every course; whatever else a path must cross, sideways or hanging,
//! is overhang. Each pentahedron rests on the path with the least of it, found by Dijkstra's method.

use super::solid::Solid;
use glam::Vec3Swizzles;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// How far a wall can step out for each metre that it rises.
const CORBEL: f32 = 0.7;

pub struct Support {
    /// For each pentahedron; infinite where nothing holds it.
    pub overhang_m: Vec<f32>,
}

impl Support {
    pub fn trace(
        solid: &Solid,
        anchors: impl Iterator<Item = u32>,
        stands: impl Fn(u32) -> bool,
    ) -> Self {
        let mut overhang_m = vec![f32::INFINITY; solid.pentahedra.len()];
        // Floats that are not negative sort as their bits do.
        let entry =
            |overhang_m: f32, id| Reverse(u64::from(overhang_m.to_bits()) << 32 | u64::from(id));
        let mut queue = BinaryHeap::new();
        for id in anchors {
            overhang_m[id as usize] = 0.0;
            queue.push(entry(0.0, id));
        }
        while let Some(Reverse(key)) = queue.pop() {
            let (id, so_far_m) = (key as u32, f32::from_bits((key >> 32) as u32));
            if so_far_m > overhang_m[id as usize] {
                continue;
            }
            let bears = solid.panel_of(id).role.bears();
            for other in solid.links.of(id).iter().map(|link| link.other) {
                if !stands(other) || (!bears && solid.panel_of(other).role.bears()) {
                    continue;
                }
                let step = solid[other].centre - solid[id].centre;
                let total_m = so_far_m + (step.xz().length() - CORBEL * step.y).max(1e-3);
                if total_m < overhang_m[other as usize] {
                    overhang_m[other as usize] = total_m;
                    queue.push(entry(total_m, other));
                }
            }
        }
        Self { overhang_m }
    }

    /// Whether load flows from one pentahedron into its neighbour, and not the other way.
    pub fn rests_on(&self, upper: u32, lower: u32) -> bool {
        self.overhang_m[lower as usize] < self.overhang_m[upper as usize]
    }
}
