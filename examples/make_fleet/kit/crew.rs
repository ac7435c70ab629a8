//! A seated man, and what he sits on and steers with. All are modelled round one figure, and
//! [`placed`] moves them to where his head is to be.

use crate::paint::figure::{band, every};
use crate::paint::finish::{BLACK, Finish};
use crate::paint::{Coat, Spot, WHITE};
use crate::shape::{Solid, all, block, cushion, lathe, limb, post, tube};
use glam::{Vec3, vec2, vec3};

pub const HEAD: Vec3 = vec3(0.0, 1.485, 0.355);

const SKIN: Finish = Finish::matt([204, 152, 120], 0.0).marked(hair_and_eyes).detailed(2.5);
pub const LEATHER: Finish = Finish::matt([78, 52, 34], 0.3);
const VINYL: Finish = Finish::cloth([112, 106, 100], 0.3).marked(pleats);

pub struct Outfit {
    pub helmet: Finish,
    pub jacket: Finish,
    pub trousers: Finish,
}

pub const SOLDIER: Outfit = Outfit {
    helmet: Finish::smooth([78, 86, 56], 0.3),
    jacket: Finish::cloth([142, 128, 88], 0.2).marked(webbing),
    trousers: Finish::cloth([98, 84, 56], 0.3),
};

pub const WORKMAN: Outfit = Outfit {
    helmet: Finish::smooth([240, 238, 230], 0.2),
    jacket: Finish::cloth([255, 128, 30], 0.2).marked(reflectors),
    trousers: Finish::cloth([56, 72, 110], 0.3),
};

pub fn placed(solid: Solid, head: [f32; 3]) -> Solid {
    solid.anchored().at(Vec3::from(head) - HEAD)
}

/// From the waist up, with his hands before him.
pub fn bust(outfit: &Outfit) -> Solid {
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
    let trunk = post(outfit.jacket, 10, &trunk).scaled([1.0, 1.0, 0.66]);
    all([
        trunk.turned(Vec3::X, 3.0).at(HEAD.with_y(0.76)),
        post(SKIN, 8, &head).scaled([1.0, 1.0, 1.12]).at(HEAD),
        limb(SKIN, 3, &[([0.0, 1.49, 0.28], 0.008), ([0.0, 1.448, 0.262], 0.02)]),
        post(outfit.helmet, 12, &helmet).scaled([1.0, 1.0, 1.13]).turned(Vec3::X, 11.0).at(HEAD),
        limb(outfit.jacket, 6, &arm).pair(),
        limb(SKIN, 5, &hand).pair(),
    ])
}

pub fn man(outfit: &Outfit) -> Solid {
    let leg = [
        ([0.09, 0.83, 0.38], 0.095),
        ([0.135, 0.89, -0.03], 0.072),
        ([0.135, 0.85, -0.1], 0.066),
        ([0.12, 0.68, -0.25], 0.05),
    ];
    let boot =
        [([0.12, 0.7, -0.23], 0.052), ([0.12, 0.62, -0.29], 0.056), ([0.12, 0.66, -0.44], 0.04)];
    all([bust(outfit), limb(outfit.trousers, 6, &leg).pair(), limb(LEATHER, 5, &boot).pair()])
}

/// A high-backed seat, on a pedestal that reaches this far under his head.
pub fn seat(floor_m: f32) -> Solid {
    all([
        cushion(VINYL, [0.5, 0.14, 0.5], 0.045).at([0.0, 0.71, 0.27]),
        cushion(VINYL, [0.48, 0.66, 0.12], 0.045).turned(Vec3::X, 8.0).at([0.0, 1.06, 0.56]),
        block(BLACK, [-0.17, HEAD.y - floor_m, 0.1], [0.17, 0.65, 0.46]),
    ])
}

pub fn steering_wheel(spokes: Finish) -> Solid {
    let rim = [[-0.01, 0.17], [0.02, 0.187], [-0.01, 0.204], [-0.01, 0.17]];
    let wheel = all([
        lathe(BLACK, 12, &rim).creased(130.0),
        tube(spokes, 0.024, &[[-0.6, 0.0, 0.0], [0.0, 0.0, 0.0]]),
        tube(spokes, 0.011, &[[-0.03, 0.0, 0.0], [0.0, -0.18, 0.0]]).ring(3),
    ]);
    wheel.turned(Vec3::Z, 40.0).backward().at([0.0, 1.12, -0.03])
}

/// His belt, and braces that cross on his back.
fn webbing(&Spot { local: at, .. }: &Spot, coat: Coat) -> Coat {
    let spread = if at.z > 0.39 { (at.y - 1.17).abs() * 0.7 } else { 0.11 };
    let belt = band(at.y, 0.9, 0.96).max(at.x.abs() - 0.2);
    let braces = ((at.x.abs() - spread.min(0.11)).abs() - 0.02).max(0.2 - at.z);
    coat.paint([92, 92, 58], belt.min(braces))
}

fn reflectors(&Spot { local: at, .. }: &Spot, coat: Coat) -> Coat {
    let braces = band(at.x.abs(), 0.085, 0.13).max(1.0 - at.y).max(0.2 - at.z);
    coat.paint(WHITE, band(at.y, 0.97, 1.02).min(braces))
}

fn hair_and_eyes(spot: &Spot, coat: Coat) -> Coat {
    let at = spot.local - HEAD;
    let hair = (0.015 - at.z).max(-0.065 - at.y);
    let eye = (vec2(at.x.abs() - 0.034, at.y + 0.008) * vec2(0.5, 1.0)).length() - 0.007;
    let mouth = (at.x.abs() - 0.022).max((at.y + 0.068).abs() - 0.001);
    coat.paint([65, 49, 38], hair.min(eye).min(mouth))
}

fn pleats(spot: &Spot, coat: Coat) -> Coat {
    coat.groove((every(spot.local.x, 0.1) - 0.004).max(spot.local.x.abs() - 0.18))
}
