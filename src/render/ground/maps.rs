//! What the ground's colour is made from: its clipmaps, its palette and its turf.

use crate::lod::{Clipmap, Coats, Marks, Paint, Relief, Shape};
use crate::render::binding::{Binding, Group};
use crate::render::clipmap_texture::{ClipmapTexture, span};
use crate::render::constants::Constants;
use crate::render::palette::Palette;
use crate::render::{Class, Frame, Gpu, Output, Settings, patterns};
use crate::terrain::Terrain;
use crate::world::State;
use glam::Vec3Swizzles;

/// The processor's side of the clipmaps.
pub struct Layouts {
    /// Labels do not need it.
    relief: Option<Relief>,
    pub marks: Marks,
    paint: Option<Paint>,
}

pub struct Maps {
    pub layouts: Layouts,
    relief: Option<ClipmapTexture>,
    marks: ClipmapTexture,
    paint: Option<ClipmapTexture>,
    pub constants: Constants,
    pub group: Group,
}

impl Layouts {
    pub fn new(settings: &Settings, state: &State) -> Self {
        let (terrain, texels) = (&state.terrain, settings.clipmap_texels());
        let is_lit = settings.output != Output::Labels;
        let coats =
            Coats { imagery: settings.output == Output::Color, roads: settings.shows(Class::Road) };
        Self {
            relief: is_lit.then(|| Relief::new(terrain, texels, state.sea_m())),
            marks: Marks::new(terrain, texels, if is_lit { Shape::Slope } else { Shape::Trench }),
            paint: Paint::new(terrain, texels, coats),
        }
    }

    /// `shaders/ground/maps.wgsl` describes them.
    pub fn constants(&self, terrain: &Terrain) -> Constants {
        let palette = Palette::of(terrain.soil());
        let baked = Clipmap::to_horizon(self.marks.clipmap.texels(), 0, terrain.lattice());
        Constants::default()
            .span(
                "RELIEF_SPAN",
                self.relief.as_ref().map(|it| span(&it.clipmap)).unwrap_or_default(),
            )
            .span("MARKS_SPAN", span(&self.marks.clipmap))
            .span("PAINT_SPAN", self.paint.as_ref().map(|it| span(&it.clipmap)).unwrap_or_default())
            .span("BAKED_SPAN", span(&baked))
            .flag("PAINTED", self.paint.is_some())
            .vec3("LUSH", palette.lush)
            .vec3("DRY", palette.dry)
            .vec3("ROCK", palette.rock)
            .number("BARENESS", palette.bareness)
            .number("GRASSINESS", palette.grassiness)
    }
}

impl Maps {
    pub fn new(gpu: &Gpu, settings: &Settings, state: &State) -> Self {
        let layouts = Layouts::new(settings, state);
        let texture = |clipmap: &Clipmap| ClipmapTexture::new(gpu, settings, clipmap);
        let relief = layouts.relief.as_ref().map(|relief| texture(&relief.clipmap));
        let paint = layouts.paint.as_ref().map(|paint| texture(&paint.clipmap));
        let marks = texture(&layouts.marks.clipmap);
        // A shader never looks at what stands in for a clipmap that is missing.
        let group = gpu.group(&[
            Binding::Layers(&relief.as_ref().unwrap_or(&marks).layers),
            Binding::Layers(&marks.layers),
            Binding::Layers(&paint.as_ref().unwrap_or(&marks).layers),
            Binding::Layers(&gpu.kept("turf", || gpu.layers(&[patterns::turf()]))),
        ]);
        Self { constants: layouts.constants(&state.terrain), layouts, relief, marks, paint, group }
    }

    pub fn update(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, frame: &Frame) {
        let (terrain, eye) = (&frame.state.terrain, frame.view.pose.position.xz());
        self.marks.upload(gpu, encoder, &self.layouts.marks.update(terrain, eye));
        if let Some((relief, texture)) = self.layouts.relief.as_mut().zip(self.relief.as_ref()) {
            texture.upload(gpu, encoder, &relief.update(terrain, eye));
        }
        if let Some((paint, texture)) = self.layouts.paint.as_mut().zip(self.paint.as_ref()) {
            texture.upload(gpu, encoder, &paint.update(terrain, eye));
        }
    }
}
