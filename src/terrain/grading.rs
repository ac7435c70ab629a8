//! Grading the ground for roads: level across each, smooth along it, with cuttings and banks on
//! both sides. A grid that is fine enough holds that itself. A coarser one gets a sparse,
//! finer grid along its roads, whose heights are added to its own.

use super::path::Stretch;
use super::roads::line;
use super::rut_shape::RutShape;
use super::{Edits, Grid, Lattice, METRES_PER_STEP, TILE, on_finest_triangles, points};
use crate::random::ease;
use crate::scenario::{Road, Soil};
use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

/// A road's height is the ground's, averaged over this far each way along it.
const SMOOTHED_M: f64 = 12.0;
/// Cells that are wider than this many roads cannot hold a road's shape.
const WIDEST_CELL: f64 = 1.5;
/// A grade's cell is at most this share of its narrowest road's width, but no less than a tile.
const GRADE_CELL: f64 = 0.5;
/// It is wider if the roads would otherwise cover more points than this.
const MOST_POINTS: f64 = 2e6;

/// What the roads near a point would have it be.
#[derive(Default)]
struct Wish {
    weighted_m: f64,
    weight: f64,
    /// From 0, where the ground stays as it is, to 1 on a road.
    share: f32,
}

impl Wish {
    fn change_m(&self, ground_m: f32) -> f32 {
        ((self.weighted_m / self.weight) as f32 - ground_m) * self.share
    }
}

fn fits(grid: &Grid, road: &Road) -> bool {
    grid.cell_m.max_element() <= WIDEST_CELL * road.width
}

/// Grades the samples themselves, for the roads that they can hold.
pub fn grade_grid(grid: &mut Grid, roads: &[Road]) {
    let held = roads.iter().filter(|road| fits(grid, road));
    for (at, wish) in wishes(grid, held, 0) {
        let height_m = &mut grid.heights[at.y as usize * grid.size.x as usize + at.x as usize];
        *height_m += wish.change_m(*height_m);
    }
}

/// What roads add to a grid that is too coarse to hold them. Between its points it is flat on the
/// triangles of the bisection, as edits are.
pub struct Grade {
    /// Its cell is 2 to this power of the lattice's.
    pub bits: i32,
    /// The changes of height, by its own points.
    pub edits: Edits,
}

impl Grade {
    /// For the roads that [`grade_grid`] left, if there are any.
    pub(super) fn of(grid: &Grid, lattice: &Lattice, roads: &[Road]) -> Option<Self> {
        let others = roads.iter().filter(|road| !fits(grid, road));
        let narrowest_m = others.clone().map(|road| road.width).reduce(f64::min)?;
        let area_m2 = |road: &Road| {
            let lengths_m = line(road, f64::MAX).into_iter().map(|stretch| stretch.length_m);
            3.0 * road.width * lengths_m.sum::<f64>()
        };
        let least_m = (others.clone().map(area_m2).sum::<f64>() / MOST_POINTS).sqrt();
        let cell_m = (GRADE_CELL * narrowest_m).max(2.0 * least_m);
        let bits = ((cell_m / lattice.spacing_m.max_element()).log2() as i32)
            .max(TILE.ilog2() as i32)
            .min(lattice.halvings);
        let wishes = wishes(grid, others, lattice.halvings - bits);
        let changes = wishes.into_iter().filter_map(|(at, wish)| {
            let change_m = wish.change_m(grid.height(lattice.xz(at << bits)) as f32);
            let steps = (change_m / METRES_PER_STEP) as i16;
            (steps != 0).then_some((at / TILE, ((at % TILE).as_usizevec2(), steps)))
        });
        let mut edits = Edits::covering(lattice.last >> bits, RutShape::of(Soil::Rock));
        edits.change(changes, |tile, _, &(at, steps)| {
            tile[at.y][at.x].steps = steps;
            true
        });
        Some(Self { bits, edits })
    }

    /// At a position in the lattice's units.
    #[inline]
    pub fn change_m(&self, at: DVec2) -> f64 {
        let at = at / f64::from(1 << self.bits);
        let corner = at.as_ivec2();
        let steps = self.edits.cell_steps(corner).map(f64::from);
        on_finest_triangles(steps, corner, at - corner.as_dvec2()) * f64::from(METRES_PER_STEP)
    }

    /// False only if it changes nothing from one point of the lattice to another.
    pub fn may_touch(&self, first: IVec2, last: IVec2) -> bool {
        let [first, last] =
            [first >> self.bits, (last >> self.bits) + 1].map(|at| at.max(IVec2::ZERO) / TILE);
        let bits = ((last - first).max_element() + 1).ilog2() as i32;
        points(first >> bits, last >> bits).any(|at| self.edits.may_touch(at << bits, bits))
    }
}

/// At the points of a grid whose cell is the map's, halved so many times.
fn wishes<'a>(
    grid: &Grid,
    roads: impl Iterator<Item = &'a Road>,
    halvings: i32,
) -> FxHashMap<IVec2, Wish> {
    let (cell_m, half_m) = (grid.cell_m / f64::from(1 << halvings), grid.half_extent_m());
    let mut wishes: FxHashMap<IVec2, Wish> = FxHashMap::default();
    for road in roads {
        let line = line(road, SMOOTHED_M / 3.0);
        let level_m = road.width / 2.0 + cell_m.max_element();
        let reach_m = level_m + road.width.max(2.0 * cell_m.max_element());
        for (stretch, [from_m, to_m]) in line.iter().zip(profile(grid, &line).array_windows()) {
            let (min, max) = stretch.bounds(reach_m);
            let first = ((min + half_m) / cell_m).ceil().as_ivec2().max(IVec2::ZERO);
            let last =
                ((max + half_m) / cell_m).floor().as_ivec2().min((grid.size - 1) << halvings);
            for at in points(first, last) {
                let xz: DVec2 = at.as_dvec2() * cell_m - half_m;
                let distance_m = stretch.distance_m(xz);
                // Blending the stretches by nearness leaves no step at a bend or a junction.
                let weight = (distance_m + 1.0).powi(-6);
                let along = (stretch.ahead_m(xz) / stretch.length_m.max(1.0)).clamp(-2.0, 3.0);
                let wish = wishes.entry(at).or_default();
                wish.weighted_m += weight * (from_m + (to_m - from_m) * along);
                wish.weight += weight;
                wish.share =
                    wish.share.max(ease(reach_m as f32, level_m as f32, distance_m as f32));
            }
        }
    }
    wishes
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
