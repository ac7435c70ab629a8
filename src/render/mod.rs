//! The one path from a world's state to a picture, for the window and for files. The renderer finds
//! what changed by comparing snapshots, so it can be handed any tick in any order.

mod binding;
mod clipmap_texture;
mod constants;
mod copies;
mod daylight;
mod flora;
mod frame;
mod globals;
mod gpu;
mod ground;
mod instances;
mod lamps;
mod lighting;
mod markers;
mod models;
mod offscreen;
mod palette;
mod particles;
mod patterns;
mod picture;
mod pipeline;
mod pool_buffer;
mod remotes;
mod renderer;
mod scatter;
mod sea;
mod settings;
mod shade;
mod shader;
mod shadow;
mod shape;
mod sky;
mod solids;
mod sprites;
mod targets;
mod texture;
mod workings;

pub use frame::Frame;
pub use gpu::{Gpu, RenderError};
pub use ground::TerrainCost;
pub use offscreen::Offscreen;
pub use renderer::Renderer;
pub use settings::{Class, Output, Quality, Settings};
pub use targets::{attach, begin};
pub use workings::{Bare, Facet, MOST_FACETS, Sketch, level_color};
