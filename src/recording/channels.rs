//! A recording's channels. Two hold its spans and its keyframes; the others repeat a little of that as JSON, for
//! other programs to read.

use crate::blast::Blast;
use crate::geo::{east_north_up, heading_pitch_roll};
use crate::physics::TICKS_PER_SECOND;
use crate::stored::Span;
use crate::vehicle::Vehicle;
use crate::world::State;
use glam::{DVec3, Vec3Swizzles};
use serde::Serialize;
use std::borrow::Cow;

const NS_PER_S: u64 = 1_000_000_000;
/// Other programs get the pose of a moving vehicle once in so many ticks.
const POSE_TICKS: u64 = 6;

#[derive(Clone, Copy)]
pub struct Channel {
    pub id: u16,
    pub topic: &'static str,
    /// The name and the text of its JSON schema.
    pub schema: Option<(&'static str, &'static str)>,
}

pub const SPANS: Channel = Channel { id: 1, topic: "/sandtable/spans", schema: None };
const VEHICLES: Channel = Channel {
    id: 2,
    topic: "/vehicles",
    schema: Some(("sandtable.Vehicles", include_str!("vehicles.schema.json"))),
};
const EXPLOSIONS: Channel = Channel {
    id: 3,
    topic: "/explosions",
    schema: Some(("sandtable.Explosion", include_str!("explosion.schema.json"))),
};
pub const KEYFRAMES: Channel = Channel { id: 4, topic: "/sandtable/keyframes", schema: None };
pub const ALL: [Channel; 4] = [SPANS, KEYFRAMES, VEHICLES, EXPLOSIONS];

pub struct Message {
    pub channel: u16,
    pub tick: u64,
    pub data: Vec<u8>,
}

pub fn nanoseconds(tick: u64) -> u64 {
    (tick * NS_PER_S).div_ceil(TICKS_PER_SECOND.into())
}

pub fn tick(nanoseconds: u64) -> u64 {
    nanoseconds.saturating_mul(TICKS_PER_SECOND.into()) / NS_PER_S
}

#[derive(Serialize)]
struct Place {
    position: [f64; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    latitude: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    longitude: Option<f64>,
}

#[derive(Serialize)]
struct Poses {
    time: f64,
    vehicles: Vec<Posed>,
}

#[derive(Serialize)]
struct Posed {
    id: String,
    name: String,
    #[serde(flatten)]
    place: Place,
    heading: f64,
    pitch: f64,
    roll: f64,
    speed: f64,
}

#[derive(Serialize)]
struct Explosion {
    time: f64,
    #[serde(flatten)]
    place: Place,
    charge: f64,
}

/// Further digits would be most of a drive's recording.
fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}

impl Place {
    fn new(position: DVec3, state: &State) -> Self {
        let georeference = state.terrain.grid().georeference.as_ref();
        let degrees = georeference.and_then(|on| on.latitude_longitude(position.xz()));
        let [latitude, longitude] = [0, 1].map(|k| degrees.map(|degrees| rounded(degrees[k], 7)));
        Self {
            position: east_north_up(position).map(|metres| rounded(metres, 3)),
            latitude,
            longitude,
        }
    }
}

/// A tick that other programs get something of. Its JSON is made later, on the tape's thread.
pub struct Bulletin {
    state: State,
    /// How many blasts there were before it.
    blasts: usize,
}

impl Bulletin {
    pub fn of(state: &State, blasts: usize) -> Option<Self> {
        let is_due = state.ticks.is_multiple_of(POSE_TICKS) || state.blasts.len() > blasts;
        // A baseline has no remote entities, which may be thousands.
        let snapshot = || if is_whole_second(state) { state.clone() } else { state.baseline() };
        is_due.then(|| Self { state: snapshot(), blasts })
    }

    pub fn messages(&self) -> impl Iterator<Item = Message> {
        let Self { state, blasts } = self;
        let explosions = state.blasts[*blasts..].iter().map(|it| Message::of_explosion(state, it));
        let poses = state.ticks.is_multiple_of(POSE_TICKS).then(|| Message::of_vehicles(state));
        explosions.chain(poses.flatten())
    }
}

fn is_whole_second(state: &State) -> bool {
    state.ticks.is_multiple_of(TICKS_PER_SECOND.into())
}

impl Message {
    pub fn of_span(channel: Channel, span: &Span) -> Self {
        let data = postcard::to_stdvec(span).expect("a span is plain data");
        Self { channel: channel.id, tick: span.first_tick, data }
    }

    fn json(channel: Channel, state: &State, value: &impl Serialize) -> Self {
        let data = serde_json::to_vec(value).expect("these are plain numbers and names");
        Self { channel: channel.id, tick: state.ticks, data }
    }

    /// The poses of the vehicles that are not at rest, or on a whole second of all.
    fn of_vehicles(state: &State) -> Option<Self> {
        let posed = |(id, vehicle): (String, Cow<Vehicle>)| {
            let [heading, pitch, roll] =
                heading_pitch_roll(vehicle.pose().rotation).map(|it| rounded(it, 2));
            Posed {
                id,
                name: vehicle.name().into(),
                place: Place::new(vehicle.position(), state),
                heading: heading % 360.0,
                pitch,
                roll,
                speed: rounded(vehicle.speed_m_s(), 2),
            }
        };
        let is_wanted = |(_, it): &(_, Cow<Vehicle>)| is_whole_second(state) || !it.is_at_rest();
        let vehicles: Vec<_> = state.every_vehicle().filter(is_wanted).map(posed).collect();
        let time = rounded(state.time(), 4);
        (!vehicles.is_empty()).then(|| Self::json(VEHICLES, state, &Poses { time, vehicles }))
    }

    fn of_explosion(state: &State, blast: &Blast) -> Self {
        let place = Place::new(blast.position, state);
        Self::json(
            EXPLOSIONS,
            state,
            &Explosion { time: blast.time, place, charge: blast.charge_kg },
        )
    }
}
