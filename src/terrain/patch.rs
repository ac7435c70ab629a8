//! A dense copy of some whole tiles, for an edit that must see its points' neighbours.

use super::lanes::all;
use super::quad::Quad;
use super::repose::{bury, level_holding, trim};
use super::{METRES_PER_STEP, Node, TILE, Terrain, Tile, points};
use bytemuck::Zeroable;
use glam::{DVec2, IVec2};
use std::ops::{Index, IndexMut};
use std::sync::Arc;
use wide::f32x4;

const SIDE: usize = TILE as usize;
/// A larger patch slumps on only some of its rows and columns, to bound the memory that it takes.
const MOST_SLUMPED: i32 = 2048;
/// The level of a refill, and the blend of a slump, are found from about this many points a side.
const SURVEYED: i32 = 48;

pub struct Patch {
    /// The lattice point of the first node, and the columns and rows that are on the map.
    pub origin: IVec2,
    pub size: IVec2,
    /// In rows of `stride`.
    pub nodes: Vec<Node>,
    pub stride: usize,
}

/// By a place in the patch.
impl Index<IVec2> for Patch {
    type Output = Node;

    #[inline]
    fn index(&self, at: IVec2) -> &Node {
        &self.nodes[at.y as usize * self.stride + at.x as usize]
    }
}

impl IndexMut<IVec2> for Patch {
    #[inline]
    fn index_mut(&mut self, at: IVec2) -> &mut Node {
        &mut self.nodes[at.y as usize * self.stride + at.x as usize]
    }
}

impl Patch {
    /// The tiles under a box of the world's x and z. None if that is off the map.
    pub fn copy(terrain: &Terrain, min: DVec2, max: DVec2) -> Option<Self> {
        let (first, last) = terrain.lattice.points_within(min, max)?;
        Some(Self::between(terrain, first, last))
    }

    /// The tiles from one point of the map to another.
    pub fn between(terrain: &Terrain, first: IVec2, last: IVec2) -> Self {
        let origin = first / TILE * TILE;
        let whole = (last / TILE + 1) * TILE - origin;
        let nodes = bytemuck::zeroed_vec(whole.x as usize * whole.y as usize);
        let mut patch = Self { origin, size: last + 1 - origin, nodes, stride: whole.x as usize };
        for (index, start) in patch.tiles() {
            for (y, row) in terrain.edits.tile(index).iter().flatten().enumerate() {
                patch.nodes[start + y * patch.stride..][..SIDE].copy_from_slice(row);
            }
        }
        patch
    }

    /// Each tile's index, and where its first node is.
    fn tiles(&self) -> impl Iterator<Item = (IVec2, usize)> + use<> {
        let (first, stride) = (self.origin / TILE, self.stride);
        points(IVec2::ZERO, (self.size - 1) / TILE)
            .map(move |at| (first + at, (at.y as usize * stride + at.x as usize) * SIDE))
    }

    /// Those of its tiles that differ from the terrain's. What lies off the map is left out.
    pub fn changes(&self, terrain: &Terrain) -> Vec<(IVec2, Arc<Tile>)> {
        let changed = |(index, start): (IVec2, usize)| {
            let mut tile = Tile::zeroed();
            for (y, row) in tile.iter_mut().enumerate() {
                row.copy_from_slice(&self.nodes[start + y * self.stride..][..SIDE]);
            }
            let on_map = (terrain.lattice.last + 1 - index * TILE).min(IVec2::splat(TILE));
            if on_map != IVec2::splat(TILE) {
                tile[on_map.y as usize..].fill([Node::default(); SIDE]);
                tile.iter_mut().for_each(|row| row[on_map.x as usize..].fill(Node::default()));
            }
            let before = terrain.edits.tile(index).unwrap_or(Tile::zeroed());
            (bytemuck::bytes_of(&tile) != bytemuck::bytes_of(&before))
                .then(|| (index, Arc::new(tile)))
        };
        self.tiles().filter_map(changed).collect()
    }

    pub fn store(&self, terrain: &mut Terrain) {
        terrain.edits.store(self.changes(terrain).into_iter());
    }

    /// The present heights of a box of the patch, less that of the untouched ground at its first
    /// corner. They are in rows, at every `step`th point of every `step`th row.
    pub fn heights_m(&self, terrain: &Terrain, first: IVec2, size: IVec2, step: usize) -> Vec<f32> {
        let (size, level_m) = (size.as_usizevec2(), terrain.untouched_at(self.origin + first));
        let mut heights = Vec::with_capacity(size.x.div_ceil(step) * size.y.div_ceil(step));
        let mut row = vec![0.0; size.x];
        for y in (first.y as usize..).take(size.y).step_by(step) {
            terrain.untouched_row(self.origin + first.with_y(y as i32), &mut row);
            for (height, node) in
                row.iter_mut().zip(&self.nodes[y * self.stride + first.x as usize..])
            {
                *height = (*height - level_m) + node.change_m();
            }
            if step == 1 { heights.extend(&row) } else { heights.extend(row.iter().step_by(step)) }
        }
        heights
    }

