//! A fighter, 15 m long, with its wheels up.

use super::{fin, fuselage, missile, wing};
use crate::design::{Design, Piece};
use crate::paint::figure::every;
use crate::paint::finish::{BLACK, Finish, STEEL};
use crate::paint::{Coat, Spot};
use crate::shape::{all, disc, lathe};
use glam::Vec3;

const SKIN: Finish =
    Finish { chipping: 0.1, ..Finish::paint([138, 146, 154], 0.12) }.marked(camouflage);
const CANOPY: Finish = Finish::glassy([52, 56, 48]);
/// The height of its wings.
const CHORD_Y: f32 = 0.85;

pub fn design() -> Design {
    let body = [
        [-7.6, 0.82, 0.86, 0.02],
        [-6.4, 0.55, 1.2, 0.38],
        [-4.6, 0.42, 1.45, 0.58],
        [-2.0, 0.25, 1.7, 0.85],
        [2.5, 0.15, 1.55, 1.0],
        [6.3, 0.25, 1.45, 0.68],
    ];
    let canopy = [
        [-5.7, 1.1, 1.3, 0.1],
        [-4.7, 1.0, 1.98, 0.42],
        [-3.5, 1.0, 2.08, 0.44],
        [-1.6, 1.2, 1.68, 0.2],
    ];
    let intake = [[-3.2, -0.02, 0.5, 0.6], [-1.5, -0.08, 0.7, 0.7], [3.5, 0.15, 0.8, 0.6]];
    let wings = [[0.4, -4.2, 4.2], [1.35, -0.4, 3.9], [4.8, 2.6, 3.75]];
    let side = all([
        wing(SKIN, 0.05, &wings),
        wing(SKIN, 0.05, &[[0.5, 4.3, 7.0], [2.85, 6.3, 7.25]]).turned(Vec3::Z, -6.0),
        missile::solid().scaled([0.9, 0.9, 1.4]).at([4.85, 0.0, 2.8]),
    ]);
    let nozzle = all([
        lathe(STEEL, 12, &[[0.0, 0.6], [1.0, 0.45]]).rounded(),
        disc(BLACK, 10, [0.9, 1.02], 0.39),
    ]);
    let solid = all([
        fuselage(SKIN, 0.9, &body),
        fuselage(CANOPY, 1.0, &canopy),
        fuselage(SKIN, 0.7, &intake),
        fuselage(BLACK, 0.7, &[[-3.23, 0.04, 0.42, 0.52], [-3.0, 0.04, 0.42, 0.52]]),
        side.at([0.0, CHORD_Y, 0.0]).pair(),
        fin(SKIN, 0.06, &[[1.3, 1.8, 6.3], [1.95, 3.8, 6.5], [4.3, 6.2, 7.4]]),
        nozzle.backward().at([0.0, CHORD_Y, 6.3]),
    ]);
    super::design("jet", 1024, vec![Piece::body(solid)])
}

/// Darker patches above, a dark radome, and the seams of its panels.
fn camouflage(spot @ &Spot { at, normal, .. }: &Spot, coat: Coat) -> Coat {
    let patches = spot.grain(7, 0.22).max(-0.3 - normal.y);
    let seams = (every(at.z, 1.3) - 0.01).min(every(at.x, 2.2) - 0.01);
    coat.paint([100, 108, 118], patches).paint([78, 82, 88], at.z + 6.2).groove(seams)
}
