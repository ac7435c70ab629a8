//! A tile in about a quarter of its size, from which a height can still be read directly.
//!
//! Each of a node's three fields is cut into blocks of 4 by 4 points. A block keeps its least value,
//! and the others' excess over it in as few bits as they need.

use super::node::{Node, Tile};
use serde::Serialize;
use std::sync::Arc;

/// A field begins with four bits for each block's width, then each block's least value.
const WIDTHS_BYTES: usize = 8;
/// Reading takes whole words, which may run past the last value.
const PADDING: usize = 4;
/// The size of each field's least values: those of `steps`, `soil` and `tyre`.
const LEAST_BYTES: [usize; 3] = [2, 1, 1];

#[derive(Clone, Serialize)]
pub struct Packed(pub(super) Arc<[u8]>);

/// One field's bytes, and whatever follows them.
struct Field<'a> {
    bytes: &'a [u8],
    least_bytes: usize,
}

/// The row and the column of a block's point.
#[inline]
fn place(block: usize, point: usize) -> (usize, usize) {
    (block / 4 * 4 + point / 4, block % 4 * 4 + point % 4)
}

/// Heights are shifted so that they order as unsigned numbers.
#[inline]
fn fields(node: Node) -> [u16; 3] {
    [node.steps as u16 ^ 0x8000, node.soil.into(), node.tyre.into()]
}

impl Field<'_> {
    #[inline]
    fn word<const N: usize>(&self, at: usize) -> [u8; N] {
        *self.bytes[at..].first_chunk().expect("the bytes are padded")
    }

    /// Where a block's values begin, in bytes, and their width in bits. Block 16 is the field's end.
    #[inline]
    fn block(&self, block: usize) -> (usize, usize) {
        const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let widths = u64::from_le_bytes(self.word(0));
        let before = widths & !u64::MAX.unbounded_shl(4 * block as u32);
        let sum = ((before & LOW_NIBBLES) + (before >> 4 & LOW_NIBBLES))
            .wrapping_mul(u64::MAX / 255)
            >> 56;
        (
            WIDTHS_BYTES + 16 * self.least_bytes + 2 * sum as usize,
            (widths.unbounded_shr(4 * block as u32) & 15) as usize,
        )
    }

    #[inline]
    fn value(&self, block: usize, (start, width): (usize, usize), point: usize) -> u16 {
        let least = u16::from_le_bytes(self.word(WIDTHS_BYTES + block * self.least_bytes))
            & u16::MAX >> (16 - 8 * self.least_bytes);
        let bit = point * width;
        least
            + (u32::from_le_bytes(self.word(start + bit / 8)) >> (bit % 8) & ((1 << width) - 1))
                as u16
    }
}

impl Packed {
    /// None for a tile with a cliff of over 32 m inside one block.
    pub fn new(tile: &Tile) -> Option<Self> {
        let mut bytes = Vec::with_capacity(size_of::<Tile>());
        for (field, least_bytes) in LEAST_BYTES.into_iter().enumerate() {
            let start = bytes.len();
            bytes.resize(start + WIDTHS_BYTES + 16 * least_bytes, 0);
            for block in 0..16 {
                let values: [u16; 16] = std::array::from_fn(|point| {
                    let (y, x) = place(block, point);
                    fields(tile[y][x])[field]
                });
                let (least, most) = values.iter().fold((u16::MAX, 0), |(least, most), &value| {
                    (least.min(value), most.max(value))
                });
                let width = Some(16 - (most - least).leading_zeros() as usize)
                    .filter(|&width| width < 16)?;
                bytes[start + block / 2] |= (width as u8) << (4 * (block % 2));
                bytes[start + WIDTHS_BYTES + block * least_bytes..][..least_bytes]
                    .copy_from_slice(&least.to_le_bytes()[..least_bytes]);
                // Eight values fill a whole number of bytes.
                for eight in values.chunks(8).filter(|_| width > 0) {
                    let bits = eight
                        .iter()
                        .rev()
                        .fold(0, |bits, &value| bits << width | u128::from(value - least));
                    bytes.extend_from_slice(&bits.to_le_bytes()[..width]);
                }
            }
        }
        bytes.extend([0; PADDING]);
        Some(Self(bytes.into()))
    }

    #[inline]
    pub fn steps(&self, x: usize, y: usize) -> i16 {
        let (field, block) =
            (Field { bytes: &self.0, least_bytes: LEAST_BYTES[0] }, y / 4 * 4 + x / 4);
        (field.value(block, field.block(block), y % 4 * 4 + x % 4) ^ 0x8000) as i16
    }

    /// Only the blocks whose bits are set in `blocks` are filled in.
    pub fn unpack(&self, blocks: u16) -> Tile {
        let (mut tile, mut bytes) = (Tile::default(), &self.0[..]);
        for (index, least_bytes) in LEAST_BYTES.into_iter().enumerate() {
            let field = Field { bytes, least_bytes };
            for block in (0..16).filter(|block| blocks >> block & 1 != 0) {
                let layout = field.block(block);
                for point in 0..16 {
                    let ((y, x), value) = (place(block, point), field.value(block, layout, point));
                    match index {
                        0 => tile[y][x].steps = (value ^ 0x8000) as i16,
                        1 => tile[y][x].soil = value as u8,
                        _ => tile[y][x].tyre = value as u8,
                    }
                }
            }
            bytes = &bytes[field.block(16).0..];
        }
        tile
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::RngExt;

    #[test]
    fn a_tile_comes_back_whole_at_every_width() {
        let dice = &mut crate::random::keyed(0, "packed", 0);
        for bits in (0..=15).cycle().take(160) {
            let least = dice.random_range(i16::MIN.into()..=32768 - (1 << bits));
            let mut value = |bits: u32| dice.random_range(0..1_i32 << bits);
            let mut node = |_| Node {
                steps: (least + value(bits)) as i16,
                soil: value(bits % 9) as u8,
                tyre: !value(bits / 2) as u8,
            };
            let tile: Tile = std::array::from_fn(|_| std::array::from_fn(&mut node));
            let packed = Packed::new(&tile).unwrap();
            assert_eq!(packed.unpack(u16::MAX), tile);
            assert!((0..256).all(|k| packed.steps(k % 16, k / 16) == tile[k / 16][k % 16].steps));
        }
        let mut cliff = Tile::default();
        (cliff[0][0].steps, cliff[0][1].steps) = (-20_000, 20_000);
        assert!(Packed::new(&cliff).is_none());
    }
}
