//! From a datagram to its PDUs. A PDU says how long it is, but some senders leave that at zero, and
//! version 7 pads each PDU of a bundle to eight bytes.

use std::ops::RangeInclusive;

const HEADER_BYTES: usize = 12;
const RECORD_BYTES: usize = 16;
const ALIGNMENT: usize = 8;
/// There have been no others.
const VERSIONS: RangeInclusive<u8> = 1..=7;
const FAMILIES: RangeInclusive<u8> = 1..=13;

const ENTITY_STATE: u8 = 1;
const FIRE: u8 = 2;
const DETONATION: u8 = 3;
const ENTITY_STATE_UPDATE: u8 = 67;

/// The bytes of one PDU, which hold at least a header.
#[derive(Clone, Copy)]
pub struct Pdu<'a>(&'a [u8]);

impl<'a> Pdu<'a> {
    pub fn bytes(self) -> &'a [u8] {
        self.0
    }

    pub fn version(self) -> u8 {
        self.0[0]
    }

    pub fn exercise(self) -> u8 {
        self.0[1]
    }

    /// No exercise has the number 0, but it is what some libraries send unless they are told.
    pub fn is_in(self, exercise: u8) -> bool {
        [0, exercise].contains(&self.exercise())
    }

    pub fn kind(self) -> u8 {
        self.0[2]
    }

    /// How long its own fields make it, if it is of a kind that we use. Past its end, a count is 0.
    pub fn natural_length(self) -> Option<usize> {
        let records = |at: usize| RECORD_BYTES * usize::from(*self.0.get(at).unwrap_or(&0));
        match self.kind() {
            ENTITY_STATE => Some(144 + records(19)),
            FIRE => Some(96),
            DETONATION => Some(104 + records(101)),
            ENTITY_STATE_UPDATE => Some(72 + records(19)),
            _ => None,
        }
    }

    /// The one at the start of some bytes.
    fn first_of(bytes: &'a [u8]) -> Option<Self> {
        let &[version, _, _, family, _, _, _, _, high, low, _, _] = bytes.first_chunk()?;
        let length = match u16::from_be_bytes([high, low]) {
            0 => Self(bytes)
                .natural_length()
                .or(FAMILIES.contains(&family).then_some(bytes.len()))?,
            stated => stated.into(),
        };
        let is_sound = VERSIONS.contains(&version) && length >= HEADER_BYTES;
        bytes.get(..length).filter(|_| is_sound).map(Self)
    }
}

/// Each PDU, and then a None if what is left is neither a PDU nor padding.
pub fn split(datagram: &[u8]) -> impl Iterator<Item = Option<Pdu<'_>>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next.take()?;
        let pdu = Pdu::first_of(&datagram[start..]);
        next = pdu.and_then(|pdu| {
            let end = start + pdu.0.len();
            let padding = datagram[end..].iter().position(|&byte| byte != 0)?;
            Some(end + padding.min(end.next_multiple_of(ALIGNMENT) - end))
        });
        Some(pdu)
    })
}
