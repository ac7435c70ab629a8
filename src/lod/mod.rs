//! View-dependent level of detail for the ground, by nested error spheres. A diamond splits while
//! the eye is inside its sphere, and each sphere contains its children's, so a child never splits
//! before its parents: no cracks, and no triangle ever looks at a neighbour.
//!
//! `docs/terrain.md` gives the definitions, the proofs and their sources.

mod agenda;
mod block;
mod bound;
mod branch;
mod chunk;
mod clipmap;
mod country;
mod deviation;
mod diamond;
mod edit_bounds;
mod grade_bounds;
mod grid_bounds;
mod lineage;
mod marks;
mod numbers;
mod paint;
mod pool;
mod relief;
mod road_color;
mod roughness;
mod spheres;
mod splits;
mod square;
mod survey;
mod tree;
mod watch;

pub use clipmap::{Clipmap, PageUpload};
pub use country::Country;
pub use lineage::Generation;
pub use marks::{Marks, Shape};
pub use paint::{Coats, Paint};
pub use pool::{Pool, Record, Write};
pub use relief::Relief;
pub use spheres::HORIZON_M;
pub use tree::TerrainMesh;
