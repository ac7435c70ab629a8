//! The sounds that happen once. Each is three bands of noise that change with its age, and a blast
//! also has its front. Larger things sound lower and last longer.

use super::noise::Band;
use crate::random::{self, ease};
use glam::DVec2;

#[derive(Clone, Copy)]
pub enum Recipe {
    /// `scale` is the cube root of the charge. `open` falls from 1 to 0 as soil or water covers it.
    Blast {
        scale: f32,
        open: f32,
    },
    /// A column goes up with a rush, and comes down as heavy rain.
    Water {
        life_s: f32,
    },
    /// Soil patters down.
    Clods {
        life_s: f32,
    },
    Masonry {
        size_m: f32,
    },
    Splash {
        size_m: f32,
    },
}

impl Recipe {
    pub fn life_s(self) -> f32 {
        match self {
            Self::Blast { scale, .. } => 3.0 * scale.sqrt(),
            Self::Water { life_s } | Self::Clods { life_s } => life_s,
            Self::Masonry { size_m } | Self::Splash { size_m } => 0.2 + 0.25 * size_m,
        }
    }

    /// Roughly how loud it is at an age, to choose by when there are too many.
    pub fn weight(self, age_s: f32) -> f32 {
        let start = match self {
            Self::Blast { .. } => 8.0,
            Self::Water { .. } | Self::Clods { .. } => 3.0,
            Self::Masonry { size_m } | Self::Splash { size_m } => size_m,
        };
        start * (1.0 - age_s.max(0.0) / self.life_s())
    }

    pub fn bands(self, age_s: f32, seed: u64) -> [Band; 3] {
        let spent = age_s / self.life_s();
        let dying = |within_s: f32| (-age_s / within_s).exp() * ease(1.0, 0.6, spent);
        let swell = |rise, peak, end| ease(rise, peak, spent) * ease(end, peak, spent);
        let wander =
            |per_s: f32| random::smooth(seed, DVec2::new((age_s * per_s).into(), per_s.into()));
        let own = 1.0 + 0.35 * random::white(seed, 0, 0);
        // Among many landings, a few stand out.
        let force = 0.15 + 0.85 * random::white(seed, 1, 0).powi(4);
        let grains = |level, hz, grains_per_s| Band { level, hz, q: 0.9, grains_per_s };
        match self {
            Self::Blast { scale, open } => {
                let (root, bright) = (scale.sqrt(), 0.25 + 0.75 * open);
                // Echoes from the land make the rumble come and go.
                let rolling =
                    ease(0.0, 0.06, age_s) * (1.0 + 0.55 * wander(5.0) + 0.25 * wander(13.0));
                let falling = 0.3 + 0.7 * (-age_s / (0.25 * root)).exp();
                [
                    Band::steady(0.7 * open * dying(0.03 * root), 1700.0 / root, 0.45),
                    Band::steady(
                        0.75 * bright * dying(0.2 * root),
                        520.0 * bright * falling / root,
                        0.7,
                    ),
                    Band::steady(0.4 * rolling * dying(0.85 * root), 28.0 + 75.0 / root, 0.9),
                ]
            }
            Self::Water { .. } => [
                Band::steady(0.2 * swell(0.0, 0.015, 0.25), 900.0, 0.5),
                Band::steady(0.14 * swell(0.15, 0.45, 0.9) * (1.0 + 0.4 * wander(6.0)), 450.0, 0.5),
                grains(0.4 * swell(0.15, 0.55, 1.0), 3200.0, 300.0),
            ],
            Self::Clods { .. } => [
                grains(0.3 * swell(0.1, 0.45, 0.9), 260.0, 35.0),
                grains(0.12 * swell(0.15, 0.55, 1.0), 1500.0, 90.0),
                Band::SILENT,
            ],
            Self::Masonry { size_m } => [
                Band::steady(
                    0.3 * force * dying(0.02 + 0.05 * size_m),
                    110.0 * own / size_m.sqrt(),
                    1.5,
                ),
                Band::steady(0.2 * force * dying(0.014), 900.0 * own / size_m.sqrt(), 4.0),
                grains(0.07 * dying(0.06 + 0.08 * size_m), 2300.0 * own, 110.0),
            ],
            Self::Splash { size_m } => [
                Band::steady(0.1 * swell(0.0, 0.08, 0.5), 300.0 * own / size_m.sqrt(), 1.5),
                Band::steady(0.09 * swell(0.0, 0.25, 1.0), 2600.0 * own, 0.6),
                Band::SILENT,
            ],
        }
    }

    /// The pressure of a shock front: a leap, a fall through zero, and a longer suction.
    #[inline]
    pub fn front(self, age_s: f32) -> f32 {
        const PUSH_S: f32 = 0.003;
        const LONGEST_PUSHES: f32 = 12.0;
        let Self::Blast { scale, open } = self else { return 0.0 };
        let pushes = age_s / (PUSH_S * scale);
        // Through soil or water it swells, and does not leap.
        let edge = open + (1.0 - open) * pushes.min(1.0);
        if pushes < LONGEST_PUSHES { 2.0 * edge * (1.0 - pushes) * (-pushes).exp() } else { 0.0 }
    }
}
