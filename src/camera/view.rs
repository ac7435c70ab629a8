//! An eye and a picture's size: the projection, and the rays and planes that follow from it.

use crate::physics::Pose;
use glam::{DVec2, DVec3, Mat4, UVec2, Vec4};

/// Nothing nearer than this is drawn. With reversed depth there is no far limit.
pub const NEAR_M: f32 = 0.1;

/// It looks along its pose's -z, with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub pose: Pose,
    /// From the top of the picture to the bottom.
    pub fov_deg: f64,
    pub size: UVec2,
}

/// The four planes through the eye and the picture's edges.
pub struct Frustum {
    eye: DVec3,
    inward: [DVec3; 4],
}

impl View {
    pub fn focal_px(&self) -> f64 {
        f64::from(self.size.y) / 2.0 / (self.fov_deg / 2.0).to_radians().tan()
    }

    /// The picture's top right corner, on the plane one metre in front of the eye.
    pub fn corner(&self) -> DVec2 {
        self.size.as_dvec2() / 2.0 / self.focal_px()
    }

    /// The most pixels that an upright segment can span anywhere in the picture, at any pitch,
    /// for each unit of its length over its distance. It exceeds the focal length, because
    /// perspective stretches the picture's corners.
    pub fn most_px_per_upright_rad(&self) -> f64 {
        // At pitch p, a segment at (x, y) spans |(x sin p, cos p + y sin p)| over its depth. The
        // worst p gives the larger singular value of [[0, x], [1, y]].
        let corner = self.corner();
        let secant_squared = 1.0 + corner.length_squared();
        let spread = (secant_squared * secant_squared - 4.0 * corner.x * corner.x).sqrt();
        self.focal_px() * (secant_squared * (secant_squared + spread) / 2.0).sqrt()
    }

    /// The unit direction through a point of the picture, in pixels from its top left corner.
    pub fn ray(&self, pixel: DVec2) -> DVec3 {
        self.pose.rotation * self.toward(pixel).normalize()
    }

    /// What a point of the picture shows, if that is `depth_m` along the view's axis.
    pub fn point_at(&self, pixel: DVec2, depth_m: f64) -> DVec3 {
        self.pose.point(self.toward(pixel) * depth_m)
    }

    /// Where in the picture's plane a point is, unless it is behind the eye.
    pub fn pixel_of(&self, point: DVec3) -> Option<DVec2> {
        let seen = self.pose.rotation.conjugate() * (point - self.pose.position);
        let offset = DVec2::new(seen.x, -seen.y) * self.focal_px() / -seen.z;
        (seen.z < 0.0).then(|| self.size.as_dvec2() / 2.0 + offset)
    }

    /// In the view's own frame, one metre ahead.
    fn toward(&self, pixel: DVec2) -> DVec3 {
        let offset = (pixel - self.size.as_dvec2() / 2.0) / self.focal_px();
        DVec3::new(offset.x, -offset.y, -1.0)
    }

    /// Takes offsets from the eye, so that single precision is enough anywhere on the map.
    pub fn clip_from_offset(&self) -> Mat4 {
        let zoom = self.corner().recip().as_vec2();
        let clip_from_view =
            Mat4::from_cols(Vec4::X * zoom.x, Vec4::Y * zoom.y, Vec4::NEG_W, Vec4::Z * NEAR_M);
        clip_from_view * Mat4::from_quat(self.pose.rotation.conjugate().as_quat())
    }

    pub fn frustum(&self) -> Frustum {
        let corner = self.corner();
        let inward = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y]
            .map(|side| self.pose.rotation * side.extend(-side.abs().dot(corner)).normalize());
        Frustum { eye: self.pose.position, inward }
    }
}

impl Frustum {
    pub fn touches_sphere(&self, centre: DVec3, radius_m: f64) -> bool {
        self.inward.iter().all(|inward| inward.dot(centre - self.eye) >= -radius_m)
    }

    /// Whether all of what lies within `spread_m` above and below a triangle is in view. None if
    /// none of it is.
    #[inline]
    pub fn holds_prism(&self, corners: &[DVec3; 3], spread_m: f64) -> Option<bool> {
        let mut all = true;
        for inward in self.inward {
            let inside = DVec3::from(corners.map(|corner| inward.dot(corner - self.eye)));
            let spread_m = spread_m * inward.y.abs();
            if inside.max_element() < -spread_m {
                return None;
            }
            all &= inside.min_element() > spread_m;
        }
        Some(all)
    }
}
