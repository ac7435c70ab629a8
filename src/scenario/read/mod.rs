//! From a scenario's text to its plain data. Each field is named once, with its limits and its
//! default, in the function that reads it.

mod blueprint;
mod buildings;
mod cameras;
mod earthworks;
mod entities;
mod events;
mod kinds;
mod machinery;
mod place;
mod props;
mod room;
mod scatter;
mod setting;
mod vehicles;

pub(super) use entities::built_in_entities;
pub(super) use kinds::jeep;
pub(super) use place::Map;

use super::limits::{HEADING, Limits};
use super::models::Models;
use super::problem::{File, Problem, Problems, suggest};
use super::schema::{Camera, Scenario, Sea, Source};
use super::syntax::Text;
use super::value::{Fields, Value};
use glam::DVec2;
use room::Taken;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

pub(super) struct Reading {
    pub scenario: Scenario,
    pub warnings: Vec<Problem>,
    pub sites: Sites,
}

/// Where in the text the things stand that can still fail after they are read.
#[derive(Clone, Debug, Default)]
pub(super) struct Sites {
    /// By the name of the field.
    pub terrain: BTreeMap<&'static str, Range<usize>>,
    pub buildings: Vec<Range<usize>>,
    pub vehicles: Vec<Range<usize>>,
    /// The vehicle files that those name.
    pub vehicle_files: Vec<PathBuf>,
    /// The half extent of the map and the seed that they were read with, if the map was known.
    pub setting: Option<(DVec2, u64)>,
}

/// What the things on the map are read against.
struct Context<'a> {
    folder: &'a Path,
    models: &'a Models,
    /// Unknown until an elevation file is loaded.
    map: Option<Map>,
    seed: u64,
}

/// `loaded` is the map and the seed, where they are known better than the text tells.
pub(super) fn scenario(
    file: &File,
    folder: &Path,
    models: &Models,
    loaded: Option<(Map, u64)>,
) -> Result<Reading, Problems> {
    let text = Text::new(file);
    // A text is read with its map only after it has been read without.
    if loaded.is_none() {
        text.check_syntax()?;
    }
    let root = Value::root(&text, "scenario");
    let (mut scenario, sites) = root.record(|fields| contents(fields, folder, models, loaded));
    if scenario.name.is_empty() {
        scenario.name = name_of_file(Path::new(file.name()));
    }
    Ok(Reading { scenario, warnings: warnings(text)?, sites })
}

/// A file of cameras for a scenario: a list of them, one alone, or `(cameras: […])`.
pub(super) fn cameras(
    file: &File,
    scenario: &Scenario,
    remote: &[&str],
    map: Map,
) -> Result<(Vec<Camera>, Vec<Problem>), Problems> {
    let text = Text::new(file);
    text.check_syntax()?;
    let context = Context {
        folder: Path::new(""),
        models: &Models::default(),
        map: Some(map),
        seed: scenario.seed,
    };
    let root = Value::root(&text, "cameras");
    let items = if root.starts_with('[') {
        root.list()
    } else if root.has_field("cameras") {
        Value::root(&text, "scenario").record(|fields| fields.get("cameras").list())
    } else {
        vec![root]
    };
    let mut taken = Taken::default();
    scenario.buildings.iter().for_each(|building| taken.add_building(building));
    let cameras = cameras::all(
        items,
        &[&vehicles::names(&scenario.vehicles), remote].concat(),
        &taken,
        &context,
    );
    Ok((cameras, warnings(text)?))
}

/// What was found in a text, unless there are errors among it.
fn warnings(text: Text) -> Result<Vec<Problem>, Problems> {
    let mut problems = text.into_problems();
    problems.sort_by_key(Problem::rank);
    let mut warned = HashSet::new();
    problems.retain(|problem| problem.is_error() || warned.insert(problem.message().to_owned()));
    if problems.iter().any(Problem::is_error) {
        return Err(problems.into());
    }
    Ok(problems)
}

