//! The files that the window writes into the working folder: screenshots and saved runs.

use super::job::Job;
use crate::export::OutputFile;
use anyhow::Result;
use image::{ImageFormat, RgbImage};
use std::path::PathBuf;

#[derive(Default)]
pub struct Files {
    /// Numbers are never given twice, so a file that is still being written keeps its name.
    last_number: u32,
    writing: Vec<Job<Result<PathBuf>>>,
}

impl Files {
    /// Such as `sandtable-0001.png`.
    pub fn free_name(&mut self, extension: &str) -> PathBuf {
        loop {
            self.last_number += 1;
            let name = PathBuf::from(format!("sandtable-{:04}.{extension}", self.last_number));
            if name.symlink_metadata().is_err() {
                return name;
            }
        }
    }

    pub fn write_picture(&mut self, picture: RgbImage) {
        let path = self.free_name("png");
        self.writing.push(Job::start_unbroken(move || {
            let mut out = OutputFile::create(&path, &[])?;
            picture.write_to(&mut out, ImageFormat::Png).map_err(|error| out.failure(error))?;
            out.commit()?;
            Ok(path)
        }));
    }

    /// How each picture that has been finished since the last call went, in words.
    pub fn news(&mut self) -> Vec<Result<String, String>> {
        let done: Vec<_> = self.writing.iter_mut().filter_map(Job::take).collect();
        self.writing.retain(Job::is_running);
        let saved = |path: PathBuf| format!("Saved {}", path.display());
        done.into_iter().map(|done| done.map(saved).map_err(|error| error.to_string())).collect()
    }
}
