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
const FASTEST_THROW_M_S: f64 = 8.5;
/// The side nearer the burst is lifted first: it turns by this much in rising by its own width.
const TUMBLE_RAD: f64 = 1.44;
/// A hull feels this share of a charge in the water, however deep it is.
const WATER_SHOCK: f64 = 0.25;

impl Vehicle {
    /// Drags the vehicle through air and water. The engine stalls while its intake is under, and
    /// a boat's is no use while its screw is not.
    pub(super) fn wade(&mut self, around: &Surroundings) {
        let (kind, pose) = (&*self.kind, self.pose());
        if kind.can_go(around.terrain.height(pose.position.xz()), around) {
            self.haven = Some(pose.position.xz());
        }
        let intake = pose.point(kind.intake - kind.origin);
        if kind.draught_m().is_some() {
            self.stalled = around.sea.is_none_or(|sea| intake.y > sea.height(intake.xz()));
            return;
        }
        self.stalled = intake.y < around.sea_m();
        let sunk = ((around.sea_m() - pose.position.y) / kind.size_m.y).clamp(0.0, 1.0);
        let density_kg_m3 = AIR_KG_M3 + WATER_KG_M3 * sunk * sunk.sqrt();
        let drag_per_m = 0.5 * density_kg_m3 * kind.drag_area_m2 * self.body.inverse_mass;
        let damping_per_s = WATER_DAMPING_PER_S * sunk * sunk;
        let slowing_per_s = drag_per_m * self.body.velocity.length() + damping_per_s;
        self.body.velocity /= 1.0 + slowing_per_s * TICK_S;
        self.body.spin /= 1.0 + damping_per_s * TICK_S;
    }

    /// Each front strikes once, however the vehicle moves across it.
    pub(super) fn feel_blasts(&mut self, &Surroundings { shells, now, .. }: &Surroundings) {
        self.thrown_s = (self.thrown_s - TICK_S).max(0.0);
        self.felt.retain(|&seed| shells.iter().any(|shell| shell.blast.seed == seed));
        for Shell { blast, outer_m, .. } in shells {
            let distance_m = self.body.pose.position.distance(blast.position);
            if distance_m < outer_m.min(blast.reach_m()) && !self.felt.contains(&blast.seed) {
                self.felt.push(blast.seed);
                let felt_kg = self.felt_charge_kg(blast);
                let body = self.capsule();
                let gap_m =
                    body.nearest_on_axis(blast.position).distance(blast.position) - body.radius_m;
                if gap_m.max(0.1 * body.radius_m) < self.kind.wrecked_within_m * felt_kg.cbrt() {
                    self.wrecked_at.get_or_insert(now);
                }
                self.throw(blast, felt_kg);
            }
        }
    }

    /// The charge in open air that would strike it as hard.
    fn felt_charge_kg(&self, blast: &Blast) -> f64 {
        let through_water = self.afloat && blast.sea_m.is_some();
        blast.air_charge_kg().max(if through_water { WATER_SHOCK * blast.charge_kg } else { 0.0 })
    }

    /// From 0 to 1: how burnt it looks.
    pub fn soot(&self) -> f32 {
        if self.wrecked_at.is_some() { 0.9 } else { 0.0 }
    }

    fn throw(&mut self, blast: &Blast, felt_kg: f64) {
        let size = self.kind.size_m;
        let impulse_n_s = blast.impulse_n_s(felt_kg, self.body.pose, size);
        let kick = (impulse_n_s * self.body.inverse_mass).clamp_length_max(FASTEST_THROW_M_S);
        // No more than half a turn in its flight: a close burst leaves it on its back.
        let lift_m_s = kick.y.max(1e-6);
        let flight_s = 2.0 * lift_m_s / GRAVITY_M_S2;
        let tumble_rad_s = (TUMBLE_RAD * lift_m_s / size.x).min(PI / flight_s);
        let axis = DVec3::Y.cross(kick).normalize_or(self.body.pose.rotation * DVec3::Z);
        self.body.velocity += kick;
        self.body.spin += axis * tumble_rad_s;
        self.thrown_s = self.thrown_s.max(flight_s);
        self.wake();
    }
}
