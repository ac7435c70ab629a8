//! What the left mouse button does.

use crate::terrain::Trench;
use crate::world::{Command, State};
use glam::{DVec2, DVec3};
use std::fmt;

const CHARGES_KG: [f64; 11] = [0.5, 1.0, 2.0, 5.0, 10.0, 25.0, 50.0, 100.0, 250.0, 500.0, 1000.0];
/// How far a charge can be moved up from where it would go, or down.
const LIFTS_M: [f64; 8] = [0.0, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0];
/// Each is a width and a depth.
const TRENCHES_M: [(f64, f64); 4] = [(0.6, 0.7), (1.2, 1.5), (2.0, 2.0), (4.0, 2.5)];
/// A trench can be made deeper or shallower so many times, each by this share of its usual depth.
const MOST_DEEPENINGS: isize = 4;
const DEEPENING: f64 = 0.2;
/// A dragged path takes a point every so many widths.
const STEP: f64 = 1.0;
/// Near the horizon a small slip of the hand is a long way, so a path stops growing at this.
const LONGEST_M: f64 = 500.0;

#[derive(Clone)]
pub struct Tool {
    pub digs: bool,
    /// Places in the two lists of sizes.
    charge: usize,
    trench: usize,
    /// The steps by which each has been raised.
    charge_lift: isize,
    trench_lift: isize,
    /// The trench that is being dragged. It is dug when the button is let go.
    path: Vec<DVec2>,
}

/// An eye, and a unit direction from it.
pub type Ray = (DVec3, DVec3);

impl Tool {
    pub fn new() -> Self {
        Self { digs: false, charge: 4, trench: 1, charge_lift: 0, trench_lift: 0, path: Vec::new() }
    }

    /// Which of its sizes it has, and how many there are.
    pub fn size(&self) -> (usize, usize) {
        if self.digs { (self.trench, TRENCHES_M.len()) } else { (self.charge, CHARGES_KG.len()) }
    }

    pub fn resize(&mut self, steps: isize) {
        let (size, count) = self.size();
        *(if self.digs { &mut self.trench } else { &mut self.charge }) =
            size.saturating_add_signed(steps).min(count - 1);
    }

    pub fn raise(&mut self, steps: isize) {
        let (lift, most) = if self.digs {
            (&mut self.trench_lift, MOST_DEEPENINGS)
        } else {
            (&mut self.charge_lift, LIFTS_M.len() as isize - 1)
        };
        *lift = (*lift + steps).clamp(-most, most);
    }

    pub fn charge_kg(&self) -> f64 {
        CHARGES_KG[self.charge]
    }

    pub fn lift_m(&self) -> f64 {
        LIFTS_M[self.charge_lift.unsigned_abs()].copysign(self.charge_lift as f64)
    }

    /// As far as it has been dragged.
    pub fn trench(&self) -> Trench {
        let (width_m, usual_m) = TRENCHES_M[self.trench];
        let depth_m = usual_m * (1.0 - DEEPENING * self.trench_lift as f64);
        Trench { path: self.path.clone(), width_m, depth_m }
    }

    /// Where a click would put the charge.
    pub fn burst(&self, state: &State, (eye, direction): Ray) -> Option<DVec3> {
        Some(state.aim(eye, direction, self.charge_kg())? + DVec3::Y * self.lift_m())
    }

    pub fn press(&mut self, state: &State, ray: Ray) -> Option<Command> {
        if self.digs {
            self.path = Vec::from_iter(state.ground_under(ray.0, ray.1));
            return None;
        }
        Some(Command::Explode { position: self.burst(state, ray)?, charge_kg: self.charge_kg() })
    }

    pub fn drag(&mut self, state: &State, ray: Ray) -> Option<Command> {
        self.extend(state, ray, STEP * TRENCHES_M[self.trench].0);
        None
    }

    pub fn release(&mut self, state: &State, ray: Ray) -> Option<Command> {
        self.extend(state, ray, 0.0);
        let trench = self.trench();
        self.cancel();
        (!trench.path.is_empty()).then_some(Command::Dig(trench))
    }

    pub fn cancel(&mut self) {
        self.path.clear();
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

    pub fn length_m(&self) -> f64 {
        self.path.array_windows().fold(0.0, |sum, [from, to]| sum + from.distance(*to))
    }

    /// Its size and its height, in words.
    pub fn setting(&self) -> [String; 2] {
        if self.digs {
            let Trench { width_m, depth_m, .. } = self.trench();
            return [format!("{width_m} m wide"), format!("{depth_m:.1} m deep")];
        }
        let height = match self.charge_lift {
            0 => "as aimed".into(),
            1.. => format!("{} m higher", self.lift_m()),
            _ => format!("{} m deeper", -self.lift_m()),
        };
        [format!("{} kg", self.charge_kg()), height]
    }
}

impl fmt::Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [size, height] = self.setting();
        write!(f, "{} {size}, {height}", if self.digs { "drag: a trench" } else { "click:" })
    }
}
