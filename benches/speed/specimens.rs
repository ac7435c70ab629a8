//! Dense meshes for the simplifier's benchmarks, made from smaller ones or from nothing.

use anyhow::{Context, Result};
use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;
use sandtable::mesh::{Mesh, Vertex};
use std::f32::consts::TAU;
use std::path::Path;

pub fn load(name: &str) -> Result<Mesh> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/models").join(name);
    Ok(sandtable::model::load(&path).context("this needs the public models")?.model.mesh())
}

/// A file's bare shape: one vertex at each place, with the mean of the normals there if `smooth`.
pub fn welded(mut mesh: Mesh, smooth: bool) -> Mesh {
    let (mut vertices, mut known) = (Vec::new(), FxHashMap::default());
    let number = |&Vertex { position, normal, .. }: &Vertex| {
        let number = *known.entry(position.to_array().map(f32::to_bits)).or_insert_with(|| {
            vertices.push(Vertex { position, ..Vertex::default() });
            vertices.len() - 1
        });
        vertices[number].normal += normal * f32::from(smooth);
        number as u32
    };
    let numbers: Vec<u32> = mesh.vertices.iter().map(number).collect();
    vertices.iter_mut().for_each(|vertex| vertex.normal = vertex.normal.normalize_or_zero());
    mesh.triangles.as_flattened_mut().iter_mut().for_each(|at| *at = numbers[*at as usize]);
    Mesh { vertices, ..mesh }
}

/// Splits every triangle into four. New vertices bow out to follow the normals, so a smooth surface
/// stays smooth, and a flat face flat.
pub fn subdivided(mut mesh: Mesh, times: usize) -> Mesh {
    for _ in 0..times {
        let Mesh { vertices, triangles } = &mut mesh;
        let mut middles = FxHashMap::default();
        let mut middle = |from: u32, to: u32| {
            *middles.entry((from.min(to), from.max(to))).or_insert_with(|| {
                let (a, b) = (vertices[from as usize], vertices[to as usize]);
                let edge = b.position - a.position;
                let bow = (b.normal * edge.dot(b.normal) - a.normal * edge.dot(a.normal)) / 8.0;
                let position = a.position.midpoint(b.position) + bow;
                let normal = (a.normal + b.normal).normalize_or_zero();
                vertices.push(Vertex { position, normal, uv: a.uv.midpoint(b.uv), ..a });
                vertices.len() as u32 - 1
            })
        };
        let split = |&[a, b, c]: &[u32; 3]| {
            let (ab, bc, ca) = (middle(a, b), middle(b, c), middle(c, a));
            [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
        };
        *triangles = triangles.iter().flat_map(split).collect();
    }
    mesh
}

/// A helical gear with a keyed bore, a hub, a filleted web and chamfers: planes, cylinders and
/// twisted flanks that meet at creases. It has `2,560 × fineness²` triangles.
pub fn gear(fineness: u32) -> Mesh {
    /// Corners of the upper half's section: radius, height, and how much of the teeth is there.
    const SECTION: [[f32; 3]; 8] = [
        [12.0, 14.0, 0.0],
        [20.0, 16.0, 0.0],
        [24.0, 4.0, 0.0],
        [42.0, 9.0, 0.0],
        [50.0, 8.0, 1.0],
        [50.0, -8.0, 1.0],
        [40.0, -9.0, 0.0],
        [12.0, -9.0, 0.0],
    ];
    const FILLETED: usize = 2;
    const TEETH: f32 = 20.0;
    let (around, across) = (160 * fineness, SECTION.len() as u32 * fineness);
    let vertex = |index: u32| {
        let (turn, step) = ((index / across) as f32 / around as f32, index % across);
        let (side, along) =
            ((step / fineness) as usize, (step % fineness) as f32 / fineness as f32);
        let (from, to) = (SECTION[side], SECTION[(side + 1) % SECTION.len()]);
        let [radius, height, toothed] = Vec3::from(from).lerp(to.into(), along).to_array();
        let fillet = if side == FILLETED { 12.0 * along * (1.0 - along) } else { 0.0 };
        let flank = (3.0 - (8.0 * (turn * TEETH).fract() - 4.0).abs()).clamp(0.0, 2.0) / 2.0;
        let tooth = 6.0 * toothed * flank * (1.5 - flank / 2.0);
        let flat = Vec2::from_angle(TAU * turn + 0.012 * height) * (radius + tooth);
        Vertex { position: Vec3::new(flat.x, height - fillet, flat.y), ..Vertex::default() }
    };
    let quad = |index: u32| {
        let (turn, step) = (index / across, index % across);
        let at = |turn: u32, step: u32| turn % around * across + step % across;
        let (b, c, d) = (at(turn + 1, step), at(turn + 1, step + 1), at(turn, step + 1));
        [[index, b, c], [index, c, d]]
    };
    let all = 0..around * across;
    Mesh { vertices: all.clone().map(vertex).collect(), triangles: all.flat_map(quad).collect() }
}
