//! The scenario file and its checks.
//!
//! `syntax`, `outline` and `value` turn RON into values that know their place in the text; `read` walks
//! them into the plain data of `schema`, noting each problem and carrying on, so that one run reports
//! them all.

mod blueprint;
mod document;
mod entities;
pub mod limits;
mod models;
mod outline;
mod problem;
mod read;
mod schema;
mod showroom;
mod source;
mod syntax;
mod value;
mod vehicle;

pub use blueprint::*;
pub use document::{Document, read_cameras};
pub use entities::{EntityTable, EntityType, Pattern};
pub use models::{Models, Pack};
pub use problem::{Problem, Problems, quoted};
pub use schema::*;
pub use vehicle::*;
