//! The forms that have no cards: stones, stumps and tufts of grass.

use super::foliage::Sheet;
use super::form::{Dice, Form, Knot, Vertex, level};
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// A half-buried ball, with flat faces chipped off it.
pub fn stone(sides: usize, dice: &mut Dice) -> Form {
    let faces = Vec::from_iter((0..16).map(|_| (dice.direction(), dice.within(0.55, 0.9))));
    let radii = Vec3::new(dice.within(1.3, 1.7), 1.0, dice.within(0.95, 1.2));
    let (columns, rows) = (sides + 3, sides / 2 + 2);
    let vertex = |k: usize| {
        let uv = Vec2::new((k % (columns + 1)) as f32, (k / (columns + 1)) as f32)
            / Vec2::new(columns as f32, rows as f32);
        let (y, out) = (PI * (0.75 * uv.y - 0.25)).sin_cos();
        let way = level(TAU * uv.x) * out + Vec3::Y * y;
        let (face, reach) = faces.iter().fold((way, 1.0), |nearest, &(face, distance)| {
            let reach = distance / face.dot(way).max(1e-3);
            if reach < nearest.1 { (face, reach) } else { nearest }
        });
        let arm = way * reach * radii;
        Vertex {
            centre: Vec3::Y * 0.2,
            sheet: Sheet::Grain.layer(),
            normal: (face + 0.4 * way).normalize(),
            openness: (0.8 + 0.6 * arm.y).clamp(0.5, 1.0),
            arm,
            uv: 0.4 * Vec2::new(arm.x + arm.y, arm.z - 0.5 * arm.y),
            ..Vertex::default()
        }
    };
    let mut form = Form { middle: 0.3, ..Form::default() };
    form.add_grid(columns + 1, (0..(columns + 1) * (rows + 1)).map(vertex));
    form
}

/// A trunk that ends in splinters. It goes deep, as the ground round it may be blown away.
pub fn stump(sides: usize, dice: &mut Dice) -> Form {
    let mut form = Form { middle: 0.4, ..Form::default() };
    let knot = |at: Vec3, radius: f32| Knot { at, radius, openness: 0.75 + 0.25 * at.y.max(0.0) };
    let trunk = [(-0.5, 0.19), (0.0, 0.15), (0.12, 0.115), (0.55, 0.1), (0.6, 0.0)];
    form.add_limb(&trunk.map(|(y, radius)| knot(Vec3::Y * y, radius)), sides, Sheet::Bark);
    for k in 0..6 {
        let (out, top) = (level(TAU * k as f32 / 6.0), dice.within(0.65, 1.05));
        let tip = out * dice.within(0.05, 0.13) + Vec3::Y * top;
        form.add_limb(&[knot(0.06 * out + 0.4 * Vec3::Y, 0.052), knot(tip, 0.004)], 3, Sheet::Bark);
    }
    form
}

/// Blades that arch outward, lit as the ground is. A flower's head has the colour of bark.
pub fn tuft(flowers: usize, dice: &mut Dice) -> Form {
    const BLADES: usize = 46;
    let mut form = Form { middle: 0.3, ..Form::default() };
    for k in 0..BLADES + flowers {
        let root = dice.in_disc() * 0.55;
        let root = Vec3::new(root.x, 0.0, root.y);
        let is_stalk = k >= BLADES;
        let height = if is_stalk {
            dice.within(0.7, 1.0)
        } else {
            dice.within(0.25, 1.15) * (1.0 - 1.1 * root.length())
        };
        let lean = (0.9 * root + dice.level_direction() * 0.38) * height;
        let (across, light) = (level(dice.within(-0.9, 0.9)) * 0.019, dice.within(0.82, 1.08));
        let normal = (Vec3::Y + 0.3 * dice.direction()).normalize();
        let rows = [0.0, 0.4, 0.75, 1.0].map(|up: f32| {
            [-1.0, 1.0].map(|side| Vertex {
                centre: root + lean * up * up + Vec3::Y * height * up,
                sheet: Sheet::Grain.layer(),
                normal,
                openness: light * (0.8 + 0.42 * up * height.sqrt()),
                arm: side * across * (1.0 - 0.85 * up * up),
                ..Vertex::default()
            })
        });
        form.add_grid(2, rows.into_iter().flatten());
        if is_stalk {
            let head = [(-0.03, 0.0), (0.0, 0.05), (0.03, 0.0)].map(|(y, radius)| Knot {
                at: root + lean + Vec3::Y * (height + y),
                radius,
                openness: 1.0,
            });
            form.add_limb(&head, 6, Sheet::Bark);
        }
    }
    form
}
