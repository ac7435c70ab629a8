//! Which of a chunk's spheres the eye may have crossed. An eye that is 40 m outside a sphere cannot
//! be inside until it has come 40 m nearer to its centre. A chunk's centres lie close together, so
//! one running bound on how much nearer the eye has come serves them all, and likewise one on how
//! much further it has gone. A frame then looks only at the spheres that a bound has caught up with.

use super::agenda::Agenda;
use glam::DVec3;

pub struct Watch {
    eye: DVec3,
    /// Every sphere's centre is within the root of `spread_m2` of this point.
    centre: DVec3,
    spread_m2: f64,
    /// The triangles that are drawn, by slot: each may split once the eye has come near enough.
    pub nearing: Agenda,
    /// The splits, by number: each may be undone once the eye has gone far enough.
    pub leaving: Agenda,
}

impl Watch {
    pub fn new(centre: DVec3, eye: DVec3) -> Self {
        Self { eye, centre, spread_m2: 0.0, nearing: Agenda::new(), leaving: Agenda::new() }
    }

    /// Call it with the centre of every sphere that is to be watched.
    #[inline]
    pub fn include(&mut self, centre: DVec3) {
        let apart_m2 = centre.distance_squared(self.centre);
        self.spread_m2 = if apart_m2 > self.spread_m2 { apart_m2 } else { self.spread_m2 };
    }

    /// Says whether anything is due with the eye there.
    #[inline]
    pub fn move_eye(&mut self, eye: DVec3) -> bool {
        let step_m = eye.distance(self.eye);
        let (before_m, after_m) = (self.eye.distance(self.centre), eye.distance(self.centre));
        // Unit vectors from two points to the eye differ by at most twice the points' separation
        // over the sum of their distances (the Dunkl-Williams inequality).
        let (spread_m, nearest_m) = (self.spread_m2.sqrt(), (before_m + after_m - step_m) / 2.0);
        let doubt_m =
            step_m * (2.0 * spread_m / (2.0 * nearest_m - spread_m).max(spread_m).max(1e-9) + 1e-6);
        self.nearing.reading += step_m.min(before_m - after_m + doubt_m);
        self.leaving.reading += step_m.min(after_m - before_m + doubt_m);
        self.eye = eye;
        self.nearing.has_due() || self.leaving.has_due()
    }
}
