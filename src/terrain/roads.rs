//! Roads. They never change, so they are kept as lines and take no memory in the edits; a crater
//! goes through one as through any ground.

use super::path::{Stretch, stretches};
use super::{Grid, points};
use crate::random::ease;
use crate::scenario::{Road, Surface};
use glam::{DVec2, IVec2};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use rustc_hash::FxHashMap;

/// Beside a road's edge, its colour fades into the ground's within this distance.
pub const VERGE_M: f64 = 1.0;
/// A road's height is the ground's, averaged over this far each way along it.
const SMOOTHED_M: f64 = 12.0;

#[derive(Clone, Copy, Debug)]
pub struct RoadStretch {
    pub stretch: Stretch,
    pub half_width_m: f64,
    pub surface: Surface,
}

#[derive(Default)]
pub struct Roads(RTree<GeomWithData<Rectangle<[f64; 2]>, RoadStretch>>);

fn line(road: &Road, longest_m: f64) -> Vec<Stretch> {
    stretches(&road.path.iter().map(|place| place.xz()).collect::<Vec<_>>(), longest_m)
}

impl Roads {
    pub fn new(roads: &[Road]) -> Self {
        let entries = roads.iter().flat_map(|road| {
            line(road, 8.0 * road.width).into_iter().map(|stretch| {
                let (min, max) = stretch.bounds(road.width / 2.0 + VERGE_M);
                let data =
                    RoadStretch { stretch, half_width_m: road.width / 2.0, surface: road.surface };
                GeomWithData::new(Rectangle::from_corners(min.into(), max.into()), data)
            })
        });
        Self(RTree::bulk_load(entries.collect()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.size() == 0
    }

    /// Those that may reach into a box of the world's x and z.
    pub fn near(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = &RoadStretch> {
        self.0
            .locate_in_envelope_intersecting(AABB::from_corners(min.into(), max.into()))
            .map(|entry| &entry.data)
    }

    pub(super) fn is_paved(&self, xz: DVec2) -> bool {
        self.near(xz, xz).any(|road| {
            road.surface == Surface::Asphalt && road.stretch.distance_m(xz) < road.half_width_m
        })
    }
}

/// What the roads near a sample would have it be.
#[derive(Default)]
struct Grade {
    weighted_m: f64,
    weight: f64,
    /// From 0, where the ground stays as it is, to 1 on a road.
    share: f32,
}

/// Levels the grid across each road and smooths it along the road, with cuttings and banks on both
/// sides. Cells much wider than a road cannot hold its shape, and are left as they are.
pub fn grade(grid: &mut Grid, roads: &[Road]) {
    let (cell_m, half_m) = (grid.cell_m.max_element(), grid.half_extent_m());
    let mut grades: FxHashMap<IVec2, Grade> = FxHashMap::default();
    for road in roads.iter().filter(|road| cell_m <= 1.5 * road.width) {
        let line = line(road, SMOOTHED_M / 3.0);
        let level_m = road.width / 2.0 + cell_m;
        let reach_m = level_m + road.width.max(2.0 * cell_m);
        for (stretch, [from_m, to_m]) in line.iter().zip(profile(grid, &line).array_windows()) {
            let (min, max) = stretch.bounds(reach_m);
            let first = ((min + half_m) / grid.cell_m).ceil().as_ivec2().max(IVec2::ZERO);
            let last = ((max + half_m) / grid.cell_m).floor().as_ivec2().min(grid.size - 1);
            for at in points(first, last) {
                let xz = at.as_dvec2() * grid.cell_m - half_m;
                let distance_m = stretch.distance_m(xz);
                // Blending the stretches by nearness leaves no step at a bend or a junction.
                let weight = (distance_m + 1.0).powi(-6);
                let along = (stretch.ahead_m(xz) / stretch.length_m.max(1.0)).clamp(-2.0, 3.0);
                let grade = grades.entry(at).or_default();
                grade.weighted_m += weight * (from_m + (to_m - from_m) * along);
                grade.weight += weight;
                grade.share =
                    grade.share.max(ease(reach_m as f32, level_m as f32, distance_m as f32));
            }
        }
    }
    for (at, grade) in grades {
        let height_m = &mut grid.heights[at.y as usize * grid.size.x as usize + at.x as usize];
        *height_m += ((grade.weighted_m / grade.weight) as f32 - *height_m) * grade.share;
    }
}

/// The road's height at the start of each stretch, and at its end.
fn profile(grid: &Grid, line: &[Stretch]) -> Vec<f64> {
    let ends = line.iter().map(|stretch| stretch.from).chain(line.last().map(Stretch::to));
    let ground_m: Vec<f64> = ends.map(|xz| grid.height(xz)).collect();
    let mean = |k: usize| {
        let reach = k.min(ground_m.len() - 1 - k).min(3);
        ground_m[k - reach..=k + reach].iter().sum::<f64>() / (2 * reach + 1) as f64
    };
    (0..ground_m.len()).map(mean).collect()
}
