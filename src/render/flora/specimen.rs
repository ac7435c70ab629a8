//! One plant as the shaders see it: its form, its size and colours, and its fall.

use super::herbarium::{STUMP, form_of};
use crate::flora::{Fall, Habitat, Plant, Remains, Species};
use crate::random::{self, ease};
use crate::scenario::Soil;
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, IVec3, Vec3, Vec3Swizzles};

/// Feet are placed to this fraction of a metre. `shaders/flora/specimen.wgsl` has the same figure.
const STEPS_PER_METRE: f64 = 64.0;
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
}

pub fn layout(step_mode: wgpu::VertexStepMode) -> wgpu::VertexBufferLayout<'static> {
    const ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![
        4 => Sint32x3, 5 => Float32, 6 => Unorm8x4, 7 => Unorm8x4, 8 => Uint8x4, 9 => Float32x3
    ];
    let array_stride = size_of::<Specimen>() as u64;
    wgpu::VertexBufferLayout { array_stride, step_mode, attributes: &ATTRIBUTES }
}

/// The linear colours of its foliage, where it is darkest and lightest, and of its bark.
fn colors(species: Species) -> [Vec3; 3] {
    let brown = [0.115, 0.092, 0.07];
    match species {
        Species::Oak => [[0.048, 0.088, 0.022], [0.105, 0.135, 0.028], brown],
        Species::Beech => [[0.05, 0.105, 0.026], [0.105, 0.16, 0.032], [0.15, 0.14, 0.115]],
        Species::Birch => [[0.09, 0.15, 0.035], [0.16, 0.19, 0.04], [0.6, 0.58, 0.52]],
        Species::Poplar => [[0.06, 0.115, 0.035], [0.11, 0.155, 0.04], brown],
        Species::Spruce => [[0.028, 0.064, 0.034], [0.052, 0.088, 0.032], brown],
        Species::Pine => [[0.042, 0.082, 0.04], [0.078, 0.11, 0.038], [0.2, 0.115, 0.068]],
        Species::Bush => [[0.05, 0.095, 0.025], [0.125, 0.155, 0.035], brown],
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
    pub fn of(
        plant: &Plant,
        rank: u32,
        fall: Option<&Fall>,
        habitat: &Habitat,
        soil: Soil,
    ) -> Option<Self> {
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
        } else if soil == Soil::Snow {
            leaf = leaf.lerp(Vec3::splat(0.5), 0.06);
        }
        let (mut form, mut height_m) = (form_of(plant.species, variant.into()), plant.height_m);
        let (mut foot, mut toppling) = (plant.foot, Vec3::ZERO);
        if let Some(fall) = fall {
            leaf = leaf
                .lerp(WITHERED, ease(0.0, 0.55, fall.scorch))
                .lerp(CHARRED, ease(0.5, 1.1, fall.scorch));
            bark = bark.lerp(CHARRED, 0.9 * fall.scorch);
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
            bark_and_width: pack(bark, share(width)),
            form: form as u8,
            stratum: plant.site.stratum as u8,
            rank: rank as u8,
            turn,
            fall: toppling,
        })
    }

    pub fn foot(&self) -> DVec3 {
        self.foot.as_dvec3() / STEPS_PER_METRE
    }
}
