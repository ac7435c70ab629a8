//! A scenario's `dis`, and the built-in table that it extends.

use super::kinds::{Kinds, SHOWN, jeep};
use super::{Context, Sites, has_room};
use crate::scenario::limits::vehicle::LENGTH;
use crate::scenario::limits::{CHARGE, MOST_ENTITY_ROWS};
use crate::scenario::syntax::Text;
use crate::scenario::value::{Fields, Value};
use crate::scenario::{Blueprint, EntityTable, Gear, Look, Models, Pattern, Vehicle, source};
use std::path::Path;
use std::sync::Arc;

pub(in crate::scenario) fn built_in_entities() -> EntityTable {
    let file = source::of("the built-in table", include_str!("../../../assets/entities.ron"));
    let text = Text::new(&file.expect("an embedded file is text"));
    let context = Context { folder: Path::new(""), models: &Models::default(), map: None, seed: 0 };
    let table = table(Value::root(&text, "dis"), &mut Sites::default(), &context);
    let problems = text.into_problems();
    assert!(problems.is_empty(), "{problems:?}");
    table
}

pub(super) fn table(value: Value, sites: &mut Sites, context: &Context) -> EntityTable {
    let mut kinds = Kinds::default();
    let table = value.record(|fields| EntityTable {
        entities: rows(fields.get("entities"), |fields| vehicle(fields, &mut kinds, context)),
        munitions: rows(fields.get("munitions"), |fields| {
            fields.get("charge").required("10").number(CHARGE).unwrap_or(CHARGE.least)
        }),
    });
    sites.vehicle_files.extend(kinds.files());
    table
}

fn rows<T>(list: Value, mut meaning: impl FnMut(&Fields) -> T) -> Vec<(Pattern, T)> {
    let items = list.list();
    has_room(list, 0, items.len(), MOST_ENTITY_ROWS);
    let row = |item: Value| {
        item.record(|fields| (pattern(fields.get("type")).unwrap_or_default(), meaning(fields)))
    };
    items.into_iter().take(MOST_ENTITY_ROWS).map(row).collect()
}

fn pattern(value: Value) -> Option<Pattern> {
    Pattern::parse(&value.required("\"1:1:225:1\"").text()?)
        .or_else(|| value.expected("up to seven whole numbers or stars, as in \"1:1:*:6\""))
}

/// None for a row with neither a kind nor a model.
fn vehicle(fields: &Fields, kinds: &mut Kinds, context: &Context) -> Option<Vehicle> {
    let (named, length) = (fields.get("kind"), fields.get("length"));
    let kind = kinds.read(named, SHOWN, context).unwrap_or_else(jeep);
    let backwards = fields.get("backwards").flag().unwrap_or(false);
    let (kind, look) = match (context.model(fields), length.number(LENGTH)) {
        (Some(model), Some(length_m)) => {
            (Arc::new(sized(&kind, Look { model, backwards }, length_m)), None)
        }
        (Some(model), None) => (kind, Some(Look { model, backwards })),
        (None, Some(_)) => length.refuse("`length` has no `model` to scale".into(), "add one")?,
        (None, None) => (named.given().and(Some(kind))?, None),
    };
    Some(Vehicle { kind, look, ..Vehicle::default() })
}

/// A model at a length of its own, which runs as the `kind` does.
fn sized(kind: &Blueprint, Look { model, backwards }: Look, length_m: f64) -> Blueprint {
    Blueprint {
        model,
        backwards,
        length: Some(length_m),
        size: None,
        eye: None,
        gear: Gear::bare(kind.gear.running),
        joints: Vec::new(),
        linkages: Vec::new(),
        hold: None,
        ..kind.clone()
    }
}
