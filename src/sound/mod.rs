//! Sound, synthesised. What reaches a listener between two moments is a `Passage`, a pure function
//! of the state; a `Synth` turns passages into samples, for a [`Speaker`] or a video's [`Track`].
//! Nothing
//! feeds back into the world. `docs/sound.md` has the model.

mod air;
#[cfg_attr(target_os = "linux", path = "pulse.rs")]
mod device;
mod drone;
mod filter;
mod noise;
mod passage;
mod recipe;
mod speaker;
mod synth;
mod track;

pub use passage::Listener;
pub use speaker::Speaker;
pub use track::Track;

use passage::Passage;
use synth::Synth;

/// Left and right, each from -1 to 1.
pub type Stereo = [f32; 2];

/// Samples a second, unless a device wants another rate.
pub const RATE: u32 = 48_000;
