//! What can be wrong with a file, each with its remedy.

use crate::scenario::Encoding;
use crate::scenario::limits::{CELL, HEIGHT, MAP_SIZE, MOST_SAMPLES_A_SIDE};
use glam::DVec2;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
#[error("cannot use {} as terrain: {fault}", path.display())]
pub struct ElevationError {
    pub path: PathBuf,
    pub fault: ElevationFault,
}

#[derive(Debug, thiserror::Error)]
pub enum ElevationFault {
    #[error(transparent)]
    Io(io::Error),
    #[error(
        "it is not a GeoTIFF, SRTM .hgt, DTED, ESRI ASCII grid, PNG or .r16 file; \
         if it holds heights, convert it with `gdal_translate IN OUT.tif`"
    )]
    OtherFormat,
    #[error("it is not a PNG, JPEG or TIFF file")]
    OtherPictureFormat,
    #[error("it is named like {0}, but is not one")]
    Misnamed(&'static str),
    #[error("it is a compressed archive; unpack it first")]
    Archive,
    #[error("it is empty")]
    Empty,
    #[error("it is cut off; copy or download it again")]
    CutOff,
    #[error("it is cut off, or of another format: it has {0} bytes, and {1}")]
    Length(u64, &'static str),
    #[error("it is damaged ({0})")]
    Damaged(String),
    #[error("{0}")]
    Text(String),
    #[error("{0}; rewrite it with `gdal_translate -co COMPRESS=DEFLATE IN OUT.tif`")]
    Unsupported(String),
    #[error(
        "it is a colour picture, not a grid of heights; to drape it over a map, give it as \
         `imagery`, or if its colours pack heights, give `encoding: Terrarium` or `TerrainRgb`"
    )]
    Picture,
    #[error(
        "its colours look like packed heights; in a scenario, write \
         `terrain: (source: File(path: …, encoding: {encoding:?}{}))`",
        if *needs_cell { ", cell: …" } else { "" }
    )]
    Packed { encoding: Encoding, needs_cell: bool },
    #[error(
        "`encoding: {0:?}` needs 8-bit red, green and blue, which it lacks; leave `encoding` out"
    )]
    NotPacked(Encoding),
    #[error(
        "it has {0} by {1} samples, and a side may have from 2 to {MOST_SAMPLES_A_SIDE}; \
         in a scenario, `crop` cuts a smaller part out of a large file"
    )]
    Samples(u64, u64),
    #[error(
        "it has {0} by {1} pixels, and a side may have up to {MOST_SAMPLES_A_SIDE}; \
         cut or resample it with `gdal_translate`"
    )]
    Pixels(u32, u32),
    #[error(
        "it does not say how far apart its samples are; in a scenario, give `cell` in metres, and \
         `height_scale` unless a stored unit is a metre: \
         `terrain: (source: File(path: …, cell: 30, height_scale: 0.1))`"
    )]
    NoCell,
    #[error(
        "its name does not say where it lies; name it for its south-west corner, as in \
         N44W072.hgt, or in a scenario give `cell` in metres"
    )]
    Unnamed,
    #[error(
        "its projection is unknown here, or its coordinates lie outside it; reproject it with \
         `gdalwarp -t_srs EPSG:4326 IN OUT.tif`, or for terrain give `cell` in metres in a scenario"
    )]
    UnknownProjection,
    #[error("its georeferencing puts it wholly off the map")]
    Elsewhere,
    #[error(
        "its cell measures {} by {} m, and must be {CELL}; in a scenario, give `cell` in metres",
        .0.x as f32, .0.y as f32
    )]
    Cell(DVec2),
    #[error(
        "it is {0:.0} m across, and the limit is {most} m; in a scenario, `crop` cuts out a part",
        most = MAP_SIZE.most
    )]
    TooWide(f64),
    #[error("all the samples of the map are marked as having no data")]
    AllVoid,
    #[error(
        "it holds a height of {0} m, and heights must be {HEIGHT}; in a scenario, check \
         `height_scale` and `encoding`, or mark voids with `gdal_translate -a_nodata`"
    )]
    Height(f32),
}

impl From<io::Error> for ElevationFault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::UnexpectedEof => Self::CutOff,
            _ if error.raw_os_error().is_some() => Self::Io(error),
            _ => Self::Damaged(error.to_string()),
        }
    }
}
