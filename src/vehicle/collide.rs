//! Vehicles against each other. Each is a capsule along its length. They are sorted into cells as
//! wide as the longest, so each meets only those in its own cell and the eight around it.

use super::Vehicle;
use crate::physics::Capsule;
use glam::{DVec3, Vec3Swizzles};

/// The fraction of their closing speed with which two vehicles part.
const BOUNCE: f64 = 0.15;
/// The most that a tick moves either out of an overlap: too little to cross a wall.
const MOST_PARTING_M: f64 = 0.1;
/// A shallower overlap is left alone, so that vehicles which touch can come to rest.
const SLACK_M: f64 = 0.01;

/// Parts the vehicles that overlap, and trades their momentum.
pub fn collide(vehicles: &mut [Vehicle]) {
    let cell_m = vehicles.iter().map(|vehicle| vehicle.kind.figures.size.z).fold(0.0, f64::max);
    let cell = |vehicle: &Vehicle| (vehicle.body.pose.position.xz() / cell_m).floor().as_i64vec2();
    let mut sorted: Vec<_> = vehicles.iter().map(|one| cell(one).to_array()).zip(0..).collect();
    sorted.sort_unstable();
    for (rank, &([x, z], ours)) in sorted.iter().enumerate() {
        // Each pair is met once, from the one that sorts first.
        let later = &sorted[rank + 1..];
        let next_column = &later[later.partition_point(|(cell, _)| *cell < [x + 1, z - 1])..];
        for (run, last) in [(later, [x, z + 1]), (next_column, [x + 1, z + 1])] {
            for &(_, theirs) in run.iter().take_while(|(cell, _)| *cell <= last) {
                if let Ok([a, b]) = vehicles.get_disjoint_mut([ours, theirs]) {
                    part(a, b);
                }
            }
        }
    }
}

impl Vehicle {
    pub fn capsule(&self) -> Capsule {
        let size = self.kind.figures.size;
        Capsule { body: self.body, half_m: (size.z - size.x) / 2.0, radius_m: size.x / 2.0 }
    }

    /// Takes on the motion of its capsule, if something has struck that.
    pub fn follow(&mut self, capsule: &Capsule) {
        if self.body != capsule.body {
            self.body = capsule.body;
            self.wake();
        }
    }
}

fn part(a: &mut Vehicle, b: &mut Vehicle) {
    let (mut on_a, mut on_b) = (a.body.pose.position, b.body.pose.position);
    for _ in 0..4 {
        on_a = a.capsule().nearest_on_axis(on_b);
        on_b = b.capsule().nearest_on_axis(on_a);
    }
    let depth_m = a.kind.figures.size.x.midpoint(b.kind.figures.size.x) - on_a.distance(on_b);
    if depth_m < SLACK_M {
        return;
    }
    // A level push, at the height of the centres of mass, lets neither climb the other.
    let normal = (on_a - on_b).with_y(0.0).normalize_or(a.body.pose.rotation * DVec3::X);
    let arm_a = (on_a - a.body.pose.position).with_y(0.0);
    let arm_b = (on_b - b.body.pose.position).with_y(0.0);
    let closing_m_s = (b.body.velocity_at(arm_b) - a.body.velocity_at(arm_a)).dot(normal).max(0.0);
    let compliance = a.body.compliance(arm_a, normal) + b.body.compliance(arm_b, normal);
    let impulse_n_s = (1.0 + BOUNCE) * closing_m_s / compliance;
    for (vehicle, arm, out) in [(a, arm_a, normal), (b, arm_b, -normal)] {
        vehicle.body.push(arm, out * impulse_n_s);
        vehicle.body.pose.position += out * (depth_m / 2.0).min(MOST_PARTING_M);
        vehicle.wake();
    }
}
