//! From the keys to what the engine, the brakes and the front wheels do. Keys are all or nothing,
//! so the vehicle supplies the finesse: it eases the steering, picks the gear and holds on hills.

use super::Vehicle;
use crate::physics::{GRAVITY_M_S2, TICK_S};
use glam::DVec2;
use serde::Serialize;

/// Below this speed a vehicle changes direction, or with no throttle puts its brakes on.
const CRAWL_M_S: f64 = 0.8;
/// How hard the engine slows a vehicle that coasts, as a fraction of its weight.
const ENGINE_BRAKING: f64 = 0.09;
/// Full steering asks the tyres for this much, and no more, whatever the speed.
const CORNERING_M_S2: f64 = 0.9 * GRAVITY_M_S2;
/// Tyres must point this far into a bend to give that.
const SLIP_RAD: f64 = 0.03;
/// The time to wind the steering fully on, and to let it off.
const WIND_ON_S: f64 = 0.35;
const LET_OFF_S: f64 = 0.2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Controls {
    /// From -1 to 1. Against the way the vehicle rolls it brakes, and then drives the other way.
    pub throttle: f64,
    /// From -1 to 1, positive to the right.
    pub steer: f64,
    /// From 0 to 1.
    pub brake: f64,
    /// Locks the rear wheels.
    pub handbrake: bool,
}

impl Controls {
    /// With each value in its range, and 0 for one that is not a number.
    pub(super) fn limited(self) -> Self {
        let limit = |value: f64, least| if value.is_nan() { 0.0 } else { value.clamp(least, 1.0) };
        Self {
            throttle: limit(self.throttle, -1.0),
            steer: limit(self.steer, -1.0),
            brake: limit(self.brake, 0.0),
            ..self
        }
    }
}

/// What is asked of all four tyres together.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// Positive forward.
    pub pull_n: f64,
    /// As a fraction of the load on them.
    pub braking: f64,
    pub handbrake: bool,
}

impl Vehicle {
    pub(super) fn effort(&self, controls: Controls) -> Effort {
        let Controls { throttle, brake, handbrake, .. } = controls;
        let (engine, speed_m_s) = (&self.kind.figures.engine, self.speed_m_s());
        let (pull_n, braking) = if throttle == 0.0 || self.stalled {
            (0.0, if speed_m_s.abs() < CRAWL_M_S { 1.0 } else { ENGINE_BRAKING })
        } else if speed_m_s * throttle.signum() < -CRAWL_M_S {
            (0.0, throttle.abs())
        } else if throttle > 0.0 {
            (engine.pull_n(speed_m_s), 0.0)
        } else {
            let governor = (engine.reverse_speed + speed_m_s).clamp(0.0, 1.0);
            (engine.pull_n(-speed_m_s) * governor, 0.0)
        };
        Effort { pull_n: pull_n * throttle * (1.0 - brake), braking: braking.max(brake), handbrake }
    }

    pub(super) fn ease_steering(&mut self, wanted: f64) {
        let letting_off = (wanted - self.steering) * self.steering < 0.0;
        let most = TICK_S / if letting_off { LET_OFF_S } else { WIND_ON_S };
        self.steering += (wanted - self.steering).clamp(-most, most);
    }

    /// The front wheels' angle at full steering, which narrows with speed.
    pub(super) fn lock_rad(&self) -> f64 {
        let bend_rad = self.kind.wheelbase_m() * CORNERING_M_S2 / self.speed_m_s().powi(2);
        (bend_rad + SLIP_RAD).min(self.kind.figures.wheels.lock.to_radians())
    }

    /// One over the radius of the circle that the rear axle is steered round, positive to the right.
    fn curvature_per_m(&self) -> f64 {
        (self.steering * self.lock_rad()).tan() / self.kind.wheelbase_m()
    }

    /// The cosine and sine of a wheel's angle to the right. Every axle points at that circle's
    /// centre, so no tyre scrubs.
    pub(super) fn pointing(&self, wheel: usize) -> DVec2 {
        let treads = &self.kind.treads;
        let offset = DVec2::new(-treads[wheel].x, treads[2].z - treads[wheel].z);
        (DVec2::X + offset * self.curvature_per_m()).normalize_or(DVec2::X)
    }

    /// How fast the steering turns the vehicle about its up axis, on tyres with this much grip.
    pub(super) fn steered_yaw_rad_s(&self, grip: f64) -> f64 {
        let speed_m_s = self.speed_m_s();
        let most = grip * GRAVITY_M_S2 / speed_m_s.abs().max(CRAWL_M_S);
        (-speed_m_s * self.curvature_per_m()).clamp(-most, most)
    }
}
