//! One triangle of a model as a panel: the model's surface on its faces, and masonry between them.

use super::thicken::Blank;
use crate::building::outline::Outline;
use crate::building::panel::{Finish, Panel, Role};
use crate::mesh::Vertex;
use glam::{Affine2, Affine3A, Mat2, U8Vec3, Vec2, Vec3};

/// Roofs and floors are this thick, where the walls are no thinner.
const SLAB_M: f32 = 0.18;
const THINNEST_M: f32 = 0.01;
/// A face whose normal rises more than this is a roof.
const ROOF_RISE: f32 = 0.35;
/// The back of a facet differs from its front by at most this strain, so it never turns over.
const MOST_STRAIN: f32 = 0.7;
/// The ground holds whatever reaches down to this height.
const HELD_M: f32 = 0.15;

/// What a panel that came from a model has besides.
pub struct Facet {
    /// In the building's frame.
    pub corners: [Vertex; 3],
    /// From a point of the outline to the weights of the second and third corners there.
    pub weights_from_outline: Mat2,
    /// From a point of the front to the point of the back that it is joined to.
    pub back_from_front: Affine2,
}

impl Blank {
    /// The panel for a building of this width, whose walls are `wall_m` thick where there is room.
    pub fn panel(&self, width_m: f32, wall_m: f32, finish: Finish) -> Panel {
        let corners = self.corners.map(|it| Vertex { position: it.position * width_m, ..it });
        let ([a, b, c], normal) = (corners.map(|corner| corner.position), self.normal());
        let (x, y) = ((b - a).normalize(), normal.cross(b - a).normalize());
        let flat = |offset: Vec3| Vec2::new(offset.dot(x), offset.dot(y));
        let sides = Mat2::from_cols(Vec2::X * a.distance(b), flat(c - a));
        let weights_from_outline = sides.inverse();

        let (role, usual_m) = if a.y.max(b.y).max(c.y) < HELD_M && normal.y.abs() > ROOF_RISE {
            (Role::Paving, SLAB_M.min(wall_m))
        } else if normal.y > ROOF_RISE {
            (Role::Roof, SLAB_M.min(wall_m))
        } else {
            (Role::Wall, wall_m)
        };
        let [at_a, at_b, at_c] = self.drifts.map(flat);
        let strain_per_m = Mat2::from_cols(at_b - at_a, at_c - at_a) * weights_from_outline;
        let mitred_m =
            MOST_STRAIN / strain_per_m.x_axis.length().hypot(strain_per_m.y_axis.length());
        let thickness_m = usual_m.min(self.room * width_m).min(mitred_m).max(THINNEST_M);
        let drift_m = thickness_m.min(mitred_m);
        let back_from_front =
            Affine2::from_mat2_translation(Mat2::IDENTITY + strain_per_m * drift_m, at_a * drift_m);

        let frame =
            Affine3A::from_cols(x.into(), y.into(), (-normal * thickness_m).into(), a.into());
        let outline = Outline::polygon([Vec2::ZERO, sides.x_axis, sides.y_axis]);
        let facet = Facet { corners, weights_from_outline, back_from_front };
        Panel { facet: Some(Box::new(facet)), ..Panel::new(frame, outline, role, finish) }
    }
}

impl Facet {
    /// The model's surface at a point of the outline.
    pub fn vertex(&self, at: Vec2) -> Vertex {
        let (weights, [a, b, c]) = (self.weights_from_outline * at, self.corners);
        let blend = |of: fn(Vertex) -> Vec3| {
            of(a) + (of(b) - of(a)) * weights.x + (of(c) - of(a)) * weights.y
        };
        Vertex {
            position: blend(|it| it.position),
            normal: blend(|it| it.normal).normalize_or(a.normal),
            uv: blend(|it| it.uv.extend(0.0)).truncate(),
            color: (blend(|it| U8Vec3::from(it.color).as_vec3()) + 0.5).as_u8vec3().into(),
            ..a
        }
    }

    /// The mean area of its sections, over that of its front.
    pub fn taper(&self) -> f32 {
        let strain = self.back_from_front.matrix2 - Mat2::IDENTITY;
        1.0 + (strain.x_axis.x + strain.y_axis.y) / 2.0 + strain.determinant() / 3.0
    }

    /// Whether the ground holds the pentahedron that has these corners on the outline.
    pub fn is_held(&self, corners: [Vec2; 3]) -> bool {
        corners.iter().any(|&at| self.vertex(at).position.y < HELD_M)
    }
}
