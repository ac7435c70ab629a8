//! What blasts, heavy vehicles and trenches do to trees and bushes. A fall is settled when it
//! starts, so its motion is a function of the time and costs a tick nothing.

use super::{Flora, Plant, STOUTEST_M, Site, Species, Stratum};
use crate::blast::{Blast, FRONT_SPEED_M_S};
use crate::physics::{Capsule, TICK_S};
use crate::terrain::{Terrain, Trench, stretches};
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use std::f64::consts::FRAC_PI_2;

/// A tree lies still this long after it starts to fall.
pub const FALL_S: f64 = 3.0;
/// 1 kg of TNT in the open fells trees within the first distance, and leaves only stumps within the
/// second.
const FELLS_M: f64 = 3.6;
const SHATTERS_M: f64 = 1.5;
/// Trees fall within this many radii of a crater's middle, however deep its charge lay.
const UPROOTS_RADII: f64 = 2.2;
/// A fallen tree rests on its boughs, this far above the slope.
const PROPPED_RAD: f64 = 0.13;
/// A vehicle of this mass pushes trees over, and any at all flattens a bush.
const PUSHING_KG: f64 = 15_000.0;
/// For each metre of its height, a tree slows a vehicle as picking up this mass would.
const TREE_KG_M: f64 = 450.0;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub enum Remains {
    Lying,
    Stump,
    Nothing,
}

/// What became of one plant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fall {
    pub site: Site,
    pub remains: Remains,
    /// When it began.
    pub time: f64,
    /// The height of the ground at its foot then.
    pub ground_m: f32,
    /// The way that it falls, as an angle from the world's x toward its z.
    pub toward_rad: f32,
    /// How far from upright it comes to rest.
    pub tilt_rad: f32,
    /// From 0 to 1: how burnt it is.
    pub scorch: f32,
}

impl Fall {
    /// Unburnt, along the unit direction `toward`.
    fn of(plant: &Plant, toward: DVec2, time: f64, terrain: &Terrain) -> Self {
        let (foot, crown_m) = (plant.foot.xz(), 0.6 * f64::from(plant.height_m));
        let ground_m = terrain.height(foot);
        let slope_rad = (terrain.height(foot + toward * crown_m) - ground_m).atan2(crown_m);
        Self {
            site: plant.site,
            remains: Remains::Lying,
            time,
            ground_m: ground_m as f32,
            toward_rad: toward.to_angle() as f32,
            tilt_rad: (FRAC_PI_2 - PROPPED_RAD - slope_rad) as f32,
            scorch: 0.0,
        }
    }
}

impl Flora {
    fn woody_near(&self, centre: DVec2, reach_m: f64) -> Vec<Plant> {
        let strata = [Stratum::Trees, Stratum::Undergrowth].into_iter();
        strata.flat_map(|stratum| self.grown_near(stratum, centre, reach_m)).collect()
    }

    /// Fells what stands near a blast, whose crater of this radius the `terrain` already has.
    pub fn blast(&mut self, blast: &Blast, crater_m: f64, terrain: &Terrain) {
        let (scale, centre) = (blast.air_charge_kg().cbrt(), blast.position);
        for plant in self.woody_near(centre.xz(), (FELLS_M * scale).max(UPROOTS_RADII * crater_m)) {
            let (away, across_m) = (plant.foot - centre).xz().normalize_and_length();
            let apart_m = plant.nearest_on_stem(centre).distance(centre);
            let remains = match plant.site.stratum {
                _ if across_m < 1.1 * crater_m => Remains::Nothing,
                _ if plant.species == Species::Stone => continue,
                Stratum::Trees if apart_m < SHATTERS_M * scale => Remains::Stump,
                _ if apart_m < SHATTERS_M * scale => Remains::Nothing,
                _ if apart_m < FELLS_M * scale => Remains::Lying,
                _ if across_m < UPROOTS_RADII * crater_m => Remains::Lying,
                _ => continue,
            };
            if self.fall_at(plant.site).is_none_or(|earlier| earlier.remains < remains) {
                let fall = Fall::of(&plant, away, blast.time + apart_m / FRONT_SPEED_M_S, terrain);
                let scorch = (FELLS_M - apart_m / scale) / (FELLS_M - SHATTERS_M);
                self.fell(Fall { remains, scorch: scorch.clamp(0.0, 1.0) as f32, ..fall });
            }
        }
    }

    /// Clears what grew where a trench has been dug.
    pub fn clear(&mut self, trench: &Trench, now: f64, terrain: &Terrain) {
        let reach_m = trench.width_m / 2.0 + STOUTEST_M;
        for stretch in stretches(&trench.path, Stratum::Trees.spacing_m().max(reach_m)) {
            for plant in self.woody_near(stretch.middle(), stretch.length_m / 2.0 + reach_m) {
                if stretch.distance_m(plant.foot.xz()) < reach_m {
                    let fall = Fall::of(&plant, DVec2::X, now, terrain);
                    self.fell(Fall { remains: Remains::Nothing, ..fall });
                }
            }
        }
    }

    /// Pushes over what a moving vehicle will reach in this tick, if it is heavy enough, and slows it.
    pub fn push(&mut self, vehicle: &mut Capsule, now: f64, terrain: &Terrain) {
        let (mass_kg, velocity) = (vehicle.body.inverse_mass.recip(), vehicle.body.velocity);
        // The corners of a hull stand out beyond its capsule.
        let reach_m = 1.4 * vehicle.radius_m + velocity.length() * TICK_S;
        let centre = vehicle.body.pose.position.xz();
        for plant in self.woody_near(centre, vehicle.half_m + reach_m + STOUTEST_M) {
            let is_tree = plant.site.stratum == Stratum::Trees;
            let nearest = vehicle.nearest_on_axis(plant.foot);
            let (away, apart_m) = (plant.nearest_on_stem(nearest) - nearest).normalize_and_length();
            if apart_m > reach_m + plant.trunk_radius_m()
                || plant.species == Species::Stone
                || (is_tree && mass_kg < PUSHING_KG)
                || self.fall_at(plant.site).is_some()
            {
                continue;
            }
            let toward = (away + velocity.normalize_or(DVec3::ZERO)).xz().normalize_or(DVec2::X);
            self.fell(Fall::of(&plant, toward, now, terrain));
            if is_tree {
                vehicle.body.velocity /= 1.0 + TREE_KG_M * f64::from(plant.height_m) / mass_kg;
            }
        }
    }
}
