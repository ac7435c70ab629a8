//! The attachments that a picture is drawn into, and the passes over them.

use super::binding::{Binding, Group};
use super::{Gpu, texture};
use glam::UVec2;
use wgpu::TextureUsages;

/// Depth is reversed: 1 at the near plane, and 0 infinitely far away.
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub struct Targets {
    pub size: UVec2,
    pub depth: wgpu::TextureView,
    /// The depth, for what is drawn over the opaque things to read.
    pub depth_group: Group,
    /// Where there is more than one sample a pixel.
    multisampled: Option<wgpu::TextureView>,
}

/// A pass that keeps what it draws. Without `depth_ops` it can read the depth, but not write it.
pub fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: Option<wgpu::RenderPassColorAttachment>,
    depth: Option<(&wgpu::TextureView, Option<wgpu::Operations<f32>>)>,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &Vec::from_iter(color.map(Some)),
        depth_stencil_attachment: depth.map(|(view, depth_ops)| {
            wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
        }),
        ..Default::default()
    })
}

/// A pass that starts a canvas afresh, with its groups bound in order.
pub fn begin_blank<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    canvas: &wgpu::TextureView,
    groups: &[&Group],
) -> wgpu::RenderPass<'a> {
    let layer = texture::one_layer(canvas.texture(), 0);
    let clear = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
    let mut pass = begin(encoder, Some(attach(&layer, clear)), None);
    for (index, group) in (0..).zip(groups) {
        pass.set_bind_group(index, &group.group, &[]);
    }
    pass
}

impl Gpu {
    /// One layer that a pass draws on and a later one reads.
    pub(super) fn canvas(&self, size: UVec2, format: wgpu::TextureFormat) -> wgpu::TextureView {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        texture::all_layers(
            &self.device.create_texture(&texture::descriptor(size, 1, format, usage)),
        )
    }

    /// Swaps the canvas for a blank one if it has another size, and says whether it did.
    pub(super) fn fit_canvas(&self, canvas: &mut wgpu::TextureView, size: UVec2) -> bool {
        let old = canvas.texture();
        let differs = UVec2::new(old.width(), old.height()) != size;
        if differs {
            *canvas = self.canvas(size, old.format());
        }
        differs
    }

    /// For pictures that do not repeat.
    pub fn clamping_sampler(&self) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            // Coarser levels would smear a sprite's middle out to its edge.
            lod_max_clamp: 4.0,
            ..Default::default()
        })
    }
}

pub fn attach(
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPassColorAttachment<'_> {
    wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
    }
}

impl Targets {
    pub fn new(gpu: &Gpu, size: UVec2, format: wgpu::TextureFormat, sample_count: u32) -> Self {
        let view = |format, usage| {
            let plain =
                texture::descriptor(size, 1, format, usage | TextureUsages::RENDER_ATTACHMENT);
            gpu.device
                .create_texture(&wgpu::TextureDescriptor { sample_count, ..plain })
                .create_view(&Default::default())
        };
        let copied =
            if sample_count == 1 { TextureUsages::COPY_SRC } else { TextureUsages::empty() };
        let depth = view(DEPTH_FORMAT, TextureUsages::TEXTURE_BINDING | copied);
        let multisampled = (sample_count > 1).then(|| view(format, TextureUsages::empty()));
        Self { size, depth_group: gpu.group(&[Binding::Depth(&depth)]), depth, multisampled }
    }

    pub fn opaque_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        picture: &wgpu::TextureView,
        clear: wgpu::Color,
    ) -> wgpu::RenderPass<'a> {
        let color =
            attach(self.multisampled.as_ref().unwrap_or(picture), wgpu::LoadOp::Clear(clear));
        begin(encoder, Some(color), Some((&self.depth, Some(Default::default()))))
    }

    /// It goes over the opaque pass, and finishes the picture.
    pub fn overlay_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        picture: &wgpu::TextureView,
    ) -> wgpu::RenderPass<'a> {
        let mut color = attach(self.multisampled.as_ref().unwrap_or(picture), wgpu::LoadOp::Load);
        color.resolve_target = self.multisampled.as_ref().map(|_| picture);
        begin(encoder, Some(color), Some((&self.depth, None)))
    }
}
