//! Digging. The driver drags the bucket towards the machine through the highest ground that is left
//! round its place, curls it, swings it over a truck's bed or a spoil heap, and tips it.

use super::arm::Arm;
use super::route::Route;
use super::{Controls, FULL, PARKED, Surroundings, Vehicle};
use crate::physics::TICK_S;
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::Serialize;
use std::ops::Range;

/// The bucket's tilt as it enters the ground, as it ends its cut, as it carries and as it tips.
const ENTERING_RAD: f64 = 85.0_f64.to_radians();
const LEAVING_RAD: f64 = 35.0_f64.to_radians();
const CARRYING_RAD: f64 = -8.0_f64.to_radians();
const TIPPING_RAD: f64 = 75.0_f64.to_radians();
const CUT_S: f64 = 3.0;
/// Half the length of a cut, and its depth, in lengths of the bucket.
const CUT_HALF: f64 = 0.75;
const CUT_DEPTH: f64 = 0.45;
/// It works on what is between these shares of its arm's length away, and else moves first.
const WORKING: Range<f64> = 0.55..0.85;
/// A pit's wall is no steeper than this, which tells how deep it can go without undermining itself.
const WALL_SLOPE: f64 = 0.55;
/// It does not travel to a truck that is further off than this many lengths of its arm.
const FURTHEST_TRUCK: f64 = 4.0;
/// Without a truck, the spoil goes this far round to the right from the pit.
const SPOIL_RAD: f64 = 120.0_f64.to_radians();
/// A joint within this angle of where it should be has arrived.
const ARRIVED_RAD: f64 = 0.05;
/// A move that takes longer than this is blocked, and the next one is tried.
const LONGEST_MOVE_S: f64 = 12.0;

#[derive(Clone, Debug, Serialize)]
pub(in crate::vehicle) struct Dig {
    at: DVec2,
    /// The vehicle that it fills.
    load: Option<usize>,
    stage: Stage,
    stage_s: f64,
    /// Its way to where it can reach what it wants.
    travel: Option<Route>,
}

#[derive(Clone, Copy, Debug, Serialize)]
enum Stage {
    /// These two have the middle of the cut, at the height of its floor.
    Reaching(DVec3),
    Cutting(DVec3),
    /// About a wrist that is here.
    Curling(DVec3),
    Swinging,
    Tipping,
    Choosing,
}

impl Dig {
    pub fn new(at: DVec2, load: Option<usize>) -> Self {
        Self { at, load, stage: Stage::Choosing, stage_s: 0.0, travel: None }
    }

    pub fn start_over(&mut self) {
        *self = Self::new(self.at, self.load);
    }

    pub fn controls(&mut self, digger: &Vehicle, around: &Surroundings) -> Controls {
        let Some(arm) = Arm::of(digger) else { return PARKED };
        if let Some(controls) = self.travel.as_mut().and_then(|route| route.pursue(digger, around))
        {
            // It travels with its bucket held clear of the ground.
            let clear_m = arm.base().y + 2.0 * arm.bucket_m();
            let errors_rad =
                arm.errors_rad(arm.wrist().with_y(clear_m.max(arm.wrist().y)), CARRYING_RAD);
            return Controls { joints: arm.keys(errors_rad), ..controls };
        }
        self.travel = None;
        self.stage_s += TICK_S;
        let work = Work { arm: &arm, digger, around };
        let (errors_rad, next) = self.step(&work);
        if let Some(next) = next {
            (self.stage, self.stage_s) = (next, 0.0);
        }
        Controls { joints: arm.keys(errors_rad), ..PARKED }
    }

    /// How far each joint should turn, and the next stage if this one is done.
    fn step(&mut self, work: &Work) -> ([f64; 4], Option<Stage>) {
        let (arm, fill) = (work.arm, work.digger.fill());
        let overdue = self.stage_s > LONGEST_MOVE_S;
        match self.stage {
            Stage::Choosing if fill > FULL / 2.0 => ([0.0; 4], Some(Stage::Swinging)),
            Stage::Choosing => {
                self.travel = work.way_to(self.at);
                let cut = work.next_cut(self.at).filter(|_| self.travel.is_none());
                ([0.0; 4], cut.map(Stage::Reaching))
            }
            Stage::Reaching(cut) => {
                let lip = work.along_cut(cut, 0.0) + DVec3::Y * (CUT_DEPTH * arm.bucket_m() + 0.2);
                let errors_rad = work.swing(arm.wrist_for(lip, ENTERING_RAD), ENTERING_RAD);
                (errors_rad, (arrived(errors_rad) || overdue).then_some(Stage::Cutting(cut)))
            }
            Stage::Cutting(cut) => {
                let share = self.stage_s / CUT_S;
                let tilt_rad = ENTERING_RAD + (LEAVING_RAD - ENTERING_RAD) * share;
                let wrist = arm.wrist_for(work.along_cut(cut, share), tilt_rad);
                let next = (share >= 1.0 || fill > 0.999).then_some(Stage::Curling(arm.wrist()));
                (arm.errors_rad(wrist, tilt_rad), next)
            }
            Stage::Curling(wrist) => {
                let errors_rad =
                    arm.errors_rad(wrist + DVec3::Y * 0.2 * arm.bucket_m(), CARRYING_RAD);
                (errors_rad, (errors_rad[3].abs() < 0.3 || overdue).then_some(Stage::Choosing))
            }
            Stage::Swinging | Stage::Tipping => self.unload(work),
        }
    }

