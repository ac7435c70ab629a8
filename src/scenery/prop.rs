//! One prop: how it is stood on the ground, and what a sphere or a ray finds of it.

use super::form::Form;
use crate::building::Hit;
use crate::geo::rotation_to_heading;
use crate::model::Model;
use crate::physics::{Body, Bounds, Contact, Pose, Ray};
use crate::scenario;
use crate::terrain::{self, Terrain};
use glam::{DQuat, DVec2, DVec3, IVec2, Vec3Swizzles};
use serde::Serialize;
use std::sync::Arc;

/// A model says nothing of its mass. This much for each cubic metre of its box suits a crate, a
/// hut or a car.
const DENSITY_KG_M3: f64 = 150.0;
/// No side of that box counts as less than this fraction of the longest.
const THINNEST: f64 = 0.1;
/// A longer prop is taken to be built into the ground.
const LONGEST_LOOSE_M: f64 = 8.0;
/// A vehicle shoves aside a prop up to this share of its own mass, and stops at a heavier one.
const LIGHT: f64 = 1.0 / 3.0;
/// A prop that is taller than this many times its sole's width stands plumb, as a post or a tree does.
const SLENDER: f64 = 2.0;
/// The index is in `f32`, which is this coarse 1,000 km from the middle.
const ROUNDING_M: f32 = 0.125;

#[derive(Clone, Serialize)]
pub struct Prop {
    #[serde(skip)]
    pub(super) form: Arc<Form>,
    /// Metres for each of the model's units.
    #[serde(skip)]
    pub(super) scale: f64,
    /// Where it was first stood.
    #[serde(skip)]
    pub(super) home: Pose,
    pub(super) body: Body,
    pub(super) stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub(super) enum Stage {
    /// On ground whose mean height under it was this.
    Resting { ground_m: f64 },
    /// It has been all but still for so many ticks.
    Loose { calm_ticks: u32 },
    /// At rest on a building or a prop, which may yet give way.
    Perched,
    /// Built into ground that has sunk, and on its way down.
    Subsiding { to: Pose },
}

impl Prop {
    pub(super) fn new(spec: &scenario::Prop, form: &Arc<Form>, terrain: &Terrain) -> Self {
        let size_m = form.size.as_dvec3() * spec.scale;
        let size_m = size_m.max(DVec3::splat(THINNEST * size_m.max_element()));
        let position = spec.at.xz().extend(0.0).xzy();
        let pose = Pose { position, rotation: rotation_to_heading(spec.heading) };
        let mut prop = Self {
            form: Arc::clone(form),
            scale: spec.scale,
            home: pose,
            body: Body::like_box(pose, DENSITY_KG_M3 * size_m.element_product(), size_m),
            stage: Stage::Perched,
        };
        prop.stand(terrain);
        prop.home = prop.body.pose;
        prop.rest(terrain);
        prop
    }

    /// What is loose and squat lies along the slope. Anything else stands plumb, sunk until no
    /// corner of its sole is in the air.
    fn stand(&mut self, terrain: &Terrain) {
        let sole_m = f64::from(self.form.sole.size().xz().max_element()) * self.scale;
        if self.is_loose() && self.size_m().y < SLENDER * sole_m {
            let normal = terrain.normal(self.body.pose.position.xz(), sole_m / 2.0);
            let pose = &mut self.body.pose;
            pose.rotation = DQuat::from_rotation_arc(DVec3::Y, normal) * pose.rotation;
            let gaps = self.outposts().map(|at| at.y - terrain.height(at.xz()));
            self.body.pose.position.y -= gaps.fold(f64::MAX, f64::min);
        } else {
            let lowest_m = self.footprint().map(|xz| terrain.height(xz)).fold(f64::MAX, f64::min);
            self.body.pose.position.y = lowest_m + self.size_m().y / 2.0;
        }
    }

    pub fn model(&self) -> &Arc<Model> {
        &self.form.model
    }

    /// Metres for each of the model's units.
    pub fn scale(&self) -> f32 {
        self.scale as f32
    }

