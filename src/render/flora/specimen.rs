//! One plant as the shaders see it: its form, its size and colours, and its fall.

use super::field::Ranges;
use super::meshes::{BARE_TREE, STUMP, form_of};
use crate::flora::{Fall, Habitat, Plant, Remains, Species};
use crate::random::{self, ease};
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, IVec3, Vec2, Vec3, Vec3Swizzles};

/// Feet are placed to this fraction of a metre. `shaders/flora/specimen.wgsl` has the same figure.
const STEPS_PER_METRE: f64 = 64.0;
/// A plant that is scorched more than this has lost its leaves.
const STRIPPED: f32 = 0.4;
const CHARRED: Vec3 = Vec3::new(0.022, 0.018, 0.015);
const WITHERED: Vec3 = Vec3::new(0.085, 0.058, 0.025);
const PETALS: [[f32; 3]; 4] =
    [[0.7, 0.7, 0.62], [0.7, 0.52, 0.04], [0.7, 0.52, 0.04], [0.3, 0.2, 0.55]];

/// `shaders/flora/specimen.wgsl` describes the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Specimen {
    foot: IVec3,
    pub height_m: f32,
    leaf_and_crowding: [u8; 4],
    bark_and_width: [u8; 4],
    pub form: u8,
    stratum: u8,
    rank: u8,
    turn: u8,
    fall: Vec3,
    pub shown_m: Vec2,
}

pub fn layout(step_mode: wgpu::VertexStepMode) -> wgpu::VertexBufferLayout<'static> {
    const ATTRIBUTES: [wgpu::VertexAttribute; 7] = wgpu::vertex_attr_array![
        4 => Sint32x3, 5 => Float32, 6 => Unorm8x4, 7 => Unorm8x4, 8 => Uint8x4, 9 => Float32x3,
        10 => Float32x2
    ];
    let array_stride = size_of::<Specimen>() as u64;
    wgpu::VertexBufferLayout { array_stride, step_mode, attributes: &ATTRIBUTES }
}

/// The linear colours of its foliage, where it is darkest and lightest, and of its bark.
fn colors(species: Species) -> [Vec3; 3] {
    let brown = [0.13, 0.105, 0.062];
    match species {
        Species::Oak => [[0.05, 0.082, 0.022], [0.098, 0.12, 0.028], brown],
        Species::Beech => [[0.055, 0.098, 0.026], [0.1, 0.138, 0.032], [0.18, 0.16, 0.105]],
        Species::Birch => [[0.088, 0.135, 0.035], [0.14, 0.165, 0.04], [0.6, 0.58, 0.52]],
        Species::Poplar => [[0.06, 0.115, 0.035], [0.11, 0.155, 0.04], brown],
        Species::Spruce => [[0.034, 0.066, 0.028], [0.058, 0.088, 0.028], brown],
        Species::Pine => [[0.045, 0.078, 0.032], [0.075, 0.1, 0.032], [0.18, 0.12, 0.06]],
        Species::Bush => [[0.048, 0.082, 0.024], [0.1, 0.122, 0.032], brown],
        Species::Scrub => [[0.085, 0.115, 0.055], [0.16, 0.16, 0.07], brown],
        Species::Stone => [[0.16, 0.155, 0.14], [0.28, 0.255, 0.21], brown],
        // These tint the ground's colour, which a quarter leaves as it is.
        Species::Grass | Species::Flowers => [[0.225, 0.25, 0.22], [0.3, 0.275, 0.27], brown],
    }
    .map(Vec3::from)
}

/// A colour with a gamma of 2, and a share.
fn pack(color: Vec3, share: f32) -> [u8; 4] {
    (255.0 * color.map(f32::sqrt).extend(share) + 0.5).as_u8vec4().into()
}

impl Specimen {
    /// A plant of a site with this rank. None if nothing is left of it.
    pub fn of(plant: &Plant, rank: u32, fall: Option<&Fall>, habitat: &Habitat) -> Option<Self> {
        let [variant, turn, hue, lightness, width, petal, ..] =
            habitat.look(plant.site).to_le_bytes();
        let share = |byte: u8| f32::from(byte) / 255.0;
        let [dark, light, mut bark] = colors(plant.species);
        // Neighbours are alike in hue, which makes drifts of colour across a wood.
        let drift = random::smooth(0, plant.foot.xz() / 70.0);
        let mut leaf = dark.lerp(light, ease(-0.2, 1.2, share(hue) + 0.35 * drift))
            * (0.85 + 0.3 * share(lightness));
        if plant.species == Species::Flowers {
            let patch = (plant.foot.xz() / 9.0).floor().as_i64vec2();
            let usual = (2.0 + 1.99 * random::white(0, patch.x, patch.y)) as usize;
            bark =
                PETALS[if petal < 50 { usize::from(petal) % PETALS.len() } else { usual }].into();
        }
        let (mut form, mut height_m) = (form_of(plant.species, variant.into()), plant.height_m);
        let (mut foot, mut toppling) = (plant.foot, Vec3::ZERO);
        if let Some(fall) = fall {
            leaf = leaf.lerp(WITHERED, ease(0.0, STRIPPED, fall.scorch));
            bark = bark.lerp(CHARRED, 0.9 * fall.scorch);
            form = if fall.scorch > STRIPPED { BARE_TREE } else { form };
            foot.y = fall.ground_m.into();
            match fall.remains {
                Remains::Lying => {
                    toppling = Vec3::new(fall.toward_rad, fall.tilt_rad, fall.time as f32)
                }
                Remains::Stump => (form, height_m) = (STUMP, 9.0 * plant.trunk_radius_m() as f32),
                Remains::Nothing => return None,
            }
        }
        Some(Self {
            foot: (foot * STEPS_PER_METRE).round().as_ivec3(),
            height_m,
            leaf_and_crowding: pack(leaf, plant.crowding),
            bark_and_width: pack(bark, (0.88 + 0.26 * share(width) - 0.17 * plant.crowding) / 2.0),
            form: form as u8,
            stratum: plant.site.stratum as u8,
            rank: rank as u8,
            turn,
            fall: toppling,
            shown_m: Vec2::new(-1e4, 1e4),
        })
    }

    /// One that is too far off to cover a pixel.
    pub fn unseen() -> Self {
        let foot = IVec3::NEG_Y * (1e6 * STEPS_PER_METRE) as i32;
        Self { foot, height_m: 1.0, form: STUMP as u8, ..Self::zeroed() }
    }

    pub fn is_upright(&self) -> bool {
        self.fall.y == 0.0
    }

    /// Its width and height, as `thinned` in `shaders/flora/quad.wgsl` has them.
    pub fn size_m(&self, distance_m: f32, ranges: &Ranges) -> Vec2 {
        let out_by = distance_m / ranges.thinning_m[self.stratum.into()] as f32;
        let crowding = f32::from(self.leaf_and_crowding[3]) / 255.0;
        let spread = 1.0 + ((1.2 * out_by).max(1.0).sqrt() - 1.0) * crowding;
        let left = (4.0 - 4.0 * out_by / f32::from(1_u8 << self.rank)).min(1.0);
        let width = f32::from(self.bark_and_width[3]) / 127.5;
        self.height_m * left * Vec2::new(width * spread, 0.8 + 0.2 * spread)
    }

    pub fn foot(&self) -> DVec3 {
        self.foot.as_dvec3() / STEPS_PER_METRE
    }
}
