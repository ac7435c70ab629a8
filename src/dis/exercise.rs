//! A live exercise: at each tick, what is ours goes out and what is theirs comes in.

use super::publish::Publisher;
use super::socket::Link;
use super::{Addresses, Hearing};
use crate::physics::{TICK_S, TICKS_PER_SECOND};
use crate::remote::{Appearance, Count, News};
use crate::world::{Command, State};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::time::SystemTime;

/// Where a map that is not on the globe is taken to be.
const NOWHERE: [f64; 2] = [0.0, 0.0];
/// Newcomers are told of all our vehicles, but no oftener than once in so many ticks.
const GREETING_TICKS: u64 = TICKS_PER_SECOND as u64 / 2;

#[derive(Debug, thiserror::Error)]
#[error("cannot join the exercise at {}, listening on {}: {source}\n  choose a port that no other program keeps to itself, and an address that this machine has, with `--dis-listen`", addresses.send, addresses.listening())]
pub struct JoinError {
    addresses: Addresses,
    source: io::Error,
}

/// Who we are in an exercise.
#[derive(Clone, Copy, Debug)]
pub struct Membership {
    pub exercise: u8,
    pub site: u16,
    pub application: u16,
    /// That of the protocol which we write: 6 or 7.
    pub version: u8,
}

pub struct Exercise {
    link: Link,
    hearing: Hearing,
    publisher: Publisher,
    /// Our stamps start from the time of day, so they do not go back when the program starts again.
    joined_s: f64,
    ticks: u64,
    /// Whether a newcomer has yet to be greeted, and the tick from which one may be.
    greeting: (bool, u64),
}

impl Membership {
    /// A site or an application that no other is likely to have. 0 and the last have other meanings.
    pub fn unlikely_number() -> u16 {
        (RandomState::new().hash_one(std::process::id()) % 65_000) as u16 + 1
    }
}

impl Exercise {
    pub fn join(
        addresses: Addresses,
        membership: Membership,
        state: &State,
    ) -> Result<Self, JoinError> {
        let Membership { exercise, site, application, .. } = membership;
        let hearing = Hearing::new(state, NOWHERE, exercise, Some([site, application]));
        Ok(Self {
            link: Link::open(&addresses).map_err(|source| JoinError { addresses, source })?,
            hearing,
            publisher: Publisher::new(membership, state),
            joined_s: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64(),
            ticks: 0,
            greeting: (false, 0),
        })
    }

    /// Sends what is new in a state, and returns what the next tick is to hear.
    pub fn exchange(&mut self, state: &State) -> Option<Command> {
        let (datagrams, overflowed) = self.link.take();
        let mut news = self.hearing.news(datagrams.iter());
        self.greet(&news, state);
        news.tally[Count::Overflowed] = overflowed;
        news.tally[Count::Unsent] = self.publish(state, 0);
        self.ticks += 1;
        (news != News::default()).then_some(Command::Hear(news))
    }

    /// Sends the last state, with our vehicles frozen. They stand there until they time out.
    pub fn leave(&mut self, state: &State) {
        self.publish(state, Appearance::FROZEN);
    }

    /// One that has just joined would otherwise wait for our heartbeats.
    fn greet(&mut self, news: &News, state: &State) {
        let (owed, from_tick) = &mut self.greeting;
        *owed |= news.fixes.iter().any(|fix| !state.remotes.has_any_from(fix.id));
        if *owed && self.ticks >= *from_tick {
            self.publisher.repeat();
            self.greeting = (false, self.ticks + GREETING_TICKS);
        }
    }

    /// Returns how many PDUs the system would not take.
    fn publish(&mut self, state: &State, appearance: u32) -> u64 {
        let (on, stamp_s) =
            (&self.hearing.georeference, self.joined_s + self.ticks as f64 * TICK_S);
        let mut pdus = self.publisher.entity_states(state, on, appearance, stamp_s);
        pdus.extend(self.publisher.detonations(state, on, stamp_s));
        pdus.iter().filter(|pdu| self.link.send(pdu).is_err()).count() as u64
    }
}
