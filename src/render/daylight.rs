//! The sun and the colours of the sky at an hour. Colours are linear, and a white surface that
//! faces the noon sun returns about 3.

use crate::random::ease;
use crate::scenario::Sky;
use glam::Vec3;

/// The sun's path is that of late spring at a middle northern latitude.
const LATITUDE_RAD: f32 = 42.0_f32.to_radians();
const DECLINATION_RAD: f32 = 10.0_f32.to_radians();
/// The share of red, green and blue that one thickness of air scatters out of a beam.
const SCATTERED: Vec3 = Vec3::new(0.06, 0.12, 0.24);
const MOONLIGHT: Vec3 = Vec3::new(0.16, 0.22, 0.36);

pub struct Daylight {
    /// Toward the sun, or by night the moon.
    pub toward_light: Vec3,
    pub direct: Vec3,
    /// What the whole sky sheds on level ground.
    pub ambient: Vec3,
    pub zenith: Vec3,
    pub horizon: Vec3,
}

impl Daylight {
    pub fn of(sky: &Sky) -> Self {
        let (sin_hour, cos_hour) = ((sky.hour as f32 - 12.0) * 15.0).to_radians().sin_cos();
        let (sin_lat, cos_lat) = LATITUDE_RAD.sin_cos();
        let (sin_dec, cos_dec) = DECLINATION_RAD.sin_cos();
        let sun = Vec3::new(
            -cos_dec * sin_hour,
            sin_lat * sin_dec + cos_lat * cos_dec * cos_hour,
            sin_lat * cos_dec * cos_hour - cos_lat * sin_dec,
        );
        let overcast = ease(0.55, 1.0, sky.clouds as f32);
        let (toward_light, direct) = if sun.y > -0.02 {
            let air = 1.0 / (sun.y.max(0.0) + 0.08);
            (sun, 3.3 * (-SCATTERED * air).exp() * ease(-0.02, 0.05, sun.y))
        } else {
            (-sun, MOONLIGHT * ease(-0.02, -0.2, sun.y))
        };
        let (day, dusk) = (ease(-0.2, 0.3, sun.y), ease(0.35, 0.0, sun.y));
        let tone = |night: [f32; 3], evening: [f32; 3], noon: [f32; 3]| {
            let clear = Vec3::from(noon).lerp(evening.into(), dusk);
            Vec3::from(night)
                .lerp(clear.lerp(Vec3::splat(clear.element_sum() / 3.0), 0.85 * overcast), day)
        };
        Self {
            toward_light,
            direct: direct * (1.0 - 0.8 * overcast),
            ambient: tone([0.04, 0.055, 0.1], [0.62, 0.58, 0.72], [0.5, 0.62, 0.85])
                * (1.0 + 0.6 * overcast),
            zenith: tone([0.003, 0.006, 0.018], [0.13, 0.2, 0.45], [0.1, 0.26, 0.72]),
            horizon: tone([0.015, 0.022, 0.045], [1.0, 0.66, 0.5], [0.66, 0.82, 1.08]),
        }
    }
}
