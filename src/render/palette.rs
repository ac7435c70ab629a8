//! The linear colours of each kind of ground.

use crate::scenario::Soil;
use glam::Vec3;

pub struct Palette {
    /// What covers untouched ground where it is damp, and where it is dry.
    pub lush: Vec3,
    pub dry: Vec3,
    /// Soil that has lain bare, and soil that was just turned up.
    pub bare: Vec3,
    pub dug: Vec3,
    pub rock: Vec3,
    /// From 0 to 1: how much of the ground lies bare.
    pub bareness: f32,
    /// From 0 to 1: how much the cover looks like blades of grass.
    pub grassiness: f32,
}

impl Palette {
    pub fn of(soil: Soil) -> Self {
        let (colors, bareness, grassiness) = match soil {
            Soil::Loam => (
                [
                    [0.052, 0.098, 0.026],
                    [0.15, 0.16, 0.05],
                    [0.2, 0.15, 0.09],
                    [0.125, 0.083, 0.05],
                ],
                0.2,
                1.0,
            ),
            Soil::Sand => (
                [[0.1, 0.135, 0.045], [0.24, 0.215, 0.09], [0.41, 0.33, 0.21], [0.27, 0.195, 0.11]],
                0.52,
                1.0,
            ),
            Soil::Clay => (
                [
                    [0.075, 0.105, 0.034],
                    [0.2, 0.17, 0.07],
                    [0.29, 0.165, 0.095],
                    [0.2, 0.09, 0.048],
                ],
                0.4,
                1.0,
            ),
            Soil::Snow => (
                [[0.6, 0.63, 0.68], [0.66, 0.67, 0.7], [0.55, 0.58, 0.63], [0.36, 0.37, 0.41]],
                0.2,
                0.1,
            ),
            Soil::Rock => (
                [[0.085, 0.1, 0.05], [0.17, 0.155, 0.1], [0.23, 0.205, 0.175], [0.15, 0.14, 0.13]],
                0.66,
                0.7,
            ),
        };
        let [lush, dry, bare, dug] = colors.map(Vec3::from);
        let rock =
            Vec3::new(0.18, 0.165, 0.145).lerp(bare, if soil == Soil::Snow { 0.0 } else { 0.25 });
        Self { lush, dry, bare, dug, rock, bareness, grassiness }
    }
}
