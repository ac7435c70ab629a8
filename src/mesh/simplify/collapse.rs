//! The collapse of a group of `N` points into one: the ends of an edge, or a face's corners.
//!
//! The face beside each of the group's sides, its *flap*, goes with it. The other faces round the
//! group, its *rim*, become a fan round the new point. The surface keeps its topology exactly when
//! no point appears twice along the rim.

use super::quadric::Point;
use super::surface::{NONE, OUTSIDE, Surface, next, previous};
use glam::Vec3A;

/// A longer rim waits until collapses along it have shortened it.
const LONGEST_RIM: usize = 200;
/// The cosine of the most that a face may turn.
const LEAST_COSINE: f32 = 0.25;
/// The cosine of the most that it may come to lean from its neighbours' mean, while the length of
/// that mean is at least `AGREED`.
const LEAST_LEAN: f32 = 0.5;
const AGREED: f32 = 0.9;
/// A face this thin, beside its length, has no direction to speak of.
const SLIVER: f32 = 1e-4;
/// A face needs no closer look if the squares of its turn's cosine and of its change in area are
/// above these.
const GENTLE_TURN: f32 = 0.8;
const GENTLE_SHRINKING: f32 = 1e-3;

#[inline]
fn signed_square(value: f32) -> f32 {
    value * value.abs()
}

/// A face of the rim that is not a ghost, measured from [`Collapse::origin`].
#[derive(Clone, Copy)]
struct Blade {
    from: Vec3A,
    to: Vec3A,
    /// As long as twice its area.
    normal: Vec3A,
}

/// One collapse at a time is examined here, and then perhaps applied.
pub struct Collapse<const N: usize> {
    pub group: [u32; N],
    /// Each flap's edge along the group.
    pub flaps: [u32; N],
    /// The group's corners in the faces of the rim.
    pub rim: Vec<u32>,
    blades: Vec<Blade>,
    origin: Vec3A,
    /// The sum of the normals of the rim and the flaps.
    pub normal: Vec3A,
    /// Six times the volume between those faces and `origin`.
    volume: f32,
    /// For each point, the last examination that met it.
    met: Vec<u32>,
    examinations: u32,
}

impl<const N: usize> Collapse<N> {
    pub fn new(surface: &Surface) -> Self {
        Self {
            group: [OUTSIDE; N],
            flaps: [NONE; N],
            rim: Vec::new(),
            blades: Vec::new(),
            origin: Vec3A::ZERO,
            normal: Vec3A::ZERO,
            volume: 0.0,
            met: vec![0; surface.points.len()],
            examinations: 0,
        }
    }

    /// The points from this corner on.
    #[inline]
    pub fn group_at(surface: &Surface, corner: u32) -> [u32; N] {
        let corners = [corner, next(corner), previous(corner)];
        std::array::from_fn(|k| surface.corner(corners[k]).point)
    }

    /// Walks round the group at `corner`, and says whether the topology lets it collapse.
    #[inline]
    pub fn examine(&mut self, surface: &Surface, corner: u32) -> bool {
        let twin = |edge| surface.corner(edge).twin;
        self.group = Self::group_at(surface, corner);
        self.flaps = std::array::from_fn(|k| match (k, N) {
            (0, _) => twin(corner),
            (1, 2) => corner,
            (1, _) => twin(next(corner)),
            _ => twin(previous(corner)),
        });
        self.examinations += 1;
        self.group.iter().for_each(|&point| self.met[point as usize] = self.examinations);
        self.rim.clear();
        self.blades.clear();
        self.origin = surface.point(corner).position;
        (self.normal, self.volume) = (Vec3A::ZERO, 0.0);
        (0..N).all(|k| self.walk(surface, self.flaps[k], next(self.flaps[(k + 1) % N])))
            && self.rim.len() >= 3
            && !self.blades.is_empty()
    }

