//! What `mesh::simplify` keeps, on shapes whose true form is known.

use super::{at, corners, hills, normal, open_edges, sheet, torus};
use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;
use sandtable::mesh::{Gauge, Mesh, Method, Target, Vertex, simplify, thin};
use sandtable::random;

const METHODS: [Method; 2] = [Method::Quadric, Method::AveragePlane];

fn thinned(mesh: &Mesh, count: usize, method: Method) -> Mesh {
    let coarse = thin(mesh, Target::Triangles(count), method);
    let left = coarse.triangles.len();
    assert!((count - 3..=count).contains(&left), "{method:?} left {left} for {count}");
    coarse
}

fn largest_distance(fine: &Mesh, coarse: &Mesh) -> f64 {
    Gauge::new(fine, 50_000).distance_to(&Gauge::new(coarse, 50_000)).largest
}

#[test]
fn the_gauge_finds_the_gap_between_a_sheet_and_a_ramp() {
    let ramp = |rise: f32| sheet(9, |uv| at(Vec3::new(3.0 * uv.x, rise * uv.x, 4.0 * uv.y)));
    let distance = Gauge::new(&ramp(0.0), 20_000).distance_to(&Gauge::new(&ramp(0.05), 20_000));
    assert!((distance.largest - 0.01).abs() < 1e-6, "{distance:?}");
    assert!((distance.rms - 0.01 / 3.0_f64.sqrt()).abs() < 5e-5, "{distance:?}");
}

#[test]
fn a_closed_surface_stays_closed_and_faces_outward() {
    for (method, count) in METHODS.into_iter().flat_map(|m| [(m, 40_000), (m, 5_000), (m, 600)]) {
        let coarse = thinned(&torus(200), count, method);
        assert!(open_edges(&coarse).is_empty());
        for face in corners(&coarse) {
            let centre = face.iter().map(|corner| corner.position).sum::<Vec3>() / 3.0;
            assert!(
                normal(face).dot(centre - centre.with_y(0.0).normalize()) > 0.0,
                "{method:?} {count}"
            );
        }
    }
}

#[test]
fn the_quadric_policy_keeps_the_volume() {
    let triple = |[a, b, c]: [Vertex; 3]| a.position.dot(b.position.cross(c.position)) / 6.0;
    let volume: f32 = corners(&thinned(&torus(200), 300, Method::Quadric)).map(triple).sum();
    assert!(
        (volume / (2.0 * (0.4 * std::f32::consts::PI).powi(2)) - 1.0).abs() < 0.005,
        "{volume}"
    );
}

#[test]
fn open_borders_stay_on_their_lines_and_no_face_turns_down() {
    for method in METHODS {
        let coarse = thinned(&hills(100), 1_000, method);
        for end in open_edges(&coarse).as_flattened() {
            assert!(((end.xz() - 0.5).abs().max_element() - 0.5).abs() < 0.003, "{method:?} {end}");
        }
        assert!(corners(&coarse).all(|face| normal(face).y > 0.0), "{method:?}");
        let area: f32 = corners(&coarse).map(|face| normal(face).y / 2.0).sum();
        assert!((area - 1.0).abs() < 0.003, "{method:?} {area}");
    }
}

#[test]
fn a_finely_divided_cube_becomes_twelve_triangles_with_flat_faces() {
    let mut cube = Mesh::default();
    for axes in [
        Mat3::IDENTITY,
        Mat3::from_cols(Vec3::Y, Vec3::Z, Vec3::X),
        Mat3::from_cols(Vec3::Z, Vec3::X, Vec3::Y),
    ] {
        for way in [1.0, -1.0] {
            cube.append(&sheet(16, |uv| {
                let place = Vec3::new((uv.x - 0.5) * way, 0.5 * way, uv.y - 0.5);
                Vertex { normal: axes.y_axis * way, ..at(axes * place) }
            }));
        }
    }
    let coarse = simplify(&cube, Target::Error(1e-3), Method::Quadric).mesh;
    assert_eq!(coarse.triangles.len(), 12);
    assert!(coarse.vertices.iter().all(|it| it.position.abs().abs_diff_eq(Vec3::splat(0.5), 1e-4)));
    assert!(corners(&coarse).all(|face| face.iter().all(|it| it.normal.dot(normal(face)) > 0.999)));
}

