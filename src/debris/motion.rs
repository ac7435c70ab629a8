//! One tick of a moving fragment. It lands by a few of its corners, on whichever is highest of the
//! ground, a floor and the heap, and it glances off walls as a ball would. Overlap is undone by
//! moving it, never by speeding it up, so nothing gains energy and everything comes to rest.

use super::fragment::{Stage, Tumble};
use super::heap::{Bed, Heap};
use super::{Fragment, Landing};
use crate::building::{Hinge, Town};
use crate::physics::{GRAVITY_M_S2, TICK_S};
use crate::terrain::Terrain;
use glam::{DMat3, DQuat, DVec2, DVec3, Vec3Swizzles};

/// Rubble slides on slopes steeper than the arc tangent of this.
const FRICTION: f64 = 0.75;
const BOUNCE: f64 = 0.2;
/// A slower impact than this neither bounces nor raises dust.
const IMPACT_M_S: f64 = 2.5;
/// The fastest that a fragment climbs out of what has settled around it.
const CLIMB_M_S: f64 = 3.0;
/// A fragment may settle while it overlaps by this much.
const OVERLAP_M: f64 = 0.04;
const SLOW_M_S: f64 = 0.3;
const SLOW_TICKS: u16 = 4;
/// Rubble interlocks: the drag on a fragment grows while it touches, and stops it in this long.
const LOCKING_TICKS: f64 = 150.0;
/// The parts of its speed that a fragment loses each second, for each metre a second of it.
const AIR_DRAG_PER_M: f64 = 0.012;
const WATER_DRAG_PER_M: f64 = 2.5;
/// Masonry that a ray meets with its normal at least this upright can be lain on.
const LEVEL: f64 = 0.6;

pub struct Scene<'a> {
    pub terrain: &'a Terrain,
    pub town: &'a Town,
    pub heap: &'a Heap,
    pub sea_m: Option<f64>,
}

pub enum Outcome {
    Landed(Landing),
    /// It is ready to settle.
    Still(Bed),
}

/// All that one fragment can land on.
struct Underfoot<'a> {
    scene: &'a Scene<'a>,
    /// The fragment's centre.
    from: DVec3,
    /// A point of the masonry under it, and the normal there.
    floor: Option<(DVec3, DVec3)>,
}

impl Underfoot<'_> {
    #[inline]
    fn top(&self, xz: DVec2) -> (f64, Bed) {
        let mut top = (self.scene.terrain.height(xz), Bed::Ground);
        if let Some((point, normal)) = self.floor {
            let floor_m = point.y - (xz - point.xz()).dot(normal.xz()) / normal.y;
            if floor_m > top.0 {
                top = (floor_m, Bed::masonry(point.y));
            }
        }
        self.scene.heap.top(xz, self.from.y).filter(|heap| heap.0 > top.0).unwrap_or(top)
    }

    /// The lie of it all, over a span on each side of the fragment.
    fn normal(&self, span_m: f64) -> DVec3 {
        let height = |offset: DVec2| self.top(self.from.xz() + offset * span_m).0;
        let fall =
            DVec2::new(height(-DVec2::X) - height(DVec2::X), height(-DVec2::Y) - height(DVec2::Y));
        (fall / (2.0 * span_m)).clamp_length_max(1.5).extend(1.0).xzy().normalize()
    }
}

/// How a fragment lies on what is under it.
struct Seat {
    overlap_m: f64,
    bed: Bed,
    impact_m_s: f64,
}

impl Fragment {
    pub(super) fn step(&mut self, scene: &Scene) -> Option<Outcome> {
        match &self.stage {
            Stage::Settled(_) => None,
            Stage::Hinged(hinge) => {
                self.swing(**hinge, scene);
                None
            }
            &Stage::Loose(tumble) => self.tumble(tumble, scene),
        }
    }

