//! Sandtable, a desktop virtual battlefield.
//!
//! The modules stand in layers: each imports only from those above it in this file, and a test
//! holds that. `docs/architecture.md` has the axes, the units and the order of a tick.

pub mod random;

pub mod stored;

pub mod geo;

pub mod mesh;

pub mod model;

pub mod scenario;

pub mod terrain;

pub mod physics;

pub mod blast;

pub mod water;

pub mod building;

pub mod scenery;

pub mod flora;

pub mod debris;

pub mod vehicle;

pub mod remote;

pub mod world;

pub mod export;

pub mod recording;

pub mod dis;

pub mod run;

pub mod camera;

pub mod lod;

pub mod effects;

pub mod sound;

pub mod render;

pub mod pictures;

pub mod progress;

pub mod app;

pub mod cli;
