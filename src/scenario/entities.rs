//! The table of what DIS entity types stand for: a vehicle for an entity, a charge for a munition.

use super::{Vehicle, read};
use std::sync::{Arc, LazyLock};

static BUILT_IN: LazyLock<EntityTable> = LazyLock::new(read::built_in_entities);

/// Kind, domain, country, category, subcategory, specific and extra.
pub type EntityType = [u16; 7];

/// An entity type in which a number that is left out fits any.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pattern([Option<u16>; 7]);

/// A scenario's own rows. The built-in ones stand behind them.
#[derive(Clone, Debug, Default)]
pub struct EntityTable {
    /// An entity whose row has no vehicle is shown as a symbol.
    pub entities: Vec<(Pattern, Option<Vehicle>)>,
    /// In kg of TNT.
    pub munitions: Vec<(Pattern, f64)>,
}

impl Pattern {
    /// As in `1:1:*:6`, or with full stops.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut numbers = [None; 7];
        for (index, word) in text.split([':', '.']).map(str::trim).enumerate() {
            *numbers.get_mut(index)? = if word == "*" { None } else { Some(word.parse().ok()?) };
        }
        Some(Self(numbers))
    }

    /// The plainest type that fits it.
    fn example(&self) -> EntityType {
        self.0.map(Option::unwrap_or_default)
    }

    /// How many numbers it gives, if the type has them all.
    fn closeness(&self, entity_type: EntityType) -> Option<usize> {
        let mut pairs = self.0.iter().zip(entity_type);
        let fits = pairs.all(|(given, number)| given.is_none_or(|given| given == number));
        fits.then(|| self.0.iter().flatten().count())
    }
}

impl EntityTable {
    /// The scenario's rows, then the built-in ones.
    pub fn rows(&self) -> impl Iterator<Item = &(Pattern, Option<Vehicle>)> {
        self.entities.iter().chain(&BUILT_IN.entities)
    }

    /// The place among [`Self::rows`] of the one for an entity.
    pub fn row_for(&self, entity_type: EntityType) -> Option<usize> {
        let built_in = || Some(self.entities.len() + closest(&BUILT_IN.entities, entity_type)?);
        closest(&self.entities, entity_type).or_else(built_in)
    }

    /// What one of our vehicles goes out as: the first row that is shown as it is, else the first
    /// that runs as it does.
    pub fn type_of(&self, vehicle: &Vehicle) -> EntityType {
        let model = |it: &Vehicle| Arc::as_ptr(it.model());
        let gear = |it: &Vehicle| std::mem::discriminant(&it.kind.gear.running);
        let likeness = |row: &Vehicle| {
            (
                model(row) == model(vehicle),
                Arc::ptr_eq(&row.kind, &vehicle.kind),
                gear(row) == gear(vehicle),
            )
        };
        let rows =
            self.rows().filter_map(|(pattern, row)| Some((pattern, likeness(row.as_ref()?))));
        let likest = rows.min_by_key(|&(_, likeness)| std::cmp::Reverse(likeness));
        likest.map(|(pattern, _)| pattern.example()).unwrap_or_default()
    }

    pub fn charge_kg(&self, munition: EntityType) -> f64 {
        let charge_kg = |rows: &[(Pattern, f64)]| Some(rows[closest(rows, munition)?].1);
        let found = charge_kg(&self.munitions).or_else(|| charge_kg(&BUILT_IN.munitions));
        found.expect("the last built-in row fits any munition")
    }
}

/// Of rows that fit equally well, the first.
fn closest<T>(rows: &[(Pattern, T)], entity_type: EntityType) -> Option<usize> {
    let fitting = rows.iter().enumerate().rev();
    let fitting = fitting.filter_map(|(index, row)| Some((index, row.0.closeness(entity_type)?)));
    Some(fitting.max_by_key(|&(_, closeness)| closeness)?.0)
}
