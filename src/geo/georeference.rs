//! Where the world lies in a map's own coordinates, and so on the globe. The world is the map's
//! grid scaled along each axis, so the first step is affine and nothing is ever resampled.

use super::projection::Projection;
use super::{GeoKeys, Geodetic};
use glam::{DAffine2, DVec2};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Georeference {
    keys: GeoKeys,
    projection: Option<Arc<Projection>>,
    map_from_world: DAffine2,
}

impl Default for Georeference {
    /// Nowhere on the globe: the map's coordinates are metres east and north of its centre.
    fn default() -> Self {
        Self::new(GeoKeys::default(), DAffine2::from_scale(DVec2::new(1.0, -1.0)))
    }
}

impl Georeference {
    /// `map_from_world` takes the world's x and z to the coordinates that `keys` describe.
    pub fn new(keys: GeoKeys, map_from_world: DAffine2) -> Self {
        Self { projection: Projection::of(&keys).map(Arc::new), keys, map_from_world }
    }

    /// Puts the world's centre at a latitude and longitude, with true north along -z.
    pub fn centred_on(latitude_longitude: [f64; 2]) -> Self {
        Self::new(GeoKeys::centred_on(latitude_longitude), Self::default().map_from_world)
    }

    /// The same map, where one unit of x and of z has become `lengths` of them.
    pub fn stretched(self, lengths: DVec2) -> Self {
        Self { map_from_world: self.map_from_world * DAffine2::from_scale(lengths.recip()), ..self }
    }

    /// The same map, with the world's centre at what was `xz`.
    pub fn moved_to(self, xz: DVec2) -> Self {
        Self { map_from_world: self.map_from_world * DAffine2::from_translation(xz), ..self }
    }

    pub fn keys(&self) -> &GeoKeys {
        &self.keys
    }

    pub fn map_from_world(&self) -> DAffine2 {
        self.map_from_world
    }

    /// WGS 84 degrees at the world's x and z; none without a known coordinate system.
    pub fn latitude_longitude(&self, xz: DVec2) -> Option<[f64; 2]> {
        self.projection.as_ref()?.latitude_longitude(self.map_from_world.transform_point2(xz))
    }

    /// The inverse of [`Self::latitude_longitude`].
    pub fn xz_at(&self, latitude_longitude: [f64; 2]) -> Option<DVec2> {
        let centre = self.map_from_world.translation;
        let on_map = self.projection.as_ref()?.on_map(latitude_longitude, centre)?;
        Some(self.map_from_world.inverse().transform_point2(on_map))
    }

    pub fn is_on_globe(&self) -> bool {
        self.latitude_longitude(DVec2::ZERO).is_some()
    }

    /// How much ground one unit of x and one of z cover at the centre. Off the globe, the map's
    /// units are taken at their word.
    pub fn ground_lengths_m(&self) -> DVec2 {
        let earth_centred = |degrees| Geodetic { degrees, height_m: 0.0 }.earth_centred();
        let length_m = |axis: DVec2| {
            let end = |side: f64| self.latitude_longitude(axis * side).map(earth_centred);
            let measured_m = end(-0.5).zip(end(0.5)).map(|(from, to)| from.distance(to));
            let in_units = self.map_from_world.transform_vector2(axis).length();
            measured_m.unwrap_or(in_units * self.keys.map_unit_m().unwrap_or(1.0))
        };
        DVec2::new(length_m(DVec2::X), length_m(DVec2::Y))
    }
}
