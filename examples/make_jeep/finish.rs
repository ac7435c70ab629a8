//! What each surface is made of, and how a season in the field has left it: faded, chipped at the
//! edges, streaked by rain, dusty from the ground up, and dark in its nooks.

use crate::{markings, wheel};
use glam::{DVec2, Vec3, Vec3Swizzles, vec3};
use image::Rgb;
use sandtable::random::{self, ease};

/// The file's materials, which differ only in their shine.
pub const GLOSS_PERCENTS: [(&str, usize); 3] = [("matt", 2), ("paint", 16), ("glass", 85)];

const DUST: Vec3 = vec3(158.0, 140.0, 108.0);
const MUD: Vec3 = vec3(104.0, 88.0, 66.0);
const RUST: Vec3 = vec3(74.0, 52.0, 36.0);

#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    /// The panels that carry markings.
    Body,
    /// The same paint, on fittings.
    Olive,
    Rim,
    Can,
    Radio,
    Helmet,
    Chassis,
    Steel,
    Black,
    Tyre,
    Canvas,
    Blanket,
    Jacket,
    Trousers,
    Skin,
    Leather,
    Wood,
    Crate,
    Mirror,
    Lens,
    RedLens,
}

/// A point of a surface.
pub struct Spot {
    pub at: Vec3,
    pub normal: Vec3,
    /// The distance to the nearest sharp edge.
    pub edge_m: f32,
    /// How much of the sky it sees, from 0 to 1.
    pub openness: f32,
}

impl Finish {
    /// Its colour when new, in sRGB, how readily it chips, and how much dirt it holds.
    fn traits(self) -> ([u8; 3], f32, f32) {
        match self {
            Self::Body | Self::Olive => ([101, 104, 66], 1.0, 1.0),
            Self::Rim => ([101, 104, 66], 0.8, 0.7),
            Self::Can => ([122, 114, 76], 1.0, 0.7),
            Self::Radio => ([70, 74, 54], 0.8, 0.4),
            Self::Helmet => ([78, 86, 56], 0.0, 0.3),
            Self::Chassis => ([54, 55, 42], 0.4, 0.55),
            Self::Steel => ([78, 78, 76], 0.8, 0.5),
            Self::Black => ([26, 26, 25], 0.0, 0.15),
            Self::Tyre => ([58, 56, 53], 0.0, 0.7),
            Self::Canvas => ([136, 124, 86], 0.0, 0.5),
            Self::Blanket => ([104, 92, 64], 0.0, 0.4),
            Self::Jacket => ([142, 128, 88], 0.0, 0.2),
            Self::Trousers => ([98, 84, 56], 0.0, 0.3),
            Self::Skin => ([204, 152, 120], 0.0, 0.0),
            Self::Leather => ([78, 52, 34], 0.0, 0.3),
            Self::Wood | Self::Crate => ([136, 110, 76], 0.5, 0.5),
            Self::Mirror => ([120, 138, 152], 0.0, 0.1),
            Self::Lens => ([226, 230, 222], 0.0, 0.1),
            Self::RedLens => ([196, 30, 22], 0.0, 0.1),
        }
    }

    /// An index into [`GLOSS_PERCENTS`].
    pub fn gloss(self) -> usize {
        match self {
            Self::Mirror | Self::Lens | Self::RedLens => 2,
            Self::Helmet | Self::Black => 1,
            _ => usize::from(self.traits().1 >= 0.8),
        }
    }

    /// Whether it is on a wheel, where no side stays up.
    pub fn turns(self) -> bool {
        matches!(self, Self::Tyre | Self::Rim)
    }

    fn is_cloth(self) -> bool {
        matches!(self, Self::Canvas | Self::Blanket | Self::Jacket | Self::Trousers)
    }
}

