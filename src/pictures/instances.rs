//! Which thing each pixel shows. The pass for labels says which building or vehicle. A pixel of
//! crater is put back on the map by its depth, and goes to the crater that is nearest in its own radii.

use super::Take;
use crate::export::InstancePicture;
use crate::render::Class;
use crate::terrain::Crater;
use crate::world::State;
use glam::{DVec2, Vec3Swizzles};
use image::GrayImage;
use rayon::prelude::*;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};
use std::sync::OnceLock;

/// What the pass for labels leaves, row by row.
pub(super) struct Truth {
    pub labels: GrayImage,
    pub depth_m: Vec<f32>,
    indices: Vec<u16>,
    /// Worked out by whoever first needs them, so not by the thread that draws.
    instances: OnceLock<Instances>,
}

pub(super) struct Instances {
    pub picture: InstancePicture,
    pub numbering: Numbering,
}

/// By its place among the world's buildings, vehicles or blasts.
#[derive(Clone, Copy)]
pub(super) enum Thing {
    Building(usize),
    Vehicle(usize),
    Crater(usize),
}

/// A thing keeps its number from frame to frame. Buildings count from 1, and vehicles follow.
/// Craters count down from the top, and when they run out the newest take the oldest's numbers.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    buildings: usize,
    vehicles: usize,
    blasts: usize,
}

struct Craters(RTree<Square>);

/// All that a crater may have marked, with the crater and its number.
type Square = GeomWithData<Rectangle<[f64; 2]>, (Crater, u16)>;

const TOP: usize = u16::MAX as usize;

impl Truth {
    pub fn new(labels: GrayImage, indices: Vec<u16>, depth_m: Vec<f32>) -> Self {
        Self { labels, depth_m, indices, instances: OnceLock::new() }
    }

    pub fn instances(&self, take: &Take) -> &Instances {
        self.instances.get_or_init(|| {
            let Take { state, view, .. } = take;
            let (buildings, blasts) = (state.town.buildings().len(), state.blasts.len());
            let numbering = Numbering {
                buildings,
                vehicles: state.vehicles.len() + state.remotes.all().len(),
                blasts,
            };
            let craters = Craters::of(state, numbering);
            let mut picture = InstancePicture::new(view.size.x, view.size.y);
            let width = view.size.x as usize;
            picture.par_iter_mut().enumerate().for_each(|(at, number)| {
                let (class, index) = (self.labels.as_raw()[at], self.indices[at].into());
                if class == Class::Building as u8 {
                    *number = numbering.of(Thing::Building(index));
                } else if class == Class::Vehicle as u8 {
                    *number = numbering.of(Thing::Vehicle(index));
                } else if class == Class::Crater as u8 {
                    let pixel = DVec2::new((at % width) as f64, (at / width) as f64) + 0.5;
                    *number = craters.at(view.point_at(pixel, self.depth_m[at].into()).xz());
                }
            });
            Instances { picture, numbering }
        })
    }
}

impl Numbering {
    fn left_for_craters(self) -> usize {
        TOP - self.buildings - self.vehicles
    }

    fn of(self, thing: Thing) -> u16 {
        (match thing {
            Thing::Building(index) => 1 + index,
            Thing::Vehicle(index) => 1 + self.buildings + index,
            Thing::Crater(blast) => TOP - blast % self.left_for_craters(),
        }) as u16
    }

    pub fn thing(self, number: u16) -> Thing {
        let (index, period) = (usize::from(number) - 1, self.left_for_craters());
        match index.checked_sub(self.buildings) {
            None => Thing::Building(index),
            Some(index) if index < self.vehicles => Thing::Vehicle(index),
            Some(_) => {
                let first = TOP - usize::from(number);
                Thing::Crater(first + (self.blasts - 1 - first) / period * period)
            }
        }
    }
}

impl Craters {
    fn of(state: &State, numbering: Numbering) -> Self {
        let newest = state.blasts.iter().enumerate().rev().take(numbering.left_for_craters());
        let squares = newest.filter_map(|(index, blast)| {
            let crater = state.crater_of(blast)?;
            let [min, max] =
                [-1.0, 1.0].map(|side| (crater.centre + side * crater.reach_m()).into());
            let number = numbering.of(Thing::Crater(index));
            Some(GeomWithData::new(Rectangle::from_corners(min, max), (crater, number)))
        });
        Self(RTree::bulk_load(squares.collect()))
    }

    /// Of two in the same place, the later. From afar a mark blurs beyond its square.
    fn at(&self, xz: DVec2) -> u16 {
        let remoteness = |&(crater, number): &(Crater, u16)| {
            ((crater.centre.distance(xz) / crater.radius_m).to_bits(), number)
        };
        let over = self.0.locate_all_at_point(xz.into()).min_by_key(|it| remoteness(&it.data));
        over.or_else(|| self.0.nearest_neighbor(xz.into())).map_or(0, |it| it.data.1)
    }
}
