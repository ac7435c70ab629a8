//! A flat figure with holes, such as a wall with its windows.

use glam::Vec2;

/// The first ring runs anticlockwise and the holes run clockwise, so the figure always lies on the
/// left. No two rings touch.
#[derive(Clone, Debug)]
pub struct Outline {
    pub rings: Vec<Vec<Vec2>>,
}

impl Outline {
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self { rings: vec![corners.into_iter().map(Into::into).collect()] }
    }

    pub fn rectangle([left, right]: [f32; 2], [bottom, top]: [f32; 2]) -> Self {
        Self::polygon([(left, bottom), (right, bottom), (right, top), (left, top)])
    }

    /// Cuts out a figure that lies wholly inside.
    pub fn pierce(&mut self, hole: &Self) {
        self.rings.push(hole.rings[0].iter().rev().copied().collect());
    }

    /// Cuts out a figure whose first side lies along this one's first side. Notches are cut from
    /// right to left.
    pub fn notch(&mut self, doorway: &Self) {
        let corners = &doorway.rings[0];
        let detour = corners[..1].iter().chain(corners[1..].iter().rev());
        self.rings[0].splice(1..1, detour.copied());
    }

    pub fn rings(&self) -> impl Iterator<Item = impl Iterator<Item = [Vec2; 2]>> {
        self.rings
            .iter()
            .map(|ring| (0..ring.len()).map(|k| [ring[k], *ring.get(k + 1).unwrap_or(&ring[0])]))
    }

    pub fn area(&self) -> f64 {
        self.rings().flatten().map(|[a, b]| a.as_dvec2().perp_dot(b.as_dvec2()) / 2.0).sum()
    }

    /// The least and the greatest coordinates.
    pub fn extent(&self) -> [Vec2; 2] {
        let widen = |[min, max]: [Vec2; 2], &corner| [min.min(corner), max.max(corner)];
        self.rings[0].iter().fold([Vec2::MAX, Vec2::MIN], widen)
    }

    pub fn contains(&self, point: Vec2) -> bool {
        let passes_right = |[a, b]: &[Vec2; 2]| {
            (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
        };
        self.rings().flatten().filter(passes_right).count() % 2 == 1
    }

    pub fn nearest_on_rim(&self, point: Vec2) -> Vec2 {
        let mut nearest = Nearest::to(point);
        self.rings().flatten().for_each(|side| nearest.try_side(side));
        nearest.found.unwrap_or(point)
    }
}

/// The search among line segments for the point that is nearest to a given one.
pub struct Nearest {
    to: Vec2,
    distance_m2: f32,
    pub found: Option<Vec2>,
}

impl Nearest {
    pub fn to(to: Vec2) -> Self {
        Self { to, distance_m2: f32::INFINITY, found: None }
    }

    #[inline]
    pub fn try_side(&mut self, [a, b]: [Vec2; 2]) {
        let near = a.lerp(b, ((self.to - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0));
        if near.distance_squared(self.to) < self.distance_m2 {
            (self.distance_m2, self.found) = (near.distance_squared(self.to), Some(near));
        }
    }
}
