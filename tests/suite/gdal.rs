//! GDAL's programs, as an independent writer and reader of GeoTIFF.

use serde_json::Value;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Runs a program with `options` split at spaces (a `~` is a space within one), then `paths`.
pub fn run(program: &str, options: &str, paths: &[&Path], input: &str) -> String {
    let mut child = Command::new(program)
        .args(options.split_whitespace().map(|option| option.replace('~', " ")))
        .args(paths)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("GDAL is installed");
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{program} {options}");
    String::from_utf8(output.stdout).unwrap()
}

pub fn info(path: &Path) -> Value {
    serde_json::from_str(&run("gdalinfo", "-json", &[path], "")).unwrap()
}

/// Where a column and row of a file lie in another coordinate system.
pub fn locate(path: &Path, [column, row]: [f64; 2], system: &str) -> [f64; 3] {
    let options = format!("-t_srs {system}");
    let answer = run("gdaltransform", &options, &[path], &format!("{column} {row}\n"));
    let numbers: Vec<f64> = answer.split_whitespace().map(|n| n.parse().unwrap()).collect();
    numbers.try_into().unwrap()
}

pub const COLUMNS: usize = 41;
pub const ROWS: usize = 35;

/// What [`geotiff`] stores: a slope on which every row and column differs.
pub fn stored(column: usize, row: usize) -> f32 {
    (10 + column + 2 * row) as f32
}

/// Has GDAL write the slope with `options`; by default it has cells of 2 m and is not on the globe.
pub fn geotiff(folder: &Path, options: &str) -> PathBuf {
    let mut grid = format!("ncols {COLUMNS}\nnrows {ROWS}\nxllcorner 0\nyllcorner 0\ncellsize 2\n");
    (0..COLUMNS * ROWS).for_each(|k| grid += &format!("{} ", stored(k % COLUMNS, k / COLUMNS)));
    let (source, target) = (folder.join("slope.asc"), folder.join("slope.TIF"));
    std::fs::write(&source, grid).unwrap();
    run("gdal_translate", &format!("-q {options}"), &[&source, &target], "");
    target
}
