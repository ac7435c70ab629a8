//! The pass for buildings, rubble, vehicles and props. Each is remade only when its snapshot is
//! another.

use super::binding::{Binding, Group};
use super::copies::{Copies, Extent, Listed, Posed, Seen};
use super::models::Models;
use super::pipeline::{Finish, Program, Style, Workshop};
use super::remotes::{self, Remotes};
use super::rubble::Rubble;
use super::shape::{Shape, VERTEX_LAYOUT};
use super::{Class, Frame, Gpu, Output, Quality, shader};
use crate::building::Building;
use crate::camera::View;
use crate::mesh::Mesh;
use crate::world::State;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A level strays by at most this share of the ground's tolerance, or of a shadow's.
/// Then a change of level moves nothing by as much as the tolerance.
const DETAIL_SHARE: f64 = 0.5;
/// How far each level of a building may stray.
const BUILDING_ERRORS_M: [f32; 6] = [0.0, 0.022, 0.06, 0.13, 0.22, 0.45];
const SETTLING_FRAMES: u64 = 30;

pub struct Solids {
    masonry: Group,
    buildings: Vec<Option<(Arc<Building>, Copies)>>,
    rubble: Rubble,
    models: Models,
    pub hidden: Vec<Class>,
    remotes: Remotes,
    /// How many frames have been prepared.
    frames: u64,
    pub tolerance_px: f64,
    /// [`DETAIL_SHARE`], or 0 for full detail.
    detail_share: f64,
    /// A shadow's tolerance, in its texels.
    shadow_texels: f64,
    /// For each style that is worn, in the order of their use.
    pipelines: Vec<(Style, wgpu::RenderPipeline)>,
    shadow_pipelines: Vec<(Style, wgpu::RenderPipeline)>,
}

impl Solids {
    pub fn new(workshop: &Workshop, state: &State) -> Self {
        let Workshop { gpu, settings, .. } = *workshop;
        let pictures =
            Vec::from_iter(state.town.pictures().iter().map(|it| (it.width(), it.as_raw())));
        let layers = gpu.kept(("masonry", pictures), || gpu.layers(&state.town.textures()));
        let masonry = gpu.group(&[Binding::Layers(&layers)]);
        let example = Copies::new(
            gpu,
            Shape::on_demand(&[0.0], 1, &masonry, |_| Mesh::default()),
            1,
            Class::Prop,
        );
        let models = Models::new(gpu, state);
        let styles = models.all().chain([&example]).flat_map(|copies| copies.shape.styles());
        let (mut pipelines, mut shadow_pipelines) = (Vec::new(), Vec::new());
        let by_pixel = settings.quality > Quality::Low || settings.output != Output::Color;
        for style in BTreeSet::from_iter(styles.chain(remotes::styles(state))) {
            let workshop = Workshop { style, ..*workshop };
            let module = gpu.module(&shader::solid(style, by_pixel), settings);
            let groups = &[&example.group, &masonry];
            let program = Program { module, buffer: Some(VERTEX_LAYOUT), groups };
            pipelines.extend(workshop.opaque(&program).into_iter().map(|it| (style, it)));
            if settings.output == Output::Color {
                shadow_pipelines
                    .push((style, workshop.pipeline(&program, "shadow", Finish::Shadow)));
            }
        }
        Self {
            masonry,
            buildings: Vec::new(),
            rubble: Rubble::new(settings.quality),
            models,
            remotes: Remotes::new(settings),
            hidden: settings.hidden.clone(),
            frames: 0,
            tolerance_px: settings.tolerance_px,
            shadow_texels: settings.quality.tolerance_px() + 1.0,
            detail_share: if settings.full_detail { 0.0 } else { DETAIL_SHARE },
            pipelines,
            shadow_pipelines,
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame) {
        self.frames += 1;
        self.prepare_buildings(gpu, frame.state);
        self.rubble.prepare(gpu, frame, &self.masonry, self.frames);
        self.models.prepare(gpu, frame, self.frames);
        self.remotes.prepare(gpu, frame, self.frames);
    }

    fn prepare_buildings(&mut self, gpu: &Gpu, state: &State) {
        let buildings = state.town.buildings();
        self.buildings.resize_with(buildings.len(), || None);
        for ((shown, building), index) in self.buildings.iter_mut().zip(buildings).zip(0..) {
            if shown.as_ref().is_some_and(|(shown, _)| shown.looks_like(building)) {
                continue;
            }
            let drawn = Arc::clone(building);
            let mesh =
                move |error_m| if error_m > 0.0 { drawn.rough_mesh(error_m) } else { drawn.mesh() };
            let shape = Shape::on_demand(&BUILDING_ERRORS_M, 1, &self.masonry, mesh);
            let mut solid = Copies::new(gpu, shape, 1, Class::Building);
            let posed = Posed { index, ..Posed::plain(building.pose(), building.radius_m()) };
            solid.place(0, self.frames, std::iter::once(posed));
            solid.upload(gpu);
            *shown = Some((Arc::clone(building), solid));
        }
    }

    /// The copies of one shape come together.
    pub fn all(&self) -> impl Iterator<Item = Seen<'_>> {
        (self.models.all().chain(self.remotes.models()))
            .chain(self.buildings.iter().flatten().map(|building| &building.1))
            .chain(self.rubble.all())
            .filter(|copies| !self.hidden.contains(&copies.class))
            .flat_map(Copies::each)
    }

