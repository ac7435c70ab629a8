//! The pictures that the ground, the sea and the clouds are painted with. All are
//! made from noise at start-up.

use crate::random;
use glam::{DVec2, I64Vec2, IVec2, Vec2};
use image::RgbaImage;
use rand::RngExt;
use rayon::prelude::*;
use std::f32::consts::TAU;

/// A square of values that wraps round.
pub struct Field {
    side: i32,
    values: Vec<f32>,
}

impl Field {
    /// `value` is given each texel's centre, from 0 to 1.
    fn new(side: i32, value: impl Fn(DVec2) -> f32 + Sync + Send) -> Self {
        Self { side, values: texels(side).map(value).collect() }
    }

    /// Two that are worked out together.
    pub fn pair(side: i32, both: impl Fn(DVec2) -> (f32, f32) + Sync + Send) -> (Self, Self) {
        let (first, second) = texels(side).map(both).unzip();
        (Self { side, values: first }, Self { side, values: second })
    }

    fn index(&self, at: IVec2) -> usize {
        let at = at & (self.side - 1);
        (at.y * self.side + at.x) as usize
    }

    pub fn at(&self, at: IVec2) -> f32 {
        self.values[self.index(at)]
    }

    /// The change over two texels, along each axis.
    pub fn rise(&self, at: IVec2) -> Vec2 {
        Vec2::from([IVec2::X, IVec2::Y].map(|step| self.at(at + step) - self.at(at - step)))
    }
}

fn texels(side: i32) -> impl ParallelIterator<Item = DVec2> {
    let at = move |k: i32| (IVec2::new(k % side, k / side).as_dvec2() + 0.5) / f64::from(side);
    (0..side * side).into_par_iter().map(at)
}

/// Channels run from -1 to 1.
pub fn image(side: i32, texel: impl Fn(IVec2) -> [f32; 4]) -> RgbaImage {
    RgbaImage::from_fn(side as u32, side as u32, |x, y| {
        texel(IVec2::new(x as i32, y as i32)).map(|value| (value * 127.5 + 128.0) as u8).into()
    })
}

/// Octaves of tiling noise, from `first` features a side, each `gain` times as strong as the last.
pub fn octaves(
    seed: u64,
    at: DVec2,
    first: [u32; 2],
    count: u32,
    gain: f32,
    shape: impl Fn(f32) -> f32,
) -> f32 {
    let octave = |k: u32| {
        let period = first.map(|features| features << k);
        let at = (at + 0.37 * f64::from(k)) * DVec2::from(period.map(f64::from));
        shape(random::periodic(seed + u64::from(k), at, period)) * gain.powi(k as i32)
    };
    (0..count).map(octave).sum()
}

/// Bends the lookup, so that the noise's own grid cannot be seen.
pub fn warped(seed: u64, at: DVec2, features: u32) -> DVec2 {
    let shift = [100, 200]
        .map(|axis| f64::from(octaves(seed + axis, at, [features; 2], 2, 0.5, |noise| noise)));
    at + DVec2::from(shift) * 0.3 / f64::from(features)
}

/// The distances to the nearest two of a scatter of points, so many a side, in their spacings.
fn nearest(seed: u64, at: DVec2, cells: i64) -> [f32; 2] {
    let at = at * cells as f64;
    let distances = (0..9).map(|k| {
        let cell = at.floor().as_i64vec2() + I64Vec2::new(k % 3 - 1, k / 3 - 1);
        let jitter = [0, 9]
            .map(|axis| random::white(seed + axis, cell.x & (cells - 1), cell.y & (cells - 1)));
        ((cell.as_dvec2() + 0.5 - at).as_vec2() + 0.45 * Vec2::from(jitter)).length()
    });
    distances.fold([f32::MAX; 2], |[first, second], it| [first.min(it), second.min(first.max(it))])
}

/// 1 on the borders between random cells, and 0 well inside them: the shape of foam.
fn lace(seed: u64, at: DVec2, cells: i64) -> f32 {
    let [first, second] = nearest(seed, at, cells);
    (1.0 - 1.7 * (second - first)).max(0.0).powi(2)
}

/// Rounded heaps with creases between, from about -1 to 1: the shape of clouds and of tree tops.
fn billows(seed: u64, at: DVec2, cells: i64) -> f32 {
    0.75 - 3.0 * nearest(seed, at, cells)[0].powi(2)
}

