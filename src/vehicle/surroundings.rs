//! All that a vehicle knows of the world.

use crate::blast::Shell;
use crate::physics::Contact;
use crate::terrain::Terrain;
use glam::{DVec2, DVec3};

/// A tyre feels the slope between points this far to each side of it: beyond its own rut.
const FEEL_M: f64 = 0.27;

/// What a vehicle meets during one tick.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub now: f64,
    pub terrain: &'a Terrain,
    pub sea_m: Option<f64>,
    pub shells: &'a [Shell],
    /// The deepest overlap of a sphere, given as centre and radius, with standing walls.
    pub obstacle: &'a (dyn Fn(DVec3, f64) -> Option<Contact> + Sync),
    /// The height of settled rubble at the world's x and z.
    pub rubble_top: &'a (dyn Fn(DVec2) -> Option<f64> + Sync),
}

impl<'a> Surroundings<'a> {
    /// Nothing but the ground.
    pub fn bare(terrain: &'a Terrain) -> Self {
        Self {
            now: 0.0,
            terrain,
            sea_m: None,
            shells: &[],
            obstacle: &|_, _| None,
            rubble_top: &|_| None,
        }
    }

    /// The height of what a wheel would stand on.
    pub(super) fn footing_m(&self, xz: DVec2) -> f64 {
        let ground_m = self.terrain.height(xz);
        (self.rubble_top)(xz).map_or(ground_m, |top_m| top_m.max(ground_m))
    }

    /// The normal of that footing, as a tyre that faces along `ahead` feels it.
    pub(super) fn normal(&self, xz: DVec2, ahead: DVec2) -> DVec3 {
        let rise = |diagonal: DVec2| {
            let reach = diagonal * FEEL_M;
            diagonal * (self.footing_m(xz + reach) - self.footing_m(xz - reach))
        };
        let gradient = (rise(ahead + ahead.perp()) + rise(ahead - ahead.perp())) / (4.0 * FEEL_M);
        DVec3::new(-gradient.x, 1.0, -gradient.y).normalize()
    }
}
