//! What a camera sees, as files. A [`Reel`] plays a run and gives [`Take`]s, a [`Studio`] draws each
//! as a [`Shot`], and that is written as a picture, a video's frame or a [`Folder`]'s. Each step
//! owns what it hands on, so the three can work at once. `docs/pictures.md` describes the files.

mod captions;
mod description;
mod folder;
mod instances;
mod lettering;
mod reel;
mod shot;
mod studio;

pub use captions::{Captions, Overlay};
pub use folder::{Folder, FolderError};
pub use reel::{Reel, Take};
pub use shot::{Content, Shot};
pub use studio::Studio;
