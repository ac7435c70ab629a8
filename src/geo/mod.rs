//! Coordinates: the world's axes, and the only conversions to and from the globe.

mod degrees;
mod earth;
mod georeference;
mod keys;
mod mgrs;
mod projection;
mod wkt;

pub use earth::Geodetic;
pub use georeference::Georeference;
pub use keys::{GeoKeys, KeyTags};
pub use mgrs::mgrs_of;

use glam::{DQuat, DVec3};

/// The latitude and longitude of a place written in degrees or as an MGRS reference.
pub fn parse_place(text: &str) -> Option<[f64; 2]> {
    degrees::parse(text).or_else(|| mgrs::parse(text))
}

/// A world position as scripts read it.
pub fn east_north_up(position: DVec3) -> [f64; 3] {
    [position.x, 0.0 - position.z, position.y]
}

/// Turns what faces north (-z) to face a compass heading.
pub fn rotation_to_heading(heading_deg: f64) -> DQuat {
    DQuat::from_rotation_y(-heading_deg.to_radians())
}

/// The heading, pitch (nose up) and roll (right side down), in degrees, of what faces -z at rest.
pub fn heading_pitch_roll(rotation: DQuat) -> [f64; 3] {
    let (yaw, pitch, bank) = rotation.to_euler(glam::EulerRot::YXZ);
    // Sums with zero keep -0 out of what users read.
    [(360.0 - yaw.to_degrees()) % 360.0, pitch.to_degrees() + 0.0, 0.0 - bank.to_degrees()]
}
