//! A set of small numbers, as bits, that is emptied in time proportional to what it holds.

/// It holds numbers below 4096.
pub struct Numbers {
    words: [u64; 64],
    /// A bit for each word that is not zero.
    used: u64,
}

impl Default for Numbers {
    fn default() -> Self {
        Self { words: [0; 64], used: 0 }
    }
}

impl Numbers {
    #[inline]
    pub fn insert(&mut self, number: u16) {
        self.words[usize::from(number / 64)] |= 1 << (number % 64);
        self.used |= 1 << (number / 64);
    }

    #[inline]
    pub fn drain(&mut self, mut each: impl FnMut(u16)) {
        for word in set_bits(std::mem::take(&mut self.used)) {
            for bit in set_bits(std::mem::take(&mut self.words[word])) {
                each((64 * word + bit) as u16);
            }
        }
    }
}

/// The places of the bits that are set, from the lowest.
#[inline]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}
