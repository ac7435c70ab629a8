//! The crewman on his feet, with a pack and a rifle.

use crate::design::{Design, Piece};
use crate::kit::crew::{LEATHER, SOLDIER, bust, placed};
use crate::paint::finish::{BLACK, CANVAS};
use crate::shape::{Solid, all, cushion, limb};

pub fn design() -> Design {
    let rifle = [
        ([0.3, 1.24, -0.3], 0.04),
        ([0.1, 1.3, -0.4], 0.03),
        ([-0.2, 1.35, -0.43], 0.032),
        ([-0.55, 1.42, -0.46], 0.012),
    ];
    let solid = all([
        placed(bust(&SOLDIER), [0.0, 1.66, 0.0]),
        leg(0.1, -0.2),
        leg(-0.1, 0.22),
        cushion(CANVAS, [0.34, 0.42, 0.2], 0.05).at([0.0, 1.27, 0.21]),
        limb(BLACK, 5, &rifle),
    ]);
    super::design("soldier", 256, vec![Piece::body(solid)])
}

/// From a hip at `x` to a foot at `z`. The sole is a little in the ground, so it shows no gap on a slope.
fn leg(x: f32, z: f32) -> Solid {
    let knee = [x, 0.52, 0.5 * z - 0.05];
    let trouser = [
        ([x, 1.0, 0.0], 0.105),
        ([x, 0.8, 0.2 * z - 0.02], 0.098),
        (knee, 0.074),
        ([x, 0.2, z], 0.058),
    ];
    let boot = [([x, 0.24, z], 0.055), ([x, 0.0, z + 0.01], 0.075), ([x, 0.0, z - 0.2], 0.05)];
    all([limb(SOLDIER.trousers, 6, &trouser), limb(LEATHER, 6, &boot)])
}
