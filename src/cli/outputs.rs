//! The files that a run leaves, in the window or without one.

use super::args::{OutputPaths, usage_error};
use crate::export::{self, ExportError, OutputFile, Track};
use crate::world::State;
use image::ImageFormat;
use std::path::PathBuf;

/// The files are opened before the run, so that a bad path or region costs no work.
pub struct Outputs<'a> {
    paths: &'a OutputPaths,
    track: Option<Track>,
    terrain: Option<OutputFile>,
    scene: Option<OutputFile>,
}

impl<'a> Outputs<'a> {
    pub fn create(
        paths: &'a OutputPaths,
        start: &State,
        inputs: &[PathBuf],
    ) -> anyhow::Result<Self> {
        if let Some(path) = &paths.export_terrain {
            if ImageFormat::from_path(path).is_ok_and(|format| format != ImageFormat::Tiff) {
                Err(usage_error(
                    "the ground is written as a GeoTIFF: end its name in .tif".into(),
                ))?;
            }
            export::check_terrain(&start.terrain, paths.region, paths.cell)?;
        }
        let create = |path: &Option<PathBuf>| {
            path.as_ref().map(|path| OutputFile::create(path, inputs)).transpose()
        };
        let (track, terrain) = (create(&paths.track)?, create(&paths.export_terrain)?);
        let scene = create(&paths.export_scene)?;
        let record = create(&paths.record)?;
        let files = [
            ("track", &track),
            ("export-terrain", &terrain),
            ("export-scene", &scene),
            ("record", &record),
        ];
        for [(flag, file), (other_flag, other)] in
            [[0, 1], [0, 2], [1, 2], [0, 3], [1, 3], [2, 3]].map(|pair| pair.map(|k| files[k]))
        {
            if let (Some(file), Some(other)) = (file, other) {
                anyhow::ensure!(
                    !file.clashes_with(other),
                    "`--{flag}` and `--{other_flag}` name the same file"
                );
            }
        }
        let track = track.map(Track::new).transpose()?;
        let mut outputs = Self { paths, track, terrain, scene };
        outputs.after_tick(start)?;
        Ok(outputs)
    }

    pub fn after_tick(&mut self, state: &State) -> Result<(), ExportError> {
        self.track.as_mut().map_or(Ok(()), |track| track.add(state))
    }

    pub fn finish(self, state: &State) -> Result<(), ExportError> {
        if let Some(mut out) = self.terrain {
            export::write_terrain(&state.terrain, self.paths.region, self.paths.cell, &mut out)?;
            out.commit()?;
        }
        if let Some(mut out) = self.scene {
            export::write_scene(state, &mut out)?;
            out.commit()?;
        }
        self.track.map_or(Ok(()), Track::commit)
    }
}
