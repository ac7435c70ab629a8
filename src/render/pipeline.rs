//! Render pipelines, from the few things in which ours differ.

use super::binding::Group;
use super::targets::DEPTH_FORMAT;
use super::{Gpu, Output, Settings};

/// What every pass needs in order to make its pipelines.
pub struct Workshop<'a> {
    pub gpu: &'a Gpu,
    pub settings: &'a Settings,
    pub format: wgpu::TextureFormat,
    /// Group 0: `shaders/frame.wgsl`.
    pub globals: &'a Group,
    /// Group 1: `shaders/light.wgsl`.
    pub light: &'a Group,
    pub style: Style,
    /// A second vertex buffer, after the program's own.
    pub instances: Option<&'a wgpu::VertexBufferLayout<'a>>,
}

/// How a surface's faces are drawn.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Style {
    pub two_sided: bool,
    /// Its fragment stage makes holes in it, and so in its shadow.
    pub cut_out: bool,
}

/// A shader whose vertex stage is named `vertex`, and what it reads.
pub struct Program<'a> {
    pub module: wgpu::ShaderModule,
    pub buffer: Option<wgpu::VertexBufferLayout<'a>>,
    /// From group 2 on.
    pub groups: &'a [&'a Group],
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Finish {
    /// It hides what is behind it.
    Opaque,
    /// It fills what nothing else has, and leaves the depth as it is.
    Backdrop,
    /// Its colour is premultiplied by its opacity, and it leaves the depth as it is.
    Blended,
    /// As [`Self::Blended`], but over everything: its shader reads the depth.
    Stain,
    /// The blank faces of a wireframe, set back a little so that their edges show.
    Paper,
    Lines,
    /// Depth alone, as seen from the sun. Its vertex stage is named `caster`.
    Shadow,
    /// Blended into a canvas of this format, which has no depth and one sample a pixel.
    Aside(wgpu::TextureFormat, wgpu::BlendState),
}

impl Workshop<'_> {
    /// The pipelines, to be used one after the other, that draw an opaque thing in this output.
    pub fn opaque(&self, program: &Program) -> Vec<wgpu::RenderPipeline> {
        match self.settings.output {
            Output::Color => vec![self.pipeline(program, "color", Finish::Opaque)],
            Output::Depth | Output::Labels => vec![self.pipeline(program, "label", Finish::Opaque)],
            Output::Wireframe => {
                vec![
                    self.pipeline(program, "paper", Finish::Paper),
                    self.pipeline(program, "wire", Finish::Lines),
                ]
            }
        }
    }

    pub fn pipeline(
        &self,
        program: &Program,
        fragment: &str,
        finish: Finish,
    ) -> wgpu::RenderPipeline {
        let key = (&program.module, fragment, finish, self.style, self.format);
        self.gpu.kept(key, || self.compile(program, fragment, finish))
    }

    fn compile(&self, program: &Program, fragment: &str, finish: Finish) -> wgpu::RenderPipeline {
        let shadow = finish == Finish::Shadow;
        let shared = [Some(self.globals), (!shadow).then_some(self.light)];
        let groups: Vec<_> =
            shared.into_iter().chain(program.groups.iter().copied().map(Some)).collect();
        let (format, blend) = match finish {
            Finish::Aside(format, blend) => {
                (format, Some(blend).filter(|it| *it != wgpu::BlendState::REPLACE))
            }
            Finish::Blended | Finish::Stain => {
                (self.format, Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING))
            }
            _ => (self.format, None),
        };
        let aside = matches!(finish, Finish::Aside(..));
        let target = wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL };
        let writes_depth = matches!(finish, Finish::Opaque | Finish::Paper | Finish::Shadow);
        let slope_scale = if matches!(finish, Finish::Paper | Finish::Shadow) { -1.5 } else { 0.0 };
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&self.gpu.layout(&groups)),
            vertex: wgpu::VertexState {
                module: &program.module,
                entry_point: Some(if shadow { "caster" } else { "vertex" }),
                compilation_options: Default::default(),
                buffers: &Vec::from_iter(
                    program.buffer.iter().chain(self.instances).cloned().map(Some),
                ),
            },
            fragment: (!shadow || self.style.cut_out).then_some(wgpu::FragmentState {
                module: &program.module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &Vec::from_iter((!shadow).then_some(Some(target))),
            }),
            primitive: wgpu::PrimitiveState {
                cull_mode: (!self.style.two_sided
                    && (writes_depth || matches!(finish, Finish::Lines | Finish::Stain)))
                .then_some(wgpu::Face::Back),
                polygon_mode: if finish == Finish::Lines {
                    wgpu::PolygonMode::Line
                } else {
                    wgpu::PolygonMode::Fill
                },
                ..Default::default()
            },
            depth_stencil: (!aside).then_some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(writes_depth),
                depth_compare: Some(if finish == Finish::Stain {
                    wgpu::CompareFunction::Always
                } else {
                    wgpu::CompareFunction::GreaterEqual
                }),
                stencil: Default::default(),
                bias: wgpu::DepthBiasState { slope_scale, ..Default::default() },
            }),
            multisample: wgpu::MultisampleState {
                count: if shadow || aside { 1 } else { self.settings.samples() },
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}
