//! The one array that holds every vertex and triangle of the ground's mesh. It lives on the GPU:
//! all that is kept here is which parts are taken, and what the last update wrote.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;

/// A triangle, as three addresses; or a vertex, as its lattice x and y and the bits of its height.
pub type Record = [u32; 3];

/// As `shaders/upload_records.wgsl` reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Write {
    pub record: Record,
    pub address: u32,
}

impl Write {
    #[inline]
    pub(super) fn vertex(address: u32, point: IVec2, height_m: f32) -> Self {
        Self { record: [point.x as u32, point.y as u32, height_m.to_bits()], address }
    }
}

#[derive(Default)]
pub struct Pool {
    /// The most triangles in a chunk.
    pub(super) chunk_triangles: u32,
    records: u32,
    writes: Vec<Write>,
    free: Vec<u32>,
}

impl Pool {
    pub(super) fn new(chunk_triangles: u32) -> Self {
        Self { chunk_triangles, ..Self::default() }
    }

    /// How many records the array must have room for.
    pub fn records(&self) -> usize {
        self.records as usize
    }

    /// No address is written twice, so they can be done in any order.
    pub fn writes(&self) -> &[Write] {
        &self.writes
    }

    /// Takes these writes away.
    pub(super) fn add(&mut self, writes: &mut Vec<Write>) {
        self.writes.append(writes);
    }

    pub(super) fn begin_update(&mut self) {
        self.writes.clear();
        // A first frame writes a hundred times as much as the others.
        self.writes.shrink_to(1 << 16);
    }

    /// Room for a chunk: the addresses of its first vertex and its first triangle. It begins with
    /// one triangle and three vertices, and each split adds one of both.
    pub(super) fn allocate(&mut self) -> (u32, u32) {
        let vertices = self.chunk_triangles + 2;
        let first = self.free.pop().unwrap_or(self.records);
        self.records = self.records.max(first + vertices + self.chunk_triangles);
        (first, first + vertices)
    }

    pub(super) fn release(&mut self, first: u32) {
        self.free.push(first);
    }
}
