//! What is bolted on and thrown in: seats, controls, spare wheel, jerrycan, radio and tools.

use crate::body::{HALF_WIDTH, RIM_Y, TAIL_Z};
use crate::driver::SEAT_X;
use crate::finish::Finish::{
    Black, Blanket, Can, Canvas, Crate, Mirror, Olive, Radio, Steel, Wood,
};
use crate::solid::Solid;
use crate::wheel;
use glam::{Vec3, vec3};

/// The middles of the spare wheel and of the jerrycan.
pub const SPARE: [f32; 3] = [0.16, 0.93, TAIL_Z + 0.125];
pub const CAN: [f32; 3] = [-0.41, 0.965, TAIL_Z + 0.09];

pub fn solids() -> Vec<Solid> {
    let spare = wheel::solids().into_iter().map(|solid| solid.turned(Vec3::Y, -90.0).at(SPARE));
    [spare.collect(), jerrycan(), seats(), controls(), cargo(), tools()].concat()
}

fn jerrycan() -> Vec<Solid> {
    let handle = [[-0.03, 0.19, 0.0], [-0.01, 0.255, 0.0], [0.12, 0.255, 0.0], [0.14, 0.19, 0.0]];
    [
        Solid::cushion(Can, vec3(0.33, 0.43, 0.16), 0.03),
        Solid::tube(Can, 0.016, &handle),
        Solid::limb(Steel, 6, &[([-0.09, 0.2, 0.0], 0.036), ([-0.105, 0.255, 0.0], 0.036)]),
        Solid::block(Olive, [-0.172, -0.225, -0.09], [0.172, -0.16, 0.088]),
    ]
    .map(|solid| solid.at(CAN))
    .into()
}

fn seats() -> Vec<Solid> {
    let frame = [[-0.22, -0.45, 0.04], [-0.22, 0.15, 0.04], [-0.16, 0.21, 0.04]];
    let frame: Vec<_> =
        frame.into_iter().chain(frame.map(|[x, y, z]| [-x, y, z]).into_iter().rev()).collect();
    let leaning = |solid: Solid| solid.turned(Vec3::X, 10.0).at([SEAT_X, 1.0, 0.53]).pair();
    [
        &Solid::cushion(Canvas, vec3(0.45, 0.18, 0.46), 0.045).at([SEAT_X, 0.69, 0.25]).pair()[..],
        &leaning(Solid::cushion(Canvas, vec3(0.42, 0.36, 0.08), 0.03)),
        &leaning(Solid::tube(Olive, 0.017, &frame)),
        &[Solid::block(Canvas, [-0.44, 0.68, 1.1], [0.44, 0.82, 1.5])],
    ]
    .concat()
}

fn controls() -> Vec<Solid> {
    let rim = [[-0.01, 0.17], [0.02, 0.187], [-0.01, 0.204], [-0.01, 0.17]];
    let mut steering = vec![
        Solid { crease_deg: 130.0, ..Solid::lathe(Black, 12, &rim) },
        Solid::tube(Olive, 0.024, &[[-0.6, 0.0, 0.0], [0.0, 0.0, 0.0]]),
    ];
    let spoke = Solid::tube(Olive, 0.011, &[[-0.03, 0.0, 0.0], [0.0, -0.18, 0.0]]);
    steering.extend([0.0, 120.0, 240.0].map(|angle_deg| spoke.clone().turned(Vec3::X, angle_deg)));
    let raked =
        |solid: Solid| solid.turned(Vec3::Z, 40.0).turned(Vec3::Y, -90.0).at([SEAT_X, 1.12, -0.03]);
    let mirror = |finish, from: f32, to: f32, radius: f32| {
        let disc = Solid::lathe(finish, 8, &[[from, radius], [to, radius]]).rounded();
        disc.turned(Vec3::Y, -90.0).at([-0.9, 1.32, -0.38])
    };
    let fittings = [
        Solid::tube(Black, 0.011, &[[0.0, 0.58, -0.2], [0.0, 0.8, -0.14], [0.0, 0.92, -0.02]]),
        Solid::tube(Olive, 0.01, &[[-HALF_WIDTH, 1.02, -0.4], [-0.9, 1.3, -0.395]]),
        mirror(Olive, -0.015, 0.0, 0.065),
        mirror(Mirror, 0.0, 0.004, 0.054),
    ];
    steering.into_iter().map(raked).chain(fittings).collect()
}

fn cargo() -> Vec<Solid> {
    let foot = [-HALF_WIDTH - 0.05, RIM_Y, 1.36];
    let mast =
        |rise: f32, lean: f32, radius: f32| ([foot[0], foot[1] + rise, foot[2] + lean], radius);
    let roll = [
        [-0.45, 0.05],
        [-0.43, 0.1],
        [-0.25, 0.085],
        [0.0, 0.105],
        [0.25, 0.085],
        [0.43, 0.1],
        [0.45, 0.05],
    ];
    vec![
        Solid::block(Radio, [-0.68, 0.95, 0.78], [-0.46, 1.21, 1.22]),
        Solid::limb(
            Black,
            5,
            &[mast(-0.08, 0.0, 0.035), mast(0.03, 0.0, 0.035), mast(0.2, 0.0, 0.012)],
        ),
        Solid::limb(
            Steel,
            3,
            &[
                mast(0.2, 0.0, 0.01),
                mast(0.7, 0.02, 0.009),
                mast(1.05, 0.07, 0.007),
                mast(1.35, 0.15, 0.005),
            ],
        ),
        Solid::block(
            Olive,
            [foot[0] - 0.04, RIM_Y - 0.11, 1.31],
            [-HALF_WIDTH, RIM_Y - 0.08, 1.41],
        ),
        Solid::lathe(Blanket, 7, &roll).rounded().at([0.0, 1.03, 1.44]),
        Solid::block(Crate, [0.47, 0.95, 0.78], [0.68, 1.13, 1.22]),
    ]
}

/// A shovel and an axe under the driver's doorway, and the handles that the crew lift the jeep by.
fn tools() -> Vec<Solid> {
    let x = -HALF_WIDTH - 0.02;
    let blade = [[-0.44, 0.66], [-0.38, 0.585], [-0.2, 0.575], [-0.2, 0.745], [-0.38, 0.735]];
    let head = [[0.42, 0.515], [0.5, 0.515], [0.48, 0.61], [0.44, 0.61]];
    let (near, far) = (HALF_WIDTH, HALF_WIDTH + 0.05);
    let handle = [[near, 0.93, 0.82], [far, 0.93, 0.85], [far, 0.93, 0.97], [near, 0.93, 1.0]];
    let corner = [
        [near, 0.9, 1.44],
        [far - 0.01, 0.9, 1.53],
        [near - 0.05, 0.9, TAIL_Z + 0.04],
        [near - 0.12, 0.9, TAIL_Z],
    ];
    [
        &[
            Solid::prism(Steel, [x - 0.008, x + 0.012], &blade),
            Solid::prism(Steel, [x - 0.018, x + 0.02], &head),
        ][..],
        &[Solid::tube(Wood, 0.02, &[[x, 0.66, -0.22], [x, 0.66, 0.5]])],
        &[Solid::tube(Wood, 0.018, &[[x, 0.55, -0.16], [x, 0.58, 0.44]])],
        &Solid::tube(Olive, 0.012, &handle).pair(),
        &Solid::tube(Olive, 0.012, &corner).pair(),
    ]
    .concat()
}
