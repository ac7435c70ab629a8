//! A folder of numbered frames, which an interrupted command carries on with.
//!
//! A frame's JSON bears a stamp, a digest of all that decides its pictures, and lists their files
//! with their lengths. It is put in place first. So no picture lies there without saying what made
//! it, a frame is whole when those files are, and the folder needs no other record.

use super::description::{CATEGORIES, Description};
use super::{Content, Shot};
use crate::export::{Coco, ExportError, OutputFile};
use clap::ValueEnum;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

const COCO: &str = "coco.json";

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error(
        "{} was made by another command, or from an input that has changed since\n  \
         choose another folder, or empty this one",
        .0.display()
    )]
    Foreign(PathBuf),
    #[error("another command is writing frames to {}; choose another folder", .0.display())]
    InUse(PathBuf),
    #[error(transparent)]
    Export(#[from] ExportError),
}

pub struct Folder {
    path: PathBuf,
    /// In their own order, so colour comes first.
    contents: BTreeSet<Content>,
    /// For each frame.
    stamps: Vec<u64>,
    inputs: Vec<PathBuf>,
    /// Locked while it is open. Windows cannot open a folder so.
    _lock: Option<File>,
}

/// A frame's JSON.
#[derive(Serialize, Deserialize)]
struct Sheet<T> {
    stamp: String,
    files: BTreeMap<String, u64>,
    #[serde(flatten)]
    rest: T,
}

#[derive(Deserialize)]
struct Objects {
    objects: Vec<Map<String, Value>>,
}

#[derive(Deserialize)]
struct CocoHead {
    info: Map<String, Value>,
}

impl Folder {
    /// As many as six digits can number.
    pub const MOST_FRAMES: usize = 1_000_000;

    /// Also says of each frame whether it is there already.
    pub fn open(
        path: &Path,
        contents: &[Content],
        stamps: Vec<u64>,
        inputs: &[PathBuf],
    ) -> Result<(Self, Vec<bool>), FolderError> {
        fs::create_dir_all(path).map_err(unwritable(path))?;
        let lock = File::open(path).ok();
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            return Err(FolderError::InUse(path.into()));
        }
        let contents = contents.iter().copied().collect();
        let folder =
            Self { path: path.into(), contents, stamps, inputs: inputs.into(), _lock: lock };
        let listed = fs::read_dir(path).map_err(unwritable(path))?.flatten();
        let names = BTreeSet::from_iter(listed.filter_map(|it| it.file_name().into_string().ok()));
        let whole = folder.take_stock(&names)?;
        let is_ours = |name: &str| name == COCO || frame_of(name).is_some();
        for draft in names.iter().filter(|name| OutputFile::drafted(name).is_some_and(is_ours)) {
            fs::remove_file(path.join(draft)).map_err(unwritable(path))?;
        }
        // This fails now if the folder cannot be written to.
        folder.create(COCO)?;
        Ok((folder, whole))
    }

    /// Which frames are whole, unless some file is not this command's.
    fn take_stock(&self, names: &BTreeSet<String>) -> Result<Vec<bool>, FolderError> {
        let foreign = |name: &str| FolderError::Foreign(self.path.join(name));
        let (mut whole, mut is_ours) = (vec![false; self.stamps.len()], false);
        let frames = || names.iter().filter_map(|name| Some((frame_of(name)?, name)));
        for (number, name) in frames() {
            if number >= self.stamps.len() || !self.names(number).any(|ours| ours == *name) {
                return Err(foreign(name));
            }
            let is_sheet = *name == sheet_name(number);
            let Some(Ok(sheet)) = is_sheet.then(|| self.read::<Sheet<()>>(name)) else { continue };
            if sheet.stamp != self.stamp(number) {
                return Err(foreign(name));
            }
            let length = |file: &str| fs::metadata(self.path.join(file)).ok().map(|it| it.len());
            whole[number] = sheet.files.iter().all(|(file, &bytes)| length(file) == Some(bytes));
            is_ours = true;
        }
        let coco_is_ours =
            || self.read(COCO).is_ok_and(|it: CocoHead| Value::from(it.info) == self.info());
        match frames().map(|(_, name)| name).chain(names.get(COCO)).next() {
            Some(name) if !is_ours && !coco_is_ours() => Err(foreign(name)),
            _ => Ok(whole),
        }
    }

    pub fn write(&self, number: usize, shot: &Shot) -> Result<(), ExportError> {
        let (mut drafts, mut files) = (vec![self.create(&sheet_name(number))?], BTreeMap::new());
        for &content in &self.contents {
            let name = picture_name(number, content);
            let mut out = self.create(&name)?;
            shot.write(content, &mut out)?;
            files.insert(name, out.seek(io::SeekFrom::End(0)).map_err(|error| out.failure(error))?);
            drafts.push(out);
        }
        let sheet: Sheet<Description> =
            Sheet { stamp: self.stamp(number), files, rest: shot.description() };
        drafts[0].write_json(&sheet)?;
        drafts.into_iter().try_for_each(OutputFile::commit)
    }

    /// Writes the COCO file from the frames' JSON, once all are there.
    pub fn finish(self, size: [u32; 2]) -> Result<(), ExportError> {
        let mut coco = Coco::new(self.create(COCO)?, &self.info(), &CATEGORIES)?;
        let shown = *self.contents.first().expect("a frame has a picture");
        for number in 0..self.stamps.len() {
            coco.add_image(number, &picture_name(number, shown), size)?;
        }
        coco.end_images()?;
        for number in 0..self.stamps.len() {
            let name = sheet_name(number);
            let Objects { objects } =
                self.read(&name).map_err(unwritable(&self.path.join(name)))?;
            objects.into_iter().try_for_each(|object| coco.add_object(number, object))?;
        }
        coco.commit()
    }

    fn names(&self, number: usize) -> impl Iterator<Item = String> {
        let pictures = self.contents.iter().map(move |&content| picture_name(number, content));
        pictures.chain([sheet_name(number)])
    }

    fn stamp(&self, number: usize) -> String {
        format!("{:016x}", self.stamps[number])
    }

    fn info(&self) -> Value {
        json!({"description": "Drawn by Sandtable", "version": env!("CARGO_PKG_VERSION"), "stamp": self.stamp(0)})
    }

    fn create(&self, name: &str) -> Result<OutputFile, ExportError> {
        OutputFile::create(&self.path.join(name), &self.inputs)
    }

    fn read<T: DeserializeOwned>(&self, name: &str) -> io::Result<T> {
        Ok(serde_json::from_reader(io::BufReader::new(File::open(self.path.join(name))?))?)
    }
}

fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> ExportError {
    let path = path.into();
    |cause| ExportError::Write { path, cause }
}

fn sheet_name(number: usize) -> String {
    format!("{number:06}.json")
}

fn picture_name(number: usize, content: Content) -> String {
    let name = format!("{content:?}").to_lowercase();
    format!("{number:06}.{name}.{}", if content == Content::Depth { "tif" } else { "png" })
}

/// The number in a name that any command might give a frame's file.
fn frame_of(name: &str) -> Option<usize> {
    let number = name.split_once('.')?.0.parse().ok()?;
    let pictures = Content::value_variants().iter().map(|&content| picture_name(number, content));
    pictures.chain([sheet_name(number)]).any(|known| known == name).then_some(number)
}
