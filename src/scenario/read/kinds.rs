//! A vehicle's `kind`: one of the vehicle files inside the binary, or a user's own.

use super::{Context, blueprint, existing_file};
use crate::model::{self, Format};
use crate::scenario::value::{Fields, Value};
use crate::scenario::{Blueprint, source};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

macro_rules! embedded {
    ($name:literal) => {
        LazyLock::new(|| {
            built_in(
                include_str!(concat!("../../../assets/", $name, ".ron")),
                include_bytes!(concat!("../../../assets/", $name, ".3ds")),
                include_bytes!(concat!("../../../assets/", $name, ".jpg")),
            )
        })
    };
}

/// Those that can be driven, and those that a remote entity can be. Each built-in one is at its
/// place in the second list.
pub(super) const DRIVEN: &[&str] = &["Jeep", "Truck", "Excavator", "Tank", "Boat", "File"];
pub(super) const SHOWN: &[&str] = &[
    "Jeep",
    "Truck",
    "Excavator",
    "Tank",
    "Boat",
    "Helicopter",
    "Jet",
    "Missile",
    "Soldier",
    "File",
];
static BUILT_IN: [LazyLock<Arc<Blueprint>>; 9] = [
    embedded!("jeep"),
    embedded!("truck"),
    embedded!("excavator"),
    embedded!("tank"),
    embedded!("boat"),
    embedded!("helicopter"),
    embedded!("jet"),
    embedded!("missile"),
    embedded!("soldier"),
];

fn built_in(text: &str, model: &[u8], paint: &[u8]) -> Arc<Blueprint> {
    let loaded = model::read(Format::ThreeDs, model, |_, _| Some(paint.to_vec()));
    let mut model = loaded.expect("an embedded model reads").model;
    // The driver's eye looks out through the backs of the glass and of the crewman's head.
    model.materials.iter_mut().for_each(|material| material.two_sided = false);
    let model = Arc::new(model);
    let file = source::of("a built-in vehicle", text).expect("an embedded file is text");
    let (blueprint, problems) = blueprint::read(&file, |_| Some(model));
    Arc::new(blueprint.unwrap_or_else(|| panic!("{problems:?}")))
}

pub(in crate::scenario) fn jeep() -> Arc<Blueprint> {
    Arc::clone(&BUILT_IN[0])
}

/// The vehicle files that have been read, so that each is read, and its problems told, once.
#[derive(Default)]
pub(super) struct Kinds(BTreeMap<PathBuf, Option<Arc<Blueprint>>>);

impl Kinds {
    /// None for a kind that cannot be read.
    pub fn read(
        &mut self,
        value: Value,
        names: &[&str],
        context: &Context,
    ) -> Option<Arc<Blueprint>> {
        if value.given().is_none() {
            return Some(jeep());
        }
        value.variant(names, |name, fields| {
            let built_in = SHOWN.iter().zip(&BUILT_IN).find(|(known, _)| **known == name);
            built_in.map(|(_, kind)| Arc::clone(kind)).or_else(|| self.file(fields, context))
        })?
    }

    fn file(&mut self, fields: &Fields, context: &Context) -> Option<Arc<Blueprint>> {
        let value = fields.get("path").required("\"truck.ron\"");
        let path = existing_file(value, context.folder, context.models)?;
        self.0.entry(path).or_insert_with_key(|path| read_file(path, value, context)).clone()
    }

    pub fn files(self) -> Vec<PathBuf> {
        self.0.into_keys().collect()
    }
}

fn read_file(path: &Path, value: Value, context: &Context) -> Option<Arc<Blueprint>> {
    if Format::of(path).is_some() {
        let message = format!("{} is a model, and not a vehicle file", path.display());
        return value
            .refuse(message, "to give a vehicle its look, write it as that vehicle's `model`");
    }
    let file = context.models.text(path).map_err(|problem| value.report(problem)).ok()?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let beside = Context { folder, map: None, ..*context };
    let (blueprint, problems) = blueprint::read(&file, |fields| beside.model(fields));
    problems.into_iter().for_each(|problem| value.pass_on(problem));
    blueprint.map(Arc::new)
}
