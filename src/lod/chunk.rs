//! The mesh under one triangle, kept from frame to frame and changed in place: a split or a merge
//! rewrites at most three records of the pool.

use super::diamond::{Area, Triangle};
use super::numbers::Numbers;
use super::pool::Pool;
use super::spheres::Spheres;
use super::splits::{ROOT, Splits};
use super::watch::Watch;
use glam::DVec3;
use std::ops::Range;

/// What a chunk is refined against, and where it is written.
pub struct Refinery<'a> {
    pub spheres: &'a Spheres,
    pub pool: &'a mut Pool,
    pub scratch: &'a mut Scratch,
    pub eye: DVec3,
}

/// Room to work in, kept from chunk to chunk.
#[derive(Default)]
pub struct Scratch {
    due: Vec<u16>,
    /// Nodes, and how far the eye is outside their spheres.
    clearances: Vec<(u16, f64)>,
    /// The vertices and the slots that the pool has yet to be told of, by their splits' numbers.
    stale_vertices: Numbers,
    stale_slots: Numbers,
}

/// The chunk needs more triangles than it has room for.
pub struct Overflow;

pub struct Chunk {
    watch: Watch,
    splits: Splits,
    /// The addresses of its first vertex and its first triangle.
    vertices: u32,
    slots: u32,
    /// Where the ground has changed since the last refinement.
    changed: Vec<Area>,
}

/// Sooner than any rise of an agenda's reading.
const AT_ONCE: f64 = f64::NEG_INFINITY;

impl Chunk {
    /// One triangle, which the first [`Self::refine`] splits as far as it must.
    pub fn new(triangle: &Triangle, refinery: &mut Refinery) -> Self {
        let sphere = refinery.spheres.of(triangle.diamond());
        let mut watch =
            Watch::new(refinery.spheres.centre(triangle.middle(), sphere), refinery.eye);
        watch.nearing.set(0, AT_ONCE);
        let (vertices, slots) = refinery.pool.allocate();
        Self {
            watch,
            splits: Splits::new(triangle, sphere),
            vertices,
            slots,
            changed: vec![triangle.area()],
        }
    }

    pub fn release(&self, pool: &mut Pool) {
        pool.release(self.vertices);
    }

    /// The addresses of its triangles, the empty ones among them.
    pub fn addresses(&self) -> Range<u32> {
        self.slots..self.slots + self.splits.slots().0
    }

    pub fn triangles(&self) -> u32 {
        let (used, empty) = self.splits.slots();
        used - empty
    }

    /// Whether so many of its slots are empty that it is better built again.
    pub fn is_sparse(&self) -> bool {
        let (used, empty) = self.splits.slots();
        empty > 8 + used / 2
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.splits.heap_bytes()
            + self.watch.nearing.heap_bytes()
            + self.watch.leaving.heap_bytes()
    }

    /// Notes areas where the ground has changed, for the next refinement to take up.
    pub fn reshape(&mut self, changed: &[Area]) {
        const MOST_AREAS: usize = 6;
        self.changed.extend(changed);
        if self.changed.len() > MOST_AREAS {
            self.changed = Vec::from_iter(self.changed.iter().copied().reduce(Area::union));
        }
    }

    /// Splits and merges until just the diamonds whose spheres hold the eye are split.
    pub fn refine(&mut self, refinery: &mut Refinery) -> Result<(), Overflow> {
        if !self.watch.move_eye(refinery.eye) && self.changed.is_empty() {
            return Ok(());
        }
        for changed in std::mem::take(&mut self.changed) {
            refinery.scratch.stale_vertices.insert(0);
            refinery.scratch.stale_slots.insert(0);
            self.remeasure(ROOT, &changed, refinery);
        }
        let is_new = self.triangles() == 1;
        self.merge_due(refinery);
        self.split_due(refinery).inspect_err(|_| *refinery.scratch = Scratch::default())?;
        if is_new {
            self.splits.shrink();
        }
        self.write(refinery);
        Ok(())
    }

