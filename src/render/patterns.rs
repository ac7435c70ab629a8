//! The pictures that the ground, the sea, the clouds and the particles are painted with. All are
//! made from noise at start-up.

use crate::random::{self, ease};
use glam::{DVec2, IVec2, Vec2};
use image::RgbaImage;
use rand::RngExt;
use rayon::prelude::*;
use std::f32::consts::TAU;

/// A square of values that wraps round.
struct Field {
    side: i32,
    values: Vec<f32>,
}

impl Field {
    /// `value` is given each texel's centre, from 0 to 1.
    fn new(side: i32, value: impl Fn(DVec2) -> f32 + Sync) -> Self {
        let at = |k: i32| (IVec2::new(k % side, k / side).as_dvec2() + 0.5) / f64::from(side);
        Self { side, values: (0..side * side).into_par_iter().map(|k| value(at(k))).collect() }
    }

    fn index(&self, at: IVec2) -> usize {
        let at = at & (self.side - 1);
        (at.y * self.side + at.x) as usize
    }

    fn at(&self, at: IVec2) -> f32 {
        self.values[self.index(at)]
    }

    /// The change over two texels, along each axis.
    fn rise(&self, at: IVec2) -> Vec2 {
        Vec2::from([IVec2::X, IVec2::Y].map(|step| self.at(at + step) - self.at(at - step)))
    }
}

/// Channels run from -1 to 1.
fn image(side: i32, texel: impl Fn(IVec2) -> [f32; 4]) -> RgbaImage {
    RgbaImage::from_fn(side as u32, side as u32, |x, y| {
        texel(IVec2::new(x as i32, y as i32)).map(|value| (value * 127.5 + 128.0) as u8).into()
    })
}

/// Octaves of tiling noise, from `first` features a side, each `gain` times as strong as the last.
fn octaves(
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
fn warped(seed: u64, at: DVec2, features: u32) -> DVec2 {
    let shift = [100, 200]
        .map(|axis| f64::from(octaves(seed + axis, at, [features; 2], 2, 0.5, |noise| noise)));
    at + DVec2::from(shift) * 0.3 / f64::from(features)
}

/// Two layers, of land and clouds, then of waves. Each has a height, another noise, and the
/// height's slope along x and y.
pub fn noises() -> [RgbaImage; 2] {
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
    let froth =
        Field::new(SIDE, |at| 1.1 * octaves(40, warped(40, at, 16), [16, 16], 3, 0.65, crests));
    [layer(land, mottle, 3.0), layer(waves, froth, 3.0)]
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

/// Round patches of smoke, spray, soil and foam. Each has an intensity, which becomes its opacity,
/// the slope of its lumps along x and y, and their height.
pub fn sprites() -> [RgbaImage; 4] {
    const SIDE: i32 = 128;
    let sprite = |seed: u64, grain_features: u32, graininess: f32, softness: f32| {
        let out = |at: DVec2| (at - 0.5).length() as f32 * 2.0;
        let lumps = Field::new(SIDE, |at| {
            octaves(seed, warped(seed, at, 8), [4, 4], 4, 0.5, |noise| noise.abs() - 0.35)
        });
        let grain = Field::new(SIDE, |at| {
            octaves(seed + 9, at, [grain_features; 2], 3, 0.8, |noise| noise)
        });
        image(SIDE, |at| {
            let centred = (at.as_dvec2() + 0.5) / f64::from(SIDE);
            let density = 0.8 - out(centred) + 0.3 * lumps.at(at) + graininess * grain.at(at);
            let intensity = ease(0.0, softness, density) * ease(0.98, 0.8, out(centred));
            let facing = (centred - 0.5).as_vec2() - lumps.rise(at) * 1.6;
            [2.0 * intensity - 1.0, facing.x, facing.y, lumps.at(at) + 0.3 * grain.at(at)]
        })
    };
    [
        sprite(70, 8, 0.05, 0.6),
        sprite(80, 16, 0.24, 0.75),
        sprite(90, 8, 0.3, 0.3),
        sprite(100, 8, 0.4, 1.1),
    ]
}
