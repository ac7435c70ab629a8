//! The ground's mesh, held to its promises over random maps, eyes and edits.

use glam::{DQuat, DVec2, DVec3, EulerRot, IVec2, UVec2, Vec3Swizzles};
use rand::{Rng, RngExt};
use sandtable::camera::View;
use sandtable::lod::{Record, TerrainMesh};
use sandtable::physics::Pose;
use sandtable::random;
use sandtable::scenario::{Place, Road, Soil, Surface};
use sandtable::terrain::{Crater, Grid, Rut, TILE, Terrain, Trench, points};
use std::collections::{HashMap, HashSet};

struct Corner {
    point: IVec2,
    position: DVec3,
}

/// A mesh, and the copy of its pool that a GPU would have.
struct Mesh {
    mesh: TerrainMesh,
    pool: Vec<Record>,
}

impl Mesh {
    fn new(terrain: &Terrain) -> Self {
        Self { mesh: TerrainMesh::new(terrain), pool: Vec::new() }
    }

    fn update(&mut self, terrain: &Terrain, view: &View, tolerance_px: f64) {
        self.mesh.update(terrain, view, tolerance_px);
        self.pool.resize(self.mesh.pool().records(), [0; 3]);
        let mut written = vec![false; self.pool.len()];
        for write in self.mesh.pool().writes() {
            assert!(
                !std::mem::replace(&mut written[write.address as usize], true),
                "two writes race"
            );
            self.pool[write.address as usize] = write.record;
        }
    }
}

fn triangles(Mesh { mesh, pool }: &Mesh, terrain: &Terrain) -> Vec<[Corner; 3]> {
    let corner = |address: u32| {
        let [x, y, height] = pool[address as usize];
        let point = IVec2::new(x as i32, y as i32);
        Corner {
            point,
            position: terrain.lattice().xz(point).extend(f32::from_bits(height).into()).xzy(),
        }
    };
    let drawn = mesh.draws().iter().flat_map(Clone::clone).map(|address| pool[address as usize]);
    let triangles: Vec<_> =
        drawn.filter(|record| record[0] != record[1]).map(|record| record.map(corner)).collect();
    assert_eq!(triangles.len(), mesh.triangles() as usize);
    triangles
}

/// A pinhole projection, in pixels from the middle. None outside the picture.
fn on_screen(view: &View, position: DVec3) -> Option<DVec2> {
    let local = view.pose.rotation.inverse() * (position - view.pose.position);
    let half = view.size.as_dvec2() / 2.0;
    let pixel = local.xy() / -local.z / (view.fov_deg / 2.0).to_radians().tan() * half.y;
    (local.z < -0.1 && pixel.abs().cmplt(half).all()).then_some(pixel)
}

fn on_ground(terrain: &Terrain, xz: DVec2) -> DVec3 {
    DVec3::new(xz.x, terrain.height(xz), xz.y)
}

fn random_place(terrain: &Terrain, near: DVec2, within_m: f64, dice: &mut impl Rng) -> DVec2 {
    let half = terrain.grid().half_extent_m();
    let (min, max) = ((near - within_m).clamp(-half, half), (near + within_m).clamp(-half, half));
    min + (max - min) * DVec2::new(dice.random(), dice.random())
}

fn random_terrain(dice: &mut impl Rng) -> Terrain {
    let size = IVec2::new(dice.random_range(2..90), dice.random_range(2..90));
    let cell = 10.0_f64.powf(dice.random_range(-1.5..1.8));
    let cell_m = DVec2::new(cell, cell * dice.random_range(0.45..1.0));
    let (seed, base) = (dice.random(), dice.random_range(-50.0..2500.0));
    let [hills, grit, spikes] =
        [4.0, 0.15, 3.0].map(|most| cell as f32 * most * dice.random::<f32>().powi(2));
    let grid = Grid::from_fn(size, cell_m, |at| {
        let white = random::white(seed, at.x.into(), at.y.into());
        base + hills * random::fractal(seed, at.as_dvec2() / 12.0, 3)
            + grit * white
            + spikes * f32::from(white > 0.99)
    });
    let mut place = || {
        let xz = grid.half_extent_m() * DVec2::new(dice.random(), dice.random());
        Place::new(xz.x, xz.y)
    };
    // Too narrow for the grid to hold.
    let path = vec![place(), Place::new(0.0, 0.0), place()];
    let road = Road { name: String::new(), path, width: cell / 3.0, surface: Surface::Dirt };
    Terrain::with_roads(grid, Soil::Sand, &[road])
}

