//! The elevation formats other than GeoTIFF, `inspect` and `crop`, through the real program.

use crate::elevation::read;
use crate::gdal::{self, stored};
use crate::program::{Folder, number};
use glam::DVec2;
use image::{ImageBuffer, Luma, Rgb, RgbImage, Rgba};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

const GRID: &str = "ncols 3\nnrows 2\nxllcorner 500\nyllcorner 700\ncellsize 2.5\n\
    NODATA_value -9999\n1.5 -2.25 3\n4 -9999 6.5\n";

fn holding(name: &str, bytes: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::with_scene("()");
    fs::write(folder.path(name), bytes).unwrap();
    folder
}

/// The width and the heights of the untouched map, exported to `out.tif`.
fn exported(folder: &Folder, terrain: &str) -> (usize, Vec<f32>) {
    fs::write(folder.path("scene.ron"), format!("(terrain: ({terrain}))")).unwrap();
    folder.succeeds("simulate scene.ron --until 0 --export-terrain out.tif");
    folder.tiff("out.tif")
}

fn refusal(folder: &Folder, terrain: &str) -> String {
    fs::write(folder.path("scene.ron"), format!("(terrain: ({terrain}))")).unwrap();
    folder.fails("check scene.ron", 1)
}

fn pair(value: &Value) -> DVec2 {
    DVec2::new(number(&value[0]), number(&value[1]))
}

