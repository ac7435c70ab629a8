//! What the left mouse button does.

use crate::terrain::Trench;
use crate::world::{Command, State};
use glam::{DVec2, DVec3};
use std::fmt;

const CHARGES_KG: [f64; 11] = [0.5, 1.0, 2.0, 5.0, 10.0, 25.0, 50.0, 100.0, 250.0, 500.0, 1000.0];
/// Each is a width and a depth.
const TRENCHES_M: [(f64, f64); 4] = [(0.6, 0.7), (1.2, 1.5), (2.0, 2.0), (4.0, 2.5)];
/// A drag digs each time it has gone this many widths.
const BITE: f64 = 1.5;
/// Near the horizon a small slip of the hand is a long way. A longer stretch than this is left out.
const LONGEST_BITE_M: f64 = 100.0;

pub struct Tool {
    pub digs: bool,
    /// Places in the two lists of sizes.
    charge: usize,
    trench: usize,
    /// While a trench is being dragged, where it has got to.
    dug_to: Option<DVec2>,
}

/// An eye, and a unit direction from it.
pub type Ray = (DVec3, DVec3);

impl Tool {
    pub fn new() -> Self {
        Self { digs: false, charge: 4, trench: 1, dug_to: None }
    }

    pub fn resize(&mut self, steps: isize) {
        let (size, count) = if self.digs {
            (&mut self.trench, TRENCHES_M.len())
        } else {
            (&mut self.charge, CHARGES_KG.len())
        };
        *size = size.saturating_add_signed(steps).min(count - 1);
    }

    pub fn press(&mut self, state: &State, (eye, direction): Ray) -> Option<Command> {
        if self.digs {
            self.dug_to = state.ground_under(eye, direction);
            return None;
        }
        let charge_kg = CHARGES_KG[self.charge];
        state
            .aim(eye, direction, charge_kg)
            .map(|position| Command::Explode { position, charge_kg })
    }

    pub fn drag(&mut self, state: &State, ray: Ray) -> Option<Command> {
        self.dig(state, ray, BITE * TRENCHES_M[self.trench].0)
    }

    pub fn release(&mut self, state: &State, ray: Ray) -> Option<Command> {
        let last = self.dig(state, ray, 0.0);
        self.dug_to = None;
        last
    }

    fn dig(&mut self, state: &State, (eye, direction): Ray, shortest_m: f64) -> Option<Command> {
        let from = self.dug_to?;
        let to = state.ground_under(eye, direction).filter(|to| to.distance(from) >= shortest_m)?;
        self.dug_to = Some(to);
        let (width_m, depth_m) = TRENCHES_M[self.trench];
        (to.distance(from) < LONGEST_BITE_M)
            .then(|| Command::Dig(Trench { path: vec![from, to], width_m, depth_m }))
    }
}

impl fmt::Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.digs {
            write!(f, "drag: {} m trench", TRENCHES_M[self.trench].0)
        } else {
            write!(f, "click: {} kg", CHARGES_KG[self.charge])
        }
    }
}
