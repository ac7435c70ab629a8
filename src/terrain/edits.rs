//! What has been done to the ground, in a tree of small tiles. Tiles that have not been written
//! lately are packed.

use super::node::{Node, TILE, Tile};
use super::packed::Packed;
use super::rut_shape::RutShape;
use super::tree::{BRANCH_BITS, Job, Tree};
use bytemuck::Zeroable;
use glam::IVec2;
use serde::Serialize;
use std::collections::VecDeque;
use std::sync::Arc;

const TILE_BITS: i32 = TILE.ilog2() as i32;
/// So many of the tiles last begun stay unpacked, as they are quicker to read.
const WARM_TILES: usize = 8192;
/// However many there are, a tile stays unpacked while a vehicle's rear wheels follow its front.
const WARM_TICKS: u64 = 40;
/// They are listed in runs of at least this many, so that a snapshot copies only the last run.
const RUN: usize = 64;

#[derive(Clone, Serialize)]
pub struct Edits {
    root: Tree,
    /// The root spans 2 to this power of tiles along each side.
    span: i32,
    /// The tiles that are not packed, oldest first.
    warm: Arc<VecDeque<Arc<Run>>>,
    ticks: u64,
    /// How often it has been written to.
    #[serde(skip)]
    pub(super) writes: u64,
    #[serde(skip)]
    pub(super) ruts: Arc<RutShape>,
}

#[derive(Clone, Serialize)]
struct Run {
    tick: u64,
    tiles: Vec<IVec2>,
}

impl Edits {
    pub(super) fn covering(last: IVec2, ruts: RutShape) -> Self {
        let needed = 32 - (last.max_element() >> TILE_BITS).leading_zeros();
        let span = needed.next_multiple_of(BRANCH_BITS as u32) as i32;
        Self {
            root: Tree::Empty,
            span,
            warm: Arc::default(),
            ticks: 0,
            writes: 0,
            ruts: Arc::new(ruts),
        }
    }

    /// The same map with nothing done to it.
    pub fn cleared(&self) -> Self {
        Self { root: Tree::Empty, warm: Arc::default(), ..self.clone() }
    }

    #[inline]
    fn leaf(&self, index: IVec2) -> &Tree {
        self.root.find(self.span, index, 0)
    }

    /// False only if nothing has touched the square of 2 to the power `bits` tiles round this one.
    pub fn may_touch(&self, index: IVec2, bits: i32) -> bool {
        !matches!(self.root.find(self.span, index, bits), Tree::Empty)
    }

    /// The tile whose first point is `index * TILE`, if anything has touched it.
    #[inline]
    pub fn tile(&self, index: IVec2) -> Option<Tile> {
        match self.leaf(index) {
            Tree::Warm(tile) => Some(**tile),
            Tree::Cold(packed) => Some(packed.unpack(&self.ruts)),
            _ => None,
        }
    }

    /// The points of a tile from its first one on, along a `way`, if anything has touched it.
    #[inline]
    pub fn edge(&self, index: IVec2, way: IVec2) -> Option<impl Iterator<Item = Node>> {
        let leaf = Some(self.leaf(index)).filter(|leaf| !matches!(leaf, Tree::Empty))?;
        Some((0..TILE).map(move |k| self.node_in(leaf, way * k)))
    }

    pub fn node(&self, point: IVec2) -> Node {
        self.node_in(self.leaf(point >> TILE_BITS), point)
    }

    #[inline]
    pub fn steps(&self, point: IVec2) -> i16 {
        self.node_in(self.leaf(point >> TILE_BITS), point).steps
    }

    #[inline(always)]
    fn node_in(&self, leaf: &Tree, point: IVec2) -> Node {
        let within = (point & (TILE - 1)).as_usizevec2();
        match leaf {
            Tree::Warm(tile) => tile[within.y][within.x],
            Tree::Cold(packed) => packed.node(within.x, within.y, &self.ruts),
            _ => Node::default(),
        }
    }

    /// The steps at `corner` and at the points east, south and south-east of it.
    #[inline]
    pub(super) fn cell_steps(&self, corner: IVec2) -> [i16; 4] {
        let (east, south, south_east) = (corner + IVec2::X, corner + IVec2::Y, corner + 1);
        if (corner & (TILE - 1)).max_element() == TILE - 1 {
            return [
                self.steps(corner),
                self.steps(east),
                self.steps(south),
                self.steps(south_east),
            ];
        }
        match self.leaf(corner >> TILE_BITS) {
            Tree::Empty => [0; 4],
            leaf => {
                let steps = |point| self.node_in(leaf, point).steps;
                [steps(corner), steps(east), steps(south), steps(south_east)]
            }
        }
    }