fn edit_at_random(terrain: &mut Terrain, near: DVec2, dice: &mut impl Rng) {
    let from = random_place(terrain, near, 12.0, dice);
    if dice.random_bool(0.1) {
        terrain.excavate(&Trench {
            path: vec![from, random_place(terrain, from, 1.0, dice)],
            width_m: 0.5,
            depth_m: 0.6,
        });
    } else if dice.random() {
        let charge_kg = dice.random_range(0.05..4.0);
        terrain.dig(&Crater::of(from, 0.0, charge_kg, Soil::Sand, dice.random()).unwrap());
    } else {
        terrain.press(&Rut::between(from, random_place(terrain, from, 3.0, dice)));
    }
}

/// Calls `check` along random walks of the eye, with edits, jumps and rewinds on the way.
fn over_random_walks(name: &str, mut check: impl FnMut(&Mesh, &Terrain, &View, f64)) {
    for case in 0..40 {
        let dice = &mut random::keyed(1, name, case);
        let mut history = vec![random_terrain(dice)];
        let mut mesh = Mesh::new(&history[0]);
        let (size, fov_deg) = (
            UVec2::new(dice.random_range(100..500), dice.random_range(100..300)),
            dice.random_range(25.0..90.0),
        );
        let tolerance_px = dice.random_range(1.0..4.0);
        let (mut xz, mut height_m, mut yaw, mut pitch) = (DVec2::ZERO, 2.0, 0.0, -0.3);
        for step in 0..24 {
            let mut terrain = history[if step % 7 == 6 {
                dice.random_range(0..history.len())
            } else {
                history.len() - 1
            }]
            .clone();
            if step % 8 == 0 {
                xz = random_place(&terrain, DVec2::ZERO, 1e9, dice) * 1.1;
                (height_m, pitch) =
                    (10.0_f64.powf(dice.random_range(-0.4..1.7)), dice.random_range(-1.5..0.1));
            }
            if dice.random_bool(0.4) {
                edit_at_random(&mut terrain, xz, dice);
            }
            yaw += dice.random_range(-0.2..0.5);
            xz += DVec2::from_angle(yaw) * dice.random::<f64>().powi(3) * 3.0;
            let rotation = DQuat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0);
            let view = View {
                pose: Pose { position: on_ground(&terrain, xz) + DVec3::Y * height_m, rotation },
                fov_deg,
                size,
            };
            mesh.update(&terrain, &view, tolerance_px);
            if step % 4 == 2 {
                check(&mesh, &terrain, &view, tolerance_px);
            }
            history.push(terrain);
        }
    }
}

#[test]
fn the_mesh_has_no_crack_or_t_junction() {
    let mut shared_edges = 0;
    over_random_walks("cracks", |mesh, terrain, view, _| {
        let triangles = triangles(mesh, terrain);
        let (mut heights, mut edges) = (HashMap::new(), HashSet::new());
        for [a, b, c] in &triangles {
            assert!(
                (b.position - a.position).cross(c.position - a.position).y > 0.0,
                "a triangle faces down"
            );
            for (from, to) in [(a, b), (b, c), (c, a)] {
                assert_eq!(*heights.entry(from.point).or_insert(from.position.y), from.position.y);
                assert!(edges.insert((from.point, to.point)), "two triangles overlap");
            }
        }
        for (from, to) in triangles.iter().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]) {
            if edges.contains(&(to.point, from.point)) {
                shared_edges += 1;
                continue;
            }
            // An edge with nothing across it must be where culling cut the mesh off, or its far rim.
            let twice = from.point + to.point;
            assert!(
                twice % 2 != IVec2::ZERO || !heights.contains_key(&(twice / 2)),
                "a T-junction at {}",
                twice / 2
            );
            for point in (0..=8).map(|k| from.position.lerp(to.position, f64::from(k) / 8.0)) {
                assert!(
                    on_screen(view, point).is_none() || point.xz().length() > 39_000.0,
                    "a crack at {point}"
                );
            }
        }
    });
    assert!(shared_edges > 500_000, "only {shared_edges} edges were tried");
}

