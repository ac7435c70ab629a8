//! How trees and bushes are shaped. A broad crown is a ragged shell of lobes, each of which is
//! joined to the nearest limb that has grown so far. A spruce is a spiral of drooping boughs.
//! Detail changes how finely a lobe or a bough is filled, and never where it is.

use super::foliage::Sheet;
use super::form::{Card, Dice, Form, Knot, spiral};
use crate::flora::Species;
use glam::{Vec2, Vec3};

/// A trunk goes this far into the ground, so that it meets a slope all round.
const ROOT: f32 = 0.05;

/// How finely a form is made.
#[derive(Clone, Copy)]
pub struct Detail {
    /// For each lobe, or each two boughs.
    pub cards: usize,
    /// Of a trunk.
    pub sides: usize,
    /// Limbs that are thinner than this share of the trunk are left out.
    pub thinnest: f32,
}

/// The way that a species with a lobed crown grows.
struct Habit {
    /// The height of the crown's underside, and its radius.
    base: f32,
    radius: f32,
    /// How much narrower it is at the top than at the bottom.
    taper: f32,
    lobes: usize,
    /// A lobe's radius and half-height.
    lobe: Vec2,
    foliage: Sheet,
}

impl Habit {
    fn of(species: Species) -> Self {
        let (base, radius, taper, lobes, lobe, foliage) = match species {
            Species::Oak => (0.16, 0.5, 0.2, 22, [0.16, 0.125], Sheet::Leaves),
            Species::Birch => (0.2, 0.25, 0.3, 15, [0.1, 0.125], Sheet::Hanging),
            Species::Poplar => (0.05, 0.135, 0.25, 16, [0.068, 0.115], Sheet::Leaves),
            Species::Pine => (0.34, 0.28, 0.3, 18, [0.11, 0.062], Sheet::Needles),
            Species::Bush => (-0.25, 0.75, 0.1, 5, [0.42, 0.36], Sheet::Leaves),
            Species::Scrub => (-0.25, 0.95, 0.1, 5, [0.48, 0.38], Sheet::Needles),
            _ => (0.12, 0.36, 0.33, 21, [0.128, 0.11], Sheet::Leaves),
        };
        Self { base, radius, taper, lobes, lobe: lobe.into(), foliage }
    }

    fn middle(&self) -> Vec3 {
        Vec3::Y * (1.0 + self.base) / 2.0
    }

    fn radii(&self) -> Vec3 {
        Vec3::new(self.radius, (1.0 - self.base) / 2.0, self.radius)
    }

    /// Each one's centre and relative size, from the top down.
    fn lobes(&self, dice: &mut Dice) -> Vec<(Vec3, f32)> {
        let room = self.radii() - 0.75 * Vec3::new(self.lobe.x, self.lobe.y, self.lobe.x);
        let lowest = if self.base < 0.0 { -0.3 } else { -0.92 };
        let lobe = |k: usize| {
            let y = 1.0 - (1.0 - lowest) * k as f32 / (self.lobes - 1) as f32;
            let out = (1.0 - y * y).sqrt() * (1.0 - self.taper * y) * dice.within(0.62, 1.12);
            let within = spiral(k) * out + Vec3::Y * y + 0.14 * dice.direction();
            (self.middle() + within * room, dice.within(0.78, 1.2))
        };
        (0..self.lobes).map(lobe).collect()
    }
}

/// The same `shape` dice give the same tree at any detail.
pub fn lobed(species: Species, detail: Detail, shape: &mut Dice, fill: &mut Dice) -> Form {
    let habit = Habit::of(species);
    let mut form = Form { middle: habit.middle().y.max(0.45), ..Form::default() };
    let lobes = habit.lobes(shape);
    for &(centre, size) in &lobes {
        add_lobe(&mut form, &habit, centre, habit.lobe * size, detail.cards, fill);
    }
    if habit.base > 0.0 {
        let mut knots = add_trunk(&mut form, species, habit.base, lobes[0].0, detail, shape);
        // The outermost come first, so that the longest limbs are the thickest.
        let mut tips = Vec::from_iter(lobes[1..].iter().map(|lobe| lobe.0));
        tips.sort_by(|a, b| b.with_y(0.0).length().total_cmp(&a.with_y(0.0).length()));
        for tip in tips {
            let limb = limb_to(tip, &knots, shape);
            if limb[0].radius > detail.thinnest * species.stoutness() {
                form.add_limb(&limb, (detail.sides / 2).max(3), bark_of(species));
            }
            knots.push(limb[1]);
        }
    }
    form
}

