//! A scenario together with its text, so that what goes wrong later can still point at a line.

use super::models::{Models, Pack, packed_name};
use super::problem::{File, Problem, Problems};
use super::read::{self, Map, Reading, Sites};
use super::schema::{Camera, ElevationFile, Ground, Scenario, Source};
use super::{Driver, Vehicle, showroom, source};
use crate::geo::Georeference;
use crate::stored::Script;
use glam::DVec2;
use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Document {
    pub scenario: Scenario,
    pub warnings: Vec<Problem>,
    pub models: Models,
    /// How a recording makes it again.
    pub script: Script,
    /// None for a scenario that was never written down.
    file: Option<File>,
    folder: PathBuf,
    sites: Sites,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self, Problems> {
        Self::of_text(
            source::read(path)?,
            path.parent().unwrap_or(Path::new("")),
            Models::default(),
        )
    }

    /// `name` stands for the file in messages, and relative paths start from `folder`.
    pub fn parse(name: &str, text: &str, folder: &Path) -> Result<Self, Problems> {
        Self::of_text(source::of(name, text)?, folder, Models::default())
    }

    /// That of a recording, with the files that it holds.
    pub fn of_script(script: &Script, pack: Pack) -> Result<Self, Problems> {
        let models = Models::in_pack(pack);
        match script {
            Script::Blank => Ok(Scenario::default().into()),
            Script::Scenario { path, folder } => {
                Self::of_text(models.text(path.as_ref())?, folder.as_ref(), models)
            }
            Script::Elevation => Ok(Self::of_elevation_file(Path::new(""))),
            Script::Model { path } => Self::of_model(path.as_ref(), models),
        }
    }

    fn of_text(file: File, folder: &Path, models: Models) -> Result<Self, Problems> {
        let path = packed_name(file.name().as_ref());
        models.keep(path.clone(), &file);
        let script = Script::Scenario { path, folder: packed_name(folder) };
        let Reading { scenario, warnings, sites } = read::scenario(&file, folder, &models, None)?;
        Ok(Self {
            scenario,
            warnings,
            models,
            script,
            file: Some(file),
            folder: folder.into(),
            sites,
        })
    }

    /// The player's jeep, in the middle of an elevation file.
    pub fn of_elevation_file(path: &Path) -> Self {
        let source = Source::File(ElevationFile::at(path));
        let jeep = Vehicle { name: "jeep".into(), driver: Driver::Player, ..Vehicle::default() };
        let scenario = Scenario {
            name: read::name_of_file(path),
            terrain: Ground { source, vegetation: 0.3, ..Ground::default() },
            vehicles: vec![jeep],
            ..Scenario::default()
        };
        Self { script: Script::Elevation, ..scenario.into() }
    }

    /// A model, shown on flat ground.
    pub fn of_model_file(path: &Path) -> Result<Self, Problems> {
        Self::of_model(path, Models::default())
    }

    fn of_model(path: &Path, models: Models) -> Result<Self, Problems> {
        let (model, warnings) = models.load(path, None).map_err(Problem::error)?;
        let warnings = warnings.into_iter().map(Problem::warning).collect();
        let scenario = showroom::scenario(read::name_of_file(path), model);
        Ok(Self {
            warnings,
            models,
            script: Script::Model { path: packed_name(path) },
            ..scenario.into()
        })
    }

    /// Settles all that depends on the map, once that is loaded: it turns latitudes and longitudes
    /// into metres, scatters with the scenario's present seed, and refuses places off the map.
    /// The roads, buildings, vehicles, props, cameras and events are read again for that, unless
    /// the text foretold the map. It returns the warnings that are new.
    pub fn place_on(
        &mut self,
        half_extent_m: DVec2,
        georeference: Option<&Georeference>,
    ) -> Result<Vec<Problem>, Problems> {
        let was_foreseen = self.sites.setting == Some((half_extent_m, self.scenario.seed));
        let Some(file) = self.file.as_ref().filter(|_| !was_foreseen) else {
            return Ok(Vec::new());
        };
        let map = Map::new(half_extent_m, georeference.cloned());
        let placed =
            read::scenario(file, &self.folder, &self.models, Some((map, self.scenario.seed)))?;
        self.scenario.roads = placed.scenario.roads;
        self.scenario.buildings = placed.scenario.buildings;
        self.scenario.vehicles = placed.scenario.vehicles;
        self.scenario.props = placed.scenario.props;
        self.scenario.cameras = placed.scenario.cameras;
        self.scenario.events = placed.scenario.events;
        self.sites = placed.sites;
        let known: HashSet<&str> = self.warnings.iter().map(Problem::message).collect();
        Ok(placed.warnings.into_iter().filter(|new| !known.contains(new.message())).collect())
    }

    /// An error that points at the building with this index in the scenario.
    pub fn problem_in_building(&self, index: usize, message: String) -> Problem {
        self.problem_at(self.sites.buildings.get(index), Problem::error(message))
    }

    pub fn warning_in_building(&self, index: usize, message: String, remedy: &str) -> Problem {
        self.problem_at(self.sites.buildings.get(index), Problem::warning(message).remedy(remedy))
    }

    /// An error that points at a field of `terrain`.
    pub fn problem_in_terrain(&self, field: &str, message: String) -> Problem {
        self.problem_at(self.sites.terrain.get(field), Problem::error(message))
    }

    pub fn warning_in_terrain(&self, field: &str, message: String) -> Problem {
        self.problem_at(self.sites.terrain.get(field), Problem::warning(message))
    }

    /// A warning that points at the vehicle with this index in the scenario.
    pub fn warning_in_vehicle(&self, index: usize, message: String, remedy: &str) -> Problem {
        self.problem_at(self.sites.vehicles.get(index), Problem::warning(message).remedy(remedy))
    }

    /// Whether it says what its ground is, and does not just have the default.
    pub fn names_ground(&self) -> bool {
        self.file.is_none() || self.sites.terrain.contains_key("source")
    }

    /// The vehicle files that it names.
    pub fn vehicle_files(&self) -> &[PathBuf] {
        &self.sites.vehicle_files
    }

    fn problem_at(&self, span: Option<&Range<usize>>, problem: Problem) -> Problem {
        match self.file.as_ref().zip(span) {
            Some((file, span)) => problem.at(file, span.clone()),
            None => problem,
        }
    }
}

/// The cameras of a file of them, for a scenario that stands on this map, and the file's warnings.
/// They may follow its vehicles, or the `remote` ones.
pub fn read_cameras(
    path: &Path,
    scenario: &Scenario,
    remote: &[&str],
    half_extent_m: DVec2,
    georeference: Option<&Georeference>,
) -> Result<(Vec<Camera>, Vec<Problem>), Problems> {
    read::cameras(
        &source::read(path)?,
        scenario,
        remote,
        Map::new(half_extent_m, georeference.cloned()),
    )
}

impl From<Scenario> for Document {
    fn from(scenario: Scenario) -> Self {
        let (models, script, folder, sites) = Default::default();
        Self { scenario, warnings: Vec::new(), models, script, file: None, folder, sites }
    }
}
