//! What explosions and impacts look like. A particle is a function of its emitter, its number and
//! the time, written in `shaders/particles`; so all that is done here is to list the emitters, and
//! the marks on the sea. Nothing has state to update or record, and any moment can be drawn.

mod emitter;
mod flash;
mod marks;
mod source;

pub use emitter::{Allowance, Emitter, emitters};
pub use flash::{Flash, flash};
pub use marks::{Mark, MarkKind, marks, prominent_rings};
pub use source::{Kind, Source};
