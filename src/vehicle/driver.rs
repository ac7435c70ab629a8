//! Who works the controls. A route is followed by pure pursuit: the driver steers along the arc
//! that reaches a point a little further down the route, which rounds its corners.

use super::{Controls, Vehicle};
use crate::physics::TICK_S;
use crate::scenario;
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::Serialize;
use std::sync::Arc;

const PARKED: Controls = Controls { throttle: 0.0, steer: 0.0, brake: 1.0, handbrake: false };
/// The driver looks this far down the route, and further by the distance covered in `LOOK_S`.
const LOOK_M: f64 = 3.0;
const LOOK_S: f64 = 0.4;
/// A driver brakes and corners no harder than this.
const COMFORT_M_S2: f64 = 3.5;
/// This near its last point, a route is done.
const ARRIVED_M: f64 = 0.5;
/// A driver who gets nowhere for this long backs out, for as long again.
const PATIENCE_S: f64 = 2.0;

#[derive(Clone, Debug, Serialize)]
pub(super) enum Driver {
    Held(Controls),
    Route(Route),
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Route {
    #[serde(skip)]
    points: Arc<[DVec2]>,
    speed_m_s: f64,
    start_s: f64,
    repeat: bool,
    /// The present leg runs from here to the point with the index `next`.
    from: DVec2,
    next: usize,
    stuck_s: f64,
}

impl Driver {
    pub fn of(spec: &scenario::Vehicle) -> Self {
        match &spec.driver {
            scenario::Driver::Player => Self::Held(Controls::default()),
            scenario::Driver::Route { points, speed, start, repeat, .. } => Self::Route(Route {
                points: points.iter().map(scenario::Place::xz).collect(),
                speed_m_s: *speed,
                start_s: *start,
                repeat: *repeat && points.iter().any(|point| *point != points[0]),
                from: spec.at.xz(),
                next: 0,
                stuck_s: 0.0,
            }),
            _ => Self::Held(PARKED),
        }
    }

    pub fn controls(&mut self, vehicle: &Vehicle, now: f64) -> Controls {
        match self {
            Self::Held(controls) => *controls,
            Self::Route(route) if now < route.start_s || route.next == route.points.len() => PARKED,
            Self::Route(route) => route.pursue(vehicle).limited(),
        }
    }
}

impl Route {
    fn pursue(&mut self, vehicle: &Vehicle) -> Controls {
        let (pose, speed_m_s) = (vehicle.pose(), vehicle.speed_m_s());
        let (here, to) = (pose.position.xz(), self.points[self.next]);
        let along = (to - self.from).normalize_or_zero();
        let left_m = (to - here).dot(along);
        let look_m = LOOK_M + LOOK_S * speed_m_s.abs();

        let aim = to - along * (left_m - look_m) - here;
        let ahead = (pose.rotation * DVec3::NEG_Z).xz().normalize_or_zero();
        let (aside_m, before_m) = (ahead.perp_dot(aim), ahead.dot(aim));
        let curvature = if before_m < 0.0 {
            2.0 * aside_m.signum() / LOOK_M
        } else {
            2.0 * aside_m / aim.length_squared().max(1.0)
        };
        let steer = (curvature * vehicle.kind.wheelbase_m()).atan() / vehicle.lock_rad();

        let after = self.after();
        let handover_m = if after.is_some() { look_m } else { ARRIVED_M };
        let corner_m_s = after.map_or(0.0, |after| corner_speed_m_s(along, after - to));
        let braking_m = (left_m - handover_m + ARRIVED_M / 2.0).max(0.0);
        let wanted_m_s = (corner_m_s.powi(2) + 2.0 * COMFORT_M_S2 * braking_m)
            .min(2.0 * COMFORT_M_S2 / curvature.abs())
            .sqrt()
            .min(self.speed_m_s);
        if left_m < handover_m {
            self.from = to;
            self.next = (self.next + 1) % (self.points.len() + usize::from(after.is_none()));
        }

        if self.backs_out(speed_m_s < 0.1 * wanted_m_s) {
            return Controls { throttle: -0.6, steer: -steer.signum(), ..Controls::default() };
        }
        let lacking_m_s = wanted_m_s - speed_m_s;
        let (throttle, brake) = ((2.0 * lacking_m_s).max(0.0), -lacking_m_s / 2.0);
        Controls { throttle, steer, brake, handbrake: false }
    }

    /// The point that follows the next.
    fn after(&self) -> Option<DVec2> {
        self.points.get(self.next + 1).or(self.points.first().filter(|_| self.repeat)).copied()
    }

    fn backs_out(&mut self, held_up: bool) -> bool {
        let counting = held_up || self.stuck_s > PATIENCE_S;
        self.stuck_s = if counting { (self.stuck_s + TICK_S) % (2.0 * PATIENCE_S) } else { 0.0 };
        self.stuck_s > PATIENCE_S
    }
}

/// The speed at which to round the corner between two legs.
fn corner_speed_m_s(into: DVec2, out: DVec2) -> f64 {
    let chord = into.distance(out.normalize_or(into));
    (COMFORT_M_S2 * 2.0 * LOOK_M / chord.max(1e-6)).sqrt()
}
