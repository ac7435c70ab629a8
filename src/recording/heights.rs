//! A grid's heights, losslessly. Neighbours' bits are nearly equal, so each sample is kept as its
//! excess over the plane through three earlier ones, and like bytes of those go together to zstd.

use rayon::prelude::*;
use std::io;

/// A band has whole rows, and about this many samples. Threads take one each.
const BAND_SAMPLES: usize = 1 << 20;
const ZSTD_LEVEL: i32 = 1;

pub fn pack(heights: &[f32], width: usize) -> io::Result<Vec<Vec<u8>>> {
    let band = |heights: &[f32]| {
        let (bits, count): (&[i32], _) = (bytemuck::cast_slice(heights), heights.len());
        let (mut planes, mut folded) = (vec![0; 4 * count], vec![0_u32; width]);
        let mut above = &vec![0; width][..];
        for (first, row) in (0..).step_by(width).zip(bits.chunks(width)) {
            let mut west = 0;
            for ((folded, bits), above) in folded.iter_mut().zip(row).zip(above) {
                let rise = bits.wrapping_sub(*above);
                let excess = rise.wrapping_sub(std::mem::replace(&mut west, rise));
                *folded = (excess << 1 ^ excess >> 31) as u32;
            }
            for (byte, plane) in planes.chunks_mut(count).enumerate() {
                let pairs = plane[first..].iter_mut().zip(&folded);
                pairs.for_each(|(to, folded)| *to = (folded >> (8 * byte)) as u8);
            }
            above = row;
        }
        zstd::bulk::compress(&planes, ZSTD_LEVEL)
    };
    heights.par_chunks(band_rows(width) * width).map(band).collect()
}

pub fn unpack(bands: &[&[u8]], width: usize, rows: usize) -> Option<Vec<f32>> {
    (width > 0 && bands.len() == rows.div_ceil(band_rows(width))).then_some(())?;
    let mut heights = vec![0.0; width * rows];
    let band = |(heights, band): (&mut [f32], &&[u8])| {
        let count = heights.len();
        let planes =
            zstd::bulk::decompress(band, 4 * count).ok().filter(|it| it.len() == 4 * count)?;
        let mut above = vec![0_i32; width];
        for (first, row) in (0..).step_by(width).zip(heights.chunks_mut(width)) {
            let [a, b, c, d] = [0, 1, 2, 3].map(|byte| &planes[byte * count + first..][..width]);
            let mut rise = 0_i32;
            for (k, (height, above)) in row.iter_mut().zip(&mut above).enumerate() {
                let folded = u32::from_le_bytes([a[k], b[k], c[k], d[k]]);
                rise = rise.wrapping_add((folded >> 1) as i32 ^ -((folded & 1) as i32));
                *above = above.wrapping_add(rise);
                *height = f32::from_bits(*above as u32);
            }
        }
        Some(())
    };
    heights.par_chunks_mut(band_rows(width) * width).zip(bands).try_for_each(band)?;
    Some(heights)
}

fn band_rows(width: usize) -> usize {
    BAND_SAMPLES.div_ceil(width)
}
