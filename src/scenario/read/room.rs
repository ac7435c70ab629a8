//! The circles of the map on which something stands, so that scattered copies can keep clear.

use crate::scenario::{Building, Place, Road};
use glam::DVec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// The circles along a road are no closer than this, however narrow it is.
const LEAST_STEP_M: f64 = 5.0;

#[derive(Default)]
pub(super) struct Taken(RTree<Circle>);

/// Its centre and radius, in the square round it.
type Circle = GeomWithData<Rectangle<[f64; 2]>, (DVec2, f64)>;

impl Taken {
    pub fn by_roads(roads: &[Road]) -> Self {
        let mut circles = Vec::new();
        for road in roads {
            for [from, to] in road.path.array_windows().map(|ends| ends.map(|end| end.xz())) {
                let steps = (from.distance(to) / road.width.max(LEAST_STEP_M)).ceil().max(1.0);
                let along = (0..=steps as u32).map(|step| from.lerp(to, f64::from(step) / steps));
                circles.extend(along.map(|xz| circle(xz, road.width / 2.0)));
            }
        }
        Self(RTree::bulk_load(circles))
    }

    pub fn add(&mut self, at: Place, radius_m: f64) {
        self.0.insert(circle(at.xz(), radius_m));
    }

    pub fn add_building(&mut self, building: &Building) {
        self.add(building.at, radius_m(building.size));
    }

    pub fn is_clear(&self, xz: DVec2, radius_m: f64) -> bool {
        let mut near = self.0.locate_in_envelope_intersecting(square(xz, radius_m));
        near.all(|other| other.data.0.distance(xz) > other.data.1 + radius_m)
    }
}

/// Of the circle round a building of this width and depth.
pub(super) fn radius_m(size: (f64, f64)) -> f64 {
    DVec2::from(size).length() / 2.0
}

fn circle(centre: DVec2, radius_m: f64) -> Circle {
    GeomWithData::new(Rectangle::from_aabb(square(centre, radius_m)), (centre, radius_m))
}

fn square(centre: DVec2, half_m: f64) -> AABB<[f64; 2]> {
    AABB::from_corners((centre - half_m).into(), (centre + half_m).into())
}