#[test]
fn an_ascii_grid_is_the_same_however_it_was_saved() {
    let utf_16 = format!("\u{feff}{GRID}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        GRID.into(),
        format!("\u{feff}{}", GRID.to_uppercase().replace('\n', "\r\n")),
        GRID.replace('\n', "\r").replace(' ', "\t").trim_end().into(),
        GRID.replace('.', ","),
        GRID.replace('.', ",").replace(' ', ";"),
        GRID.replace(' ', ",").replace("ncols,3", "ncols,3,"),
        format!("Survey of 1998\n\n{}\n\x1a", GRID.replace("3\n4 ", "3 4\n")),
        GRID.replace("cellsize 2.5", "dy 2.5\ndx = 2.5 # m").replace("corner", "center"),
        GRID.replace("-9999", "nan").replace("6.5", "+65e-1"),
        GRID.replace("NODATA_value -9999\n", "").replace("-9999", "NA"),
    ];
    let expected = json!({"width": 3, "height": 2, "cell_size_m": [2.5, 2.5], "centre": null,
        "min_m": -2.25, "max_m": 6.5, "mean_m": 2.55, "void_count": 1, "needs": null,
        "nw": 1.5, "ne": 3.0, "sw": 4.0, "se": 6.5});
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf_16]) {
        let facts = holding("a.asc", &bytes).json("inspect a.asc --json");
        assert_eq!(facts, expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_bad_file_is_refused_with_what_to_do() {
    let huge = GRID.replace("ncols 3\nnrows 2", "ncols 900000\nnrows 900000");
    for (name, contents, reason) in [
        ("a.asc", GRID.replace("-2.25", "-2.2x"), "`-2.2x`, in row 1 and column 2"),
        ("a.asc", GRID.replace(" 6.5", ""), "holds 5 values"),
        ("a.asc", GRID.replace("6.5", "1,006.5"), "holds 7 values"),
        ("a.asc", GRID.replace("nrows 2\n", ""), "`nrows`"),
        ("a.asc", GRID.replace("cellsize 2.5\n", ""), "give `cell`"),
        ("a.asc", huge, "16385"),
        ("a.asc", "-----BEGIN PGP".into(), "`ncols`"),
        ("N44W072.hgt", "12345678".into(), "cut off"),
        ("hill.hgt", "\0".repeat(2 * 1201 * 1201), "N44W072.hgt"),
        ("a.r16", "123456".into(), "no square"),
        ("a.r16", "12345678".into(), "give `cell`"),
        ("a.hgt.zip", "PK\x03\x04".into(), "unpack"),
        ("a.dem", "heights".into(), "gdal_translate"),
    ] {
        let message = holding(name, contents).fails(&format!("check {name}"), 1);
        assert!(message.contains(name) && message.contains(reason), "{message}");
    }
    let folder = holding("a.asc", GRID);
    let prj = r#"PROJCS["x",GEOGCS["y",DATUM["D_WGS_1984"]],PROJECTION["Fuller"]]"#;
    fs::write(folder.path("a.prj"), prj).unwrap();
    assert!(folder.fails("check a.asc", 1).contains("projection is unknown"));
    assert_eq!(exported(&folder, r#"source: File(path: "a.asc", cell: 3)"#).0, 3);
    assert!(folder.fails("inspect scene.ron", 1).contains("not an elevation file"));
}

#[test]
fn pictures_and_raw_files_give_the_heights_that_their_encodings_define() {
    let folder = holding("a.r16", [0x34, 0x12].repeat(256 * 256));
    let colors = |color: [u8; 3]| RgbImage::from_pixel(256, 256, Rgb(color));
    ImageBuffer::from_pixel(9, 9, Luma([40_000_u16])).save(folder.path("wide.png")).unwrap();
    colors([77; 3]).save(folder.path("grey.png")).unwrap();
    colors([130, 10, 64]).save(folder.path("terrarium.png")).unwrap();
    colors([1, 150, 7]).save(folder.path("rgb.png")).unwrap();
    colors([1, 150, 7]).save(folder.path("photo.jpg")).unwrap();
    RgbImage::from_fn(9, 9, |x, _| Rgb([20 * x as u8, 9, 9]))
        .save(folder.path("photo.png"))
        .unwrap();
    let hole = |x, _| if x == 4 { Rgba([0; 4]) } else { Rgba([130, 10, 64, 255_u8]) };
    ImageBuffer::from_fn(9, 9, hole).save(folder.path("hole.png")).unwrap();
    for (file, height) in [
        (r#""a.r16""#, 4660.0),
        (r#""wide.png", height_scale: 0.1, height_offset: -5"#, 3995.0),
        (r#""grey.png""#, 77.0),
        (r#""terrarium.png", encoding: Terrarium"#, 522.25),
        (r#""hole.png", encoding: Terrarium"#, 522.25),
        (r#""rgb.png", encoding: TerrainRgb"#, 394.3),
    ] {
        let (_, heights) = exported(&folder, &format!("source: File(cell: 5, path: {file})"));
        assert!(heights.iter().all(|found| (found - height).abs() < 1e-3), "{file}");
    }
    for (file, reason) in [
        (r#""wide.png""#, "`height_scale`"),
        (r#""wide.png", encoding: Terrarium"#, "leave `encoding` out"),
        (r#""terrarium.png""#, "encoding: Terrarium)"),
        (r#""rgb.png""#, "encoding: TerrainRgb)"),
        (r#""photo.png""#, "colour picture"),
        (r#""photo.jpg""#, "colour picture"),
    ] {
        let message = refusal(&folder, &format!("source: File(cell: 5, path: {file})"));
        assert!(message.lines().next().unwrap().contains(reason), "{message}");
    }

    // A tile of the Grand Canyon, whose centre follows from its number.
    fs::create_dir_all(folder.path("11/385")).unwrap();
    fs::rename(folder.path("terrarium.png"), folder.path("11/385/803.png")).unwrap();
    let centre = pair(&folder.json("inspect 11/385/803.png --json")["centre"]);
    assert!(centre.distance([36.102376, -112.236328].into()) < 1e-5, "{centre}");
}

#[test]
fn a_void_with_a_beach_is_the_sea_and_one_without_is_ground() {
    // The western half is void, and the shore climbs southward from `lowest` to a cliff.
    let middle_of_void = |lowest: usize| {
        let mut grid = "ncols 20\nnrows 20\ncellsize 30\n".to_string();
        let sample = |k: usize| {
            if k % 20 < 10 {
                "nan".into()
            } else {
                (lowest + (k / 20).saturating_sub(2) * 9).to_string()
            }
        };
        (0..400).for_each(|k| grid += &(sample(k) + " "));
        exported(&holding("a.asc", grid), r#"source: File(path: "a.asc")"#).1[18 * 20 + 5]
    };
    assert_eq!(middle_of_void(1), 0.0);
    assert!((300.0..453.0).contains(&middle_of_void(300)));
}

#[test]
fn a_crop_is_the_map_and_must_lie_on_its_source() {
    let folder = Folder::with_scene("()");
    let source = "source: Bumpy(size: 100, cell: 5), origin: (44, -71)";
    let (width, whole) = exported(&folder, source);
    let (_, part) = exported(&folder, &format!("{source}, crop: (centre: (20, 35), size: 10)"));
    assert_eq!(part, [2, 3, 4].map(|y| &whole[y * width + 13..][..3]).concat());
    for (crop, reason) in [
        ("(centre: (30, 0), size: 60)", "up to 45 m"),
        (r#"(centre: "45N 71W", size: 60)"#, "off the source"),
        ("(centre: (0, 0))", "`size` is missing"),
    ] {
        assert!(refusal(&folder, &format!("{source}, crop: {crop}")).contains(reason), "{crop}");
    }
    let scene = "(terrain: (crop: (size: 100)), vehicles: [(at: (400, 0))])";
    assert!(Folder::with_scene(scene).fails("check scene.ron", 1).contains("off the map"));
}

#[test]
fn a_bad_region_is_refused_before_the_run() {
    let folder = Folder::with_scene("()");
    // The track's folder is tried only after the region, and before any tick.
    let run = "simulate scene.ron --until 1 --track missing/t.csv --export-terrain out.tif";
    assert!(folder.fails(&format!("{run} --region 5000,0,10"), 1).contains("off the map"));
    assert!(folder.fails(&format!("{run} --region edits --cell 0"), 1).contains("the cell is 0"));
}

#[test]
#[ignore = "needs GDAL"]
fn every_format_whole_and_cropped_exports_what_gdal_reads_and_loads_back() {
    let degree = "-ot Int16 -scale 0 100 -50 900 -outsize 1201 1201 -a_srs EPSG:4326 \
        -a_ullr -72.00041666666667 -43.99958333333333 -70.99958333333333 -45.00041666666667";
    let utm = "-a_srs EPSG:32633 -a_ullr 300000 5003500 304100 5000000";
    let feet = "-a_srs EPSG:2263 -a_ullr 990000 210500 1002300 200000";
    let backwards = "-a_srs EPSG:3857 -a_ullr 8200 8000000 0 8007000";
    for (name, options) in [
        ("S45W072.hgt", degree.into()),
        ("a.dt1", format!("{degree} -of DTED")),
        ("utm.asc", utm.into()),
        ("feet.asc", feet.into()),
        ("british.asc", "-a_srs EPSG:27700 -a_ullr 300000 503500 304100 500000".into()),
        ("a.png", format!("{utm} -ot UInt16")),
        ("strips.tif", format!("{utm} -co BLOCKYSIZE=4")),
        ("tiles.tif", format!("{backwards} -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16")),
    ] {
        let folder = Folder::with_scene("()");
        let (source, out) = (folder.path(name), folder.path("out.tif"));
        let slope = gdal::geotiff(&folder.path(""), "");
        gdal::run("gdal_translate", &format!("-q {options}"), &[&slope, &source], "");
        let [longitude, latitude, _] = gdal::locate(&source, [17.5, 20.5], "EPSG:4326");
        let crop = format!(r#"crop: (centre: "{latitude}, {longitude}", size: 1500)"#);
        for crop in ["", &crop] {
            let (width, heights) =
                exported(&folder, &format!("source: File(path: {name:?}), {crop}"));
            assert_eq!(read(&out).unwrap().heights, heights, "{name}");
            for k in [0, width + 3, heights.len() - 1] {
                let pixel = [(k % width) as f64 + 0.5, (k / width) as f64 + 0.5];
                let [x, y, _] = gdal::locate(&out, pixel, "EPSG:4326");
                let theirs = gdal::run(
                    "gdallocationinfo",
                    "-valonly -wgs84",
                    &[&source],
                    &format!("{x} {y}\n"),
                );
                assert_eq!(theirs.trim().parse(), Ok(heights[k]), "{name} {crop} at {k}");
            }
        }
        let facts = folder.json("inspect out.tif --json");
        assert!(
            pair(&facts["centre"]).distance([latitude, longitude].into()) < 1e-4,
            "{name} {facts}"
        );
        let (cell_m, cells) = (pair(&facts["cell_size_m"]).x, number(&facts["width"]) - 1.0);
        assert!((1500.0..1500.0 + 2.0 * cell_m).contains(&(cells * cell_m)), "{name} {facts}");
    }
}

#[test]
#[ignore = "needs GDAL"]
fn every_truncation_of_the_other_formats_is_refused_and_no_changed_byte_panics() {
    let level_0 = "-of DTED -ot Int16 -outsize 121 121 -a_srs EPSG:4326 \
        -a_ullr 5.9958333333333 1.0041666666667 7.0041666666667 -0.0041666666667";
    let folder = Folder::with_scene("()");
    let slope = gdal::geotiff(&folder.path(""), "");
    for (name, options) in
        [("a.png", "-ot UInt16"), ("a.asc", "-srcwin 0 0 4 3"), ("a.dt0", level_0)]
    {
        let path = folder.path(name);
        gdal::run("gdal_translate", &format!("-q {options}"), &[&slope, &path], "");
        assert_eq!(read(&path).unwrap().heights[0], stored(0, 0));
        let good = fs::read(&path).unwrap();
        // Nothing tells a grid cut within its last number from a whole one.
        let end = good.len() - if name == "a.asc" { 3 } else { 0 };
        for at in (0..end).filter(|at| *at < 400 || at % 97 == 0) {
            fs::write(&path, &good[..at]).unwrap();
            assert!(read(&path).is_err(), "{name} cut at {at}");
            for byte in [0, b'9', b',', 255] {
                fs::write(&path, [&good[..at], &[byte], &good[at + 1..]].concat()).unwrap();
                assert!(read(&path).iter().flat_map(|grid| &grid.heights).all(|h| h.is_finite()));
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn inspect_agrees_with_the_manifest_of_the_shared_files() {
    let shared = Path::new("../shared/data/terrain").canonicalize().unwrap();
    let manifest = fs::read(shared.join("manifest.json")).unwrap();
    for entry in serde_json::from_slice::<Vec<Value>>(&manifest).unwrap() {
        let name = entry["file"].as_str().unwrap();
        let folder = holding(name, fs::read(shared.join(name)).unwrap());
        let facts = folder.json(&format!("inspect {name} --json"));
        let needs_telling = entry["needs"].is_object();
        for (key, expected) in entry["expected"].as_object().unwrap() {
            let ours = &facts[key];
            let agrees = match key.as_str() {
                "width" | "height" => ours == expected,
                _ if needs_telling => true,
                _ if expected.is_null() => facts.get(key) == Some(&Value::Null),
                "centre" => pair(ours).distance(pair(expected)) < 1e-5,
                "cell_size_m" => (pair(ours) / pair(expected)).abs_diff_eq(DVec2::ONE, 5e-4),
                _ => (number(ours) - number(expected)).abs() < 2e-3,
            };
            assert!(agrees, "{name} {key}: {ours} for {expected}");
        }
        let opens = !needs_telling && entry["kind"] != "image";
        assert_eq!(
            (facts["needs"].is_null(), read(&folder.path(name)).is_ok()),
            (opens, opens),
            "{name}"
        );
    }
}
