//! TIFF's LZW, from one buffer to another. Every string of the dictionary has been written out
//! before, so an entry is only a place in the output, and a code is one short copy.

const CLEAR: usize = 256;
const END: usize = 257;
const FIRST_FREE: usize = 258;
const CODES: usize = 4096;
/// Copying this many bytes takes one move, so a shorter string is copied with what follows it.
const STRIDE: usize = 16;

/// Up to `most` bytes, made in `out`. None for a bad stream.
pub(super) fn decode<'a>(packed: &[u8], most: usize, out: &'a mut Vec<u8>) -> Option<&'a mut [u8]> {
    // Every byte stands once before the output, so that a literal is an entry like any other.
    let (first, end) = (CLEAR, CLEAR + most);
    out.resize(end + CODES + STRIDE, 0);
    let out = &mut out[..];
    let mut entries = [(0_u32, 1_u32); CODES];
    for byte in 0..CLEAR {
        (out[byte], entries[byte].0) = (byte as u8, byte as u32);
    }
    let (mut bit, mut width, mut free, mut at) = (0, 9, FIRST_FREE, first);
    while at < end && bit + width <= 8 * packed.len() {
        let code = (word(&packed[bit / 8..]) << (bit % 8) >> (32 - width)) as usize;
        bit += width;
        match code {
            CLEAR => (width, free) = (9, FIRST_FREE),
            END => break,
            _ if code >= free => return None,
            _ => {
                let (start, length) = (entries[code].0 as usize, entries[code].1 as usize);
                // The newest entry ends with its own first byte, which is not yet written.
                if code + 1 == free {
                    out[at] = out[start];
                }
                if length <= STRIDE {
                    let string: [u8; STRIDE] = *out[start..].first_chunk()?;
                    *out[at..].first_chunk_mut()? = string;
                } else {
                    out.copy_within(start..start + length, at);
                }
                if free < CODES {
                    entries[free] = (at as u32, length as u32 + 1);
                    free += 1;
                    width += usize::from(free == 1 << width && free < CODES);
                }
                at += length;
            }
        }
    }
    Some(&mut out[first..at.min(end)])
}

/// The first four bytes, with zeros for those that are lacking.
#[inline]
fn word(bytes: &[u8]) -> u32 {
    let padded = || std::array::from_fn(|k| bytes.get(k).copied().unwrap_or(0));
    u32::from_be_bytes(bytes.first_chunk().copied().unwrap_or_else(padded))
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;
    use tiff::decoder::Decoder;
    use tiff::encoder::{Compression, TiffEncoder, colortype::Gray8};
    use tiff::tags::Tag;

    #[test]
    fn what_another_encoder_packs_comes_back() {
        // Noise fills the dictionary many times over, and runs make long strings.
        for run in [1, 3, 40, 100_000] {
            let byte = |k: i64| (crate::random::white(1, k / run, 0) * 127.0) as i8 as u8;
            let bytes: Vec<u8> = (0..100_000).map(byte).collect();
            let mut file = Cursor::new(Vec::new());
            let mut encoder =
                TiffEncoder::new(&mut file).unwrap().with_compression(Compression::Lzw);
            encoder.write_image::<Gray8>(100_000, 1, &bytes).unwrap();
            let mut tiff = Decoder::new(Cursor::new(file.get_ref())).unwrap();
            let packed = &file.get_ref()[tiff.get_tag_u32(Tag::StripOffsets).unwrap() as usize..];
            assert!(super::decode(packed, 200_000, &mut Vec::new()).unwrap() == bytes, "{run}");
        }
    }
}
