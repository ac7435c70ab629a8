//! From an elevation file to a grid in memory, beside GDAL reading the same file.

use anyhow::{Context, Result, ensure};
use sandtable::export::{OutputFile, write_terrain};
use sandtable::scenario::{ElevationFile, Encoding, Ground, Source};
use sandtable::terrain::{self, Grid, Progress};
use sandtable::world::Input;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const HILLS: &str = "(terrain: (source: Hills(size: 8192, cell: 2, relief: 700)))";
const RUNS: usize = 3;
/// SRTM and DTED have fixed sizes, and this is their usual largest.
const ONE_DEGREE: &str = "-ot Int16 -outsize 3601 3601 -a_srs EPSG:4326 \
    -a_ullr 5.999861111111111 1.000138888888889 7.000138888888889 -0.000138888888889";
const SIXTEEN_BITS: &str = "-ot UInt16 -scale -200 1000 0 19200";
/// Each file's name, and how `gdal_translate` makes it.
const FILES: [(&str, &[&str]); 11] = [
    ("plain.tif", &[]),
    ("lzw.tif", &["-co COMPRESS=LZW"]),
    ("deflate.tif", &["-co COMPRESS=DEFLATE -co TILED=YES"]),
    ("deflate-predictor.tif", &["-co COMPRESS=DEFLATE -co PREDICTOR=3 -co TILED=YES"]),
    ("zstd.tif", &["-co COMPRESS=ZSTD -co ZSTD_LEVEL=1 -co TILED=YES"]),
    ("int16-packbits.tif", &["-ot Int16 -co COMPRESS=PACKBITS"]),
    ("N00E006.hgt", &[ONE_DEGREE]),
    ("level2.dt2", &[ONE_DEGREE, "-of DTED"]),
    ("grid.asc", &["-co DECIMAL_PRECISION=2"]),
    ("grey16.png", &[SIXTEEN_BITS, "-co ZLEVEL=3"]),
    ("raw.r16", &[SIXTEEN_BITS, "-of ENVI"]),
];
/// The best time to open and read, on one thread or on all, without the start of Python. Colours
/// are left packed.
const GDAL: &str = "
import sys, time
from osgeo import gdal
gdal.UseExceptions()
def seconds(threads):
    gdal.SetConfigOption('GDAL_NUM_THREADS', threads)
    start = time.perf_counter()
    file = gdal.Open(sys.argv[1])
    samples = file.ReadRaster(buf_type=gdal.GDT_Float32 if file.RasterCount == 1 else gdal.GDT_Byte)
    return time.perf_counter() - start
print(min(map(seconds, ['1', 'ALL_CPUS'] * int(sys.argv[2]))))";

pub fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let source = folder.path().join("source.tif");
    let terrain = Input::from_text("hills", HILLS)?.load()?.state.terrain;
    let mut out = OutputFile::create(&source, &[])?;
    write_terrain(&terrain, None, None, &mut out)?;
    out.commit()?;
    println!("| file | MB | ours | GDAL | faster |\n|---|---|---|---|---|");
    for (name, options) in FILES {
        let path = folder.path().join(name);
        let mut translate = Command::new("gdal_translate");
        translate.args(options.iter().flat_map(|options| options.split_whitespace()));
        let made = translate.args([&source, &path]).output().context("this needs GDAL")?;
        ensure!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
        race(&path, Encoding::Grey)?;
    }
    let path = folder.path().join("terrarium.png");
    terrarium(terrain.grid()).save(&path)?;
    race(&path, Encoding::Terrarium)
}

fn terrarium(grid: &Grid) -> image::RgbImage {
    image::RgbImage::from_fn(grid.size.x as u32, grid.size.y as u32, |x, y| {
        let height = grid.sample([x as i32, y as i32].into());
        let [_, red, green, blue] = (((height + 32768.0) * 256.0) as u32).to_be_bytes();
        [red, green, blue].into()
    })
}

fn race(path: &Path, encoding: Encoding) -> Result<()> {
    let file = ElevationFile { cell: Some(2.0), encoding, ..ElevationFile::at(path) };
    let ground = Ground { source: Source::File(file), ..Ground::default() };
    let mut ours_s = f64::INFINITY;
    for _ in 0..RUNS {
        let started = Instant::now();
        let _land = terrain::load(&ground, 0, &Progress::default())?;
        ours_s = ours_s.min(started.elapsed().as_secs_f64());
    }
    let gdal_s = gdal_seconds(path).context("this needs GDAL's Python module")?;
    println!(
        "| `{}` | {:.0} | {:.0} ms | {:.0} ms | {:.1}× |",
        path.file_name().unwrap_or_default().display(),
        path.metadata()?.len() as f64 / 1e6,
        ours_s * 1e3,
        gdal_s * 1e3,
        gdal_s / ours_s
    );
    Ok(std::fs::remove_file(path)?)
}

fn gdal_seconds(path: &Path) -> Option<f64> {
    // A package manager installs the module for the system's own Python.
    ["python3", "/usr/bin/python3"].into_iter().find_map(|python| {
        let ran = Command::new(python).args(["-c", GDAL]).arg(path).arg(RUNS.to_string()).output();
        String::from_utf8(ran.ok()?.stdout).ok()?.trim().parse().ok()
    })
}
