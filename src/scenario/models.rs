//! The models and the vehicle files that a scenario names, be they on the disk or packed in a
//! recording. Each model is read once, however often it is named.

use super::problem::{File, Problem};
use super::source;
use crate::model::{self, Fault, Format, Loaded, Model, ModelError, Up};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

/// A model and its warnings, or why it cannot be read.
type Outcome = Result<(Arc<Model>, Vec<String>), String>;

/// Files by their [`packed_name`]s. One that a model names has that name after the model's and a `|`.
pub type Pack = BTreeMap<String, Vec<u8>>;

/// Clones share what has been read.
#[derive(Clone, Debug, Default)]
pub struct Models(Arc<Mutex<Shelf>>);

#[derive(Debug, Default)]
struct Shelf {
    outcomes: BTreeMap<(PathBuf, Option<Up>), Outcome>,
    /// Where the models' files are on the disk, by their packed names.
    files: BTreeMap<String, PathBuf>,
    /// The texts that have been read; or, if it `is_packed`, all that there is to read.
    pack: Pack,
    is_packed: bool,
}

/// A path as every system spells it.
pub(super) fn packed_name(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

impl Models {
    pub(super) fn in_pack(pack: Pack) -> Self {
        Self(Arc::new(Mutex::new(Shelf { pack, is_packed: true, ..Shelf::default() })))
    }

    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        self.0.lock().expect("no reader panics")
    }

    /// A pack holds what the ground's files gave in their place, so it is taken to have every file.
    pub(super) fn has(&self, path: &Path) -> bool {
        self.shelf().is_packed || path.is_file()
    }

    pub(super) fn text(&self, path: &Path) -> Result<File, Problem> {
        let (shelf, name) = (self.shelf(), packed_name(path));
        if shelf.is_packed {
            return source::of(
                &name,
                &String::from_utf8_lossy(shelf.pack.get(&name).map_or(&[], Vec::as_slice)),
            );
        }
        drop(shelf);
        source::read(path).inspect(|file| self.keep(name, file))
    }

    pub(super) fn keep(&self, name: String, file: &File) {
        self.shelf().pack.insert(name, file.source().as_bytes().into());
    }

    /// `up` takes the place of the axis that the file's format calls up.
    pub fn load(&self, path: &Path, up: Option<Up>) -> Outcome {
        let Shelf { outcomes, files, pack, is_packed } = &mut *self.shelf();
        let read = || {
            let loaded = if *is_packed { unpack(path, pack) } else { model::load(path) };
            let mut loaded = loaded.map_err(|error| error.to_string())?;
            let companions = loaded.companions.iter().map(|name| companion_name(path, name));
            files.extend([packed_name(path)].into_iter().chain(companions).zip(loaded.files));
            up.into_iter().for_each(|up| loaded.model.stand(up));
            Ok((Arc::new(loaded.model), loaded.warnings))
        };
        outcomes.entry((path.to_owned(), up)).or_insert_with(read).clone()
    }

    /// Every file that was read for the models.
    pub fn files(&self) -> Vec<PathBuf> {
        self.shelf().files.values().cloned().collect()
    }

    /// All that has been read, or the file that can no longer be.
    pub fn pack(&self) -> Result<Pack, (PathBuf, io::Error)> {
        let shelf = self.shelf();
        let mut pack = shelf.pack.clone();
        for (name, path) in &shelf.files {
            pack.insert(name.clone(), std::fs::read(path).map_err(|cause| (path.clone(), cause))?);
        }
        Ok(pack)
    }
}

fn companion_name(model: &Path, name: &str) -> String {
    format!("{}|{name}", packed_name(model))
}

fn unpack(path: &Path, pack: &Pack) -> Result<Loaded, ModelError> {
    let bytes = pack.get(&packed_name(path)).map_or(&[][..], Vec::as_slice);
    let companion = |_, name: &str| pack.get(&companion_name(path, name)).cloned();
    let loaded = Format::of(path)
        .ok_or(Fault::UnknownFormat)
        .and_then(|it| model::read(it, bytes, companion));
    loaded.map_err(|fault| ModelError { path: path.into(), fault })
}
