//! The driver, built about x = 0 and then put in the left seat.

use crate::finish::Finish::{Helmet, Jacket, Leather, Skin, Trousers};
use crate::solid::Solid;
use glam::{Vec3, vec2};

pub const SEAT_X: f32 = -0.33;
const HEAD: [f32; 3] = [0.0, 1.485, 0.355];

pub fn solids() -> Vec<Solid> {
    let upright = |finish, sides, profile: &[[f32; 2]]| {
        Solid::lathe(finish, sides, profile).rounded().turned(Vec3::Z, 90.0)
    };
    let trunk =
        [[0.0, 0.19], [0.18, 0.17], [0.42, 0.205], [0.53, 0.195], [0.585, 0.085], [0.625, 0.08]];
    let head = [[-0.15, 0.052], [-0.1, 0.056], [-0.06, 0.078], [0.04, 0.086]];
    let helmet = [[-0.012, 0.134], [0.012, 0.118], [0.07, 0.108], [0.118, 0.07], [0.138, 0.0]];
    let arm = [
        ([0.15, 1.29, 0.39], 0.05),
        ([0.205, 1.245, 0.37], 0.066),
        ([0.265, 1.07, 0.22], 0.056),
        ([0.2, 1.115, 0.02], 0.04),
    ];
    let hand = [
        ([0.2, 1.113, 0.03], 0.028),
        ([0.187, 1.127, -0.025], 0.043),
        ([0.17, 1.135, -0.075], 0.028),
    ];
    let leg = [
        ([0.09, 0.83, 0.38], 0.095),
        ([0.135, 0.89, -0.03], 0.072),
        ([0.135, 0.85, -0.1], 0.066),
        ([0.12, 0.68, -0.25], 0.05),
    ];
    let boot =
        [([0.12, 0.7, -0.23], 0.052), ([0.12, 0.62, -0.29], 0.056), ([0.12, 0.66, -0.44], 0.04)];
    let nose = [([0.0, 1.49, 0.28], 0.008), ([0.0, 1.448, 0.262], 0.02)];
    let solids = [
        &[upright(Jacket, 10, &trunk)
            .scaled([1.0, 1.0, 0.66])
            .turned(Vec3::X, 3.0)
            .at([0.0, 0.76, 0.355])][..],
        &[upright(Skin, 8, &head).scaled([1.0, 1.0, 1.12]).at(HEAD), Solid::limb(Skin, 3, &nose)],
        &[upright(Helmet, 12, &helmet).scaled([1.0, 1.0, 1.13]).turned(Vec3::X, 11.0).at(HEAD)],
        &Solid::limb(Jacket, 6, &arm).pair(),
        &Solid::limb(Skin, 5, &hand).pair(),
        &Solid::limb(Trousers, 6, &leg).pair(),
        &Solid::limb(Leather, 5, &boot).pair(),
    ];
    solids.concat().into_iter().map(|solid| solid.at([SEAT_X, 0.0, 0.0])).collect()
}

/// The distance from his belt and his braces, which cross on his back.
pub fn webbing(at: Vec3) -> f32 {
    let aside = (at.x - SEAT_X).abs();
    let spread = if at.z > 0.39 { (at.y - 1.17).abs() * 0.7 } else { 0.11 };
    let belt = ((at.y - 0.93).abs() - 0.03).max(aside - 0.2);
    belt.min(((aside - spread.min(0.11)).abs() - 0.02).max(0.2 - at.z))
}

/// The distance from what is dark on his head.
pub fn hair_and_eyes(at: Vec3) -> f32 {
    let at = at - Vec3::from(HEAD).with_x(SEAT_X);
    let hair = (0.015 - at.z).max(-0.065 - at.y);
    let eye = (vec2(at.x.abs() - 0.034, at.y + 0.008) * vec2(0.5, 1.0)).length() - 0.007;
    let mouth = (at.x.abs() - 0.022).max((at.y + 0.068).abs() - 0.001);
    hair.min(eye).min(mouth)
}
