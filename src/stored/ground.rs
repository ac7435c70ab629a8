//! What was done to the ground.

use glam::IVec2;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Earthwork {
    /// They are pressed together.
    Ruts(Vec<Stroke>),
    Patches(Vec<Patch>),
}

/// A stretch of a rut, as eight numbers: the x and z of its start and of the way to its end, how far
/// its tread had rolled, and its width, all in millimetres; its load in kilograms; and 0 for a tyre or
/// 1 for links.
#[derive(Serialize, Deserialize)]
pub struct Stroke {
    /// How many of the span's strokes back the one is that it carries on, or 0.
    pub back: u32,
    /// Over what is [expected](Self::expected).
    pub excess: [i64; 8],
}

impl Stroke {
    /// The numbers of the same stretch again, from the end of the one that is carried on.
    pub fn expected(carried_on: Option<&[i64; 8]>) -> [i64; 8] {
        let [x, z, east, south, rolled, width, load, tread] =
            carried_on.copied().unwrap_or_default();
        let length = (east as f64 * east as f64 + south as f64 * south as f64).sqrt() as i64;
        [
            x.wrapping_add(east),
            z.wrapping_add(south),
            east,
            south,
            rolled.wrapping_add(length),
            width,
            load,
            tread,
        ]
    }
}

/// New points for one tile, which has 4 by 4 blocks of 4 by 4 points, each in rows.
#[derive(Serialize, Deserialize)]
pub struct Patch {
    pub tile: IVec2,
    /// A bit for each block that is given.
    pub blocks: u16,
    /// For each point of those; or for none, if all are 0. Each of `steps` is its excess over the last.
    pub steps: Vec<i16>,
    pub soil: Vec<u8>,
    pub tyre: Vec<u8>,
}
