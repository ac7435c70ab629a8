//! The simplifier: one collapse engine, with two policies for what collapses first and where to.
//!
//! Work goes in stages. A stage cuts space into cells, holds still the triangles that straddle a
//! cut, and thins every cell at once against one shared threshold of cost. When what is held has
//! become a large part of what is left, the next stage cuts elsewhere. The cuts depend on the mesh
//! alone, so the result is the same on any number of threads.

mod cells;
mod collapse;
mod fans;
mod passes;
mod pieces;
mod planes;
mod policy;
mod quadric;
mod queue;
mod surface;
mod wedges;
mod weld;

use super::{Gauge, Mesh};
use cells::Cells;
use passes::Goal;
use policy::{AveragePlane, Quadric};
use rayon::prelude::*;
use std::borrow::Cow;
use std::time::{Duration, Instant};
use surface::Surface;

/// Meshes are scaled to about this diagonal, so that eighth powers of lengths fit an `f32`.
const WORKING_SIZE: f32 = 1024.0;
/// Triangles held along the cuts do no harm while they are one in this many.
const SLIGHT: usize = 10;
/// The order of collapses shows most in the last triangles, where care also costs least: at most
/// this many of them, and one in this many of the whole.
const CAREFUL_TRIANGLES: usize = 2_000;
const CAREFUL_SHARE: usize = 16;
/// After so many results that stray too far, the mesh is left as it is.
const MOST_TRIES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// At most this many.
    Triangles(usize),
    /// As few as keep [`Simplified::error`] within this.
    Error(f32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Method {
    /// Edges collapse to the point nearest their faces' planes that keeps the volume
    #[default]
    Quadric,
    /// Triangles collapse to their weighted centroids, the flattest first
    AveragePlane,
}

#[derive(Clone, Debug)]
pub struct Simplified {
    /// It has more triangles than were asked for only if every further collapse would flip a face,
    /// close a hole, or remove a piece that matters or the last of a texture's region.
    pub mesh: Mesh,
    /// The largest distance from the original, as measured, over the original's diagonal.
    pub error: f32,
    /// The time spent in [`thin`]. The rest went on measuring.
    pub thinning: Duration,
}

/// [`thin`], and measure the result. If it strays further than the target allows, the work is done
/// again with a lower aim.
pub fn simplify(mesh: &Mesh, target: Target, method: Method) -> Simplified {
    let (original, mut aim, mut thinning) = (Gauge::of(mesh), target, Duration::ZERO);
    for _ in 0..MOST_TRIES {
        let started = Instant::now();
        let coarse = thin(mesh, aim, method);
        thinning += started.elapsed();
        let error = original.error_of(&coarse);
        match (target, &mut aim) {
            (Target::Error(bound), Target::Error(aim)) if error > bound => {
                *aim *= (0.9 * bound / error).max(0.5);
            }
            _ => return Simplified { mesh: coarse, error, thinning },
        }
    }
    Simplified { mesh: mesh.clone(), error: 0.0, thinning }
}

/// Vertices at one place are welded. Those that differ otherwise make a seam, which is kept.
/// It only forecasts its error, so it may pass a [`Target::Error`] or stop well short of it.
pub fn thin(mesh: &Mesh, target: Target, method: Method) -> Mesh {
    let diagonal = mesh.diagonal();
    // A power of two leaves the vertices that never move exactly where they were.
    let scale = (WORKING_SIZE / diagonal).log2().round().exp2();
    let (triangles, error) = match target {
        Target::Triangles(triangles) => (triangles, f32::INFINITY),
        Target::Error(fraction) => (0, fraction * diagonal * scale),
    };
    let careful_below = (mesh.triangles.len() / CAREFUL_SHARE).min(CAREFUL_TRIANGLES);
    let goal = Goal { triangles, leeway: 0, error, careful_below };
    if mesh.triangles.len() <= goal.triangles || !scale.is_normal() {
        return mesh.clone();
    }
    let mut work = Work { mesh: Cow::Borrowed(mesh), wear: Vec::new(), scale, method };
    // From inside the pool, handing out work wakes no sleeping thread.
    rayon::scope(|_| work.reach(goal));
    work.mesh.into_owned()
}

/// A mesh between stages.
struct Work<'a> {
    mesh: Cow<'a, Mesh>,
    wear: Vec<f32>,
    scale: f32,
    method: Method,
}

impl Work<'_> {
    fn reach(&mut self, goal: Goal) {
        let mut most_cells = usize::MAX;
        for stage in 0.. {
            let cells = Cells::cut(&self.mesh, stage, most_cells);
            let stop = stage_goal(goal, cells.held());
            if stop.triangles > goal.triangles.max(self.mesh.triangles.len() * 6 / 10) {
                // So much would be held that the stage would not repay setting it up.
                most_cells = cells.count() / 2;
                continue;
            }
            self.run_stage(&cells, stop);
            let left = self.mesh.triangles.len();
            if left <= goal.triangles || cells.count() == 1 {
                return;
            }
            if left > stop.triangles + stop.leeway {
                if goal.error.is_finite() && cells.held() * SLIGHT <= left {
                    return;
                }
                // It has stalled, and only one cell can show whether the cuts were why.
                most_cells = 1;
            }
        }
    }

    fn run_stage(&mut self, cells: &Cells, goal: Goal) {
        let build =
            |cell| Surface::new(weld::weld(&self.mesh, &self.wear, cells, cell, self.scale));
        let mut surfaces: Vec<Surface> = (0..cells.count()).into_par_iter().map(build).collect();
        fans::pin_junctions(&mut surfaces, goal.triangles);
        let goal = Goal { triangles: goal.triangles - cells.straddlers.len(), ..goal };
        match self.method {
            Method::Quadric => passes::thin::<2, Quadric>(&mut surfaces, goal),
            Method::AveragePlane => passes::thin::<3, AveragePlane>(&mut surfaces, goal),
        }
        let pieces = surfaces.into_par_iter().map(|surface| surface.into_piece(self.scale));
        let (mesh, wear) = cells.join(pieces.collect());
        (self.mesh, self.wear) = (Cow::Owned(mesh), wear);
    }
}

/// How far a stage may go while `held` triangles stay as they are. It finishes the job only if the
/// others hardly have to make up for them. Otherwise it stops well short of the goal, and while the
/// cuts are still not much finer than the rest.
fn stage_goal(goal: Goal, held: usize) -> Goal {
    if held * SLIGHT <= goal.triangles {
        return goal;
    }
    let triangles = (goal.triangles * 5 / 4 + held).max(4 * held);
    Goal { triangles, leeway: triangles / 4, ..goal }
}
