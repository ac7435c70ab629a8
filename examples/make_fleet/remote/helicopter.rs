//! An attack helicopter, 15 m long, whose wheels stand at y = 0.

use super::{fin, fuselage, missile, wing};
use crate::design::{Design, Piece};
use crate::paint::figure::{band, every, plate};
use crate::paint::finish::{BLACK, Finish, STEEL, TYRE};
use crate::paint::{Coat, Spot};
use crate::shape::{Solid, all, disc, lathe, post, tube};
use glam::{Vec3, vec2};

const HUB: [f32; 3] = [0.0, 3.75, -1.0];
const TAIL_HUB: [f32; 3] = [-0.3, 3.3, 7.9];

const SKIN: Finish = Finish { chipping: 0.2, ..Finish::paint([84, 92, 68], 0.25) }.marked(panels);
const CANOPY: Finish = Finish::glassy([34, 52, 62]).marked(|&Spot { at, .. }, coat| {
    let frames = (every(at.z + 0.35 * at.y, 1.15) - 0.035).min((at.x.abs() - 0.36).abs() - 0.025);
    coat.paint(SKIN.color, frames)
});
const BLADE: Finish = Finish::smooth([44, 46, 44], 0.1).detailed(0.5);

pub fn design() -> Design {
    let blade = wing(
        BLADE,
        0.1,
        &[[0.3, -0.1, 0.1], [1.2, -0.2, 0.33], [6.6, -0.2, 0.33], [7.1, 0.1, 0.4]],
    );
    let blades = all((0..4_u8).map(|k| blade.clone().turned(Vec3::Y, 45.0 + 90.0 * f32::from(k))));
    let rotor = all([
        blades,
        post(STEEL, 8, &[[-0.8, 0.12], [-0.15, 0.12], [-0.1, 0.4], [0.1, 0.35], [0.25, 0.1]]),
    ]);
    let tail_rotor = all([
        fin(BLADE, 0.12, &[[0.0, -0.08, 0.08], [0.4, -0.1, 0.16], [1.35, -0.1, 0.16]]).ring(4),
        disc(STEEL, 6, [-0.08, 0.25], 0.1),
    ]);
    let pieces = vec![
        Piece::body(all([airframe(), engines().pair(), arms().pair(), undercarriage()])),
        Piece::hinged("rotor", HUB, rotor.at(HUB)),
        Piece::hinged("tail_rotor", TAIL_HUB, tail_rotor.at(TAIL_HUB)),
    ];
    super::design("helicopter", 1024, pieces)
}

fn airframe() -> Solid {
    let body = [
        [-6.3, 1.05, 1.35, 0.18],
        [-5.6, 0.8, 1.65, 0.5],
        [-4.2, 0.62, 1.8, 0.78],
        [-2.3, 0.58, 2.2, 0.85],
        [-1.8, 0.58, 2.95, 0.8],
        [0.8, 0.65, 2.9, 0.68],
        [2.4, 0.9, 2.15, 0.46],
        [7.9, 1.15, 1.65, 0.17],
    ];
    let canopy = [
        [-5.3, 1.4, 1.72, 0.36],
        [-4.5, 1.4, 2.4, 0.52],
        [-3.0, 1.5, 2.85, 0.56],
        [-1.8, 1.6, 2.95, 0.56],
    ];
    all([
        fuselage(SKIN, 0.6, &body),
        fuselage(CANOPY, 0.5, &canopy),
        fin(SKIN, 0.18, &[[1.4, 6.6, 8.0], [3.55, 7.55, 8.45]]),
        wing(SKIN, 0.1, &[[0.0, 7.5, 8.5], [1.65, 7.75, 8.45]]).at([0.0, 1.45, 0.0]).pair(),
        post(BLACK, 8, &[[0.72, 0.2], [0.9, 0.36], [1.2, 0.36]]).at([0.0, 0.0, -6.05]),
        tube(BLACK, 0.05, &[[0.0, 0.7, -3.6], [0.0, 0.35, -3.7], [0.0, 0.33, -5.2]]),
    ])
}

fn engines() -> Solid {
    let nacelle = [[0.0, 0.3], [0.35, 0.45], [1.9, 0.45], [2.5, 0.32]];
    all([lathe(SKIN, 10, &nacelle).rounded(), disc(BLACK, 8, [-0.03, 2.85], 0.25)])
        .backward()
        .at([0.95, 2.35, -1.2])
}

/// A stub wing, with a pod of rockets and two missiles.
fn arms() -> Solid {
    let pylon = fin(SKIN, 0.14, &[[1.1, -1.5, -0.7], [1.65, -1.55, -0.65]]);
    all([
        wing(SKIN, 0.16, &[[0.5, -1.7, -0.35], [2.55, -1.55, -0.65]]).at([0.0, 1.65, 0.0]),
        pylon.at([1.5, 0.0, 0.0]).row(2, [0.8, 0.0, 0.0]),
        all([disc(SKIN, 8, [-0.8, 0.8], 0.22), disc(BLACK, 8, [-0.82, 0.82], 0.17)])
            .backward()
            .at([1.5, 1.0, -1.2]),
        missile::solid().scaled([0.8; 3]).at([2.16, 1.08, -1.2]).row(2, [0.28, 0.0, 0.0]),
    ])
}

fn undercarriage() -> Solid {
    let main = all([
        tube(STEEL, 0.06, &[[0.7, 1.1, -3.2], [1.0, 0.27, -2.5]]),
        disc(TYRE, 10, [0.98, 1.2], 0.33).at([0.0, 0.27, -2.5]),
    ]);
    let tail = all([
        tube(STEEL, 0.05, &[[0.0, 1.25, 7.2], [0.0, 0.7, 8.0]]),
        disc(TYRE, 8, [-0.07, 0.07], 0.2).at([0.0, 0.66, 8.0]),
    ]);
    all([main.pair(), tail])
}

fn panels(&Spot { at, .. }: &Spot, coat: Coat) -> Coat {
    let hatch = plate(vec2(every(at.z, 1.5), at.y - 1.25), [0.5, 0.25], 0.08);
    coat.groove(every(at.z + 0.75, 1.5) - 0.008).seam(hatch.max(band(at.z, -4.5, 1.5)))
}
