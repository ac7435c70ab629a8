//! What the left mouse button does.

use crate::terrain::Trench;
use crate::world::{Command, State};
use glam::{DVec2, DVec3};
use std::fmt;

const CHARGES_KG: [f64; 11] = [0.5, 1.0, 2.0, 5.0, 10.0, 25.0, 50.0, 100.0, 250.0, 500.0, 1000.0];
/// Each is a width and a depth.
const TRENCHES_M: [(f64, f64); 4] = [(0.6, 0.7), (1.2, 1.5), (2.0, 2.0), (4.0, 2.5)];
/// A dragged path takes a point every so many widths.
const STEP: f64 = 1.0;
/// Near the horizon a small slip of the hand is a long way, so a path stops growing at this.
const LONGEST_M: f64 = 500.0;

pub struct Tool {
    pub digs: bool,
    /// Places in the two lists of sizes.
    charge: usize,
    trench: usize,
    /// The trench that is being dragged. It is dug when the button is let go.
    path: Vec<DVec2>,
}

/// An eye, and a unit direction from it.
pub type Ray = (DVec3, DVec3);

impl Tool {
    pub fn new() -> Self {
        Self { digs: false, charge: 4, trench: 1, path: Vec::new() }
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
            self.path = Vec::from_iter(state.ground_under(eye, direction));
            return None;
        }
        let charge_kg = CHARGES_KG[self.charge];
        state
            .aim(eye, direction, charge_kg)
            .map(|position| Command::Explode { position, charge_kg })
    }

    pub fn drag(&mut self, state: &State, ray: Ray) -> Option<Command> {
        self.extend(state, ray, STEP * TRENCHES_M[self.trench].0);
        None
    }

    pub fn release(&mut self, state: &State, ray: Ray) -> Option<Command> {
        self.extend(state, ray, 0.0);
        let (path, (width_m, depth_m)) = (std::mem::take(&mut self.path), TRENCHES_M[self.trench]);
        (!path.is_empty()).then_some(Command::Dig(Trench { path, width_m, depth_m }))
    }

    fn extend(&mut self, state: &State, (eye, direction): Ray, shortest_m: f64) {
        if let Some(&last) = self.path.last() {
            let allowed_m = shortest_m..LONGEST_M - self.length_m();
            self.path.extend(
                state
                    .ground_under(eye, direction)
                    .filter(|next| allowed_m.contains(&next.distance(last))),
            );
        }
    }

    fn length_m(&self) -> f64 {
        self.path.array_windows().fold(0.0, |sum, [from, to]| sum + from.distance(*to))
    }
}

impl fmt::Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.digs {
            write!(
                f,
                "drag: a trench {} m wide, {:.0} m long",
                TRENCHES_M[self.trench].0,
                self.length_m()
            )
        } else {
            write!(f, "click: {} kg", CHARGES_KG[self.charge])
        }
    }
}
