//! How far sampled ground strays from a triangle, measured at every sample under it. Looking only
//! at the vertices that refinement would add, as SOAR does, can miss more than half the error.

use super::diamond::Triangle;
use glam::{IVec2, Vec2};

/// Heights in rows, from the origin to `last`.
#[derive(Clone, Copy)]
pub struct Samples<'a> {
    pub heights: &'a [f32],
    pub last: IVec2,
}

/// The plane through a triangle's corners.
pub struct Plane {
    apex: IVec2,
    height: f32,
    slope: Vec2,
}

impl Plane {
    #[inline]
    pub fn through(triangle: &Triangle, height: impl Fn(IVec2) -> f32) -> Self {
        let [apex, left, right] = triangle.0;
        let (at_apex, at_left, at_right) = (height(apex), height(left), height(right));
        let (left, right) = ((left - apex).as_vec2(), (right - apex).as_vec2());
        let slope =
            (left * (at_left - at_apex) + right * (at_right - at_apex)) / left.length_squared();
        Self { apex, height: at_apex, slope }
    }

    /// How far `height` is above the plane at `point`.
    #[inline]
    fn gap(&self, point: IVec2, height: f32) -> f32 {
        (height - self.height) - self.slope.dot((point - self.apex).as_vec2())
    }
}

impl Samples<'_> {
    #[inline]
    fn index(&self, point: IVec2) -> usize {
        point.y as usize * (self.last.x as usize + 1) + point.x as usize
    }

    #[inline]
    pub fn at(&self, point: IVec2) -> f32 {
        self.heights[self.index(point)]
    }

    /// The largest vertical distance from the plane to a sample under the triangle.
    #[inline]
    pub fn furthest(&self, triangle: &Triangle, plane: &Plane) -> f32 {
        let in_order = |a: IVec2, b: IVec2| if a.y <= b.y { (a, b) } else { (b, a) };
        let (upper, lower) = in_order(triangle.0[1], triangle.0[2]);
        let (top, other) = in_order(triangle.0[0], upper);
        let (middle, bottom) = in_order(other, lower);
        // Every edge is upright, level or at 45 degrees.
        let edge =
            |from: IVec2, to: IVec2, y: i32| from.x + (to.x - from.x).signum() * (y - from.y);
        let mut furthest = 0.0;
        for y in top.y.max(0)..bottom.y.min(self.last.y) + 1 {
            let long = edge(top, bottom, y);
            let short = edge(
                middle,
                if y < middle.y { top } else { bottom },
                middle.y + (y - middle.y).abs(),
            );
            let (west, east) = (long.min(short).max(0), long.max(short).min(self.last.x));
            if west <= east {
                let start = IVec2::new(west, y);
                let row = &self.heights[self.index(start)..][..(east - west + 1) as usize];
                furthest = larger(furthest, furthest_from_line(row, plane, start));
            }
        }
        furthest
    }

    /// The largest distance from the plane to bilinear ground along a diagonal edge. A bilinear
    /// cell is a saddle, so between samples it is furthest from a plane on just these edges.
    #[inline]
    pub fn furthest_along(&self, from: IVec2, to: IVec2, plane: &Plane) -> f32 {
        let step = (to - from).signum();
        // The steps that stay among the samples, along each axis.
        let (enter, leave) = (-from * step, (self.last - from) * step);
        let first = enter.min(leave).max_element().max(0);
        let end = enter.max(leave).min_element().min((to.x - from.x).abs());
        let mut furthest = 0.0;
        for near in (first..end).map(|k| from + step * k) {
            let far = near + step;
            let (a, b) = (self.at(near), self.at(far));
            let bulge = (self.at(near.with_x(far.x)) - a) + (self.at(near.with_y(far.y)) - b);
            let (start, rise) = (plane.gap(near, a), plane.gap(far, b) - plane.gap(near, a));
            // The gap is start + rise t + bulge t (1 - t), whose turning point may be inside.
            let t = larger(0.0, 0.5 + rise / (2.0 * bulge + f32::MIN_POSITIVE)).min(1.0);
            furthest = larger(furthest, (start + t * (rise + bulge * (1.0 - t))).abs());
        }
        furthest
    }
}

/// `f32::max` without its care for NaN, which costs three instructions and cannot arise here.
#[inline]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
fn furthest_from_line(row: &[f32], plane: &Plane, start: IVec2) -> f32 {
    const LANES: usize = 8;
    let offset = plane.gap(start, plane.height);
    let gap = |height: f32, x: f32| (height - plane.height + offset - plane.slope.x * x).abs();
    let (groups, rest) = row.as_chunks::<LANES>();
    let (mut furthest, mut x) = (0.0, 0.0);
    if !groups.is_empty() {
        let mut lanes = [0.0; LANES];
        for group in groups {
            lanes = std::array::from_fn(|k| larger(lanes[k], gap(group[k], x + k as f32)));
            x += LANES as f32;
        }
        furthest = lanes.into_iter().fold(0.0, larger);
    }
    for &height in rest {
        furthest = larger(furthest, gap(height, x));
        x += 1.0;
    }
    furthest
}
