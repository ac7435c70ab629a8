//! The one integration-test binary.

mod commands;
mod elevation;
mod export;
mod gdal;
mod ground;
mod layers;
mod lod;
mod model;
mod pictures;
mod program;
mod scenario;
mod vehicle;
mod window;
mod world;
