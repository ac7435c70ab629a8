//! The signs that show remote entities' forces, in the shapes and colours of military maps. Each
//! is flat, faces the eye, and is lit as level ground is.

use crate::mesh::{Mesh, Vertex};
use crate::model::{Material, Model, Part};
use crate::remote::Force;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

const RIM: f32 = 1.25;
const RIM_COLOR: [u8; 3] = [15; 3];

/// It reaches about 1 from its origin, and faces +z.
pub fn model(force: Force) -> Model {
    let corners = |x: f32, y: f32| {
        vec![Vec2::new(x, -y), Vec2::new(x, y), Vec2::new(-x, y), Vec2::new(-x, -y)]
    };
    let petals = |k: u8| {
        let angle_rad = f32::from(k) * TAU / 16.0;
        Vec2::from_angle(angle_rad) * (0.55 + 0.3 * (2.0 * angle_rad).cos().abs().sqrt())
    };
    let outline = match force {
        Force::Friendly => corners(0.8, 0.52),
        Force::Neutral => corners(0.6, 0.6),
        Force::Opposing => {
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| way * 0.85).into()
        }
        Force::Other => (0..16).map(petals).collect(),
    };
    let mut mesh = Mesh::default();
    for (scale, z, color) in [(1.0, 0.1, force.color()), (RIM, 0.0, RIM_COLOR)] {
        let vertex = |at: &Vec2| Vertex {
            position: (at * scale).extend(z),
            normal: Vec3::Y,
            color,
            ..Vertex::default()
        };
        // A fan from the middle covers the petals too.
        mesh.push_polygon(
            [&Vec2::ZERO].into_iter().chain(&outline).chain(&outline[..1]).map(vertex),
        );
    }
    let materials = vec![Material { two_sided: false, ..Material::default() }];
    Model { parts: vec![Part::new("marker", mesh)], materials, ..Model::default() }
}
