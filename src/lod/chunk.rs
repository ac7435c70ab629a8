//! The mesh under one triangle, kept from frame to frame and changed in place.
//!
//! An eye that is 40 m from a sphere's surface cannot cross it until it has travelled 40 m. So each
//! triangle notes the reading of the eye's odometer at which it is due for another look, and a
//! frame touches only those that are. A split or a merge rewrites three records of the pool.

use super::diamond::{Area, Triangle, halves};
use super::pool::{CHUNK_TRIANGLES, CHUNK_VERTICES, Pool};
use super::spheres::{Sphere, Spheres};
use glam::DVec3;
use std::ops::Range;

/// What a chunk is refined against, and where it is written.
pub struct Refinery<'a> {
    pub spheres: &'a Spheres,
    pub pool: &'a mut Pool,
    pub eye: DVec3,
    /// The length of the eye's path so far.
    pub odometer_m: f64,
}

/// The chunk needs more triangles than it has room for.
pub struct Overflow;

/// A triangle of the mesh, or one that has been split.
#[derive(Clone, Copy, Default)]
struct Node {
    sphere: Sphere,
    corners: [u16; 3],
    /// The place of its triangle, which its first half inherits.
    slot: u16,
    /// Split number k owns the nodes 2k and 2k + 1, vertex k + 2 and slot k. Zero if not split.
    split: u16,
}

const ROOT: usize = 1;

pub struct Chunk {
    first_address: u32,
    nodes: Vec<Node>,
    /// For each node, how far the eye may have travelled since `born_m` before it is looked at.
    due_m: Vec<f32>,
    next_due_m: f32,
    born_m: f64,
    /// Splits that were undone. Their slots hold empty triangles until they are used again.
    spare: Vec<u16>,
}

impl Chunk {
    /// One triangle, which the first [`Self::refine`] splits as far as it must.
    pub fn new(triangle: &Triangle, refinery: &mut Refinery) -> Self {
        let root =
            Node { sphere: refinery.spheres.of(triangle), corners: [0, 1, 2], slot: 0, split: 0 };
        let chunk = Self {
            first_address: refinery.pool.allocate(),
            nodes: vec![Node::default(), root],
            due_m: vec![f32::INFINITY, 0.0],
            next_due_m: 0.0,
            born_m: refinery.odometer_m,
            spare: Vec::new(),
        };
        for (vertex, point) in (0..).zip(triangle.0) {
            refinery.pool.write_vertex(
                chunk.first_address + vertex,
                point,
                refinery.spheres.terrain.height_at(point),
            );
        }
        chunk.draw(&root, refinery.pool);
        chunk
    }

    pub fn release(&self, pool: &mut Pool) {
        pool.release(self.first_address);
    }

    /// The addresses of its triangles, the empty ones among them.
    pub fn addresses(&self) -> Range<u32> {
        let first = self.first_address + CHUNK_VERTICES;
        first..first + self.nodes.len() as u32 / 2
    }

    pub fn triangles(&self) -> u32 {
        (self.nodes.len() / 2 - self.spare.len()) as u32
    }

