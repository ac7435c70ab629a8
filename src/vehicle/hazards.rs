//! What air, water and blasts do to a vehicle.

use super::{Surroundings, Vehicle};
use crate::blast::{Blast, Shell};
use crate::physics::{GRAVITY_M_S2, TICK_S};
use glam::{DVec3, Vec3Swizzles};
use std::f64::consts::PI;

const AIR_KG_M3: f64 = 1.2;
/// Water's density, less what flows under and through an open body.
const WATER_KG_M3: f64 = 500.0;
/// How quickly water stills a sunken vehicle, however slowly it moves.
const WATER_DAMPING_PER_S: f64 = 1.5;
/// The impulse on each square metre that faces 1 kg of TNT from 1 m away. It is chosen for the
/// look, and stands for the thrown soil too.
const BLAST_PA_S: f64 = 1300.0;
const FASTEST_THROW_M_S: f64 = 8.5;
/// The front reflects off the ground under a vehicle, and lifts by this much of its push.
const LIFT: f64 = 1.6;
/// The side nearer the burst is lifted first: the spin for each metre a second of lift.
const TUMBLE_RAD_PER_M: f64 = 0.9;

impl Vehicle {
    /// Drags the vehicle through air and water. The engine stalls while its intake is under.
    pub(super) fn wade(&mut self, around: &Surroundings) {
        let (figures, pose) = (&self.kind.figures, self.pose());
        let sea_m = around.sea_m.unwrap_or(f64::NEG_INFINITY);
        self.stalled = pose.point(figures.engine.intake).y < sea_m;
        let sunk = ((sea_m - pose.position.y) / figures.size.y).clamp(0.0, 1.0);
        if around.terrain.height(pose.position.xz()) > sea_m {
            self.ashore = Some(pose.position.xz());
        }
        let density_kg_m3 = AIR_KG_M3 + WATER_KG_M3 * sunk * sunk.sqrt();
        let drag_per_m = 0.5 * density_kg_m3 * figures.drag_area * self.body.inverse_mass;
        let damping_per_s = WATER_DAMPING_PER_S * sunk * sunk;
        let slowing_per_s = drag_per_m * self.body.velocity.length() + damping_per_s;
        self.body.velocity /= 1.0 + slowing_per_s * TICK_S;
        self.body.spin /= 1.0 + damping_per_s * TICK_S;
    }

    /// Each front strikes once, however the vehicle moves across it.
    pub(super) fn feel_blasts(&mut self, shells: &[Shell]) {
        self.thrown_s = (self.thrown_s - TICK_S).max(0.0);
        self.felt.retain(|&seed| shells.iter().any(|shell| shell.blast.seed == seed));
        for Shell { blast, outer_m, .. } in shells {
            let distance_m = self.body.pose.position.distance(blast.position);
            if distance_m < outer_m.min(blast.reach_m()) && !self.felt.contains(&blast.seed) {
                self.felt.push(blast.seed);
                self.throw(blast, distance_m);
            }
        }
    }

    fn throw(&mut self, blast: &Blast, distance_m: f64) {
        let (size, scale) = (self.kind.figures.size, blast.air_charge_kg().cbrt());
        let nearness = scale / distance_m.max(size.x / 2.0);
        let impulse_n_s = BLAST_PA_S * scale * nearness.powf(1.5) * size.y * size.z;
        let speed_m_s = (impulse_n_s * self.body.inverse_mass).min(FASTEST_THROW_M_S);

        let outward = (self.body.pose.position - blast.position).normalize_or(DVec3::Y);
        let kick = outward.with_y(outward.y.max(0.0) + LIFT).normalize() * speed_m_s;
        // No more than half a turn in its flight: a close burst leaves it on its back.
        let lift_m_s = kick.y.max(1e-6);
        let flight_s = 2.0 * lift_m_s / GRAVITY_M_S2;
        let tumble_rad_s = (TUMBLE_RAD_PER_M * lift_m_s).min(PI / flight_s);
        let axis = DVec3::Y.cross(outward).normalize_or(self.body.pose.rotation * DVec3::Z);
        self.body.velocity += kick;
        self.body.spin += axis * tumble_rad_s;
        self.thrown_s = self.thrown_s.max(flight_s);
        self.wake();
    }
}
