//! The vegetation's passes. A plant that is large in the picture is a mesh of limbs and cards of
//! foliage. A smaller one is a portrait of that mesh on one quad, and so is every shadow. As the
//! eye draws near, the mesh grows out of the portrait, which then shrinks away inside it.

mod field;
mod foliage;
mod form;
mod ground_cover;
mod herbarium;
mod pipelines;
mod specimen;
mod tile;
mod trees;

use super::ground::Maps;
use super::pipeline::Workshop;
use super::shadow::Cascades;
use super::{Class, Frame, Gpu, Quality};
use crate::flora::Stratum;
use crate::world::State;
use field::{Field, Key, Ranges};
use glam::{Vec3Swizzles, Vec4};
use herbarium::{Herbarium, LEVELNESS, PORTRAITS};
use pipelines::Pipelines;
use specimen::Specimen;
use std::ops::Range;
use tile::Tile;
use wgpu::BufferUsages;

/// A mesh is drawn as far out as if its plant were at least this tall, and no plant is taller than
/// the second.
const MESH_HEIGHTS_M: [f32; 2] = [4.5, 28.0];
/// No tile has more plants than this.
const MOST_QUADS: u32 = 32 * 32;
/// Bushes cast shadows in a patch that is no wider than this.
const BUSH_PATCH_M: f32 = 100.0;

pub struct Plants {
    quality: Quality,
    herbarium: Herbarium,
    field: Field,
    ranges: wgpu::Buffer,
    pipelines: Pipelines,
    quad_indices: wgpu::Buffer,
    /// The tiles in view, and those that cast shadows into each patch.
    grass: Vec<Key>,
    woody: Vec<Key>,
    casters: Vec<Vec<Key>>,
    /// The specimens that are drawn as meshes, and each run of them that has one form.
    near: wgpu::Buffer,
    runs: Vec<(usize, Range<u32>)>,
}

/// What the shaders share with this module, as WGSL.
pub fn constants() -> String {
    let ([a, b, c, d], [least_m, _]) = (LEVELNESS.to_array(), MESH_HEIGHTS_M);
    format!(
        "const PORTRAITS = {PORTRAITS};\nconst LEVELNESS = vec4f({a}, {b}, {c}, {d});\n\
         const LEAST_MESH_HEIGHT = {least_m:?};\n"
    )
}

