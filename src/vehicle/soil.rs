//! Carrying soil. A bucket whose lip moves through the ground takes what it cuts; any hold that is
//! tilted pours; and what is poured lands in the bed under it, or else on the ground. Every volume
//! that one of them gains is the volume that another has lost.

use super::Vehicle;
use super::kind::{CLODS, Hold};
use crate::physics::{Body, GRAVITY_M_S2, Pose, TICK_S};
use crate::random;
use crate::terrain::{Scoop, Terrain};
use glam::{DQuat, DVec3, Vec3Swizzles};
use serde::Serialize;

/// Soil is moved once in so many ticks, as each move reshapes a whole pit or heap.
pub const SOIL_TICKS: u64 = 4;
const SOIL_S: f64 = SOIL_TICKS as f64 * TICK_S;
const SOIL_KG_M3: f64 = 1600.0;
/// A hold starts to pour at the first of these tilts, and keeps nothing at the second.
const POURING_RAD: [f64; 2] = [20.0_f64.to_radians(), 38.0_f64.to_radians()];
/// The thickness of the slice that a bucket cuts, in its widths.
const SLICE: f64 = 0.42;
/// The most that pours over each metre of a lip.
const POURING_M2_S: f64 = 0.9;
/// The ground keeps soil in a bucket whose lip is this near it.
const BACKED_M: f64 = 0.3;
/// A bed is heaped to this many times its capacity before it spills.
const HEAPED: f64 = 1.2;
/// Soil that misses a bed by no more than this still falls in.
const CATCH_M: f64 = 0.2;
/// Less than the ground can tell.
const SPOONFUL_M3: f64 = 1e-4;
/// The mound covers the floor once the hold is this full.
const COVERED: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Load {
    pub volume_m3: f64,
    /// Where the lip was when soil was last moved.
    pub lip: Option<DVec3>,
    pub pour: Option<Pour>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Pour {
    /// When it began, and when soil last left the lip, by [`Vehicle::running_s`].
    pub span_s: [f64; 2],
    pub fall_m: f64,
}

/// Where soil has been cut, and where it has landed.
#[derive(Default)]
pub struct Moved {
    pub cuts: Vec<DVec3>,
    pub landings: Vec<DVec3>,
}

/// Digs and pours. Call it once in [`SOIL_TICKS`].
pub fn move_soil(vehicles: &mut [Vehicle], terrain: &mut Terrain) -> Moved {
    let mut moved = Moved::default();
    for index in 0..vehicles.len() {
        let Some(lip) = vehicles[index].lip() else { continue };
        if vehicles[index].cut(lip, terrain) {
            moved.cuts.push(lip);
        }
        let ground_m = terrain.height(lip.xz());
        let poured_m3 = vehicles[index].overflow_m3(lip.y - ground_m);
        if poured_m3 < SPOONFUL_M3 {
            continue;
        }
        let mut others = vehicles.iter_mut().enumerate().filter(|(other, _)| *other != index);
        let caught = others.find_map(|(_, other)| other.catch(lip, poured_m3));
        let (landed_m3, landing_m) = caught.map_or_else(
            || (terrain.tip(lip.xz(), poured_m3), ground_m),
            |top_m| (poured_m3, top_m),
        );
        vehicles[index].poured(landed_m3, lip.y - landing_m);
        moved.landings.push(lip.with_y(landing_m));
    }
    moved
}

impl Vehicle {
    /// The soil that it carries.
    pub fn load_m3(&self) -> f64 {
        self.load.volume_m3
    }

    /// As a share of its capacity.
    pub(super) fn fill(&self) -> f64 {
        self.kind.hold.as_ref().map_or(0.0, |hold| self.load.volume_m3 / hold.shape.capacity)
    }

    pub(super) fn lip(&self) -> Option<DVec3> {
        self.kind.hold.as_ref().map(|hold| self.frame(hold.frame).point(hold.shape.lip))
    }

    /// The middle of the mouth of its bed.
    pub(super) fn bed_mouth(&self) -> Option<DVec3> {
        let Hold { frame, shape, .. } = self.kind.hold.as_ref().filter(|hold| !hold.shape.digs)?;
        Some(self.frame(*frame).point(shape.floor + shape.up * shape.size.y))
    }

    /// How far its hold is tipped towards its lip.
    pub(super) fn tilt_rad(&self, hold: &Hold) -> f64 {
        let rotation = self.frame(hold.frame).rotation;
        (-(rotation * hold.out).y).atan2((rotation * hold.shape.up).y)
    }

    /// Whether it has cut any.
    fn cut(&mut self, lip: DVec3, terrain: &mut Terrain) -> bool {
        let Some(shape) = self.kind.hold.as_ref().map(|hold| &hold.shape) else { return false };
        let from = self.load.lip.replace(lip).unwrap_or(lip);
        let (width_m, room_m3) = (shape.size.x, shape.capacity - self.load.volume_m3);
        let most_m3 = room_m3.min(from.distance(lip) * width_m * width_m * SLICE);
        // A lip that has jumped, as when the vehicle is set upright, has swept nothing.
        let swept = from.distance(lip) < width_m;
        let cuts = shape.digs && swept && most_m3 > SPOONFUL_M3 && lip.y < terrain.height(lip.xz());
        if cuts {
            let scoop = Scoop { from: from.xz(), to: lip.xz(), width_m, floor_m: lip.y, most_m3 };
            self.add_soil(terrain.scoop(&scoop));
        }
        cuts
    }

    /// What pours out just now, with the lip at this height over the ground.
    fn overflow_m3(&self, clearance_m: f64) -> f64 {
        let Some(hold) = &self.kind.hold else { return 0.0 };
        if self.load.volume_m3 == 0.0 || hold.shape.digs && clearance_m < BACKED_M {
            return 0.0;
        }
        let ([first_rad, last_rad], tilt_rad) = (POURING_RAD, self.tilt_rad(hold));
        // Tipped the other way, it holds until it is on its side.
        let tilt_rad = tilt_rad.max(-tilt_rad - last_rad);
        let kept = HEAPED * ((last_rad - tilt_rad) / (last_rad - first_rad)).max(0.0);
        let most_m3 = POURING_M2_S * hold.shape.size.x * SOIL_S;
        (self.load.volume_m3 - kept * hold.shape.capacity).min(most_m3)
    }

    /// Takes soil that falls `from` a point, if that is over its bed and there is room. Returns
    /// the height at which it lands.
    fn catch(&mut self, from: DVec3, volume_m3: f64) -> Option<f64> {
        let (mouth, Hold { frame, shape, .. }) = (self.bed_mouth()?, self.kind.hold.as_ref()?);
        let offset = self.frame(*frame).rotation.conjugate() * (from.with_y(mouth.y) - mouth);
        let over = offset.xz().abs().cmplt(shape.size.xz() / 2.0 + CATCH_M).all();
        let fits = self.load.volume_m3 + volume_m3 <= HEAPED * shape.capacity;
        let landing_m = mouth.y - shape.size.y * (1.0 - self.fill());
        (over && fits && from.y > mouth.y - shape.size.y).then(|| {
            self.add_soil(volume_m3);
            landing_m
        })
    }

    /// Whether soil has left its lip within the last second.
    pub(super) fn is_pouring(&self) -> bool {
        self.load.pour.is_some_and(|pour| self.running_s - pour.span_s[1] < 1.0)
    }

    fn poured(&mut self, volume_m3: f64, fall_m: f64) {
        self.add_soil(-volume_m3);
        let going_on = self.load.pour.filter(|_| self.is_pouring());
        let began_s = going_on.map_or(self.running_s, |pour| pour.span_s[0]);
        let span_s = [began_s, self.running_s + SOIL_S];
        self.load.pour = Some(Pour { span_s, fall_m: fall_m.max(0.1) });
    }

    pub(super) fn add_soil(&mut self, volume_m3: f64) {
        let total_m3 = self.load.volume_m3 + volume_m3;
        self.load.volume_m3 =
            if volume_m3 < 0.0 && total_m3 < SPOONFUL_M3 { 0.0 } else { total_m3 };
        let mass_kg = self.kind.mass_kg + SOIL_KG_M3 * self.load.volume_m3;
        let Body { velocity, spin, pose, .. } = self.body;
        self.body = Body { velocity, spin, ..Body::like_box(pose, mass_kg, self.kind.size_m) };
    }

    pub(super) fn load_scale(&self) -> f64 {
        (self.fill() / COVERED).min(1.0).cbrt()
    }

    /// As it dwindles in a tilted hold, the mound slides towards the lip.
    pub(super) fn load_pose(&self, frames: &[Pose]) -> Pose {
        let Some(hold @ Hold { frame, shape, out }) = &self.kind.hold else { return frames[0] };
        let rise_m =
            ((self.fill() - COVERED) / (1.0 - COVERED)).clamp(0.0, 1.1) * 0.88 * shape.size.y;
        let sliding = (self.tilt_rad(hold) / POURING_RAD[0]).clamp(0.0, 1.0);
        let slid_m = sliding * (1.0 - self.load_scale()) * shape.size.z / 2.0;
        let frame = frames[frame.0];
        Pose { position: frame.point(shape.floor + shape.up * rise_m + out * slid_m), ..frame }
    }

    /// How far through its fall a clod is, from 0 to 1, and how far that fall is. Each falls again
    /// and again, for as long as soil leaves the lip.
    fn clod_fall(&self, index: usize) -> Option<(f64, f64)> {
        const ROUND_S: f64 = 0.6;
        let Pour { span_s: [first_s, last_s], fall_m } = self.load.pour?;
        let age_s = (self.running_s + ROUND_S * index as f64 / CLODS as f64) % ROUND_S;
        let share = age_s / (2.0 * fall_m / GRAVITY_M_S2).sqrt().min(ROUND_S);
        (first_s..last_s).contains(&(self.running_s - age_s)).then_some((share.min(1.0), fall_m))
    }

    /// It grows from nothing and shrinks to nothing, so its way back up is not seen.
    pub(super) fn clod_scale(&self, index: usize) -> f64 {
        self.clod_fall(index).map_or(0.0, |(share, _)| (8.0 * share.min(1.0 - share)).min(1.0))
    }

    pub(super) fn clod_pose(&self, index: usize, frames: &[Pose]) -> Pose {
        let Some(Hold { frame, shape, out }) = &self.kind.hold else { return frames[0] };
        let (share, fall_m) = self.clod_fall(index).unwrap_or_default();
        let chance = DVec3::from([0, 1, 2].map(|k| random::white(2, index as i64, k).into()));
        let across = shape.up.cross(*out) * chance.x * 0.42 * shape.size.x;
        let thrown = out * (share * (0.3 + 0.25 * chance.y) - 0.1);
        Pose {
            position: frames[frame.0].point(shape.lip + across + thrown)
                - DVec3::Y * fall_m * share * share,
            rotation: DQuat::from_scaled_axis(chance * (3.0 + 4.0 * share)),
        }
    }
}
