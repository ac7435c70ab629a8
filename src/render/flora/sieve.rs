//! Finds what the ground and nearer crowns hide. A wood seen from the side is twenty trees deep, and
//! a software driver pays for every pixel of each, even one that fails the depth test.
//!
//! All round the eye are columns, each with a bit for every slope of the line of sight. Plants come
//! from near to far. Each is cut down to the rows that are still open, and closes those of its core.

use crate::terrain::Grid;
use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};
use image::RgbaImage;
use std::ops::Range;

const COLUMNS: usize = 1024;
/// Half of the 128 rows are for slopes gentler than this, where most plants are.
const GENTLE: f32 = 0.2;
/// The ground is looked at in rings, each this many times as wide as the last, in every few columns.
const FIRST_RING_M: f32 = 120.0;
const RING_GROWTH: f32 = 1.3;
const COLUMNS_A_SAMPLE: usize = 6;
/// The ground's mesh may lie this far below the ground, as a slope seen from the eye.
const GROUND_ERROR: f32 = 0.004;
/// A row of a core is at least this opaque.
const SOLID: f32 = 0.95;

/// A rectangle that stands on a plant's stem and faces the eye.
#[derive(Clone, Copy, Default)]
pub struct Panel {
    pub half_width: f32,
    /// Of its bottom and its top, above the plant's foot.
    pub heights: Vec2,
}

pub struct Sieve<'a> {
    grid: &'a Grid,
    eye: DVec3,
    ahead: DVec2,
    ring_m: f32,
    /// They start and end behind the eye. A set bit is hidden.
    columns: [u128; COLUMNS],
}

impl Panel {
    pub fn scaled(self, by: Vec2) -> Self {
        Self { half_width: self.half_width * by.x, heights: self.heights * by.y }
    }

    /// The largest opaque part of a portrait that fills this panel.
    pub fn core(self, portrait: &RgbaImage) -> Self {
        let side = portrait.width();
        let with_half_width = |half: u32| {
            let is_solid = |y: u32| {
                let alphas = (side / 2 - half..side / 2 + half).map(|x| portrait[(x, y)][3]);
                alphas.map(f32::from).sum::<f32>() > SOLID * 255.0 * (2 * half) as f32
            };
            let solid = Vec::from_iter((0..side).map(is_solid));
            let rows = solid.split(|solid| !solid).map(<[bool]>::len).max().unwrap_or(0).max(1);
            let top = solid.windows(rows).position(|run| !run.contains(&false)).unwrap_or(0);
            (half, top, rows)
        };
        let choices = (1..8).map(|k| with_half_width(k * side / 16));
        let (half, top, rows) = choices.max_by_key(|it| it.0 as usize * it.2).unwrap_or_default();
        let down = Vec2::new((top + rows) as f32, top as f32) / side as f32;
        Self {
            half_width: self.half_width * (2 * half) as f32 / side as f32,
            heights: self.heights.y + (self.heights.x - self.heights.y) * down,
        }
    }
}

fn row_of(slope: f32) -> f32 {
    64.0 + 64.0 * slope / (slope.abs() + GENTLE)
}

fn slope_of(row: u32) -> f32 {
    let share = (row as f32 / 64.0 - 1.0).clamp(-0.999, 0.999);
    GENTLE * share / (1.0 - share.abs())
}

fn rows(from: f32, to: f32) -> u128 {
    let below = |row: f32| !u128::MAX.unbounded_shl(row as u32);
    below(to) & !below(from)
}

impl<'a> Sieve<'a> {
    /// `ahead` is the unit x and z that the eye faces.
    pub fn new(grid: &'a Grid, eye: DVec3, ahead: DVec2) -> Self {
        Self { grid, eye, ahead, ring_m: FIRST_RING_M, columns: [0; COLUMNS] }
    }

    /// The columns of a panel, with `slack` more on each side. They are even along a square that
    /// stands on its corner, which spares an arc tangent.
    fn span(&self, foot: Vec3, half_width: f32, slack: f32) -> Range<usize> {
        let ahead = self.ahead.as_vec2();
        let (forward, right) = (foot.xz().dot(ahead), ahead.perp_dot(foot.xz()));
        let scale = (forward.abs() + right.abs()).recip();
        let quarter = COLUMNS as f32 / 4.0;
        let middle = quarter * (2.0 + (1.0 - forward * scale).copysign(right)) + 0.5;
        let half = quarter * half_width * foot.xz().length() * scale * scale + slack;
        let end = ((middle + half) as usize).min(COLUMNS);
        ((middle - half) as usize).min(end)..end
    }

    /// Closes what the next ring of ground hides, in the quarter on each side of straight ahead.
    fn raise_ground(&mut self) {
        let slope = |column: usize| {
            let right = column as f64 * 4.0 / COLUMNS as f64 - 2.0;
            let way = self.ahead.rotate(DVec2::new(1.0 - right.abs(), right).normalize());
            let height_m = self.grid.height(self.eye.xz() + way * f64::from(self.ring_m));
            (height_m - self.eye.y) as f32 / self.ring_m - GROUND_ERROR
        };
        let (first, last) = (COLUMNS * 5 / 16, COLUMNS * 11 / 16);
        let slopes = Vec::from_iter((first..=last).step_by(COLUMNS_A_SAMPLE).map(slope));
        for (columns, [left, right]) in
            self.columns[first..].chunks_mut(COLUMNS_A_SAMPLE).zip(slopes.array_windows())
        {
            let hidden = rows(0.0, row_of(left.min(*right)));
            columns.iter_mut().for_each(|column| *column |= hidden);
        }
        self.ring_m *= RING_GROWTH;
    }

    /// The heights between which some of a plant may be seen, if any is. `foot` is from the eye.
    pub fn sift(&mut self, foot: Vec3, whole: Panel, core: Panel) -> Option<Vec2> {
        let distance_m = foot.xz().length();
        while self.ring_m < distance_m {
            self.raise_ground();
        }
        let rows_of = |panel: Panel| ((panel.heights + foot.y) / distance_m).map(row_of);
        let (spanned, cored) = (rows_of(whole), rows_of(core) + 0.5);
        let columns = &self.columns[self.span(foot, whole.half_width, 0.5)];
        let hidden = columns.iter().fold(u128::MAX, |all, column| all & column);
        let open = rows(spanned.x, spanned.y + 1.0) & !hidden;
        if open == 0 {
            return None;
        }
        let (closed, span) = (rows(cored.x, cored.y), self.span(foot, core.half_width, 0.0));
        self.columns[span].iter_mut().for_each(|column| *column |= closed);
        let slopes = Vec2::new(slope_of(open.trailing_zeros()), slope_of(open.ilog2() + 1));
        Some(slopes * distance_m - foot.y)
    }
}
