//! The sun's shadows: a few depth maps, each of a wider patch of the world in front of the eye.
//! A patch moves in long steps, and what stands still in it is drawn once a step and kept.

use super::binding::{Binding, Group};
use super::copies::Seen;
use super::flora::{Motion, Plants};
use super::globals::Globals;
use super::solids::Solids;
use super::{Gpu, Quality, Settings, targets, texture};
use crate::camera::View;
use glam::{DMat3, DVec3, Mat4, UVec2, Vec3, Vec3Swizzles};
use wgpu::{BufferUsages, LoadOp, TextureUsages};

/// What lies within this distance of a patch, toward the sun or away from it, casts a shadow.
/// `shaders/light.wgsl` has the same figure.
const DEPTH_REACH_M: f32 = 2000.0;
/// A step is this share of a patch's radius. It is a whole number of texels, so that the edges of
/// shadows keep still.
const STEP: f64 = 0.25;
/// Within this share of a patch's radius, shaders look at no wider patch.
const SURE_SHARE: f64 = 0.8;

/// Where the maps lie in one frame.
pub struct Cascades {
    pub light_from_world: DMat3,
    /// Each patch's centre and radius.
    pub patches: Vec<(DVec3, f32)>,
}

pub struct Shadows {
    pub maps: wgpu::TextureView,
    pub sampler: wgpu::Sampler,
    layers: Vec<Layer>,
}

/// A patch's centre, the solids that stand still in it, and the edition of its plants.
type Still = (DVec3, Vec<(usize, u64)>, Option<u64>);

struct Layer {
    depth: wgpu::TextureView,
    /// The depth of what stands still, and what it was drawn for.
    still: wgpu::TextureView,
    still_for: Option<Still>,
    /// Whether anything was drawn over that in the last frame.
    had_motion: bool,
    globals: wgpu::Buffer,
    group: Group,
}

/// Its rows are right, up, and toward the light.
pub fn light_from_world(toward_light: Vec3) -> DMat3 {
    let toward_light = toward_light.as_dvec3().normalize();
    let right = DVec3::Y.cross(toward_light).normalize();
    DMat3::from_cols(right, toward_light.cross(right), toward_light).transpose()
}

impl Cascades {
    pub fn new(view: &View, toward_light: Vec3, quality: Quality) -> Self {
        let light_from_world = light_from_world(toward_light);
        let world_from_light = light_from_world.transpose();
        let patch = |&radius_m: &f32| {
            let centre = view.pose.point(DVec3::NEG_Z * 0.7 * f64::from(radius_m));
            let step_m = STEP * f64::from(radius_m) * DVec3::new(1.0, 1.0, 4.0);
            (world_from_light * ((light_from_world * centre / step_m).round() * step_m), radius_m)
        };
        let patches = quality.shadow_radii_m().iter().map(patch).collect();
        Self { light_from_world, patches }
    }

    /// How far the middle of a solid lies outside a share of a patch.
    fn beyond_m(&self, patch: usize, share: f64, seen: &Seen) -> f64 {
        let (centre, radius_m) = self.patches[patch];
        let across_m = (self.light_from_world * (seen.extent.centre - centre)).xy();
        across_m.abs().max_element() - share * f64::from(radius_m)
    }

    fn clip_from_centre(&self, radius_m: f32) -> Mat4 {
        let scale = Vec3::new(radius_m, radius_m, 2.0 * DEPTH_REACH_M).recip();
        Mat4::from_translation(Vec3::Z / 2.0)
            * Mat4::from_scale(scale)
            * Mat4::from_mat3(self.light_from_world.as_mat3())
    }
}

impl Shadows {
    pub fn new(gpu: &Gpu, settings: &Settings) -> Self {
        let count = settings.quality.shadow_radii_m().len() as u32;
        let new_texture = |layers: u32, usage: TextureUsages| {
            let (size, usage) =
                (UVec2::splat(settings.shadow_texels()), usage | TextureUsages::RENDER_ATTACHMENT);
            gpu.device.create_texture(&texture::descriptor(
                size,
                layers,
                targets::DEPTH_FORMAT,
                usage,
            ))
        };
        let maps = new_texture(count, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST);
        let layer = |layer| {
            let globals = gpu.buffer(size_of::<Globals>(), BufferUsages::UNIFORM);
            Layer {
                depth: texture::one_layer(&maps, layer),
                still: texture::one_layer(&new_texture(1, TextureUsages::COPY_SRC), 0),
                still_for: None,
                had_motion: false,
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
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        globals: &Globals,
        cascades: &Cascades,
        solids: &Solids,
        plants: Option<&Plants>,
    ) {
        for ((z, layer), &(centre, radius_m)) in (0..).zip(&mut self.layers).zip(&cascades.patches)
        {
            gpu.write(
                &layer.globals,
                &[globals.seen_from(centre, cascades.clip_from_centre(radius_m))],
            );
            let (mut moving, still): (Vec<_>, Vec<_>) = (solids.all().enumerate())
                .filter(|(_, seen)| cascades.beyond_m(z as usize, 1.0, seen) < seen.extent.radius_m)
                .partition(|(_, seen)| solids.is_moving(seen));
            // Where a nearer map reaches, this one is never looked at.
            moving.retain(|(_, seen)| {
                z == 0
                    || cascades.beyond_m(z as usize - 1, SURE_SHARE, seen) > -seen.extent.radius_m
            });
            let texel_m = f64::from(2.0 * radius_m) / f64::from(layer.still.texture().width());
            let pass = |encoder: &mut _, depth, load, motion, casters: &[(usize, Seen)]| {
                let keep = wgpu::Operations { load, store: wgpu::StoreOp::Store };
                let mut pass = targets::begin(encoder, None, Some((depth, Some(keep))));
                pass.set_bind_group(0, &layer.group.group, &[]);
                let casters = Vec::from_iter(casters.iter().map(|caster| caster.1));
                solids.draw_shadows(
                    gpu,
                    &mut pass,
                    2 * z as usize + motion as usize,
                    &casters,
                    texel_m,
                );
                plants.iter().for_each(|plants| plants.draw_shadows(&mut pass, z as usize, motion));
            };
            let still_for = Some((
                centre,
                still.iter().map(|(index, seen)| (*index, seen.extent.placed_frame)).collect(),
                plants.map(|plants| plants.edition(z as usize)),
            ));
            let is_stale = layer.still_for != still_for;
            if is_stale {
                pass(encoder, &layer.still, LoadOp::Clear(0.0), Motion::Still, &still);
            }
            let has_motion =
                !moving.is_empty() || plants.is_some_and(|plants| plants.is_falling(z as usize));
            if std::mem::replace(&mut layer.had_motion, has_motion) || is_stale {
                let (from, to) = (layer.still.texture(), layer.depth.texture().as_image_copy());
                let to =
                    wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y: 0, z }, ..to };
                encoder.copy_texture_to_texture(from.as_image_copy(), to, from.size());
            }
            if has_motion {
                pass(encoder, &layer.depth, LoadOp::Load, Motion::Moving, &moving);
            }
            layer.still_for = still_for;
        }
    }
}
