//! Hauling. At either end the truck swings off its line and backs in, as real ones do, so it never
//! has to turn beside the digger or drive over its heap, and always leaves straight ahead.

use super::route::Route;
use super::{Controls, FULL, PARKED, Surroundings, Vehicle, is_lowered};
use crate::physics::TICK_S;
use glam::{DVec2, Vec3Swizzles};
use serde::Serialize;

const HAULING_M_S: f64 = 9.0;
const BACKING_M_S: f64 = 3.5;
/// It swings off its line this many turning radii before the end, and goes so many to the side.
const SWING_BEFORE: f64 = 3.0;
const SWING_ASIDE: f64 = 2.0;
/// A truck that starts this near the place of loading is there.
const THERE_M: f64 = 3.0;
/// A full truck waits this long for the bucket to clear it.
const CLEARING_S: f64 = 2.0;
/// It stops backing when the ground under its tailgate has been heaped this high.
const HEAP_M: f64 = 0.5;
/// It creeps forward while it tips, so that the heap does not bury its wheels.
const CREEP_M_S: f64 = 0.7;
/// Its loads are tipped in a row, at so many widths from the place that was named.
const ROW: [f64; 5] = [0.0, 0.6, -0.6, 1.2, -1.2];

#[derive(Clone, Debug, Serialize)]
pub(in crate::vehicle) struct Haul {
    from: DVec2,
    to: DVec2,
    pub(super) stage: Stage,
    pub loads: u32,
}

#[derive(Clone, Debug, Serialize)]
pub(super) enum Stage {
    Starting,
    /// It has been full for so long.
    Loading(f64),
    /// The route forward, and the points that it then backs through.
    Driving(Route, [DVec2; 2]),
    Backing(Route),
    Tipping,
    Lowering,
}

impl Haul {
    pub fn new(from: DVec2, to: DVec2) -> Self {
        Self { from, to, stage: Stage::Starting, loads: 0 }
    }

    pub fn is_loading(&self) -> bool {
        matches!(self.stage, Stage::Loading(_))
    }

    pub fn controls(&mut self, truck: &Vehicle, around: &Surroundings) -> Controls {
        let laden = is_laden(truck);
        let raising = |way: f64| Controls { joints: bed_keys(truck, way), ..PARKED };
        self.stage = match &mut self.stage {
            Stage::Starting if truck.position().xz().distance(self.from) < THERE_M => {
                Stage::Loading(0.0)
            }
            Stage::Starting => self.trip(truck, around),
            Stage::Loading(full_s) if *full_s > CLEARING_S => self.trip(truck, around),
            Stage::Loading(full_s) => {
                *full_s += if truck.fill() < FULL { 0.0 } else { TICK_S };
                return PARKED;
            }
            Stage::Driving(route, back) => match route.pursue(truck, around) {
                Some(controls) => return controls,
                None => Stage::Backing(Route::through(truck, back, -BACKING_M_S)),
            },
            Stage::Backing(route) => match route.pursue(truck, around) {
                Some(controls) if !(laden && has_reached_heap(truck, around)) => return controls,
                _ if laden => Stage::Tipping,
                _ => Stage::Loading(0.0),
            },
            // On a steep slope some soil may stay in, and is taken back.
            Stage::Tipping if truck.load_m3() > 0.0 && !truck.is_pouring() && !is_raised(truck) => {
                return raising(1.0);
            }
            Stage::Tipping if truck.load_m3() > 0.0 && truck.is_pouring() => {
                let throttle = (CREEP_M_S - truck.speed_m_s()).max(0.0);
                return Controls { throttle, brake: 0.0, ..raising(1.0) };
            }
            Stage::Tipping => {
                self.loads += 1;
                Stage::Lowering
            }
            Stage::Lowering if !is_lowered(truck) => return raising(-1.0),
            Stage::Lowering => self.trip(truck, around),
        };
        PARKED
    }

    /// To the heap if it is laden, and else to the digger.
    fn trip(&self, truck: &Vehicle, around: &Surroundings) -> Stage {
        let haul = (self.to - self.from).normalize_or(truck.ahead());
        let (end, out) = match truck.lip().filter(|_| is_laden(truck)) {
            Some(lip) => {
                let tail_m = lip.xz().distance(truck.position().xz());
                let aside_m = ROW[self.loads as usize % ROW.len()] * truck.kind.size_m.x;
                (self.to - haul * tail_m + haul.perp() * aside_m, -haul)
            }
            None => (self.from, haul),
        };
        let radius_m = truck.turning_radius_m().max(truck.kind.size_m.z / 2.0);
        let corner = end + out * SWING_BEFORE * radius_m;
        let sides = [1.0, -1.0].map(|side| corner + side * out.perp() * SWING_ASIDE * radius_m);
        let [first, second] = sides.map(|side| hindrance_m(corner, side, truck, around));
        let aside = sides[usize::from(second < first)];
        // On a short haul it is past the corner already.
        let passed =
            (truck.position().xz() - corner).dot(out) < 0.0 && truck.ahead().dot(out) < 0.0;
        let forward = &[corner, aside][usize::from(passed)..];
        Stage::Driving(Route::through(truck, forward, HAULING_M_S), [corner, end])
    }
}

/// The keys that raise its bed, or lower it for a `way` of -1.
fn bed_keys(truck: &Vehicle, way: f64) -> [f64; 4] {
    std::array::from_fn(|pair| match truck.kind.keyed_joint(pair).map(|joint| joint.limits_rad) {
        Some([least, most]) if way > 0.0 => (most + least).signum(),
        Some(_) => (-30.0 * truck.joints.angles_rad[pair]).clamp(-1.0, 1.0),
        None => 0.0,
    })
}

fn is_laden(truck: &Vehicle) -> bool {
    truck.fill() > FULL / 2.0
}

fn is_raised(truck: &Vehicle) -> bool {
    truck.joints.angles_rad.iter().enumerate().any(|(pair, angle_rad)| {
        let joint = truck.kind.keyed_joint(pair);
        *angle_rad != 0.0 && joint.is_some_and(|joint| joint.limits_rad.contains(angle_rad))
    })
}

fn has_reached_heap(truck: &Vehicle, around: &Surroundings) -> bool {
    let terrain = around.terrain;
    truck
        .lip()
        .is_some_and(|lip| terrain.height(lip.xz()) - terrain.untouched().height(lip.xz()) > HEAP_M)
}

/// How hard it would be to drive from one place to another: the climb, and more for what blocks it.
fn hindrance_m(from: DVec2, to: DVec2, truck: &Vehicle, around: &Surroundings) -> f64 {
    const BLOCKED_M: f64 = 100.0;
    let (kind, start_m) = (&truck.kind, around.terrain.height(from));
    let at = |k: u32| {
        let xz = from.lerp(to, f64::from(k) / 6.0);
        let ground_m = around.terrain.height(xz);
        let blocked = (around.obstacle)(xz.extend(ground_m + kind.size_m.y).xzy(), kind.size_m.x)
            .is_some()
            || !around.terrain.grid().holds(xz)
            || !kind.can_go(ground_m, around);
        (ground_m - start_m).abs().floor() + if blocked { BLOCKED_M } else { 0.0 }
    };
    (1..=8).map(at).sum()
}
