//! Buildings as they are drawn from afar.

use crate::world::world;
use glam::Vec3;
use sandtable::mesh::Mesh;

/// The area of the faces that a direction sees, were none to hide another.
fn facing_m2(mesh: &Mesh, toward: Vec3) -> f32 {
    let seen = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|corner| mesh.vertices[corner as usize].position);
        (b - a).cross(c - a).dot(toward).max(0.0) / 2.0
    };
    mesh.triangles.iter().map(seen).sum()
}

#[test]
fn a_far_ruin_keeps_its_area_with_under_half_the_triangles() {
    let mut state = world(
        "(terrain: (source: Flat(size: 200)), buildings: [(size: (12, 8), storeys: 2)],
        events: [(action: Explosion(at: (3, 5), height: 1, charge: 20))])",
    );
    state.run_until(2.0);
    let house = &state.town.buildings()[0];
    assert!(house.standing_volume_m3() < 0.98 * house.volume_m3());
    let (exact, rough) = (house.mesh(), house.rough_mesh(0.13));
    assert!(2 * rough.triangles.len() < exact.triangles.len());
    for toward in [Vec3::X, Vec3::Y, Vec3::Z] {
        let share = facing_m2(&rough, toward) / facing_m2(&exact, toward);
        assert!((0.8..1.05).contains(&share), "{share} toward {toward}");
    }
}

#[test]
fn a_far_wall_has_the_area_of_its_size() {
    let state = world(
        "(terrain: (source: Flat(size: 200)), buildings: [(kind: Block, size: (24, 11), storeys: 4)])",
    );
    let (block, front_m2) = (&state.town.buildings()[0], 24.0 * 4.0 * 3.0);
    let rough = block.rough_mesh(0.25);
    assert!(8 * rough.triangles.len() < block.mesh().triangles.len());
    // Windows, balconies and the parapet lie over it.
    assert!((front_m2..2.2 * front_m2).contains(&facing_m2(&rough, Vec3::NEG_Z)));
}