fn add_lobe(
    form: &mut Form,
    habit: &Habit,
    centre: Vec3,
    size: Vec2,
    cards: usize,
    dice: &mut Dice,
) {
    // A few cards are each nearly as large as the lobe; many are small, and lie on its surface.
    let card = (1.9 / (cards as f32).sqrt()).min(1.35);
    let (outward, turn) = ((centre - habit.middle()).normalize(), dice.within(0.0, 99.0) as usize);
    for k in 0..cards {
        let y = 1.1 - 1.8 * (k as f32 + 0.5) / cards as f32;
        let way = spiral(k + turn) * (1.0 - y * y).max(0.0).sqrt() + Vec3::Y * y;
        let spread = (1.5 - 0.9 * card) * dice.within(0.6, 1.05);
        let at = centre + way * spread * Vec3::new(size.x, size.y, size.x);
        let within = (at - habit.middle()) / habit.radii();
        let sky = 0.46 + 0.38 * within.length().min(1.1) + 0.17 * within.y + 0.13 * way.y;
        let round = size.lerp(Vec2::splat(size.element_sum() / 2.0), 0.4);
        let card = Card {
            centre: at,
            normal: outward + spread * way + 0.3 * Vec3::Y,
            up: Vec3::Y + 0.45 * dice.direction(),
            half_size: round * card * dice.within(0.9, 1.15),
            openness: (sky * dice.within(0.94, 1.06)).clamp(0.45, 1.05),
            sheet: habit.foliage,
        };
        form.add_card(card, dice);
    }
}

fn bark_of(species: Species) -> Sheet {
    if species == Species::Birch { Sheet::BirchBark } else { Sheet::Bark }
}

/// It flares at the ground, wanders a little, and ends at `top`. Returns where limbs may leave it.
fn add_trunk(
    form: &mut Form,
    species: Species,
    base: f32,
    top: Vec3,
    detail: Detail,
    dice: &mut Dice,
) -> Vec<Knot> {
    let (bend, radius) = (dice.level_direction() * 0.016, species.stoutness());
    let knot = |y: f32| {
        let up = (y / top.y).max(0.0);
        Knot {
            at: (top * up * up + bend * (7.0 * up).sin()).with_y(y),
            radius: radius * (1.0 - 0.92 * up + (-45.0 * y).exp().min(2.0) * 0.35),
            openness: 0.95 - 0.4 * crate::random::ease(0.0, base + 0.2, y),
        }
    };
    let fine = [-ROOT, 0.0, 0.02, 0.06, 0.15, 0.28, 0.42, 0.6, 0.8, 1.0];
    let heights = if detail.sides > 6 { &fine[..] } else { &[-ROOT, 0.05, 0.4, 1.0] };
    let knots = Vec::from_iter(heights.iter().map(|up| knot(up * top.y)));
    form.add_limb(&knots, detail.sides, bark_of(species));
    (0..6).map(|k| knot(base + 0.05 + (top.y - base - 0.1) * k as f32 / 6.0)).collect()
}

/// From the knot that is nearest, of those that let it rise.
fn limb_to(tip: Vec3, knots: &[Knot], dice: &mut Dice) -> [Knot; 3] {
    let effort = |knot: &&Knot| knot.at.distance(tip) + 0.55 * knot.at.y;
    let from = knots.iter().min_by(|a, b| effort(a).total_cmp(&effort(b))).expect("a trunk");
    let length = from.at.distance(tip);
    let elbow = from.at.midpoint(tip) + length * 0.1 * (dice.direction() - 0.7 * Vec3::Y);
    let radius = from.radius * (0.3 + length).min(0.65);
    [(from.at, 1.0), (elbow, 0.68), (tip, 0.2)].map(|(at, share)| Knot {
        at,
        radius: radius * share,
        openness: 0.58,
    })
}

pub fn spruce(detail: Detail, shape: &mut Dice, fill: &mut Dice) -> Form {
    const BASE: f32 = 0.13;
    let mut form = Form { middle: 0.45, ..Form::default() };
    let (radius, tiers) = (shape.within(0.2, 0.25), shape.within(9.0, 12.0));
    let boughs = 26 + 16 * detail.cards;
    for k in 0..boughs {
        // Boughs come in whorls, and there are more of them where the tree is wide.
        let down = ((k as f32 + 0.3) / boughs as f32).powf(0.68);
        let down = down + 0.7 * ((down * tiers).round() / tiers - down);
        let length = (0.035 + radius * down.powf(0.9)) * fill.within(0.72, 1.12);
        let way = (spiral(k) + Vec3::Y * (0.35 - 0.95 * down.sqrt() + fill.within(-0.1, 0.1)))
            .normalize();
        let width = length * 2.6 / (boughs as f32).sqrt() + 0.008;
        let card = Card {
            centre: Vec3::Y * (0.95 - (0.88 - BASE) * down) + way * 0.55 * length,
            normal: spiral(k) + 0.75 * Vec3::Y,
            up: way,
            half_size: Vec2::new(width * 1.25, 0.62 * length),
            openness: (1.0 - 0.25 * down) * fill.within(0.9, 1.05),
            sheet: Sheet::Frond,
        };
        form.add_card(card, fill);
    }
    // The leader, and the dark heart that the boughs are seen against.
    for (y, half_size, openness) in [
        (0.94, [0.02, 0.07], 1.0),
        (0.76, [0.05, 0.16], 0.68),
        (0.55, [0.09, 0.2], 0.58),
        (0.36, [0.13, 0.2], 0.5),
    ] {
        let (centre, half_size) = (Vec3::Y * y, half_size.into());
        let card =
            Card { centre, normal: Vec3::Y, up: Vec3::Y, half_size, openness, sheet: Sheet::Frond };
        form.add_card(card, fill);
    }
    add_trunk(&mut form, Species::Spruce, BASE, Vec3::Y * 0.9, detail, shape);
    form
}
