//! A scenario's vehicles and their drivers.

use super::{Blueprint, Place, read};
use crate::model::Model;
use serde::Serialize;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Vehicle {
    pub name: String,
    pub kind: Arc<Blueprint>,
    pub look: Option<Look>,
    pub suspension: Suspension,
    pub at: Place,
    pub heading: f64,
    pub driver: Driver,
}

impl Default for Vehicle {
    /// A parked jeep.
    fn default() -> Self {
        let (name, look, suspension, at, heading, driver) = Default::default();
        Self { name, kind: read::jeep(), look, suspension, at, heading, driver }
    }
}

impl Vehicle {
    /// That of its look, or else of its kind.
    pub fn model(&self) -> &Arc<Model> {
        self.look.as_ref().map_or(&self.kind.model, |look| &look.model)
    }
}

/// A model that is shown in place of a kind's own.
#[derive(Clone, Debug)]
pub struct Look {
    pub model: Arc<Model>,
    /// Whether its front is the end that would be taken for its back.
    pub backwards: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum Suspension {
    #[default]
    Sprung,
    ThreeWheel,
}

#[derive(Clone, Debug, Default)]
pub enum Driver {
    Player,
    #[default]
    Parked,
    Route {
        points: Vec<Place>,
        /// The index of the point that it makes for at first.
        first: usize,
        speed: f64,
        start: f64,
        repeat: bool,
    },
    Dig {
        at: Place,
        /// The index of the vehicle that it fills.
        load: Option<usize>,
    },
    Haul {
        from: Place,
        to: Place,
    },
}