    /// The pose of the model's origin, once it is scaled.
    pub fn pose(&self) -> Pose {
        let position = self.body.pose.point(self.form.centre.as_dvec3() * -self.scale);
        Pose { position, ..self.body.pose }
    }

    /// The middle of its box.
    pub fn centre(&self) -> DVec3 {
        self.body.pose.position
    }

    pub fn size_m(&self) -> DVec3 {
        self.form.size.as_dvec3() * self.scale
    }

    pub(super) fn is_loose(&self) -> bool {
        self.size_m().max_element() <= LONGEST_LOOSE_M
    }

    pub(super) fn is_light_for(&self, vehicle: &Body) -> bool {
        self.is_loose() && self.body.inverse_mass * LIGHT >= vehicle.inverse_mass
    }

    pub(super) fn is_at_rest(&self) -> bool {
        matches!(self.stage, Stage::Resting { .. })
    }

    pub(super) fn rest(&mut self, terrain: &Terrain) {
        (self.body.velocity, self.body.spin) = (DVec3::ZERO, DVec3::ZERO);
        self.stage = Stage::Resting { ground_m: self.ground_m(terrain) };
    }

    pub(super) fn ground_m(&self, terrain: &Terrain) -> f64 {
        let sum_m: f64 = self.outposts().map(|at| terrain.height(at.xz())).sum();
        sum_m / self.form.outposts.len() as f64
    }

    /// Its outermost points, in the world.
    pub(super) fn outposts(&self) -> impl Iterator<Item = DVec3> {
        self.form.outposts.iter().map(|at| self.body.pose.point(at.as_dvec3() * self.scale))
    }

    /// A five-by-five grid over the ground on which it was first stood.
    pub(super) fn footprint(&self) -> impl Iterator<Item = DVec2> {
        let Bounds { min, max } = self.form.sole;
        terrain::points(IVec2::ZERO, IVec2::splat(4)).map(move |point| {
            let at = min.xz() + (max - min).xz() * point.as_vec2() / 4.0;
            self.home.point(at.extend(min.y).xzy().as_dvec3() * self.scale).xz()
        })
    }

    pub(super) fn bounds(&self) -> Bounds {
        let Pose { position, rotation } = self.body.pose;
        let half_m = glam::DMat3::from_quat(rotation).abs() * self.size_m() / 2.0;
        Bounds::around([position - half_m, position + half_m].map(|at| at.as_vec3()))
            .grown(ROUNDING_M)
    }

    fn local(&self, point: DVec3) -> DVec3 {
        self.body.pose.rotation.conjugate() * (point - self.centre()) / self.scale
    }

    pub(super) fn touch(&self, centre: DVec3, radius_m: f64) -> Option<Contact> {
        let local = self.local(centre).as_vec3();
        let away = (local - self.form.nearest(local, (radius_m / self.scale) as f32)?).as_dvec3();
        Some(Contact {
            normal: (self.body.pose.rotation * away).normalize_or(DVec3::Y),
            depth_m: radius_m - away.length() * self.scale,
        })
    }

    pub(super) fn cast(&self, origin: DVec3, direction: DVec3, reach_m: f64) -> Option<Hit> {
        // A ray from far off starts again close by, where `f32` can tell its triangles apart.
        let skipped_m = ((self.centre() - origin).dot(direction) - self.size_m().length()).max(0.0);
        let rotation = self.body.pose.rotation;
        let (distance, normal) = self.form.cast(&Ray::new(
            self.local(origin + direction * skipped_m).as_vec3a(),
            (rotation.conjugate() * direction).as_vec3a(),
            ((reach_m - skipped_m) / self.scale) as f32,
        ))?;
        let distance_m = skipped_m + f64::from(distance) * self.scale;
        // A loose prop is all ledge, so that no rubble is left in the air when it moves.
        let outward = (origin + direction * distance_m - self.centre()).with_y(0.0);
        let ledge = self.is_loose().then(|| outward.normalize_or(DVec3::X) * 1e-3);
        Some(Hit { distance_m, normal: rotation * normal.as_dvec3(), ledge })
    }
}
