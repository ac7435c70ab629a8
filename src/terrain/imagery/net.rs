//! Where the world falls on a picture. Projections are slow but smooth, so they are worked out
//! only at the knots of a net over the map.

use crate::geo::Georeference;
use crate::terrain::Grid;
use crate::terrain::file::{ElevationFault, Frame};
use crate::terrain::sheet::{Part, Sheet};
use glam::{DAffine2, DVec2, IVec2};

/// Meshes a side. On a map 100 km across, a projection strays a few centimetres within one.
const MESHES: i32 = 64;

/// What a picture may be placed by, other than the globe.
pub(in crate::terrain) struct Underlay {
    /// The coordinates of the source's file, which `origin` hides.
    own: Option<Georeference>,
    /// The whole source runs from 0 to 1, east and south.
    source_from_world: DAffine2,
}

impl Underlay {
    /// The map is a `part` of the `whole`, whose edge is `margin` cells beyond its samples.
    pub fn new(whole: &Sheet, part: Part, margin: f64) -> Self {
        let map = whole.cut(part);
        let span = (whole.size - 1).as_dvec2() + 2.0 * margin;
        let centre = part.first.as_dvec2() + (part.size - 1).as_dvec2() / 2.0 + margin;
        let scale = (map.cell_m * span).recip();
        let source_from_world = DAffine2::from_scale_angle_translation(scale, 0.0, centre / span);
        Self { own: map.georeference, source_from_world }
    }
}

pub(super) struct Net {
    /// Pixels from the picture's outer corner, in rows; NaN where a projection fails.
    pub knots: Vec<DVec2>,
    meshes_per_m: DVec2,
}

impl Net {
    pub fn between(grid: &Grid, under: &Underlay, picture: &Frame) -> Result<Self, ElevationFault> {
        let size = picture.size.as_dvec2();
        let over = |pixel_at: &dyn Fn(DVec2) -> Option<DVec2>| Self::over(grid, pixel_at);
        let ground = grid.georeference.as_ref().filter(|ground| ground.is_on_globe());
        // Its "world" is in pixels from its centre.
        let net = match (picture.in_cells(), ground, &under.own) {
            (Some(placed), Some(ground), _) if placed.is_on_globe() => {
                over(&|xz| Some(placed.xz_at(ground.latitude_longitude(xz)?)? + size / 2.0))
            }
            (Some(_), Some(_), _) if picture.keys.names_a_system() => {
                return Err(ElevationFault::UnknownProjection);
            }
            (Some(placed), _, Some(own)) => {
                let pixel_from_world = placed.map_from_world().inverse() * own.map_from_world();
                over(&|xz| Some(pixel_from_world.transform_point2(xz) + size / 2.0))
            }
            _ => over(&|xz| Some(under.source_from_world.transform_point2(xz) * size)),
        };
        let known = || net.knots.iter().copied().filter(|knot| knot.is_finite());
        let (min, max) = (known().fold(size, DVec2::min), known().fold(DVec2::ZERO, DVec2::max));
        let overlaps = min.cmplt(size).all() && max.cmpgt(DVec2::ZERO).all();
        if overlaps && net.texel_m().is_finite() { Ok(net) } else { Err(ElevationFault::Elsewhere) }
    }

    pub fn of_knots(knots: &[DVec2], grid: &Grid) -> Option<Self> {
        let blank = Self::over(grid, &|_| None);
        (knots.len() == blank.knots.len()).then(|| Self { knots: knots.into(), ..blank })
    }

    fn over(grid: &Grid, pixel_at: &dyn Fn(DVec2) -> Option<DVec2>) -> Self {
        let meshes_per_m = f64::from(MESHES / 2) / grid.half_extent_m();
        let knot = |k: i32| {
            let at = IVec2::new(k % (MESHES + 1), k / (MESHES + 1)) - MESHES / 2;
            pixel_at(at.as_dvec2() / meshes_per_m).unwrap_or(DVec2::NAN)
        };
        Self { knots: (0..(MESHES + 1).pow(2)).map(knot).collect(), meshes_per_m }
    }

    /// Off the map, the outermost meshes carry on.
    #[inline]
    pub fn pixel_at(&self, xz: DVec2) -> DVec2 {
        let at = xz * self.meshes_per_m + f64::from(MESHES / 2);
        let mesh = at.as_ivec2().clamp(IVec2::ZERO, IVec2::splat(MESHES - 1));
        let within = at - mesh.as_dvec2();
        let along = |row: i32| {
            let west = (row * (MESHES + 1) + mesh.x) as usize;
            self.knots[west].lerp(self.knots[west + 1], within.x)
        };
        along(mesh.y).lerp(along(mesh.y + 1), within.y)
    }

    /// The side of a square with a pixel's area, at the map's centre.
    pub fn texel_m(&self) -> f64 {
        let step = |axis: DVec2| self.pixel_at(axis) - self.pixel_at(DVec2::ZERO);
        step(DVec2::X).perp_dot(step(DVec2::Y)).abs().sqrt().recip()
    }
}
