//! From fixes that come late, out of order or not at all, to smooth motion. What is shown is the
//! reckoned pose plus an offset. A new fix changes the offset by just what it changes the
//! reckoning, so nothing jumps; then a critically damped spring draws the offset to nothing.

use super::reckoning::Motion;
use super::{Fix, Reckoning};
use crate::physics::{Pose, TICK_S};
use crate::scenario::KEY_PAIRS;
use crate::vehicle::wrap;
use glam::{DQuat, DVec3, Quat, Vec3};
use serde::Serialize;
use std::sync::Arc;

/// The standard's: 2.4 heartbeats of 5 s.
const TIME_OUT_S: f64 = 12.0;
const HOUR_S: f64 = 3600.0;
/// A fix that seems to have been on its way for longer than this has a clock that says nothing.
const MOST_LATENESS_S: f64 = 1.2;
/// Lateness that lasts is the clocks' drift, and is forgiven over this time.
const FORGIVEN_S: f64 = 4.0;
/// So is a clock that runs slower than this share of ours.
const SLOWEST_CLOCK: f64 = 0.01;
/// The spring leaves a hundredth of an offset after 1.1 s.
const STIFFNESS_PER_S: f32 = 6.0;
/// While an entity waits for its reckoning to catch up, it keeps this share of its speed.
const LEAST_HEADWAY: f32 = 0.2;
/// Below this speed it has no way to keep.
const CRAWL_M_S: f32 = 0.5;
/// An entity that is this far out, beyond what it could have travelled, has been put somewhere else.
const LEAP_M: f64 = 100.0;
const SETTLED_M: f32 = 1e-4;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Course {
    heard: Arc<Heard>,
    offset: Vec3,
    offset_m_s: Vec3,
    twist: Quat,
}

#[derive(Debug, Serialize)]
struct Heard {
    motion: Motion,
    algorithm: u8,
    joints: [[f32; 2]; KEY_PAIRS],
    stamp_s: f64,
    /// When it came, and by how much later than the promptest fixes come.
    time: f64,
    late_s: f64,
}

/// How long after an `earlier` stamp another is, round the hour at which both start again.
fn since_s(earlier_s: f64, stamp_s: f64) -> f64 {
    (stamp_s - earlier_s + HOUR_S / 2.0).rem_euclid(HOUR_S) - HOUR_S / 2.0
}

/// Whether a stamp is from before the `latest`. One from long before is of a sender that has restarted.
pub(super) fn is_overtaken(stamp_s: f64, latest_s: f64) -> bool {
    (-TIME_OUT_S..0.0).contains(&since_s(latest_s, stamp_s))
}

impl Heard {
    fn new(fix: &Fix, before: Option<&Self>, has_brakes: bool, now: f64) -> Self {
        let algorithm = before.map_or(1, |before| before.algorithm);
        let kept = Reckoning { algorithm, ..Reckoning::default() };
        let reckoning = fix.identity.map_or(kept, |(_, reckoning)| reckoning);
        let motion = Motion::of(fix, &reckoning);
        Self {
            motion: if has_brakes { motion.on_brakes() } else { motion },
            algorithm: reckoning.algorithm,
            joints: fix.joints,
            stamp_s: fix.stamp_s,
            time: now,
            late_s: before.map_or(0.0, |before| before.lateness_s(fix.stamp_s, now)),
        }
    }

    /// Of the next fix. The clocks need not agree: only the times between fixes are compared.
    fn lateness_s(&self, stamp_s: f64, now: f64) -> f64 {
        let (ours_s, theirs_s) = (now - self.time, since_s(self.stamp_s, stamp_s));
        let late_s = self.late_s * (-ours_s / FORGIVEN_S).exp() + ours_s - theirs_s;
        let is_credible = theirs_s > SLOWEST_CLOCK * ours_s && late_s < MOST_LATENESS_S;
        if is_credible { late_s.max(0.0) } else { 0.0 }
    }

    fn age_s(&self, now: f64) -> f64 {
        now - self.time + self.late_s
    }
}