    fn swing(&mut self, mut hinge: Hinge, scene: &Scene) {
        hinge.rate_rad_s += hinge.pull_rad_s2 * hinge.lean_rad.sin() * TICK_S;
        hinge.lean_rad += hinge.rate_rad_s * TICK_S;
        let turn = DQuat::from_axis_angle(hinge.axis, hinge.rate_rad_s * TICK_S);
        let (body, radius_m) = (&mut self.body, f64::from(self.shape.radius_m()));
        let arm = turn * (body.pose.position - hinge.pivot);
        let spin = hinge.axis * hinge.rate_rad_s;
        (body.pose.position, body.pose.rotation) = (hinge.pivot + arm, turn * body.pose.rotation);
        body.velocity = spin.cross(arm);
        let position = body.pose.position;
        let grounded = position.y - radius_m < scene.terrain.height(position.xz());
        if hinge.lean_rad > hinge.parts_at_rad
            || grounded
            || scene.town.touch(position, 0.0).is_some()
        {
            // It kept the small random spin that it broke with, for this moment.
            body.velocity += body.spin * 0.5;
            body.spin += spin;
            self.stage = Stage::Loose(Tumble::default());
        } else if let Stage::Hinged(kept) = &mut self.stage {
            **kept = hinge;
        }
    }

    fn tumble(&mut self, mut tumble: Tumble, scene: &Scene) -> Option<Outcome> {
        let is_wet = |position: DVec3| scene.sea_m.is_some_and(|sea_m| position.y < sea_m);
        let was_wet = is_wet(self.body.pose.position);
        let drag_per_m = if was_wet { WATER_DRAG_PER_M } else { AIR_DRAG_PER_M };
        self.body.velocity.y -= GRAVITY_M_S2 * TICK_S;
        let speed_m_s = self.body.velocity.length();
        let kept = 1.0 / (1.0 + drag_per_m * speed_m_s * TICK_S);
        self.body.velocity *= kept;
        self.body.spin *= kept;

        let floor = self.meet_masonry(scene.town);
        let seat = self.land(&Underfoot { scene, from: self.body.pose.position, floor });
        if seat.is_some() {
            tumble.touching = tumble.touching.saturating_add(1);
            let free = (1.0 - (f64::from(tumble.touching) / LOCKING_TICKS).powi(2)).max(0.2);
            self.body.velocity *= DVec3::new(free, 1.0, free);
            self.body.spin *= 0.96 * free;
        }
        self.body.advance(TICK_S);
        let pace_m_s =
            self.body.velocity.length() + 0.5 * self.body.spin.length() * self.radius_m();
        tumble.slow = if pace_m_s < SLOW_M_S { tumble.slow.saturating_add(1) } else { 0 };
        self.stage = Stage::Loose(tumble);

        if !was_wet && is_wet(self.body.pose.position) {
            return Some(self.landing(speed_m_s, true));
        }
        let seat = seat?;
        if seat.impact_m_s > IMPACT_M_S && !was_wet {
            return Some(self.landing(seat.impact_m_s, false));
        }
        let still = tumble.slow >= SLOW_TICKS || f64::from(tumble.touching) > LOCKING_TICKS;
        (still && seat.overlap_m < OVERLAP_M).then_some(Outcome::Still(seat.bed))
    }

    fn landing(&self, speed_m_s: f64, in_water: bool) -> Outcome {
        let (position, size_m) = (self.body.pose.position, self.shape.size_m().max_element());
        Outcome::Landed(Landing { position, size_m, speed_m_s: speed_m_s as f32, in_water })
    }

