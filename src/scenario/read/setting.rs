//! The ground, the sea and the weather.

use super::{Sites, existing_file, heading, number_or, place};
use crate::scenario::limits::*;
use crate::scenario::value::{Fields, Value};
use crate::scenario::{
    Crop, CropCentre, ElevationFile, Encoding, Ground, Models, Sea, Sky, Soil, Source, Wind,
};
use std::path::Path;

/// The ground, and where those of its fields that could be read stand in the text.
pub(super) fn ground(fields: &Fields, folder: &Path, models: &Models) -> (Ground, Sites) {
    let written = fields.get("source");
    let kinds = ["Flat", "Bumpy", "Hills", "Coast", "File"];
    let source =
        written.variant(&kinds, |kind, fields| source(kind, fields, folder, models)).flatten();
    let soils = [Soil::Sand, Soil::Loam, Soil::Clay, Soil::Snow, Soil::Rock];
    let soil = fields.get("soil").choice(&soils).unwrap_or_default();
    let written_origin = fields.get("origin");
    let origin = written_origin.pair([("latitude", LATITUDE), ("longitude", LONGITUDE)]);

    let (written_imagery, written_crop) = (fields.get("imagery"), fields.get("crop"));
    let imagery = existing_file(written_imagery, folder, models);
    let crop = written_crop.given().and_then(|written| written.record(crop));
    let vegetation = number_or(fields, "vegetation", FRACTION, 0.0);
    let read = source.as_ref().map(|_| written).into_iter().chain([
        written_imagery,
        written_crop,
        written_origin,
    ]);
    let terrain = read.map(|value| (value.name(), value.span())).collect();
    let ground =
        Ground { source: source.unwrap_or_default(), soil, imagery, vegetation, crop, origin };
    (ground, Sites { terrain, ..Sites::default() })
}

fn crop(fields: &Fields) -> Option<Crop> {
    let written = fields.get("centre");
    let centre = match written.starts_with('"') {
        true => place::degrees(written).map(CropCentre::Degrees),
        false => Some(CropCentre::Metres(place::metres(written).unwrap_or_default())),
    };
    let size = fields.get("size").required("2000").number(MAP_SIZE);
    Some(Crop { centre: centre?, size: size? })
}

fn source(kind: &str, fields: &Fields, folder: &Path, models: &Models) -> Option<Source> {
    if kind == "File" {
        return file(fields, folder, models);
    }
    let written_size = fields.get("size");
    let read_size = written_size.number(MAP_SIZE);
    let size = |default: f64| read_size.unwrap_or(default);
    let source = match kind {
        "Flat" => {
            Source::Flat { size: size(2048.0), height: number_or(fields, "height", HEIGHT, 0.0) }
        }
        "Bumpy" => Source::Bumpy {
            size: size(1024.0),
            cell: cell(fields.get("cell"), size(1024.0), Some(4.0)).unwrap_or(4.0),
            amplitude: number_or(fields, "amplitude", RELIEF, 0.25),
        },
        "Hills" => Source::Hills {
            size: size(4096.0),
            relief: number_or(fields, "relief", RELIEF, 60.0),
            cell: cell(fields.get("cell"), size(4096.0), None),
        },
        _ => Source::Coast {
            size: size(4096.0),
            relief: number_or(fields, "relief", RELIEF, 60.0),
            depth: number_or(fields, "depth", RELIEF, 30.0),
        },
    };
    // With a size that was refused there is no map to hold places against.
    (read_size.is_some() || written_size.given().is_none()).then_some(source)
}

/// A cell that divides a map `size_m` across into a grid that can be held.
fn cell(value: Value, size_m: f64, default_m: Option<f64>) -> Option<f64> {
    let cell_m = if value.given().is_some() { value.number(CELL) } else { default_m }?;
    let samples = (size_m / cell_m).round() + 1.0;
    if cell_m > size_m {
        let message = format!("a `cell` of {cell_m} m is larger than the map's {size_m} m");
        return value.refuse(message, "make `cell` smaller or `size` larger");
    }
    if samples > f64::from(MOST_SAMPLES_A_SIDE) {
        return value.refuse(
            format!(
                "a `size` of {size_m} m with a `cell` of {cell_m} m makes {samples} samples a side"
            ),
            format!("the limit is {MOST_SAMPLES_A_SIDE}: make `cell` larger or `size` smaller"),
        );
    }
    Some(cell_m)
}

fn file(fields: &Fields, folder: &Path, models: &Models) -> Option<Source> {
    let path = existing_file(fields.get("path").required("\"ground.tif\""), folder, models);
    let cell = fields.get("cell").number(CELL);
    let height_scale = fields.get("height_scale").number(HEIGHT_SCALE);
    let height_offset = fields.get("height_offset").number(HEIGHT_OFFSET);
    let encodings = [Encoding::Grey, Encoding::Terrarium, Encoding::TerrainRgb];
    let encoding = fields.get("encoding").choice(&encodings).unwrap_or_default();
    Some(Source::File(ElevationFile { path: path?, cell, height_scale, height_offset, encoding }))
}

pub(super) fn sea(fields: &Fields) -> Sea {
    let default = Sea::default();
    Sea {
        level: number_or(fields, "level", HEIGHT, default.level),
        waves: number_or(fields, "waves", WAVES, default.waves),
    }
}

pub(super) fn sky(fields: &Fields) -> Sky {
    let default = Sky::default();
    Sky {
        hour: number_or(fields, "hour", HOUR, default.hour),
        clouds: number_or(fields, "clouds", FRACTION, default.clouds),
        visibility: number_or(fields, "visibility", VISIBILITY, default.visibility),
    }
}

pub(super) fn wind(fields: &Fields) -> Wind {
    let default = Wind::default();
    Wind {
        speed: number_or(fields, "speed", WIND_SPEED, default.speed),
        from: heading(fields.get("from")).unwrap_or(default.from),
    }
}