impl Course {
    pub fn start(fix: &Fix, has_brakes: bool, now: f64) -> Self {
        Self::exactly(Heard::new(fix, None, has_brakes, now))
    }

    fn exactly(heard: Heard) -> Self {
        let (offset, offset_m_s, twist) = Default::default();
        Self { heard: Arc::new(heard), offset, offset_m_s, twist }
    }

    pub fn correct(&mut self, fix: &Fix, has_brakes: bool, now: f64) {
        let ((shown, shown_m_s), gap_s) = (self.at(now), now - self.heard.time);
        *self = Self::exactly(Heard::new(fix, Some(&self.heard), has_brakes, now));
        let (pose, velocity) = self.at(now);
        let travelled_m = (gap_s + MOST_LATENESS_S) * (shown_m_s.length() + velocity.length());
        if shown.position.distance(pose.position) < LEAP_M + travelled_m {
            self.offset = (shown.position - pose.position).as_vec3();
            self.offset_m_s = (shown_m_s - velocity).as_vec3();
            self.twist = (shown.rotation * pose.rotation.conjugate()).as_quat();
        }
    }

    pub fn stamp_s(&self) -> f64 {
        self.heard.stamp_s
    }

    pub fn has_timed_out(&self, now: f64) -> bool {
        now - self.heard.time > TIME_OUT_S
    }

    fn reckoned(&self, now: f64) -> (Pose, DVec3) {
        self.heard.motion.after(self.heard.age_s(now))
    }

    /// The pose and the velocity to show.
    pub fn at(&self, now: f64) -> (Pose, DVec3) {
        self.offset_from(self.reckoned(now))
    }

    fn offset_from(&self, (pose, velocity): (Pose, DVec3)) -> (Pose, DVec3) {
        let position = pose.position + self.offset.as_dvec3();
        let rotation = DQuat::normalize(self.twist.as_dquat() * pose.rotation);
        (Pose { position, rotation }, velocity + self.offset_m_s.as_dvec3())
    }

    /// Moves on by one tick to `now`, and returns the same as [`Self::at`].
    pub fn tick(&mut self, now: f64) -> (Pose, DVec3) {
        let (reckoned, step_s) = (self.reckoned(now), TICK_S as f32);
        let pull = STIFFNESS_PER_S * (STIFFNESS_PER_S * self.offset + 2.0 * self.offset_m_s);
        self.offset_m_s -= pull * step_s;
        let (ahead, speed_m_s) = reckoned.1.as_vec3().normalize_and_length();
        if speed_m_s > CRAWL_M_S {
            let headway_m_s = speed_m_s + self.offset_m_s.dot(ahead);
            self.offset_m_s += ahead * (LEAST_HEADWAY * speed_m_s - headway_m_s).max(0.0);
        }
        self.offset += self.offset_m_s * step_s;
        self.twist = self.twist.lerp(Quat::IDENTITY, STIFFNESS_PER_S * step_s);
        let left_m = self.offset.length() + self.offset_m_s.length() + self.twist.xyz().length();
        if left_m < SETTLED_M {
            (self.offset, self.offset_m_s, self.twist) = Default::default();
        }
        self.offset_from(reckoned)
    }

    /// Where the joints are reckoned to be.
    pub fn joints_rad(&self, now: f64) -> [f64; KEY_PAIRS] {
        let age_s = self.heard.age_s(now);
        self.heard.joints.map(|[angle, rate]| f64::from(angle) + f64::from(rate) * age_s)
    }

    /// Turns joints a tick's worth towards there.
    pub fn ease_joints(&self, shown_rad: &mut [f64; KEY_PAIRS], now: f64) {
        let share = 2.0 * f64::from(STIFFNESS_PER_S) * TICK_S;
        for (shown, wanted) in shown_rad.iter_mut().zip(self.joints_rad(now)) {
            if *shown != wanted {
                *shown += share * wrap(wanted - *shown);
            }
        }
    }
}
