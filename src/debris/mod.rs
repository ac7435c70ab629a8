//! Fragments in flight, and the rubble that they come to rest as. A moving fragment meets the
//! ground, what stands, and the heap; once it is still it becomes part of the heap, and costs
//! nothing until something disturbs it. `docs/buildings.md` has the rules and their figures.

mod awake;
mod bedding;
mod cells;
mod disturb;
mod fragment;
mod heap;
mod jostle;
mod laying;
mod motion;
mod obstacles;
mod store;
mod strike;
mod underfoot;

pub use crate::building::Shape;
pub use fragment::Fragment;

use crate::blast::Shell;
use crate::building::{Piece, Town};
use crate::scenery::Scenery;
use crate::terrain::Terrain;
use awake::Awake;
use glam::{DVec2, DVec3};
use heap::Heap;
use motion::Outcome;
use rayon::prelude::*;
use serde::Serialize;
use std::sync::Arc;
use underfoot::Scene;

/// The fragments in a full batch.
pub const BATCH: usize = 256;
/// A fragment that is slower than this does not count as moving.
const MOVING_M_S: f64 = 0.05;
/// Only the heaviest impacts of a tick are reported.
const MOST_LANDINGS: usize = 12;

/// A clone is a snapshot: it shares each batch until a fragment in that batch moves.
#[derive(Clone, Default, Serialize)]
pub struct Debris {
    batches: Vec<Arc<Batch>>,
    /// One for each batch.
    awake: Vec<Awake>,
    /// How many fragments are not settled.
    unsettled: usize,
    heap: Heap,
    /// Fragments take turns at the costly part of their work. This says whose turn it is.
    turn: bool,
}

/// Fragments that broke loose one after another. Each keeps its place for ever.
#[derive(Clone, Default, Serialize)]
pub struct Batch {
    fragments: Vec<Fragment>,
}

/// An impact that raises dust or a splash.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Landing {
    pub position: DVec3,
    /// The longest side of the fragment.
    pub size_m: f32,
    pub speed_m_s: f32,
    pub in_water: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Summary {
    pub count: usize,
    pub moving: usize,
    pub volume_m3: f64,
}

impl Batch {
    pub fn fragments(&self) -> &[Fragment] {
        &self.fragments
    }

    /// Those that move freely, with their places in it.
    fn loose(&self, awake: Awake) -> impl Iterator<Item = (usize, &Fragment)> {
        awake.indices().map(|k| (k, &self.fragments[k])).filter(|(_, each)| each.is_loose())
    }
}

impl Debris {
    pub fn batches(&self) -> &[Arc<Batch>] {
        &self.batches
    }

    pub fn fragments(&self) -> impl Iterator<Item = &Fragment> {
        self.batches.iter().flat_map(|batch| &batch.fragments)
    }

    /// The height of the rubble that has settled on the ground or a ground floor, where there is any.
    pub fn top(&self, xz: DVec2) -> Option<f64> {
        self.heap.top_near_ground(xz)
    }

    /// The rubble on a floor or a roof at a point, in kilograms to the square metre.
    pub fn load_kg_m2(&self, point: DVec3) -> f32 {
        self.heap.load_kg_m2(point)
    }

    /// Whether any rubble may lie within a level distance of a place.
    pub fn is_near(&self, xz: DVec2, radius_m: f64) -> bool {
        self.heap.is_near(xz, radius_m)
    }

    pub fn summary(&self) -> Summary {
        self.fragments().fold(Summary::default(), |sum, fragment| Summary {
            count: sum.count + 1,
            moving: sum.moving + usize::from(fragment.velocity().length() > MOVING_M_S),
            volume_m3: sum.volume_m3 + f64::from(fragment.shape().volume_m3()),
        })
    }

    pub fn is_at_rest(&self) -> bool {
        self.unsettled == 0
    }

    /// Runs one tick, after the town's, which gave the `pieces`.
    pub fn tick(
        &mut self,
        pieces: Vec<Piece>,
        shells: &[Shell],
        terrain: &Terrain,
        town: &mut Town,
        scenery: &Scenery,
        sea_m: Option<f64>,
    ) -> Vec<Landing> {
        if pieces.is_empty() && shells.is_empty() && self.is_at_rest() {
            return Vec::new();
        }
        self.disturb(&pieces, shells);
        for piece in pieces {
            self.add(Fragment::new(piece));
        }
        self.turn = !self.turn;
        self.jostle();
        let outcomes = self.step(terrain, town, scenery, sea_m);
        let (mut landings, mut slow) = (Vec::new(), Vec::new());
        for (id, outcome) in outcomes {
            match outcome {
                Outcome::Landed(landing) => landings.push(landing),
                Outcome::Slow => slow.push(id),
                Outcome::Jammed => self.jam(id, terrain),
                Outcome::Settled => {
                    self.awake[id as usize / BATCH].remove(id as usize % BATCH);
                    self.unsettled -= 1;
                }
            }
        }
        self.lay_all(slow, terrain, town, scenery);
        let weight = |landing: &Landing| landing.size_m * landing.speed_m_s;
        landings.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        landings.truncate(MOST_LANDINGS);
        landings
    }

    /// Moves every fragment that is awake. None of them sees another move, so the order is free.
    fn step(
        &mut self,
        terrain: &Terrain,
        town: &Town,
        scenery: &Scenery,
        sea_m: Option<f64>,
    ) -> Vec<(u32, Outcome)> {
        let scene = Scene { terrain, town, scenery, heap: &self.heap, sea_m };
        let turn = self.turn;
        let batches = self.batches.iter_mut().zip(&self.awake).enumerate();
        let awake: Vec<_> = batches.filter(|(_, (_, awake))| !awake.is_empty()).collect();
        let outcomes = awake.into_par_iter().flat_map_iter(|(number, (batch, awake))| {
            let (fragments, scene) = (&mut Arc::make_mut(batch).fragments, &scene);
            let step = move |k: usize| {
                Some(((number * BATCH + k) as u32, fragments[k].step(scene, !is_due(k, turn))?))
            };
            awake.indices().filter_map(step)
        });
        outcomes.collect()
    }

    fn add(&mut self, fragment: Fragment) {
        if self.batches.last().is_none_or(|batch| batch.fragments.len() == BATCH) {
            self.batches.push(Arc::default());
            self.awake.push(Awake::default());
        }
        let last = self.batches.len() - 1;
        self.awake[last].insert(self.batches[last].fragments.len());
        self.unsettled += 1;
        Arc::make_mut(&mut self.batches[last]).fragments.push(fragment);
    }

    /// The fragments that move freely, with their numbers.
    fn loose(&self) -> impl Iterator<Item = (u32, &Fragment)> {
        self.batches.iter().zip(&self.awake).enumerate().flat_map(|(number, (batch, awake))| {
            batch.loose(*awake).map(move |(k, fragment)| ((number * BATCH + k) as u32, fragment))
        })
    }
}

/// Whether it is the turn of the fragment with this number, or with this place in its batch.
#[inline]
fn is_due(number: usize, turn: bool) -> bool {
    number.is_multiple_of(2) == turn
}

fn find(batches: &[Arc<Batch>], id: u32) -> &Fragment {
    &batches[id as usize / BATCH].fragments[id as usize % BATCH]
}

fn find_mut(batches: &mut [Arc<Batch>], id: u32) -> &mut Fragment {
    &mut Arc::make_mut(&mut batches[id as usize / BATCH]).fragments[id as usize % BATCH]
}
