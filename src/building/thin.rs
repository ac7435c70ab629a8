//! Fewer triangles for what stands of a breached panel. Points on its edges merge where the edge is
//! nearly straight, and those inside merge by the cell of a coarse grid. Merging inner points never
//! moves an edge, so holes keep their shapes.

use super::cut::{Cut, Triangle};
use glam::Vec2;
use rustc_hash::FxHashMap;

/// Inner points merge within cells this many times the error.
const CELL_ERRORS: f32 = 12.0;
/// What a thinned triangle has for a neighbour across a broken edge, and across an inner one.
const BROKEN: u32 = 0;
pub const WHOLE: u32 = 1;

/// A cut of the triangles that stand. Some have no area, and are there only for their edges.
pub fn thinned(cut: &Cut, stands: impl Fn(u32) -> bool, error_m: f32) -> Cut {
    let standing = || (0..).zip(&cut.triangles).filter(|(k, _)| stands(*k)).map(|(_, it)| it);
    let is_edge = |across: Option<u32>| across.is_none_or(|other| !stands(other));
    let mut onward = vec![Vec::new(); cut.points.len()];
    for triangle in standing() {
        for k in (0..3).filter(|&k| is_edge(triangle.neighbours[k])) {
            onward[triangle.corners[k] as usize].push(triangle.corners[(k + 1) % 3]);
        }
    }
    let points = Vec::from_iter(cut.points.iter().map(|point| point[0]));
    let mut merged = merge(&points, &onward, error_m);
    // A triangle that is turned over makes its neighbours spill into a hole.
    for triangle in (0..3).flat_map(|_| standing()) {
        let [a, b, c] = triangle.corners.map(|point| points[merged[point as usize] as usize]);
        if (b - a).perp_dot(c - a) < -error_m * error_m {
            triangle.corners.into_iter().for_each(|point| merged[point as usize] = point);
        }
    }
    let triangles = standing().filter_map(|triangle| {
        let corners = triangle.corners.map(|point| merged[point as usize]);
        let has_length = |k: usize| corners[k] != corners[(k + 1) % 3];
        let neighbours = [0, 1, 2].map(|k| match triangle.neighbours[k] {
            across if has_length(k) && is_edge(across) => across.map(|_| BROKEN),
            _ => Some(WHOLE),
        });
        ((0..3).all(has_length) || neighbours != [Some(WHOLE); 3])
            .then_some(Triangle { corners, neighbours })
    });
    Cut { points: cut.points.clone(), triangles: triangles.collect() }
}

/// The point that each becomes. `onward` has, for each, where the edges that leave it lead.
fn merge(points: &[Vec2], onward: &[Vec<u32>], error_m: f32) -> Vec<u32> {
    let mut cells = FxHashMap::default();
    let inner = |(point, at): (u32, &Vec2)| {
        let cell = (at / (CELL_ERRORS * error_m)).floor().as_ivec2();
        onward[point as usize].is_empty().then(|| *cells.entry(cell).or_insert(point))
    };
    let mut merged: Vec<Option<u32>> = (0..).zip(points).map(inner).collect();
    for start in 0..points.len() {
        let (mut kept, mut point, mut passed) = (start, start, Vec::new());
        while merged[point].is_none() {
            let next = onward[point][0] as usize;
            passed.push(points[point]);
            let chord = points[next] - points[kept];
            let is_near =
                |at: &Vec2| chord.perp_dot(at - points[kept]).abs() < error_m * chord.length();
            if point == start || onward[point].len() > 1 || !passed.iter().all(is_near) {
                kept = point;
                passed.clear();
            }
            merged[point] = Some(kept as u32);
            point = next;
        }
    }
    merged.into_iter().flatten().collect()
}