#[test]
fn the_triangle_drawn_over_a_point_is_the_first_whose_sphere_leaves_out_the_eye() {
    over_random_walks("lineage", |mesh, terrain, view, _| {
        for triangle in triangles(mesh, terrain).iter().step_by(97) {
            let middle = triangle.iter().map(|corner| corner.position).sum::<DVec3>() / 3.0;
            let lineage = mesh.mesh.lineage(middle.xz());
            let drawn = lineage.iter().find(|it| !it.is_split_by(view.pose.position));
            let corners = drawn.unwrap().corners.map(|corner| corner.xz());
            assert!(triangle.iter().all(|corner| corners.contains(&corner.position.xz())));
        }
    });
}

#[test]
fn the_mesh_covers_all_the_ground_in_view() {
    let (dice, mut tried) = (&mut random::keyed(1, "points", 0), 0);
    over_random_walks("cover", |mesh, terrain, view, _| {
        let triangles = triangles(mesh, terrain);
        for k in 0..300 {
            let xz = random_place(terrain, view.pose.position.xz(), 2.0_f64.powi(k % 12), dice);
            if on_screen(view, on_ground(terrain, xz)).is_some() {
                let inside = |a: &Corner, b: &Corner| {
                    (b.position - a.position).xz().perp_dot(xz - a.position.xz()) <= 1e-9
                };
                assert!(
                    triangles.iter().any(|[a, b, c]| inside(a, b) && inside(b, c) && inside(c, a)),
                    "{xz} is bare"
                );
                tried += 1;
            }
        }
    });
    assert!(tried > 5000, "only {tried} points were in view");
}

#[test]
fn the_mesh_is_never_further_from_the_ground_on_screen_than_the_tolerance() {
    let (dice, mut worst) = (&mut random::keyed(1, "weights", 0), 0.0_f64);
    over_random_walks("error", |mesh, terrain, view, tolerance_px| {
        for [a, b, c] in triangles(mesh, terrain) {
            let mut points = vec![
                a.position.midpoint(b.position),
                a.position.midpoint(c.position),
                b.position.midpoint(c.position),
            ];
            points.extend((0..5).map(|_| {
                a.position
                    .lerp(b.position.lerp(c.position, dice.random()), dice.random::<f64>().sqrt())
            }));
            for drawn in points
                .into_iter()
                .filter(|point| point.xz().abs().cmple(terrain.grid().half_extent_m()).all())
            {
                let truth = on_ground(terrain, drawn.xz());
                // Vertices are single floats, which round a mountain's height by a quarter of a millimetre.
                let drawn = drawn.move_towards(truth, truth.y.abs() * f64::from(f32::EPSILON));
                if let Some((drawn, truth)) = on_screen(view, drawn).zip(on_screen(view, truth)) {
                    worst = worst.max(drawn.distance(truth) / tolerance_px);
                }
            }
        }
        assert!(worst <= 1.0, "{worst} times the tolerance, from {view:?}");
    });
    assert!(
        worst > 0.7,
        "the bound is needlessly loose: the worst error is {worst} of the tolerance"
    );
}

#[test]
fn the_triangles_in_view_do_not_depend_on_the_frames_before() {
    over_random_walks("history", |mesh, terrain, view, tolerance_px| {
        let mut fresh = Mesh::new(terrain);
        fresh.update(terrain, view, tolerance_px);
        let [walked, fresh] = [mesh, &fresh].map(|mesh| -> HashSet<_> {
            let in_view = triangles(mesh, terrain).into_iter().filter(|corners| {
                corners.iter().any(|corner| on_screen(view, corner.position).is_some())
            });
            in_view
                .map(|corners| corners.map(|corner| (corner.point, corner.position.y.to_bits())))
                .collect()
        });
        assert!(
            walked == fresh,
            "{} triangles differ",
            walked.symmetric_difference(&fresh).count()
        );
    });
}

fn looking_down(position: DVec3) -> View {
    let rotation = DQuat::from_rotation_x(-std::f64::consts::FRAC_PI_2);
    View { pose: Pose { position, rotation }, fov_deg: 100.0, size: UVec2::new(1920, 1080) }
}

