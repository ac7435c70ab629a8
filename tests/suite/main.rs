//! The one integration-test binary.

mod elevation;
mod export;
mod gdal;
mod model;
mod scenario;
mod vehicle;
