//! A colour picture draped over the map. It keeps its own pixels and its own projection: a coarse
//! net of exactly projected points says where the world falls on it.

mod net;
mod pyramid;

pub(super) use net::Underlay;

use super::Grid;
use super::file::{self, ElevationFault};
use glam::{DVec2, UVec2};
use image::{ImageBuffer, Rgba, RgbaImage};
use net::Net;
use pyramid::Pyramid;
use std::fmt;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[error("cannot use {} as imagery: {fault}", path.display())]
pub struct ImageryError {
    pub path: PathBuf,
    pub fault: ElevationFault,
}

pub struct Imagery {
    pyramid: Pyramid,
    net: Net,
    texel_m: f64,
}

impl Imagery {
    pub(super) fn drape(path: &Path, grid: &Grid, under: &Underlay) -> Result<Self, ImageryError> {
        let drape = || {
            let (frame, pixels) = file::read_picture(path)?;
            let net = Net::between(grid, under, &frame)?;
            Ok(Self { texel_m: net.texel_m(), net, pyramid: Pyramid::new(frame.size, pixels) })
        };
        drape().map_err(|fault| ImageryError { path: path.into(), fault })
    }

    /// From its [`Self::picture`] and its [`Self::knots`].
    pub fn restored(picture: RgbaImage, knots: &[DVec2], grid: &Grid) -> Option<Self> {
        let (size, net) =
            (UVec2::from(picture.dimensions()).as_ivec2(), Net::of_knots(knots, grid)?);
        let pixels = picture.as_raw().as_chunks().0.to_vec();
        Some(Self { texel_m: net.texel_m(), net, pyramid: Pyramid::new(size, pixels) })
    }

    pub fn picture(&self) -> ImageBuffer<Rgba<u8>, &[u8]> {
        self.pyramid.base()
    }

    /// The pixel at each knot of a net over the map, in rows.
    pub fn knots(&self) -> &[DVec2] {
        &self.net.knots
    }

    /// The sRGB colour at the world's x and z, averaged over about `footprint_m`. None where the
    /// picture does not reach or is transparent.
    #[inline]
    pub fn color(&self, xz: DVec2, footprint_m: f64) -> Option<[u8; 3]> {
        self.pyramid.color(self.net.pixel_at(xz), (footprint_m / self.texel_m) as f32)
    }

    /// The side of one of the picture's pixels on the ground.
    pub fn texel_m(&self) -> f64 {
        self.texel_m
    }
}

impl fmt::Debug for Imagery {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Imagery").field("texel_m", &self.texel_m).finish_non_exhaustive()
    }
}