    fn remeasure(&mut self, node: u16, changed: &Area, refinery: &mut Refinery) {
        let Some(diamond) =
            self.splits.diamond(node).filter(|diamond| diamond.edit_window().touches(changed))
        else {
            return;
        };
        let sphere = refinery.spheres.of(Some(diamond));
        let before = std::mem::replace(self.splits.sphere(node), sphere);
        let Some(number) = self.splits.below(node) else {
            if sphere.radius_m > before.radius_m {
                self.watch.nearing.set(self.splits.slot(node), AT_ONCE);
            }
            return;
        };
        if sphere.radius_m < before.radius_m {
            self.watch.leaving.set(number, AT_ONCE);
        }
        if changed.holds(diamond.centre) {
            refinery.scratch.stale_vertices.insert(number);
        }
        self.remeasure(2 * number, changed, refinery);
        self.remeasure(2 * number + 1, changed, refinery);
    }

    fn merge_due(&mut self, refinery: &mut Refinery) {
        let Scratch { due, clearances, stale_slots, .. } = refinery.scratch;
        self.watch.leaving.take_due(due);
        due.iter_mut().for_each(|number| *number = self.splits.whole(*number));
        self.measure(due, refinery.spheres, refinery.eye, clearances);
        for &(node, clearance_m) in clearances.iter() {
            // An earlier merge may have taken this one with it.
            let Some(number) = self.splits.below(node) else { continue };
            if clearance_m < 0.0 {
                self.watch.leaving.set(number, -clearance_m);
                continue;
            }
            self.splits.merge(node, &mut |undone| {
                self.watch.leaving.cancel(undone);
                self.watch.nearing.cancel(undone);
                stale_slots.insert(undone);
            });
            stale_slots.insert(self.splits.slot(node));
            self.watch.nearing.set(self.splits.slot(node), clearance_m);
        }
    }

    /// It goes a generation at a time, so that the look-ups of many nodes wait for memory together.
    fn split_due(&mut self, refinery: &mut Refinery) -> Result<(), Overflow> {
        let Scratch { due, clearances, stale_vertices, stale_slots } = refinery.scratch;
        self.watch.nearing.take_due(due);
        due.iter_mut().for_each(|slot| *slot = self.splits.drawn(*slot));
        while !due.is_empty() {
            self.measure(due, refinery.spheres, refinery.eye, clearances);
            // Sorted out with no branch, since half of all new nodes split and half do not.
            let mut splitting = 0;
            for k in 0..clearances.len() {
                let (node, clearance_m) = clearances[k];
                clearances.swap(k, splitting);
                splitting += usize::from(clearance_m < 0.0);
                self.watch.nearing.set(
                    self.splits.slot(node),
                    if clearance_m < 0.0 { f64::INFINITY } else { clearance_m },
                );
            }
            for &(node, clearance_m) in &clearances[..splitting] {
                let number =
                    self.splits.split(node, refinery.pool.chunk_triangles).ok_or(Overflow)?;
                self.watch.leaving.set(number, -clearance_m);
                stale_vertices.insert(number);
                stale_slots.insert(number);
                stale_slots.insert(self.splits.slot(node));
                due.extend([2 * number, 2 * number + 1]);
            }
            for &node in due.iter() {
                *self.splits.sphere(node) = refinery.spheres.of(self.splits.diamond(node));
            }
        }
        Ok(())
    }

    /// Moves `nodes` to `clearances`.
    #[inline]
    fn measure(
        &mut self,
        nodes: &mut Vec<u16>,
        spheres: &Spheres,
        eye: DVec3,
        clearances: &mut Vec<(u16, f64)>,
    ) {
        clearances.clear();
        for node in nodes.drain(..) {
            let sphere = *self.splits.sphere(node);
            let centre = spheres.centre(self.splits.middle(node), sphere);
            if sphere.can_split() {
                self.watch.include(centre);
            }
            clearances.push((node, sphere.clearance_m(centre, eye)));
        }
    }

    fn write(&self, Refinery { spheres, pool, scratch, .. }: &mut Refinery) {
        let address = |vertex: u16| self.vertices + u32::from(vertex);
        scratch.stale_vertices.drain(|number| {
            self.splits.vertices(number, |vertex, point| {
                pool.write_vertex(address(vertex), point, spheres.terrain.height_at(point))
            });
        });
        scratch.stale_slots.drain(|slot| {
            let [a, b, c] = self.splits.triangle(slot);
            pool.write(self.slots + u32::from(slot), [address(a), address(b), address(c)]);
        });
    }
}
