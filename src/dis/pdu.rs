//! What the PDUs that we use say, still in the Earth's axes. `dis-rs` reads their fields.

use super::split::Pdu;
use crate::geo::Geodetic;
use crate::physics::Pose;
use crate::remote::{
    Appearance, Count, EntityId, Fix, Force, Identity, Marking, OUR_BODY_FROM_DIS, Reckoning,
    Struck,
};
use crate::scenario::{EntityType, KEY_PAIRS};
use dis_rs::detonation::model::{Detonation as DetonationBody, DetonationDescriptor};
use dis_rs::model::{self as wire, PduBody, VariableParameter};
use glam::{DQuat, DVec3, EulerRot};
use std::ops::Range;

/// The units of a time stamp in a second. Its lowest bit says whether the clock is true.
pub const STAMPS_PER_S: f64 = (1_u64 << 32) as f64 / 3600.0;
/// The articulated part that stands for each of our joints, as its class, the metric of its angle
/// and which way that counts. They are the first turret's azimuth and the first three guns'
/// elevations. The metric of a rate is the next.
pub const JOINTS: [(u32, u32, f32); KEY_PAIRS] =
    [(4096, 11, -1.0), (4416, 13, 1.0), (4448, 13, 1.0), (4480, 13, 1.0)];
/// Nothing near the Earth is faster than this in m/s, or accelerates harder in m/s² or spins faster.
const FASTEST: f64 = 20_000.0;
/// Where an Entity State has its marking, which `dis-rs` would cut at its last letter or digit.
const MARKING: Range<usize> = 129..140;
/// The type of the record of our own that a Detonation ends with, and its first bytes.
pub const SIGNATURE: (u8, [u8; 3]) = (255, *b"SND");

pub enum Message {
    /// The fix's pose has the Earth's axes, and is at the place.
    State(Geodetic, Fix),
    Fire {
        place: Geodetic,
        firer: EntityId,
        velocity: DVec3,
    },
    Detonation(Detonation),
}

pub struct Detonation {
    pub place: Geodetic,
    /// The site and the application that sent it, and their number for it.
    pub event: [u16; 3],
    /// None for a dud or a miss.
    pub struck: Option<Struck>,
    pub munition: (EntityId, EntityType),
    pub charge_kg: Option<f64>,
    /// Only Sandtable sends one.
    pub seed: Option<u64>,
}

/// The error is why it is left out.
pub fn read(pdu: Pdu) -> Result<Message, Count> {
    let length = pdu.natural_length().filter(|_| pdu.version() >= 5).ok_or(Count::Unused)?;
    let bytes = pdu.bytes().get(..length).ok_or(Count::Malformed)?;
    let parsed = dis_rs::parse(bytes).ok().and_then(|mut all| all.pop()).ok_or(Count::Malformed)?;
    let stamp_s = f64::from(u32::from(parsed.header.timestamp)) / STAMPS_PER_S;
    let message = match parsed.body {
        PduBody::EntityState(body) => {
            let identity = Identity {
                marking: Marking::new(&bytes[MARKING]),
                force: Force::from_number(body.force_id.into()),
                entity_type: entity_type(body.entity_type),
            };
            let terms = body.dead_reckoning_parameters;
            let reckoning = Reckoning {
                algorithm: terms.algorithm.into(),
                acceleration: vector(terms.linear_acceleration),
                spin: vector(terms.angular_velocity),
            };
            let fix = Fix {
                id: entity_id(body.entity_id),
                stamp_s,
                identity: Some((identity, reckoning)),
                appearance: Appearance((&body.entity_appearance).into()),
                velocity: vector(body.entity_linear_velocity),
                joints: joints(&body.variable_parameters),
                ..Fix::default()
            };
            posed(fix, body.entity_location, body.entity_orientation)
        }
        PduBody::EntityStateUpdate(body) => {
            let fix = Fix {
                id: entity_id(body.entity_id),
                stamp_s,
                appearance: Appearance((&body.entity_appearance).into()),
                velocity: vector(body.entity_linear_velocity),
                joints: joints(&body.variable_parameters),
                ..Fix::default()
            };
            posed(fix, body.entity_location, body.entity_orientation)
        }
        PduBody::Fire(body) => place(body.location_in_world).map(|place| Message::Fire {
            place,
            firer: entity_id(body.firing_entity_id),
            velocity: vector(body.velocity),
        }),
        PduBody::Detonation(body) => detonation(&body).map(Message::Detonation),
        _ => return Err(Count::Unused),
    };
    message.ok_or(Count::Misplaced)
}