    fn unload(&mut self, work: &Work) -> ([f64; 4], Option<Stage>) {
        let arm = work.arm;
        let Some(target) = self.tipping_place(work) else {
            let waiting =
                arm.wrist().with_y(arm.wrist().y.max(arm.base().y + 2.0 * arm.bucket_m()));
            return (arm.errors_rad(waiting, CARRYING_RAD), Some(Stage::Swinging));
        };
        // The lip is nearer to the machine than the wrist while it pours.
        let out = (target - arm.base()).with_y(0.0).normalize_or_zero();
        let wrist = target + (out * 0.45 + DVec3::Y * 1.2) * arm.bucket_m();
        if let Stage::Tipping = self.stage {
            let done = work.digger.load_m3() == 0.0 || self.stage_s > LONGEST_MOVE_S;
            return (arm.errors_rad(wrist, TIPPING_RAD), done.then_some(Stage::Choosing));
        }
        self.travel = work.way_to(target.xz());
        let errors_rad = work.swing(wrist, CARRYING_RAD);
        (errors_rad, arrived(errors_rad).then_some(Stage::Tipping))
    }

    /// The mouth of the bed, or the top of the spoil heap. None while the truck is away or full.
    fn tipping_place(&self, Work { arm, around, .. }: &Work) -> Option<DVec3> {
        let base = arm.base();
        let Some(truck) = self.load else {
            let way =
                DVec2::from_angle(SPOIL_RAD).rotate((self.at - base.xz()).normalize_or_zero());
            let xz = base.xz() + way * 0.78 * arm.length_m();
            return Some(xz.extend(around.terrain.height(xz)).xzy());
        };
        let bed = around.traffic.get(truck)?.waiting_bed;
        bed.filter(|bed| bed.distance(base) < FURTHEST_TRUCK * arm.length_m())
    }
}

struct Work<'a> {
    arm: &'a Arm<'a>,
    digger: &'a Vehicle,
    around: &'a Surroundings<'a>,
}

impl Work<'_> {
    /// The route to where it can work on a place, unless it can already.
    fn way_to(&self, place: DVec2) -> Option<Route> {
        let (base, length_m) = (self.arm.base().xz(), self.arm.length_m());
        let (way, distance_m) = (place - base).normalize_and_length();
        let way = if distance_m > 0.0 { way } else { self.digger.ahead() };
        let wanted_m =
            distance_m.clamp(WORKING.start * length_m + 1.0, WORKING.end * length_m - 1.0);
        let speed_m_s = 3.0_f64.copysign(distance_m - wanted_m);
        (!WORKING.contains(&(distance_m / length_m)))
            .then(|| Route::through(self.digger, &[place - way * wanted_m], speed_m_s))
    }

    /// It starts at the place itself, and moves to the sides as that gets deep. None once the pit
    /// is as large as it can safely be.
    fn next_cut(&self, at: DVec2) -> Option<DVec3> {
        let (terrain, bucket_m) = (self.around.terrain, self.arm.bucket_m());
        let (out, distance_m) = (at - self.arm.base().xz()).normalize_and_length();
        let room_m = distance_m - self.digger.kind.size_m.z / 2.0 - (CUT_HALF + 0.4) * bucket_m;
        let deepest_m = (room_m * WALL_SLOPE).clamp(0.6 * bucket_m, 2.0 * bucket_m);
        let cut = |widths: f64| {
            let xz = at + out.perp() * widths * self.arm.hold.shape.size.x;
            let (ground_m, lowest_m) =
                (terrain.height(xz), terrain.untouched().height(xz) - deepest_m);
            let floor_m = (ground_m - CUT_DEPTH * bucket_m).max(lowest_m);
            let merit_m = ground_m - lowest_m - 0.6 * widths.abs();
            (ground_m - lowest_m > 0.1 * bucket_m).then_some((merit_m, xz.extend(floor_m).xzy()))
        };
        let cuts = [-1.6, 1.6, -0.8, 0.8, 0.0].into_iter().filter_map(cut);
        cuts.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cut)| cut)
    }

    /// The point that is a `share` of the way through a cut.
    fn along_cut(&self, cut: DVec3, share: f64) -> DVec3 {
        let out = (cut - self.arm.base()).with_y(0.0).normalize_or_zero();
        cut + out * (1.0 - 2.0 * share) * CUT_HALF * self.arm.bucket_m()
    }

    /// The errors on a way to the `wrist` that hits nothing: it rises before it slews far, and
    /// comes down only when it is nearly there.
    fn swing(&self, wrist: DVec3, tilt_rad: f64) -> [f64; 4] {
        let (now, bucket_m) = (self.arm.wrist(), self.arm.bucket_m());
        let errors_rad = self.arm.errors_rad(wrist, tilt_rad);
        let slew_rad = errors_rad[0].abs();
        let lacking_m = wrist.y - now.y;
        if lacking_m < 0.0 {
            let above_m = (-lacking_m).min(0.7 * now.xz().distance(wrist.xz()));
            return self.arm.errors_rad(wrist + DVec3::Y * above_m, tilt_rad);
        }
        let grounded = now.y < self.around.terrain.untouched().height(now.xz()) + 0.6 * bucket_m;
        let held_back = lacking_m > 0.5 * bucket_m && (grounded || slew_rad < 0.8);
        let [slew_rad, boom_rad, stick_rad, wrist_rad] = errors_rad;
        [if held_back { 0.0 } else { slew_rad }, boom_rad, stick_rad, wrist_rad]
    }
}

fn arrived(errors_rad: [f64; 4]) -> bool {
    errors_rad.iter().all(|error_rad| error_rad.abs() < ARRIVED_RAD)
}
