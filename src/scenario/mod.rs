//! The scenario file and its checks.

mod schema;

pub use schema::*;
