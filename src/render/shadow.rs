//! The sun's shadows: a few depth maps, each of a wider patch of the world in front of the eye.

use super::binding::{Binding, Group};
use super::globals::Globals;
use super::solids::Solids;
use super::{Gpu, Quality, targets, texture};
use crate::camera::View;
use glam::{DVec2, DVec3, Mat4, UVec2, Vec2, Vec3, Vec4};
use wgpu::{BufferUsages, TextureUsages};

/// What lies within this distance of the eye, toward the sun or away from it, casts a shadow.
/// `shaders/light.wgsl` has the same figure.
const DEPTH_REACH_M: f32 = 2000.0;

/// Where the maps lie in one frame.
pub struct Cascades {
    /// Right, up, and toward the light.
    pub axes: [Vec3; 3],
    /// Each patch's centre from the eye along the first two axes, its radius, and one over that.
    pub patches: Vec<Vec4>,
    /// The share of a map's width that one texel is.
    pub texel: f32,
}

pub struct Shadows {
    pub maps: wgpu::TextureView,
    pub sampler: wgpu::Sampler,
    layers: Vec<Layer>,
}

struct Layer {
    depth: wgpu::TextureView,
    globals: wgpu::Buffer,
    group: Group,
}

impl Cascades {
    pub fn new(view: &View, toward_light: Vec3, quality: Quality) -> Self {
        let right = Vec3::Y.cross(toward_light).normalize();
        let axes = [right, toward_light.cross(right), toward_light];
        let across =
            |point: DVec3| DVec2::new(point.dot(axes[0].as_dvec3()), point.dot(axes[1].as_dvec3()));
        let texel = 1.0 / quality.shadow_texels() as f32;
        let patch = |&radius_m: &f32| {
            let centre = view.pose.point(DVec3::NEG_Z * 0.8 * f64::from(radius_m));
            // A patch moves by whole texels, so that shadows' edges keep still as the eye moves.
            let texel_m = f64::from(2.0 * radius_m * texel);
            let from_eye =
                (across(centre) / texel_m).round() * texel_m - across(view.pose.position);
            from_eye.as_vec2().extend(radius_m).extend(radius_m.recip())
        };
        Self { axes, patches: quality.shadow_radii_m().iter().map(patch).collect(), texel }
    }

    fn clip_from_offset(&self, patch: Vec4) -> Mat4 {
        let [right, up, toward_light] = self.axes;
        let depth = (toward_light / DEPTH_REACH_M).extend(1.0) / 2.0;
        Mat4::from_cols(
            right.extend(-patch.x) * patch.w,
            up.extend(-patch.y) * patch.w,
            depth,
            Vec4::W,
        )
        .transpose()
    }
}

impl Shadows {
    pub fn new(gpu: &Gpu, quality: Quality) -> Self {
        let count = quality.shadow_radii_m().len() as u32;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let size = UVec2::splat(quality.shadow_texels());
        let maps = gpu.device.create_texture(&texture::descriptor(
            size,
            count,
            targets::DEPTH_FORMAT,
            usage,
        ));
        let layer = |layer| {
            let globals = gpu.buffer(size_of::<Globals>(), BufferUsages::UNIFORM);
            Layer {
                depth: texture::one_layer(&maps, layer),
                group: gpu.group(&[Binding::Uniform(&globals)]),
                globals,
            }
        };
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        Self { maps: texture::all_layers(&maps), sampler, layers: (0..count).map(layer).collect() }
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        globals: &Globals,
        cascades: &Cascades,
        solids: &Solids,
    ) {
        for (layer, &patch) in self.layers.iter().zip(&cascades.patches) {
            let mut from_sun = *globals;
            from_sun.clip_from_offset = cascades.clip_from_offset(patch);
            gpu.write(&layer.globals, &[from_sun]);
            let mut pass =
                targets::begin(encoder, None, Some((&layer.depth, Some(Default::default()))));
            pass.set_bind_group(0, &layer.group.group, &[]);
            solids.draw_shadows(&mut pass, |offset, radius_m| {
                let across = Vec2::new(
                    offset.dot(cascades.axes[0]) - patch.x,
                    offset.dot(cascades.axes[1]) - patch.y,
                );
                across.abs().max_element() < patch.z + radius_m
            });
        }
    }
}
