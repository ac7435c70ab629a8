//! What is painted on or pressed in: stars, stencils, seams, rivets and dials. Each is a distance
//! from a shape, negative inside it, on a view of the jeep along one axis.

use crate::finish::{Finish, Spot};
use crate::{driver, kit, raster};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use sandtable::random::ease;
use std::f32::consts::TAU;

const WHITE: Vec3 = vec3(226.0, 224.0, 208.0);
const BLACK: Vec3 = Vec3::splat(22.0);
const WEBBING: Vec3 = vec3(92.0, 92.0, 58.0);
/// About half a texel.
const BLUR_M: f32 = 0.003;

/// The colour of a spot once it is marked. `wear`, from -1 to 1, is where white paint has thinned.
pub fn apply(finish: Finish, spot: &Spot, color: Vec3, wear: f32) -> Vec3 {
    let Spot { at, normal, .. } = *spot;
    let Marks { white, black, groove, raised } = match finish {
        Finish::Body if normal.y > 0.6 => from_above(at),
        Finish::Body if normal.x.abs() > 0.7 => from_the_side(at),
        Finish::Body if normal.z.abs() > 0.7 => from_the_ends(at, normal.z.signum()),
        Finish::Rim => rim(at, normal),
        Finish::Can if normal.z > 0.7 => can(at.xy() - Vec3::from(kit::CAN).xy()),
        Finish::Helmet if normal.z > 0.0 => {
            let bar = slab(at.xy() - vec2(driver::SEAT_X, 1.555), vec2(0.04, 0.008));
            Marks { white: bar, ..NONE }
        }
        Finish::Radio if normal.x > 0.7 => radio_panel(at),
        Finish::Radio => {
            let louvres = slab(vec2(at.x + 0.57, at.y - 1.09), vec2(0.07, 0.05));
            let groove = louvres.max(every(at.y, 0.025) - 0.004).min((at.y - 1.17).abs() - 0.003);
            Marks { groove, raised: every(at.z + 0.14, 0.28) - 0.012, ..NONE }
        }
        Finish::Crate => {
            let planks = every(if normal.y > 0.7 { at.x } else { at.y }, 0.07) - 0.002;
            Marks { black: every(at.z + 0.14, 0.28) - 0.008, groove: planks, ..NONE }
        }
        Finish::Canvas if normal.x.abs() < 0.7 => {
            return color * (0.8 + 0.2 * ease(0.0, 0.025, every(at.x, 0.132)));
        }
        Finish::Jacket => return color.lerp(WEBBING, inside(driver::webbing(at))),
        Finish::Skin => return color * (1.0 - 0.68 * inside(driver::hair_and_eyes(at))),
        Finish::Blanket => return color * (1.0 - 0.5 * inside(every(at.x, 0.5) - 0.018)),
        _ => NONE,
    };
    let color = color.lerp(WHITE, inside(white) * (0.95 - 0.6 * ease(0.25, 0.7, wear)));
    color.lerp(BLACK, inside(black)) * (1.0 - 0.45 * inside(groove) + 0.3 * inside(raised))
}

struct Marks {
    white: f32,
    black: f32,
    groove: f32,
    raised: f32,
}

const NONE: Marks = Marks { white: 1.0, black: 1.0, groove: 1.0, raised: 1.0 };

fn from_above(at: Vec3) -> Marks {
    if at.y < 0.7 {
        return Marks { groove: every(at.x, 0.11) - 0.006, ..NONE };
    }
    let from_star = vec2(at.x, -0.93 - at.z);
    let ring = (from_star.length() - 0.285).abs() - 0.02;
    let ring = ring.max(0.02 - fold(from_star, 5.0).x);
    let hinge = (at.z + 0.55).abs() - 0.005;
    Marks { white: star(from_star, 0.255).min(ring), groove: hinge, ..NONE }
}

fn from_the_side(at: Vec3) -> Marks {
    // `along` runs to the right as the reader sees it, on either side.
    let view = |z: f32, y: f32| vec2((z - at.z) * at.x.signum(), at.y - y);
    let number = stencil("USA 20458", view(-0.95, 0.995), 0.07);
    if at.z < -0.5 {
        let seams = ((at.z + 0.55).abs() - 0.005).min((at.y - 0.935).abs() - 0.004);
        return Marks { white: number, groove: seams, ..NONE };
    }
    let outside = at.x.abs() > 0.705;
    Marks {
        white: if outside { star(view(0.545, 0.86), 0.115) } else { 1.0 },
        groove: (at.z + 0.3).abs() - 0.003,
        raised: vec2(at.z + 0.275, every(at.y, 0.07)).length() - 0.007,
        ..NONE
    }
}