impl Plants {
    /// None if there is nothing to draw.
    pub fn new(workshop: &Workshop, state: &State, ground: &Maps) -> Option<Self> {
        let Workshop { gpu, settings, .. } = *workshop;
        if state.flora.habitat().is_barren() || !settings.shows(Class::Vegetation) {
            return None;
        }
        let quality = settings.quality;
        let herbarium = gpu.kept(quality as u8, || Herbarium::new(workshop, &ground.group));
        let ranges = gpu.buffer(size_of::<Vec4>(), BufferUsages::UNIFORM);
        let quads = Vec::from_iter((0..MOST_QUADS).map(|quad| form::QUAD.map(|k| 4 * quad + k)));
        Some(Self {
            quality,
            field: Field::new(&state.flora, quality),
            pipelines: Pipelines::new(workshop, ground, &herbarium, &ranges),
            herbarium,
            ranges,
            quad_indices: gpu.buffer_of(&quads, BufferUsages::INDEX),
            grass: Vec::new(),
            woody: Vec::new(),
            casters: Vec::new(),
            near: gpu.buffer(0, BufferUsages::VERTEX),
            runs: Vec::new(),
        })
    }

    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame, cascades: &Cascades) {
        let ranges = Ranges::of(&frame.view, self.quality);
        gpu.write(&self.ranges, &[ranges.thinning_m.extend(ranges.mesh).as_vec4()]);
        let seen = self.field.in_view(frame, &ranges);
        (self.grass, self.woody) = seen.iter().partition(|key| key.0.stratum == Stratum::Grass);
        let patches = cascades.patches.iter().filter(|_| self.pipelines.casts_shadows());
        self.casters = Vec::from_iter(patches.map(|&(centre, radius_m)| {
            let strata = &[Stratum::Trees, Stratum::Undergrowth]
                [..if radius_m < BUSH_PATCH_M { 2 } else { 1 }];
            // A low sun throws shadows in from beyond the patch's corners.
            self.field.round(frame, strata, centre.xz(), 1.5 * f64::from(radius_m) + 60.0)
        }));
        self.field.tend(gpu, frame, &ranges, seen.iter().chain(self.casters.iter().flatten()));
        self.list_meshes(gpu, frame, &ranges);
    }

    fn tiles<'a>(&'a self, keys: &'a [Key]) -> impl Iterator<Item = &'a Tile> {
        keys.iter().map(|key| &self.field.tiles[key])
    }

    /// Roughly from near to far, and by form among those that are about as far.
    fn list_meshes(&mut self, gpu: &Gpu, frame: &Frame, ranges: &Ranges) {
        let (eye, frustum) = (frame.view.pose.position, frame.view.frustum());
        let reach_m = |height_m: f32| ranges.mesh * f64::from(height_m.max(MESH_HEIGHTS_M[0]));
        let close =
            |tile: &&Tile| tile.centre.distance(eye) - tile.radius_m < reach_m(MESH_HEIGHTS_M[1]);
        let listed = |specimen: &Specimen| {
            let (foot, height_m) = (specimen.foot(), specimen.height_m);
            let distance_m2 = foot.distance_squared(eye);
            (distance_m2 < reach_m(height_m).powi(2)
                && frustum.touches_sphere(foot, 1.6 * f64::from(height_m)))
            .then(|| ((distance_m2 as u32).max(1).ilog2(), *specimen))
        };
        let specimens = self.tiles(&self.woody).filter(close).flat_map(|tile| &tile.specimens);
        let mut near = Vec::from_iter(specimens.filter_map(listed));
        near.sort_by_key(|(band, specimen)| (*band, specimen.form));
        let near = Vec::from_iter(near.into_iter().map(|(_, specimen)| specimen));
        gpu.make_room(&mut self.near, size_of_val(&near[..]));
        gpu.write(&self.near, &near);
        let mut end = 0;
        self.runs = Vec::from_iter(near.chunk_by(|a, b| a.form == b.form).map(|run| {
            end += run.len() as u32;
            (run[0].form.into(), end - run.len() as u32..end)
        }));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.herbarium.bind_meshes(pass);
        pass.set_vertex_buffer(1, self.near.slice(..));
        self.pipelines.meshes.draw(pass, |pass| {
            for (form, instances) in &self.runs {
                pass.draw_indexed(self.herbarium.meshes[*form].clone(), 0, instances.clone());
            }
        });
        pass.set_index_buffer(self.quad_indices.slice(..), wgpu::IndexFormat::Uint32);
        for (way, keys) in
            [(&self.pipelines.grass, &self.grass), (&self.pipelines.portraits, &self.woody)]
        {
            way.draw(pass, |pass| {
                self.tiles(keys).for_each(|tile| tile.draw(pass, 0..tile.specimens.len()))
            });
        }
    }

    /// It changes whenever what keeps still in a shadow patch does, while the patch stays put.
    pub fn edition(&self, patch: usize) -> u64 {
        self.tiles(&self.casters[patch]).map(|tile| tile.edition).max().unwrap_or_default()
    }

    pub fn is_falling(&self, patch: usize) -> bool {
        self.tiles(&self.casters[patch]).any(|tile| !tile.falling().is_empty())
    }

    pub fn draw_shadows(&self, pass: &mut wgpu::RenderPass, patch: usize, motion: Motion) {
        pass.set_index_buffer(self.quad_indices.slice(..), wgpu::IndexFormat::Uint32);
        let some = if motion == Motion::Still { Tile::still } else { Tile::falling };
        self.pipelines.shadows.draw(pass, |pass| {
            self.tiles(&self.casters[patch]).for_each(|tile| tile.draw(pass, some(tile)));
        });
    }
}

/// Shadows of what keeps still are drawn once and kept.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Still,
    Moving,
}
