//! A panel is an outline with a thickness: a wall, a floor, a slope of roof, a door, a sill.
//! Every building is a set of panels that touch and do not overlap.

use super::cut::{Cut, Grain, Triangle, area};
use super::mould::Facet;
use super::outline::Outline;
use super::texture::Texture;
use crate::physics::Bounds;
use crate::scenario::Material;
use glam::{Affine3A, Vec2, Vec3};
use std::sync::OnceLock;

/// An undamaged outer panel has vertices this far apart, to carry its weathering.
const WEATHERING_M: f32 = 1.5;

/// What a panel does for the building.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Its lower edge is anchored in the ground.
    Footing,
    /// The ground floor, anchored all over.
    Paving,
    Wall,
    Partition,
    Floor,
    Roof,
    /// It is stuck to a wall by its back.
    Trim,
    /// A window or a door.
    Joinery,
}

/// What a panel is made of, as far as blasts and loads can tell.
#[derive(Clone, Copy)]
pub struct Fabric {
    pub density_kg_m3: f32,
    /// One kilogram of TNT breaks it from this far away.
    pub breach_m: f32,
    /// How much further from its supports it can hang than it was built to.
    pub overhang_m: f32,
    /// The size of its pentahedra, in fragment sizes.
    pub grain: f32,
}

impl Role {
    /// Whether other panels can rest on it.
    pub fn bears(self) -> bool {
        !matches!(self, Self::Trim | Self::Joinery)
    }

    /// Whether it is out of sight from outside an intact building.
    pub fn is_indoors(self) -> bool {
        matches!(self, Self::Paving | Self::Partition | Self::Floor)
    }

    pub fn weathers(self) -> bool {
        matches!(self, Self::Wall | Self::Roof)
    }

    /// Whether it spans between supports, so that rubble on it bends it.
    pub fn spans(self) -> bool {
        matches!(self, Self::Floor | Self::Roof)
    }

    pub fn fabric(self, material: Material, thickness_m: f32) -> Fabric {
        let (masonry_kg_m3, breach_m, overhang_m) = match material {
            Material::Brick => (1900.0, 1.05, 1.5),
            Material::Stone => (2400.0, 1.1, 1.4),
            Material::Concrete => (2400.0, 0.85, 2.4),
        };
        // The figures above are for a wall a brick and a half thick.
        let breach_m = breach_m * (0.35 / thickness_m).powf(0.3);
        let (density_kg_m3, breach_m, overhang_m, grain) = match self {
            Self::Footing => (masonry_kg_m3, 0.5 * breach_m, overhang_m, 1.0),
            Self::Paving => (masonry_kg_m3, 0.3 * breach_m, 0.5, 1.3),
            Self::Wall => (masonry_kg_m3, breach_m, overhang_m, 0.85),
            Self::Partition => (masonry_kg_m3, breach_m, 0.7 * overhang_m, 1.0),
            Self::Floor => (1200.0, 1.1 * breach_m, 0.9 * overhang_m, 1.25),
            Self::Roof => (900.0, 1.15 * breach_m, 0.8 * overhang_m, 1.1),
            Self::Trim => (masonry_kg_m3, 1.0, 0.8, 1.5),
            Self::Joinery => (700.0, 4.0, 1.0, 1.3),
        };
        Fabric { density_kg_m3, breach_m, overhang_m, grain }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Skin {
    pub texture: Texture,
    /// sRGB, from 0 to 1.
    pub tint: Vec3,
}

/// The skins of a panel's faces.
#[derive(Clone, Copy, Debug)]
pub struct Finish {
    pub front: Skin,
    pub back: Skin,
    pub rim: Skin,
    /// What shows where it breaks.
    pub core: Skin,
}

impl Finish {
    pub fn all_over(skin: Skin, core: Skin) -> Self {
        Self { front: skin, back: skin, rim: skin, core }
    }
}

/// In its own frame x and y are the outline's, in metres, and z runs from 0 on the front face to 1
/// on the back.
pub struct Panel {
    pub building_from_panel: Affine3A,
    pub panel_from_building: Affine3A,
    pub outline: Outline,
    /// The box around it, in its own frame.
    pub extent: Bounds,
    /// Out of the front face.
    pub normal: Vec3,
    pub thickness_m: f32,
    pub role: Role,
    pub finish: Finish,
    /// If it came from a model, whose surface its faces then wear.
    pub facet: Option<Box<Facet>>,
    pub(super) plain: OnceLock<Cut>,
}

impl Panel {
    pub fn new(
        building_from_panel: Affine3A,
        outline: Outline,
        role: Role,
        finish: Finish,
    ) -> Self {
        let axes = building_from_panel.matrix3;
        let normal = axes.x_axis.cross(axes.y_axis);
        let [min, max] = outline.extent();
        Self {
            building_from_panel,
            panel_from_building: building_from_panel.inverse(),
            outline,
            extent: Bounds::around([min.extend(0.0), max.extend(1.0)]),
            normal: normal.into(),
            thickness_m: -axes.z_axis.dot(normal),
            role,
            finish,
            facet: None,
            plain: OnceLock::new(),
        }
    }

    /// A point of the outline's plane, `depth` of the way to the back, in the building's frame.
    #[inline]
    pub fn point(&self, at: Vec2, depth: f32) -> Vec3 {
        self.building_from_panel.transform_point3(at.extend(depth))
    }

    /// How far a point at this depth lies outside the nearer face.
    #[inline]
    pub fn off_face_m(&self, depth: f32) -> f32 {
        ((depth - 0.5).abs() - 0.5) * self.thickness_m
    }

    /// The box around it, in the building's frame.
    pub fn bounds(&self) -> Bounds {
        self.extent.transformed(&self.building_from_panel)
    }

    pub fn cut(&self, grain: Grain) -> Cut {
        match &self.facet {
            None => Cut::slanted(&self.outline, grain),
            Some(facet) => Cut::mitred(&self.outline, grain, facet.back_from_front),
        }
    }

    /// The few triangles by which it is drawn while it is whole.
    pub fn whole(&self) -> &Cut {
        let spacing_m = if self.role.weathers() { WEATHERING_M } else { f32::INFINITY };
        self.plain.get_or_init(|| self.cut(Grain { spacing_m, disorder: 0.0, seed: 0 }))
    }

    pub fn volume_m3(&self) -> f64 {
        let taper = self.facet.as_ref().map_or(1.0, |facet| facet.taper());
        self.outline.area() * f64::from(self.thickness_m * taper)
    }

    /// The volume of the pentahedron behind one triangle of its cut.
    pub fn volume_behind_m3(&self, cut: &Cut, triangle: &Triangle) -> f32 {
        self.thickness_m
            * match &self.facet {
                None => cut.mean_area(triangle),
                Some(facet) => area(cut.corners(triangle, 0.0)) * facet.taper(),
            }
    }
}
