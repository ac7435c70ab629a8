//! The COCO format of labelled pictures, with masks in its compressed run-length encoding. Frames
//! are taken one at a time, so a set of any size needs no more memory than one.

use super::{ExportError, OutputFile};
use image::{ImageBuffer, Luma};
use serde::Serialize;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;

/// Each pixel is the number of a thing, or 0.
pub type InstancePicture = ImageBuffer<Luma<u16>, Vec<u16>>;

/// The pixels of one thing.
#[derive(Serialize)]
pub struct Mask {
    /// The left, the top, the width and the height.
    bbox: [u32; 4],
    area: u32,
    segmentation: Runs,
}

#[derive(Serialize)]
struct Runs {
    /// The picture's height and width.
    size: [u32; 2],
    counts: String,
}

/// An entry of `images` goes in for each frame, and then the objects of each.
pub struct Coco {
    out: OutputFile,
    categories: &'static [&'static str],
    /// In the list that is being written.
    entries: u64,
}

impl Mask {
    /// In the order of their numbers.
    pub fn all_in(picture: &InstancePicture) -> impl Iterator<Item = (u16, Self)> {
        let (width, height) = picture.dimensions();
        let mut strips = BTreeMap::<u16, Vec<(u32, Range<u32>)>>::new();
        for x in 0..width {
            let column = Vec::from_iter((0..height).map(|y| picture[(x, y)][0]));
            let mut top = 0;
            for run in column.chunk_by(u16::eq) {
                let rows = top..top + run.len() as u32;
                top = rows.end;
                if run[0] != 0 {
                    strips.entry(run[0]).or_default().push((x, rows));
                }
            }
        }
        strips.into_iter().map(move |(number, strips)| (number, Self::of(&strips, width, height)))
    }

    /// Each strip is some rows of a column. They come from left to right, and there is at least one.
    fn of(strips: &[(u32, Range<u32>)], width: u32, height: u32) -> Self {
        // Where the mask starts and stops, counting down each column in turn.
        let mut edges = Vec::new();
        let (mut top, mut bottom, mut area) = (height, 0, 0);
        for (x, rows) in strips {
            let start = x * height + rows.start;
            if edges.pop_if(|last| *last == start).is_none() {
                edges.push(start);
            }
            edges.push(x * height + rows.end);
            (top, bottom) = (top.min(rows.start), bottom.max(rows.end));
            area += rows.end - rows.start;
        }
        edges.extend(Some(width * height).filter(|end| edges.last() != Some(end)));
        let lengths = [0].iter().chain(&edges).zip(&edges).map(|(from, to)| i64::from(to - from));
        let (left, right) = (strips[0].0, strips[strips.len() - 1].0 + 1);
        Self {
            bbox: [left, top, right - left, bottom - top],
            area,
            segmentation: Runs { size: [height, width], counts: spelt(&Vec::from_iter(lengths)) },
        }
    }
}

/// From the fourth on, a length is given as its difference from the last but one. Each number is
/// signed, and takes a letter for every five bits, lowest first; a sixth bit says that more follow.
fn spelt(lengths: &[i64]) -> String {
    let mut text = String::new();
    for (index, length) in lengths.iter().enumerate() {
        let mut rest = length - if index > 2 { lengths[index - 2] } else { 0 };
        let mut more = true;
        while more {
            more = !(-16..16).contains(&rest);
            text.push(char::from(b'0' + (rest & 31) as u8 + 32 * u8::from(more)));
            rest >>= 5;
        }
    }
    text
}

impl Coco {
    /// The `categories` are numbered from 1.
    pub fn new(
        out: OutputFile,
        info: &Value,
        categories: &'static [&'static str],
    ) -> Result<Self, ExportError> {
        let category = |(id, name)| json!({"id": id, "name": name, "supercategory": name});
        let listed = Value::from_iter((1..).zip(categories).map(category));
        let mut coco = Self { out, categories, entries: 0 };
        coco.put(format_args!(
            r#"{{"info":{info},"licenses":[],"categories":{listed},"images":["#
        ))?;
        Ok(coco)
    }

    pub fn add_image(&mut self, id: usize, file: &str, size: [u32; 2]) -> Result<(), ExportError> {
        self.add(json!({"id": id, "file_name": file, "width": size[0], "height": size[1]}))
    }

    pub fn end_images(&mut self) -> Result<(), ExportError> {
        self.entries = 0;
        self.put(format_args!("\n],\"annotations\":["))
    }

    /// The `object` has a `class` and a [`Mask`]'s fields. Its other fields are kept.
    pub fn add_object(
        &mut self,
        image: usize,
        mut object: Map<String, Value>,
    ) -> Result<(), ExportError> {
        let class = object.get("class").and_then(Value::as_str);
        let category = self.categories.iter().position(|&name| Some(name) == class);
        object.extend([
            ("id".into(), json!(self.entries + 1)),
            ("image_id".into(), json!(image)),
            ("category_id".into(), json!(category.map(|index| index + 1))),
            ("iscrowd".into(), json!(0)),
        ]);
        self.add(object.into())
    }

    pub fn commit(mut self) -> Result<(), ExportError> {
        self.put(format_args!("\n]}}\n"))?;
        self.out.commit()
    }

    fn add(&mut self, entry: Value) -> Result<(), ExportError> {
        let comma = if self.entries == 0 { "" } else { "," };
        self.entries += 1;
        self.put(format_args!("{comma}\n{entry}"))
    }

    fn put(&mut self, text: std::fmt::Arguments) -> Result<(), ExportError> {
        self.out.write_fmt(text).map_err(|error: io::Error| self.out.failure(error))
    }
}
