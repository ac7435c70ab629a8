//! What vehicles see of each other. They are sorted into the cells of a grid, so each looks at
//! those near it only, and the cost of a tick grows in step with their number.

use super::Vehicle;
use crate::physics::Footprint;
use glam::{DVec2, DVec3, Vec3Swizzles};

const CELL_M: f64 = 24.0;

/// Every vehicle as it was at one moment.
#[derive(Default)]
pub struct Traffic {
    seen: Vec<Seen>,
    /// Each cell and the vehicle in it, in order.
    cells: Vec<([i32; 2], usize)>,
    /// Half the length of the longest.
    longest_m: f64,
}

/// In the world's x and z.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub index: usize,
    pub at: DVec2,
    pub ahead: DVec2,
    pub velocity: DVec2,
    /// Half its width and half its length.
    pub half_m: DVec2,
    /// None unless it follows a route, and is able to.
    pub convoy: Option<Progress>,
    /// The middle of the mouth of its bed, while that waits for soil.
    pub waiting_bed: Option<DVec3>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Progress {
    Onward,
    BackingOut,
    Arrived,
}

impl Traffic {
    pub fn of(vehicles: &[Vehicle]) -> Self {
        let seen: Vec<Seen> =
            vehicles.iter().zip(0..).map(|(one, index)| one.seen(index)).collect();
        let mut cells: Vec<_> = seen.iter().map(|one| (cell(one.at), one.index)).collect();
        cells.sort_unstable();
        let longest_m = seen.iter().map(|one| one.half_m.max_element()).fold(0.0, f64::max);
        Self { seen, cells, longest_m }
    }

    pub(super) fn get(&self, index: usize) -> Option<&Seen> {
        self.seen.get(index)
    }

    /// At least those of which some part is within `reach_m` of a place.
    pub(super) fn near(&self, at: DVec2, reach_m: f64) -> impl Iterator<Item = &Seen> {
        let reach_m = reach_m + self.longest_m;
        let ([west, north], [east, south]) = (cell(at - reach_m), cell(at + reach_m));
        let column = move |x: i32| {
            let first = self.cells.partition_point(|(cell, _)| *cell < [x, north]);
            self.cells[first..].iter().take_while(move |(cell, _)| *cell <= [x, south])
        };
        let seen = (west..=east).flat_map(column).map(|&(_, index)| &self.seen[index]);
        seen.filter(move |one| one.at.distance_squared(at) < reach_m * reach_m)
    }
}

impl Seen {
    /// How far it reaches from its middle along a unit direction.
    pub fn reach_m(&self, way: DVec2) -> f64 {
        self.footprint().reach_m(way)
    }

    pub fn footprint(&self) -> Footprint {
        Footprint { at: self.at, ahead: self.ahead, half_m: self.half_m }
    }
}

impl Vehicle {
    pub(super) fn seen(&self, index: usize) -> Seen {
        let upright = (self.body.pose.rotation * DVec3::Y).y > 0.5;
        Seen {
            index,
            at: self.body.pose.position.xz(),
            ahead: self.ahead(),
            velocity: self.body.velocity.xz(),
            half_m: self.kind.size_m.xz() / 2.0,
            convoy: self
                .driver
                .progress()
                .filter(|_| upright && !self.stalled && self.wrecked_at.is_none()),
            waiting_bed: self.bed_mouth().filter(|_| self.driver.waits_for_soil(self)),
        }
    }
}

fn cell(xz: DVec2) -> [i32; 2] {
    (xz / CELL_M).floor().as_ivec2().to_array()
}
