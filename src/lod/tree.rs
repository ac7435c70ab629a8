//! The ground's mesh, brought up to date frame by frame: find the chunks in view, refine them, and
//! halve those that overflow. Chunks are independent, so threads share them when there is much to do.

use super::agenda::MOST_ITEMS;
use super::branch::{Branch, Walk};
use super::chunk::{Refinery, Scratch};
use super::lineage::Generation;
use super::pool::Pool;
use super::spheres::Spheres;
use crate::camera::View;
use crate::terrain::Terrain;
use glam::DVec2;
use rayon::prelude::*;
use std::ops::{Range, RangeInclusive};

/// Larger chunks cost less to keep up, but are culled more coarsely. A finer mesh has larger ones,
/// which keeps a few hundred in view.
const CHUNK_TRIANGLES: RangeInclusive<f32> = 256.0..=MOST_ITEMS as f32;
/// After a frame that wrote more records than this, it is worth waking other threads.
const BUSY_WRITES: usize = 10_000;
const CHUNKS_PER_TASK: usize = 8;

/// The mesh of one map, as one moving eye should see it.
pub struct TerrainMesh {
    spheres: Spheres,
    /// The lowest and highest untouched ground, which is all that is known of it off the map.
    range_m: (f32, f32),
    pool: Pool,
    scratch: Scratch,
    roots: Vec<Branch>,
    draws: Vec<Range<u32>>,
    triangles: u32,
    frame: u32,
}

impl TerrainMesh {
    /// Measures the map's errors, in time proportional to n log n for n samples.
    pub fn new(terrain: &Terrain) -> Self {
        Self {
            spheres: Spheres::measure(terrain),
            range_m: terrain.grid().range_m(),
            pool: Pool::default(),
            scratch: Scratch::default(),
            roots: Vec::new(),
            draws: Vec::new(),
            triangles: 0,
            frame: 0,
        }
    }

    /// Brings the mesh in view to within `tolerance_px` of any snapshot of the same map. The
    /// triangles in view depend on the arguments alone, and not on earlier calls.
    pub fn update(&mut self, terrain: &Terrain, view: &View, tolerance_px: f64) {
        let is_busy = self.frame == 0 || self.pool.writes().len() > BUSY_WRITES;
        self.pool.begin_update();
        let changed = self.spheres.catch_up(terrain);
        let distance_per_error = (view.most_px_per_upright_rad() / tolerance_px) as f32;
        if distance_per_error == self.spheres.distance_per_error {
            for root in &mut self.roots {
                root.reshape(&changed, &self.spheres, self.range_m);
            }
        } else {
            self.spheres.distance_per_error = distance_per_error;
            self.pool = Pool::new(
                (1.5 * distance_per_error).clamp(*CHUNK_TRIANGLES.start(), *CHUNK_TRIANGLES.end())
                    as u32,
            );
            self.roots = self
                .spheres
                .roots()
                .map(|root| Branch::new(root, &self.spheres, self.range_m))
                .collect();
        }
        self.frame += 1;
        self.draws.clear();
        let (spheres, pool, eye) = (&self.spheres, &mut self.pool, view.pose.position);
        let (frustum, range_m, frame) = (view.frustum(), self.range_m, self.frame);
        let (mut walk, mut leaves) =
            (Walk { spheres, pool, eye, frustum, range_m, frame }, Vec::new());
        self.roots.iter_mut().for_each(|root| root.visit(&mut walk, false, &mut leaves));
        while refine(&mut leaves, &mut walk, (!is_busy).then_some(&mut self.scratch)) {
            for leaf in std::mem::take(&mut leaves) {
                if leaf.chunk().is_some_and(|chunk| chunk.has_overflowed) {
                    leaf.visit(&mut walk, false, &mut leaves);
                } else {
                    leaves.push(leaf);
                }
            }
        }
        self.triangles = 0;
        for chunk in leaves.into_iter().filter_map(Branch::chunk) {
            self.draws.push(chunk.addresses());
            self.triangles += chunk.triangles();
        }
    }

    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    /// The runs of the pool that hold the triangles in view, roughly from near to far.
    pub fn draws(&self) -> &[Range<u32>] {
        &self.draws
    }

    /// How many triangles those runs hold, leaving out the empty ones.
    pub fn triangles(&self) -> u32 {
        self.triangles
    }

    /// The triangles over a point, largest first, with their spheres as of the last update.
    pub fn lineage(&self, xz: DVec2) -> Vec<Generation> {
        self.spheres.lineage(xz)
    }

    /// The memory that the errors take. It grows with the map.
    pub fn error_bytes(&self) -> usize {
        self.spheres.bytes()
    }

    /// The memory that the mesh takes. It grows with the picture, and hardly with the map.
    pub fn mesh_bytes(&self) -> usize {
        self.roots.iter().map(Branch::bytes).sum()
    }
}

/// Says whether any chunk overflowed. With no `scratch`, each thread takes a share and makes its own.
fn refine(leaves: &mut [&mut Branch], walk: &mut Walk, scratch: Option<&mut Scratch>) -> bool {
    let (spheres, eye, most_triangles) = (walk.spheres, walk.eye, walk.pool.chunk_triangles);
    let refine = |leaves: &mut [&mut Branch], scratch: &mut Scratch| {
        let mut refinery = Refinery { spheres, scratch, eye, most_triangles };
        let chunks = leaves.iter_mut().filter_map(|leaf| leaf.chunk());
        chunks.fold(false, |any, chunk| {
            chunk.refine(&mut refinery);
            any | chunk.has_overflowed
        })
    };
    if let Some(scratch) = scratch {
        let has_overflowed = refine(leaves, scratch);
        walk.pool.add(&mut scratch.writes);
        return has_overflowed;
    }
    let share = |leaves: &mut [&mut Branch]| {
        let mut scratch = Scratch::default();
        (refine(leaves, &mut scratch), scratch.writes)
    };
    let shares: Vec<_> =
        leaves.par_chunks_mut(CHUNKS_PER_TASK).with_max_len(1).map(share).collect();
    shares.into_iter().fold(false, |any, (has_overflowed, mut writes)| {
        walk.pool.add(&mut writes);
        any | has_overflowed
    })
}