fn posed(fix: Fix, location: wire::Location, angles: wire::Orientation) -> Option<Message> {
    let [psi, theta, phi] = [angles.psi, angles.theta, angles.phi].map(f64::from);
    let rotation =
        DQuat::from_euler(EulerRot::ZYX, psi, theta, phi) * OUR_BODY_FROM_DIS.conjugate();
    let fix = Fix { pose: Pose { position: DVec3::ZERO, rotation }, ..fix };
    Some(Message::State(place(location).filter(|_| rotation.is_finite())?, fix))
}

fn detonation(body: &DetonationBody) -> Option<Detonation> {
    let (munition, stated_kg) = match &body.descriptor {
        DetonationDescriptor::Munition(it) => (it.entity_type, None),
        DetonationDescriptor::Explosion(it) => (it.entity_type, Some(it.explosive_force)),
        DetonationDescriptor::Expendable(it) => (it.entity_type, None),
    };
    let ours = body.variable_parameters.iter().find_map(signed);
    let struck = match u8::from(body.detonation_result) {
        // Flares and chaff, a dud, and three ways to miss.
        _ if matches!(body.descriptor, DetonationDescriptor::Expendable(_)) => None,
        6 | 30..=32 => None,
        3 | 4 | 11..=13 => Some(Struck::Ground),
        _ if ours.is_some() => Some(Struck::Depths),
        14..=16 | 24 => Some(Struck::Water),
        1 | 2 | 7..=10 => Some(Struck::Entity(entity_id(body.target_entity_id))),
        _ => Some(Struck::Air),
    };
    let wire::EventId { simulation_address: sender, event_id } = body.event_id;
    let charge_kg = ours.map(|(_, charge_kg)| charge_kg).or(stated_kg);
    Some(Detonation {
        place: place(body.location_in_world_coordinates)?,
        event: [sender.site_id, sender.application_id, event_id],
        struck,
        munition: (entity_id(body.exploding_entity_id), entity_type(munition)),
        charge_kg: charge_kg.filter(|&charge_kg| charge_kg > 0.0).map(f64::from),
        seed: ours.map(|(seed, _)| seed),
    })
}

/// The seed and the charge in a record of our own.
fn signed(record: &VariableParameter) -> Option<(u64, f32)> {
    let VariableParameter::Unspecified(kind, bytes) = record else { return None };
    let bytes = bytes.strip_prefix(&SIGNATURE.1).filter(|_| *kind == SIGNATURE.0)?;
    Some((u64::from_be_bytes(*bytes.first_chunk()?), f32::from_be_bytes(*bytes.last_chunk()?)))
}

fn joints(records: &[VariableParameter]) -> [[f32; 2]; KEY_PAIRS] {
    let value = |class: u32, metric: u32| {
        let value = records.iter().find_map(|record| match record {
            VariableParameter::Articulated(part) => {
                ((part.type_class.into(), part.type_metric.into()) == (class, metric))
                    .then_some(part.parameter_value)
            }
            _ => None,
        });
        value.filter(|value| value.abs() < FASTEST as f32).unwrap_or_default()
    };
    JOINTS.map(|(class, metric, way)| [metric, metric + 1].map(|metric| way * value(class, metric)))
}

fn place(location: wire::Location) -> Option<Geodetic> {
    Geodetic::of(DVec3::new(location.x_coordinate, location.y_coordinate, location.z_coordinate))
}

/// Senders leave rubbish in the terms that they do not use, so one past belief is taken for none.
fn vector(sent: wire::VectorF32) -> DVec3 {
    let sent =
        [sent.first_vector_component, sent.second_vector_component, sent.third_vector_component];
    Some(DVec3::from(sent.map(f64::from))).filter(|it| it.length() < FASTEST).unwrap_or_default()
}

fn entity_id(id: wire::EntityId) -> EntityId {
    EntityId([id.simulation_address.site_id, id.simulation_address.application_id, id.entity_id])
}

fn entity_type(sent: wire::EntityType) -> EntityType {
    let [kind, domain, category, subcategory, specific, extra] = [
        sent.kind.into(),
        sent.domain.into(),
        sent.category,
        sent.subcategory,
        sent.specific,
        sent.extra,
    ]
    .map(u16::from);
    [kind, domain, sent.country.into(), category, subcategory, specific, extra]
}
