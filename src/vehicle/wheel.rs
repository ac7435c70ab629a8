//! The four treads: where each one is, how far it has rolled, and the rut it leaves.

use super::controls::Effort;
use super::{Surroundings, Vehicle};
use crate::physics::TICK_S;
use crate::terrain::{Rut, Tread};
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::Serialize;

/// A rut is pressed in stretches at least this long.
const STRETCH_M: f64 = 0.2;
/// A rut ends this far behind its tyre, so that the tyre never drops into it.
const TRAIL_M: f64 = 0.12;
/// A tyre this near the ground still marks it, so the skip over another rut leaves no gap.
pub(super) const TOUCH_M: f64 = 0.03;
/// Under full power, a wheel in the air spins at this speed at least.
const WHEELSPIN_M_S: f64 = 6.0;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Wheel {
    /// How far it has risen towards the body from where it is at rest.
    pub travel_m: f64,
    pub grounded: bool,
    /// How far its tread has turned, positive forward.
    pub rolled_m: f64,
    /// Where its rut ends.
    pub rut_end: Option<DVec2>,
    pub rut_length_m: f64,
}

impl Wheel {
    /// Breaks off its rut.
    pub fn lift(&mut self) {
        self.rut_end = None;
    }

    fn extend_rut(
        &mut self,
        contact: DVec2,
        width_m: f64,
        load_kg: f64,
        tread: Tread,
    ) -> Option<Rut> {
        let from = *self.rut_end.get_or_insert(contact);
        let (along, distance_m) = (contact - from).normalize_and_length();
        if distance_m < STRETCH_M + TRAIL_M {
            return None;
        }
        let rut = Rut {
            from,
            to: contact - along * TRAIL_M,
            width_m,
            load_kg,
            tread,
            rolled_m: self.rut_length_m,
        };
        self.rut_end = Some(rut.to);
        self.rut_length_m += distance_m - TRAIL_M;
        Some(rut)
    }
}

impl Vehicle {
    /// Turns the wheels by one tick, and returns the ruts they have made.
    pub(super) fn roll_wheels(&mut self, effort: Effort, around: &Surroundings) -> Vec<Rut> {
        if self.kind.draught_m().is_some() {
            return Vec::new();
        }
        let (bottoms, load_kg) = (self.wheel_bottoms(), self.mass_kg() / 4.0);
        let tread = if self.kind.has_tracks() { Tread::Links } else { Tread::Tyre };
        let mut ruts = Vec::new();
        for (index, bottom) in bottoms.into_iter().enumerate() {
            let speed_m_s = self.speed_m_s() + self.body.spin.y * self.kind.treads[index].x;
            let (locked, wheel) = (self.is_locked(index, effort), &mut self.wheels[index]);
            let spinning = !wheel.grounded && effort.pull_n != 0.0;
            if spinning {
                wheel.rolled_m +=
                    speed_m_s.abs().max(WHEELSPIN_M_S).copysign(effort.pull_n) * TICK_S;
            } else if !locked {
                wheel.rolled_m += speed_m_s * TICK_S;
            }
            let contact = bottom.xz();
            let on_rubble = |top_m| top_m > around.terrain.height(contact);
            if wheel.grounded && !(around.rubble_top)(contact).is_some_and(on_rubble) {
                ruts.extend(wheel.extend_rut(
                    contact,
                    self.kind.tread_widths_m[index / 2],
                    load_kg,
                    tread,
                ));
            } else {
                wheel.lift();
            }
        }
        ruts
    }

    /// The handbrake locks the rear wheels, or the whole of both tracks.
    pub(super) fn is_locked(&self, tread: usize, effort: Effort) -> bool {
        effort.handbrake && (tread >= 2 || self.kind.has_tracks())
    }

    /// The tyres' lowest points: left front, right front, left rear, right rear.
    pub fn wheel_bottoms(&self) -> [DVec3; 4] {
        let pose = self.pose();
        [0, 1, 2, 3].map(|k| pose.point(self.kind.treads[k].with_y(self.wheels[k].travel_m)))
    }
}
