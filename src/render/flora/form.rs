//! The shape of a plant, one unit tall: solid limbs, and cards of foliage that turn most of the way
//! toward the eye. `shaders/flora/form.wgsl` opens the cards.

use super::foliage::Sheet;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use std::f32::consts::TAU;

/// The two triangles of a quad whose corners are numbered in rows. Both take their flat
/// values from the same corner.
pub const QUAD: [u32; 6] = [0, 1, 3, 0, 3, 2];

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Vertex {
    /// The middle of a card, or of the limb that the vertex is on.
    pub centre: Vec3,
    pub sheet: f32,
    /// For light: that of the crown as a whole, and not of the card.
    pub normal: Vec3,
    /// From 0 to 1: how open it is to the sky.
    pub openness: f32,
    /// From the centre to a solid's vertex, or the unit direction in which a card's picture is up.
    pub arm: Vec3,
    /// 1 for a card, and 0 for a solid.
    pub is_card: f32,
    /// Across and along a card.
    pub corner: Vec2,
    pub uv: Vec2,
}

#[derive(Default)]
pub struct Form {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// The height of the middle of its bulk.
    pub middle: f32,
}

pub struct Card {
    pub centre: Vec3,
    pub normal: Vec3,
    pub up: Vec3,
    pub half_size: Vec2,
    pub openness: f32,
    pub sheet: Sheet,
}

/// A point on a limb's axis.
#[derive(Clone, Copy)]
pub struct Knot {
    pub at: Vec3,
    pub radius: f32,
    pub openness: f32,
}

/// Chance, in the shapes that plants need.
pub struct Dice(pub Pcg64Mcg);

impl Dice {
    pub fn within(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    pub fn level_direction(&mut self) -> Vec3 {
        level(self.within(0.0, TAU))
    }

    pub fn direction(&mut self) -> Vec3 {
        let y = self.within(-1.0, 1.0);
        self.level_direction() * (1.0 - y * y).sqrt() + Vec3::Y * y
    }

    pub fn in_disc(&mut self) -> Vec2 {
        Vec2::from_angle(self.within(0.0, TAU)) * self.within(0.0, 1.0).sqrt()
    }
}

pub fn level(angle_rad: f32) -> Vec3 {
    Vec3::new(angle_rad.cos(), 0.0, -angle_rad.sin())
}

/// The `k`th of some level directions, of which any few in a row are well apart, as leaves are.
pub fn spiral(k: usize) -> Vec3 {
    const GOLDEN_RAD: f32 = 2.399_963;
    level(GOLDEN_RAD * k as f32)
}

impl Form {
    /// Joins vertices that come in rows of `columns`.
    pub fn add_grid(&mut self, columns: usize, vertices: impl IntoIterator<Item = Vertex>) {
        let first = self.vertices.len();
        self.vertices.extend(vertices);
        let corners = (first..self.vertices.len() - columns)
            .filter(|k| !(k - first + 1).is_multiple_of(columns));
        for corner in corners {
            self.indices.extend(QUAD.map(|k| corner as u32 + (k & 1) + (k >> 1) * columns as u32));
        }
    }

    pub fn add_card(&mut self, card: Card, dice: &mut Dice) {
        let mirror = Vec2::new(dice.within(-1.0, 1.0).signum(), -1.0);
        let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(Vec2::from);
        self.add_grid(
            2,
            corners.map(|corner| Vertex {
                centre: card.centre,
                sheet: card.sheet.layer(),
                normal: card.normal.normalize(),
                openness: card.openness,
                arm: card.up.normalize(),
                is_card: 1.0,
                corner: corner * card.half_size,
                uv: 0.5 + 0.5 * corner * mirror,
            }),
        );
    }

    pub fn add_limb(&mut self, knots: &[Knot], sides: usize, sheet: Sheet) {
        let way = (knots[knots.len() - 1].at - knots[0].at).normalize();
        let across = way.any_orthonormal_vector();
        let girth = TAU * knots[0].radius;
        let ring = |&Knot { at, radius, openness }: &Knot| {
            (0..=sides).map(move |side| {
                let round = side as f32 / sides as f32;
                let normal = across.rotate_axis(way, TAU * round);
                let uv = Vec2::new(round, 0.6 * (at - knots[0].at).dot(way) / girth);
                let (arm, sheet) = (normal * radius, sheet.layer());
                Vertex { centre: at, sheet, normal, openness, arm, uv, ..Vertex::default() }
            })
        };
        self.add_grid(sides + 1, knots.iter().flat_map(ring));
    }
}
