//! The one array that holds every vertex and triangle of the ground's mesh. The GPU keeps a copy,
//! and is sent only the records written since the last frame.

use glam::IVec2;

/// A triangle, as three addresses; or a vertex, as its lattice x and y and the bits of its height.
pub type Record = [u32; 3];

/// The most triangles in a chunk. Larger chunks mean fewer draws, but coarser culling.
pub const CHUNK_TRIANGLES: u32 = 512;
/// A chunk begins with one triangle and its three vertices, and each split adds one of both.
pub const CHUNK_VERTICES: u32 = CHUNK_TRIANGLES + 2;

#[derive(Default)]
pub struct Pool {
    records: Vec<Record>,
    written: Vec<u32>,
    free: Vec<u32>,
}

impl Pool {
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// The addresses that the last update wrote, some more than once.
    pub fn written(&self) -> &[u32] {
        &self.written
    }

    /// The lattice point and the height of a vertex.
    #[inline]
    pub fn vertex(&self, address: u32) -> (IVec2, f32) {
        let [x, y, height] = self.records[address as usize];
        (IVec2::new(x as i32, y as i32), f32::from_bits(height))
    }

    #[inline]
    pub(super) fn write(&mut self, address: u32, record: Record) {
        self.records[address as usize] = record;
        self.written.push(address);
    }

    #[inline]
    pub(super) fn write_vertex(&mut self, address: u32, point: IVec2, height_m: f32) {
        self.write(address, [point.x as u32, point.y as u32, height_m.to_bits()]);
    }

    pub(super) fn begin_update(&mut self) {
        self.written.clear();
    }

    /// The first address of room for a chunk's vertices, followed by its triangles.
    pub(super) fn allocate(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            let first = self.records.len();
            self.records.resize(first + (CHUNK_VERTICES + CHUNK_TRIANGLES) as usize, [0; 3]);
            first as u32
        })
    }

    pub(super) fn release(&mut self, first: u32) {
        self.free.push(first);
    }
}
