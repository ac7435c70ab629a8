//! Drops whole pieces. Collapses keep the topology, so each separate piece holds on to its last few
//! triangles, and a model of many pieces would pay for its bolts with its hull. A piece goes once
//! that costs less, for each triangle saved, than the collapses that are being made.

use super::quadric::Point;
use super::surface::{OUTSIDE, Surface};
use crate::mesh::nearest::Nearest;
use rustc_hash::FxHashMap;

/// A larger piece is thinned first.
const MOST_FACES: usize = 128;
/// A piece's cost counts this many times over. Fitted on models of many pieces.
const RELUCTANCE: f32 = 10.0;

/// Drops pieces of up to `most_triangles` in all, the cheapest first. None costs more than
/// `most_cost` for two triangles, lies further than `most_error` from the rest, or is the last to
/// wear a texture.
pub fn drop_cheap(surface: &mut Surface, most_triangles: usize, most_cost: f32, most_error: f32) {
    let labelled = labelled_faces(surface);
    let pieces: Vec<Piece> = labelled.chunk_by(|a, b| a.0 == b.0).map(Piece).collect();
    if pieces.len() < 2 || pieces.iter().all(|piece| piece.0.len() > MOST_FACES) {
        return;
    }
    let mut rest = Rest::new(surface, &pieces, most_cost, most_error);
    let mut cheap: Vec<(f32, usize)> =
        (0..pieces.len()).filter_map(|index| Some((rest.cost(surface, index)?, index))).collect();
    cheap.sort_by(|a, b| a.0.total_cmp(&b.0));
    let fewest = surface.triangles.saturating_sub(most_triangles);
    for (_, index) in cheap {
        // It may have been cheap for lying beside one that has gone.
        if surface.triangles > fewest && rest.cost(surface, index).is_some() {
            rest.remove(surface, index);
        }
    }
}

/// Its label and the first corner of each of its faces.
struct Piece<'a>(&'a [(u32, u32)]);

impl Piece<'_> {
    fn real_faces(&self, surface: &Surface) -> impl Iterator<Item = u32> {
        self.0.iter().map(|&(_, face)| face).filter(|&face| !surface.is_ghost(face))
    }
}

/// The faces, sorted by a label that those of one piece share.
fn labelled_faces(surface: &Surface) -> Vec<(u32, u32)> {
    let root = |parents: &mut [u32], mut point: u32| {
        while parents[point as usize] != point {
            parents[point as usize] = parents[parents[point as usize] as usize];
            point = parents[point as usize];
        }
        point
    };
    let mut parents: Vec<u32> = (0..surface.points.len() as u32).collect();
    for &face in &surface.faces {
        let [first, others @ ..] = surface.face(face);
        for other in others.iter().filter(|other| other.point != OUTSIDE) {
            let joined = root(&mut parents, other.point);
            parents[joined as usize] = root(&mut parents, first.point);
        }
    }
    let label = |&face: &u32| (root(&mut parents, surface.corner(face).point), face);
    let mut labelled: Vec<_> = surface.faces.iter().map(label).collect();
    labelled.sort_unstable();
    labelled
}

/// The pieces that are left.
struct Rest<'a> {
    pieces: &'a [Piece<'a>],
    is_left: Vec<bool>,
    /// Each face knows its piece.
    faces: Nearest<usize>,
    /// How many faces wear each texture.
    wearers: FxHashMap<u32, usize>,
    most_cost: f32,
    most_error: f32,
}

impl<'a> Rest<'a> {
    fn new(surface: &Surface, pieces: &'a [Piece], most_cost: f32, most_error: f32) -> Self {
        let (mut faces, mut wearers) = (Vec::new(), FxHashMap::default());
        for (index, piece) in pieces.iter().enumerate() {
            for face in piece.real_faces(surface) {
                faces.push((surface.positions(face), index));
                *wearers.entry(surface.wedge(face).texture).or_default() += 1;
            }
        }
        let (is_left, faces) = (vec![true; pieces.len()], Nearest::new(faces));
        Self { pieces, is_left, faces, wearers, most_cost, most_error }
    }

    /// That of a collapse which moved its points as far as they are from the other pieces, shared
    /// among the collapses that it saves. None if it must stay.
    fn cost(&self, surface: &Surface, index: usize) -> Option<f32> {
        let piece = Some(&self.pieces[index]).filter(|piece| piece.0.len() <= MOST_FACES)?;
        let faces: Vec<u32> = piece.real_faces(surface).collect();
        let mut points: Vec<u32> =
            faces.iter().flat_map(|&face| surface.face(face).map(|it| it.point)).collect();
        points.sort_unstable();
        points.dedup();
        let points = points.iter().map(|&point| &surface.points[point as usize]);
        let texture = |face: &u32| surface.wedge(*face).texture;
        let is_last = |face: &u32| {
            faces.iter().filter(|other| texture(other) == texture(face)).count()
                == self.wearers[&texture(face)]
        };
        if points.clone().any(Point::is_held) || faces.iter().any(is_last) {
            return None;
        }
        let weight: f32 = points.clone().map(|point| point.weight).sum();
        let cost_of_square = RELUCTANCE * weight.sqrt() * 2.0 / faces.len() as f32;
        let corners = points.map(|point| point.position);
        let middles =
            faces.iter().map(|&face| surface.positions(face)).map(|[a, b, c]| (a + b + c) / 3.0);
        let places: Vec<_> = corners.chain(middles).collect();
        let (budget, mut sum) = (self.most_cost / cost_of_square * places.len() as f32, 0.0);
        for &place in &places {
            let most = (budget - sum).min(self.most_error * self.most_error);
            let is_other = |&other: &usize| other != index && self.is_left[other];
            sum += Some(self.faces.square(place, [0.0, most], is_other)).filter(|&it| it < most)?;
        }
        Some(self.most_cost * sum / budget)
    }

    fn remove(&mut self, surface: &mut Surface, index: usize) {
        self.is_left[index] = false;
        for face in self.pieces[index].real_faces(surface) {
            self.wearers.entry(surface.wedge(face).texture).and_modify(|count| *count -= 1);
        }
        self.pieces[index].0.iter().for_each(|&(_, face)| surface.remove(face));
    }
}
