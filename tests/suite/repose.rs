//! Loose soil on hillsides and at crossings: it is kept, and lies no steeper than it can.

use crate::ground::{kept_share, level, survey};
use glam::{DVec2, IVec2};
use sandtable::scenario::{Place, Road, Soil, Surface};
use sandtable::terrain::{Crater, Grid, Rut, Terrain, Tread, Trench, points};

/// It rises along a way that is neither a row's nor a diagonal.
fn hillside(degrees: f32, cell_m: f64) -> Grid {
    let rise_m = degrees.to_radians().tan() * cell_m as f32;
    Grid::from_fn(IVec2::splat(61), DVec2::splat(cell_m), |at| {
        rise_m * (0.28 * at.x as f32 + 0.96 * at.y as f32)
    })
}

/// The steepest slope, over `span_m`, of what stands above the untouched ground within 200 spans.
fn steepest_spoil_deg(terrain: &Terrain, span_m: f64) -> f64 {
    let is_spoil = |xz: DVec2| terrain.height(xz) > terrain.grid().height(xz) + 0.001;
    let ways = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
    points(IVec2::splat(-200), IVec2::splat(200))
        .map(|at| at.as_dvec2() * span_m)
        .filter(|&xz| ways.iter().all(|&way| is_spoil(xz + way * span_m)))
        .map(|xz| terrain.normal(xz, span_m).y.acos().to_degrees())
        .fold(0.0, f64::max)
}

fn kept(terrain: &Terrain) -> f64 {
    let changes = std::iter::zip(survey(terrain), survey(&terrain.untouched()));
    kept_share(&changes.map(|(now, before)| now - before).collect::<Vec<_>>())
}

#[test]
fn parapets_lie_at_repose_on_hillsides_round_bends_and_at_crossings() {
    for degrees in [0.0, 12.0, 24.0, 28.0] {
        let mut terrain = Terrain::new(hillside(degrees, 3.0), Soil::Sand);
        for path in [&[(-11.0, 0.0), (3.0, 0.0), (9.0, 6.0)][..], &[(-4.0, -9.0), (-1.0, 10.0)]] {
            let path = path.iter().map(|&xz| xz.into()).collect();
            terrain.excavate(&Trench { path, width_m: 1.2, depth_m: 1.5 });
        }
        let (steepest, kept) = (steepest_spoil_deg(&terrain, 0.1), kept(&terrain));
        assert!((27.0..34.5).contains(&steepest), "{steepest}° on {degrees}°");
        assert!((0.85..1.05).contains(&kept), "{kept} on {degrees}°");
    }
}

#[test]
fn the_shoulders_of_the_deepest_ruts_lie_at_repose_and_hold_their_soil_at_any_width() {
    for soil in [Soil::Sand, Soil::Clay, Soil::Snow] {
        for (width_m, tread) in [(0.22, Tread::Tyre), (0.62, Tread::Links)] {
            let mut terrain = level(soil);
            for k in (0..3).flat_map(|_| -20..20) {
                let [from, to] = [k, k + 1].map(|k| DVec2::new(0.4, 0.14) * f64::from(k));
                terrain.press(&Rut { width_m, tread, load_kg: 9000.0, ..Rut::between(from, to) });
            }
            let (steepest, kept) = (steepest_spoil_deg(&terrain, 0.05), kept(&terrain));
            assert!((3.0..34.0).contains(&steepest), "{steepest}° in {soil:?}");
            assert!((0.75..1.05).contains(&kept), "{kept} in {soil:?} at {width_m} m");
        }
    }
}

#[test]
fn small_and_huge_craters_lie_at_repose_on_a_hillside() {
    for (charge_kg, degrees, span_m) in
        [(27.0, 25.0, 0.1), (27.0, 29.0, 0.1), (70_000.0, 15.0, 0.3)]
    {
        let mut terrain = Terrain::new(hillside(degrees, 4.0), Soil::Loam);
        terrain.dig(&Crater::of(DVec2::ZERO, 0.0, charge_kg, Soil::Loam, 1).unwrap());
        let steepest = steepest_spoil_deg(&terrain, span_m);
        assert!((27.0..34.5).contains(&steepest), "{steepest}° of {charge_kg} kg");
        let kept = kept_share(&crate::ruts::changes_m(&terrain));
        assert!((0.85..1.1).contains(&kept), "{kept} of {charge_kg} kg on {degrees}°");
    }
}

#[test]
fn a_road_is_level_across_a_hillside_whose_cells_are_far_wider_than_it() {
    let path = vec![Place::new(-100.0, 0.0), Place::new(100.0, 0.0)];
    let road = Road { name: String::new(), path, width: 6.0, surface: Surface::Dirt };
    let grid = hillside(15.0, 30.0);
    let mut terrain = Terrain::with_roads(grid.clone(), Soil::Loam, &[road]);
    for x in (-90..90).map(f64::from) {
        let [north, south, beside] = [-3.0, 3.0, 12.0].map(|z| terrain.height(DVec2::new(x, z)));
        assert!((north - south).abs() < 0.02 && (north - grid.height(DVec2::X * x)).abs() < 0.02);
        assert!((beside - grid.height(DVec2::new(x, 12.0))).abs() < 0.002);
    }
    let before_m = terrain.height(DVec2::Y * 2.0);
    terrain.dig(&Crater::of(DVec2::Y * 2.0, 0.0, 27.0, Soil::Loam, 1).unwrap());
    assert!(terrain.height(DVec2::Y * 2.0) < before_m - 0.4);
    assert_eq!(terrain.untouched().height(DVec2::Y * 2.0), before_m);
}

#[test]
fn a_hundred_kilometres_of_road_on_a_coarse_map_are_level_to_the_end() {
    let grid = Grid::from_fn(IVec2::new(1201, 5), DVec2::splat(90.0), |at| 20.0 * at.y as f32);
    let path = vec![Place::new(-50_000.0, 0.0), Place::new(50_000.0, 0.0)];
    let road = Road { name: String::new(), path, width: 6.0, surface: Surface::Dirt };
    let terrain = Terrain::with_roads(grid, Soil::Loam, &[road]);
    for x in (-49_990..50_000).step_by(970).map(f64::from) {
        assert!(
            [-3.0, 3.0].iter().all(|&z| (terrain.height(DVec2::new(x, z)) - 40.0).abs() < 0.02)
        );
    }
}

#[test]
fn a_trench_across_a_road_on_a_coarse_map_is_as_deep_as_asked_and_spares_its_bank() {
    let path = vec![Place::new(-100.0, 0.0), Place::new(100.0, 0.0)];
    let road = Road { name: String::new(), path, width: 6.0, surface: Surface::Dirt };
    let mut terrain = Terrain::with_roads(hillside(15.0, 30.0), Soil::Loam, &[road]);
    let path = vec![DVec2::new(0.0, -9.0), DVec2::new(0.0, 9.0)];
    terrain.excavate(&Trench { path, width_m: 1.2, depth_m: 1.5 });
    let untouched = terrain.untouched();
    for z in (-8..=8).map(f64::from) {
        let change_m = |x| terrain.height(DVec2::new(x, z)) - untouched.height(DVec2::new(x, z));
        assert!((change_m(0.0) + 1.5).abs() < 0.01, "{} m at {z}", change_m(0.0));
        assert!([-4.0, -1.0, -0.75, 0.75, 1.0, 4.0].iter().all(|&x| change_m(x) > -0.01), "{z}");
    }
}
