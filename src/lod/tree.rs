//! The top of the hierarchy: a tree of split triangles whose leaves are chunks. Each frame walks
//! the part that is in view. The rest keeps what it had, so that turning back costs little.

use super::agenda::MOST_ITEMS;
use super::chunk::{Chunk, Refinery, Scratch};
use super::diamond::{Area, Triangle};
use super::lineage::Generation;
use super::pool::Pool;
use super::spheres::{Sphere, Spheres};
use crate::camera::{Frustum, View};
use crate::terrain::Terrain;
use glam::{DVec2, DVec3};
use std::ops::{Range, RangeInclusive};

/// What has been out of view for this many frames is dropped.
const FORGET_FRAMES: u32 = 900;
/// Larger chunks cost less to keep up, but are culled more coarsely. A finer mesh has larger ones,
/// which keeps a few hundred in view.
const CHUNK_TRIANGLES: RangeInclusive<f32> = 256.0..=MOST_ITEMS as f32;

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

struct Branch {
    triangle: Triangle,
    sphere: Sphere,
    /// All that is drawn under the triangle lies within `spread_m` above or below these.
    corners: [DVec3; 3],
    spread_m: f64,
    seen_frame: u32,
    below: Below,
}

enum Below {
    Nothing,
    Chunk(Box<Chunk>),
    Halves(Box<[Branch; 2]>),
}

struct Walk<'a> {
    refinery: Refinery<'a>,
    frustum: Frustum,
    range_m: (f32, f32),
    frame: u32,
    draws: &'a mut Vec<Range<u32>>,
    triangles: u32,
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
        let mut walk = Walk {
            refinery: Refinery {
                spheres: &self.spheres,
                pool: &mut self.pool,
                eye: view.pose.position,

                scratch: &mut self.scratch,
            },
            frustum: view.frustum(),
            range_m: self.range_m,
            frame: self.frame,
            draws: &mut self.draws,
            triangles: 0,
        };
        self.roots.iter_mut().for_each(|root| root.visit(&mut walk, false));
        self.triangles = walk.triangles;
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

impl Branch {
    fn new(triangle: Triangle, spheres: &Spheres, (lowest_m, highest_m): (f32, f32)) -> Self {
        let (corners, lattice) = (spheres.corners(triangle), spheres.terrain.lattice());
        let on_map = triangle.0.iter().all(|&point| lattice.holds(point));
        let unknown_m = if on_map { 0.0 } else { highest_m - lowest_m };
        let spread_m =
            triangle.diamond().map_or(0.0, |diamond| spheres.error_m(diamond)) + unknown_m;
        let sphere = spheres.of(triangle.diamond());
        Self {
            triangle,
            sphere,
            corners,
            spread_m: spread_m.into(),
            seen_frame: 0,
            below: Below::Nothing,
        }
    }

    /// `in_view` is whether the parent was wholly in view, so that no test is needed.
    fn visit(&mut self, walk: &mut Walk, in_view: bool) {
        let Some(in_view) = in_view
            .then_some(true)
            .or_else(|| walk.frustum.holds_prism(&self.corners, self.spread_m))
        else {
            if walk.frame - self.seen_frame > FORGET_FRAMES {
                self.clear(walk.refinery.pool);
            }
            return;
        };
        self.seen_frame = walk.frame;
        self.regroup(walk);
        if let Below::Chunk(chunk) = &mut self.below {
            if chunk.refine(&mut walk.refinery).is_ok() {
                walk.draws.push(chunk.addresses());
                walk.triangles += chunk.triangles();
                return;
            }
            self.halve(walk);
        }
        if let Below::Halves(halves) = &mut self.below {
            let [_, left, right] = self.corners;
            let near = usize::from(
                (right - left).with_y(0.0).dot(walk.refinery.eye - (left + right) / 2.0) > 0.0,
            );
            halves[near].visit(walk, in_view);
            halves[1 - near].visit(walk, in_view);
        }
    }

    /// Chooses between one chunk and two halves. There are halves only while the diamond is split.
    fn regroup(&mut self, walk: &mut Walk) {
        let clearance_m = || {
            self.sphere.clearance_m(
                walk.refinery.spheres.centre(self.triangle.middle(), self.sphere),
                walk.refinery.eye,
            )
        };
        let chunk_triangles = walk.refinery.pool.chunk_triangles;
        // A triangle yields about a third of the square of its sphere's radius over its distance.
        let crowded_m = f64::from(self.sphere.radius_m.abs())
            * (1.0 - (3.0 * f64::from(chunk_triangles)).sqrt().recip());
        let start_chunk = match &self.below {
            Below::Nothing if clearance_m() < -crowded_m => {
                return self.halve(walk);
            }
            Below::Nothing => true,
            Below::Chunk(chunk) => chunk.is_sparse(),
            Below::Halves(halves) => match (&halves[0].below, &halves[1].below) {
                (Below::Chunk(a), Below::Chunk(b))
                    if a.triangles() + b.triangles() < chunk_triangles / 8 =>
                {
                    true
                }
                _ => clearance_m() >= 0.0,
            },
        };
        if start_chunk {
            self.clear(walk.refinery.pool);
            self.below = Below::Chunk(Box::new(Chunk::new(&self.triangle, &mut walk.refinery)));
        }
    }

    /// The caller knows that the diamond is split.
    fn halve(&mut self, walk: &mut Walk) {
        self.clear(walk.refinery.pool);
        let halves =
            self.triangle.halves().map(|half| Self::new(half, walk.refinery.spheres, walk.range_m));
        self.below = Below::Halves(Box::new(halves));
    }

    fn clear(&mut self, pool: &mut Pool) {
        match std::mem::replace(&mut self.below, Below::Nothing) {
            Below::Nothing => {}
            Below::Chunk(chunk) => chunk.release(pool),
            Below::Halves(mut halves) => halves.iter_mut().for_each(|half| half.clear(pool)),
        }
    }

    fn reshape(&mut self, changed: &[Area], spheres: &Spheres, range_m: (f32, f32)) {
        let window =
            self.triangle.diamond().map_or(self.triangle.area(), |diamond| diamond.edit_window());
        let changed: Vec<Area> =
            changed.iter().filter(|area| area.touches(&window)).copied().collect();
        if changed.is_empty() {
            return;
        }
        let below = std::mem::replace(&mut self.below, Below::Nothing);
        *self = Self {
            below,
            seen_frame: self.seen_frame,
            ..Self::new(self.triangle, spheres, range_m)
        };
        match &mut self.below {
            Below::Nothing => {}
            Below::Chunk(chunk) => chunk.reshape(&changed),
            Below::Halves(halves) => {
                halves.iter_mut().for_each(|half| half.reshape(&changed, spheres, range_m))
            }
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + match &self.below {
                Below::Nothing => 0,
                Below::Chunk(chunk) => chunk.bytes(),
                Below::Halves(halves) => halves.iter().map(Self::bytes).sum(),
            }
    }
}
