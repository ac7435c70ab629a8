//! From the keys to what the engine, the brakes and the steering do. Keys are all or nothing,
//! so the vehicle supplies the finesse: it eases the steering, picks the gear and holds on hills.

use super::Vehicle;
use crate::physics::{GRAVITY_M_S2, TICK_S};
use crate::scenario::{Engine, KEY_PAIRS, Running};
use glam::DVec2;
use serde::Serialize;
use std::f64::consts::TAU;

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
/// A boat answers its helm fully from this speed, and at a standstill by this share of that for as
/// long as its screw turns.
const STEERAGE_M_S: f64 = 4.0;
const SCREW_STEERAGE: f64 = 0.5;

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
    /// From -1 to 1, for the joints that the keys J L, I K, U O and N M work.
    pub joints: [f64; KEY_PAIRS],
}

impl Controls {
    pub const IDLE: Self =
        Self { throttle: 0.0, steer: 0.0, brake: 0.0, handbrake: false, joints: [0.0; KEY_PAIRS] };

    /// With each value in its range, and 0 for one that is not a number.
    pub(super) fn limited(self) -> Self {
        let limit = |value: f64, least| if value.is_nan() { 0.0 } else { value.clamp(least, 1.0) };
        Self {
            throttle: limit(self.throttle, -1.0),
            steer: limit(self.steer, -1.0),
            brake: limit(self.brake, 0.0),
            joints: self.joints.map(|rate| limit(rate, -1.0)),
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
    /// The yaw that tracks or a rudder are to give, positive to the left. Wheels have none.
    pub turn_rad_s: f64,
}

impl Vehicle {
    pub(super) fn effort(&self, controls: Controls) -> Effort {
        let Controls { throttle, brake, handbrake, .. } = controls;
        let (engine, speed_m_s) = (&self.kind.engine, self.speed_m_s());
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
        Effort {
            pull_n: pull_n * throttle * (1.0 - brake),
            braking: braking.max(brake),
            handbrake,
            turn_rad_s: if self.stalled {
                0.0
            } else {
                -self.steering * self.full_turn_rad_s(throttle)
            },
        }
    }

    /// The yaw to the right at full steering. Going backwards it is to the left, as a car's is.
    fn full_turn_rad_s(&self, throttle: f64) -> f64 {
        let speed_m_s = self.speed_m_s();
        match self.kind.running {
            Running::Wheels { .. } => 0.0,
            Running::Tracks { turn_rad_s, .. } => {
                let way = if speed_m_s < -CRAWL_M_S / 4.0 && throttle <= 0.0 { -1.0 } else { 1.0 };
                way * turn_rad_s.min(0.6 * CORNERING_M_S2 / speed_m_s.abs())
            }
            Running::Afloat { turn_rad_s, .. } => {
                turn_rad_s * (speed_m_s / STEERAGE_M_S + SCREW_STEERAGE * throttle).clamp(-1.0, 1.0)
            }
        }
    }

    /// The steering that bends its path by one over this radius, positive to the right.
    pub(super) fn steer_for(&self, curvature_per_m: f64) -> f64 {
        match self.kind.running {
            Running::Wheels { .. } => {
                (curvature_per_m * self.kind.wheelbase_m()).atan() / self.lock_rad()
            }
            _ => {
                let speed_m_s = self.speed_m_s().abs().max(CRAWL_M_S);
                curvature_per_m * speed_m_s / self.full_turn_rad_s(1.0).abs().max(0.05)
            }
        }
    }

    /// That of its tightest circle. Tracks turn on the spot.
    pub(super) fn turning_radius_m(&self) -> f64 {
        match self.kind.running {
            Running::Wheels { lock_rad } => self.kind.wheelbase_m() / lock_rad.tan(),
            Running::Tracks { .. } => 0.0,
            Running::Afloat { turn_rad_s, .. } => STEERAGE_M_S / turn_rad_s,
        }
    }

    pub(super) fn ease_steering(&mut self, wanted: f64) {
        let letting_off = (wanted - self.steering) * self.steering < 0.0;
        let most = TICK_S / if letting_off { LET_OFF_S } else { WIND_ON_S };
        self.steering += (wanted - self.steering).clamp(-most, most);
    }

    /// The front wheels' angle at full steering, which narrows with speed.
    fn lock_rad(&self) -> f64 {
        let Running::Wheels { lock_rad } = self.kind.running else { return 0.0 };
        let bend_rad = self.kind.wheelbase_m() * CORNERING_M_S2 / self.speed_m_s().powi(2);
        (bend_rad + SLIP_RAD).min(lock_rad)
    }

    /// One over the radius of the circle that the rear axle is steered round, positive to the right.
    fn curvature_per_m(&self) -> f64 {
        (self.steering * self.lock_rad()).tan() / self.kind.wheelbase_m()
    }

    /// The cosine and sine of each wheel's angle to the right. Every axle points at that circle's
    /// centre, so no tyre scrubs.
    pub(super) fn pointing(&self) -> [DVec2; 4] {
        let (curvature_per_m, wheelbase_m) = (self.curvature_per_m(), self.kind.wheelbase_m());
        let [left, right] = [0, 1].map(|wheel| {
            let offset = DVec2::new(-self.kind.treads[wheel].x, wheelbase_m);
            (DVec2::X + offset * curvature_per_m).normalize_or(DVec2::X)
        });
        [left, right, DVec2::X, DVec2::X]
    }

    /// How fast the steering turns the vehicle about its up axis, on tyres with this much grip.
    pub(super) fn steered_yaw_rad_s(&self, effort: Effort, grip: f64) -> f64 {
        let speed_m_s = self.speed_m_s();
        let most = grip * GRAVITY_M_S2 / speed_m_s.abs().max(CRAWL_M_S);
        (effort.turn_rad_s - speed_m_s * self.curvature_per_m()).clamp(-most, most)
    }
}

pub(super) struct InGear {
    pub rpm: f64,
    pull_n: f64,
}

impl Engine {
    pub(super) fn range_rpm(&self) -> [f64; 2] {
        [self.torque[0][0], self.torque[self.torque.len() - 1][0]]
    }

    /// The gear that pulls hardest at a speed, unless that is beyond them all. The clutch slips
    /// below the torque curve's first point.
    pub(super) fn best_gear(&self, speed_m_s: f64) -> Option<InGear> {
        let [idle_rpm, top_rpm] = self.range_rpm();
        let in_gear = |top_m_s: &f64| {
            let rpm = (top_rpm * speed_m_s / top_m_s).max(idle_rpm);
            let [[slow, from], [fast, to]] =
                self.torque.array_windows().find(|[_, end]| rpm < end[0])?;
            let torque_n_m = from + (to - from) * (rpm - slow) / (fast - slow);
            Some(InGear { rpm, pull_n: torque_n_m * top_rpm * TAU / 60.0 / top_m_s })
        };
        self.gears.iter().filter_map(in_gear).max_by(|a, b| a.pull_n.total_cmp(&b.pull_n))
    }

    fn pull_n(&self, speed_m_s: f64) -> f64 {
        self.best_gear(speed_m_s).map_or(0.0, |gear| gear.pull_n)
    }
}
