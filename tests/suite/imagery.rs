//! Where a draped picture's colours fall.

use crate::gdal;
use crate::program::Folder;
use glam::DVec2;
use image::{Rgb, RgbImage, Rgba, RgbaImage};
use sandtable::terrain::Terrain;
use sandtable::world::Input;
use std::fs;

/// Red is the column and green the row.
fn ramp() -> RgbImage {
    RgbImage::from_fn(200, 200, |x, y| Rgb([x as u8, y as u8, 90]))
}

fn draped(folder: &Folder, terrain: &str) -> Terrain {
    fs::write(folder.path("scene.ron"), format!("(terrain: ({terrain}))")).unwrap();
    Input::open(&folder.path("scene.ron")).unwrap().load().unwrap().state.terrain.untouched()
}

fn color(terrain: &Terrain, east: f64, north: f64) -> Option<[u8; 3]> {
    terrain.imagery().unwrap().color(DVec2::new(east, -north), 0.0)
}

#[test]
fn a_plain_picture_is_stretched_over_the_source_and_a_crop_takes_its_part() {
    let folder = Folder::with_scene("()");
    ramp().save(folder.path("a.png")).unwrap();
    let source = r#"source: Bumpy(size: 400, cell: 4), imagery: "a.png""#;
    let whole = draped(&folder, source);
    assert!((whole.imagery().unwrap().texel_m() - 2.0).abs() < 1e-9);
    assert_eq!(color(&whole, -199.0, 199.0), Some([0, 0, 90]));
    assert_eq!(color(&whole, 101.0, 39.0), Some([150, 80, 90]));
    assert_eq!(color(&whole, 201.0, 0.0), None);
    let part = draped(&folder, &format!("{source}, crop: (centre: (100, 40), size: 80)"));
    assert_eq!(color(&part, 1.0, -1.0), Some([150, 80, 90]));
    let message = folder.fails("simulate scene.ron --until 0 --track a.png", 1);
    assert!(message.contains("is an input"), "{message}");
}

#[test]
fn a_wide_footprint_averages_what_is_opaque() {
    let folder = Folder::with_scene("()");
    let pixel =
        |x, y| Rgba(if x >= 45 { [255, 0, 0, 0] } else { [0, 200 * ((x + y) % 2) as u8, 50, 255] });
    RgbaImage::from_fn(64, 64, pixel).save(folder.path("a.png")).unwrap();
    let terrain = draped(&folder, r#"source: Flat(size: 64), imagery: "a.png""#);
    assert_eq!([0.5, 1.0, 1.5].map(|east| color(&terrain, east, 0.5).unwrap()[1]), [200, 100, 0]);
    assert_eq!(color(&terrain, 20.0, 0.0), None);
    let [red, green, blue] = terrain.imagery().unwrap().color(DVec2::X * 10.0, 6.0).unwrap();
    // Half the light of sRGB 200 is 146.
    assert!((red, blue) == (0, 50) && green.abs_diff(146) < 8, "{red} {green} {blue}");
}

#[test]
fn a_world_file_places_a_picture_in_the_coordinates_of_the_ground() {
    let folder = Folder::with_scene("()");
    let grid = "ncols 2\nnrows 2\nxllcorner 1000\nyllcorner 5000\ncellsize 100\n1 2 3 4";
    fs::write(folder.path("a.asc"), grid).unwrap();
    ramp().save(folder.path("a.jpg")).unwrap();
    fs::write(folder.path("a.jgw"), "0,5\r\n0\r\n0\r\n-0,5\r\n1080\r\n5160\r\n").unwrap();
    let terrain =
        draped(&folder, r#"source: File(path: "a.asc"), imagery: "a.jpg", origin: (1, 2)"#);
    let [red, green, _] = color(&terrain, 0.0, 0.0).unwrap();
    assert!(red.abs_diff(40) < 3 && green.abs_diff(120) < 3, "{red} {green}");
    assert_eq!(color(&terrain, -21.0, 0.0), None);
    fs::write(folder.path("a.jgw"), "1 0 0 -1 9000 9000").unwrap();
    assert!(folder.fails("check scene.ron", 1).contains("wholly off the map"));
    let jpeg = fs::read(folder.path("a.jpg")).unwrap();
    fs::write(folder.path("a.jpg"), &jpeg[..jpeg.len() - 99]).unwrap();
    assert!(folder.fails("check scene.ron", 1).contains("cut off"));
}

#[test]
#[ignore = "needs GDAL"]
fn a_picture_in_another_projection_falls_where_gdal_says() {
    let folder = Folder::with_scene("()");
    let ground =
        gdal::geotiff(&folder.path(""), "-a_srs EPSG:32633 -a_ullr 300000 5003500 304100 5000000");
    let [longitude, latitude, _] = gdal::locate(&ground, [30.5, 7.5], "EPSG:4326");
    let expected = [(longitude - 12.44) / 4e-4 - 0.5, (45.18 - latitude) / 4e-4 - 0.5, 90.0];
    ramp().save(folder.path("ramp.png")).unwrap();
    for (name, storage) in [
        ("a.tif", "-co COMPRESS=LZW"),
        ("b.tif", "-co INTERLEAVE=BAND -ot UInt16 -scale 0 255 0 65535"),
        ("c.tif", "-co COMPRESS=JPEG -co PHOTOMETRIC=YCBCR -co TILED=YES -co JPEG_QUALITY=98"),
        ("d.tif", "-b 1 -b 2 -b 3 -b mask -co ALPHA=YES -co TILED=YES"),
        ("e.tif", "-co INTERLEAVE=BAND -co TILED=YES -co BLOCKXSIZE=64 -co BLOCKYSIZE=64"),
        ("f.png", ""),
    ] {
        let options = format!("-q -a_srs EPSG:4326 -a_ullr 12.44 45.18 12.52 45.1 {storage}");
        gdal::run("gdal_translate", &options, &[&folder.path("ramp.png"), &folder.path(name)], "");
        let terrain =
            draped(&folder, &format!(r#"source: File(path: "slope.TIF"), imagery: {name:?}"#));
        assert_eq!(color(&terrain, 0.0, -9000.0), None);
        let found = color(&terrain, 1000.0, 1000.0).unwrap();
        let is_near = found.iter().zip(expected).all(|(&a, b)| (f64::from(a) - b).abs() < 2.0);
        assert!(is_near, "{name}: {found:?} for {expected:?}");
    }
}