    /// Whether so many of its slots are empty that it is better built again.
    pub fn is_sparse(&self) -> bool {
        self.spare.len() > 8 + self.nodes.len() / 8
    }

    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node>() + self.due_m.capacity() * size_of::<f32>()
    }

    /// Splits and merges until just the diamonds whose spheres hold the eye are split.
    pub fn refine(&mut self, refinery: &mut Refinery) -> Result<(), Overflow> {
        const LANES: usize = 16;
        let travelled_m = (refinery.odometer_m - self.born_m) as f32;
        if travelled_m < self.next_due_m {
            return Ok(());
        }
        let count = self.nodes.len();
        for first in (0..count).step_by(LANES) {
            let group = first..count.min(first + LANES);
            if self.due_m[group.clone()].iter().fold(false, |any, &due| any | (due <= travelled_m))
            {
                for index in group {
                    if self.due_m[index] <= travelled_m {
                        self.settle(index, refinery)?;
                    }
                }
            }
        }
        // Distances are never negative, so their bits order as they do, and integers vectorise.
        self.next_due_m = f32::from_bits(
            self.due_m.iter().map(|due| due.to_bits() as i32).fold(i32::MAX, i32::min) as u32,
        );
        if self.nodes.len() > count + count / 2 {
            self.nodes.shrink_to_fit();
            self.due_m.shrink_to_fit();
        }
        Ok(())
    }

    fn settle(&mut self, index: usize, refinery: &mut Refinery) -> Result<(), Overflow> {
        let node = self.nodes[index];
        let clearance_m = refinery.spheres.clearance_m(&node.sphere, refinery.eye);
        // A shade early, since the sum is rounded.
        self.due_m[index] =
            ((refinery.odometer_m - self.born_m + clearance_m.abs()) * 0.999_999) as f32;
        if clearance_m < 0.0 && node.split == 0 {
            self.split(index, refinery)?;
        } else if clearance_m >= 0.0 && node.split != 0 {
            self.merge(index, refinery.pool);
            self.draw(&node, refinery.pool);
        }
        Ok(())
    }

    fn split(&mut self, index: usize, refinery: &mut Refinery) -> Result<(), Overflow> {
        let split = match self.spare.pop() {
            Some(split) => split,
            None if self.nodes.len() == 2 * CHUNK_TRIANGLES as usize => return Err(Overflow),
            None => {
                if self.nodes.len() == self.nodes.capacity() {
                    // Doubling would leave a third of all chunks' memory unused.
                    self.nodes.reserve_exact(64);
                    self.due_m.reserve_exact(64);
                }
                self.nodes.extend([Node::default(); 2]);
                self.due_m.extend([f32::INFINITY; 2]);
                (self.nodes.len() / 2 - 1) as u16
            }
        };
        self.nodes[index].split = split;
        let node = self.nodes[index];
        let triangles = self.triangle(&node, refinery.pool).halves();
        let middle = triangles[0].0[0];
        refinery.pool.write_vertex(
            self.address(split + 2),
            middle,
            refinery.spheres.terrain.height_at(middle),
        );
        let corners = halves(node.corners, split + 2);
        for (half, slot) in [node.slot, split].into_iter().enumerate() {
            let child = 2 * usize::from(split) + half;
            self.nodes[child] = Node {
                sphere: refinery.spheres.of(&triangles[half]),
                corners: corners[half],
                slot,
                split: 0,
            };
            self.settle(child, refinery)?;
            if self.nodes[child].split == 0 {
                self.draw(&self.nodes[child], refinery.pool);
            }
        }
        Ok(())
    }

    fn merge(&mut self, index: usize, pool: &mut Pool) {
        let split = std::mem::take(&mut self.nodes[index].split);
        if split != 0 {
            for child in [0, 1].map(|half| 2 * usize::from(split) + half) {
                self.merge(child, pool);
                self.due_m[child] = f32::INFINITY;
            }
            pool.write(self.addresses().start + u32::from(split), [self.first_address; 3]);
            self.spare.push(split);
        }
    }

    /// Takes up the new heights and spheres in an area where the ground has changed.
    pub fn reshape(&mut self, changed: &Area, spheres: &Spheres, pool: &mut Pool) {
        (0..3).for_each(|vertex| self.lift(vertex, changed, spheres, pool));
        self.reshape_node(ROOT, &self.triangle(&self.nodes[ROOT], pool), changed, spheres, pool);
        self.next_due_m = 0.0;
    }

    fn reshape_node(
        &mut self,
        index: usize,
        triangle: &Triangle,
        changed: &Area,
        spheres: &Spheres,
        pool: &mut Pool,
    ) {
        if !triangle.diamond().is_some_and(|diamond| diamond.edit_window().touches(changed)) {
            return;
        }
        let sphere = spheres.of(triangle);
        let node = &mut self.nodes[index];
        if std::mem::replace(&mut node.sphere, sphere).radius_m != sphere.radius_m {
            self.due_m[index] = 0.0;
        }
        let split = node.split;
        if split != 0 {
            self.lift(split + 2, changed, spheres, pool);
            for (half, triangle) in triangle.halves().iter().enumerate() {
                self.reshape_node(2 * usize::from(split) + half, triangle, changed, spheres, pool);
            }
        }
    }

    fn lift(&self, vertex: u16, changed: &Area, spheres: &Spheres, pool: &mut Pool) {
        let (point, before_m) = pool.vertex(self.address(vertex));
        if changed.touches(&Area { first: point, last: point }) {
            let after_m = spheres.terrain.height_at(point);
            if after_m != before_m {
                pool.write_vertex(self.address(vertex), point, after_m);
            }
        }
    }

    #[inline]
    fn address(&self, vertex: u16) -> u32 {
        self.first_address + u32::from(vertex)
    }

    #[inline]
    fn triangle(&self, node: &Node, pool: &Pool) -> Triangle {
        Triangle(node.corners.map(|vertex| pool.vertex(self.address(vertex)).0))
    }

    #[inline]
    fn draw(&self, node: &Node, pool: &mut Pool) {
        let address = self.first_address + CHUNK_VERTICES + u32::from(node.slot);
        pool.write(address, node.corners.map(|vertex| self.address(vertex)));
    }
}
