//! Rubble measured by its true faces, which the solver itself never compares.

use glam::{DVec3, Vec3Swizzles};
use sandtable::debris::Fragment;
use sandtable::world::State;

type Prism = [[DVec3; 3]; 2];

fn prisms(fragment: &Fragment) -> Vec<Prism> {
    let place = |face: [glam::Vec3; 3]| face.map(|at| fragment.pose().point(at.as_dvec3()));
    fragment.shape().pentahedra().map(|faces| faces.map(place)).collect()
}

pub fn corners(fragment: &Fragment) -> impl Iterator<Item = DVec3> {
    prisms(fragment).into_iter().flatten().flatten()
}

/// How far its lowest corner is above the ground.
pub fn clearance_m(state: &State, fragment: &Fragment) -> f64 {
    corners(fragment).map(|at| at.y - state.terrain.height(at.xz())).fold(f64::MAX, f64::min)
}

/// How far two prisms must move to part, by separating axes. It is negative if they are apart.
fn depth_m(a: &Prism, b: &Prism) -> f64 {
    let edges = |[front, back]: &Prism| {
        [front[1] - front[0], front[2] - front[1], front[0] - front[2], back[0] - front[0]]
    };
    let edges = [edges(a), edges(b)].concat();
    let pairs = (0..8).flat_map(|i| (0..i).map(move |j| (i, j)));
    let axes = pairs.filter_map(|(i, j)| edges[i].cross(edges[j]).try_normalize());
    let reach = |prism: &Prism, axis: DVec3| {
        prism.as_flattened().iter().map(|at| at.dot(axis)).fold(f64::MIN, f64::max)
    };
    axes.flat_map(|axis| [axis, -axis])
        .map(|axis| reach(a, axis) + reach(b, -axis))
        .fold(f64::MAX, f64::min)
}

/// For each fragment, its near neighbours and how deeply it overlaps each.
pub fn overlaps(state: &State) -> Vec<Vec<(usize, f64)>> {
    let fragments: Vec<_> = state.debris.fragments().collect();
    let prisms: Vec<_> = fragments.iter().map(|fragment| prisms(fragment)).collect();
    let mut overlaps = vec![Vec::new(); fragments.len()];
    for (i, a) in fragments.iter().enumerate() {
        for (j, b) in fragments[..i].iter().enumerate() {
            let reach_m = f64::from(a.shape().radius_m() + b.shape().radius_m()) + 0.1;
            if a.pose().position.distance(b.pose().position) < reach_m {
                let pairs = prisms[i].iter().flat_map(|a| prisms[j].iter().map(|b| depth_m(a, b)));
                let depth_m = pairs.fold(f64::MIN, f64::max);
                overlaps[i].push((j, depth_m));
                overlaps[j].push((i, depth_m));
            }
        }
    }
    overlaps
}

/// The fraction of the fragments that overlap another by more than 15 cm.
pub fn crowded(overlaps: &[Vec<(usize, f64)>]) -> f64 {
    let deep = overlaps.iter().filter(|near| near.iter().any(|&(_, depth_m)| depth_m > 0.15));
    deep.count() as f64 / overlaps.len() as f64
}

/// The fragments that no chain of gaps under 10 cm joins to the ground or to standing masonry.
pub fn floating(state: &State, overlaps: &[Vec<(usize, f64)>]) -> Vec<usize> {
    let is_borne = |fragment: &Fragment| {
        let between = |a| corners(fragment).map(move |b| b.midpoint(a));
        corners(fragment).flat_map(between).any(|at| {
            at.y - state.terrain.height(at.xz()) < 0.1 || state.town.touch(at, 0.1).is_some()
        })
    };
    let mut held: Vec<bool> = state.debris.fragments().map(is_borne).collect();
    let mut reached: Vec<usize> = (0..held.len()).filter(|&id| held[id]).collect();
    while let Some(id) = reached.pop() {
        for &(other, depth_m) in &overlaps[id] {
            if depth_m > -0.1 && !std::mem::replace(&mut held[other], true) {
                reached.push(other);
            }
        }
    }
    (0..held.len()).filter(|&id| !held[id]).collect()
}

/// The fraction of a building's volume that stands.
pub fn kept(state: &State, name: &str) -> f64 {
    let building = state.town.buildings().iter().find(|building| building.name() == name).unwrap();
    building.standing_volume_m3() / building.volume_m3()
}

/// The volume inside the surface that is drawn, by the divergence theorem.
pub fn volume_m3(fragment: &Fragment) -> f64 {
    let mut mesh = sandtable::mesh::Mesh::default();
    fragment.shape().append_mesh(&mut mesh);
    let corner = |index: u32| mesh.vertices[index as usize].position.as_dvec3();
    let cones = mesh.triangles.iter().map(|&[a, b, c]| corner(a).dot(corner(b).cross(corner(c))));
    cones.sum::<f64>() / 6.0
}

/// The centre of volume of all the fragments.
pub fn middle(state: &State) -> DVec3 {
    let moment = |each: &Fragment| each.pose().position * f64::from(each.shape().volume_m3());
    state.debris.fragments().map(moment).sum::<DVec3>() / state.debris.summary().volume_m3
}