fn from_the_ends(at: Vec3, facing_z: f32) -> Marks {
    let view = |x: f32, y: f32| vec2((at.x - x) * facing_z, at.y - y);
    if (-0.3..0.0).contains(&at.z) {
        let dials = [(0.0, 0.05), (-0.13, 0.03), (0.13, 0.03), (-0.22, 0.03), (0.22, 0.03)];
        let dial = dials.map(|(x, radius)| view(x, 1.0).length() - radius);
        let dial = dial.into_iter().fold(1.0, f32::min);
        let locker = slab(view(0.48, 0.99), vec2(0.14, 0.055)).abs() - 0.003;
        return Marks { white: dial - 0.007, black: dial, groove: locker, ..NONE };
    }
    let (y, height) = if facing_z > 0.0 { (0.5, 0.068) } else { (0.52, 0.06) };
    let unit = stencil("82-A", view(-0.47 * facing_z, y), height);
    let vehicle = stencil("HQ-5", view(0.47 * facing_z, y), height);
    let badge = if facing_z > 0.0 { 1.0 } else { star(view(0.0, y - 0.003), 0.045) };
    let outside = at.z * facing_z > 1.5;
    let rivets = vec2(every(at.x, 0.09), at.y - 0.965).length() - 0.007;
    if outside {
        Marks { white: unit.min(vehicle).min(badge), raised: rivets, ..NONE }
    } else {
        NONE
    }
}

/// The bolts that clamp a rim's halves, and its nuts. The spare is the wheel that faces back.
fn rim(at: Vec3, normal: Vec3) -> Marks {
    let at = if at.z > 1.0 { at.xy() - Vec3::from(kit::SPARE).xy() } else { at.zy() };
    let round = |count: f32, radius: f32| fold(at, count).distance(vec2(0.0, radius));
    let heads = (round(8.0, 0.165) - 0.011).min(round(5.0, 0.088) - 0.012);
    let groove = (heads - 0.008).max(-heads);
    if normal.y.abs() > 0.8 { NONE } else { Marks { raised: heads, groove, ..NONE } }
}

fn radio_panel(at: Vec3) -> Marks {
    let knobs = vec2(every(at.z, 0.07), at.y - 1.04).length() - 0.016;
    let meter = slab(vec2(at.z - 0.9, at.y - 1.13), vec2(0.045, 0.025));
    let speaker = vec2(at.z - 1.1, at.y - 1.13).length() - 0.045;
    Marks { white: meter, black: knobs.min(speaker), groove: meter.abs() - 0.005, ..NONE }
}

/// The cross pressed into a jerrycan's side.
fn can(at: Vec2) -> Marks {
    let rib = |at: Vec2| {
        let arm = raster::to_segment(
            [vec3(0.04, 0.055, 0.0), vec3(0.11, 0.15, 0.0)],
            at.abs().extend(0.0),
        );
        arm.1.min(slab(at, vec2(0.04, 0.055)).abs()) - 0.008
    };
    Marks { groove: rib(at), raised: rib(at + vec2(0.0, 0.012)).max(-rib(at)), ..NONE }
}

fn inside(distance_m: f32) -> f32 {
    ease(BLUR_M, -BLUR_M, distance_m)
}

/// The distance to the nearest of marks that are `spacing` apart, and lie either side of zero.
fn every(at: f32, spacing: f32) -> f32 {
    (at.rem_euclid(spacing) - spacing / 2.0).abs()
}

fn slab(at: Vec2, half: Vec2) -> f32 {
    (at.abs() - half).max_element()
}

/// Turns and mirrors a point to lie just right of the upright one of `count` spokes.
fn fold(at: Vec2, count: f32) -> Vec2 {
    let angle = every(at.x.atan2(at.y) + TAU / count / 2.0, TAU / count);
    vec2(angle.sin(), angle.cos()) * at.length()
}

fn star(at: Vec2, radius: f32) -> f32 {
    (fold(at, 5.0) - vec2(0.0, radius)).dot(Vec2::from_angle(18_f32.to_radians()))
}

/// Text centred on the origin.
fn stencil(text: &str, at: Vec2, height: f32) -> f32 {
    const ADVANCE: f32 = 5.6;
    let unit = height / 6.0;
    let at = at / unit + vec2(text.len() as f32 * ADVANCE / 2.0, 3.0);
    let index = (at.x / ADVANCE).floor();
    let Some(letter) = text.chars().nth(index as usize).filter(|_| index >= 0.0) else {
        return 1.0;
    };
    let at = vec3(at.x - index * ADVANCE - 1.3, at.y, 0.0);
    let point = |&pair: &u8| vec3(f32::from(pair / 10), f32::from(pair % 10), 0.0);
    let segments = stroke(letter).array_windows().map(|ends: &[u8; 2]| ends.each_ref().map(point));
    (segments.map(|ends| raster::to_segment(ends, at).1).fold(99.0, f32::min) - 0.55) * unit
}

/// A letter as one line. Each point's tens are its x, from 0 to 3, and its units its y, to 6.
fn stroke(letter: char) -> &'static [u8] {
    match letter {
        'A' => &[0, 4, 16, 26, 34, 30, 32, 2],
        'H' => &[0, 6, 3, 33, 36, 30],
        'Q' => &[20, 10, 1, 5, 16, 26, 35, 31, 20, 30, 22],
        'S' => &[1, 10, 20, 31, 32, 23, 13, 4, 5, 16, 26, 35],
        'U' => &[6, 1, 10, 20, 31, 36],
        '0' => &[10, 1, 5, 16, 26, 35, 31, 20, 10],
        '2' => &[5, 16, 26, 35, 34, 1, 0, 30],
        '4' => &[20, 26, 2, 32],
        '5' => &[36, 6, 3, 24, 33, 31, 20, 10, 1],
        '8' => &[13, 4, 5, 16, 26, 35, 34, 23, 13, 2, 1, 10, 20, 31, 32, 23],
        '-' => &[3, 33],
        _ => &[],
    }
}
