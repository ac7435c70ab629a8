//! The workings, for those who teach the methods: what a picture is made of, drawn bare in the
//! place of its finished look.

mod facets;
mod inked;
mod levels;

pub use facets::{Facet, MOST_FACETS, Sketch};
pub use levels::level_color;

use super::pipeline::Workshop;
use super::{Class, Frame, Gpu};
use crate::camera::View;
use crate::lod::TerrainMesh;
use facets::Facets;
use levels::Levels;

/// What is laid bare.
#[derive(Clone, Default)]
pub enum Bare {
    #[default]
    Nothing,
    /// The ground's triangles, as they are chosen for this eye if it is frozen.
    Ground {
        frozen: Option<View>,
    },
    Particles,
    /// It is drawn over the things that it stands for, unless their class is left out.
    Sketch(Sketch, Option<Class>),
}

pub struct Workings {
    pub bare: Bare,
    levels: Levels,
    facets: Facets,
}

impl Bare {
    /// The view for which the ground's mesh is chosen.
    pub(super) fn eye(&self, frame: &Frame) -> View {
        match *self {
            Self::Ground { frozen: Some(view) } => view,
            _ => frame.view,
        }
    }

    pub(super) fn hides(&self, class: Class) -> bool {
        match *self {
            Self::Nothing | Self::Particles => false,
            Self::Ground { .. } => {
                matches!(class, Class::Ground | Class::Water | Class::Vegetation)
            }
            Self::Sketch(_, hidden) => hidden == Some(class),
        }
    }
}

impl Workings {
    pub fn new(workshop: &Workshop) -> Self {
        Self { bare: Bare::Nothing, levels: Levels::new(workshop), facets: Facets::new(workshop) }
    }

    /// `pool` holds the ground's mesh.
    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame, pool: &wgpu::Buffer) {
        match &self.bare {
            Bare::Nothing | Bare::Particles => {}
            Bare::Ground { .. } => self.levels.prepare(gpu, frame, pool),
            Bare::Sketch(sketch, _) => self.facets.prepare(gpu, frame, sketch),
        }
    }

    /// In the opaque pass.
    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, mesh: &TerrainMesh) {
        match self.bare {
            Bare::Nothing | Bare::Particles => {}
            Bare::Ground { .. } => self.levels.draw(gpu, pass, mesh),
            Bare::Sketch(..) => self.facets.draw(gpu, pass),
        }
    }
}
