//! The plants of one stratum and one rank in a square of the map, kept from frame to frame.

use super::super::Gpu;
use super::roll::Roll;
use super::specimen::Specimen;
use crate::flora::{FALL_S, Habitat, Plant, Site, Stratum};
use crate::terrain::{self, Grid};
use crate::world::State;
use glam::{DVec3, IVec2, Vec3Swizzles};
use std::ops::Range;

/// The sites of a stratum that have one rank and no higher; or, at the top, any higher.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Layer {
    pub stratum: Stratum,
    pub rank: u32,
    pub is_top: bool,
    /// The blocks along a tile's side.
    pub blocks: i32,
}

pub struct Tile {
    pub layer: Layer,
    index: IVec2,
    /// With `radius_m`, a sphere round all that may grow in it.
    pub centre: DVec3,
    pub radius_m: f64,
    /// None until it is first needed.
    plants: Option<Vec<Plant>>,
    /// Those that keep still, and after them those that are falling.
    pub specimens: Vec<Specimen>,
    still: u32,
    /// The times for which those are right. None if the falls are stale.
    valid_s: Option<Range<f64>>,
    /// It changes whenever what keeps still does.
    pub edition: u64,
    /// Each specimen, once for each corner of its portrait.
    quads: Option<Roll>,
}

impl Layer {
    pub fn tile_m(self) -> f64 {
        self.stratum.spacing_m() * f64::from(self.blocks << self.rank)
    }

    pub fn tile_of(self, site: Site) -> IVec2 {
        site.slot.div_euclid(IVec2::splat(self.blocks << self.rank))
    }
}

impl Tile {
    pub fn new(layer: Layer, index: IVec2, grid: &Grid) -> Self {
        let side_m = layer.tile_m();
        let middle = (index.as_dvec2() + 0.5) * side_m;
        let samples = terrain::points(IVec2::NEG_ONE, IVec2::ONE);
        let heights = samples.map(|k| grid.height(middle + k.as_dvec2() * side_m / 2.0));
        let (low_m, high_m) = heights.fold((f64::MAX, f64::MIN), |(a, b), m| (a.min(m), b.max(m)));
        // The ground between the samples may rise, and the tallest plant is a few slots high.
        let half_m = (high_m - low_m) / 2.0 + 0.2 * side_m;
        let radius_m = half_m.hypot(0.71 * side_m) + 3.5 * layer.stratum.spacing_m();
        Self {
            layer,
            index,
            centre: middle.extend(low_m.midpoint(high_m)).xzy(),
            radius_m,
            plants: None,
            specimens: Vec::new(),
            still: 0,
            valid_s: None,
            edition: 0,
            quads: None,
        }
    }

    pub fn forget_falls(&mut self) {
        self.valid_s = None;
    }

    pub fn is_ready(&self, time: f64) -> bool {
        self.valid_s.as_ref().is_some_and(|valid_s| valid_s.contains(&time))
    }

    pub fn bring_up_to_date(&mut self, gpu: &Gpu, state: &State, time: f64, edition: u64) {
        self.dress(state, time);
        self.edition = edition;
        if !self.specimens.is_empty() {
            let quads = Vec::from_iter(self.specimens.iter().map(|&specimen| [specimen; 4]));
            self.quads.get_or_insert_with(|| Roll::new(gpu)).fill(gpu, &quads);
        }
    }

    fn sow(layer: Layer, index: IVec2, habitat: &Habitat) -> Vec<Plant> {
        let first = index * layer.blocks;
        terrain::points(first, first + layer.blocks - 1)
            .map(|block| Site::standing_for(layer.stratum, layer.rank, block))
            .filter(|site| layer.is_top || !site.has_rank(layer.rank + 1))
            .filter_map(|site| habitat.plant(site))
            .collect()
    }

    fn dress(&mut self, state: &State, time: f64) {
        let habitat = state.flora.habitat();
        let plants = self.plants.get_or_insert_with(|| Self::sow(self.layer, self.index, habitat));
        let (mut falling, mut valid_s) = (Vec::new(), f64::MIN..f64::MAX);
        self.specimens.clear();
        for plant in plants {
            let fall = state.flora.fall_at(plant.site);
            let specimen = Specimen::of(plant, self.layer.rank, fall, habitat);
            // Those that fall at about one time come to rest together, to spare the shadows.
            let rest_s = fall.map_or(f64::MIN, |fall| (fall.time + FALL_S).ceil());
            if time < rest_s {
                valid_s.end = valid_s.end.min(rest_s);
                falling.extend(specimen);
            } else {
                valid_s.start = valid_s.start.max(rest_s);
                self.specimens.extend(specimen);
            }
        }
        (self.still, self.valid_s) = (self.specimens.len() as u32, Some(valid_s));
        self.specimens.append(&mut falling);
    }

    pub fn all(&self) -> Range<u32> {
        0..self.specimens.len() as u32
    }

    pub fn still(&self) -> Range<u32> {
        0..self.still
    }

    pub fn falling(&self) -> Range<u32> {
        self.still..self.all().end
    }

    /// Draws the portraits of some of its specimens.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, some: Range<u32>) {
        self.quads.iter().for_each(|quads| quads.draw(pass, some.clone()));
    }
}
