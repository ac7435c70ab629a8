//! Datagrams, kept end to end in one buffer.

use std::ops::Range;

#[derive(Default)]
pub struct Datagrams {
    bytes: Vec<u8>,
    spans: Vec<Range<usize>>,
}

impl Datagrams {
    pub fn push(&mut self, datagram: &[u8]) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(datagram);
        self.spans.push(start..self.bytes.len());
    }

    pub fn count(&self) -> usize {
        self.spans.len()
    }

    pub fn get(&self, index: usize) -> &[u8] {
        &self.bytes[self.spans[index].clone()]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.count()).map(|index| self.get(index))
    }

    pub fn memory_bytes(&self) -> usize {
        self.bytes.len() + size_of_val(&self.spans[..])
    }
}
