//! Ruts keep their soil, however they lie on one another.

use crate::ground::kept_share;
use glam::{DVec2, IVec2};
use rand::RngExt;
use sandtable::random;
use sandtable::scenario::Soil;
use sandtable::terrain::{Grid, Rut, Terrain};

/// The change of height at every point of every tile that has been touched.
pub fn changes_m(terrain: &Terrain) -> Vec<f64> {
    let edits = terrain.edits();
    let tiles = edits.touched_tiles().into_iter().filter_map(|index| edits.tile(index));
    tiles.flatten().flatten().map(|node| node.change_m().into()).collect()
}

/// Where a pass is after so many metres, by its number and a number from -1 to 1 of its own.
type Pattern = fn(f64, f64, f64) -> DVec2;

#[test]
fn ruts_keep_their_soil_in_any_pattern_of_passes() {
    let patterns: [(&str, u32, Pattern); 6] = [
        ("bend", 2, |m, pass, _| DVec2::from_angle(m / 6.0) * (6.0 + 0.15 * pass)),
        ("spot", 3, |m, _, _| DVec2::from_angle(m / 0.6) * 0.6),
        ("creeping", 100, |m, pass, _| DVec2::new(m, 0.1 * m + 0.01 * pass)),
        ("side by side", 10, |m, pass, _| DVec2::new(m, 0.1 * m + 0.33 * pass)),
        ("haul road", 200, |m, pass, own| DVec2::new(m, 0.3 * own + 0.02 * m * pass.sin())),
        ("all over", 100, |m, pass, own| DVec2::from_angle(pass).rotate(DVec2::new(m, 2.0 * own))),
    ];
    for (soil, cell_m, width_m, load_kg) in [
        (Soil::Loam, 4.0, 0.22, 300.0),
        (Soil::Snow, 2.5, 0.3, 3000.0),
        (Soil::Sand, 3.0, 0.62, 6000.0),
    ] {
        for (name, passes, place) in patterns {
            let grid = Grid::from_fn(IVec2::splat(21), DVec2::splat(cell_m), |_| 0.0);
            let (mut terrain, dice) = (Terrain::new(grid, soil), &mut random::keyed(0, name, 0));
            for pass in (0..passes).map(f64::from) {
                let own = dice.random_range(-1.0..1.0);
                for start_m in (-25..25).map(|k| 0.21 * f64::from(k)) {
                    let [from, to] = [start_m, start_m + 0.21].map(|m| place(m, pass, own));
                    let rolled_m = start_m + own;
                    terrain.press(&Rut { width_m, load_kg, rolled_m, ..Rut::between(from, to) });
                }
            }
            let changes_m = changes_m(&terrain);
            let kept = kept_share(&changes_m);
            assert!((0.9..1.1).contains(&kept), "{kept}: {name} in {soil:?}");
            assert!(changes_m.iter().all(|change_m| change_m.abs() < 0.25), "{name} in {soil:?}");
        }
    }
}
