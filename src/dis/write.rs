//! The PDUs that we send.

use super::Membership;
use super::pdu::{JOINTS, SIGNATURE, STAMPS_PER_S};
use crate::blast::Blast;
use crate::geo::Georeference;
use crate::remote::{Fix, OUR_BODY_FROM_DIS};
use crate::scenario::{EntityType, KEY_PAIRS};
use bytes::BytesMut;
use dis_rs::detonation::model::Detonation;
use dis_rs::entity_state::model::{DrParameters, EntityAppearance, EntityMarking, EntityState};
use dis_rs::enumerations::{DetonationResult, DetonationTypeIndicator, ForceId, PduType};
use dis_rs::model::{self as wire, PduBody, PduHeader, PduStatus, VariableParameter};
use glam::{DQuat, DVec3, EulerRot};

/// A fixed munition for support of the battlefield.
const CHARGE_TYPE: EntityType = [2, 9, 0, 3, 0, 0, 0];
const HIGH_EXPLOSIVE: u16 = 1000;
/// A burst this near the ground, over the cube root of its charge, is on it.
const ON_GROUND: f64 = 1e-3;

impl Membership {
    /// `joints` tells which of the fix's there are.
    pub(super) fn entity_state(
        &self,
        fix: &Fix,
        earth_centred: DVec3,
        joints: [bool; KEY_PAIRS],
    ) -> BytesMut {
        let (identity, reckoning) = fix.identity.unwrap_or_default();
        let earth_from_body = DQuat::normalize(
            fix.world_from_earth.conjugate() * fix.pose.rotation * OUR_BODY_FROM_DIS,
        );
        let (psi, theta, phi) = earth_from_body.to_euler(EulerRot::ZYX);
        let [site, application, entity] = fix.id.0;
        let body = EntityState {
            entity_id: wire::EntityId::new(site, application, entity),
            force_id: ForceId::Friendly,
            entity_type: entity_type(identity.entity_type),
            alternative_entity_type: entity_type(identity.entity_type),
            entity_linear_velocity: vector(fix.velocity),
            entity_location: location(earth_centred),
            entity_orientation: wire::Orientation::new(psi as f32, theta as f32, phi as f32),
            entity_appearance: EntityAppearance::Unspecified(fix.appearance.0.to_be_bytes()),
            dead_reckoning_parameters: DrParameters::default()
                .with_algorithm(reckoning.algorithm.into())
                .with_angular_velocity(vector(reckoning.spin)),
            // `dis-rs` would pad it with spaces, where the standard has zeros.
            entity_marking: EntityMarking::new_ascii(format!(
                "{:\0<11}",
                identity.marking.as_str()
            )),
            variable_parameters: articulations(fix, joints),
            ..EntityState::default()
        };
        self.serialized(self.header(), PduBody::EntityState(body), fix.stamp_s)
    }

    /// The record at its end lets another Sandtable make the very same crater.
    pub(super) fn detonation(
        &self,
        blast: &Blast,
        event: u16,
        on: &Georeference,
        stamp_s: f64,
    ) -> Option<BytesMut> {
        let (entity_type, charge_kg) = (entity_type(CHARGE_TYPE), blast.charge_kg as f32);
        let mut header = self.header();
        let descriptor = if self.version >= 7 {
            let indicator = Some(DetonationTypeIndicator::NonmunitionExplosion);
            header.pdu_status =
                Some(PduStatus { detonation_type_indicator: indicator, ..PduStatus::default() });
            wire::ExplosionDescriptor {
                entity_type,
                explosive_force: charge_kg,
                ..Default::default()
            }
            .into()
        } else {
            let warhead = HIGH_EXPLOSIVE.into();
            wire::MunitionDescriptor { entity_type, warhead, quantity: 1, ..Default::default() }
                .into()
        };
        let record =
            [&SIGNATURE.1[..], &blast.seed.to_be_bytes(), &charge_kg.to_be_bytes()].concat();
        let body = Detonation {
            event_id: wire::EventId::new(self.site, self.application, event),
            location_in_world_coordinates: location(on.to_earth(blast.position)?.0),
            descriptor,
            detonation_result: result(blast),
            variable_parameters: vec![VariableParameter::Unspecified(
                SIGNATURE.0,
                record.try_into().ok()?,
            )],
            ..Detonation::default()
        };
        Some(self.serialized(header, PduBody::Detonation(body), stamp_s))
    }

    fn header(&self) -> PduHeader {
        PduHeader::new(self.version.into(), self.exercise, PduType::Other)
    }

    fn serialized(&self, header: PduHeader, body: PduBody, stamp_s: f64) -> BytesMut {
        // The stamp runs over at the hour, and its lowest bit says that it is relative.
        let stamp = (stamp_s * STAMPS_PER_S) as u64 as u32 & !1;
        let pdu = wire::Pdu::finalize_from_parts(header, body, stamp.into());
        let mut bytes = BytesMut::with_capacity(pdu.pdu_length().into());
        pdu.serialize(&mut bytes).expect("there is room for it");
        bytes
    }
}

fn result(blast: &Blast) -> DetonationResult {
    let depth = blast.cover_m() / blast.scale();
    match blast.sea_m {
        _ if depth < -ON_GROUND => DetonationResult::AirBurst,
        Some(_) => DetonationResult::WaterImpact,
        None if depth > ON_GROUND => DetonationResult::Detonation,
        None => DetonationResult::GroundImpact,
    }
}

/// Each part is carried by the one before it.
fn articulations(fix: &Fix, has: [bool; KEY_PAIRS]) -> Vec<VariableParameter> {
    let part = |(pair, carrier): (usize, u16)| {
        let (class, metric, way) = JOINTS[pair];
        VariableParameter::Articulated(wire::ArticulatedPart {
            change_indicator: 0,
            attachment_id: carrier,
            type_metric: metric.into(),
            type_class: class.into(),
            parameter_value: way * fix.joints[pair][0],
        })
    };
    (0..KEY_PAIRS).filter(|&pair| has[pair]).zip(0..).map(part).collect()
}

fn location(earth_centred: DVec3) -> wire::Location {
    wire::Location::new(earth_centred.x, earth_centred.y, earth_centred.z)
}

fn vector(vector: DVec3) -> wire::VectorF32 {
    wire::VectorF32::new(vector.x as f32, vector.y as f32, vector.z as f32)
}

fn entity_type(numbers: EntityType) -> wire::EntityType {
    let [kind, domain, _, category, subcategory, specific, extra] = numbers.map(|it| it as u8);
    let (kind, domain, country) = (kind.into(), domain.into(), numbers[2].into());
    wire::EntityType { kind, domain, country, category, subcategory, specific, extra }
}