    /// Gathers the rim's faces round one point, from one flap to the next.
    #[inline]
    fn walk(&mut self, surface: &Surface, flap: u32, end: u32) -> bool {
        let origin = self.origin;
        let offset = |point: u32| surface.points[point as usize].position - origin;
        let hub = offset(surface.corner(flap).point);
        let mut spoke = surface.corner(previous(flap));
        let mut from = offset(spoke.point);
        let mut sum = Vec3A::ZERO;
        if !surface.is_ghost(flap) {
            sum = (offset(surface.corner(next(flap)).point) - hub).cross(from - hub);
        }
        while spoke.twin != end {
            let met = std::mem::replace(&mut self.met[spoke.point as usize], self.examinations);
            if met == self.examinations || self.rim.len() == LONGEST_RIM {
                return false;
            }
            self.rim.push(spoke.twin);
            spoke = surface.corner(previous(spoke.twin));
            let to = offset(spoke.point);
            if spoke.wedge != NONE {
                let normal = (from - hub).cross(to - hub);
                self.blades.push(Blade { from, to, normal });
                sum += normal;
            }
            from = to;
        }
        self.normal += sum;
        self.volume += sum.dot(hub);
        true
    }

    /// Six times the volume that the surface would lose by collapsing to `position`.
    #[inline]
    pub fn volume_lost(&self, position: Vec3A) -> f32 {
        self.volume - self.normal.dot(position - self.origin)
    }

    /// The squared height of the highest wedge of space that a face would sweep on its way to
    /// `position`, or nothing if a face would flip.
    #[inline]
    pub fn sweep(&self, position: Vec3A) -> Option<f32> {
        let hub = position - self.origin;
        let mut highest = 0.0_f32;
        for blade in &self.blades {
            let (old, new) = (blade.normal, (blade.from - hub).cross(blade.to - hub));
            let (old_square, new_square) = (old.length_squared(), new.length_squared());
            let is_gentle = signed_square(new.dot(old)) > GENTLE_TURN * old_square * new_square
                && new_square > GENTLE_SHRINKING * old_square;
            if !is_gentle && self.flips(blade, new) {
                return None;
            }
            let volume = old.dot(hub - blade.from);
            let height = volume * volume / (old_square + new_square + f32::MIN_POSITIVE);
            highest = if height > highest { height } else { highest };
        }
        Some(highest)
    }

    /// Whether a face would lose its area, or turn too far either from where it was or from its
    /// neighbours. The last test stops it from turning over by degrees.
    fn flips(&self, blade: &Blade, new: Vec3A) -> bool {
        let cosine = |a: Vec3A, b: Vec3A| a.normalize_or_zero().dot(b.normalize_or_zero());
        let sliver = SLIVER * blade.from.distance_squared(blade.to);
        let (old, was_sliver, is_sliver) =
            (blade.normal, blade.normal.length() <= sliver, new.length() <= sliver);
        if was_sliver {
            return !is_sliver && new.dot(self.normal) <= 0.0;
        }
        // The less the neighbours agree on a direction, as beside a crease, the less it binds.
        let normals = || self.blades.iter().map(|blade| blade.normal);
        let (mean, area) = (normals().sum::<Vec3A>(), normals().map(Vec3A::length).sum::<f32>());
        let least_lean = LEAST_LEAN + 2.0 * (mean.length() / area - AGREED).min(0.0);
        is_sliver
            || cosine(new, old) < LEAST_COSINE
            || cosine(new, mean) < least_lean.min(cosine(old, mean))
    }

    #[inline]
    pub fn apply(&self, surface: &mut Surface, merged: Point) {
        let kept = self.group[0];
        surface.points[kept as usize] = merged;
        for &corner in &self.rim {
            surface.corners[corner as usize].point = kept;
        }
        for flap in self.flaps {
            surface.join(surface.corner(next(flap)).twin, surface.swing(flap));
            surface.remove(flap);
        }
        if N == 3 {
            surface.remove(surface.corner(self.flaps[0]).twin);
        }
    }
}
