//! Where the viewer is.

mod chase;

pub use chase::Chase;
