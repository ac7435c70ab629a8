//! The pictures on cards and limbs, painted leaf by leaf. They have no colour: a texel holds the
//! tilt of its leaf across and up the picture, and how light it is, all times its opacity.

use super::form::Dice;
use crate::random;
use glam::{DVec2, Vec2, Vec3};
use image::RgbaImage;

const SIDE: u32 = 256;

/// `shaders/flora/form.wgsl` takes the first two for wood.
#[derive(Clone, Copy, PartialEq)]
pub enum Sheet {
    Bark,
    BirchBark,
    Grain,
    Leaves,
    Hanging,
    Frond,
    Needles,
}

impl Sheet {
    pub fn layer(self) -> f32 {
        f32::from(self as u8)
    }
}

/// In the order of [`Sheet`]. A leaf is `leaf` long, where a picture runs from -1 to 1.
pub fn sheets(leaf: f32) -> [RgbaImage; 7] {
    [bark(), birch_bark(), grain(), leaves(leaf), hanging(0.8 * leaf), frond(leaf), needles(leaf)]
}

fn texel(tilt: Vec2, light: f32) -> image::Rgba<u8> {
    let texel = (0.5 + 0.5 * tilt).extend(light).clamp(Vec3::ZERO, Vec3::ONE).extend(1.0);
    (255.0 * texel).as_u8vec4().to_array().into()
}

/// A picture that repeats. `light` is given a noise, for so many features across and up it.
fn surface(light: impl Fn(&dyn Fn([u32; 2]) -> f32) -> f32) -> RgbaImage {
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let at = DVec2::new(x.into(), y.into()) / f64::from(SIDE);
        let noise = |period: [u32; 2]| {
            random::periodic(period[0].into(), at * DVec2::from(period.map(f64::from)), period)
        };
        texel(Vec2::ZERO, light(&noise))
    })
}

fn bark() -> RgbaImage {
    surface(|noise| {
        let furrow = (noise([32, 4]) + 0.4 * noise([64, 32])).abs().min(0.5);
        0.58 + 0.6 * furrow + 0.1 * noise([4, 4])
    })
}

fn birch_bark() -> RgbaImage {
    surface(|noise| {
        let scar = random::ease(0.45, 0.7, 0.7 * noise([4, 16]) + 0.5 * noise([16, 64]));
        0.93 + 0.07 * noise([8, 128]) - 0.62 * scar
    })
}

fn grain() -> RgbaImage {
    surface(|noise| 0.86 + 0.08 * noise([8, 8]) + 0.07 * noise([32, 32]) + 0.05 * noise([128, 128]))
}

struct Painter {
    picture: RgbaImage,
    dice: Dice,
}

impl Painter {
    fn new(sheet: Sheet) -> Self {
        let dice = Dice(random::keyed(0, "foliage", sheet as u64));
        Self { picture: RgbaImage::new(SIDE, SIDE), dice }
    }

    /// A shape that is pointed at both ends. What would cross the picture's edge is left out.
    fn leaf(&mut self, from: Vec2, span: Vec2, half_width: f32, tilt: Vec2, light: f32) {
        let pixel = |at: Vec2| (0.5 + Vec2::new(0.5, -0.5) * at) * SIDE as f32;
        if from.abs().max((from + span).abs()).max_element() + half_width > 0.98 {
            return;
        }
        let (start, end) = (pixel(from), pixel(from + span));
        let half_px = (0.5 * half_width * SIDE as f32).max(0.7);
        let [first, last] =
            [start.min(end) - half_px, start.max(end) + half_px].map(|it| it.as_uvec2());
        let (way, length_px) = (end - start).normalize_and_length();
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let offset = Vec2::new(x as f32, y as f32) + 0.5 - start;
                let (along, across) = (offset.dot(way) / length_px, offset.perp_dot(way) / half_px);
                if across.abs() < 4.0 * along * (1.0 - along) {
                    self.picture.put_pixel(x, y, texel(tilt, light + 0.04 * across.signum()));
                }
            }
        }
    }

    /// A rounded bunch of leaves that point along `drift` or outward, the last on top and lightest.
    fn bunch(&mut self, centre: Vec2, radii: Vec2, leaf: Vec2, drift: Vec2, light: f32) {
        let count = (3.6 * radii.element_product() / leaf.element_product()).ceil();
        for k in 0..count as u32 {
            let within = self.dice.in_disc();
            let way = (within + drift + 0.8 * self.dice.in_disc()).normalize_or(Vec2::Y);
            let tilt = 0.5 * within + 0.65 * self.dice.in_disc();
            let light = light * (0.62 + 0.36 * k as f32 / count + 0.1 * within.y);
            let span = way * leaf.x * self.dice.within(0.75, 1.2);
            self.leaf(centre + within * radii - 0.3 * span, span, leaf.y, tilt, light);
        }
    }
}

