//! The height function, the generated maps, craters and ruts.

use crate::world::world;
use glam::{DVec2, IVec2};
use rand::RngExt;
use sandtable::random;
use sandtable::scenario::Soil;
use sandtable::terrain::{Crater, Grid, Rut, Terrain};

fn level(soil: Soil) -> Terrain {
    Terrain::new(Grid::from_fn(IVec2::splat(41), DVec2::splat(3.0), |_| 0.0), soil)
}

fn cratered(charge_kg: f64, height_m: f64, seed: u64) -> Terrain {
    let mut terrain = level(Soil::Loam);
    terrain.dig(&Crater::of(DVec2::ZERO, height_m, charge_kg, Soil::Loam, seed).unwrap());
    terrain
}

/// Heights every 5 cm over a square 40 m wide.
fn survey(terrain: &Terrain) -> Vec<f64> {
    (0..800 * 800)
        .map(|k| terrain.height(DVec2::new(f64::from(k % 800), f64::from(k / 800)) * 0.05 - 20.0))
        .collect()
}

/// That of the circle with the area that lies below the old ground.
fn diameter_m(terrain: &Terrain) -> f64 {
    let area_m2 =
        survey(terrain).iter().filter(|&&height| height < -0.01).count() as f64 * 0.05 * 0.05;
    2.0 * (area_m2 / std::f64::consts::PI).sqrt()
}

#[test]
fn untouched_ground_is_the_bilinear_blend_of_its_samples() {
    let sample = |column: i32, row: i32| f64::from(random::white(3, column.into(), row.into()));
    let terrain = Terrain::new(
        Grid::from_fn(IVec2::new(8, 5), DVec2::new(4.0, 7.0), |at| sample(at.x, at.y) as f32),
        Soil::Loam,
    );
    let dice = &mut random::keyed(0, "bilinear", 0);
    for _ in 0..1000 {
        let (column, row, u, v) = (
            dice.random_range(0..7),
            dice.random_range(0..4),
            dice.random::<f64>(),
            dice.random::<f64>(),
        );
        let expected = sample(column, row) * (1.0 - u) * (1.0 - v)
            + sample(column + 1, row) * u * (1.0 - v)
            + sample(column, row + 1) * (1.0 - u) * v
            + sample(column + 1, row + 1) * u * v;
        let xz =
            DVec2::new((f64::from(column) + u) * 4.0 - 14.0, (f64::from(row) + v) * 7.0 - 14.0);
        assert!((terrain.height(xz) - expected).abs() < 1e-4);
    }
}

#[test]
fn eight_times_the_charge_doubles_the_crater() {
    let [small, large] = [27.0, 216.0].map(|charge_kg| diameter_m(&cratered(charge_kg, 0.0, 1)));
    assert!((2.5..4.0).contains(&small), "{small}");
    assert!((large / small - 2.0).abs() < 0.05, "{large}");
}

#[test]
fn a_crater_grows_when_its_charge_is_buried_and_fades_as_it_is_raised() {
    let [buried, surface, raised] =
        [-1.5, 0.0, 2.0].map(|height_m| diameter_m(&cratered(27.0, height_m, 1)));
    assert!(buried > 1.2 * surface && raised < 0.8 * surface, "{buried} {surface} {raised}");
    assert!(Crater::of(DVec2::ZERO, 10.0, 27.0, Soil::Loam, 1).is_none());
}

#[test]
fn a_rim_holds_most_of_the_soil_that_its_bowl_lost_and_no_two_are_alike() {
    let surveys = [1, 2, 3].map(|seed| survey(&cratered(100.0, 0.0, seed)));
    for heights in &surveys {
        let (raised, dug) =
            heights.iter().fold((0.0, 0.0), |(up, down), &h| (up + h.max(0.0), down - h.min(0.0)));
        assert!((0.7..1.1).contains(&(raised / dug)), "{}", raised / dug);
    }
    assert!(surveys[0].iter().zip(&surveys[1]).any(|(a, b)| (a - b).abs() > 0.1));
}

#[test]
fn a_rut_sinks_between_raised_edges_and_rock_takes_only_a_mark() {
    let rut =
        Rut { from: DVec2::new(-2.0, 0.0), to: DVec2::new(2.0, 0.0), width_m: 0.22, rolled_m: 0.0 };
    let [mut loam, mut rock] = [Soil::Loam, Soil::Rock].map(level);
    loam.press(&rut);
    rock.press(&rut);
    assert!(loam.height(DVec2::ZERO) < -0.03 && loam.height(DVec2::new(0.0, 0.19)) > 0.005);
    assert_eq!(loam.height(DVec2::new(0.0, 0.4)), 0.0);
    assert_eq!(rock.height(DVec2::ZERO), 0.0);
    assert!(rock.edits().node(rock.lattice().last / 2).track > 0);
}

#[test]
fn edits_stop_at_the_edge_of_the_map() {
    let mut terrain = level(Soil::Loam);
    for centre in
        [DVec2::splat(60.0), DVec2::splat(-60.0), DVec2::new(500.0, 0.0), DVec2::splat(-500.0)]
    {
        terrain.dig(&Crater::of(centre, 0.0, 27.0, Soil::Loam, 1).unwrap());
    }
    assert!(
        terrain.height(DVec2::splat(60.0)) < -0.5 && terrain.height(DVec2::splat(-60.0)) < -0.5
    );
    assert_eq!(terrain.height(DVec2::splat(60.3)), 0.0);
}

#[test]
fn generated_maps_keep_their_promises() {
    let ground = |source: &str, seed: u64| {
        world(&format!("(seed: {seed}, terrain: (source: {source}))")).terrain
    };
    let ring = |radius_m: f64| {
        (0..400).map(move |k| {
            DVec2::from_angle(f64::from(k)) * radius_m * (f64::from(k) / 399.0).sqrt()
        })
    };
    let span = |heights: Vec<f64>| {
        heights.iter().copied().fold(f64::MIN, f64::max)
            - heights.iter().copied().fold(f64::MAX, f64::min)
    };
    for seed in 0..4 {
        let hills = ground("Hills(size: 3000, relief: 200, cell: 10)", seed);
        assert!(span(ring(200.0).map(|xz| hills.height(xz)).collect()) < 2.0);
        assert!((80.0..240.0).contains(&span(ring(1500.0).map(|xz| hills.height(xz)).collect())));

        let coast = ground("Coast(size: 1000, relief: 50, depth: 35)", seed);
        for east in (-450..450).step_by(30).map(f64::from) {
            assert!(
                coast.height(DVec2::new(east, 5.0)) > 0.0
                    && coast.height(DVec2::new(east, -5.0)) < 0.0
            );
            assert_eq!(coast.height(DVec2::new(east, -100.0)), -35.0);
        }

        let bumpy = ground("Bumpy(size: 200, cell: 4, amplitude: 0.25)", seed);
        let (lowest, highest) = bumpy.grid().range_m();
        assert!(
            bumpy.grid().size == IVec2::splat(51)
                && (-0.25..-0.24).contains(&lowest)
                && (0.24..=0.25).contains(&highest)
        );
    }
    assert_eq!(ground("Flat(size: 100, height: 12.5)", 0).height(DVec2::new(50.0, -31.0)), 12.5);
}
