//! Where woods stand. Noise of three sizes gives forests, their bays and clearings, and copses; the
//! scenario's `vegetation` sets the level above which it is wooded. Poor ground and the fringes of
//! clearings lower the noise, so a wood ends there in a natural line and not a drawn one.

use super::clearings::{Clearings, Room};
use crate::random::{self, ease};
use crate::scenario::{Scenario, Soil};
use crate::terrain::Terrain;
use glam::{DVec2, IVec3};

/// The width and the weight of each size of noise.
const WOODS: [(f64, f32); 3] = [(460.0, 0.55), (150.0, 0.42), (47.0, 0.26)];
/// A wood goes from its first tree to a closed canopy over this much of the noise.
const EDGE: f32 = 0.09;
/// No tree stands on a slope steeper than the second of these, and all may below the first.
const SLOPES: [f32; 2] = [0.5, 0.72];
/// The same for the height above the sea, which keeps them off the beach.
const SHORE_M: [f32; 2] = [4.0, 2.0];
/// And for the height below the snow line.
const TREE_LINE_M: [f32; 2] = [900.0, 450.0];

/// All that decides what grows where. It never changes.
pub struct Habitat {
    pub(super) seed: u64,
    /// From 0 to 1.
    pub(super) vegetation: f32,
    pub(super) terrain: Terrain,
    sea_m: f64,
    snow_line_m: f64,
    pub(super) clearings: Clearings,
    /// The noise is wooded above this.
    level: f32,
}

/// What a place is like for a plant.
pub(super) struct Plot {
    pub height_m: f64,
    pub above_sea_m: f32,
    pub below_snow_m: f32,
    pub slope: f32,
    pub room: Room,
    /// From 0 to 1: how well the ground suits a tree.
    pub fertility: f32,
    /// How far inside a wood it is, in widths of the wood's edge; negative outside.
    pub depth: f32,
}

impl Habitat {
    pub(super) fn new(scenario: &Scenario, terrain: &Terrain) -> Self {
        let vegetation = scenario.terrain.vegetation as f32;
        let share = vegetation
            * match terrain.soil() {
                Soil::Loam => 0.9,
                Soil::Clay => 0.8,
                Soil::Snow => 0.7,
                Soil::Rock => 0.35,
                Soil::Sand => 0.2,
            };
        Self {
            seed: random::derive(scenario.seed, "flora", 0),
            vegetation,
            terrain: terrain.untouched(),
            sea_m: scenario.sea.map_or(-1e9, |sea| sea.level),
            snow_line_m: terrain.grid().snow_line_m(),
            clearings: if share > 0.0 { Clearings::of(scenario) } else { Clearings::default() },
            // The noise is spread nearly as a logistic curve is.
            level: 0.2 * (1.0 / share - 1.0).ln() - EDGE / 2.0,
        }
    }

    /// Whether nothing grows anywhere.
    pub fn is_barren(&self) -> bool {
        self.vegetation == 0.0
    }

    /// From 0 to 1: how much of the ground near the world's x and z is under the crowns of woods.
    pub fn canopy(&self, xz: DVec2) -> f32 {
        let woods = if self.is_barren() { 0.0 } else { self.woods(xz) };
        if woods <= 0.0 { 0.0 } else { self.plot(xz, woods).canopy() }
    }

    /// Smooth noise from -1 to 1. Each `kind` is unrelated to the others.
    pub(super) fn noise(&self, kind: u64, xz: DVec2, width_m: f64) -> f32 {
        let turned =
            DVec2::new(0.8, 0.6).rotate(if kind & 1 == 0 { xz } else { DVec2::new(xz.y, xz.x) });
        random::smooth(self.seed.wrapping_add(kind << 40), turned / width_m + 0.37)
    }

    /// [`Plot::depth`], if the ground were perfect and had no clearings.
    pub(super) fn woods(&self, xz: DVec2) -> f32 {
        let sizes =
            (0..).zip(WOODS).map(|(k, (width_m, weight))| weight * self.noise(k, xz, width_m));
        (sizes.sum::<f32>() - self.level) / EDGE
    }

    pub(super) fn plot(&self, xz: DVec2, woods: f32) -> Plot {
        const SPAN_M: f64 = 3.0;
        let grid = self.terrain.grid();
        let height_m = grid.height(xz);
        let rises = DVec2::AXES.map(|axis| grid.height(xz + axis * SPAN_M) - height_m);
        let slope = (DVec2::from(rises).length() / SPAN_M) as f32;
        let (above_sea_m, room) = ((height_m - self.sea_m) as f32, self.clearings.room(xz));
        let below_snow_m = (self.snow_line_m - height_m) as f32;
        let within = |[all, none]: [f32; 2], value: f32| ease(none, all, value);
        let fertility = within(SLOPES, slope)
            * within(SHORE_M, above_sea_m)
            * within(TREE_LINE_M, below_snow_m)
            * self.greenness(xz);
        let thrift = fertility * room.wildness;
        let depth = woods.min(9.0) * thrift - 4.0 * (1.0 - thrift);
        Plot {
            height_m,
            above_sea_m,
            below_snow_m,
            slope,
            room,
            fertility,
            depth: depth.min(woods),
        }
    }

    /// From 0 to 1. Where the map has imagery, plants keep to what is green in it.
    pub(super) fn greenness(&self, xz: DVec2) -> f32 {
        let color = self.terrain.imagery().and_then(|imagery| imagery.color(xz, 8.0));
        color.map_or(1.0, |color| {
            let IVec3 { x: red, y: green, z: blue } = color.map(i32::from).into();
            ease(-2.0, 5.0, (green - red.max(blue)) as f32)
        })
    }
}

impl Plot {
    pub fn canopy(&self) -> f32 {
        ease(0.0, 1.0, self.depth)
    }
}
