//! `inspect`: the facts of a file, for a person or for a script.

use super::args::Common;
use super::print_json;
use crate::dis::{self, Capture};
use crate::geo::mgrs_of;
use crate::model::{self, Loaded};
use crate::progress;
use crate::recording::{Playback, is_recording};
use crate::run::Run;
use crate::terrain::{self, Heights, Progress, Survey};
use anyhow::{Context, Result, ensure};
use glam::DVec2;
use serde::Serialize;
use std::io::Write;
use std::path::Path;

pub fn run(path: &Path, as_json: bool, common: &Common) -> Result<()> {
    let name = path.display();
    path.metadata().ok().with_context(|| format!("there is no file {name}"))?;
    if model::Format::of(path).is_some() {
        let Loaded { model, warnings, .. } = model::load(path)?;
        warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        let survey = model::Survey::of(&model);
        return if as_json { print_json(&survey) } else { print(model_facts(&survey)) };
    }
    if is_recording(path) {
        let survey = progress::busy(|| RecordingSurvey::of(path))?;
        return if as_json { print_json(&survey) } else { print(survey.facts()) };
    }
    if dis::is_capture(path) {
        let capture = Capture::read(path)?;
        capture.warning.iter().for_each(|warning| eprintln!("warning: {warning}"));
        let survey = dis::Survey::of(&capture, common.dis_exercise);
        return if as_json { print_json(&survey) } else { print(capture_facts(&survey)) };
    }
    ensure!(
        terrain::is_elevation_file(path),
        "{name} is not an elevation file, a model, a recording or a capture\n  `inspect` describes GeoTIFF, SRTM .hgt, DTED, ESRI \
         ASCII grid, PNG and .r16, and 3DS, OBJ, glTF, GLB, PLY, STL and DXF, and mcap, pcap and pcapng; for \
         a scenario, use `check`"
    );
    let progress = Progress::default();
    let survey = progress::shown(&progress, || terrain::survey(path, &progress))?;
    if as_json { print_json(&survey) } else { print(elevation_facts(&survey)) }
}

fn print(facts: Vec<(&str, String)>) -> Result<()> {
    let mut out = std::io::stdout().lock();
    for (label, fact) in facts {
        writeln!(out, "{label:9} {fact}")?;
    }
    Ok(())
}

fn capture_facts(survey: &dis::Survey) -> Vec<(&'static str, String)> {
    let kinds = survey.pdus_by_type.iter().map(|(kind, count)| format!("{count} of type {kind}"));
    let exercises = survey.exercise_ids.iter().map(u8::to_string);
    let (fires, detonations) = (survey.fires.len(), survey.detonations.len());
    let mut facts = vec![
        ("PDUs", format!("{}: {}", survey.pdus, Vec::from_iter(kinds).join(", "))),
        ("version", survey.dis_version.to_string()),
        ("exercise", Vec::from_iter(exercises).join(", ")),
        ("duration", format!("{:.2} s", survey.duration_s)),
        ("events", format!("fires: {fires}; detonations: {detonations}")),
        ("entities", survey.entity_count.to_string()),
    ];
    facts.extend(survey.entities.iter().map(|entity| {
        let dis::Entity { id, marking, entity_type, place, heading_deg, .. } = entity;
        let at = format!("{:.6}, {:.6}", place.lat, place.lon);
        ("", format!("{id:17} {marking:11} {entity_type:20} at {at}, heading {heading_deg:.0}"))
    }));
    facts
}

#[derive(Serialize)]
struct RecordingSurvey {
    version: u32,
    name: String,
    duration_s: f64,
    cut_off: bool,
    vehicles: Vec<String>,
    buildings: usize,
    explosions: usize,
    fragments: usize,
}

impl RecordingSurvey {
    fn of(path: &Path) -> Result<Self> {
        let mut run = Run::of_recording(path)?;
        run.skip_toward(u64::MAX)?;
        let end = run.state();
        Ok(Self {
            version: run.recording().map_or(0, Playback::version),
            name: end.scenario.name.clone(),
            duration_s: end.time(),
            cut_off: run.is_cut_off(),
            vehicles: end.every_vehicle().map(|(_, vehicle)| vehicle.name().into()).collect(),
            buildings: end.town.buildings().len(),
            explosions: end.blasts.len(),
            fragments: end.debris.count(),
        })
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        let ending = if self.cut_off { ", cut off" } else { "" };
        vec![
            ("version", self.version.to_string()),
            ("name", self.name.clone()),
            ("duration", format!("{:.2} s{ending}", self.duration_s)),
            ("vehicles", self.vehicles.join(", ")),
            ("buildings", self.buildings.to_string()),
            ("blasts", self.explosions.to_string()),
            ("fragments", self.fragments.to_string()),
        ]
    }
}

fn model_facts(survey: &model::Survey) -> Vec<(&'static str, String)> {
    let [long, middle, short] = survey.extents;
    let unit = survey.metres_per_unit.map_or("not stated".into(), |metres| format!("{metres} m"));
    let mut facts = vec![
        ("triangles", survey.triangles.to_string()),
        ("extents", format!("{long} by {middle} by {short}")),
        ("height", survey.height.to_string()),
        ("area", survey.area.to_string()),
        ("unit", unit),
    ];
    let lists = [
        ("parts", &survey.parts),
        ("materials", &survey.materials),
        ("textures", &survey.textures),
        ("missing", &survey.missing_textures),
    ];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    facts.extend(lists.map(|(label, names)| (label, names.join(", "))));
    facts
}

fn elevation_facts(survey: &Survey) -> Vec<(&'static str, String)> {
    let mut facts = vec![("samples", format!("{} by {}", survey.width, survey.height))];
    if let Some(cell_m) = survey.cell_size_m {
        let size_m = cell_m * (DVec2::new(survey.width.into(), survey.height.into()) - 1.0);
        facts.push(("cell", format!("{:.3} by {:.3} m", cell_m.x, cell_m.y)));
        facts.push(("size", format!("{:.0} by {:.0} m", size_m.x, size_m.y)));
    }
    let degrees = |[latitude, longitude]: [f64; 2]| format!("{latitude:.6}, {longitude:.6}");
    facts.push(("centre", survey.centre.map_or("not on the globe".into(), degrees)));
    facts.extend(survey.centre.and_then(mgrs_of).map(|reference| ("MGRS", reference)));
    if let Some(Heights { min_m, max_m, mean_m, void_count, nw, ne, sw, se }) = survey.heights {
        let [nw, ne, sw, se] = [nw, ne, sw, se]
            .map(|corner| corner.map_or("void".into(), |height| format!("{height} m")));
        facts.push(("heights", format!("{min_m} to {max_m} m, mean {mean_m} m")));
        facts.push(("corners", format!("NW {nw}, NE {ne}, SW {sw}, SE {se}")));
        facts.push(("voids", void_count.to_string()));
    }
    facts.extend(survey.stored_range.map(|[least, most]| ("values", format!("{least} to {most}"))));
    facts.extend(survey.needs.clone().map(|needs| ("needs", needs)));
    facts
}
