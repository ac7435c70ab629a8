//! Earth-centred coordinates: metres from the middle of the WGS 84 ellipsoid, with x through
//! latitude and longitude 0 and z through the north pole. The world is laid flat, so its axes are
//! turned from these by another rotation at each place.

use super::Georeference;
use glam::{DMat3, DQuat, DVec2, DVec3, Vec3Swizzles};
use std::ops::RangeInclusive;

const EQUATORIAL_RADIUS_M: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;
/// From the deepest sea's bed to the edge of space.
const NEAR_SURFACE_M: RangeInclusive<f64> = -12_000.0..=200_000.0;
/// A step of about a metre finds the way north on a map.
const STEP_DEG: f64 = 1e-5;

/// A place on the globe, with a height over the ellipsoid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Geodetic {
    /// Latitude and longitude.
    pub degrees: [f64; 2],
    pub height_m: f64,
}

impl Geodetic {
    /// None for what is not a number, or is not near the surface.
    pub fn of(earth_centred: DVec3) -> Option<Self> {
        let DVec3 { x, y, z } = earth_centred;
        let (latitude, longitude, height_m) = dis_rs::utils::ecef_to_geodetic_lla(x, y, z);
        let degrees = [latitude, longitude].map(f64::to_degrees);
        NEAR_SURFACE_M.contains(&height_m).then_some(Self { degrees, height_m })
    }

    pub fn earth_centred(&self) -> DVec3 {
        let up = self.up();
        let normal_m = EQUATORIAL_RADIUS_M / (1.0 - ECCENTRICITY_SQUARED * up.z * up.z).sqrt();
        up * (normal_m + self.height_m) - DVec3::Z * (ECCENTRICITY_SQUARED * normal_m * up.z)
    }

    fn up(&self) -> DVec3 {
        let [latitude, longitude] = self.degrees.map(|angle| DVec2::from_angle(angle.to_radians()));
        (longitude * latitude.x).extend(latitude.y)
    }

    /// Turns the Earth's axes to those of a world that has true north along -z here.
    pub fn level_from_earth(&self) -> DQuat {
        let (up, east) = (self.up(), DVec2::from_angle(self.degrees[1].to_radians()).perp());
        let east = east.extend(0.0);
        DQuat::from_mat3(&DMat3::from_cols(east, up, east.cross(up)).transpose())
    }
}

impl Georeference {
    /// The position in the world of a place, and the turn from the Earth's axes to the world's there.
    pub fn to_world(&self, place: Geodetic) -> Option<(DVec3, DQuat)> {
        let ([latitude, longitude], xz) = (place.degrees, self.xz_at(place.degrees)?);
        // Towards the equator, so as never to pass a pole.
        let step_deg = -STEP_DEG.copysign(latitude);
        let north = (self.xz_at([latitude + step_deg, longitude])? - xz) / step_deg;
        let convergence = DQuat::from_rotation_y(north.try_normalize()?.angle_to(DVec2::NEG_Y));
        Some((xz.extend(place.height_m).xzy(), convergence * place.level_from_earth()))
    }

    /// The same from the other side: the Earth-centred position of one in the world, and that turn.
    pub fn to_earth(&self, position: DVec3) -> Option<(DVec3, DQuat)> {
        let degrees = self.latitude_longitude(position.xz())?;
        let place = Geodetic { degrees, height_m: position.y };
        Some((place.earth_centred(), self.to_world(place)?.1))
    }
}