    /// From near to far: the copies of each shape, and the shapes by their nearest copies.
    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, view: &View) {
        let frustum = view.frustum();
        let is_in_view =
            |seen: &Seen| frustum.touches_sphere(seen.extent.centre, seen.extent.radius_m);
        let distance_m = |extent: &Extent| extent.centre.distance(view.pose.position);
        let markers = self.remotes.markers().filter(|copies| !self.hidden.contains(&copies.class));
        let mut seen: Vec<Seen> =
            self.all().chain(markers.flat_map(Copies::each)).filter(is_in_view).collect();
        let mut shapes: Vec<_> = seen.chunk_by_mut(share_a_shape).collect();
        let nearness = |seen: &Seen| distance_m(seen.extent).to_bits();
        shapes.iter_mut().for_each(|copies| copies.sort_by_cached_key(nearness));
        shapes.sort_by_cached_key(|copies| nearness(&copies[0]));
        let error_rad = self.detail_share * self.tolerance_px / view.focal_px();
        let listed = shapes.iter().map(|copies| {
            let is_rubble = copies[0].copies.class == Class::Rubble;
            let distance_m = if is_rubble { Extent::bulk_distance_m } else { Extent::distance_m };
            Listed::new(gpu, 0, copies, |extent| error_rad * distance_m(extent, view.pose.position))
        });
        draw_styles(gpu, pass, &self.pipelines, &Vec::from_iter(listed));
    }

    /// Whether it has changed so lately that it is likely to change again.
    pub fn is_moving(&self, seen: &Seen) -> bool {
        seen.extent.placed_frame > self.frames.saturating_sub(SETTLING_FRAMES).max(1)
    }

    /// Each of a frame's shadow passes has its own `number`.
    pub fn draw_shadows(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        number: usize,
        casters: &[Seen],
        texel_m: f64,
    ) {
        let list = |copies| {
            Listed::new(gpu, 1 + number, copies, |_| {
                self.detail_share * self.shadow_texels * texel_m
            })
        };
        draw_styles(
            gpu,
            pass,
            &self.shadow_pipelines,
            &Vec::from_iter(casters.chunk_by(share_a_shape).map(list)),
        );
    }
}

fn share_a_shape(a: &Seen, b: &Seen) -> bool {
    std::ptr::eq(a.copies, b.copies)
}

fn draw_styles(
    gpu: &Gpu,
    pass: &mut wgpu::RenderPass,
    pipelines: &[(Style, wgpu::RenderPipeline)],
    listed: &[Listed],
) {
    Listed::make_levels(gpu, listed);
    for (style, pipeline) in pipelines {
        pass.set_pipeline(pipeline);
        listed.iter().for_each(|listed| listed.draw(pass, *style));
    }
}
