//! Walls and roofs, whole and broken. Plaster and tiles are nearly grey, and take their colour from
//! the building. Relief is painted in, lit from above.

use super::{Unit, half_bond, noise, speckle};
use crate::random::{ease, white};
use glam::{Vec2, Vec3};

const MORTAR: Vec3 = Vec3::new(0.69, 0.65, 0.58);

fn clay(unit: &Unit) -> Vec3 {
    let fired =
        Vec3::new(0.56, 0.35, 0.29).lerp(Vec3::new(0.68, 0.46, 0.36), 0.5 + 0.5 * unit.luck(1));
    fired.lerp(Vec3::new(0.40, 0.27, 0.24), 0.8 * ease(0.65, 1.0, unit.luck(2)))
}

pub fn brick(at: Vec2) -> Vec3 {
    let unit = Unit::at(at, [8, 24], half_bond);
    let margin = unit.margin(Vec2::new(32.0, 10.7)) + 0.35 * noise(3, at, [64, 64]);
    let face = clay(&unit) * (1.0 + 0.06 * noise(4, at, [64, 128]));
    let joint = MORTAR * if unit.within.y > 0.5 { 0.8 } else { 1.0 };
    joint.lerp(face, ease(0.3, 1.4, margin))
        * (1.0 + 0.04 * speckle(5, at) + 0.03 * noise(6, at, [4, 4]))
}

/// Rubble stone, laid in rough courses of uneven heights and lengths.
pub fn stone(at: Vec2) -> Vec3 {
    let wander = Vec2::new(noise(1, at, [32, 32]), noise(2, at, [16, 16])) * 0.005;
    let y = at.y + 0.03 * noise(3, Vec2::new(0.0, at.y), [1, 8]) + wander.y;
    let row = Unit::at(Vec2::new(0.0, y), [1, 11], |_| 0.0).row;
    let x = at.x + 0.045 * noise(4 + row as u64, Vec2::new(at.x, 0.0), [8, 1]) + wander.x;
    let unit = Unit::at(Vec2::new(x, y), [6, 11], |row| 1.0 + white(5, row, 0));
    let inset = unit.within.min(1.0 - unit.within) * Vec2::new(42.0, 23.0);
    let margin = 4.0 - (4.0 - inset).max(Vec2::ZERO).length();
    let hue =
        Vec3::new(0.63, 0.62, 0.59).lerp(Vec3::new(0.72, 0.67, 0.57), 0.5 + 0.5 * unit.luck(6));
    let relief = 0.14 * (0.5 - unit.within.y) + 0.05 * noise(7, at, [64, 64]);
    let face = hue * (1.0 + 0.11 * unit.luck(8) + relief);
    (MORTAR * 0.68).lerp(face, ease(0.2, 1.8, margin)) * (1.0 + 0.04 * speckle(9, at))
}

/// One cast panel to a storey, streaked by rain below its joint.
pub fn concrete(at: Vec2) -> Vec3 {
    let margin = Unit::at(at, [1, 1], |_| 0.0).margin(Vec2::splat(256.0));
    let streaks = ease(-0.2, 1.0, noise(1, at, [32, 2])) * ease(0.8, 0.0, at.y);
    let mottle =
        0.02 * noise(2, at, [8, 8]) + 0.015 * noise(3, at, [64, 64]) + 0.025 * speckle(4, at);
    Vec3::new(0.75, 0.74, 0.71)
        * (1.0 + mottle - 0.07 * streaks)
        * (0.68 + 0.32 * ease(0.4, 2.0, margin))
}

pub fn plaster(at: Vec2) -> Vec3 {
    let patches = 0.015 * noise(1, at, [4, 4]) + 0.012 * noise(2, at, [32, 4]);
    Vec3::splat(0.9 + patches + 0.012 * noise(3, at, [64, 64]) + 0.02 * speckle(4, at))
}

/// Pantiles: each is a roll and a trough, and lies in the shadow of the course above.
pub fn tiles(at: Vec2) -> Vec3 {
    let unit = Unit::at(at, [9, 7], |_| 0.0);
    let roll = ease(0.0, 0.35, unit.within.x) * ease(1.15, 0.5, unit.within.x);
    let lap = ease(0.02, 0.22, unit.within.y - 0.1 * roll + 0.03 * unit.luck(1));
    let shade = (0.72 + 0.28 * roll) * (0.55 + 0.45 * lap) * (0.9 + 0.08 * unit.luck(2));
    let lichen = 0.3 * ease(0.3, 1.0, 0.6 * noise(3, at, [8, 8]) + 0.6 * noise(4, at, [64, 64]));
    let tile = Vec3::new(1.0, 0.97 + 0.04 * unit.luck(5), 0.96);
    tile.lerp(Vec3::new(0.75, 0.95, 0.9), lichen) * shade * (1.0 + 0.04 * speckle(6, at))
}

/// Snapped bricks, among crushed mortar and its dust.
pub fn broken_brick(at: Vec2) -> Vec3 {
    let wander = Vec2::new(noise(1, at, [32, 32]), noise(2, at, [16, 16])) * 0.01;
    let unit = Unit::at(at + wander, [10, 18], half_bond);
    let face = clay(&unit) * (1.1 + 0.14 * unit.luck(3));
    let dust = 0.15 + 0.5 * ease(-0.2, 0.9, noise(4, at, [8, 8]));
    let bare = ease(0.4, 2.0, unit.margin(Vec2::new(25.0, 14.0))) * (1.0 - dust);
    MORTAR.lerp(face, bare) * (0.97 + 0.1 * noise(5, at, [64, 64]) + 0.07 * speckle(6, at))
}

/// Aggregate and pits, for stone and concrete alike.
pub fn broken_stone(at: Vec2) -> Vec3 {
    let lumps = 0.06 * noise(1, at, [8, 8]) + 0.07 * noise(2, at, [32, 32]);
    let pits = 0.2 * ease(0.45, 0.8, noise(3, at, [64, 64]));
    Vec3::new(0.72, 0.70, 0.67) * (1.0 + lumps - pits + 0.07 * speckle(4, at))
}
