//! One thing that grows, or lies, at a site.

use super::Site;
use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Species {
    Oak,
    Beech,
    Birch,
    Poplar,
    Spruce,
    Pine,
    Bush,
    /// A low grey bush of dry ground.
    Scrub,
    Stone,
    Grass,
    Flowers,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plant {
    pub site: Site,
    pub species: Species,
    /// On the untouched ground.
    pub foot: DVec3,
    pub height_m: f32,
    /// From 0 to 1: the canopy's density round it.
    pub crowding: f32,
}

impl Species {
    /// That of a full-grown one.
    pub(super) fn height_m(self) -> f32 {
        match self {
            Self::Oak => 14.0,
            Self::Beech => 17.5,
            Self::Birch => 14.5,
            Self::Poplar => 21.0,
            Self::Spruce => 20.0,
            Self::Pine => 17.0,
            Self::Bush => 2.3,
            Self::Scrub => 1.1,
            Self::Stone => 0.42,
            Self::Grass => 0.34,
            Self::Flowers => 0.4,
        }
    }

    /// The radius of its trunk near the ground, as a share of its height.
    pub fn stoutness(self) -> f32 {
        match self {
            Self::Oak => 0.03,
            Self::Beech => 0.02,
            Self::Birch => 0.012,
            Self::Poplar | Self::Spruce | Self::Pine => 0.015,
            _ => 0.008,
        }
    }
}

impl Plant {
    pub fn trunk_radius_m(&self) -> f64 {
        f64::from(self.species.stoutness() * self.height_m)
    }

    pub(super) fn nearest_on_stem(&self, point: DVec3) -> DVec3 {
        self.foot.with_y(point.y.min(self.foot.y + f64::from(self.height_m)))
    }
}
