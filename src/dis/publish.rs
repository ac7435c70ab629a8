//! When our vehicles and explosions go out. We reckon each vehicle on from its last PDU as the others
//! do, and send another when it strays from there, changes its looks, or has been quiet for long.

use super::Membership;
use crate::geo::Georeference;
use crate::physics::Pose;
use crate::remote::{
    Appearance, Count, EntityId, Fix, Force, Identity, Marking, Motion, OUR_BODY_FROM_DIS,
    Reckoning,
};
use crate::scenario::EntityType;
use crate::vehicle::{Vehicle, wrap};
use crate::world::State;
use bytes::BytesMut;
use glam::{DVec3, Vec3Swizzles};

/// The standard's.
const HEARTBEAT_S: f64 = 5.0;
const TILT_RAD: f64 = 3.0_f64.to_radians();
/// The standard's 1 m and 3° would show as tracks that wander.
const STRAY_M: f64 = 0.05;
const TURN_RAD: f64 = 0.4_f64.to_radians();
/// It turns at a steady rate, and keeps its velocity.
const RPW: u8 = 3;

pub struct Publisher {
    membership: Membership,
    /// For each vehicle, what it is and what was last said of it.
    vehicles: Vec<(EntityType, Option<Fix>)>,
    /// How many blasts have been seen, and how many of those were others'.
    blasts: usize,
    detonations: u64,
    event: u16,
}

impl Publisher {
    pub fn new(membership: Membership, state: &State) -> Self {
        let specs = state.scenario.vehicles.iter();
        Self {
            membership,
            vehicles: specs.map(|spec| (state.scenario.dis.type_of(spec), None)).collect(),
            blasts: state.blasts.len() - state.recent_blasts(0.0).len(),
            detonations: state.remotes.tally[Count::Detonations],
            event: 0,
        }
    }

    /// Has every vehicle sent at the next tick.
    pub fn repeat(&mut self) {
        self.vehicles.iter_mut().for_each(|(_, sent)| *sent = None);
    }

    /// Those that are due. `appearance` is added to each one's own.
    pub fn entity_states(
        &mut self,
        state: &State,
        on: &Georeference,
        appearance: u32,
        stamp_s: f64,
    ) -> Vec<BytesMut> {
        let Membership { site, application, .. } = self.membership;
        let mut pdus = Vec::new();
        for ((vehicle, (entity_type, sent)), number) in
            state.vehicles.iter().zip(&mut self.vehicles).zip(1..)
        {
            let angles_rad = vehicle.keyed_angles_rad();
            let mut fix = Fix {
                id: EntityId([site, application, number]),
                stamp_s,
                appearance: Appearance(appearance | appearance_of(vehicle)),
                pose: Pose { position: vehicle.position(), ..vehicle.pose() },
                velocity: vehicle.velocity(),
                joints: angles_rad.map(|angle| [angle.unwrap_or_default() as f32, 0.0]),
                ..Fix::default()
            };
            if sent.as_ref().is_none_or(|sent| is_due(sent, &fix))
                && let Some((earth_centred, world_from_earth)) = on.to_earth(fix.pose.position)
            {
                fix.identity = Some(identity_of(vehicle, *entity_type));
                fix.velocity = world_from_earth.conjugate() * fix.velocity;
                fix.world_from_earth = world_from_earth;
                let joints = angles_rad.map(|angle| angle.is_some());
                pdus.push(self.membership.entity_state(&fix, earth_centred, joints));
                *sent = Some(fix);
            }
        }
        pdus
    }

    /// Of our own blasts in the last tick. The others' come after them.
    pub fn detonations(&mut self, state: &State, on: &Georeference, stamp_s: f64) -> Vec<BytesMut> {
        let detonations = state.remotes.tally[Count::Detonations];
        let theirs = detonations.saturating_sub(self.detonations) as usize;
        let ours = state.blasts.get(self.blasts..state.blasts.len().saturating_sub(theirs));
        (self.blasts, self.detonations) = (state.blasts.len(), detonations);
        let pdu = |blast| {
            self.event = self.event % u16::MAX + 1;
            self.membership.detonation(blast, self.event, on, stamp_s)
        };
        ours.into_iter().flatten().filter_map(pdu).collect()
    }
}

fn appearance_of(vehicle: &Vehicle) -> u32 {
    let destroyed = u32::from(Appearance::DESTROYED) << Appearance::DAMAGE_SHIFT;
    let wreck = destroyed | Appearance::SMOKING | Appearance::FLAMING;
    if vehicle.wrecked_at().is_some() { wreck } else { Appearance::POWERED }
}

fn identity_of(vehicle: &Vehicle, entity_type: EntityType) -> (Identity, Reckoning) {
    let marking = Marking::new(vehicle.name().as_bytes());
    // Only the yaw lasts: the springs undo the rest before it is worth sending.
    let yaw = DVec3::Y * vehicle.spin().y;
    let spin = (vehicle.pose().rotation * OUR_BODY_FROM_DIS).conjugate() * yaw;
    let reckoning = Reckoning { algorithm: RPW, spin, ..Reckoning::default() };
    (Identity { marking, force: Force::Friendly, entity_type }, reckoning)
}

fn is_due(sent: &Fix, now: &Fix) -> bool {
    let age_s = now.stamp_s - sent.stamp_s;
    let (_, reckoning) = sent.identity.unwrap_or_default();
    let (reckoned, _) = Motion::of(sent, &reckoning).after(age_s);
    let [was, is] = [reckoned, now.pose].map(|pose| (pose.rotation * DVec3::NEG_Z).xz());
    let mut joints = sent.joints.iter().zip(now.joints);
    age_s >= HEARTBEAT_S
        || sent.appearance != now.appearance
        || (now.velocity == DVec3::ZERO && sent.velocity != DVec3::ZERO)
        || reckoned.position.distance(now.pose.position) > STRAY_M
        || was.perp_dot(is).atan2(was.dot(is)).abs() > TURN_RAD
        || reckoned.rotation.angle_between(now.pose.rotation) > TILT_RAD
        || joints.any(|(sent, now)| wrap((sent[0] - now[0]).into()).abs() > TURN_RAD)
}
