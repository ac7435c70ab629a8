//! A wheel, about its hub and facing +x: a bar-tread tyre on a dished, two-piece rim.

use crate::finish::Finish::{Rim, Tyre};
use crate::solid::Solid;
use glam::{Vec3, vec3};

/// The right rear hub. Its height is the tyre's radius.
pub const HUB: Vec3 = vec3(0.65, 0.39, 1.03);
const LUGS: u32 = 14;

pub fn solids() -> Vec<Solid> {
    let carcass =
        [[-0.102, 0.345], [0.0, 0.386], [0.1, 0.352], [0.114, 0.28], [0.08, 0.21], [-0.05, 0.19]];
    let dish = [[0.0, 0.222], [0.094, 0.222], [0.05, 0.185], [0.085, 0.0]];
    let mut solids = vec![
        Solid { crease_deg: 65.0, ..Solid::lathe(Tyre, LUGS, &carcass) },
        Solid { crease_deg: 45.0, ..Solid::lathe(Rim, LUGS, &dish) },
        Solid::lathe(Rim, 6, &[[0.07, 0.055], [0.135, 0.042]]).rounded(),
    ];
    // The two rows of lugs are staggered.
    for step in 0..2 * LUGS {
        let side = if step % 2 == 0 { 1.0 } else { -1.0 };
        let angle_deg = step as f32 * 180.0 / LUGS as f32;
        solids.push(lug().scaled([side, 1.0, 1.0]).turned(Vec3::X, angle_deg));
    }
    solids
}

/// A bar from the crown over the shoulder.
fn lug() -> Solid {
    let section = [(-0.012, 0.39, 0.04), (0.106, 0.378, 0.052), (0.106, 0.315, 0.034)];
    let ring = |side: f32| section.iter().map(|&(x, y, half)| vec3(x, y, side * half)).collect();
    Solid::loft(Tyre, &[ring(-1.0), ring(1.0)])
}