    /// Between two corners, lets whatever stands steeper than `slope` slide. Cutting the tops off
    /// would do that, and so would filling in the feet. Any blend of the two does it too, and one
    /// moves as much soil in as out. `weight` gives the share that slides, from a place eastward.
    pub fn slump(
        &mut self,
        terrain: &Terrain,
        [first, last]: [IVec2; 2],
        slope: f32,
        weight: impl Fn(IVec2) -> f32x4,
    ) {
        let first = first.max(IVec2::ZERO) & !IVec2::new(3, 0);
        let size = last.min(self.size - 1) + 1 - first;
        if size.min_element() < 1 {
            return;
        }
        let step = (size.max_element() / MOST_SLUMPED + 1) as usize;
        let width = (size.x as usize).div_ceil(step);
        let spacing_m = terrain.lattice.spacing_m.as_vec2() * step as f32;
        let mut changes = self.heights_m(terrain, first, size, step);
        let (mut cut, mut filled) = (changes.clone(), changes.clone());
        trim(&mut cut, width, spacing_m, slope);
        bury(&mut filled, width, spacing_m, slope);
        let (mut out_m, mut in_m) = (f32::MIN_POSITIVE, f32::MIN_POSITIVE);
        let apart = size / step as i32 / SURVEYED + 1;
        for at in points(IVec2::ZERO, (size - 1) / step as i32 / apart).map(|at| at * apart) {
            let k = at.y as usize * width + at.x as usize;
            let share = weight(first + at * step as i32).as_array()[0];
            out_m += share * (changes[k] - cut[k]).max(0.0);
            in_m += share * (filled[k] - changes[k]).max(0.0);
        }
        let filling = out_m / (out_m + in_m);
        for ((height, cut), filled) in changes.iter_mut().zip(cut).zip(filled) {
            *height = cut + (filled - cut) * filling - *height;
        }
        let mut row = vec![0.0; (size.x as usize).next_multiple_of(4)];
        for y in 0..size.y {
            match step {
                1 => row[..width].copy_from_slice(&changes[y as usize * width..][..width]),
                _ => enlarge_row(&changes, width, step, y as usize, &mut row),
            }
            let start = first + IVec2::Y * y;
            let nodes = &mut self.nodes[start.y as usize * self.stride + start.x as usize..];
            for ((k, nodes), &changes_m) in
                (0..).zip(nodes.as_chunks_mut().0).zip(row.as_chunks::<4>().0)
            {
                if f32x4::from(changes_m).abs().simd_ge(all(METRES_PER_STEP)).any() {
                    let by_m = f32x4::from(changes_m) * weight(start + IVec2::X * 4 * k);
                    *nodes = Quad::of(*nodes).moved(by_m).nodes();
                }
            }
        }
    }

    /// The soil that it holds above the untouched ground, less what it lacks below, in steps.
    pub fn surplus(&self) -> i64 {
        let sum = |nodes: &[Node]| nodes.iter().map(|node| i32::from(node.steps)).sum::<i32>();
        self.nodes.chunks(1 << 15).map(sum).map(i64::from).sum()
    }

    /// Lets `steps` of soil fall back, as a heap that buries whatever is lower than it. `fall_m`
    /// gives how far the heap is below its top, from a place in the patch eastward.
    pub fn refill(&mut self, steps: i64, fall_m: impl Fn(IVec2) -> f32x4) {
        let step = self.size / SURVEYED + 1;
        let floors = points(IVec2::ZERO, (self.size - 1) / step)
            .map(|at| f64::from(self[at * step].change_m() + fall_m(at * step).as_array()[0]));
        let volume = steps as f64 * f64::from(METRES_PER_STEP) / f64::from(step.element_product());
        let top_m = level_holding(volume, floors.collect()) as f32;
        for (y, row) in (0..).zip(self.nodes.chunks_mut(self.stride)) {
            for (k, nodes) in (0..).zip(row.as_chunks_mut().0) {
                let depth_m = top_m - fall_m(IVec2::new(4 * k, y)) - Quad::of(*nodes).changes_m();
                *nodes = Quad::of(*nodes).moved(depth_m.fast_max(f32x4::ZERO)).nodes();
            }
        }
    }
}

/// Row `y` of values that are known at every `step`th point, in rows of `width`, and bilinear between.
fn enlarge_row(known: &[f32], width: usize, step: usize, y: usize, row: &mut [f32]) {
    let share = |k: usize| (k % step) as f32 / step as f32;
    let value = |x: usize, y: usize| known.get(y * width + x).filter(|_| x < width).unwrap_or(&0.0);
    let column = |x| value(x, y / step) + (value(x, y / step + 1) - value(x, y / step)) * share(y);
    for (x, run) in row.chunks_mut(step).enumerate() {
        let (west, rise) = (column(x), (column(x + 1) - column(x)) / step as f32);
        (0..).zip(run).for_each(|(k, between)| *between = west + rise * k as f32);
    }
}
