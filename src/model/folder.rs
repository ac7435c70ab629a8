//! Finds the files that a model names. Models come from other people's machines, so a name may
//! have the wrong letter case, slashes, folder or extension.
//!
//! A name is only ever matched against a folder's listing, and only a plain file of the kind
//! wanted can match, so no name reaches a URL, a device, or a file of some other kind.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// The kinds of file that a model may name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Companion {
    Picture,
    /// An OBJ file's material library.
    Materials,
    /// A glTF file's vertices.
    Buffer,
}

/// Gives the bytes of a file that a model names.
pub(super) type Find<'a> = &'a mut dyn FnMut(Companion, &str) -> Option<Vec<u8>>;

/// Folders, beside the model or one level up, where exporters and archives keep pictures.
const PICTURE_FOLDERS: [&str; 6] = ["textures", "texture", "tex", "maps", "images", "materials"];
/// No more of a path than this many names is followed.
const MOST_STEPS: usize = 32;
/// DOS kept this many letters of a name, and so do many 3DS files.
const DOS_STEM_LETTERS: usize = 8;
/// The most triangles allowed take this much as text.
const MOST_FILE_BYTES: u64 = 8 << 30;
const BYTES_PER_TASK: usize = 2 << 20;

pub(super) struct Folder {
    model: PathBuf,
    listings: FxHashMap<PathBuf, Vec<PathBuf>>,
    pub files: Vec<PathBuf>,
    pub companions: Vec<String>,
}

impl Companion {
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Picture => &["png", "jpg", "jpeg", "tga", "bmp", "tif", "tiff", "webp"],
            Self::Materials => &["mtl"],
            Self::Buffer => &["bin", "glbin", "glbuf"],
        }
    }

    /// Links are followed first, so that one cannot stand in for a file of another kind.
    fn can_be(self, path: &Path) -> bool {
        let named = |path: &Path| self.extensions().contains(&extension(path).as_str());
        named(path) && path.canonicalize().is_ok_and(|real| real.is_file() && self.allows(&real))
    }

    /// A picture is known by its content, whatever a link's target is called.
    fn allows(self, real: &Path) -> bool {
        self == Self::Picture || self.extensions().contains(&extension(real).as_str())
    }
}

impl Folder {
    pub fn of(model: &Path) -> Self {
        Self {
            model: model.into(),
            listings: FxHashMap::default(),
            files: vec![model.into()],
            companions: Vec::new(),
        }
    }

    pub fn read(&mut self, companion: Companion, name: &str) -> Option<Vec<u8>> {
        // An OBJ file and its library are often renamed together, and the name inside is not.
        let namesake = self.model.with_extension("mtl");
        let namesake = namesake.file_name()?.to_str().filter(|_| companion == Companion::Materials);
        let path = self.find(companion, name).or_else(|| self.find(companion, namesake?))?;
        let bytes = read_whole(&path).ok()?;
        self.files.push(path);
        self.companions.push(name.into());
        Some(bytes)
    }

    fn find(&mut self, companion: Companion, name: &str) -> Option<PathBuf> {
        let steps: Vec<_> =
            name.split(['/', '\\']).filter(|step| !["", "."].contains(step)).collect();
        let (file, steps) = steps[steps.len().saturating_sub(MOST_STEPS)..].split_last()?;
        // Its own path first, then ever less of it: the start may be another machine's.
        let mut routes: Vec<_> = (0..=steps.len()).map(|skip| steps[skip..].to_vec()).collect();
        if companion == Companion::Buffer {
            routes.retain(|route| !route.contains(&".."));
        } else {
            routes.extend(PICTURE_FOLDERS.iter().flat_map(|name| [vec![*name], vec!["..", name]]));
        }
        // Two slashes start the name of another machine.
        let is_local =
            Path::new(name).is_absolute() && !name.chars().take(2).all(std::path::is_separator);
        let own = Path::new(name).parent().filter(|_| is_local && companion == Companion::Picture);
        let routes = routes.iter().filter_map(|route| self.follow(route));
        let folders: Vec<_> = own.map(Path::to_owned).into_iter().chain(routes).collect();
        let mut best = None;
        for folder in folders {
            for path in self.listing(&folder) {
                if let Some(rank) = likeness(companion, Path::new(file), path)
                    && best.as_ref().is_none_or(|(best, _)| rank < *best)
                    && companion.can_be(path)
                {
                    best = Some((rank, path.clone()));
                }
            }
        }
        best.map(|(_, path)| path)
    }

    fn follow(&mut self, route: &[&str]) -> Option<PathBuf> {
        let start = Path::new(".").join(self.model.parent()?);
        route.iter().try_fold(start, |folder, &step| {
            if step == ".." {
                return Some(folder.join(step));
            }
            let named = |path: &&PathBuf| lower(path.file_name()) == step.to_lowercase();
            let matches = self.listing(&folder).iter().filter(named);
            matches.min_by_key(|path| !path.ends_with(step)).cloned()
        })
    }

    fn listing(&mut self, folder: &Path) -> &[PathBuf] {
        self.listings.entry(folder.to_owned()).or_insert_with(|| {
            let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
            let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
            paths.sort();
            paths
        })
    }
}

/// How far a file's name is from the one wanted, if it could be meant at all.
fn likeness(companion: Companion, wanted: &Path, path: &Path) -> Option<usize> {
    let (stem, wanted_stem) = (lower(path.file_stem()), lower(wanted.file_stem()));
    let is_picture = companion == Companion::Picture;
    let tests = [
        path.file_name() == wanted.file_name(),
        stem == wanted_stem && extension(path) == extension(wanted),
        is_picture && stem == wanted_stem,
        is_picture && wanted_stem.len() == DOS_STEM_LETTERS && stem.starts_with(&wanted_stem),
    ];
    tests.iter().position(|&passed| passed)
}

/// Copying a large file into memory is much of the time that it takes to read, so threads share it.
pub(super) fn read_whole(path: &Path) -> io::Result<Vec<u8>> {
    let length = path.metadata()?.len();
    if length > MOST_FILE_BYTES {
        return Err(io::Error::other(format!("it is over {} GB; split it", MOST_FILE_BYTES >> 30)));
    }
    let mut bytes = vec![0; length as usize];
    bytes.par_chunks_mut(BYTES_PER_TASK).enumerate().try_for_each(|(number, chunk)| {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start((number * BYTES_PER_TASK) as u64))?;
        file.read_exact(chunk)
    })?;
    Ok(bytes)
}

/// In lower case.
pub(super) fn extension(path: &Path) -> String {
    lower(path.extension())
}

fn lower(name: Option<&std::ffi::OsStr>) -> String {
    name.unwrap_or_default().to_string_lossy().to_lowercase()
}