/// Layers of land, waves, crags and billows. Each has a height, another noise, and the height's
/// slope along x and y.
pub fn noises() -> [RgbaImage; 4] {
    const SIDE: i32 = 256;
    let layer = |height: Field, other: Field, steepness: f32| {
        image(SIDE, |at| {
            let slope = height.rise(at) * steepness;
            [height.at(at), other.at(at), slope.x, slope.y]
        })
    };
    let land =
        Field::new(SIDE, |at| 0.6 * octaves(10, warped(10, at, 8), [4, 4], 6, 0.58, |noise| noise));
    let mottle = Field::new(SIDE, |at| {
        0.5 * octaves(20, warped(20, at, 16), [16, 16], 4, 0.75, |noise| noise)
    });
    let crests = |noise: f32| 0.45 - (noise * noise + 0.04).sqrt();
    let waves = Field::new(SIDE, |at| octaves(30, warped(30, at, 4), [4, 8], 4, 0.46, crests));
    let froth = Field::new(SIDE, |at| {
        let bent = warped(40, at, 16);
        let webs = 0.75 * lace(41, bent, 16) + 0.45 * lace(42, bent, 32);
        webs + 0.4 * octaves(43, at, [8, 8], 4, 0.7, |noise| noise) - 0.55
    });
    let crags = Field::new(SIDE, |at| {
        let ridges = |noise: f32| 0.4 - noise.abs();
        0.8 * octaves(70, warped(70, at, 8), [8, 8], 5, 0.56, ridges)
    });
    let cracks = Field::new(SIDE, |at| {
        let bent = warped(80, at, 16);
        0.25 + 0.3 * octaves(83, at, [32, 32], 3, 0.8, |noise| noise)
            - 0.7 * lace(81, bent, 16).powi(2)
            - 0.35 * lace(82, bent, 32).powi(2)
    });
    let heaps = Field::new(SIDE, |at| {
        let bent = warped(90, at, 16);
        0.6 * billows(91, bent, 16) + 0.3 * billows(92, bent, 32) + 0.13 * billows(93, bent, 64)
    });
    let banks = Field::new(SIDE, |at| {
        0.55 * octaves(94, at, [4, 4], 2, 0.8, |noise| noise)
            + 0.4 * billows(96, warped(96, at, 8), 8)
    });
    [
        layer(land, mottle, 3.0),
        layer(waves, froth, 3.0),
        layer(crags, cracks, 3.0),
        layer(heaps, banks, 1.5),
    ]
}

/// The ground from close by: the lightness of grass, that of soil, and the soil's slope.
pub fn turf() -> RgbaImage {
    const SIDE: i32 = 512;
    let mut random = random::keyed(0, "turf", 0);
    let tufts = Field::new(SIDE, |at| octaves(50, at, [16, 16], 3, 0.7, |noise| noise));
    let mut grass = Field::new(SIDE, |_| -0.75);
    for _ in 0..60_000 {
        let root = IVec2::new(random.random_range(0..SIDE), random.random_range(0..SIDE));
        let along = Vec2::from_angle(random.random_range(0.0..TAU));
        let (length, light) =
            (random.random_range(4..13), 0.22 * tufts.at(root) + random.random_range(-0.4..0.55));
        for step in 0..length {
            let index = grass.index(root + (along * step as f32).round().as_ivec2());
            grass.values[index] = light + 0.6 * (step as f32 / length as f32 - 0.5);
        }
    }
    let mut soil = Field::new(SIDE, |at| 0.26 * octaves(60, at, [16, 16], 5, 0.78, |noise| noise));
    for _ in 0..2600 {
        let centre = IVec2::new(random.random_range(0..SIDE), random.random_range(0..SIDE));
        let (radius, squash) =
            (1.0 + 4.5 * random.random::<f32>().powi(5), random.random_range(0.7..1.4));
        for step in (0..13 * 13).map(|k| IVec2::new(k % 13, k / 13) - 6) {
            let out = (step.as_vec2() * Vec2::new(squash, squash.recip())).length_squared()
                / (radius * radius);
            let index = soil.index(centre + step);
            soil.values[index] += (0.2 + 0.08 * radius) * (1.0 - out).max(0.0).sqrt();
        }
    }
    image(SIDE, |at| {
        let slope = soil.rise(at) * 1.4;
        [grass.at(at), soil.at(at), slope.x, slope.y]
    })
}
