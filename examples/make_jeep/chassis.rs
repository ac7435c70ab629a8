//! What lies under the body: frame, bumpers, springs and axles.

use crate::body::TAIL_Z;
use crate::finish::Finish::{Body, Chassis, Steel};
use crate::solid::Solid;
use crate::wheel::HUB;
use glam::Vec3;

pub fn solids() -> Vec<Solid> {
    let spring = |z: f32| {
        let leaf = [[-0.48, 0.5], [-0.22, 0.385], [0.22, 0.385], [0.48, 0.5]];
        Solid::strip(Chassis, [0.35, 0.41], 0.04, &leaf).at([0.0, 0.0, z]).pair()
    };
    let bumperette = [[0.27, -0.02], [0.32, 0.1], [0.62, 0.1], [0.67, -0.02]];
    let bumperette =
        Solid::prism(Body, [-0.555, -0.445], &bumperette.map(|[x, z]| [TAIL_Z + z, x]));
    let hook = [
        [0.0, 0.5, TAIL_Z],
        [0.0, 0.45, TAIL_Z + 0.09],
        [0.0, 0.48, TAIL_Z + 0.15],
        [0.0, 0.53, TAIL_Z + 0.12],
    ];
    let exhaust = [[0.3, 0.46, -0.3], [0.55, 0.45, 0.0], [0.55, 0.45, 0.36], [0.72, 0.43, 0.46]];
    [
        &Solid::block(Chassis, [0.34, 0.47, -1.54], [0.42, 0.565, TAIL_Z - 0.04]).pair()[..],
        &[Solid::block(Body, [-0.72, 0.465, -1.61], [0.72, 0.575, -1.54])],
        &[Solid::block(Chassis, [-0.6, 0.46, TAIL_Z - 0.08], [0.6, 0.565, TAIL_Z - 0.01])],
        &bumperette.turned(Vec3::Z, -90.0).pair(),
        &spring(-HUB.z),
        &spring(HUB.z),
        &[Solid::prism(
            Chassis,
            [-0.2, 0.25],
            &[[-0.8, 0.52], [-0.6, 0.36], [0.1, 0.34], [0.3, 0.52]],
        )],
        &[Solid::tube(Steel, 0.022, &hook), Solid::tube(Steel, 0.028, &exhaust)],
    ]
    .concat()
}

/// The rear axle, about its middle. Turned round, it is the front one.
pub fn axle() -> Vec<Solid> {
    let differential = [[-0.14, 0.045], [-0.06, 0.115], [0.05, 0.115], [0.1, 0.06]];
    let damper = Solid::tube(Steel, 0.028, &[[0.44, -0.03, 0.07], [0.33, 0.24, 0.14]]);
    let shaft = Solid::tube(Chassis, 0.03, &[[0.1, 0.0, -0.1], [0.05, 0.05, -0.8]]);
    [
        &[
            Solid::lathe(Chassis, 6, &[[0.05 - HUB.x, 0.045], [HUB.x - 0.05, 0.045]]).rounded(),
            shaft,
        ][..],
        &[Solid::lathe(Chassis, 8, &differential)
            .rounded()
            .turned(Vec3::Y, -90.0)
            .at([0.1, 0.0, 0.0])],
        &damper.pair(),
    ]
    .concat()
}