pub(super) fn name_of_file(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn contents(
    fields: &Fields,
    folder: &Path,
    models: &Models,
    loaded: Option<(Map, u64)>,
) -> (Scenario, Sites) {
    let name = fields.get("name").text().unwrap_or_default();
    let seed = fields.get("seed").seed().unwrap_or_default();
    let (terrain, mut sites) = fields.get("terrain").record(|f| setting::ground(f, folder, models));
    let implied_sea = matches!(terrain.source, Source::Coast { .. }).then(Sea::default);
    let sea = fields.get("sea").given().map(|sea| sea.record(setting::sea)).or(implied_sea);
    let sky = fields.get("sky").record(setting::sky);
    let wind = fields.get("wind").record(setting::wind);

    let context = match loaded {
        Some((map, seed)) => Context { folder, models, map: Some(map), seed },
        // A source that is left out or cannot be read says nothing of the map that was meant.
        None => Context {
            folder,
            models,
            map: sites.terrain.get("source").and(Map::foreseen(&terrain)),
            seed,
        },
    };
    let roads = earthworks::roads(fields.get("roads"), &context);
    let mut taken = Taken::default();
    let written = buildings::written(fields.get("buildings"), &mut taken, &context);
    let vehicles = vehicles::all(fields.get("vehicles"), &roads, &mut sites, &mut taken, &context);
    let (buildings, building_sites) = buildings::placed(written, &roads, &mut taken, &context);
    let props = props::all(fields.get("props"), &mut taken, &context);
    let cameras =
        cameras::all(fields.get("cameras").list(), &vehicles::names(&vehicles), &taken, &context);
    let events = events::all(fields.get("events"), &vehicles, &context);
    let dis = entities::table(fields.get("dis"), &mut sites, &context);
    let scenario = Scenario {
        name,
        seed,
        terrain,
        sea,
        sky,
        wind,
        roads,
        buildings,
        vehicles,
        props,
        cameras,
        events,
        dis,
    };
    let setting = context.map.map(|map| (map.half_extent_m, context.seed));
    (scenario, Sites { buildings: building_sites, setting, ..sites })
}

fn number_or(fields: &Fields, name: &'static str, limits: Limits, default: f64) -> f64 {
    fields.get(name).number(limits).unwrap_or(default)
}

fn heading(value: Value) -> Option<f64> {
    value.number(HEADING).map(|degrees| (degrees + 360.0) % 360.0)
}

fn existing_file(value: Value, folder: &Path, models: &Models) -> Option<PathBuf> {
    let path = folder.join(value.path()?);
    if !models.has(&path) {
        let message = format!("there is no file {}", path.display());
        return value.refuse(message, "a relative path starts from the scenario's folder");
    }
    Some(path)
}

/// Whether `more` things fit beside the `count` that are there; reports them if not.
fn has_room(value: Value, count: usize, more: usize, most: usize) -> bool {
    if count + more > most {
        let problem = Problem::error(format!("this makes {} {}", count + more, value.name()));
        value.report(problem.remedy(format!("a scenario may have at most {most}")));
    }
    count + more <= most
}

/// The name of a `kind` of thing that is among the `known`.
fn reference(value: Value, kind: &str, known: &[&str]) -> Option<String> {
    let name = value.text()?;
    if !known.contains(&name.as_str()) {
        return value.refuse(format!("no {kind} is named `{name}`"), suggest(&name, known));
    }
    Some(name)
}

/// The `name` of the item with this index in its list, or failing that its kind and number.
fn name_or_number(fields: &Fields, kind: &str, index: usize) -> String {
    let name = fields.get("name").text().filter(|name| !name.is_empty());
    name.unwrap_or_else(|| format!("{kind}{}", index + 1))
}

/// Adds a name to those `taken`, and reports it if it is there already.
fn claim(taken: &mut HashSet<String>, name: &str, owner: Value) {
    if !taken.insert(name.into()) {
        let problem = Problem::error(format!("two {} are named `{name}`", owner.name()));
        owner.report(problem.remedy("give each a name of its own"));
    }
}
