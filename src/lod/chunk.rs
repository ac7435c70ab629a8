//! The mesh under one triangle, kept from frame to frame and changed in place: a split or a merge
//! rewrites at most three records of the pool.
//!
//! Split number k owns the nodes 2k and 2k + 1, which are its halves, vertex k + 2, and slot k.
//! Its second half's triangle goes in that slot, and its first half keeps the slot of the whole.

use super::diamond::{Area, Diamond, Triangle, halves};
use super::numbers::Numbers;
use super::pool::Pool;
use super::spheres::{Sphere, Spheres};
use super::watch::Watch;
use glam::{DVec3, IVec2};
use std::ops::Range;

/// The chunk's triangle is taken as the second half of a split number 0 that never happened.
const ROOT: u16 = 1;
/// What is in the slot of a split that was undone.
const NO_NODE: u16 = 0;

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

#[derive(Clone, Copy)]
struct Split {
    /// The node that was split, its vertices and its slot.
    whole: u16,
    corners: [u16; 3],
    slot: u16,
    /// The middle of that node's longest edge, and the way from there to its end.
    middle: IVec2,
    along: IVec2,
    /// The node that is drawn in this split's own slot.
    drawn: u16,
    /// The number of each half's own split, or zero.
    below: [u16; 2],
    spheres: [Sphere; 2],
}

pub struct Chunk {
    watch: Watch,
    /// The addresses of its first vertex and its first triangle.
    vertices: u32,
    slots: u32,
    splits: Vec<Split>,
    /// Splits that were undone. Their slots hold empty triangles until they are used again.
    spare: Vec<u16>,
    /// Where the ground has changed since the last refinement.
    changed: Vec<Area>,
}

impl Split {
    /// Twice the way from `middle` to the middle of a half's longest edge.
    #[inline]
    fn toward(&self, node: u16) -> IVec2 {
        self.along * (2 * i32::from(node % 2) - 1) - self.along.perp()
    }

    /// The lattice's own triangles have none.
    #[inline]
    fn diamond(&self, node: u16) -> Option<Diamond> {
        Diamond::at_half_of(2 * self.middle + self.toward(node))
    }
}

impl Chunk {
    /// One triangle, which the first [`Self::refine`] splits as far as it must.
    pub fn new(triangle: &Triangle, refinery: &mut Refinery) -> Self {
        let [apex, left, _] = triangle.0;
        let sphere = refinery.spheres.of(triangle.diamond());
        let (middle, along, spheres) = (apex, left - apex, [sphere; 2]);
        let mut watch =
            Watch::new(refinery.spheres.centre(triangle.middle(), sphere), refinery.eye);
        watch.nearing.set(0, f64::NEG_INFINITY);
        let (vertices, slots) = refinery.pool.allocate();
        let above = Split {
            whole: NO_NODE,
            corners: [0, 0, 1],
            slot: 0,
            middle,
            along,
            drawn: ROOT,
            below: [0; 2],
            spheres,
        };
        Self {
            watch,
            vertices,
            slots,
            splits: vec![above],
            spare: Vec::new(),
            changed: vec![triangle.area()],
        }
    }

    pub fn release(&self, pool: &mut Pool) {
        pool.release(self.vertices);
    }

    /// The addresses of its triangles, the empty ones among them.
    pub fn addresses(&self) -> Range<u32> {
        self.slots..self.slots + self.splits.len() as u32
    }

    pub fn triangles(&self) -> u32 {
        (self.splits.len() - self.spare.len()) as u32
    }

    /// Whether so many of its slots are empty that it is better built again.
    pub fn is_sparse(&self) -> bool {
        self.spare.len() > 8 + self.splits.len() / 2
    }

    pub fn bytes(&self) -> usize {
        let agendas = self.watch.nearing.heap_bytes() + self.watch.leaving.heap_bytes();
        size_of::<Self>() + self.splits.capacity() * size_of::<Split>() + agendas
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
        let is_new = self.splits.len() == 1;
        self.merge_due(refinery);
        self.split_due(refinery).inspect_err(|_| *refinery.scratch = Scratch::default())?;
        if is_new {
            self.splits.shrink_to(self.splits.len() + self.splits.len() / 8);
        }
        self.write(refinery);
        Ok(())
    }

    fn remeasure(&mut self, node: u16, changed: &Area, refinery: &mut Refinery) {
        let diamond = self.split_of(node).diamond(node);
        let Some(diamond) = diamond.filter(|diamond| diamond.edit_window().touches(changed)) else {
            return;
        };
        let sphere = refinery.spheres.of(Some(diamond));
        let before = std::mem::replace(
            &mut self.splits[usize::from(node / 2)].spheres[usize::from(node % 2)],
            sphere,
        );
        match self.split_of(node).below[usize::from(node % 2)] {
            0 if sphere.radius_m > before.radius_m => {
                self.watch.nearing.set(self.slot(node), f64::NEG_INFINITY)
            }
            0 => {}
            number => {
                if sphere.radius_m < before.radius_m {
                    self.watch.leaving.set(number, f64::NEG_INFINITY);
                }
                if changed.holds(diamond.centre) {
                    refinery.scratch.stale_vertices.insert(number);
                }
                self.remeasure(2 * number, changed, refinery);
                self.remeasure(2 * number + 1, changed, refinery);
            }
        }
    }

