//! The simplifier beside meshoptimizer, on the same indexed mesh in memory. Ours has every core and
//! the peer has no way to use a second. Where the peer stops short of the count, ours is asked for
//! the count that the peer reached.

use crate::specimens::{gear, load, subdivided, welded};
use anyhow::Result;
use meshopt::{SimplifyOptions, VertexDataAdapter};
use sandtable::mesh::{self, Distance, Gauge, Mesh, Method, Target, Vertex};
use std::time::Instant;

const RATIOS: [f64; 3] = [0.5, 0.1, 0.01];
/// Points by area on each surface, and as many vertices.
const SAMPLES: usize = 100_000;
/// Distances below this are rounding, and count as equal.
const ROUNDING: f64 = 1e-7;
/// For the peer: a normal's three numbers, and a texture coordinate's two.
const ATTRIBUTE_WEIGHTS: [f32; 5] = [0.5, 0.5, 0.5, 1.0, 1.0];

type Peer = fn(&Mesh, usize) -> (Mesh, f64);

struct Outcome {
    triangles: usize,
    seconds: f64,
    distance: Distance,
}

/// Each contender's speed, RMS error and largest error over those of `meshopt::simplify`.
#[derive(Default)]
struct Scores(Vec<(&'static str, Vec<[f64; 3]>)>);

pub fn run() -> Result<()> {
    let (bunny, lucy) =
        (welded(load("dense/stanford-bunny.obj")?, true), welded(load("dense/lucy.ply")?, true));
    let spot = load("obj/spot/spot_quadrangulated.obj")?;
    println!(
        "| model | triangles | left | `simplify`: ms, RMS, worst | `quadric` | with its error measured | that error | \
         `average-plane` | `simplify_with_update` | `simplify_with_attributes` |\n{}|",
        "|---".repeat(10)
    );
    let mut scores = Scores::default();
    scores.race("bunny", &bunny);
    scores.race("Lucy", &lucy);
    scores.race("Lucy × 16", &subdivided(lucy, 2));
    scores.race("bunny × 64", &subdivided(bunny, 3));
    scores.race("bracket × 4", &subdivided(welded(load("stl/featuretype.STL")?, false), 1));
    scores.race("gear", &gear(2));
    scores.race("fine gear", &gear(12));
    scores.race("bottle × 16", &subdivided(load("obj/fuze/fuze.obj")?, 2));
    scores.race("cow × 16", &subdivided(spot, 2));
    scores.race("helmet", &load("gltf/FlightHelmet/FlightHelmet.gltf")?);
    scores.print();
    Ok(())
}

impl Scores {
    fn race(&mut self, name: &str, mesh: &Mesh) {
        let (gauge, triangles) = (Gauge::new(mesh, SAMPLES), mesh.triangles.len());
        let is_textured = mesh.vertices.iter().any(|vertex| vertex.uv != mesh.vertices[0].uv);
        let measure = |run: &mut dyn FnMut() -> (Mesh, f64)| {
            let runs = (0..(500_000 / triangles).clamp(1, 7)).map(|_| run());
            let (coarse, seconds) = runs.min_by(|a, b| a.1.total_cmp(&b.1)).expect("it ran once");
            let distance = gauge.distance_to(&Gauge::new(&coarse, SAMPLES));
            Outcome { triangles: coarse.triangles.len(), seconds, distance }
        };
        for ratio in RATIOS {
            let wanted = (triangles as f64 * ratio) as usize;
            let peer = |peer: Peer, count| measure(&mut || peer(mesh, count));
            let base = peer(plain, wanted);
            let count = wanted.max(base.triangles);
            let ours = |method| {
                measure(&mut || timed(|| mesh::thin(mesh, Target::Triangles(count), method)))
            };
            let quadric = ours(Method::Quadric);
            let (made, seconds) =
                timed(|| mesh::simplify(mesh, Target::Triangles(count), Method::Quadric));
            let reported =
                f64::from(made.error).max(ROUNDING) / quadric.distance.largest.max(ROUNDING);
            let measured = Outcome { seconds, ..quadric };
            let mut cell = |who, outcome: Outcome| self.add(who, &outcome, &base, count);
            let cells = [
                cell("quadric", quadric),
                cell("quadric, with its error measured", measured),
                format!("{reported:.2}"),
                cell("average-plane", ours(Method::AveragePlane)),
                cell("simplify_with_update", peer(with_update, count)),
                if is_textured {
                    cell("simplify_with_attributes", peer(with_attributes, count))
                } else {
                    String::new()
                },
            ];
            let (ms, Distance { rms, largest }) = (base.seconds * 1e3, base.distance);
            println!(
                "| {name} | {triangles} | {count} | {ms:.1}, {rms:.1e}, {largest:.1e} | {} |",
                cells.join(" | ")
            );
        }
    }

    /// Returns the cell of the table. One that stopped short says where.
    fn add(
        &mut self,
        who: &'static str,
        outcome: &Outcome,
        base: &Outcome,
        count: usize,
    ) -> String {
        let over = |of: fn(Distance) -> f64| {
            of(outcome.distance).max(ROUNDING) / of(base.distance).max(ROUNDING)
        };
        let score @ [speed, rms, worst] =
            [base.seconds / outcome.seconds, over(|it| it.rms), over(|it| it.largest)];
        match self.0.iter_mut().find(|(name, _)| *name == who) {
            Some((_, scores)) => scores.push(score),
            None => self.0.push((who, vec![score])),
        }
        let short = if outcome.triangles > count {
            format!(" (at {})", outcome.triangles)
        } else {
            String::new()
        };
        format!("{speed:.2}, {rms:.2}, {worst:.2}{short}")
    }

    fn print(&self) {
        println!("\n| over `simplify`: median (range) | speed | RMS | worst |\n|---|---|---|---|");
        for (who, scores) in &self.0 {
            let spread = |column: usize| {
                let mut all: Vec<f64> = scores.iter().map(|score| score[column]).collect();
                all.sort_by(f64::total_cmp);
                let last = all.len() - 1;
                let median = all[last / 2].midpoint(all[last.div_ceil(2)]);
                format!("{median:.2} ({:.2} to {:.2})", all[0], all[last])
            };
            println!("| `{who}` | {} |", [0, 1, 2].map(spread).join(" | "));
        }
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

fn positions(mesh: &Mesh) -> Vec<[f32; 3]> {
    mesh.vertices.iter().map(|vertex| vertex.position.into()).collect()
}

fn adapter(positions: &[[f32; 3]]) -> VertexDataAdapter<'_> {
    VertexDataAdapter::new(bytemuck::cast_slice(positions), 12, 0).expect("whole vertices")
}

fn attributes(mesh: &Mesh) -> Vec<f32> {
    let five = |Vertex { normal, uv, .. }: &Vertex| [normal.x, normal.y, normal.z, uv.x, uv.y];
    mesh.vertices.iter().flat_map(five).collect()
}

fn shape(positions: &[[f32; 3]], indices: &[u32]) -> Mesh {
    let vertex = |&position: &[f32; 3]| Vertex { position: position.into(), ..Vertex::default() };
    Mesh {
        vertices: positions.iter().map(vertex).collect(),
        triangles: indices.as_chunks().0.to_vec(),
    }
}

fn plain(mesh: &Mesh, count: usize) -> (Mesh, f64) {
    let (positions, indices) = (positions(mesh), mesh.triangles.as_flattened());
    let run = || {
        meshopt::simplify(
            indices,
            &adapter(&positions),
            3 * count,
            f32::MAX,
            SimplifyOptions::None,
            None,
        )
    };
    let (indices, seconds) = timed(run);
    (shape(&positions, &indices), seconds)
}

fn with_attributes(mesh: &Mesh, count: usize) -> (Mesh, f64) {
    let (positions, attributes) = (positions(mesh), attributes(mesh));
    let locks = vec![false; positions.len()];
    let (indices, seconds) = timed(|| {
        meshopt::simplify_with_attributes_and_locks(
            mesh.triangles.as_flattened(),
            &adapter(&positions),
            &attributes,
            &ATTRIBUTE_WEIGHTS,
            size_of_val(&ATTRIBUTE_WEIGHTS),
            &locks,
            3 * count,
            f32::MAX,
            SimplifyOptions::None,
            None,
        )
    });
    (shape(&positions, &indices), seconds)
}

/// It is given no attributes, which is when its shape is at its best.
fn with_update(mesh: &Mesh, count: usize) -> (Mesh, f64) {
    let (mut positions, mut indices) = (positions(mesh), mesh.triangles.as_flattened().to_vec());
    let (left, seconds) = timed(|| {
        meshopt::simplify_with_update(
            &mut indices,
            &mut positions,
            &mut [],
            &[],
            0,
            None,
            3 * count,
            f32::MAX,
            SimplifyOptions::None,
            None,
        )
    });
    (shape(&positions, &indices[..left]), seconds)
}
