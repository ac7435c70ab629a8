//! Where the viewer is, and what it sees from there.

mod carry;
mod chase;
mod free;
mod rig;
mod seat;
mod shake;
mod swing;
mod view;

pub use chase::Chase;
pub use free::Free;
pub use rig::{Rig, UnknownCamera};
pub use seat::Seat;
pub use swing::Swing;
pub use view::{Frustum, NEAR_M, View};
