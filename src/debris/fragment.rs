//! One fragment, and the stages of its life.

use super::heap::Bed;
use crate::building::{Hinge, Piece, Shape};
use crate::physics::{Body, Pose};
use crate::terrain::Terrain;
use glam::{DVec3, Vec3Swizzles};
use serde::Serialize;
use std::sync::Arc;

#[derive(Clone, Serialize)]
pub struct Fragment {
    pub(super) body: Body,
    pub(super) shape: Arc<Shape>,
    pub(super) stage: Stage,
}

#[derive(Clone, Serialize)]
pub(super) enum Stage {
    /// Still part of a toppling body.
    Hinged(Box<Hinge>),
    Loose(Tumble),
    Settled(Rest),
}

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Tumble {
    /// For how many ticks it has lain on something, and for how many in a row it has been slow.
    pub touching: u16,
    pub slow: u16,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Rest {
    pub bed: Bed,
    /// The height that the ground had under it.
    pub ground_m: f64,
}

impl Fragment {
    pub(super) fn new(piece: Piece) -> Self {
        // Fragments push only against what does not give, so their masses cancel. A box of even
        // sides keeps thin ones from spinning wildly.
        let size_m = piece.shape.size_m().as_dvec3();
        let at_rest =
            Body::like_box(piece.pose, 1.0, size_m.max(DVec3::splat(0.7 * size_m.max_element())));
        let body = Body { velocity: piece.velocity, spin: piece.spin, ..at_rest };
        let stage = piece
            .hinge
            .map_or(Stage::Loose(Tumble::default()), |hinge| Stage::Hinged(Box::new(hinge)));
        Self { body, shape: piece.shape, stage }
    }

    /// The place of its centre of mass, and how its shape is turned.
    pub fn pose(&self) -> Pose {
        self.body.pose
    }

    pub fn velocity(&self) -> DVec3 {
        self.body.velocity
    }

    pub fn shape(&self) -> &Arc<Shape> {
        &self.shape
    }

    pub(super) fn radius_m(&self) -> f64 {
        self.shape.radius_m().into()
    }

    pub(super) fn rest(&self) -> Option<Rest> {
        if let Stage::Settled(rest) = self.stage { Some(rest) } else { None }
    }

    pub(super) fn settle(&mut self, bed: Bed, terrain: &Terrain) {
        (self.body.velocity, self.body.spin) = (DVec3::ZERO, DVec3::ZERO);
        self.stage =
            Stage::Settled(Rest { bed, ground_m: terrain.height(self.body.pose.position.xz()) });
    }
}
