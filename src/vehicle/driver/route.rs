//! Following a route by pure pursuit: the driver steers along the arc that reaches a point a little
//! further down the lane, which rounds its corners. Whatever is in the way moves that point aside.

use super::detour::Detour;
use super::lane::Lane;
use super::others::Course;
use super::{Controls, Progress, Surroundings, Vehicle};
use crate::physics::TICK_S;
use glam::{DVec2, Vec3Swizzles};
use serde::Serialize;
use std::sync::Arc;

/// The driver looks at least this far down the route, and further by the way covered in `LOOK_S`.
const LOOK_M: f64 = 3.0;
const LOOK_S: f64 = 0.4;
/// A driver brakes and corners no harder than this.
pub(super) const COMFORT_M_S2: f64 = 3.5;
/// The driver watches this much road, beyond what it takes to stop.
const WATCH_M: f64 = 18.0;
/// This near its last point, a route is done.
const ARRIVED_M: f64 = 0.4;
/// A driver who gets nowhere for this long backs out.
const PATIENCE_S: f64 = 2.0;
const BACKING_M_S: f64 = 2.5;
/// One in a queue who may go no faster than this waits on the brakes, and does not creep or steer.
const QUEUED_M_S: f64 = 0.3;
/// One who backs away from the vehicle ahead does so for at least this long.
const MAKING_ROOM_S: f64 = 0.5;
/// Tracks turn on the spot until the way is within this angle of straight ahead.
const PIVOT_RAD: f64 = 0.6;

#[derive(Clone, Debug, Serialize)]
pub(in crate::vehicle) struct Route {
    points: Arc<[DVec2]>,
    /// Negative to drive it in reverse gear.
    speed_m_s: f64,
    repeat: bool,
    /// The present leg runs from here to the point with the index `next`.
    pub from: DVec2,
    pub next: usize,
    stuck_s: f64,
    /// For how much longer it backs out.
    backing_s: f64,
    detour: Detour,
}

impl Route {
    /// From a place to the point with the index `first`, and on from there.
    pub fn new(
        from: DVec2,
        points: impl Iterator<Item = DVec2>,
        first: usize,
        speed_m_s: f64,
        repeat: bool,
    ) -> Self {
        let points: Arc<[DVec2]> = points.collect();
        Self {
            repeat: repeat && points.iter().any(|point| *point != points[0]),
            points,
            speed_m_s,
            from,
            next: first,
            stuck_s: 0.0,
            backing_s: 0.0,
            detour: Detour::default(),
        }
    }

    /// From where a vehicle is.
    pub fn through(vehicle: &Vehicle, points: &[DVec2], speed_m_s: f64) -> Self {
        Self::new(vehicle.body.pose.position.xz(), points.iter().copied(), 0, speed_m_s, false)
    }

    /// Carries on along this leg, with nothing in its way.
    pub fn take_up(&mut self, from: DVec2, next: usize) {
        (self.from, self.next) = (from, next);
        (self.stuck_s, self.backing_s, self.detour) = Default::default();
    }