    pub(super) fn store(&mut self, tiles: impl Iterator<Item = (IVec2, Arc<Tile>)>) {
        let jobs = tiles.map(|(tile, new)| (tile, Tree::Warm(new)));
        self.write(jobs, |leaf, jobs| {
            jobs.iter_mut().for_each(|job| *leaf = std::mem::take(&mut job.task.0));
        });
    }

    /// Does each task to the tile with its index. A tile is made or unpacked only if it changes.
    pub(super) fn change<T: Send>(
        &mut self,
        tasks: impl Iterator<Item = (IVec2, T)>,
        change: impl Fn(&mut Tile, IVec2, &T) -> bool + Sync,
    ) {
        let ruts = self.ruts.clone();
        self.write(tasks, |leaf, jobs| {
            let apply = |tile: &mut Tile| {
                jobs.iter()
                    .fold(false, |changed, job| changed | change(tile, job.tile, &job.task.0))
            };
            let mut tile = match leaf {
                Tree::Warm(tile) => {
                    apply(Arc::make_mut(tile));
                    return;
                }
                Tree::Cold(packed) => packed.unpack(&ruts),
                _ => Tile::zeroed(),
            };
            if apply(&mut tile) {
                *leaf = Tree::Warm(Arc::new(tile));
            }
        });
    }

    /// Beside each task goes whether it was the one that warmed its tile.
    fn write<T: Send>(
        &mut self,
        tasks: impl Iterator<Item = (IVec2, T)>,
        work: impl Fn(&mut Tree, &mut [Job<(T, bool)>]) + Sync,
    ) {
        let mut jobs: Vec<_> =
            tasks.map(|(tile, task)| Job { tile, task: (task, false) }).collect();
        self.writes += u64::from(!jobs.is_empty());
        self.root.visit(self.span, &mut jobs, |leaf, jobs| {
            let was_warm = matches!(leaf, Tree::Warm(_));
            work(leaf, jobs);
            jobs[0].task.1 = !was_warm && matches!(leaf, Tree::Warm(_));
        });
        let warmed: Vec<IVec2> = jobs.iter().filter(|job| job.task.1).map(|job| job.tile).collect();
        for tiles in warmed.chunks(RUN) {
            let runs = Arc::make_mut(&mut self.warm);
            match runs.back_mut().filter(|run| run.tiles.len() < RUN) {
                Some(run) => Arc::make_mut(run).tiles.extend(tiles),
                None => runs.push_back(Arc::new(Run { tick: self.ticks, tiles: tiles.to_vec() })),
            }
        }
    }

    /// Call it once a tick. It packs the oldest warm tiles: a few, or more when many are waiting.
    pub(super) fn cool(&mut self) {
        self.ticks += 1;
        let waiting = (self.warm.partition_point(|run| run.tick + WARM_TICKS < self.ticks))
            .min(self.warm.len().saturating_sub(WARM_TILES / RUN));
        if waiting > 0 {
            self.pack(waiting.div_ceil(8));
        }
    }

    /// Packs the oldest runs of warm tiles, up to so many.
    pub(super) fn pack(&mut self, runs: usize) {
        let (mut jobs, runs) = (Vec::new(), runs.min(self.warm.len()));
        for run in Arc::make_mut(&mut self.warm).drain(..runs) {
            jobs.extend(run.tiles.iter().map(|&tile| Job { tile, task: () }));
        }
        self.root.visit(self.span, &mut jobs, |leaf, _| {
            if let Tree::Warm(tile) = leaf
                && let Some(packed) = Packed::new(tile, &self.ruts)
            {
                *leaf = Tree::Cold(packed);
            }
        });
    }

    /// The indices of all the tiles that have been touched.
    pub fn touched_tiles(&self) -> Vec<IVec2> {
        self.changed_since(&self.cleared())
    }

    /// The indices of the tiles that are not shared with another snapshot, earlier or later.
    pub fn changed_since(&self, other: &Self) -> Vec<IVec2> {
        let mut changed = Vec::new();
        self.root.compare(&other.root, IVec2::ZERO, &mut changed);
        changed
    }
}
