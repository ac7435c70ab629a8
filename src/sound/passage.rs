//! What reaches a listener between two moments. A sound is heard once its front, spreading from
//! where it was made, has passed the ears, so none is missed or heard twice however they move.

use super::air::{Origin, SOUND_M_S};
use super::recipe::Recipe;
use crate::blast::Blast;
use crate::effects::{Kind, Source};
use crate::physics::Pose;
use crate::random;
use crate::vehicle::Revs;
use crate::world::{Cause, Puff, State};
use glam::DVec3;

/// In this time sound goes 20 km, and then even the largest blast is faint.
const LONGEST_S: f64 = 60.0;
const MOST_ENGINES: usize = 4;
/// What is fainter than this cannot be heard in 16 bits over anything else.
const FAINTEST: f32 = 0.002;
/// An [`Origin`]'s reach for each unit of a blast's scale, of a piece's size, and of the cube root
/// of a vehicle's mass in kilograms.
const BLAST_REACH_M: f64 = 22.0;
const FALLOUT_REACH_M: f64 = 12.0;
const PIECE_REACH_M: f64 = 14.0;
const ENGINE_REACH_M: f64 = 0.65;
/// A listener that moves faster than this has been cut to another place.
const FASTEST_M_S: f64 = 120.0;

/// Its right ear is toward its pose's x.
#[derive(Clone, Copy)]
pub struct Listener {
    pub time: f64,
    pub pose: Pose,
}

pub struct Passage {
    pub(super) ears: Pose,
    /// Whether it has nothing before it, and so holds all that is still sounding.
    pub(super) is_first: bool,
    pub(super) cues: Vec<Cue>,
    /// The loudest, by a number that stays with each vehicle.
    pub(super) engines: Vec<(u64, Origin, Revs)>,
}

pub(super) struct Cue {
    pub recipe: Recipe,
    pub origin: Origin,
    pub seed: u64,
    /// How long it has been heard for as the passage starts: negative if it comes during it.
    pub age_s: f32,
}

impl Passage {
    /// From `before` to `now`, which is the time of `state` or within a tick before it.
    pub fn between(before: Option<&Listener>, now: &Listener, state: &State) -> Self {
        let start = before.unwrap_or(now);
        let cue = |(time, recipe, origin, seed): Made| {
            let arrival =
                |listener: &Listener| time + origin.distance_m(&listener.pose) / SOUND_M_S;
            let is_new = before.is_none_or(|before| arrival(before) >= before.time);
            let age_s = (start.time - arrival(now)) as f32;
            let is_heard = is_new && arrival(now) < now.time && origin.gain(&now.pose) > FAINTEST;
            (is_heard && age_s < recipe.life_s()).then_some(Cue { recipe, origin, seed, age_s })
        };
        let blasts = state.recent_blasts(LONGEST_S).iter().flat_map(of_blast);
        let velocity = (now.pose.position - start.pose.position) / (now.time - start.time);
        Self {
            ears: now.pose,
            is_first: before.is_none(),
            cues: blasts.chain(state.puffs.iter().filter_map(of_puff)).filter_map(cue).collect(),
            engines: engines(
                state,
                &now.pose,
                Some(velocity).filter(|it| it.length() < FASTEST_M_S),
            ),
        }
    }
}

/// When, what, where, and the seed of its noise.
type Made = (f64, Recipe, Origin, u64);

fn of_blast(blast: &Blast) -> impl Iterator<Item = Made> {
    let (scale, open) = (blast.scale(), (blast.air_charge_kg() / blast.charge_kg).cbrt());
    // Much of a covered blast still comes through, as a thud.
    let through = open.max(0.6 / (1.0 + 0.3 * blast.cover_m().max(0.0) / scale));
    let origin = Origin { position: blast.position, reach_m: BLAST_REACH_M * scale * through };
    let bang = Recipe::Blast { scale: scale as f32, open: open as f32 };
    let is_near_surface = blast.cover_m() > -scale;
    let fallout = Source::of_blast(blast).filter_map(move |source| {
        let life_s = source.life_s as f32;
        let recipe = match source.kind {
            Kind::Plumes => Recipe::Water { life_s },
            Kind::Clods if is_near_surface => Recipe::Clods { life_s },
            _ => return None,
        };
        let reach_m = FALLOUT_REACH_M * scale / (1.0 + (source.depth / 3.0).powi(2));
        Some((source.time, recipe, Origin { position: source.position, reach_m }, !source.seed))
    });
    fallout.chain([(blast.time, bang, origin, blast.seed)])
}

fn of_puff(puff: &Puff) -> Option<Made> {
    let size_m = puff.size_m.max(0.02);
    let (recipe, reach_m) = match puff.cause {
        Cause::Masonry => (Recipe::Masonry { size_m }, PIECE_REACH_M),
        Cause::Splash => (Recipe::Splash { size_m }, PIECE_REACH_M),
        Cause::Muzzle => (Recipe::Blast { scale: size_m, open: 1.0 }, 2.0 * BLAST_REACH_M),
        Cause::Tyre => return None,
    };
    let origin = Origin { position: puff.position, reach_m: reach_m * f64::from(size_m) };
    Some((puff.time, recipe, origin, Source::of_puff(puff).seed))
}

fn engines(state: &State, ears: &Pose, velocity: Option<DVec3>) -> Vec<(u64, Origin, Revs)> {
    let running = state.every_vehicle().filter_map(|(id, vehicle)| {
        let revs = vehicle.revs()?;
        let reach_m = ENGINE_REACH_M * f64::from(revs.mass_kg.cbrt());
        let origin = Origin { position: vehicle.pose().position, reach_m };
        let away = (origin.position - ears.position).normalize_or_zero();
        let toward = |velocity: DVec3| SOUND_M_S + velocity.clamp_length_max(FASTEST_M_S).dot(away);
        let doppler = toward(velocity.unwrap_or(vehicle.velocity())) / toward(vehicle.velocity());
        let revs = Revs { rpm: revs.rpm * doppler as f32, ..revs };
        (origin.gain(ears) > FAINTEST).then(|| (random::derive(0, &id, 0), origin, revs))
    });
    let mut engines = Vec::from_iter(running);
    engines.sort_by(|a, b| b.1.gain(ears).total_cmp(&a.1.gain(ears)));
    engines.truncate(MOST_ENGINES);
    engines
}
