//! The panels around a point. Finding them is most of the cost of a query, so a fragment finds them
//! once for a stretch of its way, and asks them all its questions.

use super::{Building, Town};
use crate::physics::{Bounds, Contact};
use glam::{DVec3, Vec3, Vec3A};
use smallvec::SmallVec;

/// Where a ray meets masonry.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance_m: f64,
    pub normal: DVec3,
    /// Where it meets the edge of a panel, that panel's thickness, as a vector out of the nearer face.
    pub ledge: Option<DVec3>,
}

impl Hit {
    pub fn first(hits: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        hits.into_iter().flatten().min_by(|a, b| a.distance_m.total_cmp(&b.distance_m))
    }
}

/// What stands in a sphere. Masonry never grows, so the list stays good.
#[derive(Clone, Default)]
pub struct Vicinity {
    pub(super) centre: DVec3,
    pub(super) radius_m: f64,
    pub(super) remnants: SmallVec<[Remnant; 3]>,
}

/// What stands of one panel in a vicinity.
#[derive(Clone, Copy)]
pub(super) struct Remnant {
    pub building: u32,
    pub panel: u32,
    /// The corners of a box around it, in the building's frame.
    pub corners: [Vec3; 2],
}

impl Vicinity {
    /// Whether all of a sphere lies in it.
    #[inline]
    pub fn holds(&self, centre: DVec3, radius_m: f64) -> bool {
        let spare_m = self.radius_m - radius_m;
        spare_m > 0.0 && centre.distance_squared(self.centre) < spare_m * spare_m
    }

    /// Those of its panels that may be within `around_m` of a point, or up to `below_m` under it.
    #[inline]
    pub fn nearby<'a>(
        &self,
        town: &'a Town,
        point: DVec3,
        around_m: f64,
        below_m: f64,
    ) -> Nearby<'a> {
        let mut nearby = Nearby::default();
        let around = Vec3A::splat(around_m as f32);
        for &Remnant { building, panel, corners: [min, max] } in &self.remnants {
            let building = &*town.buildings()[building as usize];
            let at = Vec3A::from(building.local(point));
            let reach = Bounds { min: at - around.with_y(below_m as f32), max: at + around };
            if reach.meets(&Bounds { min: min.into(), max: max.into() }) {
                nearby.panels.push((building, panel as usize));
            }
        }
        nearby
    }
}

#[derive(Default)]
pub struct Nearby<'a> {
    pub(super) panels: SmallVec<[(&'a Building, usize); 8]>,
}

impl Nearby<'_> {
    /// The deepest overlap of a sphere with what stands of them.
    pub fn touch(&self, centre: DVec3, radius_m: f64) -> Option<Contact> {
        let mut deepest: Option<Contact> = None;
        for &(building, panel) in &self.panels {
            if let Some((way, depth_m)) =
                building.touch(panel, building.local(centre), radius_m as f32)
                && deepest.is_none_or(|other| other.depth_m < depth_m.into())
            {
                let normal = building.pose.rotation * way.as_dvec3();
                deepest = Some(Contact { normal, depth_m: depth_m.into() });
            }
        }
        deepest
    }

    /// Where a ray with a unit `direction` first meets what stands of them.
    pub fn cast(&self, origin: DVec3, direction: DVec3, mut reach_m: f64) -> Option<Hit> {
        let mut first = None;
        for &(building, panel) in &self.panels {
            let ray = building.local_ray(origin, direction, reach_m);
            if let Some((distance_m, out_of_face, on_face)) = building.cast(panel, &ray) {
                reach_m = distance_m.into();
                let out = building.pose.rotation * out_of_face.as_dvec3();
                let thickness_m = f64::from(building.plan.panels[panel].thickness_m);
                // Broken edges are rough, and are taken to face the ray.
                let normal = if on_face { out } else { -direction };
                let ledge = (!on_face).then_some(out * thickness_m);
                first = Some(Hit { distance_m: reach_m, normal, ledge });
            }
        }
        first
    }
}