    fn merge_due(&mut self, refinery: &mut Refinery) {
        let Scratch { due, clearances, stale_slots, .. } = refinery.scratch;
        self.watch.leaving.take_due(due);
        due.iter_mut().for_each(|number| *number = self.splits[usize::from(*number)].whole);
        self.measure(due, refinery.spheres, refinery.eye, clearances);
        for &(node, clearance_m) in clearances.iter() {
            // An earlier merge may have taken this one with it.
            match self.split_of(node).below[usize::from(node % 2)] {
                0 => {}
                number if clearance_m < 0.0 => self.watch.leaving.set(number, -clearance_m),
                _ => {
                    self.merge(node, stale_slots);
                    self.draw(node, stale_slots);
                    self.watch.nearing.set(self.slot(node), clearance_m);
                }
            }
        }
    }

    /// It goes a generation at a time, so that the look-ups of many nodes wait for memory together.
    fn split_due(&mut self, refinery: &mut Refinery) -> Result<(), Overflow> {
        let Scratch { due, clearances, stale_vertices, stale_slots } = refinery.scratch;
        self.watch.nearing.take_due(due);
        due.iter_mut().for_each(|slot| *slot = self.splits[usize::from(*slot)].drawn);
        while !due.is_empty() {
            self.measure(due, refinery.spheres, refinery.eye, clearances);
            // Sorted out with no branch, since half of all new nodes split and half do not.
            let mut splitting = 0;
            for k in 0..clearances.len() {
                let (node, clearance_m) = clearances[k];
                clearances.swap(k, splitting);
                splitting += usize::from(clearance_m < 0.0);
                self.watch.nearing.set(
                    self.slot(node),
                    if clearance_m < 0.0 { f64::INFINITY } else { clearance_m },
                );
            }
            for &(node, clearance_m) in &clearances[..splitting] {
                let number = self.split(node, refinery.pool.chunk_triangles)?;
                self.watch.leaving.set(number, -clearance_m);
                stale_vertices.insert(number);
                self.draw(2 * number, stale_slots);
                self.draw(2 * number + 1, stale_slots);
                due.extend([2 * number, 2 * number + 1]);
            }
            for &node in due.iter() {
                let split = &mut self.splits[usize::from(node / 2)];
                split.spheres[usize::from(node % 2)] = refinery.spheres.of(split.diamond(node));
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
            let split = self.split_of(node);
            let sphere = split.spheres[usize::from(node % 2)];
            let centre = spheres.centre(split.middle + (split.toward(node) >> 1), sphere);
            if sphere.can_split() {
                self.watch.include(centre);
            }
            clearances.push((node, sphere.clearance_m(centre, eye)));
        }
    }

    /// The split that a node is a half of.
    #[inline]
    fn split_of(&self, node: u16) -> &Split {
        &self.splits[usize::from(node / 2)]
    }

    #[inline]
    fn slot(&self, node: u16) -> u16 {
        [self.split_of(node).slot, node / 2][usize::from(node % 2)]
    }

    #[inline]
    fn corners(&self, node: u16) -> [u16; 3] {
        halves(self.split_of(node).corners, node / 2 + 2)[usize::from(node % 2)]
    }

    #[inline]
    fn draw(&mut self, node: u16, stale_slots: &mut Numbers) {
        let slot = self.slot(node);
        self.splits[usize::from(slot)].drawn = node;
        stale_slots.insert(slot);
    }

    /// Returns the new split's number.
    #[inline]
    fn split(&mut self, node: u16, most_triangles: u32) -> Result<u16, Overflow> {
        let toward: IVec2 = self.split_of(node).toward(node) >> 1;
        let split = Split {
            whole: node,
            corners: self.corners(node),
            slot: self.slot(node),
            middle: self.split_of(node).middle + toward,
            along: -toward.perp(),
            drawn: NO_NODE,
            below: [0; 2],
            spheres: Default::default(),
        };
        let number = self.spare.pop().unwrap_or(self.splits.len() as u16);
        match self.splits.get_mut(usize::from(number)) {
            Some(spare) => *spare = split,
            None if u32::from(number) == most_triangles => return Err(Overflow),
            None => self.splits.push(split),
        }
        self.splits[usize::from(node / 2)].below[usize::from(node % 2)] = number;
        Ok(number)
    }

    fn merge(&mut self, node: u16, stale_slots: &mut Numbers) {
        let number =
            std::mem::take(&mut self.splits[usize::from(node / 2)].below[usize::from(node % 2)]);
        if number != 0 {
            self.merge(2 * number, stale_slots);
            self.merge(2 * number + 1, stale_slots);
            self.watch.leaving.cancel(number);
            self.watch.nearing.cancel(number);
            self.splits[usize::from(number)].drawn = NO_NODE;
            stale_slots.insert(number);
            self.spare.push(number);
        }
    }

    fn write(&self, Refinery { spheres, pool, scratch, .. }: &mut Refinery) {
        let mut write_vertex = |vertex: usize, point: IVec2| {
            pool.write_vertex(
                self.vertices + vertex as u32,
                point,
                spheres.terrain.height_at(point),
            );
        };
        scratch.stale_vertices.drain(|number| {
            let Split { middle, along, .. } = self.splits[number];
            write_vertex(number + 2, middle);
            if number == 0 {
                let [apex, _, right] = Triangle::across(middle, along).0;
                write_vertex(0, apex);
                write_vertex(1, right);
            }
        });
        scratch.stale_slots.drain(|slot| {
            let node = self.splits[slot].drawn;
            let [a, b, c] = if node == NO_NODE { [0; 3] } else { self.corners(node) };
            let address = |vertex: u16| self.vertices + u32::from(vertex);
            pool.write(self.slots + slot as u32, [address(a), address(b), address(c)]);
        });
    }
}