#[test]
fn texture_coordinates_stay_where_they_were_on_the_surface() {
    for (method, within) in METHODS.into_iter().zip([0.005, 0.025]) {
        let coarse = thinned(&hills(100), 1_000, method);
        let slips = coarse.vertices.iter().map(|vertex| vertex.uv.distance(vertex.position.xz()));
        let slip = slips.fold(0.0, f32::max);
        assert!(slip < within, "{method:?} {slip}");
    }
}

#[test]
fn no_triangle_reaches_across_a_texture_seam() {
    for method in METHODS {
        for [a, b, c] in corners(&thinned(&torus(100), 800, method)) {
            assert!((a.uv.max(b.uv).max(c.uv) - a.uv.min(b.uv).min(c.uv)).max_element() < 0.5);
        }
    }
}

#[test]
fn a_round_patch_of_another_material_keeps_its_area_on_flat_ground() {
    let mut patched = Mesh::default();
    for face in corners(&sheet(100, |uv| at(uv.extend(0.0).xzy()))) {
        let centre = face.iter().map(|corner| corner.position.xz()).sum::<Vec2>() / 3.0;
        let texture = u32::from(centre.distance(Vec2::splat(0.5)) < 0.3);
        patched.push_polygon(face.map(|corner| Vertex { texture, ..corner }));
    }
    for (method, count) in METHODS.into_iter().zip([200, 1_500]) {
        let coarse = thinned(&patched, count, method);
        assert!(corners(&coarse).all(|[a, b, c]| a.texture == b.texture && a.texture == c.texture));
        let area: f32 =
            corners(&coarse).map(|face| face[0].texture as f32 * normal(face).y / 2.0).sum();
        assert!((area / (0.09 * std::f32::consts::PI) - 1.0).abs() < 0.02, "{method:?} {area}");
    }
}

#[test]
fn a_painted_edge_stays_sharp_on_flat_ground() {
    let paint = |x: f32| if x < 0.305 { [255, 0, 0] } else { [0, 0, 255] };
    let painted = sheet(100, |uv| Vertex { color: paint(uv.x), ..at(uv.extend(0.0).xzy()) });
    for face in corners(&thinned(&painted, 200, Method::Quadric)) {
        let is_mixed = face.iter().any(|corner| corner.color != face[0].color);
        let is_right = |it: &Vertex| {
            !is_mixed && it.color == paint(it.position.x) || (it.position.x - 0.305).abs() < 0.02
        };
        assert!(face.iter().all(is_right), "{face:?}");
    }
}

#[test]
fn loose_triangles_are_welded_first() {
    let mut loose = Mesh::default();
    corners(&torus(60)).for_each(|face| loose.push_polygon(face));
    let coarse = thinned(&loose, 500, Method::Quadric);
    assert!(open_edges(&coarse).is_empty() && coarse.vertices.len() < 350);
}

#[test]
fn three_fins_on_one_edge_and_a_sheet_with_two_faces_stay_whole() {
    let mut fins = Mesh::default();
    for way in [Vec3::X, Vec3::Z, Vec3::new(-0.6, 0.0, -0.8)] {
        fins.append(&sheet(40, |uv| at(way * uv.x + Vec3::Y * uv.y)));
    }
    let mut doubled = hills(40);
    doubled.triangles.extend(hills(40).triangles.iter().map(|&[a, b, c]| [a, c, b]));
    for (mesh, count, within) in [(&fins, 2_000, 1e-5), (&fins, 12, 1e-3), (&doubled, 800, 5e-3)] {
        let distance = largest_distance(mesh, &thinned(mesh, count, Method::Quadric));
        assert!(distance < within, "{count}: {distance}");
    }
}