    /// Glances off walls, and returns the floor under the fragment if one is within its reach.
    fn meet_masonry(&mut self, town: &Town) -> Option<(DVec3, DVec3)> {
        let (radius_m, position) = (self.radius_m(), self.body.pose.position);
        let (way, speed_m_s) = self.body.velocity.normalize_and_length();
        let travel_m = speed_m_s * TICK_S;
        if !town.is_near(position, radius_m + travel_m) {
            return None;
        }
        let core_m = (0.4 * radius_m).min(f64::from(self.shape.thickness_m()) / 2.0).max(0.03);
        let body = &mut self.body;
        let mut glance = |normal: DVec3| {
            let into_m_s = -body.velocity.dot(normal);
            if into_m_s > 0.0 {
                let kept = if into_m_s > IMPACT_M_S { 0.6 } else { 1.0 };
                body.velocity = (body.velocity + normal * into_m_s * (1.0 + BOUNCE)) * kept;
            }
        };
        if travel_m > core_m
            && let Some(hit) = town.cast(position, way, travel_m + core_m)
            && hit.normal.y < LEVEL
        {
            glance(hit.normal);
        }
        if let Some(contact) = town.touch(position, core_m) {
            glance(contact.normal);
            self.body.pose.position += contact.normal * contact.depth_m.min(CLIMB_M_S * TICK_S);
        }
        let hit = town.cast(position, DVec3::NEG_Y, radius_m + travel_m)?;
        (hit.normal.y > LEVEL && hit.distance_m > 0.0)
            .then_some((position - DVec3::Y * hit.distance_m, hit.normal))
    }

    /// The arms from its centre to the points that it lands by.
    fn arms(&self) -> impl Iterator<Item = DVec3> {
        let rotation = DMat3::from_quat(self.body.pose.rotation);
        self.shape.probes().iter().map(move |probe| rotation * probe.as_dvec3())
    }

    /// Stops the corners that would pass into what is under them during this tick.
    fn land(&mut self, under: &Underfoot) -> Option<Seat> {
        let (position, scene) = (self.body.pose.position, under.scene);
        let reach_m = self.radius_m() + self.body.velocity.length() * TICK_S;
        let ground_m = scene.terrain.height(position.xz());
        if under.floor.is_none()
            && position.y - ground_m > 1.5 * reach_m
            && !scene.heap.reaches(position, reach_m)
        {
            return None;
        }
        let mut corners = [(DVec3::ZERO, 0.0); 8];
        let (mut count, mut deepest) = (0, (f64::MIN, Bed::Ground));
        for arm in self.arms().filter(|arm| arm.y < 0.3 * reach_m) {
            let (top_m, bed) = under.top((position + arm).xz());
            let gap_m = position.y + arm.y - top_m;
            if gap_m < 0.02 - self.body.velocity_at(arm).y.min(0.0) * TICK_S
                && count < corners.len()
            {
                corners[count] = (arm, gap_m);
                count += 1;
                deepest = if -gap_m > deepest.0 { (-gap_m, bed) } else { deepest };
            }
        }
        if count == 0 {
            return None;
        }
        let normal = under.normal(0.25 + 0.6 * self.radius_m());
        let impact_m_s = -self.body.velocity.dot(normal);
        let rebound_m_s = if impact_m_s > IMPACT_M_S { BOUNCE * impact_m_s } else { 0.0 };
        for &(arm, gap_m) in corners[..count].iter().chain(corners[..count].iter().rev()) {
            let leave_m_s = rebound_m_s - gap_m.max(0.0) * normal.y / TICK_S;
            self.body.meet(arm, normal, leave_m_s, FRICTION);
        }
        let (overlap_m, bed) = deepest;
        self.body.pose.position +=
            normal * (0.6 * (overlap_m - 0.01)).clamp(0.0, CLIMB_M_S * TICK_S);
        // Nothing is ever left under the ground, however suddenly that has risen.
        self.body.pose.position.y = self.body.pose.position.y.max(ground_m);
        Some(Seat { overlap_m, bed, impact_m_s })
    }

    pub(super) fn is_clear_of(&self, heap: &Heap) -> bool {
        let centre = self.body.pose.position;
        self.arms().filter(|arm| arm.y < 0.0).map(|arm| centre + arm).all(|corner| {
            heap.top(corner.xz(), centre.y)
                .is_none_or(|(top_m, _)| top_m - corner.y < 2.0 * OVERLAP_M)
        })
    }
}
