//! The top of the hierarchy: a tree of split triangles whose leaves are chunks. Each frame walks
//! the part that is in view. The rest keeps what it had, so that turning back costs little.

use super::chunk::Chunk;
use super::diamond::{Area, Triangle};
use super::pool::Pool;
use super::spheres::{Sphere, Spheres};
use crate::camera::Frustum;
use glam::DVec3;

/// What has been out of view for this many frames is dropped.
const FORGET_FRAMES: u32 = 900;
/// So is what the eye has left by this share of its distance, as little of it would be kept.
const FORGET_SHARE: f64 = 0.5;

pub struct Branch {
    triangle: Triangle,
    sphere: Sphere,
    /// All that is drawn under the triangle lies within `spread_m` above or below these.
    corners: [DVec3; 3],
    spread_m: f64,
    /// When and from where it was last in view.
    seen: (u32, DVec3),
    below: Below,
}

enum Below {
    Nothing,
    Chunk(Box<Chunk>),
    Halves(Box<[Branch; 2]>),
}

/// One frame's walk.
pub struct Walk<'a> {
    pub spheres: &'a Spheres,
    pub pool: &'a mut Pool,
    pub eye: DVec3,
    pub frustum: Frustum,
    pub range_m: (f32, f32),
    pub frame: u32,
}

impl Branch {
    pub fn new(triangle: Triangle, spheres: &Spheres, (lowest_m, highest_m): (f32, f32)) -> Self {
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
            seen: (0, DVec3::ZERO),
            below: Below::Nothing,
        }
    }

    /// Adds the branches under it that are in view and hold a chunk to `leaves`, from near to far.
    /// `in_view` is whether the parent was wholly in view, so that no test is needed.
    pub fn visit<'a>(&'a mut self, walk: &mut Walk, in_view: bool, leaves: &mut Vec<&'a mut Self>) {
        let Some(in_view) = in_view
            .then_some(true)
            .or_else(|| walk.frustum.holds_prism(&self.corners, self.spread_m))
        else {
            let ((frame, eye), [_, left, right]) = (self.seen, self.corners);
            let has_left =
                eye.distance(walk.eye) > FORGET_SHARE * eye.distance(left.midpoint(right));
            if walk.frame - frame > FORGET_FRAMES || has_left {
                self.clear(walk.pool);
            }
            return;
        };
        self.seen = (walk.frame, walk.eye);
        self.regroup(walk);
        if let Below::Chunk(_) = self.below {
            leaves.push(self);
        } else if let Below::Halves(halves) = &mut self.below {
            let ([_, left, right], [first, second]) = (self.corners, &mut **halves);
            let is_turned = (right - left).with_y(0.0).dot(walk.eye - (left + right) / 2.0) > 0.0;
            for half in if is_turned { [second, first] } else { [first, second] } {
                half.visit(walk, in_view, leaves);
            }
        }
    }

    pub fn chunk(&mut self) -> Option<&mut Chunk> {
        if let Below::Chunk(chunk) = &mut self.below { Some(chunk) } else { None }
    }

    fn new_chunk(&self, walk: &mut Walk) -> Chunk {
        Chunk::new(&self.triangle, walk.spheres, walk.eye, walk.pool)
    }

    /// Chooses between one chunk and two halves. There are halves only while the diamond is split.
    fn regroup(&mut self, walk: &mut Walk) {
        let clearance_m = || {
            self.sphere
                .clearance_m(walk.spheres.centre(self.triangle.middle(), self.sphere), walk.eye)
        };
        let chunk_triangles = walk.pool.chunk_triangles;
        // A triangle yields about a third of the square of its sphere's radius over its distance.
        let crowded_m = f64::from(self.sphere.radius_m.abs())
            * (1.0 - (3.0 * f64::from(chunk_triangles)).sqrt().recip());
        let start_chunk = match &self.below {
            Below::Nothing if clearance_m() < -crowded_m => {
                return self.halve(walk);
            }
            Below::Nothing => true,
            Below::Chunk(chunk) if chunk.is_full(chunk_triangles) && clearance_m() < 0.0 => {
                return self.halve(walk);
            }
            Below::Chunk(chunk) => chunk.is_sparse() || chunk.has_overflowed,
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
            self.clear(walk.pool);
            self.below = Below::Chunk(Box::new(self.new_chunk(walk)));
        }
    }

    /// The caller knows that the diamond is split. The halves of a chunk take over its splits.
    fn halve(&mut self, walk: &mut Walk) {
        let mut halves =
            self.triangle.halves().map(|half| Self::new(half, walk.spheres, walk.range_m));
        if let Below::Chunk(whole) = std::mem::replace(&mut self.below, Below::Nothing) {
            whole.release(walk.pool);
            let mut chunks = halves.each_ref().map(|half| half.new_chunk(walk));
            whole.bequeath(chunks.each_mut());
            for (half, chunk) in halves.iter_mut().zip(chunks) {
                (half.below, half.seen) = (Below::Chunk(Box::new(chunk)), self.seen);
            }
        }
        self.below = Below::Halves(Box::new(halves));
    }

    fn clear(&mut self, pool: &mut Pool) {
        match std::mem::replace(&mut self.below, Below::Nothing) {
            Below::Nothing => {}
            Below::Chunk(chunk) => chunk.release(pool),
            Below::Halves(mut halves) => halves.iter_mut().for_each(|half| half.clear(pool)),
        }
    }

    pub fn reshape(&mut self, changed: &[Area], spheres: &Spheres, range_m: (f32, f32)) {
        let window =
            self.triangle.diamond().map_or(self.triangle.area(), |diamond| diamond.edit_window());
        let changed: Vec<Area> =
            changed.iter().filter(|area| area.touches(&window)).copied().collect();
        if changed.is_empty() {
            return;
        }
        let below = std::mem::replace(&mut self.below, Below::Nothing);
        *self = Self { below, seen: self.seen, ..Self::new(self.triangle, spheres, range_m) };
        match &mut self.below {
            Below::Nothing => {}
            Below::Chunk(chunk) => chunk.reshape(&changed),
            Below::Halves(halves) => {
                halves.iter_mut().for_each(|half| half.reshape(&changed, spheres, range_m))
            }
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + match &self.below {
                Below::Nothing => 0,
                Below::Chunk(chunk) => chunk.bytes(),
                Below::Halves(halves) => halves.iter().map(Self::bytes).sum(),
            }
    }
}
