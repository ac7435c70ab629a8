//! From datagrams to news for one world.

use super::pdu::{self, Detonation, Message};
use super::split::{Pdu, split};
use crate::blast::Blast;
use crate::geo::{Geodetic, Georeference};
use crate::physics::Pose;
use crate::random;
use crate::remote::{Burst, Count, EntityId, Fix, News, Shot};
use crate::scenario::Scenario;
use crate::scenario::limits::CHARGE;
use crate::world::State;
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// What is further than this beyond the map's corners is lost in the haze.
const BEYOND_MAP_M: f64 = 50_000.0;
/// Two explosions with one seed that are this near are the same.
const SAME_PLACE_M: f64 = 0.01;

pub struct Hearing {
    pub(super) georeference: Georeference,
    /// The middle of the map, from that of the Earth, and how far from it things are heard.
    centre: DVec3,
    reach_m: f64,
    exercise: u8,
    /// The site and the application whose PDUs are our own, come back.
    ourselves: Option<[u16; 2]>,
    scenario: Arc<Scenario>,
    /// The places of the scenario's explosions, by their seeds.
    scripted: FxHashMap<u64, DVec2>,
}

impl Hearing {
    /// A map that is not on the globe is taken to have its middle at `elsewhere`.
    pub fn new(
        state: &State,
        elsewhere: [f64; 2],
        exercise: u8,
        ourselves: Option<[u16; 2]>,
    ) -> Self {
        let (grid, scenario) = (state.terrain.grid(), Arc::clone(&state.scenario));
        let placed = grid.georeference.clone().filter(Georeference::is_on_globe);
        let georeference = placed.unwrap_or_else(|| Georeference::centred_on(elsewhere));
        let scripted = scenario.explosions(0).enumerate();
        let scripted = scripted.map(|(number, at)| (Blast::seed(scenario.seed, number), at.xz()));
        // Making them takes a few ticks' time, which is not to be lost at the first PDU.
        state.forms();
        Self {
            centre: georeference.to_earth(DVec3::ZERO).unwrap_or_default().0,
            reach_m: grid.half_extent_m().length() + BEYOND_MAP_M,
            georeference,
            exercise,
            ourselves,
            scripted: scripted.collect(),
            scenario,
        }
    }

    /// Whatever the bytes are, each PDU is used or counted.
    pub fn news<'a>(&self, datagrams: impl IntoIterator<Item = &'a [u8]>) -> News {
        let mut news = News::default();
        for pdu in datagrams.into_iter().flat_map(split) {
            let heard = pdu.ok_or(Count::Malformed).and_then(|pdu| self.hear(pdu, &mut news));
            let is_theirs = heard.unwrap_or_else(|why| {
                news.tally[why] += 1;
                true
            });
            news.tally[Count::Pdus] += u64::from(is_theirs && pdu.is_some());
        }
        news
    }

    /// False for one of our own.
    fn hear(&self, pdu: Pdu, news: &mut News) -> Result<bool, Count> {
        if !pdu.is_in(self.exercise) {
            return Err(Count::OtherExercise);
        }
        let is_ours =
            |[site, application, _]: [u16; 3]| self.ourselves == Some([site, application]);
        match pdu::read(pdu)? {
            Message::State(_, Fix { id: EntityId(sender), .. })
            | Message::Detonation(Detonation { event: sender, .. })
                if is_ours(sender) =>
            {
                return Ok(false);
            }
            Message::State(place, fix) => {
                let (position, world_from_earth) = self.locate(place)?;
                let pose = Pose { position, rotation: world_from_earth * fix.pose.rotation };
                news.fixes.push(Fix { pose, world_from_earth, ..fix });
            }
            Message::Fire { place, firer, velocity } => {
                let (position, world_from_earth) = self.locate(place)?;
                news.shots.push(Shot { firer, position, velocity: world_from_earth * velocity });
            }
            Message::Detonation(detonation) => news.bursts.push(self.burst(&detonation)?),
        }
        Ok(true)
    }

    pub(super) fn locate(&self, place: Geodetic) -> Result<(DVec3, DQuat), Count> {
        // A projection says anything at all of the far side of the globe.
        let below = Geodetic { height_m: 0.0, ..place }.earth_centred();
        let is_near = below.distance(self.centre) < self.reach_m;
        is_near.then(|| self.georeference.to_world(place)).flatten().ok_or(Count::Misplaced)
    }

    fn burst(&self, detonation: &Detonation) -> Result<Burst, Count> {
        let &Detonation { place, event, struck, munition, charge_kg, seed } = detonation;
        let (position, _) = self.locate(place)?;
        // A copy of our scenario tells of explosions that we set off ourselves.
        let twin = seed.and_then(|seed| self.scripted.get(&seed));
        if twin.is_some_and(|xz| xz.distance(position.xz()) < SAME_PLACE_M) {
            return Err(Count::Unused);
        }
        let charge_kg = charge_kg.unwrap_or_else(|| self.scenario.dis.charge_kg(munition.1));
        let own_seed = || random::derive(position.x.to_bits(), "detonation", event[2].into());
        Ok(Burst {
            position,
            struck: struck.ok_or(Count::Unused)?,
            charge_kg: charge_kg.max(CHARGE.least),
            seed: seed.unwrap_or_else(own_seed),
            munition: munition.0,
        })
    }
}
