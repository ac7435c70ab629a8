//! Output files, and the ground and depth pictures written into them.

use crate::elevation::read;
use crate::gdal;
use glam::{DVec2, IVec2, UVec2};
use sandtable::export::{ExportError, OutputFile, write_depth, write_terrain};
use sandtable::geo::Georeference;
use sandtable::scenario::Soil;
use sandtable::terrain::{Crater, Grid, Terrain};
use std::{fs, io::Write, path::Path};
use tempfile::tempdir;

/// Ground 200 m by 120 m whose height is a tenth of east plus a hundredth of north.
fn ramp() -> Grid {
    Grid::from_fn(IVec2::new(51, 41), DVec2::new(4.0, 3.0), |at| {
        (at.x - 25) as f32 * 0.4 - (at.y - 20) as f32 * 0.03
    })
}

fn export(
    terrain: &Terrain,
    region: Option<&str>,
    cell_m: Option<f64>,
    path: &Path,
) -> Result<Grid, ExportError> {
    let mut out = OutputFile::create(path, &[])?;
    write_terrain(terrain, region.map(str::parse).transpose()?, cell_m, &mut out)?;
    out.commit()?;
    Ok(read(path).unwrap())
}

fn exported(
    terrain: &Terrain,
    region: Option<&str>,
    cell: Option<f64>,
) -> Result<Grid, ExportError> {
    export(terrain, region, cell, &tempdir().unwrap().path().join("out.tif"))
}

#[test]
fn an_output_appears_whole_or_not_at_all() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("out.txt");
    fs::write(&path, "old").unwrap();
    let usual = path.metadata().unwrap().permissions();
    let draft = || {
        let mut out = OutputFile::create(&path, &[]).unwrap();
        out.write_all(b"new").unwrap();
        out
    };
    draft().flush().unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    draft().commit().unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(path.metadata().unwrap().permissions(), usual);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn an_output_never_replaces_an_input_or_a_folder() {
    let folder = tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("in.tif"), "").unwrap();
    fs::create_dir(at("sub")).unwrap();
    std::os::unix::fs::symlink(at("in.tif"), at("link.tif")).unwrap();
    for (name, reason) in [
        ("in.tif", "is an input"),
        ("sub/../in.tif", "is an input"),
        ("link.tif", "is an input"),
        ("sub", "is a folder"),
        ("gone/out.tif", "No such file"),
    ] {
        let message = OutputFile::create(&at(name), &[at("in.tif")]).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(reason), "{message}");
    }
}

#[test]
fn untouched_ground_loads_back_bit_for_bit() {
    let back = exported(&Terrain::new(ramp(), Soil::Loam), None, None).unwrap();
    assert_eq!(
        (back.size, back.cell_m, back.heights),
        (ramp().size, ramp().cell_m, ramp().heights)
    );
}

#[test]
fn a_pixel_of_a_region_is_the_height_at_its_middle() {
    let back = exported(&Terrain::new(ramp(), Soil::Loam), Some("30, -20, 8"), None).unwrap();
    assert_eq!(back.size, IVec2::splat(80));
    for (column, row) in [(0, 0), (79, 3), (11, 79)] {
        let (east, north) = (26.05 + column as f32 * 0.1, -16.05 - row as f32 * 0.1);
        assert!((back.sample(IVec2::new(column, row)) - east / 10.0 - north / 100.0).abs() < 1e-4);
    }
}

#[test]
fn the_region_of_edits_holds_the_whole_crater_and_little_else() {
    let flat = Grid::from_fn(IVec2::splat(51), DVec2::splat(4.0), |_| 0.0);
    let mut terrain = Terrain::new(flat, Soil::Loam);
    let crater = Crater::of(DVec2::new(40.0, -30.0), 0.0, 27.0, Soil::Loam, 1).unwrap();
    terrain.dig(&crater);
    let back = exported(&terrain, Some("edits"), None).unwrap();
    assert!((f64::from(back.range_m().0) / crater.depth_m + 1.0).abs() < 0.2);
    assert!(back.half_extent_m().max_element() < crater.reach_m() + 2.0);
    assert!(back.heights.chunks(back.size.x as usize).all(|row| row[0] == 0.0));
}

#[test]
fn an_export_that_cannot_be_made_says_why() {
    let terrain = Terrain::new(ramp(), Soil::Loam);
    for (region, cell_m, reason) in [
        (Some("1,2"), None, "EAST,NORTH,SIZE"),
        (Some("1,2,-3"), None, "above 0"),
        (Some("NaN,2,3"), None, "EAST,NORTH,SIZE"),
        (Some("0,55,20"), None, "off the map"),
        (Some("edits"), None, "nothing has changed"),
        (Some("0,0,10"), Some(f64::NAN), "cell is NaN"),
        (None, Some(0.01), "20400 by 12300 pixels"),
    ] {
        let message = exported(&terrain, region, cell_m).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
#[ignore = "needs GDAL"]
fn gdal_finds_an_export_in_the_grid_and_the_projection_of_its_source() {
    for options in [
        "",
        "-a_srs EPSG:4326 -a_ullr -71.2 44.4 -71.1 44.3 -mo AREA_OR_POINT=Point",
        "-a_srs EPSG:32618+5703",
        "-a_srs +proj=tmerc~+lon_0=15~+k=0.9~+ellps=bessel~+units=ft",
    ] {
        let folder = tempdir().unwrap();
        let (source, out) = (gdal::geotiff(folder.path(), options), folder.path().join("out.tif"));
        let grid = read(&source).unwrap();
        export(&Terrain::new(grid, Soil::Loam), None, None, &out).unwrap();
        let (theirs, ours) = (gdal::info(&source), gdal::info(&out));
        assert_eq!(ours["coordinateSystem"], theirs["coordinateSystem"]);
        for k in 0..6 {
            let [a, b] = [&ours, &theirs].map(|info| info["geoTransform"][k].as_f64().unwrap());
            assert!((a - b).abs() < 1e-9, "{options}: {a} for {b}");
        }
    }
}

#[test]
#[ignore = "needs GDAL"]
fn gdal_places_a_region_of_generated_ground_by_its_origin() {
    let grid = Grid { georeference: Some(Georeference::centred_on([0.0, 30.0])), ..ramp() };
    let folder = tempdir().unwrap();
    let out = folder.path().join("out.tif");
    export(&Terrain::new(grid, Soil::Loam), Some("50,20,10"), Some(0.5), &out).unwrap();
    let [longitude, latitude, _] = gdal::locate(&out, [20.0, 0.0], "EPSG:4326");
    // The lengths of a degree at the equator.
    let east_north = DVec2::new((longitude - 30.0) * 111_319.49, latitude * 110_574.28);
    assert!(east_north.abs_diff_eq(DVec2::new(55.0, 25.0), 1e-3), "{east_north}");
}

#[test]
#[ignore = "needs GDAL"]
fn gdal_reads_depth_in_metres_with_an_infinite_sky() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("depth.tif");
    let mut metres: Vec<f32> = (0..1280 * 720).map(|k| k as f32 / 2.0).collect();
    metres[1] = f32::INFINITY;
    let mut out = OutputFile::create(&path, &[]).unwrap();
    write_depth(UVec2::new(1280, 720), &metres, &mut out).unwrap();
    out.commit().unwrap();
    assert_eq!(
        gdal::run("gdallocationinfo", "-valonly", &[&path], "1 0\n3 700\n"),
        "inf\n448001.5\n"
    );
}
