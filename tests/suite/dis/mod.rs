//! DIS: remote entities, captures and exercises. Sockets are on loopback only.

mod captures;
mod exercise;
mod hostile;
mod motion;
mod scene;
mod wire;

use glam::DVec3;
use sandtable::dis::Hearing;
use sandtable::geo::east_north_up;
use sandtable::remote::{Count, EntityId, Remote};
use sandtable::world::{Command, Input, State};
use wire::{Entity, Origin};

const HERE: Origin = Origin(-33.9, 151.2);

/// A world at [`HERE`] that hears what it is handed.
struct Listener {
    state: State,
    hearing: Hearing,
}

impl Listener {
    fn on(source: &str, more: &str) -> Self {
        let text = format!("(terrain: (source: {source}, origin: (-33.9, 151.2)), {more})");
        let state = Input::from_text("dis", &text).unwrap().load().unwrap().state;
        Self { hearing: Hearing::new(&state, [0.0; 2], 1, None), state }
    }

    fn new() -> Self {
        Self::on("Flat(size: 1000)", "")
    }

    /// Takes one tick.
    fn hear(&mut self, datagrams: &[Vec<u8>]) {
        let news = self.hearing.news(datagrams.iter().map(Vec::as_slice));
        self.state.tick(&[Command::Hear(news)]);
    }

    fn see(&mut self, entity: &Entity) {
        self.hear(&[HERE.state(entity)]);
    }

    fn wait(&mut self, span_s: f64) {
        self.state.run_until(self.state.time() + span_s);
    }

    fn remote(&self, number: u16) -> &Remote {
        self.state.remotes.get(EntityId([9, 8, number])).expect("it is there")
    }

    /// East, north and up.
    fn place(&self, number: u16) -> DVec3 {
        east_north_up(self.remote(number).posture.pose.position).into()
    }

    fn count(&self, count: Count) -> u64 {
        self.state.remotes.tally[count]
    }
}
