//! The nearest of many triangles to a point, found through a balanced tree of bounding boxes.

use super::bounds;
use glam::Vec3A;

const TRIANGLES_A_LEAF: usize = 4;

/// Each triangle carries a `T` of its owner's.
pub struct Nearest<T> {
    triangles: Vec<([Vec3A; 3], T)>,
    /// Node 1 is the root, and node n has 2n and 2n + 1.
    boxes: Vec<[Vec3A; 2]>,
}

impl<T: Send> Nearest<T> {
    pub fn new(mut triangles: Vec<([Vec3A; 3], T)>) -> Self {
        let leaves = triangles.len().div_ceil(TRIANGLES_A_LEAF).next_power_of_two();
        arrange(&mut triangles, leaves);
        let mut boxes = vec![bounds(std::iter::empty()); 2 * leaves];
        for (leaf, held) in boxes[leaves..].iter_mut().zip(triangles.chunks(TRIANGLES_A_LEAF)) {
            *leaf = bounds(held.iter().flat_map(|(corners, _)| *corners));
        }
        for node in (1..leaves).rev() {
            let (left, right): ([Vec3A; 2], _) = (boxes[2 * node], boxes[2 * node + 1]);
            boxes[node] = [left[0].min(right[0]), left[1].max(right[1])];
        }
        Self { triangles, boxes }
    }

    /// Those that are near each other come together.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3A; 3]> + Clone {
        self.triangles.iter().map(|(corners, _)| *corners)
    }

    pub fn diagonal(&self) -> f32 {
        self.boxes[1][0].distance(self.boxes[1][1])
    }

    /// The squared distance to the nearest triangle that `counts`, held to a range. The narrower
    /// that is, the sooner the search ends.
    pub fn square(&self, point: Vec3A, range: [f32; 2], counts: impl Fn(&T) -> bool) -> f32 {
        self.search(1, point, range, &counts).max(range[0])
    }

    fn search(
        &self,
        node: usize,
        point: Vec3A,
        [least, best]: [f32; 2],
        counts: &impl Fn(&T) -> bool,
    ) -> f32 {
        if let Some(leaf) = node.checked_sub(self.boxes.len() / 2) {
            let held = self.triangles[leaf * TRIANGLES_A_LEAF..].iter().take(TRIANGLES_A_LEAF);
            return (held.filter(|(_, tag)| counts(tag)))
                .map(|&(corners, _)| squared_distance(corners, point))
                .fold(best, f32::min);
        }
        let gap = |node: usize| {
            let [min, max] = self.boxes[node];
            ((min - point).max(point - max).max(Vec3A::ZERO).length_squared(), node)
        };
        let (left, right) = (gap(2 * node), gap(2 * node + 1));
        let children = if left.0 <= right.0 { [left, right] } else { [right, left] };
        children.into_iter().fold(best, |best, (gap, child)| {
            if gap < best && least < best {
                self.search(child, point, [least, best], counts)
            } else {
                best
            }
        })
    }
}

/// Orders triangles so that those under each node lie together. Leaves fill from the left.
fn arrange<T: Send>(triangles: &mut [([Vec3A; 3], T)], leaves: usize) {
    let half = leaves / 2 * TRIANGLES_A_LEAF;
    if leaves == 1 {
        return;
    }
    if triangles.len() <= half {
        return arrange(triangles, leaves / 2);
    }
    let centre = |([a, b, c], _): &([Vec3A; 3], T)| a + b + c;
    let [min, max] = bounds(triangles.iter().map(centre));
    let axis = (max - min).max_position();
    triangles.select_nth_unstable_by(half, |a, b| centre(a)[axis].total_cmp(&centre(b)[axis]));
    let (left, right) = triangles.split_at_mut(half);
    rayon::join(|| arrange(left, leaves / 2), || arrange(right, leaves / 2));
}

fn squared_distance([a, b, c]: [Vec3A; 3], point: Vec3A) -> f32 {
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let edges = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from, point - from));
    if edges.iter().all(|(edge, offset)| edge.cross(*offset).dot(normal) > 0.0) {
        return normal.dot(point - a).powi(2);
    }
    let to_edge = |(edge, offset): (Vec3A, Vec3A)| {
        let along = offset.dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE);
        offset.distance_squared(edge * along.clamp(0.0, 1.0))
    };
    edges.into_iter().map(to_edge).fold(f32::INFINITY, f32::min)
}
