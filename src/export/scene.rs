//! Buildings, rubble, vehicles, props and the ground around them, as glTF in the world's own axes.

use super::glb::Glb;
use super::{ExportError, OutputFile};
use crate::mesh::{Mesh, Vertex};
use crate::model::Model;
use crate::physics::Pose;
use crate::terrain::{Terrain, points};
use crate::world::State;
use glam::{DVec2, IVec2, Vec3, Vec3Swizzles};
use gltf::json::{self, Index};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// The ground is written in squares of this side, wherever anything is within the margin of one.
const SQUARE_M: f64 = 16.0;
const MARGIN_M: f64 = 4.0;
/// No more than this width of ground is written for one prop, however large.
const MOST_AROUND_M: f64 = 600.0;
/// Its cells are as fine as this many to a square's side, as long as there are not too many in all.
const MOST_CELLS_A_SIDE: usize = 64;
const MOST_CELLS: usize = 1_000_000;
/// sRGB, for ground that is untouched and for ground that a blast has turned and scorched.
const GROUND: Vec3 = Vec3::new(132.0, 134.0, 104.0);
const BLASTED: Vec3 = Vec3::new(72.0, 58.0, 46.0);

pub fn write_scene(state: &State, out: &mut OutputFile) -> Result<(), ExportError> {
    let mut glb = Glb::default();
    add_ground(&mut glb, state);
    add_masonry(&mut glb, state);
    let mut meshes = Meshes::default();
    add_vehicles(&mut glb, state, &mut meshes);
    add_props(&mut glb, state, &mut meshes);
    glb.write(out)
}

fn add_masonry(glb: &mut Glb, state: &State) {
    if state.town.buildings().is_empty() {
        return;
    }
    let textures = state.town.textures();
    let materials: Vec<_> = textures.iter().map(|image| glb.material(Some(image))).collect();
    for (index, building) in state.town.buildings().iter().enumerate() {
        let mesh = glb.mesh(&building.mesh(), &materials);
        glb.node(format!("building{index}.{}", building.name()), building.pose(), mesh);
    }
    for (index, fragment) in state.debris.fragments().enumerate() {
        let mut mesh = Mesh::default();
        fragment.shape().append_mesh(&mut mesh);
        let mesh = glb.mesh(&mesh, &materials);
        glb.node(format!("fragment{index}"), fragment.pose(), mesh);
    }
}

/// The meshes of each model's parts, which all its copies share.
type Meshes = FxHashMap<*const Model, Vec<Option<Index<json::Mesh>>>>;

fn meshes_of<'a>(
    model: &Model,
    glb: &mut Glb,
    known: &'a mut Meshes,
) -> &'a [Option<Index<json::Mesh>>] {
    known.entry(model).or_insert_with(|| {
        let materials: Vec<_> =
            model.materials.iter().map(|worn| glb.model_material(worn, [255; 3])).collect();
        model.parts.iter().map(|part| glb.mesh(&part.mesh, &materials)).collect()
    })
}

fn add_vehicles(glb: &mut Glb, state: &State, known: &mut Meshes) {
    let symbols = state.remotes.all().iter().map(|remote| state.forms()[remote.form()].is_symbol);
    let symbols = state.vehicles.iter().map(|_| false).chain(symbols);
    for ((id, vehicle), _) in state.every_vehicle().zip(symbols).filter(|&(_, symbol)| !symbol) {
        let model = vehicle.model();
        let parts = model.parts.iter().zip(meshes_of(model, glb, known));
        let placings = vehicle.part_poses().into_iter().zip(vehicle.part_scales());
        for ((part, &mesh), (pose, scale)) in parts.zip(placings).filter(|(_, (_, it))| *it > 0.0) {
            let name = format!("vehicle{id}.{}.{}", vehicle.name(), part.name);
            glb.scaled_node(name, pose, scale, mesh);
        }
    }
}

fn add_props(glb: &mut Glb, state: &State, known: &mut Meshes) {
    for (index, (prop, spec)) in state.scenery.props().zip(&state.scenario.props).enumerate() {
        let (model, pose, scale) = (prop.model(), prop.pose(), prop.scale());
        for (part, &mesh) in model.parts.iter().zip(meshes_of(model, glb, known)) {
            let pose = Pose { position: pose.point((part.pivot * scale).as_dvec3()), ..pose };
            glb.scaled_node(format!("prop{index}.{}.{}", spec.name, part.name), pose, scale, mesh);
        }
    }
}

fn add_ground(glb: &mut Glb, state: &State) {
    let squares = squares(state);
    let cells = (MOST_CELLS / squares.len()).isqrt().clamp(1, MOST_CELLS_A_SIDE) as u32;
    let mut mesh = Mesh::default();
    for square in squares {
        mesh.append(&ground(&state.terrain, IVec2::from(square).as_dvec2() * SQUARE_M, cells));
    }
    let material = glb.material(None);
    let mesh = glb.mesh(&mesh, &[material]);
    glb.node("ground".into(), Pose::default(), mesh);
}

/// The squares near anything; in an empty world, those at the middle of the map.
fn squares(state: &State) -> BTreeSet<[i32; 2]> {
    let buildings = state.scenario.buildings.iter();
    let mut circles: Vec<(DVec2, f64)> = buildings
        .map(|spec| (spec.at.xz(), DVec2::from(spec.size).length() / 2.0))
        .chain(state.debris.fragments().map(|fragment| (fragment.pose().position.xz(), 0.0)))
        .chain(state.vehicles.iter().map(|vehicle| (vehicle.position().xz(), MARGIN_M)))
        .chain(
            state
                .scenery
                .props()
                .map(|prop| (prop.centre().xz(), prop.size_m().length().min(MOST_AROUND_M) / 2.0)),
        )
        .chain(state.blasts.iter().map(|blast| (blast.position.xz(), blast.scale())))
        .collect();
    if circles.is_empty() {
        circles.push((DVec2::ZERO, 0.0));
    }
    let around = |(centre, radius_m): (DVec2, f64)| {
        let corner = |way: f64| ((centre + way * (radius_m + MARGIN_M)) / SQUARE_M).floor();
        let (from, to) = (corner(-1.0).as_ivec2(), corner(1.0).as_ivec2());
        points(from, to).map(|square| square.to_array())
    };
    circles.into_iter().flat_map(around).collect()
}

fn ground(terrain: &Terrain, corner: DVec2, cells: u32) -> Mesh {
    let (cell_m, side) = (SQUARE_M / f64::from(cells), cells + 1);
    let vertex = |k: u32| {
        let xz = corner + DVec2::new((k % side).into(), (k / side).into()) * cell_m;
        let point = terrain.lattice().locate(xz).as_ivec2();
        let blast =
            if terrain.lattice().holds(point) { terrain.edits().node(point).blast() } else { 0 };
        Vertex {
            position: xz.extend(terrain.height(xz)).xzy().as_vec3(),
            normal: terrain.normal(xz, cell_m).as_vec3(),
            color: GROUND.lerp(BLASTED, f32::from(blast) / 255.0).as_u8vec3().into(),
            ..Vertex::default()
        }
    };
    let firsts = (0..cells * cells).map(|cell| cell / cells * side + cell % cells);
    let halves = |k: u32| [[k, k + side, k + 1], [k + 1, k + side, k + side + 1]];
    Mesh {
        vertices: (0..side * side).map(vertex).collect(),
        triangles: firsts.flat_map(halves).collect(),
    }
}
