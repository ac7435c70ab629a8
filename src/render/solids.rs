//! The pass for buildings, rubble, vehicles and props. Each is remade only when its snapshot is
//! another.

use super::binding::{Binding, Group};
use super::copies::{Copies, Extent, Listed, Posed, Seen};
use super::models::Models;
use super::pipeline::{Finish, Program, Style, Workshop};
use super::remotes::{self, Remotes};
use super::shape::{Shape, VERTEX_LAYOUT, add_part};
use super::{Class, Frame, Gpu, Output, shader};
use crate::building::Building;
use crate::camera::View;
use crate::debris::{Batch, Fragment};
use crate::mesh::Mesh;
use crate::world::State;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A model's level strays by at most this share of the ground's tolerance, or of a shadow's texel.
/// Then a change of level moves nothing by as much as the tolerance.
const DETAIL_SHARE: f64 = 0.5;
const SETTLING_FRAMES: u64 = 30;

pub struct Solids {
    masonry: Group,
    buildings: Vec<Option<(Arc<Building>, Copies)>>,
    rubble: Vec<Option<Rubble>>,
    models: Models,
    pub hidden: Vec<Class>,
    remotes: Remotes,
    /// How many frames have been prepared.
    frames: u64,
    pub tolerance_px: f64,
    /// [`DETAIL_SHARE`], or 0 for full detail.
    detail_share: f64,
    /// For each style that is worn, in the order of their use.
    pipelines: Vec<(Style, wgpu::RenderPipeline)>,
    shadow_pipelines: Vec<(Style, wgpu::RenderPipeline)>,
}

struct Rubble {
    batch: Arc<Batch>,
    solid: Copies,
    /// Whether its poses were last written for a moment between two ticks.
    between_ticks: bool,
}

impl Solids {
    pub fn new(workshop: &Workshop, state: &State) -> Self {
        let Workshop { gpu, settings, .. } = *workshop;
        let masonry = gpu.group(&[Binding::Layers(&gpu.layers(&state.town.textures()))]);
        let example =
            Copies::new(gpu, Shape::new(gpu, &Mesh::default(), 1, &masonry), 1, Class::Prop);
        let models = Models::new(gpu, state);
        let styles = models.all().chain([&example]).flat_map(|copies| copies.shape.styles());
        let (mut pipelines, mut shadow_pipelines) = (Vec::new(), Vec::new());
        for style in BTreeSet::from_iter(styles.chain(remotes::styles(state))) {
            let workshop = Workshop { style, ..*workshop };
            let module = gpu.module(&shader::solid(style), settings);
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
            rubble: Vec::new(),
            models,
            remotes: Remotes::new(settings.output),
            hidden: settings.hidden.clone(),
            frames: 0,
            tolerance_px: settings.tolerance_px,
            detail_share: if settings.full_detail { 0.0 } else { DETAIL_SHARE },
            pipelines,
            shadow_pipelines,
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame) {
        self.frames += 1;
        self.prepare_buildings(gpu, frame.state);
        self.prepare_rubble(gpu, frame);
        self.models.prepare(gpu, frame, self.frames);
        self.remotes.prepare(gpu, frame, self.frames);
    }

    fn prepare_buildings(&mut self, gpu: &Gpu, state: &State) {
        let buildings = state.town.buildings();
        self.buildings.resize_with(buildings.len(), || None);
        let stale: Vec<_> = (self.buildings.iter_mut().zip(buildings).zip(0..))
            .filter(|((shown, building), _)| {
                !shown.as_ref().is_some_and(|(shown, _)| shown.looks_like(building))
            })
            .collect();
        stale.into_par_iter().for_each(|((shown, building), index)| {
            let mesh = building.mesh();
            let mut solid =
                Copies::new(gpu, Shape::new(gpu, &mesh, 1, &self.masonry), 1, Class::Building);
            solid.place(
                0,
                self.frames,
                std::iter::once(Posed { index, ..Posed::plain(building.pose(), mesh.radius()) }),
            );
            solid.upload(gpu);
            *shown = Some((Arc::clone(building), solid));
        });
    }

    fn prepare_rubble(&mut self, gpu: &Gpu, frame: &Frame) {
        let batches = frame.state.debris.batches();
        self.rubble.resize_with(batches.len(), || None);
        for (index, (shown, batch)) in self.rubble.iter_mut().zip(batches).enumerate() {
            let earlier = frame
                .previous
                .debris
                .batches()
                .get(index)
                .filter(|earlier| !Arc::ptr_eq(earlier, batch));
            if shown.as_ref().is_some_and(|shown| {
                Arc::ptr_eq(&shown.batch, batch) && !shown.between_ticks && earlier.is_none()
            }) {
                continue;
            }
            let fragments = batch.fragments();
            let same_shapes = |shown: &Rubble| {
                let old = shown.batch.fragments();
                old.len() == fragments.len()
                    && old.iter().zip(fragments).all(|(a, b)| is_same(a, b))
            };
            let mut solid = shown
                .take()
                .filter(same_shapes)
                .map_or_else(|| rubble(gpu, fragments, &self.masonry), |shown| shown.solid);
            let parts = fragments.iter().enumerate().map(|(k, fragment)| {
                let before = earlier
                    .and_then(|earlier| earlier.fragments().get(k))
                    .filter(|before| is_same(before, fragment));
                let pose = before.map_or(fragment.pose(), |before| {
                    before.pose().lerp(&fragment.pose(), frame.fraction)
                });
                Posed::plain(pose, fragment.shape().radius_m())
            });
            solid.place(0, self.frames, parts);
            solid.upload(gpu);
            *shown =
                Some(Rubble { batch: Arc::clone(batch), solid, between_ticks: earlier.is_some() });
        }
    }

    /// The copies of one shape come together.
    pub fn all(&self) -> impl Iterator<Item = Seen<'_>> {
        (self.models.all().chain(self.remotes.models()))
            .chain(self.buildings.iter().flatten().map(|building| &building.1))
            .chain(self.rubble.iter().flatten().map(|rubble| &rubble.solid))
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
        let error_m = |extent: &Extent| error_rad * (distance_m(extent) - extent.radius_m);
        let listed = shapes.iter().map(|copies| Listed::new(gpu, 0, copies, error_m));
        draw_styles(pass, &self.pipelines, &Vec::from_iter(listed));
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
        let list = |copies| Listed::new(gpu, 1 + number, copies, |_| self.detail_share * texel_m);
        draw_styles(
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
    pass: &mut wgpu::RenderPass,
    pipelines: &[(Style, wgpu::RenderPipeline)],
    listed: &[Listed],
) {
    for (style, pipeline) in pipelines {
        pass.set_pipeline(pipeline);
        listed.iter().for_each(|listed| listed.draw(pass, *style));
    }
}

fn is_same(a: &Fragment, b: &Fragment) -> bool {
    Arc::ptr_eq(a.shape(), b.shape())
}

fn rubble(gpu: &Gpu, fragments: &[Fragment], masonry: &Group) -> Copies {
    let mut mesh = Mesh::default();
    for (part, fragment) in fragments.iter().enumerate() {
        add_part(&mut mesh, part, |mesh| fragment.shape().append_mesh(mesh));
    }
    Copies::new(gpu, Shape::new(gpu, &mesh, fragments.len(), masonry), 1, Class::Rubble)
}