#[test]
fn a_rut_is_meshed_finer_than_eight_centimetres_whatever_the_cell_and_only_near_it() {
    for cell_m in [0.5, 1.0, 30.0, 92.0, 1000.0, 25_000.0] {
        let mut terrain = Terrain::new(
            Grid::from_fn(IVec2::new(42, 37), DVec2::splat(cell_m), |_| 0.0),
            Soil::Sand,
        );
        terrain.press(&Rut::between(DVec2::new(-0.6, -0.2), DVec2::new(0.6, 0.2)));
        let mut mesh = Mesh::new(&terrain);
        mesh.update(&terrain, &looking_down(DVec3::new(0.0, 3.0, 0.0)), 1.0);
        let legs = triangles(&mesh, &terrain).into_iter().map(|[apex, end, _]| {
            (apex.position.xz(), apex.position.xz().distance(end.position.xz()))
        });
        let finest: Vec<DVec2> =
            legs.filter(|&(_, leg_m)| leg_m <= 0.075).map(|(apex, _)| apex).collect();
        assert!(finest.len() > 100, "{} fine triangles on a {cell_m} m grid", finest.len());
        // The rut ends 0.7 m out, its shoulder is 0.25 m wide, and refinement spreads by 5 cells.
        assert!(finest.iter().all(|apex| apex.abs().max_element() < 0.7 + 0.25 + 5.0 * 0.075));
    }
}

#[test]
fn what_is_behind_the_eye_is_culled() {
    let grid = Grid::from_fn(IVec2::new(300, 200), DVec2::splat(2.0), |at| {
        0.3 * random::white(1, at.x.into(), at.y.into())
    });
    let terrain = Terrain::new(grid, Soil::Loam);
    let mut mesh = Mesh::new(&terrain);
    let pose = Pose { position: DVec3::Y * 3.0, rotation: DQuat::IDENTITY };
    mesh.update(&terrain, &View { pose, fov_deg: 50.0, size: UVec2::new(1280, 720) }, 1.0);
    let triangles = triangles(&mesh, &terrain);
    let behind = triangles
        .iter()
        .filter(|corners| corners.iter().all(|corner| corner.position.z > 0.0))
        .count();
    assert!(
        triangles.len() > 10_000 && behind * 20 < triangles.len(),
        "{behind} of {} are behind",
        triangles.len()
    );
}

#[test]
fn heights_and_their_errors_take_under_seven_bytes_a_sample() {
    let terrain = Terrain::new(
        Grid::from_fn(IVec2::new(700, 513), DVec2::ONE, |at| (at.x ^ at.y) as f32),
        Soil::Loam,
    );
    let bytes = size_of_val(&terrain.grid().heights[..]) + TerrainMesh::new(&terrain).error_bytes();
    assert!(bytes < 7 * 700 * 513, "{bytes}");
}

#[test]
fn an_edit_splits_only_diamonds_within_three_half_sides_of_it() {
    let dice = &mut random::keyed(1, "extension", 0);
    let mut forced = 0;
    for _ in 0..30 {
        let untouched = random_terrain(dice);
        let mut edited = untouched.clone();
        let near = random_place(&untouched, DVec2::ZERO, 1e9, dice);
        edit_at_random(&mut edited, near, dice);
        let points = edited
            .edits()
            .touched_tiles()
            .into_iter()
            .flat_map(|tile| points(tile * TILE, tile * TILE + TILE - 1));
        let moved: Vec<IVec2> =
            points.filter(|&point| edited.edits().node(point).steps != 0).collect();
        let view = View {
            size: UVec2::splat(300),
            ..looking_down(on_ground(&untouched, near) + DVec3::Y * 15.0)
        };
        let [before, after] = [&untouched, &edited].map(|terrain| -> HashMap<_, _> {
            let mut mesh = Mesh::new(terrain);
            mesh.update(terrain, &view, 0.5);
            triangles(&mesh, terrain)
                .into_iter()
                .flatten()
                .map(|corner| (corner.point, corner.position))
                .collect()
        });
        let well_in_view = |position: DVec3| {
            on_screen(&view, position).is_some_and(|pixel| pixel.abs().max_element() < 130.0)
        };
        // Every vertex is the centre of a split diamond, whose half-side is its lowest set bit.
        for (centre, _) in after
            .iter()
            .filter(|&(point, &position)| !before.contains_key(point) && well_in_view(position))
        {
            let half = 1 << (centre.x | centre.y).trailing_zeros();
            assert!(
                moved.iter().any(|point| (point - centre).abs().max_element() <= 3 * half),
                "{centre} is too far"
            );
            forced += 1;
        }
    }
    assert!(forced > 2000, "only {forced} splits were tried");
}
