//! What a GeoTIFF's tags say of its place and its units, including the tags that GDAL adds.

use super::chunks::{self, Meaning, Tiff};
use super::{ElevationFault, Raster, Units};
use crate::geo::{GeoKeys, KeyTags};
use glam::{DAffine2, DVec2};
use std::path::Path;
use tiff::TiffResult;
use tiff::decoder::ifd::Value;
use tiff::tags::Tag;

const GDAL_METADATA: Tag = Tag::Unknown(42112);

pub(super) fn read(path: &Path, units: Units) -> Result<Raster, ElevationFault> {
    let mut tiff = chunks::open(path)?;
    let keys = GeoKeys::from_tags(&KeyTags {
        directory: tiff.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default(),
        doubles: doubles(&mut tiff, Tag::GeoDoubleParamsTag)?,
        ascii: text(&mut tiff, Tag::GeoAsciiParamsTag),
    });
    let map_from_sample = placement(&mut tiff, &keys)?;
    let meaning = meaning(&mut tiff, &keys, units)?;
    let (size, heights) = chunks::decode(path, &mut tiff, &meaning)?;
    Ok(Raster { size, heights, keys, map_from_sample })
}

fn doubles(tiff: &mut Tiff, tag: Tag) -> TiffResult<Vec<f64>> {
    tiff.find_tag(tag)?.map_or(Ok(Vec::new()), Value::into_f64_vec)
}

/// Writers put all sorts of encodings in these tags, so one that is not ASCII is no error.
fn text(tiff: &mut Tiff, tag: Tag) -> String {
    let mut directory = tiff.image_ifd();
    let length = directory.find_entry(tag).map_or(0, |entry| entry.count().min(1 << 20));
    let mut bytes = vec![0; length as usize];
    let _ = directory.find_tag_bytes(tag, &mut bytes, 0);
    let letter = |&byte: &u8| if byte.is_ascii() { char::from(byte) } else { '?' };
    bytes.iter().take_while(|&&byte| byte != 0).map(letter).collect()
}

/// From a sample's column and row to the map's coordinates.
fn placement(tiff: &mut Tiff, keys: &GeoKeys) -> TiffResult<Option<DAffine2>> {
    let scale = doubles(tiff, Tag::ModelPixelScaleTag)?;
    let tie = doubles(tiff, Tag::ModelTiepointTag)?;
    let matrix = doubles(tiff, Tag::ModelTransformationTag)?;
    let map_from_raster = match (&scale[..], &tie[..], &matrix[..]) {
        (&[width, height, ..], tie, _) => {
            let [column, row, _, x, y] = tie.first_chunk().copied().unwrap_or_default();
            // Files with a negative height here are north up all the same, and GDAL reads them so.
            let step = DVec2::new(width, -height.abs());
            let origin = DVec2::new(x, y) - step * DVec2::new(column, row);
            DAffine2::from_scale_angle_translation(step, 0.0, origin)
        }
        (_, _, &[a, b, _, x, c, d, _, y, ..]) => DAffine2::from_cols_array(&[a, c, b, d, x, y]),
        _ => return Ok(None),
    };
    let to_sample = DVec2::splat(if keys.pixel_is_point() { 0.0 } else { 0.5 });
    let is_usable = map_from_raster.is_finite() && map_from_raster.matrix2.determinant() != 0.0;
    Ok(is_usable.then(|| map_from_raster * DAffine2::from_translation(to_sample)))
}

fn meaning(tiff: &mut Tiff, keys: &GeoKeys, units: Units) -> TiffResult<Meaning> {
    let metadata = text(tiff, GDAL_METADATA);
    let number = |role| band_item(&metadata, role)?.parse::<f64>().ok();
    let (mut scale, mut offset) = (number("scale"), number("offset"));
    // With a vertical system, the third axis of the placement may hold the two instead.
    let step = doubles(tiff, Tag::ModelPixelScaleTag)?.get(2).copied().unwrap_or_default();
    if let [_, _, stored, _, _, height, ..] = doubles(tiff, Tag::ModelTiepointTag)?[..]
        && keys.has_vertical_system()
        && step != 0.0
    {
        (scale, offset) = (scale.or(Some(step)), offset.or(Some(height - stored * step)));
    }
    let named_unit_m = band_item(&metadata, "unittype").and_then(unit_m);
    let unit_m = named_unit_m.or(keys.height_unit_m()).unwrap_or(1.0);
    Ok(Meaning {
        scale: units.height_scale.unwrap_or(scale.unwrap_or(1.0) * unit_m),
        offset_m: units.height_offset_m.unwrap_or(offset.unwrap_or(0.0) * unit_m),
        no_data: text(tiff, Tag::GdalNodata).trim().parse().ok(),
    })
}

/// The first band's item in GDAL's metadata: `<Item … sample="0" role="scale">0.1</Item>`.
fn band_item<'a>(metadata: &'a str, role: &str) -> Option<&'a str> {
    let role = format!("role=\"{role}\"");
    let mut items = metadata.split('<').filter_map(|element| element.split_once('>'));
    let (_, value) = items.find(|(tag, _)| tag.contains(&role) && tag.contains("sample=\"0\""))?;
    Some(value.trim())
}

fn unit_m(name: &str) -> Option<f64> {
    match name.to_lowercase().as_str() {
        "m" | "metre" | "metres" | "meter" | "meters" => Some(1.0),
        "dm" => Some(0.1),
        "cm" => Some(0.01),
        "mm" => Some(0.001),
        "ft" | "foot" | "feet" => Some(0.3048),
        "us survey foot" | "ftus" | "us-ft" | "foot_us" => Some(1200.0 / 3937.0),
        _ => None,
    }
}
