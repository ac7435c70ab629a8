//! Every form, on the GPU: as a mesh for near by, and as portraits for far off. A portrait is the
//! mesh drawn once from one of a few heights, with its tilt and lightness in place of its colour.

use super::super::binding::{Binding, Group};
use super::super::pipeline::{Finish, Program, Style, Workshop};
use super::super::{Gpu, Quality, Settings, shader, targets, texture};
use super::foliage;
use super::form::Form;
use super::meshes::{self, FORMS, Meshes, VERTEX_LAYOUT};
use super::sieve::Panel;
use super::trees::Detail;
use glam::{UVec2, Vec3, Vec4, Vec4Swizzles};
use image::RgbaImage;
use wgpu::{BufferUsages, TextureUsages};

/// The cosines of the angles above the level from which each form is portrayed.
pub const LEVELNESS: Vec4 = Vec4::new(0.99, 0.78, 0.56, 0.25);
pub const PORTRAITS: usize = 4 * FORMS;
const PORTRAIT_PX: u32 = 256;
/// Portraits are of this detail at every quality.
const FINEST: Detail = Detail { cards: 8, sides: 10, thinnest: 0.0 };

#[derive(Clone)]
pub struct Herbarium {
    pub meshes: Meshes,
    /// For each portrait: its half-width, its bottom and its top from the form's middle, and the
    /// height of that middle.
    pub frames: wgpu::Buffer,
    /// Of each form seen from the level: all of it, and what cannot be seen through.
    pub panels: Vec<[Panel; 2]>,
    pub sheets: wgpu::TextureView,
    pub portraits: wgpu::TextureView,
}

/// The box that a form fills, seen from the south at this cosine of the angle above the level.
fn frame(form: &Form, levelness: f32) -> Vec4 {
    const MARGIN: f32 = 0.015;
    let up = Vec3::new(0.0, levelness, -(1.0 - levelness * levelness).sqrt());
    form.vertices.iter().fold(Vec4::W * form.middle, |frame, vertex| {
        let at = vertex.centre + vertex.arm * (1.0 - vertex.is_card) - Vec3::Y * form.middle;
        let reach = 0.86 * vertex.corner.abs().max_element() + MARGIN;
        let (x, y) = (at.x.abs(), at.dot(up));
        Vec4::new(frame.x.max(x + reach), frame.y.min(y - reach), frame.z.max(y + reach), frame.w)
    })
}

impl Herbarium {
    pub fn new(workshop: &Workshop, ground: &Group) -> Self {
        let (gpu, quality) = (workshop.gpu, workshop.settings.quality);
        let plain = |cards, sides, thinnest| Detail { cards, sides, thinnest };
        let detail = quality.pick(plain(1, 5, 0.3), plain(4, 7, 0.15), FINEST);
        let sitters = meshes::forms(FINEST);
        let frames = sitters.iter().map(|form| LEVELNESS.to_array().map(|it| frame(form, it)));
        let frames = Vec::from_iter(frames.flatten());
        // Where cards are fewer they are larger, and the leaves on them must be smaller.
        let sheets = gpu.layers(&foliage::sheets(quality.pick(0.085, 0.11, 0.13)));
        let unportrayed = Self {
            meshes: Meshes::new(gpu, &meshes::forms(detail)),
            frames: gpu.buffer_of(&frames, BufferUsages::UNIFORM),
            panels: Vec::new(),
            portraits: sheets.clone(),
            sheets,
        };
        let portraits = unportrayed.portray(workshop, ground, &Meshes::new(gpu, &sitters));
        let panels = frames.iter().zip(&portraits).step_by(4).map(|(frame, portrait)| {
            let whole = Panel { half_width: frame.x, heights: frame.yz() + frame.w };
            [whole, whole.core(portrait)]
        });
        Self { panels: panels.collect(), portraits: gpu.layers(&portraits), ..unportrayed }
    }

    /// What `shaders/flora/herbarium.wgsl` reads, with the sheets or the portraits.
    pub fn group(
        &self,
        gpu: &Gpu,
        pictures: &wgpu::TextureView,
        ranges: &wgpu::Buffer,
        quality: Quality,
    ) -> Group {
        gpu.group(&[
            Binding::Uniform(&self.frames),
            Binding::Layers(pictures),
            Binding::Sampler(&gpu.repeating_sampler(quality)),
            Binding::Uniform(ranges),
        ])
    }

    /// Draws them four to a row of one picture, and cuts that up.
    fn portray(&self, workshop: &Workshop, ground: &Group, sitters: &Meshes) -> Vec<RgbaImage> {
        let side = PORTRAIT_PX;
        let (gpu, settings, format) =
            (workshop.gpu, &Settings::of(Quality::Low), texture::COLOR_FORMAT);
        let group = self.group(gpu, &self.sheets, &self.frames, Quality::Low);
        let program = Program {
            module: gpu.module(&shader::portrayal(), settings),
            buffer: Some(VERTEX_LAYOUT),
            groups: &[ground, &group],
        };
        let style = Style { two_sided: true, cut_out: true };
        let pipeline = Workshop { settings, format, style, ..*workshop }.pipeline(
            &program,
            "portray",
            Finish::Opaque,
        );
        let size = UVec2::new(4, FORMS as u32) * side;
        let [color, depth] = [format, targets::DEPTH_FORMAT].map(|format| {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
            texture::one_layer(
                &gpu.device.create_texture(&texture::descriptor(size, 1, format, usage)),
                0,
            )
        });
        let corners = (0..PORTRAITS as u32).map(|k| UVec2::new(k % 4, k / 4) * side);

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let blank = targets::attach(&color, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
        let mut pass =
            targets::begin(&mut encoder, Some(blank), Some((&depth, Some(Default::default()))));
        pass.set_pipeline(&pipeline);
        for (index, group) in (0..).zip([workshop.globals, workshop.light, ground, &group]) {
            pass.set_bind_group(index, &group.group, &[]);
        }
        sitters.bind(&mut pass);
        for (k, corner) in (0..).zip(corners.clone()) {
            pass.set_viewport(corner.x as f32, corner.y as f32, side as f32, side as f32, 0.0, 1.0);
            sitters.draw(&mut pass, k as usize / 4, k..k + 1);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);

        // The device keeps a failure, and reports it when the renderer is checked.
        let texels = gpu.read_texels(color.texture()).unwrap_or_default();
        let cut = |corner: UVec2| {
            let rows = texels.chunks(size.x as usize).skip(corner.y as usize).take(side as usize);
            let rows = Vec::from_iter(
                rows.map(|row| row[corner.x as usize..][..side as usize].as_flattened()),
            );
            RgbaImage::from_raw(side, side, rows.concat()).unwrap_or_else(|| RgbaImage::new(1, 1))
        };
        corners.map(cut).collect()
    }
}