impl Spot {
    /// Noise from -1 to 1 over the surface, with this many features a metre along each axis.
    fn noise(&self, seed: u64, per_m: Vec3) -> f32 {
        let (at, weights) = ((self.at * per_m).as_dvec3(), self.normal * self.normal);
        let flat = |at: DVec2| random::fractal(seed, at, 3);
        weights.dot(vec3(flat(at.zy()), flat(at.xz()), flat(at.xy()))) / weights.length()
    }

    fn grain(&self, seed: u64, per_m: f32) -> f32 {
        self.noise(seed, Vec3::splat(per_m))
    }

    /// How near it is to what the tyres throw up, from 0 to 1.
    fn spray(&self) -> f32 {
        let behind_hub = |z: f32| self.at.zy().distance(wheel::HUB.zy().with_x(z + 0.15));
        let arches = ease(0.85, 0.4, behind_hub(wheel::HUB.z).min(behind_hub(-wheel::HUB.z)));
        ease(1.0, 0.42, self.at.y).max(0.7 * arches * ease(0.45, 0.7, self.at.x.abs()))
    }
}

pub fn color(finish: Finish, spot: &Spot) -> Rgb<u8> {
    let (new, chipping, dirt) = finish.traits();
    let mut color =
        markings::apply(finish, spot, Vec3::from(new.map(f32::from)), spot.grain(1, 30.0));
    color *= 1.0 + 0.09 * spot.grain(2, 3.0) + 0.04 * spot.grain(3, 22.0);
    if matches!(finish, Finish::Wood | Finish::Crate) {
        color *= 1.0 + 0.2 * spot.noise(17, vec3(50.0, 50.0, 3.0));
    }
    if finish.is_cloth() {
        color *= 1.0 + 0.2 * spot.noise(4, vec3(7.0, 20.0, 12.0));
    }

    let rubbed = ease(0.014, 0.002, spot.edge_m) * chipping;
    color *= 1.0 + rubbed * (0.3 + 0.2 * spot.grain(5, 9.0));
    let chips =
        spot.grain(6, 38.0) + 0.6 * spot.grain(7, 5.0) + 0.5 * ease(0.035, 0.0, spot.edge_m);
    color = color.lerp(RUST, 0.8 * chipping * ease(0.8, 0.95, chips));

    let (dust, mud) = if finish.turns() { wheel_dirt(spot) } else { body_dirt(spot) };
    color = color.lerp(DUST, (dust * dirt).clamp(0.0, 0.8)).lerp(MUD, mud * dirt);

    // Light is linear, and sRGB is about its square root.
    color *= (0.07 + 0.93 * (spot.openness * 1.1).min(1.0)).sqrt();
    Rgb(color.to_array().map(|channel| channel as u8))
}

/// How thickly dust and mud lie on the body, from 0 to 1.
fn body_dirt(spot: &Spot) -> (f32, f32) {
    let (spray, upward) = (spot.spray(), spot.normal.y.max(0.0));
    let streaks = spot.noise(8, vec3(26.0, 1.6, 26.0)) * (1.0 - upward);
    let settled = upward * (0.1 + 0.14 * spot.grain(9, 4.0) + 0.2 * (1.0 - spot.openness));
    let dust = settled + spray * (0.42 + 0.22 * spot.grain(10, 6.0)) + 0.03 + 0.08 * streaks;
    let splashes = spot.grain(11, 26.0) + 0.6 * spot.grain(12, 4.0) + spray;
    (dust, 0.5 * ease(1.05, 1.45, splashes))
}

/// The same on a wheel. Patches of it show the wheel turning at any speed.
fn wheel_dirt(spot: &Spot) -> (f32, f32) {
    let packed = ease(0.95, 0.55, spot.openness);
    let dust = 0.16 + 0.45 * packed + 0.35 * spot.grain(13, 3.5) + 0.12 * spot.grain(14, 25.0);
    (dust, 0.8 * ease(0.15, 0.5, spot.grain(15, 2.5) + 0.4 * spot.grain(16, 18.0)))
}