    /// None once it has arrived.
    pub fn pursue(&mut self, vehicle: &Vehicle, around: &Surroundings) -> Option<Controls> {
        let gear = self.speed_m_s.signum();
        let (here, facing) = (vehicle.body.pose.position.xz(), vehicle.ahead() * gear);
        let speed_m_s = vehicle.speed_m_s() * gear;
        let look_m = LOOK_M.max(vehicle.turning_radius_m()) + LOOK_S * speed_m_s.abs();
        self.pass_points(here, look_m / 2.0)?;
        let watch_m = WATCH_M + look_m + speed_m_s * (1.0 + speed_m_s / (2.0 * COMFORT_M_S2));
        let mut lane = Lane::new(here, self.from, self.points_ahead(), watch_m);
        lane.end_m = lane.end_m.filter(|_| !self.repeat);

        let course = Course { lane: &lane, vehicle, facing, speed_m_s, watch_m };
        let detour_m = self.detour.follow(vehicle.body.velocity.xz().dot(lane.legs[0].along));
        let advice = course.among(around.traffic, detour_m);
        if advice.make_room {
            self.backing_s = self.backing_s.max(MAKING_ROOM_S);
        }
        // A detour starts from close to what it avoids, so it is joined steeply.
        let astray_m =
            if detour_m == 0.0 { 0.0 } else { (lane.place(here).right_m - detour_m).abs() };
        let aim = lane.point((look_m - astray_m).max(0.0), advice.right_m) - here;
        let off_rad = facing.angle_to(aim);
        let curvature = 2.0 * off_rad.clamp(-1.5, 1.5).sin() / aim.length().clamp(1.0, look_m);
        let steer = vehicle.steer_for(curvature * gear);

        let bend_m_s = (2.0 * COMFORT_M_S2 / curvature.abs()).sqrt();
        let free_m_s = allowed_m_s(&lane, look_m)
            .min(bend_m_s)
            .min(self.speed_m_s.abs())
            .min(advice.queue_m_s);
        if vehicle.kind.has_tracks() && off_rad.abs() > PIVOT_RAD && self.backing_s == 0.0 {
            let turning = vehicle.body.spin.y.abs() > 0.05;
            self.grow_impatient(!turning, &course, around);
            return Some(Controls { steer: off_rad.signum(), ..holding(0.0, speed_m_s, gear) });
        }
        if self.backing_s > 0.0 {
            self.backing_s = (self.backing_s - TICK_S).max(0.0);
            let room_m_s = Course { facing: -facing, ..course }.bumper_m_s(around.traffic);
            return Some(Controls {
                steer: -steer,
                ..holding(BACKING_M_S.min(room_m_s), -speed_m_s, -gear)
            });
        }
        self.grow_impatient(free_m_s > 0.5 && speed_m_s < 0.1 * free_m_s.min(4.0), &course, around);
        if advice.queue_m_s < QUEUED_M_S {
            return Some(holding(0.0, speed_m_s, gear));
        }
        Some(Controls { steer, ..holding(free_m_s.min(advice.obstacle_m_s), speed_m_s, gear) })
    }

    pub fn progress(&self) -> Progress {
        match self.backing_s {
            _ if self.next == self.points.len() => Progress::Arrived,
            0.0 => Progress::Onward,
            _ => Progress::BackingOut,
        }
    }

    /// The points still to come, for one lap at most, without those that repeat the one before.
    fn points_ahead(&self) -> impl Iterator<Item = DVec2> {
        let again = &self.points[..if self.repeat { self.next + 1 } else { 0 }];
        let mut last = self.from;
        let points = self.points[self.next..].iter().chain(again).copied();
        points.filter(move |&point| std::mem::replace(&mut last, point) != point)
    }

    /// Moves on from each point that is less than `handover_m` ahead. None after the last.
    fn pass_points(&mut self, here: DVec2, handover_m: f64) -> Option<()> {
        for _ in 0..=self.points.len() {
            let to = *self.points.get(self.next)?;
            let last = self.next + 1 == self.points.len() && !self.repeat;
            let left_m = (to - here).dot((to - self.from).normalize_or_zero());
            if left_m > if last { ARRIVED_M } else { handover_m } {
                break;
            }
            self.from = to;
            self.next = (self.next + 1) % (self.points.len() + usize::from(last));
        }
        Some(())
    }

    fn grow_impatient(&mut self, held_up: bool, course: &Course, around: &Surroundings) {
        self.stuck_s = if held_up { self.stuck_s + TICK_S } else { 0.0 };
        if self.stuck_s > PATIENCE_S {
            self.stuck_s = 0.0;
            self.backing_s = 1.2 + course.vehicle.turning_radius_m().max(LOOK_M) / BACKING_M_S;
            self.detour.plan(course, around);
        }
    }
}

/// The throttle or the brake that brings a speed to the one wanted, both in the way of the `gear`.
fn holding(wanted_m_s: f64, speed_m_s: f64, gear: f64) -> Controls {
    let lacking_m_s = wanted_m_s - speed_m_s;
    let throttle = if wanted_m_s == 0.0 { 0.0 } else { (2.0 * lacking_m_s).max(0.0) };
    Controls { throttle: throttle * gear, brake: -lacking_m_s / 2.0, ..Controls::IDLE }
}

/// The most from which it can still slow for each corner ahead, and stop at the end.
fn allowed_m_s(lane: &Lane, look_m: f64) -> f64 {
    let corners = lane.legs.array_windows().map(|[into, out]| {
        let [start_m, end_m] = into.span_m;
        let radius_m = (end_m - start_m).min(2.0 * LOOK_M) / into.along.distance(out.along);
        radius_m.max(LOOK_M / 2.0) + 2.0 * (end_m - look_m).max(0.0)
    });
    // Half as hard at the end, so that brakes which lag do not carry it past.
    let end = lane.end_m.map(|end_m| (end_m - ARRIVED_M / 2.0).max(0.0));
    (COMFORT_M_S2 * corners.chain(end).fold(f64::INFINITY, f64::min)).sqrt()
}