#[test]
fn bolts_give_way_to_the_hull_but_not_the_last_of_a_material_nor_a_piece_that_stands_apart() {
    let mut model = torus(60);
    let mut add = |centre: Vec3, size: f32, texture: u32| {
        let mut piece = torus(4);
        for vertex in &mut piece.vertices {
            *vertex = Vertex { texture, ..at(centre + size * vertex.position) };
        }
        model.append(&piece);
    };
    for k in 0..100 {
        add(Vec2::from_angle(k as f32).extend(0.4).xzy(), 0.005, 1);
    }
    add(Vec3::Y * 2.0, 0.1, 0);
    let coarse = thin(&model, Target::Triangles(400), Method::Quadric);
    // Each of these rings needs 14 triangles at least.
    assert!(coarse.triangles.len() <= 400 && open_edges(&coarse).is_empty());
    assert!(coarse.vertices.iter().any(|vertex| vertex.texture == 1));
    assert!(largest_distance(&model, &coarse) < 0.02);
}

#[test]
fn any_tangle_of_triangles_gives_a_sound_mesh() {
    for seed in 0..300 {
        let mut random = random::keyed(seed, "tangle", 0);
        let points = random.random_range(3..40);
        let mut vertex = |_| Vertex {
            texture: 0,
            uv: Vec2::splat(random.random_range(0..2) as f32),
            ..at([0; 3].map(|_| random.random_range(0..4) as f32).into())
        };
        let vertices = (0..points).map(&mut vertex).collect();
        let count = if seed % 50 == 0 { 5_000 } else { random.random_range(1..200) };
        let triangles =
            (0..count).map(|_| [0; 3].map(|_| random.random_range(0..points))).collect();
        let tangle = Mesh { vertices, triangles };
        for method in METHODS {
            let made = simplify(&tangle, Target::Triangles(count / 8), method);
            assert!(made.error.is_finite() && made.mesh.triangles.len() <= count);
            assert!(
                corners(&made.mesh)
                    .flatten()
                    .all(|it| it.position.is_finite() && it.uv.is_finite())
            );
        }
    }
}

#[test]
fn the_reported_error_is_near_that_of_a_denser_survey_at_any_scale() {
    for (mut fine, scale) in [(torus(120), 1e-6), (hills(120), 1e6)] {
        fine.vertices.iter_mut().for_each(|vertex| vertex.position *= scale);
        for (method, count) in METHODS.into_iter().flat_map(|m| [(m, 10_000), (m, 1_000)]) {
            let made = simplify(&fine, Target::Triangles(count), method);
            let ratio = f64::from(made.error) / largest_distance(&fine, &made.mesh);
            assert!((0.7..1.3).contains(&ratio), "{method:?} {count} {scale}: {ratio}");
        }
    }
}

#[test]
fn a_bound_on_the_error_is_used_and_not_passed() {
    let fine = torus(200);
    for bound in [1e-4, 3e-3] {
        let made = simplify(&fine, Target::Error(bound), Method::Quadric);
        assert!((0.5 * bound..=bound).contains(&made.error), "{}", made.error);
        assert!(largest_distance(&fine, &made.mesh) < 1.3 * f64::from(bound));
    }
}

#[test]
fn the_outline_of_a_flat_shape_counts_as_error() {
    let fan = sheet(60, |uv| at((Vec2::from_angle(2.0 * uv.x) * (1.0 + uv.y)).extend(0.0).xzy()));
    let made = simplify(&fan, Target::Error(2e-3), Method::Quadric).mesh;
    let distance = largest_distance(&fan, &made);
    assert!(made.triangles.len() < 60 && (5e-4..2.2e-3).contains(&distance), "{distance}");
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let fine = torus(300);
    for method in METHODS {
        let [one, five] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let made = pool.install(|| simplify(&fine, Target::Triangles(4_000), method));
            (made.mesh, made.error)
        });
        assert!(one == five);
    }
}
