//! The vehicles that remote entities are shown as.

use crate::scenario::{self, EntityTable};
use crate::terrain::Terrain;
use crate::vehicle::{self, Surroundings, Vehicle};

pub struct Form {
    /// A symbol has one too, for its size, but it is not seen.
    pub vehicle: Vehicle,
    pub is_symbol: bool,
}

/// One for each row of the table, and a last for entities that have none.
pub(super) fn all(table: &EntityTable, terrain: &Terrain) -> Vec<Form> {
    let rows = || table.rows().map(|(_, vehicle)| vehicle).chain([&None]);
    let specs: Vec<scenario::Vehicle> = rows().map(|row| row.clone().unwrap_or_default()).collect();
    let vehicles = vehicle::muster(&specs, &Surroundings::bare(terrain, None));
    let form = |(vehicle, row): (_, &Option<_>)| Form { vehicle, is_symbol: row.is_none() };
    vehicles.into_iter().zip(rows()).map(form).collect()
}
