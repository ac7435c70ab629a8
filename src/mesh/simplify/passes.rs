//! Thins cells in passes. A pass prices every collapse and makes the cheapest of them in order,
//! skipping any whose points it has already moved. That comes close to the order of a heap at a
//! fraction of the work, and the cells need agree only on where the cheapest end.

use super::collapse::Collapse;
use super::policy::Policy;
use super::quadric::Point;
use super::queue::{Cutoff, Queue};
use super::surface::{OUTSIDE, Surface};
use super::{pieces, wedges};
use rayon::prelude::*;

/// Near the goal a pass takes this many collapses for each triangle that must go, as most are
/// skipped.
const TRIES_A_TRIANGLE: usize = 3;
/// A pass that meets a leap in costs may take as little as one part in this many of its share.
const LEAST_PART: usize = 8;
/// A careful pass takes this much of the usual share.
const CARE: f32 = 0.4;
/// A collapse waits for a later pass if it turns out to cost this many times the cutoff.
const OVERRUN: f32 = 1.5;
/// Thinning has stalled when a pass tries everything and under one in this many succeeds.
const STALLED: usize = 512;
/// Pieces may be down to their last triangles once a pass refuses a collapse for each of this many.
const CRAMPED: usize = 16;

#[derive(Clone, Copy)]
pub struct Goal {
    pub triangles: usize,
    /// So few more triangles are not worth another pass.
    pub leeway: usize,
    /// No collapse may make more than this.
    pub error: f32,
    /// With fewer triangles than this, passes are smaller.
    pub careful_below: usize,
}

pub fn thin<const N: usize, P: Policy<N>>(surfaces: &mut [Surface], goal: Goal) {
    let mut cells: Vec<Cell<N, P>> = surfaces.iter_mut().map(Cell::new).collect();
    let excess = |cells: &[Cell<N, P>]| {
        let left: usize = cells.iter().map(|cell| cell.surface.triangles).sum();
        left.saturating_sub(goal.triangles)
    };
    // What was refused will mostly be offered and refused again, so a pass takes that many more.
    let mut refused = 0;
    while let before = excess(&cells)
        && before > goal.leeway
    {
        cells.par_iter_mut().for_each(Cell::price);
        let offered: usize = cells.iter().map(|cell| cell.queue.offered()).sum();
        let is_careful = goal.triangles + before < goal.careful_below;
        let share = (offered as f32 * P::SHARE * if is_careful { CARE } else { 1.0 }) as usize;
        let wanted = share.min(TRIES_A_TRIANGLE * before + offered / STALLED);
        let cutoff = Cutoff::after(
            refused + wanted / LEAST_PART,
            refused + wanted,
            cells.iter().map(|cell| &cell.queue),
        );
        let may_stop_early = 2 * cutoff.taken * (N - 1) >= 3 * before;
        cells.iter_mut().for_each(|cell| cell.queue.cut(cutoff, may_stop_early));
        let most_cost =
            if cutoff.taken == offered { f32::INFINITY } else { OVERRUN * cutoff.cost() };
        while let excess @ 1.. = excess(&cells)
            && share_out(&mut cells, excess)
        {
            cells.par_iter_mut().for_each(|cell| {
                cell.drop_pieces(cutoff.cost(), goal.error);
                cell.collapse(most_cost, goal.error);
            });
        }
        let has_stalled = (before - excess(&cells)) * STALLED <= cutoff.taken;
        if has_stalled && cutoff.taken == offered {
            break;
        }
        refused = if has_stalled {
            2 * cutoff.taken
        } else {
            cells.iter().map(|cell| cell.refused).sum()
        };
    }
}

/// Divides the triangles that must go among the cells, by how many collapses each has left to try.
/// Returns whether any has.
fn share_out<const N: usize, P>(cells: &mut [Cell<N, P>], excess: usize) -> bool {
    let mut collapses = excess.div_ceil(2 * (N - 1));
    let mut untried: usize = cells.iter().map(|cell| cell.queue.untried()).sum();
    let any = untried > 0;
    for cell in cells {
        cell.quota = (collapses * cell.queue.untried()).div_ceil(untried.max(1));
        (collapses, untried) = (collapses - cell.quota, untried - cell.queue.untried());
    }
    any
}

struct Cell<'a, const N: usize, P> {
    surface: &'a mut Surface,
    policy: P,
    collapse: Collapse<N>,
    queue: Queue,
    /// How many collapses it may make before the cells are counted again.
    quota: usize,
    /// How many collapses were refused in this pass, and which points moved.
    refused: usize,
    moved: Vec<bool>,
    is_cramped: bool,
}

impl<'a, const N: usize, P: Policy<N>> Cell<'a, N, P> {
    fn new(surface: &'a mut Surface) -> Self {
        Self {
            policy: P::default(),
            collapse: Collapse::new(surface),
            queue: Queue::with_capacity(2 * surface.faces.len()),
            quota: 0,
            refused: 0,
            moved: vec![false; surface.points.len()],
            is_cramped: false,
            surface,
        }
    }

    fn price(&mut self) {
        self.surface.sweep();
        self.queue.refill(|corners, costs| self.policy.price(self.surface, corners, costs));
        self.is_cramped = P::DROPS_PIECES && self.refused * CRAMPED > self.surface.triangles;
        self.refused = 0;
        self.moved.fill(false);
        self.moved[OUTSIDE as usize] = true;
    }

    fn drop_pieces(&mut self, most_cost: f32, most_error: f32) {
        if self.quota > 0 && std::mem::take(&mut self.is_cramped) {
            let before = self.surface.triangles;
            pieces::drop_cheap(self.surface, 2 * self.quota, most_cost, most_error);
            self.quota = self.quota.saturating_sub((before - self.surface.triangles).div_ceil(2));
        }
    }

    fn collapse(&mut self, most_cost: f32, most_error: f32) {
        while self.quota > 0
            && let Some(corner) = self.queue.pop()
        {
            let group = Collapse::<N>::group_at(self.surface, corner);
            if group.iter().fold(false, |moved, &point| moved | self.moved[point as usize]) {
                continue;
            }
            let is_cheap = |(merged, error): &(Point, f32)| {
                P::cost(merged) <= most_cost && *error <= most_error
            };
            match self.plan(corner, group).filter(is_cheap) {
                Some((mut merged, _)) => {
                    wedges::carry(self.surface, &self.collapse, &mut merged);
                    self.collapse.apply(self.surface, merged);
                    self.moved[group[0] as usize] = true;
                    self.quota -= 1;
                }
                None => self.refused += 1,
            }
        }
        wedges::blend_normals(self.surface);
    }

    /// The point that a collapse would make, and its error, if it is allowed.
    #[inline]
    fn plan(&mut self, corner: u32, group: [u32; N]) -> Option<(Point, f32)> {
        let Self { surface, collapse, policy, .. } = self;
        let points = std::array::from_fn::<_, N, _>(|k| &surface.points[group[k] as usize]);
        let aim = policy.aim(group, points);
        if !collapse.examine(surface, corner) {
            return None;
        }
        let best = Point::merged(points, P::place(aim, collapse));
        let swept = |point: Point| Some((point, collapse.sweep(point.position)?));
        let (merged, height) = swept(best).or_else(|| {
            let others = points.iter().map(|point| Point::merged(points, point.position));
            others.filter(|other| other.residual < P::SECOND_BEST * best.residual).find_map(swept)
        })?;
        let is_allowed = !(merged.has_seam && wedges::loses_a_region(surface, collapse));
        is_allowed.then(|| (merged, P::ERROR_FACTOR * merged.error(height)))
    }
}
