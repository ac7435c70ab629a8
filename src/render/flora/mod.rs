//! The vegetation's passes. A plant that is large in the picture is a mesh of limbs and cards of
//! foliage. A smaller one is a portrait of that mesh on one quad, and so is every shadow. As the
//! eye draws near, the mesh grows out of the portrait, which then shrinks away inside it.

mod field;
mod foliage;
mod form;
mod ground_cover;
mod herbarium;
mod meshes;
mod pipelines;
mod roll;
mod sieve;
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
use roll::{MESH_ALONE, MESH_HEIGHTS_M, Roll, mesh_reach_m};
use specimen::Specimen;
use std::ops::Range;
use tile::Tile;
use wgpu::BufferUsages;

/// No draw has more portraits than this.
const MOST_QUADS: usize = 1 << 16;

pub struct Plants {
    quality: Quality,
    herbarium: Herbarium,
    field: Field,
    ranges: wgpu::Buffer,
    pipelines: Pipelines,
    quad_indices: wgpu::Buffer,
    /// The tiles in view.
    grass: Vec<Key>,
    woody: Vec<Key>,
    /// Those that cast shadows into each patch.
    casters: Vec<Vec<Key>>,
    /// The specimens that are drawn as meshes, and each run of them that has one form.
    meshes: Roll,
    runs: Vec<(usize, Range<u32>)>,
    /// For a software driver: the tufts and the other portraits that show.
    picked: Option<[Roll; 2]>,
}

/// What the shaders share with this module, as WGSL.
pub fn constants() -> String {
    let ([a, b, c, d], [least_m, _]) = (LEVELNESS.to_array(), MESH_HEIGHTS_M);
    format!(
        "const PORTRAITS = {PORTRAITS};\nconst LEVELNESS = vec4f({a}, {b}, {c}, {d});\n\
         const LEAST_MESH_HEIGHT = {least_m:?};\nconst MESH_ALONE = {MESH_ALONE};\n"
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
        let quads =
            Vec::from_iter((0..MOST_QUADS as u32).map(|quad| form::QUAD.map(|k| 4 * quad + k)));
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
            meshes: Roll::new(gpu),
            picked: (gpu.is_software() && !settings.full_detail)
                .then(|| [Roll::new(gpu), Roll::new(gpu)]),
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
            // Bushes cast no shadows in a patch that reaches beyond where they start to thin.
            let has_bushes = 1.6 * f64::from(radius_m) < ranges.thinning_m.y;
            let strata = &[Stratum::Trees, Stratum::Undergrowth][..=usize::from(has_bushes)];
            // A low sun throws shadows in from beyond the patch's corners.
            self.field.round(frame, strata, centre.xz(), 1.5 * f64::from(radius_m) + 60.0)
        }));
        self.field.tend(gpu, frame, &ranges, seen.iter().chain(self.casters.iter().flatten()));
        self.pick(gpu, frame, &ranges);
    }

    fn tiles<'a>(&'a self, keys: &'a [Key]) -> impl Iterator<Item = &'a Tile> {
        keys.iter().map(|key| &self.field.tiles[key])
    }

    fn pick(&mut self, gpu: &Gpu, frame: &Frame, ranges: &Ranges) {
        let eye = frame.view.pose.position;
        let [grass, woody] =
            [&self.grass, &self.woody].map(|keys| keys.iter().map(|key| &self.field.tiles[key]));
        let meshes = if let Some([tufts, portraits]) = &mut self.picked {
            let [grass, woody] = [grass, woody].map(|tiles| {
                roll::in_view(frame, tiles, |tile, _| ranges.reach_m(tile.layer) as f32)
            });
            let picked = roll::sift(frame, &woody, ranges, &self.herbarium);
            let grass = grass.iter().map(|seen| *seen.1).chain([Specimen::unseen()]);
            tufts.fill(gpu, &Vec::from_iter(grass.take(MOST_QUADS).map(|tuft| [tuft; 4])));
            portraits.fill(gpu, &picked.portraits[..picked.portraits.len().min(MOST_QUADS)]);
            picked.meshes
        } else {
            let furthest_m = f64::from(mesh_reach_m(MESH_HEIGHTS_M[1], ranges));
            let close = woody.filter(|tile| tile.centre.distance(eye) - tile.radius_m < furthest_m);
            let mut seen = roll::in_view(frame, close, |_, it| mesh_reach_m(it.height_m, ranges));
            seen.sort_by_key(|(_, specimen)| specimen.form);
            seen.into_iter().map(|(_, specimen)| *specimen).collect()
        };
        self.meshes.fill(gpu, &meshes);
        let mut end = 0;
        self.runs = Vec::from_iter(meshes.chunk_by(|a, b| a.form == b.form).map(|run| {
            end += run.len() as u32;
            (run[0].form.into(), end - run.len() as u32..end)
        }));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.herbarium.meshes.bind(pass);
        pass.set_vertex_buffer(1, self.meshes.buffer.slice(..));
        self.pipelines.meshes.draw(pass, |pass| {
            for (form, instances) in &self.runs {
                self.herbarium.meshes.draw(pass, *form, instances.clone());
            }
        });
        pass.set_index_buffer(self.quad_indices.slice(..), wgpu::IndexFormat::Uint32);
        let ways = [(&self.pipelines.grass, &self.grass), (&self.pipelines.portraits, &self.woody)];
        for (k, (way, keys)) in ways.into_iter().enumerate() {
            way.draw(pass, |pass| match &self.picked {
                Some(rolls) => rolls[k].draw(pass, 0..rolls[k].count),
                None => self.tiles(keys).for_each(|tile| tile.draw(pass, tile.all())),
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
