//! Which tiles a frame needs. Each rank is drawn twice as far out as the one below it, so the count
//! of plants grows only with the logarithm of the distance seen.

use super::super::{Frame, Gpu, Quality};
use super::tile::{Layer, Tile};
use crate::camera::View;
use crate::flora::{Flora, Stratum};
use crate::terrain;
use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

const STRATA: [Stratum; 3] = [Stratum::Trees, Stratum::Undergrowth, Stratum::Grass];
/// A view's focal length is taken to be within these, in pixels. A small picture still needs the
/// trees that shade it, and a long lens would ask for a whole county's.
const FOCAL_PX: [f64; 2] = [420.0, 1800.0];
/// A tile is forgotten this many times further out than it is drawn.
const KEPT: f64 = 1.4;

pub type Key = (Layer, IVec2);

/// How far out things are drawn in one view.
#[derive(Clone, Copy)]
pub struct Ranges {
    /// The lowest rank of each stratum.
    pub thinning_m: DVec3,
    /// A plant's mesh, for each metre of its height.
    pub mesh: f64,
}

pub struct Field {
    layers: Vec<Layer>,
    pub tiles: FxHashMap<Key, Tile>,
    /// The snapshot that the tiles show.
    flora: Flora,
    frames: u64,
}

impl Ranges {
    pub fn of(view: &View, quality: Quality) -> Self {
        // How many pixels a slot spans where each stratum thins, and a plant where its mesh ends.
        let (slot_px, plant_px) = quality.pick(
            ([12.5, 26.0, 50.0], 330.0),
            ([7.0, 14.0, 28.0], 200.0),
            ([4.8, 10.0, 18.0], 170.0),
        );
        let focal_px = view.focal_px().clamp(FOCAL_PX[0], FOCAL_PX[1]);
        let spacings_m = DVec3::from(STRATA.map(Stratum::spacing_m));
        Self { thinning_m: spacings_m * focal_px / DVec3::from(slot_px), mesh: focal_px / plant_px }
    }

    pub fn reach_m(&self, layer: Layer) -> f64 {
        self.thinning_m[layer.stratum as usize] * f64::from(1 << layer.rank)
    }
}

impl Field {
    pub fn new(flora: &Flora, quality: Quality) -> Self {
        let blocks = quality.pick(16, 24, 32);
        let ranks = [4, 2, quality.pick(3, 4, 4)];
        let layers = STRATA.into_iter().zip(ranks).flat_map(|(stratum, ranks)| {
            (0..ranks).map(move |rank| Layer { stratum, rank, is_top: rank + 1 == ranks, blocks })
        });
        Self {
            layers: layers.collect(),
            tiles: FxHashMap::default(),
            flora: flora.clone(),
            frames: 0,
        }
    }

    /// The tiles in view, from near to far.
    pub fn in_view(&mut self, frame: &Frame, ranges: &Ranges) -> Vec<Key> {
        let (eye, frustum) = (frame.view.pose.position, frame.view.frustum());
        let mut seen = Vec::new();
        for layer in self.layers.clone() {
            let reach_m = ranges.reach_m(layer);
            self.visit(frame, layer, eye.xz(), reach_m, |key, tile| {
                let distance_m = tile.centre.distance(eye) - tile.radius_m;
                if distance_m < reach_m && frustum.touches_sphere(tile.centre, tile.radius_m) {
                    // Higher ranks are sparse, and hide little.
                    seen.push((distance_m + 0.8 * layer.tile_m(), key));
                }
            });
        }
        seen.sort_by(|a, b| a.0.total_cmp(&b.0));
        seen.into_iter().map(|(_, key)| key).collect()
    }

    /// The tiles of these strata that come within `reach_m` of a place.
    pub fn round(
        &mut self,
        frame: &Frame,
        strata: &[Stratum],
        centre: DVec2,
        reach_m: f64,
    ) -> Vec<Key> {
        let mut keys = Vec::new();
        for layer in self.layers.clone().into_iter().filter(|it| strata.contains(&it.stratum)) {
            self.visit(frame, layer, centre, reach_m, |key, _| keys.push(key));
        }
        keys
    }

    fn visit(
        &mut self,
        frame: &Frame,
        layer: Layer,
        centre: DVec2,
        reach_m: f64,
        mut visit: impl FnMut(Key, &Tile),
    ) {
        let (centre, reach) = (centre / layer.tile_m(), reach_m / layer.tile_m());
        let [first, last] = [centre - reach, centre + reach].map(|at| at.floor().as_ivec2());
        for index in terrain::points(first, last) {
            let corner = index.as_dvec2();
            if centre.clamp(corner, corner + 1.0).distance_squared(centre) < reach * reach {
                let new = || Tile::new(layer, index, frame.state.terrain.grid());
                visit((layer, index), self.tiles.entry((layer, index)).or_insert_with(new));
            }
        }
    }

    /// Makes these tiles ready to draw, and forgets those that are far behind.
    pub fn tend<'a>(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        ranges: &Ranges,
        keys: impl Iterator<Item = &'a Key>,
    ) {
        let (flora, eye, time) = (&frame.state.flora, frame.view.pose.position, frame.time());
        for fall in flora.falls_not_in(&self.flora).chain(self.flora.falls_not_in(flora)) {
            for &layer in self.layers.iter().filter(|layer| layer.stratum == fall.site.stratum) {
                self.tiles.entry((layer, layer.tile_of(fall.site))).and_modify(Tile::forget_falls);
            }
        }
        (self.flora, self.frames) = (flora.clone(), self.frames + 1);

        let mut stale = Vec::new();
        let keys = Vec::from_iter(keys);
        for &key in &keys {
            if self.tiles.get(key).is_some_and(|tile| !tile.is_ready(time)) {
                stale.extend(self.tiles.remove_entry(key));
            }
        }
        stale.par_iter_mut().with_min_len(4).for_each(|(_, tile)| {
            tile.bring_up_to_date(gpu, frame.state, time, self.frames);
        });
        if !stale.is_empty() {
            self.tiles.extend(stale);
            self.tiles.retain(|key, tile| {
                let kept_m = KEPT * ranges.reach_m(key.0) + tile.radius_m;
                tile.centre.xz().distance_squared(eye.xz()) < kept_m * kept_m || keys.contains(&key)
            });
        }
    }
}
