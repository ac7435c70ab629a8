//! Float32 TIFFs, computed and written a strip at a time.

use super::{ExportError, OutputFile};
use crate::geo::GeoKeys;
use glam::{DAffine2, UVec2};
use rayon::prelude::*;
use std::io::{Seek, Write};
use tiff::TiffResult;
use tiff::encoder::{DirectoryEncoder, TiffEncoder, TiffKindStandard, colortype::Gray32Float};
use tiff::tags::Tag;

/// Where a raster lies on a map.
pub(super) struct Placement<'a> {
    pub keys: &'a GeoKeys,
    /// Pixels count from the outer corner of the first.
    pub map_from_pixel: DAffine2,
}

/// A depth picture, from rows that run from the top down.
pub fn write_depth(size: UVec2, metres: &[f32], out: &mut OutputFile) -> Result<(), ExportError> {
    write(size, None, |at| metres[at.y as usize * size.x as usize + at.x as usize], out)
}

/// `pixel` gives the value at a column and row.
pub(super) fn write(
    size: UVec2,
    placement: Option<Placement>,
    pixel: impl Fn(UVec2) -> f32 + Sync,
    out: &mut OutputFile,
) -> Result<(), ExportError> {
    let encode = |out: &mut OutputFile| {
        let mut tiff = TiffEncoder::new(out)?;
        let mut image = tiff.new_image::<Gray32Float>(size.x, size.y)?;
        if let Some(placement) = placement {
            placement.write_tags(image.encoder())?;
        }
        let (mut strip, mut top, width) = (Vec::new(), 0, size.x as usize);
        while image.next_strip_sample_count() > 0 {
            strip.resize(image.next_strip_sample_count() as usize, 0.0);
            strip.par_chunks_mut(width).enumerate().for_each(|(y, row)| {
                (0..).zip(row).for_each(|(x, value)| *value = pixel(UVec2::new(x, top + y as u32)));
            });
            image.write_strip(&strip)?;
            top += (strip.len() / width) as u32;
        }
        image.finish()
    };
    encode(out).map_err(|cause| out.failure(cause))
}

impl Placement<'_> {
    fn write_tags<W: Write + Seek>(
        &self,
        directory: &mut DirectoryEncoder<W, TiffKindStandard>,
    ) -> TiffResult<()> {
        let [a, c, b, d, x, y] = self.map_from_pixel.to_cols_array();
        // More programs read a scale and a tie point, but those cannot express a rotation.
        if b == 0.0 && c == 0.0 {
            directory.write_tag(Tag::ModelPixelScaleTag, &[a, -d, 0.0][..])?;
            directory.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, 0.0][..])?;
        } else {
            let rows = [[a, b, 0.0, x], [c, d, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
            directory.write_tag(Tag::ModelTransformationTag, rows.as_flattened())?;
        }
        let Some(tags) = self.keys.to_tags() else { return Ok(()) };
        directory.write_tag(Tag::GeoKeyDirectoryTag, &tags.directory[..])?;
        if !tags.doubles.is_empty() {
            directory.write_tag(Tag::GeoDoubleParamsTag, &tags.doubles[..])?;
        }
        if !tags.ascii.is_empty() {
            directory.write_tag(Tag::GeoAsciiParamsTag, tags.ascii.as_str())?;
        }
        Ok(())
    }
}
