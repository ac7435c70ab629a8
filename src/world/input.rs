//! From what a user names on the command line to a world at time 0.

use super::State;
use crate::building;
use crate::model;
use crate::scenario::{Document, Models, Problem, Problems, Source};
use crate::stored::Script;
use crate::terrain::{self, Land, Progress, Terrain};
use crate::vehicle::{self, Surroundings};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The scenarios inside the binary, by name. The first opens when no input is given.
pub const BUILT_IN: [(&str, &str); 4] = [
    ("showcase", include_str!("../../scenarios/showcase.ron")),
    ("proving-ground", include_str!("../../scenarios/proving-ground.ron")),
    ("highlands", include_str!("../../scenarios/highlands.ron")),
    ("survey", include_str!("../../scenarios/survey.ron")),
];

/// A scenario that has been read and checked, as far as it can be without its ground.
pub struct Input {
    pub document: Document,
    /// How far [`Self::load`] has got.
    pub progress: Arc<Progress>,
    path: Option<PathBuf>,
}

pub struct Loaded {
    pub state: State,
    /// The files that it came from, which no output may replace.
    pub files: Vec<PathBuf>,
    /// Those that only the ground could show.
    pub warnings: Vec<Problem>,
    pub origin: Origin,
}

/// What a recording needs, to make the same world again.
pub struct Origin {
    /// The world before the events of time 0.
    pub unstarted: State,
    pub script: Script,
    pub files: Models,
}

impl Input {
    /// `name` is a scenario file, an elevation file, a model, or a built-in scenario if no file
    /// has it.
    pub fn open(name: &Path) -> Result<Self, Problems> {
        let built_in =
            BUILT_IN.iter().find(|(built_in, _)| name.as_os_str().eq_ignore_ascii_case(built_in));
        match built_in {
            Some((name_of_it, text)) if !name.is_file() => Self::from_text(name_of_it, text),
            _ if terrain::is_elevation_file(name) => {
                Ok(Self::new(Document::of_elevation_file(name), None))
            }
            _ if model::Format::of(name).is_some() => {
                Ok(Self::new(Document::of_model_file(name)?, None))
            }
            _ => Ok(Self::new(Document::read(name)?, Some(name.to_owned()))),
        }
    }

    /// Paths in the text are relative to the working folder.
    pub fn from_text(name: &str, text: &str) -> Result<Self, Problems> {
        Ok(Self::new(Document::parse(name, text, Path::new(""))?, None))
    }

    fn new(document: Document, path: Option<PathBuf>) -> Self {
        Self { document, progress: Arc::default(), path }
    }

    /// Reads or makes the ground, and sets everything on it.
    pub fn load(self) -> Result<Loaded, Problems> {
        let Self { mut document, path, progress } = self;
        let Land { grid, imagery, doubts } =
            terrain::load(&document.scenario.terrain, document.scenario.seed, &progress)
                .map_err(|error| document.problem_in_terrain(error.field(), error.to_string()))?;
        let doubts =
            doubts.into_iter().map(|(field, doubt)| document.warning_in_terrain(field, doubt));
        let mut warnings: Vec<Problem> = doubts.collect();
        let placed = document.place_on(grid.half_extent_m(), grid.georeference.as_ref());
        let misplaced = placed.map(|more| warnings.extend(more)).err();
        let unbuildable = building::check(&document.scenario.buildings)
            .into_iter()
            .map(|(index, error)| document.problem_in_building(index, error.to_string()));
        let problems: Vec<Problem> = misplaced.into_iter().flatten().chain(unbuildable).collect();
        if !problems.is_empty() {
            return Err(problems.into());
        }

        let mut files = Vec::from_iter(path);
        if let Source::File(file) = &document.scenario.terrain.source {
            files.push(file.path.clone());
        }
        files.extend(document.models.files());
        files.extend_from_slice(document.vehicle_files());
        files.extend(document.scenario.terrain.imagery.clone());
        let terrain =
            Terrain::with_roads(grid, document.scenario.terrain.soil, &document.scenario.roads)
                .with_imagery(imagery);
        let unstarted = State::unstarted(std::mem::take(&mut document.scenario), terrain);
        let state = unstarted.clone().started();
        let odd = building::misplaced(&state.scenario.buildings, &state.terrain, state.sea_m());
        warnings.extend(
            odd.into_iter().map(|(index, message, remedy)| {
                document.warning_in_building(index, message, remedy)
            }),
        );
        let sea = state.water(0.0);
        let around = Surroundings::bare(&state.terrain, sea.as_ref());
        let odd =
            vehicle::misplaced(&state.vehicles, &state.scenario.buildings, &state.scenery, &around)
                .into_iter();
        warnings.extend(
            odd.map(|odd| document.warning_in_vehicle(odd.vehicle, odd.message, odd.remedy)),
        );
        let origin = Origin { unstarted, script: document.script, files: document.models };
        Ok(Loaded { state, files, warnings, origin })
    }
}
