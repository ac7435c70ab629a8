//! What the ground's colour is made from: its clipmaps, its palette and its turf.

use crate::lod::{Clipmap, Coats, Marks, Paint, Relief, Shape};
use crate::render::binding::{Binding, Group};
use crate::render::clipmap_texture::{ClipmapTexture, span};
use crate::render::palette::Palette;
use crate::render::{Class, Frame, Gpu, Output, Settings, patterns};
use crate::world::State;
use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec3, Vec3Swizzles, Vec4};

/// `shaders/ground/maps.wgsl` describes the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct GroundUniform {
    spans: [IVec2; 4],
    lush: Vec3,
    bareness: f32,
    dry: Vec3,
    grassiness: f32,
    rock: Vec4,
}

pub struct Maps {
    /// Only colour pictures need it.
    relief: Option<(Relief, ClipmapTexture)>,
    pub marks: (Marks, ClipmapTexture),
    paint: Option<(Paint, ClipmapTexture)>,
    pub group: Group,
}

impl Maps {
    pub fn new(gpu: &Gpu, settings: &Settings, state: &State) -> Self {
        let (terrain, texels) = (&state.terrain, settings.quality.clipmap_texels());
        let in_color = settings.output == Output::Color;
        let texture = |clipmap: &Clipmap| ClipmapTexture::new(gpu, settings, clipmap);
        let relief = in_color.then(|| Relief::new(terrain, texels, state.sea_m()));
        let marks =
            Marks::new(terrain, texels, if in_color { Shape::Slope } else { Shape::Trench });
        let coats = Coats { imagery: in_color, roads: settings.shows(Class::Road) };
        let paint = Paint::new(terrain, texels, coats);
        let clipmaps = [
            relief.as_ref().map(|relief| &relief.clipmap),
            paint.as_ref().map(|paint| &paint.clipmap),
        ];
        let [relief_texture, paint_texture] = clipmaps.map(|clipmap| clipmap.map(texture));
        let [relief_span, paint_span] = clipmaps.map(|it| it.map(span).unwrap_or_default());
        let (marks_texture, palette) = (texture(&marks.clipmap), Palette::of(terrain.soil()));
        let baked_span = span(&Clipmap::to_horizon(texels, 0, terrain.lattice()));
        let uniform = GroundUniform {
            spans: [relief_span, span(&marks.clipmap), paint_span, baked_span],
            lush: palette.lush,
            bareness: palette.bareness,
            dry: palette.dry,
            grassiness: palette.grassiness,
            rock: palette.rock.extend(0.0),
        };
        // A shader never looks at what stands in for a clipmap that is missing.
        let group = gpu.group(&[
            Binding::Uniform(&gpu.buffer_of(&[uniform], wgpu::BufferUsages::UNIFORM)),
            Binding::Layers(&relief_texture.as_ref().unwrap_or(&marks_texture).layers),
            Binding::Layers(&marks_texture.layers),
            Binding::Layers(&paint_texture.as_ref().unwrap_or(&marks_texture).layers),
            Binding::Layers(&gpu.kept("turf", || gpu.layers(&[patterns::turf()]))),
        ]);
        Self {
            relief: relief.zip(relief_texture),
            marks: (marks, marks_texture),
            paint: paint.zip(paint_texture),
            group,
        }
    }

    pub fn is_painted(&self) -> bool {
        self.paint.is_some()
    }

    pub fn update(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, frame: &Frame) {
        let (terrain, eye) = (&frame.state.terrain, frame.view.pose.position.xz());
        self.marks.1.upload(gpu, encoder, &self.marks.0.update(terrain, eye));
        if let Some((relief, texture)) = &mut self.relief {
            texture.upload(gpu, encoder, &relief.update(terrain, eye));
        }
        if let Some((paint, texture)) = &mut self.paint {
            texture.upload(gpu, encoder, &paint.update(terrain, eye));
        }
    }
}
