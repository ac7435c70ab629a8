//! What a recording starts with: the map, the scenario's text, and the files that it names.

use super::{RecordingError, heights, names};
use crate::scenario::{Document, Sea, Soil};
use crate::stored::{self, Numbered, Script};
use crate::terrain::{Grid, Imagery, RutSteps, Terrain};
use crate::world::{Origin, State};
use image::ImageFormat;
use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::Path;

/// The names of the attachments, or how they begin.
const SETTING: &str = "setting";
const HEIGHTS: &str = "heights/";
const IMAGERY: &str = "imagery.png";
const FILES: &str = "files/";

pub(super) type Attachments = BTreeMap<String, Vec<u8>>;

pub struct Setting {
    /// The world before the events of time 0.
    pub(super) unstarted: State,
    pub(super) ruts: RutSteps,
    script: Script,
    files: Attachments,
}

impl Setting {
    /// Reads the files that the scenario names now, before they can change.
    pub fn of(Origin { unstarted, script, files }: Origin) -> Result<Self, RecordingError> {
        let files = files.pack().map_err(|(path, cause)| RecordingError::Read { path, cause })?;
        Ok(Self { ruts: unstarted.terrain.rut_steps(), unstarted, script, files })
    }

    pub(super) fn attachments(&self) -> io::Result<Vec<(String, Vec<u8>)>> {
        let State { scenario, terrain, .. } = &self.unstarted;
        let (script, files) = names::from_own_folder(&self.script, &self.files);
        let setting = stored::Setting {
            script,
            name: scenario.name.clone(),
            seed: scenario.seed,
            soil: terrain.soil().number(),
            sea: scenario.sea.map(|Sea { level, waves }| [level, waves]),
            map: terrain.stored_map(&self.ruts),
        };
        let setting = postcard::to_stdvec(&setting).map_err(io::Error::other)?;
        let mut all = vec![(SETTING.into(), zstd::encode_all(&setting[..], 0)?)];
        let bands = heights::pack(&terrain.grid().heights, terrain.grid().size.x as usize)?;
        all.extend((0..).zip(bands).map(|(number, band)| (format!("{HEIGHTS}{number}"), band)));
        if let Some(imagery) = terrain.imagery() {
            let mut png = Cursor::new(Vec::new());
            imagery.picture().write_to(&mut png, ImageFormat::Png).map_err(io::Error::other)?;
            all.push((IMAGERY.into(), png.into_inner()));
        }
        all.extend(files.into_iter().map(|(name, bytes)| (format!("{FILES}{name}"), bytes)));
        Ok(all)
    }

    /// `path` is the recording's, for messages.
    pub(super) fn restored(path: &Path, attachments: &Attachments) -> Result<Self, RecordingError> {
        let damaged = || RecordingError::Damaged { path: path.into(), time: 0.0 };
        let (stored, grid, imagery) = land(attachments).ok_or_else(damaged)?;
        let stored::Setting { script, name, seed, soil, sea, map } = stored;
        let files: Attachments = (attachments.iter())
            .filter_map(|(name, bytes)| Some((name.strip_prefix(FILES)?.into(), bytes.clone())))
            .collect();
        let read = || {
            let mut document = Document::of_script(&script, files.clone())?;
            document.scenario.seed = seed;
            document.place_on(grid.half_extent_m(), grid.georeference.as_ref())?;
            Ok(document.scenario)
        };
        let mut scenario =
            read().map_err(|problems| RecordingError::Scenario { path: path.into(), problems })?;
        (scenario.name, scenario.sea) = (name, sea.map(|[level, waves]| Sea { level, waves }));
        scenario.terrain.soil = Soil::numbered(soil).ok_or_else(damaged)?;
        let ruts = map.rut_steps[..].try_into().map_err(|_| damaged())?;
        let terrain = Terrain::restored(&map, grid, &scenario).with_imagery(imagery);
        Ok(Self { unstarted: State::unstarted(scenario, terrain), ruts, script, files })
    }
}

fn land(attachments: &Attachments) -> Option<(stored::Setting, Grid, Option<Imagery>)> {
    let setting = zstd::decode_all(&attachments.get(SETTING)?[..]).ok()?;
    let setting: stored::Setting = postcard::from_bytes(&setting).ok()?;
    let map = &setting.map;
    let band = |number| Some(&attachments.get(&format!("{HEIGHTS}{number}"))?[..]);
    let bands: Vec<&[u8]> = (0..).map_while(band).collect();
    let grid =
        Grid::restored(map, heights::unpack(&bands, map.size.x as usize, map.size.y as usize)?)?;
    let imagery = match &map.imagery_knots {
        Some(knots) => {
            let mut png = image::ImageReader::with_format(
                Cursor::new(attachments.get(IMAGERY)?),
                ImageFormat::Png,
            );
            png.no_limits();
            Some(Imagery::restored(png.decode().ok()?.into_rgba8(), knots, &grid)?)
        }
        None => None,
    };
    Some((setting, grid, imagery))
}
