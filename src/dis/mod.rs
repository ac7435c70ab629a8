//! Distributed Interactive Simulation (IEEE 1278.1). Datagrams from a socket or from a capture
//! file take one path: they are split into PDUs, read, put into the world's axes, and handed to
//! the world as a command. `docs/dis.md` is the manual.

mod capture;
mod datagrams;
mod exercise;
mod hear;
mod pcap;
mod pdu;
mod publish;
mod scene;
mod socket;
mod split;
mod survey;
mod write;

pub use capture::Capture;
pub use datagrams::Datagrams;
pub use exercise::{Exercise, JoinError, Membership};
pub use hear::Hearing;
pub use pcap::{CaptureError, is_capture};
pub use scene::Staging;
pub use socket::Addresses;
pub use survey::{Entity, Survey};

use crate::world::{Command, State};

/// The exercise that is joined when none is named.
pub const USUAL_EXERCISE: u8 = 1;

/// Where a world's news comes from.
pub enum Feed {
    Capture(Capture, Box<Hearing>),
    Live(Box<Exercise>),
}

impl Feed {
    /// What the tick that follows a state is to hear, after its other commands.
    pub fn command_after(&mut self, state: &State) -> Option<Command> {
        match self {
            Self::Capture(capture, hearing) => capture.command_at(state.ticks + 1, hearing),
            Self::Live(exercise) => exercise.exchange(state),
        }
    }
}
