//! The mesh under one triangle, kept from frame to frame and changed in place: a split or a merge
//! rewrites at most three records of the pool.

use super::diamond::{Area, Triangle};
use super::numbers::Numbers;
use super::pool::{Pool, Write};
use super::spheres::Spheres;
use super::splits::{ROOT, Splits};
use super::watch::Watch;
use glam::DVec3;
use std::ops::Range;
use std::sync::Arc;

/// What a chunk is refined against.
pub struct Refinery<'a> {
    pub spheres: &'a Spheres,
    pub scratch: &'a mut Scratch,
    pub eye: DVec3,
    pub most_triangles: u32,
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
    /// For the pool.
    pub writes: Vec<Write>,
}

pub struct Chunk {
    watch: Watch,
    splits: Splits,
    /// The addresses of its first vertex and its first triangle.
    vertices: u32,
    slots: u32,
    /// Where the ground has changed since the last refinement.
    changed: Vec<Area>,
    /// Whether the pool has none of it.
    is_new: bool,
    /// The splits of the chunk that it is a half of, and which half.
    legacy: Option<(Arc<Splits>, u16)>,
    /// It needs more triangles than it has room for, and is of no use but to be halved.
    pub has_overflowed: bool,
}

/// Sooner than any rise of an agenda's reading.
const AT_ONCE: f64 = f64::NEG_INFINITY;

impl Chunk {
    /// One triangle, which the first [`Self::refine`] splits as far as it must.
    pub fn new(triangle: &Triangle, spheres: &Spheres, eye: DVec3, pool: &mut Pool) -> Self {
        let sphere = spheres.of(triangle.diamond());
        let mut watch = Watch::new(spheres.centre(triangle.middle(), sphere), eye);
        watch.nearing.set(0, AT_ONCE);
        let ((vertices, slots), splits) = (pool.allocate(), Splits::new(triangle, sphere));
        let (changed, is_new, has_overflowed) = (Vec::new(), true, false);
        Self { watch, splits, vertices, slots, changed, is_new, legacy: None, has_overflowed }
    }

    /// Leaves its splits to the new chunks of its two halves, which take them when first refined.
    pub fn bequeath(self, halves: [&mut Self; 2]) {
        let splits = Arc::new(self.splits);
        for (which, half) in (0..).zip(halves) {
            (half.legacy, half.changed) = (Some((splits.clone(), which)), self.changed.clone());
        }
    }

    /// Whether it has outgrown its room, or soon will.
    pub fn is_full(&self, most_triangles: u32) -> bool {
        self.has_overflowed || self.legacy.is_none() && self.triangles() > most_triangles / 16 * 15
    }

    pub fn release(&self, pool: &mut Pool) {
        pool.release(self.vertices);
    }

    /// The addresses of its triangles, the empty ones among them.
    pub fn addresses(&self) -> Range<u32> {
        self.slots..self.slots + self.splits.slots().0
    }

    /// Until it has taken its legacy, it counts all of that.
    pub fn triangles(&self) -> u32 {
        let (used, empty) = self.legacy.as_ref().map_or(&self.splits, |(whole, _)| whole).slots();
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
    pub fn refine(&mut self, refinery: &mut Refinery) {
        if !self.watch.move_eye(refinery.eye) && self.changed.is_empty() {
            return;
        }
        if let Some((whole, which)) = self.legacy.take() {
            self.splits.inherit(&whole, which);
            for number in 1..self.splits.slots().0 as u16 {
                self.watch.nearing.set(number, AT_ONCE);
                self.watch.leaving.set(number, AT_ONCE);
            }
        }
        for changed in std::mem::take(&mut self.changed) {
            refinery.scratch.stale_vertices.insert(0);
            self.remeasure(ROOT, &changed, refinery);
        }
        self.merge_due(refinery);
        self.split_due(refinery);
        let Scratch { stale_vertices, stale_slots, .. } = refinery.scratch;
        if self.has_overflowed {
            (*stale_vertices, *stale_slots) = Default::default();
            return;
        }
        if std::mem::take(&mut self.is_new) {
            for number in 0..self.splits.slots().0 as u16 {
                stale_vertices.insert(number);
                stale_slots.insert(number);
            }
        }
        self.write(refinery);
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
            self.splits.set_height(number, refinery.spheres.terrain.height_at(diamond.centre));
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
    fn split_due(&mut self, refinery: &mut Refinery) {
        let Scratch { due, clearances, stale_vertices, stale_slots, .. } = refinery.scratch;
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
                let Some(number) = self.splits.split(node, refinery.most_triangles) else {
                    self.has_overflowed = true;
                    break;
                };
                self.watch.leaving.set(number, -clearance_m);
                stale_vertices.insert(number);
                stale_slots.insert(number);
                stale_slots.insert(self.splits.slot(node));
                due.extend([2 * number, 2 * number + 1]);
            }
            for &node in due.iter() {
                *self.splits.sphere(node) = refinery.spheres.of(self.splits.diamond(node));
            }
            for node in due.iter().step_by(2) {
                let (point, _) = self.splits.vertex(node / 2);
                self.splits.set_height(node / 2, refinery.spheres.terrain.height_at(point));
            }
            if self.has_overflowed {
                due.clear();
            }
        }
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

    fn write(&self, Refinery { spheres, scratch, .. }: &mut Refinery) {
        let Scratch { stale_vertices, stale_slots, writes, .. } = scratch;
        let address = |vertex: u16| self.vertices + u32::from(vertex);
        stale_vertices.drain(|number| {
            if number == 0 {
                for (vertex, point) in (0..).zip(self.splits.outline()) {
                    writes.push(Write::vertex(
                        address(vertex),
                        point,
                        spheres.terrain.height_at(point),
                    ));
                }
            } else {
                let (point, height_m) = self.splits.vertex(number);
                writes.push(Write::vertex(address(number + 2), point, height_m));
            }
        });
        stale_slots.drain(|slot| {
            let [a, b, c] = self.splits.triangle(slot);
            let record = [address(a), address(b), address(c)];
            writes.push(Write { record, address: self.slots + u32::from(slot) });
        });
    }
}