/// Sprays that fan out from the middle, with sky between them. Small leaves make more sprays.
fn leaves(leaf: f32) -> RgbaImage {
    let (mut painter, sprays) = (Painter::new(Sheet::Leaves), (0.42 / (leaf * leaf)) as u32);
    for k in 0..sprays {
        let outness = (1.0 - k as f32 / sprays as f32).sqrt() * painter.dice.within(0.62, 0.84);
        let centre = Vec2::from_angle(2.4 * k as f32) * outness;
        let radii = Vec2::new(1.25, 0.8) * leaf * painter.dice.within(0.7, 1.45);
        let light = painter.dice.within(0.82, 1.08) + 0.1 * centre.y;
        painter.leaf(0.3 * centre, 0.8 * centre, 0.006, Vec2::ZERO, 0.45);
        painter.bunch(centre, radii, Vec2::new(leaf, 0.29 * leaf), 0.6 * centre, light);
    }
    painter.picture
}

fn hanging(leaf: f32) -> RgbaImage {
    let mut painter = Painter::new(Sheet::Hanging);
    for _ in 0..30 {
        let centre = painter.dice.in_disc() * Vec2::new(0.8, 0.66);
        let radii = Vec2::new(0.07, painter.dice.within(0.14, 0.3));
        let light = painter.dice.within(0.92, 1.12);
        painter.bunch(centre, radii, Vec2::new(leaf, 0.33 * leaf), Vec2::NEG_Y, light);
    }
    painter.picture
}

/// A spruce's bough, whose tip is at the top.
fn frond(leaf: f32) -> RgbaImage {
    const TWIGS: u32 = 30;
    let mut painter = Painter::new(Sheet::Frond);
    for k in 0..=TWIGS {
        let (along, side) = (k as f32 / TWIGS as f32, if k % 2 == 0 { 1.0 } else { -1.0 });
        let length = (0.2 + 2.6 * along.sqrt() * (1.0 - along)) * painter.dice.within(0.65, 0.95);
        let way = Vec2::new(side * (1.0 - along.powi(6)), 0.6).normalize();
        let (from, light) = (Vec2::Y * (1.62 * along - 0.9), painter.dice.within(0.62, 0.78));
        let tilt = 0.35 * way + 0.3 * painter.dice.in_disc();
        painter.leaf(from, way * length, 0.045, tilt, 0.85 * light);
        for _ in 0..(6.0 * length / leaf) as u32 {
            let out = painter.dice.within(0.0, 1.0);
            let shoot = Vec2::from_angle(painter.dice.within(-0.9, 0.9)).rotate(way);
            let (at, span) = (from + way * length * out, shoot * (0.08 + 0.6 * leaf));
            painter.leaf(at, span, 0.14 * leaf, tilt + 0.3 * shoot, light + 0.26 * out);
        }
    }
    painter.picture
}

/// A pine's brushes of long needles.
fn needles(leaf: f32) -> RgbaImage {
    let mut painter = Painter::new(Sheet::Needles);
    for _ in 0..(6.5 / leaf) as u32 {
        let centre = painter.dice.in_disc() * 0.78;
        let light = painter.dice.within(0.68, 0.88) + 0.1 * centre.y;
        for _ in 0..26 {
            let way = (painter.dice.in_disc() + 0.4 * Vec2::Y).normalize_or(Vec2::Y);
            let span = way * (0.05 + leaf) * painter.dice.within(0.7, 1.1);
            painter.leaf(centre, span, 0.11 * leaf, 0.6 * way, light + 0.12 * way.y);
        }
    }
    painter.picture
}
