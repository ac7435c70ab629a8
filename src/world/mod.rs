//! Commands in, a fixed tick, plain state out. The same scenario and commands give the same
//! state, bit for bit, whatever draws it and however many threads there are.

mod command;
mod hear;
mod input;
mod pick;
mod state;
mod store;
mod tick;
mod traces;

pub use command::Command;
pub use input::{BUILT_IN, Input, Loaded, Origin};
pub use state::State;
pub use traces::{Cause, Puff};

use crate::physics::TICKS_PER_SECOND;

/// The first tick at or after a time. A time typed to four decimals finds the tick it meant.
pub fn tick_at(time: f64) -> u64 {
    (time * f64::from(TICKS_PER_SECOND) - 0.005).ceil() as u64
}
