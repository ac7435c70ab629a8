//! A guided missile, 2 m long, about its middle.

use super::fin;
use crate::design::{Design, Piece};
use crate::paint::figure::band;
use crate::paint::finish::Finish;
use crate::shape::{Solid, all, lathe};
use glam::Vec3;

const CASE: Finish = Finish::smooth([196, 198, 192], 0.05).marked(|spot, coat| {
    coat.paint([224, 180, 30], band(spot.local.z, -0.6, -0.52)).paint([40; 3], spot.local.z + 0.85)
});

pub fn solid() -> Solid {
    let case = lathe(CASE, 8, &[[-1.0, 0.015], [-0.88, 0.065], [-0.68, 0.09], [1.0, 0.09]]);
    let fins = all([
        fin(CASE, 0.05, &[[0.05, 0.5, 0.98], [0.27, 0.8, 0.98]]),
        fin(CASE, 0.05, &[[0.05, -0.5, -0.28], [0.18, -0.37, -0.28]]),
    ]);
    let fins = all((0..4_u8).map(|k| fins.clone().turned(Vec3::Z, 45.0 + 90.0 * f32::from(k))));
    all([case.rounded().backward(), fins]).anchored()
}

pub fn design() -> Design {
    super::design("missile", 256, vec![Piece::body(solid())])
}
