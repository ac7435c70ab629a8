//! The sun and the colours of the sky at an hour. Colours are linear, and a white surface that
//! faces the noon sun returns about 3. They are as an eye sees them that has adapted to the hour.

use crate::random::ease;
use crate::scenario::Sky;
use glam::Vec3;

/// The sun's path is that of late spring at a middle northern latitude.
const LATITUDE_RAD: f32 = 42.0_f32.to_radians();
const DECLINATION_RAD: f32 = 10.0_f32.to_radians();
/// The share of red, green and blue that one thickness of air scatters out of a beam.
const SCATTERED: Vec3 = Vec3::new(0.055, 0.125, 0.26);
const MOONLIGHT: Vec3 = Vec3::new(0.17, 0.24, 0.42);

/// The sky with the sun at one height.
struct Tones {
    /// The sine of the sun's height.
    sun: f32,
    /// Ambient, zenith, horizon and glow.
    colors: [[f32; 3]; 4],
}

#[rustfmt::skip]
const TONES: [Tones; 5] = [
    Tones { sun: -0.22, colors: [[0.04, 0.06, 0.125], [0.002, 0.004, 0.014], [0.012, 0.02, 0.048], [0.0, 0.0, 0.0]] },
    Tones { sun: -0.08, colors: [[0.17, 0.19, 0.36], [0.015, 0.03, 0.11], [0.1, 0.1, 0.2], [0.5, 0.15, 0.02]] },
    Tones { sun: 0.02, colors: [[0.58, 0.55, 0.78], [0.07, 0.12, 0.33], [0.5, 0.38, 0.45], [1.9, 0.6, 0.02]] },
    Tones { sun: 0.16, colors: [[0.56, 0.62, 0.86], [0.09, 0.2, 0.54], [0.7, 0.7, 0.8], [1.3, 0.7, 0.18]] },
    Tones { sun: 0.42, colors: [[0.5, 0.63, 0.9], [0.075, 0.22, 0.66], [0.6, 0.78, 1.05], [0.55, 0.46, 0.32]] },
];

pub struct Daylight {
    pub toward_sun: Vec3,
    /// Toward the sun, or by night the moon.
    pub toward_light: Vec3,
    pub direct: Vec3,
    /// What the whole sky sheds on level ground.
    pub ambient: Vec3,
    pub zenith: Vec3,
    pub horizon: Vec3,
    /// What the air adds toward the sun.
    pub glow: Vec3,
    /// From 0 to 1: how brightly lamps and stars show.
    pub night: f32,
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
        let (toward_light, direct) = if sun.y > -0.03 {
            let (air, adapted) = (1.0 / (sun.y.max(0.0) + 0.1), 1.0 + 0.6 * ease(0.5, 0.1, sun.y));
            (sun, 3.3 * adapted * (-SCATTERED * air).exp() * ease(-0.03, 0.05, sun.y))
        } else {
            (-sun, MOONLIGHT * ease(-0.03, -0.2, sun.y))
        };
        let above = TONES.partition_point(|tones| tones.sun < sun.y).clamp(1, TONES.len() - 1);
        let (low, high) = (&TONES[above - 1], &TONES[above]);
        let [ambient, zenith, horizon, glow] = std::array::from_fn(|k| {
            let share = ((sun.y - low.sun) / (high.sun - low.sun)).clamp(0.0, 1.0);
            let clear = Vec3::from(low.colors[k]).lerp(high.colors[k].into(), share);
            clear.lerp(Vec3::splat(clear.element_sum() / 3.0), 0.8 * overcast)
        });
        Self {
            toward_sun: sun,
            toward_light,
            direct: direct * (1.0 - 0.88 * overcast),
            ambient: ambient * (1.0 + 0.9 * overcast),
            zenith,
            horizon: horizon * (1.0 - 0.25 * overcast),
            glow: glow * (1.0 - 0.8 * overcast),
            night: ease(0.03, -0.16, sun.y),
        }
    }
}
