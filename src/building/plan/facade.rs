//! Outer walls: their doors and windows, and the dressings around those.

use super::draft::{Draft, LEDGE_M, Side};
use crate::building::outline::Outline;
use crate::building::panel::{Finish, Role};
use glam::Vec2;
use std::f32::consts::PI;

/// Doors and windows sit this far back in their openings.
pub const REVEAL_M: f32 = 0.12;
const JOINERY_M: f32 = 0.05;
/// The rise and the tread of a step.
const STEP_M: Vec2 = Vec2::new(0.18, 0.3);
const MOST_STEPS: u32 = 12;

#[derive(Clone, Copy)]
pub struct Opening {
    /// The middle of its lower edge. An opening that starts at the ground floor is a doorway.
    pub foot: Vec2,
    pub size_m: Vec2,
    pub arched: bool,
    pub joinery: Finish,
}

impl Opening {
    pub fn square(foot: (f32, f32), size_m: (f32, f32), joinery: Finish) -> Self {
        Self { foot: foot.into(), size_m: size_m.into(), arched: false, joinery }
    }

    pub fn is_doorway(&self) -> bool {
        self.foot.y == 0.0
    }

    /// Its left and right edges, moved apart by a margin each.
    pub fn span(&self, margin_m: f32) -> [f32; 2] {
        [-1.0, 1.0].map(|way| self.foot.x + way * (self.size_m.x / 2.0 + margin_m))
    }

    pub fn head_m(&self) -> f32 {
        self.foot.y + self.size_m.y
    }

    /// The half circle at its head, from right to left.
    fn arch(&self, margin_m: f32) -> impl DoubleEndedIterator<Item = Vec2> + use<> {
        let radius_m = self.size_m.x / 2.0;
        let centre = Vec2::new(self.foot.x, self.head_m() - radius_m);
        (0..=6u8).map(move |k| {
            centre + Vec2::from_angle(f32::from(k) * PI / 6.0) * (radius_m + margin_m)
        })
    }

    fn outline(&self) -> Outline {
        if self.arched {
            let foot = self.span(0.0).map(|x| Vec2::new(x, self.foot.y));
            Outline::polygon(foot.into_iter().chain(self.arch(0.0)))
        } else {
            Outline::rectangle(self.span(0.0), [self.foot.y, self.head_m()])
        }
    }

    fn lintel(&self) -> Outline {
        if self.arched {
            Outline::polygon(self.arch(0.2).chain(self.arch(0.0).rev()))
        } else {
            Outline::rectangle(self.span(0.14), [self.head_m(), self.head_m() + 0.2])
        }
    }
}

impl Draft<'_> {
    /// Adds an outer wall with its openings, of which one at most is a doorway.
    pub fn facade(&mut self, side: Side, mut outline: Outline, openings: &[Opening]) {
        for opening in openings {
            if opening.is_doorway() {
                outline.notch(&opening.outline());
                self.steps(&side, opening);
            } else {
                outline.pierce(&opening.outline());
                let sill =
                    Outline::rectangle(opening.span(0.1), [opening.foot.y - 0.09, opening.foot.y]);
                self.trim(&side, 0.08, sill, self.style.dressing);
            }
            self.upright(
                side.out(-REVEAL_M),
                JOINERY_M,
                opening.outline(),
                Role::Joinery,
                opening.joinery,
            );
        }
        self.upright(side, self.style.wall_m, outline, Role::Wall, self.style.wall);
    }

    pub fn lintels(&mut self, side: &Side, openings: &[Opening]) {
        for opening in openings {
            self.trim(side, 0.04, opening.lintel(), self.style.dressing);
        }
    }

    /// Hangs a pair of open shutters beside a window.
    pub fn shutters(&mut self, side: &Side, window: &Opening) {
        let ([left, right], leaf_m) = (window.span(0.02), window.size_m.x / 2.0 - 0.04);
        for across in [[left - leaf_m, left], [right, right + leaf_m]] {
            let outline = Outline::rectangle(across, [window.foot.y, window.head_m()]);
            self.trim(side, JOINERY_M, outline, self.style.shutter);
        }
    }

    /// Adds steps from a doorway down to the ground.
    fn steps(&mut self, side: &Side, doorway: &Opening) {
        for step in 0..MOST_STEPS {
            let riser = side.out(LEDGE_M + (step + 1) as f32 * STEP_M.y);
            let ground_m = self.ground_m(riser.middle + side.right() * doorway.foot.x);
            let top_m = -(step as f32 + 0.2) * STEP_M.x;
            if top_m < ground_m {
                break;
            }
            let outline = Outline::rectangle(doorway.span(0.25), [ground_m - 0.3, top_m]);
            self.upright(riser, STEP_M.y, outline, Role::Footing, self.style.dressing);
        }
    }
}
