//! A chunk's bisections, in a table whose rows can be taken and given back in any order.
//!
//! Split number k owns the nodes 2k and 2k + 1, which are its halves, vertex k + 2, and slot k.
//! Its second half's triangle goes in that slot, and its first half keeps the slot of the whole.

use super::diamond::{Diamond, Triangle, halves};
use super::spheres::Sphere;
use glam::IVec2;

/// The chunk's triangle is taken as the second half of a split number 0 that never happened.
pub const ROOT: u16 = 1;
/// What is in the slot of a split that was undone.
const NO_NODE: u16 = 0;
/// The table grows by this many rows at a time.
const SPARE_ROWS: usize = 256;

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
    /// That of the ground at `middle`.
    height_m: f32,
}

pub struct Splits {
    rows: Vec<Split>,
    /// Splits that were undone. Their slots hold empty triangles until they are used again.
    spare: Vec<u16>,
}

#[inline]
fn half(node: u16) -> usize {
    usize::from(node % 2)
}

impl Splits {
    pub fn new(triangle: &Triangle, sphere: Sphere) -> Self {
        let [middle, left, _] = triangle.0;
        let (along, spheres) = (left - middle, [sphere; 2]);
        let above = Split {
            whole: NO_NODE,
            corners: [0, 0, 1],
            slot: 0,
            middle,
            along,
            drawn: ROOT,
            below: [0; 2],
            spheres,
            height_m: 0.0,
        };
        Self { rows: vec![above], spare: Vec::new() }
    }

    /// How many slots have been used, and how many of those are empty now.
    pub fn slots(&self) -> (u32, u32) {
        (self.rows.len() as u32, self.spare.len() as u32)
    }

    pub fn heap_bytes(&self) -> usize {
        self.rows.capacity() * size_of::<Split>()
    }

    #[inline]
    fn row(&self, number: u16) -> &Split {
        &self.rows[usize::from(number)]
    }

    #[inline]
    fn row_mut(&mut self, number: u16) -> &mut Split {
        &mut self.rows[usize::from(number)]
    }

    /// The node that a split cut in two.
    #[inline]
    pub fn whole(&self, number: u16) -> u16 {
        self.row(number).whole
    }

    /// The number of a node's own split.
    #[inline]
    pub fn below(&self, node: u16) -> Option<u16> {
        Some(self.row(node / 2).below[half(node)]).filter(|&number| number != 0)
    }

    #[inline]
    pub fn slot(&self, node: u16) -> u16 {
        [self.row(node / 2).slot, node / 2][half(node)]
    }

    /// The node in a slot that is not empty.
    #[inline]
    pub fn drawn(&self, slot: u16) -> u16 {
        self.row(slot).drawn
    }

    /// The vertices of the triangle in a slot. An empty one has them all the same.
    #[inline]
    pub fn triangle(&self, slot: u16) -> [u16; 3] {
        if self.drawn(slot) == NO_NODE { [0; 3] } else { self.corners(self.drawn(slot)) }
    }

    #[inline]
    fn corners(&self, node: u16) -> [u16; 3] {
        halves(self.row(node / 2).corners, node / 2 + 2)[half(node)]
    }

    /// The point and the height of the vertex that a split made.
    #[inline]
    pub fn vertex(&self, number: u16) -> (IVec2, f32) {
        (self.row(number).middle, self.row(number).height_m)
    }

    #[inline]
    pub fn set_height(&mut self, number: u16, height_m: f32) {
        self.row_mut(number).height_m = height_m;
    }

    /// The points of vertices 0, 1 and 2: the chunk's own corners.
    pub fn outline(&self) -> [IVec2; 3] {
        let Split { middle, along, .. } = *self.row(0);
        let [apex, _, right] = Triangle::across(middle, along).0;
        [apex, right, middle]
    }

    /// Twice the way from a node's apex to the middle of its longest edge.
    #[inline]
    fn toward(&self, node: u16) -> IVec2 {
        let along = self.row(node / 2).along;
        along * (2 * half(node) as i32 - 1) - along.perp()
    }

    #[inline]
    pub fn middle(&self, node: u16) -> IVec2 {
        self.row(node / 2).middle + (self.toward(node) >> 1)
    }

    /// The lattice's own triangles have none.
    #[inline]
    pub fn diamond(&self, node: u16) -> Option<Diamond> {
        Diamond::at_half_of(2 * self.row(node / 2).middle + self.toward(node))
    }

    #[inline]
    pub fn sphere(&mut self, node: u16) -> &mut Sphere {
        &mut self.row_mut(node / 2).spheres[half(node)]
    }

    /// Draws a node's halves in its place, and returns the new split's number. None if that would
    /// make more than `most_triangles`.
    #[inline]
    pub fn split(&mut self, node: u16, most_triangles: u32) -> Option<u16> {
        let number = self.spare.pop().unwrap_or(self.rows.len() as u16);
        let toward: IVec2 = self.toward(node) >> 1;
        let split = Split {
            whole: node,
            corners: self.corners(node),
            slot: self.slot(node),
            middle: self.middle(node),
            along: -toward.perp(),
            drawn: 2 * number + 1,
            below: [0; 2],
            spheres: Default::default(),
            height_m: 0.0,
        };
        match self.rows.get_mut(usize::from(number)) {
            Some(spare) => *spare = split,
            None if u32::from(number) == most_triangles => return None,
            None => {
                // Doubling would leave a third of the mesh's memory unused.
                if self.rows.len() == self.rows.capacity() {
                    self.rows.reserve_exact(SPARE_ROWS);
                }
                self.rows.push(split);
            }
        }
        self.row_mut(split.slot).drawn = 2 * number;
        self.row_mut(node / 2).below[half(node)] = number;
        Some(number)
    }

    /// Gives a table of one triangle the splits under a half of another's, with their spheres and
    /// heights. That costs a small part of finding them again.
    pub fn inherit(&mut self, whole: &Self, which: u16) {
        let mut nodes = Vec::from_iter(whole.below(ROOT).map(|number| (2 * number + which, ROOT)));
        while let Some((theirs, ours)) = nodes.pop() {
            *self.sphere(ours) = whole.row(theirs / 2).spheres[half(theirs)];
            if let Some(old) = whole.below(theirs)
                && let Some(new) = self.split(ours, u32::MAX)
            {
                self.set_height(new, whole.row(old).height_m);
                nodes.extend([(2 * old, 2 * new), (2 * old + 1, 2 * new + 1)]);
            }
        }
    }

    /// Draws a node whole again, and offers the number of each split under it that is undone.
    pub fn merge(&mut self, node: u16, undone: &mut impl FnMut(u16)) {
        if let Some(number) = self.below(node) {
            self.merge(2 * number, undone);
            self.merge(2 * number + 1, undone);
            self.row_mut(node / 2).below[half(node)] = 0;
            self.row_mut(number).drawn = NO_NODE;
            self.row_mut(self.slot(node)).drawn = node;
            self.spare.push(number);
            undone(number);
        }
    }
}
