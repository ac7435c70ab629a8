//! Boards, windows, doors and shutters. All but the windows are grey, and take their paint from the
//! building.

use super::{Unit, noise, speckle};
use crate::random::{ease, white};
use glam::{Vec2, Vec3, Vec4};

const PAINT_GLOSS: f32 = 0.15;

pub fn timber(at: Vec2) -> Vec3 {
    let board = Unit::at(at, [1, 12], |row| 1.0 + white(1, row, 0));
    let grain = 0.07 * noise(2 + board.row as u64, at, [4, 128]) + 0.02 * speckle(3, at);
    let gap = 0.55 + 0.45 * ease(0.2, 1.4, board.margin(Vec2::new(256.0, 21.0)));
    Vec3::splat((0.84 + 0.09 * board.luck(4) + grain) * gap)
}

/// A white frame with this many `panes` across and down, and curtains behind the glass.
pub fn window(at: Vec2, panes: Vec2, size_m: Vec2) -> Vec4 {
    const FRAME_M: f32 = 0.065;
    const BAR_M: f32 = 0.018;
    let glazed_m = size_m - 2.0 * FRAME_M;
    let within = (at * size_m - FRAME_M) / glazed_m;
    let pane = (within * panes).fract_gl();
    let from_bar_m = (pane.min(1.0 - pane) * glazed_m / panes).min_element() - BAR_M;
    let from_frame_m = (within.min(1.0 - within) * glazed_m).min_element();
    let glass = ease(0.0, 0.008, from_bar_m.min(from_frame_m));

    let drawn = 0.1 + 0.17 * ease(0.75, 0.0, within.y);
    let curtain = ease(drawn + 0.01, drawn, within.x.min(1.0 - within.x));
    let folds = Vec3::new(0.50, 0.48, 0.44) * (1.0 + 0.2 * noise(1, at, [64, 1]));
    let room = Vec3::new(0.09, 0.11, 0.13) * (1.0 + 0.5 * within.y);
    let behind = room.lerp(folds, curtain) * (0.6 + 0.4 * ease(0.0, 0.15, within.y));
    let frame = Vec3::new(0.9, 0.89, 0.86) * (0.8 + 0.2 * ease(0.0, 0.08, at.y));
    frame.extend(PAINT_GLOSS).lerp(behind.extend(1.0), glass)
}

/// Four sunk panels and a knob, under a fanlight.
pub fn door(at: Vec2) -> Vec4 {
    let inset = |min: Vec2, max: Vec2| {
        let mirrored = Vec2::new(at.x.min(1.0 - at.x), at.y);
        ((mirrored - min).min(max - mirrored) * Vec2::new(1.05, 2.35)).min_element()
    };
    if inset(Vec2::new(0.1, 0.035), Vec2::new(0.48, 0.14)) > 0.0 {
        return Vec4::new(0.15, 0.15, 0.18, 1.0);
    }
    let panel_m = inset(Vec2::new(0.16, 0.23), Vec2::new(0.44, 0.56))
        .max(inset(Vec2::new(0.16, 0.64), Vec2::new(0.44, 0.91)));
    let groove = |distance_m: f32| ease(0.022, 0.004, distance_m.abs());
    let leaf_m = inset(Vec2::new(0.05, 0.17), Vec2::new(1.0, 1.1));
    let knob = ease(0.04, 0.03, ((at - Vec2::new(0.87, 0.6)) * Vec2::new(1.05, 2.35)).length());
    let paint = 0.88 + 0.03 * noise(1, at, [64, 4]) - 0.35 * groove(panel_m).max(groove(leaf_m));
    Vec3::splat(paint * (1.0 - 0.75 * knob)).extend(PAINT_GLOSS)
}

/// Louvres in a frame.
pub fn shutter(at: Vec2) -> Vec4 {
    let slat = Unit::at(at, [1, 16], |_| 0.0);
    let framed = (at.x - 0.5).abs() > 0.37 || !(0.03..0.44).contains(&(at.y - 0.5).abs());
    let shade = if framed { 0.92 } else { 0.45 + 0.5 * ease(0.0, 0.6, slat.within.y) };
    Vec3::splat(shade + 0.03 * noise(1, at, [32, 8])).extend(PAINT_GLOSS)
}
